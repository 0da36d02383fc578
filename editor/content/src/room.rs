//! The first room: a walled yard, 16 m by 18 m, with its way out at +Z.

use crate::{
    Result,
    art::{self, Art, Block, Finish, at},
    prefabs::{self, CRATES},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{
        EnvironmentLightingSource, Scene,
        collider::{ColliderBuilder, ColliderShape},
        graph::Graph,
        light::{
            BaseLightBuilder,
            directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use game::{Door, Exit, Patrol, PressurePlate};
use knockabout_support::space::{Quat, Vec3};
use whalium::{ResetZone, ZoneShape};

/// A block from two opposite corners.
fn span(low: [f32; 3], high: [f32; 3]) -> Block {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    (((low + high) / 2.0).into(), (high - low).abs().into())
}

/// A body with a box collider and a mesh, which a designer can move as one.
fn solid(
    art: &Art,
    graph: &mut Graph,
    name: &str,
    finish: Finish,
    (centre, size): Block,
) -> Handle<Node> {
    let shape = ColliderShape::cuboid(size[0] / 2.0, size[1] / 2.0, size[2] / 2.0);
    let collider = ColliderBuilder::new(at("Collider", [0.0; 3]))
        .with_shape(shape)
        .with_friction(0.6)
        .build(graph);
    let body = RigidBodyBuilder::new(at(name, centre).with_child(collider))
        .with_body_type(RigidBodyType::Static)
        .build(graph);
    art.mesh(
        graph,
        body.to_base(),
        "Mesh",
        finish,
        0.03,
        &[([0.0; 3], size)],
    );
    body.to_base()
}

fn add_yard(art: &Art, graph: &mut Graph) {
    let yard = PivotBuilder::new(at("Yard", [0.0; 3]))
        .build(graph)
        .to_base();
    let (floor, wall) = (Finish::Tiled(art::SAND), Finish::Tiled(art::SLATE));
    let parts = [
        ("Floor", floor, span([-9.0, -4.0, -9.0], [3.0, 0.0, 16.0])),
        (
            "Floor before the pit",
            floor,
            span([3.0, -4.0, -9.0], [9.0, 0.0, -2.0]),
        ),
        (
            "Floor behind the pit",
            floor,
            span([3.0, -4.0, 2.0], [9.0, 0.0, 11.0]),
        ),
        (
            "Floor beside the pit",
            floor,
            span([7.0, -4.0, -2.0], [9.0, 0.0, 2.0]),
        ),
        (
            "Pit bottom",
            Finish::Glowing(art::ROSE),
            span([3.0, -4.0, -2.0], [7.0, -2.5, 2.0]),
        ),
        (
            "Back wall",
            wall,
            span([-9.0, -0.5, -9.0], [9.0, 4.0, -8.0]),
        ),
        ("Left wall", wall, span([8.0, -0.5, -8.0], [9.0, 4.0, 10.0])),
        (
            "Right wall",
            wall,
            span([-9.0, -0.5, -8.0], [-8.0, 4.0, 10.0]),
        ),
        (
            "Front wall, left",
            wall,
            span([1.5, -0.5, 10.0], [9.0, 4.0, 11.0]),
        ),
        (
            "Front wall, right",
            wall,
            span([-9.0, -0.5, 10.0], [-1.5, 4.0, 11.0]),
        ),
        ("Lintel", wall, span([-1.5, 3.0, 10.0], [1.5, 4.0, 11.0])),
        (
            "Porch, left",
            wall,
            span([2.0, -0.5, 11.0], [3.0, 4.0, 15.0]),
        ),
        (
            "Porch, right",
            wall,
            span([-3.0, -0.5, 11.0], [-2.0, 4.0, 15.0]),
        ),
        (
            "Porch, end",
            wall,
            span([-3.0, -0.5, 15.0], [3.0, 4.0, 16.0]),
        ),
    ];
    for (name, finish, block) in parts {
        let part = solid(art, graph, name, finish, block);
        graph.link_nodes(part, yard);
    }
    let coping = [
        span([-9.15, 3.9, -9.15], [9.15, 4.25, -7.85]),
        span([-9.15, 3.9, 9.85], [9.15, 4.25, 11.15]),
        span([7.85, 3.9, -8.0], [9.15, 4.24, 10.0]),
        span([-9.15, 3.9, -8.0], [-7.85, 4.24, 10.0]),
    ];
    let side_piers = [-4.0, 0.0, 4.0]
        .into_iter()
        .flat_map(|z| [8.0, -8.0].map(|x| ([x, 1.95, z + 1.0], [0.16, 3.9, 0.6])));
    let front_piers = [-7.7, -4.5, 4.5, 7.7].map(|x| ([x, 1.95, 10.0], [0.6, 3.9, 0.16]));
    let trim: Vec<_> = coping
        .into_iter()
        .chain(side_piers)
        .chain(front_piers)
        .collect();
    art.mesh(
        graph,
        yard,
        "Coping and piers",
        Finish::Plain(art::CREAM),
        0.05,
        &trim,
    );
    let frame = [
        span([1.4, 0.0, 9.9], [1.8, 3.2, 10.2]),
        span([-1.8, 0.0, 9.9], [-1.4, 3.2, 10.2]),
        span([-1.8, 2.9, 9.88], [1.8, 3.3, 10.2]),
    ];
    art.mesh(
        graph,
        yard,
        "Door frame",
        Finish::Plain(art::INK),
        0.05,
        &frame,
    );
}

fn add_pit(art: &Art, graph: &mut Graph) {
    let zone = ResetZone::new(ZoneShape::Box, Vec3::new(4.0, 1.4, 4.0));
    let pit = PivotBuilder::new(at("Pit", [5.0, -2.0, 0.0]).with_script(zone))
        .build(graph)
        .to_base();
    let rim = [-2.05, 2.05].map(|edge| {
        [
            ([edge, 1.96, 0.0], [0.16, 0.1, 4.26]),
            ([0.0, 1.96, edge], [4.26, 0.1, 0.16]),
        ]
    });
    art.mesh(
        graph,
        pit,
        "Rim",
        Finish::Glowing(art::ROSE),
        0.02,
        rim.as_flattened(),
    );
}

fn add_way_out(art: &Art, graph: &mut Graph) {
    let plate = solid(
        art,
        graph,
        "Plate",
        Finish::Plain(art::BRICK),
        ([-4.5, 0.0, 6.0], [1.8, 0.1, 1.8]),
    );
    let pips = [-0.25, 0.25].map(|x| ([x, 0.03, 0.0], [0.28, 0.06, 0.28]));
    art.mesh(
        graph,
        plate,
        "Pips",
        Finish::Plain(art::CREAM),
        0.012,
        &pips,
    );
    let wire = |width: f32, top: f32| {
        let block = |centre: [f32; 2], size: [f32; 2]| {
            (
                [centre[0], 0.0, centre[1]],
                [size[0] + width, 2.0 * top, size[1] + width],
            )
        };
        [
            block([0.0, 0.0], [1.95, 1.95]),
            block([0.0, 2.1], [0.0, 2.2]),
            block([1.45, 3.2], [2.9, 0.0]),
            block([2.9, 3.6], [0.0, 0.8]),
        ]
    };
    art.mesh(
        graph,
        plate,
        "Wire",
        Finish::Plain(art::INK),
        0.01,
        &wire(0.18, 0.015),
    );
    let mut script = PressurePlate::default();
    *script.lights = art.mesh(
        graph,
        plate,
        "Lit wire",
        Finish::Glowing(art::ORANGE),
        0.01,
        &wire(0.1, 0.025),
    );
    graph[*script.lights].set_visibility(false);
    graph[plate].add_script(script);

    let door = solid(
        art,
        graph,
        "Door",
        Finish::Plain(art::BRICK),
        span([-1.5, 0.0, 10.2], [1.5, 3.0, 10.6]),
    );
    graph[door]
        .as_rigid_body_mut()
        .set_body_type(RigidBodyType::KinematicPositionBased);
    art.mesh(
        graph,
        door,
        "Pips",
        Finish::Plain(art::CREAM),
        0.02,
        &[-0.4, 0.4].map(|x| ([x, 0.2, 0.0], [0.45, 0.45, 0.46])),
    );
    let mut script = Door::default();
    (*script.plates, *script.travel) = (vec![plate], Vec3::y() * -3.02);
    graph[door].add_script(script);

    let exit = PivotBuilder::new(at("Exit", [0.0, 0.0, 13.2]).with_script(Exit::default()))
        .build(graph)
        .to_base();
    art.mesh(
        graph,
        exit,
        "Pad",
        Finish::Glowing(art::TEAL),
        0.02,
        &[
            ([0.0; 3], [1.8, 0.05, 1.8]),
            ([0.0, 1.6, 1.8], [1.8, 1.8, 0.1]),
        ],
    );
}

pub fn add_light(scene: &mut Scene) {
    let light = BaseLightBuilder::new(at("Sun", [0.0, 8.0, 0.0]))
        .with_color(Color::opaque(255, 244, 224))
        .with_scatter_enabled(false);
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute {
        far_planes: [7.0, 16.0, 36.0],
    };
    shadows.set_shadow_bias(0.001);
    let sun = DirectionalLightBuilder::new(light.with_intensity(2.2))
        .with_csm_options(shadows)
        .build(&mut scene.graph);
    scene.graph[sun].set_rotation(
        Quat::rotation_between(&Vec3::y(), &Vec3::new(0.45, 1.0, -0.55)).unwrap_or_default(),
    );
    scene.set_skybox(None);
    let options = &mut *scene.rendering_options;
    options.clear_color = Some(Color::opaque(130, 185, 240));
    options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    options.ambient_lighting_color = Color::opaque(170, 180, 205);
}

pub fn first(art: &Art) -> Result<Scene> {
    let mut scene = Scene::new();
    // The actors come first, so that they head the editor's list.
    art.instance(
        &mut scene,
        prefabs::PLAYER,
        Some("Player"),
        [0.0, 0.0, -4.0],
    )?;
    let robot = art.instance(&mut scene, prefabs::ROBOT, Some("Robot"), [-1.5, 0.0, 6.0])?;
    for (class, name, [x, z]) in [
        (0, "Light crate", [-0.7, 0.3]),
        (1, "Medium crate", [-4.5, 0.5]),
        (2, "Heavy crate", [-6.5, 3.0]),
        (0, "Spare crate", [2.2, -3.2]),
    ] {
        let class = &CRATES[class];
        let instance =
            art.instance(&mut scene, class.path, Some(name), [x, class.side / 2.0, z])?;
        scene.graph[instance].set_rotation(Quat::from_scaled_axis(Vec3::y() * (0.4 + x * 0.1)));
    }
    let graph = &mut scene.graph;
    let waypoints = [("Waypoint 1", 2.5), ("Waypoint 2", -1.5)].map(|(name, x)| {
        PivotBuilder::new(at(name, [x, 0.0, 6.0]))
            .build(graph)
            .to_base()
    });
    *graph
        .try_get_script_of_mut::<Patrol>(robot)
        .map_err(|error| error.to_string())?
        .waypoints = waypoints.to_vec();
    add_pit(art, graph);
    add_way_out(art, graph);
    add_yard(art, graph);
    add_light(&mut scene);
    Ok(scene)
}
