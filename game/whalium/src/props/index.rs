//! The scene's joints and bodies, kept from the graph's own events so that nothing has to search it.

use fyrox::scene::{graph::event::GraphEvent, joint::Joint};
use knockabout_support::prelude::*;
use std::sync::mpsc::{self, Receiver};

/// A body that may be a character.
pub struct Candidate {
    pub body: Handle<RigidBody>,
    /// How far its shape reaches from its origin, in metres, once that was needed.
    pub extent: Option<f32>,
}

#[derive(Default)]
pub struct SceneIndex {
    events: Option<Receiver<GraphEvent>>,
    pub joints: Vec<Handle<Joint>>,
    /// Where the joints that came in the last refresh start in that list.
    first_new_joint: usize,
    pub bodies: Vec<Candidate>,
    /// The nodes with scripts that came in the last refresh.
    pub new_scripted: Vec<Handle<Node>>,
}

impl SceneIndex {
    /// Takes in the nodes that have come and gone since the last call. The first visits them all.
    pub fn refresh(&mut self, graph: &mut Graph) {
        let (mut added, mut any_removed) = (Vec::new(), false);
        let events = self.events.get_or_insert_with(|| {
            let (sender, events) = mpsc::channel();
            graph.event_broadcaster.subscribe(sender);
            added.extend(graph.pair_iter().map(|(handle, _)| handle));
            events
        });
        for event in events.try_iter() {
            match event {
                GraphEvent::Added(node) => added.push(node),
                GraphEvent::Removed(_) => any_removed = true,
            }
        }
        if any_removed {
            self.joints.retain(|&joint| graph.is_valid_handle(joint));
            self.bodies
                .retain(|known| graph.is_valid_handle(known.body));
        }
        self.first_new_joint = self.joints.len();
        self.new_scripted.clear();
        for node in added.into_iter().flat_map(|node| graph.try_get_node(node)) {
            if node.cast::<Joint>().is_some() {
                self.joints.push(node.handle().to_variant());
            } else if node.is_rigid_body() {
                let body = node.handle().to_variant();
                self.bodies.push(Candidate { body, extent: None });
            }
            if node.script_count() > 0 {
                self.new_scripted.push(node.handle());
            }
        }
    }

    /// The joints that came in the last refresh.
    pub fn new_joints(&self) -> &[Handle<Joint>] {
        &self.joints[self.first_new_joint..]
    }
}
