//! What a model's clips are for, by their names.

use fyrox::scene::animation::{AnimationPlayer, absm::prelude::*};
use knockabout_support::{prelude::*, scene::clips};

/// The importer starts every clip at once. A state machine with one state plays just one, and leaves
/// the clips in the model, where editing the player would copy them into the prefab.
///
/// Adds one under the graph's root, and returns it with the clip's name.
pub fn play_idle(graph: &mut Graph, model: Handle<Node>) -> Option<(Handle<Node>, String)> {
    let (player, clips) = graph.find_component::<AnimationPlayer>(model)?;
    let clips = || clips.animations().pair_iter();
    let idles = clips().filter(|(_, clip)| clip.name().to_lowercase().contains("idle"));
    let (clip, name) = idles
        .min_by_key(|(_, clip)| clip.name().len())
        .or(clips().next())
        .map(|(handle, clip)| (handle, clip.name().to_owned()))?;
    let mut machine = Machine::new();
    let layer = machine.layers_mut().first_mut()?;
    let pose = layer.add_node(PoseNode::make_play_animation(clip));
    let state = layer.add_state(State::new(&name, pose));
    layer.node_mut(pose).parent_state = state;
    layer.set_entry_state(state);
    let node =
        AnimationBlendingStateMachineBuilder::new(BaseBuilder::new().with_name("StateMachine"))
            .with_machine(machine)
            .with_animation_player(player.to_variant())
            .build(graph);
    Some((node.to_base(), name))
}

fn is_get_up(name: &str) -> bool {
    let letters: String = name
        .to_lowercase()
        .chars()
        .filter(char::is_ascii_alphabetic)
        .collect();
    let has = |stems: &[&str]| stems.iter().any(|stem| letters.contains(stem));
    let rises = has(&[
        "getup",
        "gettingup",
        "standup",
        "standingup",
        "wakeup",
        "kipup",
        "laytoidle",
        "lietoidle",
    ]) || ["rise", "recover"]
        .iter()
        .any(|stem| letters.starts_with(stem));
    rises && !has(&["sit", "chair", "crouch", "kneel"])
}

/// The names of the clips under `model` that look like get-ups.
pub fn get_ups(graph: &Graph, model: Handle<Node>) -> Vec<&str> {
    let mut names = clips::names(graph, model);
    names.retain(|name| is_get_up(name));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_get_up_is_known_in_each_common_spelling_and_not_from_a_seat() {
        for name in [
            "Lie_StandUp",
            "Getting Up",
            "get_up_front",
            "LayToIdle",
            "Rise",
        ] {
            assert!(is_get_up(name), "{name}");
        }
        for name in [
            "Sit_Chair_StandUp",
            "Sit_Floor_StandUp",
            "Surprised",
            "Lie_Idle",
            "Stand",
        ] {
            assert!(!is_get_up(name), "{name}");
        }
    }
}
