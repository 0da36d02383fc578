//! The robot, the player and the crates.

use crate::{
    Result,
    art::{self, Art, Block, Finish, at},
    robot::CLIPS,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    generic_animation::machine::Parameter,
    graph::SceneGraph,
    scene::{
        Scene,
        animation::{AnimationPlayer, absm::prelude::*},
        camera::{CameraBuilder, Exposure, PerspectiveProjection, Projection},
        collider::{ColliderBuilder, ColliderShape},
        graph::{Graph, physics::CoefficientCombineRule},
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyBuilder,
    },
};
use game::{Gait, Patrol, Player};
use hit_react::{HitReact, rig::Plan};
use knockabout_support::space::Vec3;
use whalium::{Glove, Mass, Pearl, PearlKind, Whalium};

pub const ROBOT_MODEL: &str = "data/models/robot.glb";
pub const PLAYER_MODEL: &str = "data/models/player.glb";
pub const ROBOT: &str = "data/prefabs/robot.rgs";
pub const PLAYER: &str = "data/prefabs/player.rgs";

/// Makes `node` the scene's root, so that an instance of the prefab is that node itself.
fn rooted_at(mut scene: Scene, node: Handle<Node>) -> Scene {
    scene.graph = Graph::from_hierarchy(node, &scene.graph);
    scene
}

fn add_gaits(graph: &mut Graph, body: Handle<Node>) -> Result<()> {
    let (player, clips) = graph
        .find_component::<AnimationPlayer>(body)
        .ok_or("the robot has no clips")?;
    let mut machine = Machine::new();
    machine.set_parameter(Gait::PARAMETER, Parameter::Index(0));
    let layer = &mut machine.layers_mut()[0];
    let mut inputs = Vec::new();
    for clip in &CLIPS[..=Gait::Jump as usize] {
        let (clip, _) = clips
            .animations()
            .find_by_name_ref(clip.name)
            .ok_or("the robot lacks a gait's clip")?;
        inputs.push(IndexedBlendInput {
            blend_time: 0.15,
            pose_source: layer.add_node(PoseNode::make_play_animation(clip)),
        });
    }
    let blend = layer.add_node(PoseNode::make_blend_animations_by_index(
        Gait::PARAMETER.into(),
        inputs,
    ));
    let state = layer.add_state(State::new("Moving", blend));
    layer.set_entry_state(state);
    for (row, node) in layer.nodes_mut().iter_mut().enumerate() {
        node.parent_state = state;
        node.position = [
            if row > Gait::Jump as usize {
                320.0
            } else {
                0.0
            },
            100.0 * row as f32,
        ]
        .into();
    }
    let builder = AnimationBlendingStateMachineBuilder::new(at("Gaits", [0.0; 3]));
    let machine = builder
        .with_machine(machine)
        .with_animation_player(player.to_variant())
        .build(graph);
    graph.link_nodes(machine, body);
    Ok(())
}

/// A capsule with its origin at the feet, the model, and a ragdoll. The script is yet to be added.
fn character(art: &Art, name: &str, model: &str) -> Result<(Scene, [Handle<Node>; 2], HitReact)> {
    let mut scene = Scene::new();
    let capsule = ColliderBuilder::new(at("Capsule", [0.0; 3]))
        .with_shape(ColliderShape::capsule(
            Vec3::y() * 0.3,
            Vec3::y() * 1.45,
            0.3,
        ))
        .with_friction(0.0)
        .with_friction_combine_rule(CoefficientCombineRule::Min)
        .build(&mut scene.graph);
    let body = RigidBodyBuilder::new(at(name, [0.0; 3]).with_child(capsule)).with_mass(70.0);
    let body = body
        .with_locked_rotations(true)
        .with_can_sleep(false)
        .build(&mut scene.graph);
    let model = art.instance(&mut scene, model, None, [0.0; 3])?;
    let graph = &mut scene.graph;
    graph.link_nodes(model, body);

    add_gaits(graph, body.to_base())?;
    let mut script = Plan::new(graph, model)?.build(graph, body.to_base());
    *script.body = body;
    script.impacts.profile = Some(art.resources.request("data/profiles/melee.hitreact"));
    script.knock_down.face_up_clip = CLIPS[4].name.into();
    script.knock_down.face_down_clip = CLIPS[5].name.into();
    Ok((scene, [body.to_base(), model], script))
}

pub fn robot(art: &Art) -> Result<Scene> {
    let (mut scene, [body, model], mut hit_react) = character(art, "Robot", ROBOT_MODEL)?;
    // Above any throw of a Light crate, and below a fully charged Medium one.
    hit_react.knock_down.strength = Some(120.0);
    let (mut patrol, mut prop) = (Patrol::default(), Whalium::default());
    *patrol.model = model;
    *prop.body = scene.graph[*hit_react.ragdoll].root_limb.physical_bone;
    scene.graph[body].add_script(patrol);
    scene.graph[body].add_script(hit_react);
    scene.graph[body].add_script(prop);
    Ok(rooted_at(scene, body))
}

pub fn player(art: &Art) -> Result<Scene> {
    let (mut scene, [body, model], hit_react) = character(art, "Player", PLAYER_MODEL)?;
    let graph = &mut scene.graph;
    let (mut player, mut glove) = (Player::default(), Glove::default());
    glove.hold.offset = Vec3::new(-0.55, -0.3, 0.0);
    *player.model = model;
    *player.glove = PivotBuilder::new(at("Glove", [-0.7, 1.6, 0.0]).with_script(glove))
        .build(graph)
        .to_base();
    let camera = CameraBuilder::new(at("Camera", [-0.7, 1.6, -3.4])).with_projection(
        Projection::Perspective(PerspectiveProjection {
            fov: 58.0_f32.to_radians(),
            z_near: 0.1,
            z_far: 120.0,
        }),
    );
    *player.camera = camera
        .with_exposure(Exposure::Manual(1.0))
        .build(graph)
        .to_base();
    graph.link_nodes(*player.glove, body);
    graph.link_nodes(*player.camera, body);
    for (name, kind, colour, x) in [
        ("Pulling pearl", PearlKind::Pull, art::ICE, 0.08),
        ("Pushing pearl", PearlKind::Push, art::ROSE, -0.08),
    ] {
        let mut script = Pearl::new(kind);
        *script.ball_radius = 0.07;
        let pearl = PivotBuilder::new(at(name, [x, 1.37, -0.24]).with_script(script)).build(graph);
        graph.link_nodes(pearl, model);
        art.mesh(
            graph,
            pearl.to_base(),
            &format!("{name} ball"),
            Finish::Glowing(colour),
            0.08,
            &[([0.0; 3], [0.13; 3])],
        );
    }
    graph[body].add_script(player);
    graph[body].add_script(hit_react);
    Ok(rooted_at(scene, body))
}

/// The classes differ in size, in colour, and in how many pips each face has.
pub struct CrateClass {
    pub path: &'static str,
    pub name: &'static str,
    pub side: f32,
    mass: Mass,
    colour: Color,
    pips: usize,
}

pub const CRATES: [CrateClass; 3] = [
    CrateClass {
        path: "data/prefabs/light_crate.rgs",
        name: "Light crate",
        side: 0.5,
        mass: Mass::Light,
        colour: art::GOLD,
        pips: 1,
    },
    CrateClass {
        path: "data/prefabs/medium_crate.rgs",
        name: "Medium crate",
        side: 0.7,
        mass: Mass::Medium,
        colour: art::BRICK,
        pips: 2,
    },
    CrateClass {
        path: "data/prefabs/heavy_crate.rgs",
        name: "Heavy crate",
        side: 1.0,
        mass: Mass::Heavy,
        colour: art::PLUM,
        pips: 3,
    },
];

pub fn a_crate(art: &Art, class: &CrateClass) -> Scene {
    let mut scene = Scene::new();
    let (graph, side) = (&mut scene.graph, class.side);
    let collider = ColliderBuilder::new(at("Collider", [0.0; 3]))
        .with_shape(ColliderShape::cuboid(side / 2.0, side / 2.0, side / 2.0));
    let collider = collider
        .with_friction(0.6)
        .with_restitution(0.15)
        .build(graph);
    let mut script = Whalium::with_mass(class.mass);
    (*script.required, *script.reset_delay, script.outline.width) = (true, 0.3, 3.0);
    let body = RigidBodyBuilder::new(
        at(class.name, [0.0; 3])
            .with_child(collider)
            .with_script(script),
    )
    .build(graph)
    .to_base();

    let panel = side * 0.96;
    art.mesh(
        graph,
        body,
        "Panels",
        Finish::Plain(class.colour),
        0.03,
        &[([0.0; 3], [panel; 3])],
    );
    let corner = |index: usize| {
        (
            [1, 2, 4].map(|bit| side * if index & bit == 0 { 0.39 } else { -0.39 }),
            [side * 0.22; 3],
        )
    };
    art.mesh(
        graph,
        body,
        "Corners",
        Finish::Plain(art::INK),
        0.03,
        &(0..8).map(corner).collect::<Vec<_>>(),
    );
    // Each bar runs right through the crate, and so shows on two faces.
    let bars = (0..3).flat_map(|axis| {
        (0..class.pips).map(move |pip| {
            let offset = (pip as f32 - (class.pips - 1) as f32 / 2.0) * side * 0.2;
            let size = Vec3::repeat(side * 0.13) + Vec3::ith(axis, side * 0.87);
            (
                Vec3::ith(if axis == 0 { 2 } else { 0 }, offset).into(),
                size.into(),
            )
        })
    });
    art.mesh(
        graph,
        body,
        "Pips",
        Finish::Plain(art::CREAM),
        0.012,
        &bars.collect::<Vec<Block>>(),
    );
    rooted_at(scene, body)
}
