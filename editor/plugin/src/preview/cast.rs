//! The character to preview, copied out of the edited scene.

use crate::copy;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use hit_react::{HitReact, rig};
use knockabout_check::bones::ragdoll_of;
use knockabout_support::scene::space::{Frame, is_under, lineage};

/// One character, on a graph of its own where nothing runs.
pub struct Cast {
    graph: Graph,
    top: Handle<Node>,
    /// Its node in the edited scene.
    pub source: Handle<Node>,
    /// In metres.
    pub height: f32,
}

impl Cast {
    /// Copies the character with its ragdoll, and with no script but HitReact.
    pub fn of(from: &Graph, character: Handle<Node>) -> Option<Self> {
        let script = from.try_get_script_of::<HitReact>(character).ok()?;
        let parts = match ragdoll_of(from, character, script) {
            Some(ragdoll) => [character, ragdoll.handle(), ragdoll.root_limb.bone],
            None => script.ragdoll_prefab.as_ref().map(|_| [character; 3])?,
        };
        let original = lineage(from, character)
            .find(|&top| parts.iter().all(|&part| is_under(from, part, top)))?;
        let belongs = |node: &Node| {
            let related = |&part: &Handle<Node>| {
                is_under(from, part, node.handle()) || is_under(from, node.handle(), part)
            };
            parts.iter().any(related)
        };
        let mut graph = Graph::new();
        let (top, _) = copy::with_only::<HitReact>(from, original, &mut graph, &belongs, isolate);
        // It stands at the origin, facing its own way, at the size that it has in the scene.
        let stands = Frame::of(from, original)
            .pose()
            .inverse_transform_point(&Frame::of(from, character).position().into());
        graph[top].set_position(-stands.coords);
        graph[top].set_rotation(Default::default());
        graph[top].set_scale(Frame::of(from, original).scales());
        // Or a copy would not know that it is disabled.
        graph.update_hierarchical_data();
        let height = rig::Plan::new(&graph, top).map_or(1.8, |plan| plan.height());
        Some(Self {
            graph,
            top,
            source: character,
            height,
        })
    }

    /// Adds a copy to `graph`, and returns its top node.
    pub fn enter(&self, graph: &mut Graph) -> Handle<Node> {
        copy::with_only::<HitReact>(&self.graph, self.top, graph, &|_| true, |_| {}).0
    }
}

/// Has it answer every hit as near the camera, and fall only when it is asked to.
fn isolate(node: &mut Node) {
    node.set_frustum_culling(false);
    if let Some(script) = node.try_get_script_mut::<HitReact>() {
        (script.knock_down.strength, script.knock_down.stay_down) = (None, false);
        *script.lod_observer = Handle::NONE;
        script.lod_distances.clear();
    }
}
