//! Finds a character's get-up clips.

use fyrox::scene::animation::{Animation, AnimationPlayer};
use knockabout_support::{documents::names, prelude::*};

/// The clip under `root` that a field of `knock_down` names, if it names one.
pub fn find<'a>(
    graph: &'a Graph,
    root: Handle<Node>,
    (field, name): (&str, &str),
) -> Result<Option<&'a Animation>, String> {
    let name = name.trim();
    let players = || {
        graph
            .traverse_iter(root)
            .filter_map(|(_, node)| node.cast::<AnimationPlayer>())
    };
    let clips = || players().flat_map(|player| player.animations().iter());
    match clips().find(|clip| clip.name() == name) {
        _ if name.is_empty() => Ok(None),
        Some(clip) => Ok(Some(clip)),
        None => Err(format!(
            "`knock_down.{field}` names \"{name}\", which is not one of its clips; the nearest are {}",
            names::quoted(&names::nearest(name, clips().map(Animation::name), 3))
        )),
    }
}
