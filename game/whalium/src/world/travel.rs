//! Runs the streamed rooms, and sees to the props of one that unloads.

use super::{Joints, World, with_script};
use crate::{EventKind, StreamedRoom, Whalium};
use fyrox::{
    asset::untyped::UntypedResource,
    core::{pool::Handle, variable::mark_inheritable_properties_modified},
    graph::SceneGraph,
    scene::{Scene, collider::Collider, graph::Graph, joint::Joint, node::Node},
};
use knockabout_support::space::{self, Frame, Vec3, is_under};
use std::any::TypeId;

/// A prop this far outside a loaded room's volume, in metres, still counts as in it.
const DOORWAY: f32 = 0.5;

fn travels(node: &Node) -> bool {
    node.try_get_scripts::<Whalium>()
        .any(|script| *script.travel_between_streaming_levels)
}

impl World {
    pub(super) fn stream(&mut self, scene: &mut Scene) {
        self.rooms
            .retain(|&node| scene.graph.try_get_script_of::<StreamedRoom>(node).is_ok());
        let mut emptied = None;
        for index in 0..self.rooms.len() {
            let node = self.rooms[index];
            if let Some(Some(travellers)) =
                with_script(scene, node, |room: &mut StreamedRoom, scene| {
                    room.tick(self, scene, node)
                })
            {
                emptied.get_or_insert_with(Vec::new).extend(travellers);
            }
        }
        if let Some(travellers) = emptied {
            self.gather_stragglers(&mut scene.graph, &travellers);
        }
    }

    /// Takes the travellers out of a room's instance and removes the rest. Returns their nodes.
    pub fn evacuate(
        &mut self,
        graph: &mut Graph,
        room: Handle<Node>,
        instance: Handle<Node>,
    ) -> Vec<Handle<Node>> {
        // A required prop that is waiting to come back must be there to travel.
        self.revive(graph, 0.0);
        let mut travellers = Vec::new();
        while let Some((node, _)) = graph.find(instance, &mut |node| {
            travels(node) && node.handle() != instance
        }) {
            space::reparent(graph, node, graph.get_root());
            // Or it would stay disabled with a room that was unloaded by disabling it.
            graph.update_hierarchical_data_for_descendants(node);
            // On load, a handle that is inherited is remapped only inside its prefab's instance.
            for part in graph.traverse_handle_iter(node).collect::<Vec<_>>() {
                if graph[part].cast::<Joint>().is_some() || graph[part].cast::<Collider>().is_some()
                {
                    // Not into its resource, which is the whole room's prefab and takes minutes to walk.
                    let resources = [TypeId::of::<UntypedResource>()];
                    mark_inheritable_properties_modified(&mut graph[part], &resources);
                }
            }
            travellers.push(node);
        }
        let ids: Vec<_> = self.props.keys().copied().collect();
        for id in ids {
            let prop = &self.props[&id];
            let (node, native) = (
                prop.node,
                prop.script(graph)
                    .and_then(|s| s.memory.home.as_ref())
                    .is_some_and(|home| home.room == room),
            );
            let leaves = space::lineage(graph, node).any(|above| travels(&graph[above]));
            if is_under(graph, node, instance) || (native && !leaves) {
                self.forget(graph, id);
                self.templates.retain(|template| template.node != node);
                if graph.is_valid_handle(node) && !is_under(graph, node, instance) {
                    graph.remove_node(node);
                }
            }
        }
        graph.remove_node(instance);
        travellers
    }

    /// Brings each traveller that no loaded room holds to the arrival point.
    fn gather_stragglers(&mut self, graph: &mut Graph, just_left: &[Handle<Node>]) {
        let in_a_room = |graph: &Graph, at: Vec3| {
            let mut rooms = self.rooms.iter().filter_map(|&node| {
                Some((node, graph.try_get_script_of::<StreamedRoom>(node).ok()?))
            });
            rooms.any(|(node, room)| {
                room.is_loaded() && room.distance_to(graph, node, at) <= DOORWAY
            })
        };
        let travellers = self
            .props
            .values()
            .filter(|prop| prop.config.flags.travels && graph.is_valid_handle(prop.body));
        let mut travellers: Vec<_> = travellers
            .map(|p| (p.body, p.grip.is_none() && !in_a_room(graph, p.centre())))
            .collect();
        travellers.sort();
        let (joints, mut moved) = (Joints::scan(graph), Vec::new());
        for (id, stranded) in travellers {
            if stranded && !moved.contains(&id) {
                let group = joints.group(graph, id, |body| self.props.contains_key(&body));
                let moves = group
                    .iter()
                    .map(|&body| (body, Frame::of(graph, body.to_base()).pose()))
                    .collect();
                self.set_down_together(graph, id, moves, self.arrival(graph));
                moved.extend(group);
            }
            if stranded || just_left.contains(&self.props[&id].node) {
                self.emit(id, EventKind::Travelled);
            }
        }
    }

    fn arrival(&self, graph: &Graph) -> Option<Vec3> {
        let room = graph
            .try_get_script_of::<StreamedRoom>(self.current_room)
            .ok()?;
        Some(room.arrival_in_world(graph, self.current_room))
    }

    /// Where a prop goes if the room of its home is not loaded.
    pub(super) fn arrival_instead_of(
        &self,
        graph: &Graph,
        home_room: Handle<Node>,
    ) -> Option<Vec3> {
        let room = graph.try_get_script_of::<StreamedRoom>(home_room).ok()?;
        self.arrival(graph).filter(|_| !room.is_loaded())
    }
}
