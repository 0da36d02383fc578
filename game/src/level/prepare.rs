//! Makes any scene playable: the whole level, one room from the editor, or a lone prefab.

use super::Progress;
use crate::{Checkpoint, Player, RoomChain, effects::Effects, prelude::*, project};
use fyrox::{
    asset::manager::ResourceManager,
    resource::model::{Model, ModelResourceExtension},
    scene::{
        base::BaseBuilder,
        camera::{Camera, CameraBuilder},
        light::directional::DirectionalLight,
        pivot::PivotBuilder,
    },
};
use knockabout_support::documents::fetch;

/// Where a room's checkpoint is, in metres from its origin, which is the foot of its way in.
const ENTRANCE: Vec3 = Vec3::new(0.0, 0.0, 4.0);

fn add(scene: &mut Scene, resources: &ResourceManager, path: &str) -> Result<Handle<Node>, String> {
    let prefab = fetch::wait_if_on_disk(resources, resources.request::<Model>(path))
        .ok_or(format!(
            "{path} has not come yet; request it before a lone room is played"
        ))?
        .map_err(|error| format!("{path} did not load ({error}); `./run content` writes it"))?;
    Ok(prefab.instantiate(scene))
}

/// The editor's Play button may have been pressed on a prefab.
fn add_camera(graph: &mut Graph) {
    let camera = CameraBuilder::new(BaseBuilder::new()).build(graph);
    graph[camera].set_position(Vec3::new(0.0, 1.5, 4.0));
    graph[camera].set_rotation(Quat::face_towards(&Vec3::new(0.0, -0.15, -1.0), &Vec3::y()));
}

/// Adds what a scene lacks, and puts the player at the way in to `room`, counted from 1. A room by
/// itself gets a player and daylight. Returns the node with the [`Progress`] script.
pub fn prepare(
    scene: &mut Scene,
    resources: &ResourceManager,
    room: u32,
) -> Result<Handle<Node>, String> {
    let rooms = RoomChain::in_order(&scene.graph);
    let count = rooms.len().max(1);
    if !(1..=count).contains(&(room as usize)) {
        return Err(format!(
            "there is no room {room}; give --room a number from 1 to {count}"
        ));
    }
    let checkpoint = node_with::<Checkpoint>(&scene.graph);
    let mut player = node_with::<Player>(&scene.graph);
    if checkpoint.is_some() && player.is_none() {
        player = add(scene, resources, project::PLAYER)?;
        let start = position_of(&scene.graph, checkpoint);
        scene.graph[player].set_position(start);
        if scene
            .graph
            .find_component::<DirectionalLight>(scene.graph.get_root())
            .is_none()
        {
            add(scene, resources, project::DAYLIGHT)?;
        }
    }
    let graph = &mut scene.graph;
    let chain = RoomChain::find(graph);
    if let Some(chain) = chain {
        RoomChain::begin(graph, chain, room as usize - 1);
    }
    if let Some(&node) = rooms
        .get(room as usize - 1)
        .filter(|_| (room > 1 || chain.is_some()) && player.is_some())
    {
        let start = space::point(&Frame::of(graph, node).pose(), ENTRANCE);
        space::place(graph, player, &space::pose(start, Quat::identity()));
    }
    if graph.find_component::<Camera>(graph.get_root()).is_none() {
        add_camera(graph);
    }
    let progress = Progress {
        rooms,
        room,
        ..Progress::default()
    };
    progress.close_rooms_behind(graph);
    // In a window, scripts may start some ticks late, and the player would fall before the room came.
    *graph.physics.enabled = false;
    let node = BaseBuilder::new()
        .with_name("Game")
        .with_script(progress)
        .with_script(Effects::default());
    Ok(PivotBuilder::new(node).build(graph).to_base())
}
