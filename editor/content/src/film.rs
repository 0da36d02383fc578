//! Runs reactions with no window, and lays their frames out side by side in a scene to photograph.

use crate::{
    Result,
    art::{self, Art, Finish, at},
    prefabs,
};
use fyrox::{
    asset::io::FsResourceIo,
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        Scene,
        animation::{AnimationPlayer, absm::AnimationBlendingStateMachine},
        camera::{CameraBuilder, Exposure, OrthographicProjection, Projection},
        collider::{ColliderBuilder, ColliderShape},
        node::Node,
        ragdoll::Ragdoll,
        rigidbody::{RigidBody, RigidBodyBuilder, RigidBodyType},
    },
};
use hit_react::{Hit, HitReact, Impulse};
use knockabout_support::{
    documents::atomic,
    headless::Headless,
    scene::space::{self, Pose, Quat, Vec3, pose, pose_of_matrix},
};
use std::{path::PathBuf, sync::Arc};

/// The room that a frame has, in metres: across and up.
const CELL: (f32, f32) = (1.5, 2.15);

#[derive(clap::Subcommand)]
pub enum Film {
    /// A row for each shipped profile, hit on the chest from the front at 4 m/s
    Profiles { prefab: String, scene: PathBuf },
    /// A knock-down and its get-up, from the front and then from behind
    Falls { prefab: String, scene: PathBuf },
}

/// One hit, and the times at which its frames are taken, in seconds.
struct Take {
    hit: Hit,
    fells: bool,
    times: Vec<f32>,
}

fn shove(profile: &str, speed: f32) -> Hit {
    Hit::new(profile, "chest").linear(Impulse::Velocity(Vec3::z() * -speed))
}

/// The drawn pose of every node of the character, at each of the take's times.
fn shoot(engine: &mut Headless, art: &Art, prefab: &str, take: &Take) -> Result<Vec<Vec<Pose>>> {
    let mut scene = Scene::new();
    let actor = art.instance(&mut scene, prefab, None, [0.0; 3])?;
    let slab = ColliderBuilder::new(at("", [0.0; 3]))
        .with_shape(ColliderShape::cuboid(20.0, 1.0, 20.0))
        .build(&mut scene.graph);
    RigidBodyBuilder::new(at("", [0.0, -1.0, 0.0]).with_child(slab))
        .with_body_type(RigidBodyType::Static)
        .build(&mut scene.graph);
    let nodes: Vec<_> = scene.graph.traverse_handle_iter(actor).collect();
    let scene = engine.add(scene);
    (0..10).for_each(|_| engine.tick(1.0 / 60.0));
    let script = engine.engine.scenes[scene]
        .graph
        .try_get_script_of_mut::<HitReact>(actor)
        .map_err(|error| error.to_string())?;
    script.knock_down.strength = take.fells.then_some(0.0);
    script.hit(&take.hit)?;
    let pelvis = script
        .limbs()
        .next()
        .map(|limb| limb.bone)
        .unwrap_or_default();
    let (mut frames, mut ticks) = (Vec::new(), 0);
    for time in &take.times {
        while (ticks as f32) < (time * 60.0).round() {
            engine.tick(1.0 / 60.0);
            ticks += 1;
        }
        let drawn = |node: Handle<Node>| {
            pose_of_matrix(&engine.engine.scenes[scene].graph[node].global_transform())
        };
        let centred = pose(
            -space::flat(drawn(pelvis).translation.vector),
            Quat::identity(),
        );
        frames.push(nodes.iter().map(|&node| centred * drawn(node)).collect());
    }
    engine.engine.scenes.remove(scene);
    Ok(frames)
}

/// Adds a copy of the character that stands still in a frame's pose.
fn freeze(scene: &mut Scene, art: &Art, prefab: &str, frame: &[Pose], place: &Pose) -> Result<()> {
    let copy = art.instance(scene, prefab, None, [0.0; 3])?;
    let graph = &mut scene.graph;
    for (node, drawn) in graph
        .traverse_handle_iter(copy)
        .collect::<Vec<_>>()
        .into_iter()
        .zip(frame)
    {
        space::place(graph, node, &(place * drawn));
        let node = &mut graph[node];
        node.remove_all_scripts();
        node.set_frustum_culling(false);
        if let Some(body) = node.cast_mut::<RigidBody>() {
            body.set_body_type(RigidBodyType::Static);
        } else if node.cast::<AnimationPlayer>().is_some()
            || node.cast::<AnimationBlendingStateMachine>().is_some()
            || node.cast::<Ragdoll>().is_some()
        {
            node.set_enabled(false);
        }
    }
    Ok(())
}

impl Film {
    fn takes(&self) -> (Vec<Take>, usize, f32) {
        match self {
            Self::Profiles { .. } => {
                let times = vec![
                    0.0, 0.05, 0.1, 0.17, 0.25, 0.35, 0.5, 0.7, 1.0, 1.5, 2.0, 2.5,
                ];
                let take = |profile| Take {
                    hit: shove(profile, 4.0),
                    fells: false,
                    times: times.clone(),
                };
                (
                    ["shot", "twitch", "melee", "bump", "flop"].map(take).into(),
                    times.len(),
                    CELL.0,
                )
            }
            Self::Falls { .. } => {
                let take = |speed| Take {
                    hit: shove("melee", speed),
                    fells: true,
                    times: (0..18).map(|frame| frame as f32 * 0.24).collect(),
                };
                ([6.0, -6.0].map(take).into(), 9, CELL.0 * 1.35)
            }
        }
    }

    pub fn write(&self) -> Result<()> {
        let (Self::Profiles {
            prefab,
            scene: path,
        }
        | Self::Falls {
            prefab,
            scene: path,
        }) = self;
        let mut engine = Headless::new(Arc::new(FsResourceIo), game::register)
            .map_err(|error| error.to_string())?;
        let (art, mut scene) = (Art::new(&engine.engine.resource_manager), Scene::new());
        let (takes, columns, width) = self.takes();
        let mut frames = Vec::new();
        for take in &takes {
            frames.extend(shoot(&mut engine, &art, prefab, take)?);
        }
        let (rows, root) = (frames.len().div_ceil(columns), scene.graph.get_root());
        for (index, frame) in frames.iter().enumerate() {
            let (x, y) = (
                ((index % columns) as f32 - (columns - 1) as f32 / 2.0) * -width,
                (rows - 1 - index / columns) as f32 * CELL.1,
            );
            // Seen from its side, a little from the front.
            freeze(
                &mut scene,
                &art,
                prefab,
                frame,
                &pose(
                    Vec3::new(x, y, 0.0),
                    Quat::from_scaled_axis(Vec3::y() * 2.0),
                ),
            )?;
            art.mesh(
                &mut scene.graph,
                root,
                "Floor",
                Finish::Glowing(art::SLATE),
                0.005,
                &[([x, y - 0.015, 3.0], [width, 0.03, 0.03])],
            );
        }
        let half_height = (rows as f32 * CELL.1).max(columns as f32 * width * 9.0 / 16.0) / 2.0;
        let lens = OrthographicProjection {
            z_near: 0.1,
            z_far: 40.0,
            vertical_size: half_height + 0.1,
        };
        let camera =
            CameraBuilder::new(at("Camera", [0.0, rows as f32 * CELL.1 / 2.0 - 0.1, -10.0]));
        camera
            .with_projection(Projection::Orthographic(lens))
            .with_exposure(Exposure::Manual(1.0))
            .build(&mut scene.graph);
        prefabs::add_light(&mut scene);
        for node in scene.graph.linear_iter_mut() {
            node.set_cast_shadows(false);
        }
        Ok(atomic::write(
            path,
            atomic::scene_text(&mut scene)?.as_bytes(),
        )?)
    }
}
