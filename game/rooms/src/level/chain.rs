//! Rooms end to end. A room's length is known only once it has loaded, so each places the next.

use crate::{Exit, prelude::*};
use whalium::StreamedRoom;

/// From a room's exit to the origin of the next, and the depth of a way in, in metres along +Z.
const SILL: f32 = 1.6;
const DOORWAY: f32 = 1.0;
/// The width and the height of a room's volume, in metres.
const GIRTH: f32 = 60.0;
/// The length that is assumed before a room has loaded, and for one with no exit, in metres.
const UNKNOWN: f32 = 8.0;
const ENDLESS: f32 = 200.0;
/// A room loads and unloads at these distances, in metres.
const REACH: (f32, f32) = (22.0, 45.0);
/// The volume of a room with no place yet, where nobody comes.
const NOWHERE: Vec3 = Vec3::new(0.0, -1000.0, 0.0);

/// Plays its children that have a `StreamedRoom` in their order, each at the exit of the one before.
/// It sets their places, volumes and distances. Put it on a pivot.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c11")]
#[visit(optional)]
pub struct RoomChain {
    /// A node with a StreamedRoom, which follows the last child. Unassigned, the last exit ends the game.
    pub ending: InheritableVariable<Handle<Node>>,
    /// The room that has a place but has yet to be measured, counted from 0.
    #[reflect(hidden)]
    front: u32,
}

/// `length` is from its origin to the next room's, in metres.
fn fit(graph: &mut Graph, node: Handle<Node>, length: f32) {
    if let Ok(room) = graph.try_get_script_of_mut::<StreamedRoom>(node) {
        *room.centre = Vec3::new(0.0, 0.0, length / 2.0 - DOORWAY);
        *room.size = Vec3::new(GIRTH, GIRTH, length);
        (*room.load_distance, *room.unload_distance) = REACH;
    }
}

#[doc(hidden)]
impl RoomChain {
    pub fn find(graph: &Graph) -> Option<Handle<Node>> {
        Some(node_with::<Self>(graph)).filter(|node| node.is_some())
    }

    fn listed(&self, graph: &Graph, node: Handle<Node>) -> Vec<Handle<Node>> {
        let children = graph[node].children().iter().copied();
        let rooms = children
            .filter(|child| *child != *self.ending)
            .chain([*self.ending]);
        let is_room = |room: &Node| room.is_enabled() && room.has_script::<StreamedRoom>();
        rooms
            .filter(|&room| graph.try_get_node(room).is_ok_and(is_room))
            .collect()
    }

    /// The rooms of the chain on `node`, in order, with its ending.
    pub fn rooms(graph: &Graph, node: Handle<Node>) -> Vec<Handle<Node>> {
        let chain = graph.try_get_script_of::<Self>(node);
        chain.map_or(Vec::new(), |chain| chain.listed(graph, node))
    }

    /// A scene's streamed rooms as they are played: by its chain, or else by their Z.
    pub fn in_order(graph: &Graph) -> Vec<Handle<Node>> {
        if let Some(chain) = Self::find(graph) {
            return Self::rooms(graph, chain);
        }
        let mut rooms = nodes_with::<StreamedRoom>(graph, graph.get_root());
        rooms.sort_by(|&a, &b| position_of(graph, a).z.total_cmp(&position_of(graph, b).z));
        rooms
    }

    /// The origin of whatever follows the room under `root`, in the world. `None` if it has no exit.
    pub fn next_origin(graph: &Graph, root: Handle<Node>) -> Option<Vec3> {
        let (exit, _) = graph.find(root, &mut |node| node.has_script::<Exit>())?;
        Some(position_of(graph, exit) + Vec3::z() * SILL)
    }

    /// Has the level begin with this room, counted from 0, where its node is.
    pub fn begin(graph: &mut Graph, node: Handle<Node>, first: usize) {
        for (index, room) in Self::rooms(graph, node).into_iter().enumerate() {
            if index == first {
                fit(graph, room, UNKNOWN);
            } else if let Ok(room) = graph.try_get_script_of_mut::<StreamedRoom>(room) {
                (*room.centre, *room.size) = (NOWHERE, Vec3::zeros());
            }
        }
        if let Ok(chain) = graph.try_get_script_of_mut::<Self>(node) {
            chain.front = first as u32;
        }
    }
}

impl ScriptTrait for RoomChain {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        let rooms = self.listed(graph, ctx.handle);
        let mut ahead = rooms.into_iter().skip(self.front as usize);
        let is_loaded = |&room: &_| {
            graph
                .try_get_script_of(room)
                .is_ok_and(StreamedRoom::is_loaded)
        };
        let Some(room) = ahead.next().filter(is_loaded) else {
            return Ok(());
        };
        self.front += 1;
        let origin = Self::next_origin(graph, room);
        let length = origin.map_or(ENDLESS, |origin| origin.z - position_of(graph, room).z);
        fit(graph, room, length.max(UNKNOWN));
        match (ahead.next(), origin) {
            (Some(next), Some(origin)) => {
                space::place(graph, next, &origin.into());
                fit(graph, next, UNKNOWN);
            }
            (Some(_), None) => {
                let fault = "the room has no Exit, so none can follow it; add one";
                script::report("StreamedRoom", graph, room, fault);
            }
            (None, _) => {}
        }
        Ok(())
    }
}
