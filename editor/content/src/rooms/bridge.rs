//! Room 3. The pearl lifts a crate out of its case, the crate raises two targets, and from those
//! the pearl tips the two leaves of a drawbridge.

use super::prelude::*;
use whalium::{Mass, Whalium};

pub const HALL: Hall = Hall {
    name: "CRANE HALL",
    half_width: 8.0,
    eaves: 8.5,
    roof: Roof::Lantern,
    wall: Paint::OchreWall,
    glazing: Paint::DuskGlazing,
    light: Light {
        ambient: [150, 142, 134],
        sun: [240, 220, 190],
        sky: [250, 190, 130],
    },
    outlooks: [Outlook::Town, Outlook::Line],
    emblem: Emblem::Windows,
};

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
        let axle = site.body(
            "Axle",
            RigidBodyType::Static,
            hinge.into(),
            &[(Paint::Dark, ([0.0; 3], [3.8, 0.2, 0.4]))],
        );
        let tilt = Quat::from_scaled_axis(Vec3::x() * -LEAN * way);
        let centre = hinge + tilt * Vec3::y() * LEAF / 2.0;
        let leaf = site.body(
            name,
            RigidBodyType::Dynamic,
            centre.into(),
            &[(Paint::Leaf, ([0.0; 3], [3.0, LEAF, 0.2]))],
        );
        let swing = (std::f32::consts::FRAC_PI_2 + LEAN) * way;
        let graph = &mut site.scene.graph;
        let joint = kit::hinge(
            graph,
            hinge.into(),
            [axle, leaf],
            swing.min(0.0)..swing.max(0.0),
        );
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
    site.floor_with_gap(length, GAP)?;
    site.case(
        "Case",
        RigidBodyType::Static,
        ([4.5, 1.2, 9.0], [2.4; 3]),
        OPEN_CASE,
    );
    site.target("Case target", Paint::PullingTarget, [4.5, 4.3, 9.4], 0.0);
    site.trim(
        "Boom",
        Paint::Dark,
        span([4.3, 4.75, 9.25], [8.0, 5.05, 9.55]),
    );
    site.trim(
        "Crane beam",
        Paint::Hazard,
        ([0.0, 8.3, 24.0], [16.0, 0.7, 0.7]),
    );
    site.scenery(Scenery::Crane, [-5.0, 8.0, 24.0], 180.0, 1.0)?;
    site.lamp([4.5, 7.8])?;

    // Beyond the field of a pearl on the near target, which would drag the crate into the pit.
    let near = site.plate(Part::MediumPlate, "Near plate", [-5.0, 0.0, 6.0], 2.0)?;
    let targets = [("Near target", -2.4, 14.6), ("Far target", 2.4, 21.1)].map(|(name, x, z)| {
        let target = site.target(name, Paint::Steel, [x, -2.5, z], 7.0);
        site.scene.graph[target]
            .as_rigid_body_mut()
            .set_body_type(RigidBodyType::KinematicPositionBased);
        site.slide(target, [0.0, 6.8, 0.0], &[near]);
        target
    });
    let far = site.plate(Part::MediumPlate, "Far plate", [4.5, 0.0, 26.0], 2.0)?;
    let door = site.way_out(length, &[far])?;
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
                "Throw the pearl at the top of the post beside each leaf, and recall it once the leaf tips",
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
