//! The character to preview, copied out of the edited scene.

use crate::copy;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::AnimationPlayer,
        graph::Graph,
        node::Node,
        ragdoll::Ragdoll,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use hit_react::{HitReact, rig};
use knockabout_check::bones::ragdoll_of;
use knockabout_support::scene::space::{Frame, Pose, is_under, lineage};

/// One character, on a graph of its own where nothing runs.
pub struct Cast {
    graph: Graph,
    top: Handle<Node>,
    /// Its node in the edited scene.
    pub source: Handle<Node>,
    /// In metres.
    pub height: f32,
    pub width: f32,
    /// Takes a place in the edited scene to the same place on a copy.
    pub to_copy: Pose,
    /// The edited scene's nodes, in the order of a copy's.
    pub originals: Vec<Handle<Node>>,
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
        let (top, copies) =
            copy::with_only::<HitReact>(from, original, &mut graph, &belongs, isolate);
        // It stands at the origin, facing its own way, at the size that it has in the scene.
        let stands = Frame::of(from, original)
            .pose()
            .inverse_transform_point(&Frame::of(from, character).position().into());
        graph[top].set_position(-stands.coords);
        graph[top].set_rotation(Default::default());
        graph[top].set_scale(Frame::of(from, original).scales());
        // Or a copy would not know that it is disabled.
        graph.update_hierarchical_data();
        let size = rig::Plan::new(&graph, top).map_or([1.0, 1.8, 0.5].into(), |plan| plan.size());
        let original_of = |copy| {
            copies
                .inner()
                .iter()
                .find(|pair| *pair.1 == copy)
                .map(|pair| *pair.0)
        };
        Some(Self {
            to_copy: Frame::of(&graph, top).pose() * Frame::of(from, original).pose().inverse(),
            originals: graph
                .traverse_handle_iter(top)
                .map(|copy| original_of(copy).unwrap_or_default())
                .collect(),
            graph,
            top,
            source: character,
            height: size.y,
            width: size.xz().max(),
        })
    }

    /// Adds a copy to `graph`, and returns its top node.
    pub fn enter(&self, graph: &mut Graph) -> Handle<Node> {
        copy::with_only::<HitReact>(&self.graph, self.top, graph, &|_| true, |_| {}).0
    }

    /// Adds a copy that nothing moves, and returns its nodes, the top first.
    pub fn enter_as_puppet(&self, graph: &mut Graph) -> Vec<Handle<Node>> {
        let top = self.enter(graph);
        copy::drop_scripts(graph, top);
        knockabout_support::scene::clips::play_only(graph, top, None);
        let nodes: Vec<_> = graph.traverse_handle_iter(top).collect();
        for &node in &nodes {
            let node = &mut graph[node];
            if node.cast::<AnimationPlayer>().is_some() || node.cast::<Ragdoll>().is_some() {
                node.set_enabled(false);
            } else if let Some(body) = node.cast_mut::<RigidBody>() {
                body.set_body_type(RigidBodyType::Static);
            }
        }
        nodes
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
