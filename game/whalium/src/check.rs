//! What the scripts would report of a set-up, without running it. The editor and the tool ask this.

use crate::{
    director,
    glove::Glove,
    pearl::Pearl,
    prop::Whalium,
    props::Prop,
    resets::{Zones, respawn},
    room::StreamedRoom,
    zone::ResetZone,
};
use fyrox::fxhash::FxHashMap;
use knockabout_support::prelude::*;

fn doubled<T: ScriptTrait>(node: &Node, name: &str) -> Option<String> {
    node.try_get_scripts::<T>()
        .nth(1)
        .map(|_| director::doubled(name))
}

/// Each mistake among `nodes`, with the node of its script. Numbers out of range are left to their fields.
pub fn mistakes(
    graph: &Graph,
    nodes: &[&Node],
    resources: &ResourceManager,
) -> Vec<(Handle<Node>, String)> {
    let mut zones = Zones::default();
    let with_zone = nodes.iter().filter(|node| node.has_script::<ResetZone>());
    with_zone.for_each(|node| zones.add(node.handle()));
    zones.follow(graph);
    let (mut governors, mut mistakes) = (FxHashMap::default(), Vec::new());
    for node in nodes {
        let mut note =
            |fault: Option<String>| mistakes.extend(fault.map(|fault| (node.handle(), fault)));
        for script in node.try_get_scripts::<Whalium>() {
            match Prop::new(graph, node.handle(), script, |body| {
                governors.get(&body).copied()
            }) {
                Ok(prop) => {
                    governors.insert(prop.body, prop.node);
                    note(zones.check_home(graph, &prop, &prop.pose));
                    note(respawn::check_required(graph, &prop).map(String::from));
                }
                Err(fault) => note(Some(fault)),
            }
        }
        note(doubled::<Glove>(node, "Glove"));
        note(doubled::<Pearl>(node, "Pearl"));
        note(doubled::<ResetZone>(node, "ResetZone"));
        note(doubled::<StreamedRoom>(node, "StreamedRoom"));
        for room in node.try_get_scripts::<StreamedRoom>() {
            note(room.prefab_path(resources).err());
        }
    }
    mistakes
}
