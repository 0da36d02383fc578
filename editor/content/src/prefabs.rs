//! The robot, the giant, the player and the daylight.
//!
//! Scenes know a prefab's nodes by their order, so that of release 0.1 must stay. Add a node after `rooted_at`.

use crate::{
    Result,
    art::{self, Art, Finish, at},
    robot::CLIPS,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    generic_animation::machine::Parameter,
    graph::SceneGraph,
    scene::{
        EnvironmentLightingSource, Scene,
        animation::{AnimationPlayer, absm::prelude::*},
        camera::{CameraBuilder, Exposure, PerspectiveProjection, Projection},
        collider::{ColliderBuilder, ColliderShape},
        graph::{Graph, physics::CoefficientCombineRule},
        light::{
            BaseLightBuilder,
            directional::{CsmOptions, DirectionalLightBuilder, FrustumSplitOptions},
        },
        node::Node,
        pivot::PivotBuilder,
        rigidbody::RigidBodyBuilder,
    },
};
use game::{Gait, Patrol, Player};
use hit_react::{GetUpStyle, HitReact, rig::Plan};
use knockabout_support::scene::space::{Quat, Vec3};
use whalium::{Glove, Pearl, PearlKind, Whalium};

pub const ROBOT_MODEL: &str = "data/models/robot.glb";
pub const PLAYER_MODEL: &str = "data/models/player.glb";
pub const GIANT: &str = "data/prefabs/giant.rgs";
pub const ROBOT: &str = "data/prefabs/robot.rgs";

/// Makes `node` the scene's root, so that an instance of the prefab is that node itself.
pub fn rooted_at(mut scene: Scene, node: Handle<Node>) -> Scene {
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
fn character(
    art: &Art,
    name: &str,
    model: &str,
    scale: f32,
) -> Result<(Scene, [Handle<Node>; 2], HitReact)> {
    let mut scene = Scene::new();
    let capsule = ColliderBuilder::new(at("Capsule", [0.0; 3]))
        .with_shape(ColliderShape::capsule(
            Vec3::y() * 0.3 * scale,
            Vec3::y() * 1.45 * scale,
            0.3 * scale,
        ))
        .with_friction(0.0)
        .with_friction_combine_rule(CoefficientCombineRule::Min)
        .build(&mut scene.graph);
    let body = RigidBodyBuilder::new(at(name, [0.0; 3]).with_child(capsule))
        .with_mass(70.0 * scale.powi(3));
    let body = body
        .with_locked_rotations(true)
        .with_can_sleep(false)
        .build(&mut scene.graph);
    let model = art.instance(&mut scene, model, None, [0.0; 3])?;
    let graph = &mut scene.graph;
    graph.link_nodes(model, body);
    graph[model].set_uniform_scale(scale);

    add_gaits(graph, body.to_base())?;
    let mut script = Plan::new(graph, model)?.build(graph, body.to_base());
    *script.body = body;
    script.impacts.profile = Some(art.resources.request("data/profiles/melee.hitreact"));
    Ok((scene, [body.to_base(), model], script))
}

pub fn robot(art: &Art) -> Result<Scene> {
    let (mut scene, [body, model], mut hit_react) = character(art, "Robot", ROBOT_MODEL, 1.0)?;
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

/// It lies still until it is told to get up.
pub fn giant(art: &Art) -> Result<Scene> {
    let (mut scene, [body, model], mut hit_react) = character(art, "Giant", ROBOT_MODEL, 4.0)?;
    (hit_react.knock_down.stay_down, hit_react.impacts.enabled) = (true, false);
    hit_react.knock_down.consciousness = 0.0;
    let mut patrol = Patrol::default();
    *patrol.model = model;
    scene.graph[body].add_script(patrol);
    scene.graph[body].add_script(hit_react);
    Ok(rooted_at(scene, body))
}

pub fn player(art: &Art) -> Result<Scene> {
    let (mut scene, [body, model], mut hit_react) = character(art, "Player", PLAYER_MODEL, 1.0)?;
    hit_react.impacts.profile = Some(art.resources.request("data/profiles/shove.hitreact"));
    (
        hit_react.knock_down.rest_time,
        hit_react.knock_down.get_up_style,
    ) = (0.2, GetUpStyle::Blend);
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
            z_far: 90.0,
        }),
    );
    *player.camera = camera
        .with_exposure(Exposure::Manual(1.0))
        .build(graph)
        .to_base();
    graph.link_nodes(*player.glove, body);
    graph.link_nodes(*player.camera, body);
    for (name, kind, colour, x) in [
        ("Pulling pearl", PearlKind::Pull, art::BLUE, 0.08),
        ("Pushing pearl", PearlKind::Push, art::LIME, -0.08),
    ] {
        let mut script = Pearl::new(kind);
        (*script.ball_radius, *script.throw_speed) = (0.07, 20.0);
        // Enough to tip a leaf of the drawbridge, which the glove cannot tug over.
        (*script.force, *script.radius) = (2400.0, 7.0);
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
    let mut scene = rooted_at(scene, body);
    let graph = &mut scene.graph;
    let (hand, _) = graph
        .find_by_name_from_root("hand_r")
        .ok_or("the player has no right hand")?;
    let (mitt, cuff) = (
        ([0.0, -0.09, 0.01], [0.19, 0.24, 0.22]),
        ([0.0, 0.05, 0.0], [0.21, 0.09, 0.21]),
    );
    art.mesh(
        graph,
        hand,
        "Gauntlet",
        Finish::Plain(art::GOLD),
        0.08,
        &[mitt],
    );
    art.mesh(
        graph,
        hand,
        "Cuff",
        Finish::Glowing(art::ICE),
        0.04,
        &[cuff],
    );
    Ok(scene)
}

fn add_sun(graph: &mut Graph) -> Handle<Node> {
    let light = BaseLightBuilder::new(at("Sun", [0.0, 8.0, 0.0]))
        .with_color(Color::opaque(255, 244, 224))
        .with_scatter_enabled(false);
    let mut shadows = CsmOptions::default();
    shadows.split_options = FrustumSplitOptions::Absolute {
        far_planes: [7.0, 16.0, 40.0],
    };
    shadows.set_shadow_bias(0.001);
    let sun = DirectionalLightBuilder::new(light.with_intensity(2.2))
        .with_csm_options(shadows)
        .build(graph);
    graph[sun].set_rotation(
        Quat::rotation_between(&Vec3::y(), &Vec3::new(0.45, 1.0, -0.55)).unwrap_or_default(),
    );
    sun.to_base()
}

/// The sky and its light belong to a scene, and do not come along with a prefab.
pub fn set_sky(scene: &mut Scene) {
    scene.set_skybox(None);
    let options = &mut *scene.rendering_options;
    options.clear_color = Some(Color::opaque(130, 185, 240));
    options.environment_lighting_source = EnvironmentLightingSource::AmbientColor;
    options.ambient_lighting_color = Color::opaque(170, 180, 205);
}

pub fn daylight() -> Scene {
    let mut scene = Scene::new();
    add_sun(&mut scene.graph);
    set_sky(&mut scene);
    scene
}

pub fn add_light(scene: &mut Scene) {
    add_sun(&mut scene.graph);
    set_sky(scene);
}
