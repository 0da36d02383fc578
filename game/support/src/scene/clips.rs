//! A character's animation clips, for the tools that play one of them by itself.

use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        animation::{AnimationPlayer, absm::AnimationBlendingStateMachine},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
    },
};

/// The name of every clip under `top`, each player's in the order of its file.
pub fn names(graph: &Graph, top: Handle<Node>) -> Vec<&str> {
    graph
        .traverse_iter(top)
        .filter_map(|(_, node)| node.cast::<AnimationPlayer>())
        .flat_map(|player| player.animations().iter())
        .map(|clip| clip.name())
        .collect()
}

/// Stands everything under `top` still, playing one clip from its start, or none. State machines
/// are switched off, and bodies no longer fall.
pub fn play_only(graph: &mut Graph, top: Handle<Node>, clip: Option<&str>) {
    for handle in graph.traverse_handle_iter(top).collect::<Vec<_>>() {
        let node = &mut graph[handle];
        if node.cast::<AnimationBlendingStateMachine>().is_some() {
            node.set_enabled(false);
        } else if let Some(body) = node.cast_mut::<RigidBody>() {
            body.set_body_type(RigidBodyType::KinematicPositionBased);
        } else if let Some(player) = node.cast_mut::<AnimationPlayer>() {
            player.set_auto_apply(true);
            // Two clips may share a name.
            let mut wanted = clip;
            for each in player.animations_mut().iter_mut() {
                let plays = wanted.take_if(|name| *name == each.name()).is_some();
                each.set_enabled(plays).rewind();
            }
        }
    }
}
