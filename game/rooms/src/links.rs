//! The fields by which one node of a room names another. The wires, the gizmos and the check all read them here.

use crate::{
    Checkpoint, Door, Finale, Hint, Landmark, Lever, Mood, Patrol, Shuttle, Wiring, prelude::*,
};

/// What a link leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A switch that moves the node.
    Drive,
    /// A switch that it only watches.
    Watch,
    /// Any node.
    Node,
}

/// One handle in a script.
#[derive(Clone, Debug)]
pub struct Link {
    /// The script and the field, for a message.
    pub field: String,
    /// What it must lead to.
    pub kind: Kind,
    /// It is unassigned only where the field needs a node.
    pub to: Handle<Node>,
}

#[derive(Default)]
struct Links(Vec<Link>);

impl Links {
    fn needed(&mut self, script: &str, field: &str, kind: Kind, to: Handle<Node>) {
        let field = format!("{script}'s `{field}`");
        self.0.push(Link { field, kind, to });
    }

    fn optional(&mut self, script: &str, field: &str, kind: Kind, to: Handle<Node>) {
        if to.is_some() {
            self.needed(script, field, kind, to);
        }
    }

    fn each(&mut self, script: &str, field: &str, kind: Kind, list: &[Handle<Node>]) {
        for (index, &to) in list.iter().enumerate() {
            self.needed(script, &format!("{field}[{index}]"), kind, to);
        }
    }
}

/// The links of a node's scripts.
pub fn of(node: &Node) -> Vec<Link> {
    let mut links = Links::default();
    for door in node.try_get_scripts::<Door>() {
        links.each("Door", "plates", Kind::Drive, &door.plates);
        if door.plates.is_empty() {
            links.needed("Door", "plates", Kind::Drive, Handle::NONE);
        }
    }
    for shuttle in node.try_get_scripts::<Shuttle>() {
        links.optional("Shuttle", "started_by", Kind::Drive, *shuttle.started_by);
        links.optional("Shuttle", "stopped_by", Kind::Drive, *shuttle.stopped_by);
    }
    for hint in node.try_get_scripts::<Hint>() {
        links.optional("Hint", "until", Kind::Watch, *hint.until);
    }
    for mood in node.try_get_scripts::<Mood>() {
        links.needed("Mood", "started_by", Kind::Watch, *mood.started_by);
    }
    for finale in node.try_get_scripts::<Finale>() {
        links.needed("Finale", "socket", Kind::Watch, *finale.socket);
        links.needed("Finale", "giant", Kind::Node, *finale.giant);
    }
    for lever in node.try_get_scripts::<Lever>() {
        links.needed("Lever", "arm", Kind::Node, *lever.arm);
    }
    for wiring in node.try_get_scripts::<Wiring>() {
        links.needed("Wiring", "dark", Kind::Node, *wiring.dark);
        links.needed("Wiring", "lit", Kind::Node, *wiring.lit);
    }
    for landmark in node.try_get_scripts::<Landmark>() {
        links.optional("Landmark", "waits_for", Kind::Node, *landmark.waits_for);
    }
    for checkpoint in node.try_get_scripts::<Checkpoint>() {
        links.each("Checkpoint", "returns", Kind::Node, &checkpoint.returns);
    }
    for patrol in node.try_get_scripts::<Patrol>() {
        links.each("Patrol", "waypoints", Kind::Node, &patrol.waypoints);
        links.optional("Patrol", "watches", Kind::Node, *patrol.watches);
    }
    links.0
}

impl Link {
    /// What is wrong with it, and the fix.
    pub fn fault(&self, graph: &Graph) -> Option<String> {
        let wanted = match self.kind {
            Kind::Node => "a node",
            Kind::Drive | Kind::Watch => "a switch, such as a plate, a socket or a lever",
        };
        let fault = match graph.try_get_node(self.to) {
            Err(_) => "is empty".into(),
            Ok(node) if self.kind != Kind::Node && crate::devices::state(node).is_none() => {
                format!("names \"{}\", which is no switch", node.name())
            }
            Ok(_) => return None,
        };
        Some(format!("{} {fault}; assign {wanted}", self.field))
    }
}
