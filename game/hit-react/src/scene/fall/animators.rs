//! Pauses what animates a corpse's bones. Otherwise each tick would pose it, only to be undone.

use crate::scene::ragdoll::Body;
use fyrox::scene::animation::{AnimationPlayer, absm::AnimationBlendingStateMachine};
use knockabout_support::prelude::*;

fn moves_limbs(player: &AnimationPlayer, body: &Body) -> bool {
    let mut tracks = player
        .animations()
        .iter()
        .flat_map(|clip| clip.track_bindings().values());
    tracks.any(|track| body.tree.limb_of(track.target).is_some())
}

fn find(graph: &Graph, body: &Body) -> Vec<Handle<Node>> {
    let animates = |node: &Node| match node.cast::<AnimationBlendingStateMachine>() {
        // A machine stops only with its node, which would take scripts and children along.
        Some(machine) => {
            node.children().is_empty()
                && node.script_count() == 0
                && graph
                    .try_get(machine.animation_player())
                    .is_ok_and(|player| moves_limbs(player, body))
        }
        None => node.cast().is_some_and(|player| moves_limbs(player, body)),
    };
    if !graph.is_valid_handle(body.root) {
        return Vec::new();
    }
    let nodes = graph.traverse_iter(body.root);
    nodes
        .filter(|(_, node)| animates(node))
        .map(|(handle, _)| handle)
        .collect()
}

/// Starts or stops one, and returns whether it ran.
fn switch(node: &mut Node, runs: bool) -> bool {
    match node.cast_mut::<AnimationPlayer>() {
        Some(player) => {
            let ran = player.is_auto_apply();
            player.set_auto_apply(runs);
            ran
        }
        None => node.set_enabled(runs),
    }
}

/// Notes in `paused` which of them ran, unless they are paused already.
pub fn pause(graph: &mut Graph, body: &Body, paused: &mut Vec<bool>) {
    if paused.is_empty() {
        paused.extend(
            find(graph, body)
                .into_iter()
                .map(|node| switch(&mut graph[node], false)),
        );
    }
}

pub fn resume(graph: &mut Graph, body: &Body, paused: &mut Vec<bool>) {
    if !paused.is_empty() {
        for (node, _) in find(graph, body)
            .into_iter()
            .zip(paused.drain(..))
            .filter(|(_, ran)| *ran)
        {
            switch(&mut graph[node], true);
        }
    }
}
