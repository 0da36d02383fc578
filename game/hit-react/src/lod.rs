//! A character's level of detail. The renderer works it out for each frame and does not keep it.

use crate::HitReact;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{camera::Camera, graph::Graph, node::Node},
};
use knockabout_support::space::Vec3;
use std::cell::Cell;

/// How often a scene with no camera is searched again, in seconds.
const SEARCH_INTERVAL: f32 = 1.0;

thread_local! {
    /// The last search for a camera: the scene's address, the time, and what it found. A search
    /// visits every node, so a crowd shares one.
    static SEARCH: Cell<(usize, f32, Handle<Camera>)> = const { Cell::new((0, 0.0, Handle::NONE)) };
}

#[derive(Debug)]
pub struct Lod {
    /// The node with the character's LOD group, if it has one.
    group: Handle<Node>,
    camera: Handle<Camera>,
}

fn is_live(camera: &Camera) -> bool {
    camera.is_enabled() && camera.is_globally_enabled()
}

fn search(graph: &Graph, now: f32) -> Handle<Camera> {
    let (scene, (searched, when, found)) = (std::ptr::from_ref(graph) as usize, SEARCH.get());
    let still_good = graph.try_get(found).map_or(found.is_none(), is_live);
    if searched == scene && still_good && (when..when + SEARCH_INTERVAL).contains(&now) {
        return found;
    }
    let first = graph
        .pair_iter()
        .find(|(_, node)| node.cast::<Camera>().is_some_and(is_live));
    let found = first.map_or(Handle::NONE, |(handle, _)| handle.to_variant());
    SEARCH.set((scene, now, found));
    found
}

impl Lod {
    pub fn new(graph: &Graph, root: Handle<Node>) -> Self {
        let group = graph.find_handle(root, &mut |node| {
            node.lod_group().is_some_and(|g| !g.levels.is_empty())
        });
        Self {
            group,
            camera: Handle::NONE,
        }
    }

    /// 0 is the finest, and is also the level when nothing observes the scene.
    pub fn level(&mut self, graph: &Graph, script: &HitReact, position: Vec3, now: f32) -> u32 {
        let named = graph.try_get_node(*script.lod_observer).ok();
        if !graph.try_get(self.camera).is_ok_and(is_live) {
            self.camera = search(graph, now);
        }
        let camera = named
            .and_then(Node::cast::<Camera>)
            .or_else(|| graph.try_get(self.camera).ok());
        let Some(eye) = named
            .map(|n| n.global_position())
            .or(camera.map(|c| c.global_position()))
        else {
            return 0;
        };
        let holder = graph.try_get_node(self.group).ok();
        let level =
            match holder.and_then(|node| Some((node, node.lod_group()?, camera?.projection()))) {
                Some((holder, group, projection)) => {
                    let distance = (holder.global_position() - eye).norm();
                    let depth = (distance - projection.z_near())
                        / (projection.z_far() - projection.z_near());
                    group
                        .levels
                        .iter()
                        .filter(|level| depth > level.end())
                        .count()
                }
                None => {
                    let distance = (position - eye).norm();
                    script
                        .lod_distances
                        .iter()
                        .filter(|&&end| distance > end)
                        .count()
                }
            };
        level as u32
    }
}
