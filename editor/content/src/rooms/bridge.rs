//! Room 3. The pearl lifts a crate out of its case, the crate raises two targets, and from those
//! the pearl tips the two leaves of a drawbridge.

use crate::{
    Result,
    art::{self, Finish, span},
    props::Prop,
    site::{Load, Site},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{node::Node, rigidbody::RigidBodyType},
};
use knockabout_support::scene::space::{Quat, Vec3};
use whalium::{Mass, PearlKind, Whalium};

/// The pit's edges along Z, and a leaf's length, in metres.
const GAP: [f32; 2] = [13.0, 22.0];
const LEAF: f32 = 4.28;
/// How far a raised leaf leans back on its stop, in radians. With its mass, that beats a tug.
const LEAN: f32 = 0.24;

/// One object with two movable parts: a script for each leaf, both on its root.
fn add_drawbridge(site: &mut Site) {
    let bridge = site.pivot("Drawbridge", [0.0; 3]);
    for (name, edge, way) in [("Near leaf", GAP[0], 1.0), ("Far leaf", GAP[1], -1.0)] {
        let hinge = Vec3::new(0.0, -0.1, edge + 0.2 * way);
        let axle = site.block(
            "Axle",
            RigidBodyType::Static,
            Finish::Plain(art::INK),
            (hinge.into(), [3.8, 0.2, 0.4]),
        );
        let tilt = Quat::from_scaled_axis(Vec3::x() * -LEAN * way);
        let centre = hinge + tilt * Vec3::y() * LEAF / 2.0;
        let leaf = site.block(
            name,
            RigidBodyType::Dynamic,
            Finish::Tiled(art::CREAM),
            (centre.into(), [3.0, LEAF, 0.2]),
        );
        site.mesh(
            leaf,
            "Edging",
            Finish::Plain(art::BLUE),
            &art::edges(([0.0; 3], [3.04, LEAF + 0.02, 0.23]), 0.2),
        );
        let swing = (std::f32::consts::FRAC_PI_2 + LEAN) * way;
        let joint = site.hinge(hinge.into(), [axle, leaf], swing.min(0.0)..swing.max(0.0));
        let graph = &mut site.scene.graph;
        graph[leaf].set_rotation(tilt);
        graph[leaf].as_rigid_body_mut().set_ang_damping(0.5);
        for part in [axle, leaf, joint] {
            graph.link_nodes(part, bridge);
        }
        let mut script = Whalium::with_mass(Mass::Custom(600.0));
        *script.body = leaf.to_variant();
        (
            *script.is_constraint,
            *script.no_pick_up,
            *script.add_force_at_location,
        ) = (true, true, true);
        graph[bridge].add_script(script);
    }
}

pub fn furnish(site: &mut Site, length: f32, checkpoint: Handle<Node>) -> Result<()> {
    site.prop(Prop::MediumCrate, [4.5, 0.0, 9.0])?;
    add_drawbridge(site);
    site.floor_with_gap(length, GAP);
    site.case(
        "Case",
        RigidBodyType::Static,
        ([4.5, 1.2, 9.0], [2.4; 3]),
        None,
    );
    site.target("Case target", PearlKind::Pull, [4.5, 4.3, 9.4], 0.0);
    site.trim(
        "Boom",
        Finish::Plain(art::INK),
        &[
            span([4.3, 4.75, 9.25], [8.6, 5.05, 9.55]),
            span([8.3, 4.0, 9.25], [8.6, 4.8, 9.55]),
        ],
    );

    // Beyond the field of a pearl on the near target, which would drag the crate into the pit.
    let near = site.plate("Near plate", Load::Medium, [-5.0, 0.0, 6.0], 2.0);
    let targets = [("Near target", -2.4, 14.6), ("Far target", 2.4, 21.1)].map(|(name, x, z)| {
        let target = site.target(name, PearlKind::Pull, [x, -2.5, z], 7.0);
        site.scene.graph[target]
            .as_rigid_body_mut()
            .set_body_type(RigidBodyType::KinematicPositionBased);
        site.slide(target, [0.0, 6.8, 0.0], &[near]);
        target
    });
    site.wire(
        near,
        &[
            [-5.0, 0.0, 7.1],
            [-5.0, 0.0, 12.0],
            [-2.4, 0.0, 12.0],
            [-2.4, 0.0, 12.8],
        ],
    );
    let far = site.plate("Far plate", Load::Medium, [4.5, 0.0, 26.0], 2.0);
    site.wire_to_door(far, [4.5, 27.1], length);
    let door = site.way_out(length, &[far]);
    site.porch_curtain(length);
    let across = site.landmark("Across", span([-8.0, -1.0, GAP[1]], [8.0, 1.0, length]));
    site.hints(checkpoint, &[
        (
            [
                "Hold {PullingPearl} to aim the pearl, and let go to throw it. Press it again to recall it",
                "The case has no lid, and blue marks a good place for the pearl",
                "Lift the crate out with the pearl on the blue cube, take it, and put it on the red plate",
            ],
            targets[0],
        ),
        (
            [
                "",
                "The leaves are too much for the glove, but not for the pearl",
                "Throw the pearl at the cube beside each leaf, and recall it once the leaf tips",
            ],
            across,
        ),
        (
            [
                "",
                "Does the first plate still need its crate?",
                "Bring the same crate over the bridge to the second plate",
            ],
            door,
        ),
    ]);
    Ok(())
}
