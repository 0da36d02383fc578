//! The owner of the streamed rooms. It also sees to the props of one that unloads.

use crate::{
    event::{EventKind, RoomEvent},
    prop::Whalium,
    props::{Prop, Props},
    resets::Resets,
    room::StreamedRoom,
};
use fyrox::{
    asset::untyped::UntypedResource, core::variable::mark_inheritable_properties_modified,
    fxhash::FxHashSet, scene::joint::Joint,
};
use knockabout_support::prelude::*;
use std::any::TypeId;

/// A prop this far outside a loaded room's volume, in metres, still counts as in it.
const DOORWAY: f32 = 0.5;

#[derive(Default)]
pub struct Streaming {
    pub rooms: Vec<Handle<Node>>,
    pub events: Vec<RoomEvent>,
    /// The room that was last entered.
    current: Handle<Node>,
}

fn room(graph: &Graph, node: Handle<Node>) -> Option<&StreamedRoom> {
    graph.try_get_script_of(node).ok()
}

fn travels(node: &Node) -> bool {
    node.try_get_scripts::<Whalium>()
        .any(|script| *script.travel_between_streaming_levels)
}

impl Streaming {
    /// Loads and unloads the rooms. One that follows no node of its own follows the first of `gloves`.
    pub fn advance(
        &mut self,
        scene: &mut Scene,
        resources: &ResourceManager,
        gloves: &[Handle<Node>],
        props: &mut Props,
        resets: &mut Resets,
    ) {
        let (mut departed, mut index): (Option<FxHashSet<_>>, _) = (None, 0);
        while let Some(&node) = self.rooms.get(index) {
            let graph = &mut scene.graph;
            let Some(mut script) = script::take::<StreamedRoom>(graph, node) else {
                self.rooms.remove(index);
                continue;
            };
            index += 1;
            let mut is_inside = false;
            let mut followed = std::iter::once(&*script.follow).chain(gloves).copied();
            if let Some(followed) = followed.find(|&node| graph.is_valid_handle(node)) {
                let position = Frame::of(graph, followed).position();
                let distance = script.distance_to(graph, node, position);
                is_inside = distance == 0.0;
                if is_inside {
                    self.enter(graph, node, position);
                }
                if !graph.is_valid_handle(script.instance) {
                    script.instance = Handle::NONE;
                }
                let too_far = script.is_too_far(distance) || !graph[node].is_globally_enabled();
                if let Some(instance) = script.unload_if(too_far) {
                    let prefab = graph[instance].resource();
                    let travellers = evacuate(graph, props, resets, node, instance);
                    script.note_departed(graph, prefab, &travellers);
                    departed.get_or_insert_default().extend(travellers);
                    self.events.push(RoomEvent::Unloaded(node));
                }
                if !too_far && script.load_if_near(scene, node, resources, distance) {
                    self.events.push(RoomEvent::Loaded(node));
                }
            }
            script.hold_physics(&mut scene.graph, is_inside);
            script::put_back(&mut scene.graph, node, script);
        }
        if let Some(departed) = departed {
            self.gather_stragglers(&mut scene.graph, props, resets, &departed);
        }
    }

    /// Where volumes overlap, the player stays in the room that they were in.
    fn enter(&mut self, graph: &Graph, node: Handle<Node>, position: Vec3) {
        let is_inside =
            |room: &StreamedRoom| room.distance_to(graph, self.current, position) == 0.0;
        if self.current != node && !room(graph, self.current).is_some_and(is_inside) {
            self.current = node;
            self.events.push(RoomEvent::Entered(node));
        }
    }

    /// Brings each traveller that no loaded room holds to the arrival point.
    fn gather_stragglers(
        &self,
        graph: &mut Graph,
        props: &mut Props,
        resets: &mut Resets,
        departed: &FxHashSet<Handle<Node>>,
    ) {
        let holds = |node, prop: &Prop| {
            let loaded = room(graph, node).filter(|room| room.is_loaded());
            loaded.is_some_and(|room| room.distance_to(graph, node, prop.centre()) <= DOORWAY)
        };
        let is_stranded = |prop: &Prop| {
            prop.glove().is_none() && !self.rooms.iter().any(|&room| holds(room, prop))
        };
        let travellers = props.iter().filter(|prop| prop.settings.flags.travels);
        let mut travellers: Vec<_> = travellers.map(|p| (p.body, is_stranded(p))).collect();
        travellers.retain(|&(id, _)| graph.is_valid_handle(id));
        travellers.sort();
        let (joints, mut moved) = (props.joints(graph), FxHashSet::default());
        for (id, stranded) in travellers {
            if stranded && !moved.contains(&id) {
                let group = joints.group(graph, id, |body| props.get(body).is_some());
                let moves: Vec<_> = group.iter().map(|&id| (id, pose_of(graph, id))).collect();
                resets.set_down_together(graph, props, id, &moves, self.arrival(graph));
                moved.extend(group);
            }
            if stranded || departed.contains(&props[id].node) {
                props.emit(id, EventKind::Travelled);
            }
        }
    }

    fn arrival(&self, graph: &Graph) -> Option<Vec3> {
        Some(room(graph, self.current)?.arrival_in_world(graph, self.current))
    }

    /// Where a prop goes if the room of its home is not loaded.
    pub fn arrival_instead_of(&self, graph: &Graph, home_room: Handle<Node>) -> Option<Vec3> {
        let is_loaded = room(graph, home_room)?.is_loaded();
        self.arrival(graph).filter(|_| !is_loaded)
    }

    /// The streamed room whose volume holds a point, if any.
    pub fn room_at(&self, graph: &Graph, point: Vec3) -> Handle<Node> {
        let holds = |&node: &Handle<Node>| {
            room(graph, node).is_some_and(|room| room.distance_to(graph, node, point) == 0.0)
        };
        self.rooms.iter().copied().find(holds).unwrap_or_default()
    }

    /// The streamed room that a node is under, if any.
    pub fn room_of(&self, graph: &Graph, node: Handle<Node>) -> Handle<Node> {
        lineage(graph, node)
            .find(|above| self.rooms.contains(above))
            .unwrap_or_default()
    }
}

/// Takes the travellers out of a room's instance and removes the rest. Returns their nodes.
fn evacuate(
    graph: &mut Graph,
    props: &mut Props,
    resets: &mut Resets,
    room: Handle<Node>,
    instance: Handle<Node>,
) -> Vec<Handle<Node>> {
    // A required prop that is waiting to come back must be there to travel.
    resets.respawns.advance(graph, 0.0);
    let (mut travellers, mut unseen) = (Vec::new(), graph[instance].children().to_vec());
    while let Some(node) = unseen.pop() {
        if !travels(&graph[node]) {
            unseen.extend(graph[node].children());
            continue;
        }
        space::reparent(graph, node, graph.get_root());
        // Or it would stay disabled with a room that was unloaded by disabling it.
        graph.update_hierarchical_data_for_descendants(node);
        // On load, a handle that is inherited is remapped only inside its prefab's instance.
        for part in graph.traverse_handle_iter(node).collect::<Vec<_>>() {
            if graph[part].cast::<Joint>().is_some() || graph[part].cast::<Collider>().is_some() {
                // Not into its resource, which is the whole room's prefab and takes minutes to walk.
                let resources = [TypeId::of::<UntypedResource>()];
                mark_inheritable_properties_modified(&mut graph[part], &resources);
            }
        }
        travellers.push(node);
    }
    let staying = props.iter().filter(|prop| {
        let is_native = prop.home(graph).is_some_and(|home| home.room == room);
        let leaves = lineage(graph, prop.node).any(|above| travels(&graph[above]));
        is_under(graph, prop.node, instance) || (is_native && !leaves)
    });
    let staying: Vec<_> = staying.map(|prop| (prop.body, prop.node)).collect();
    for (id, node) in staying {
        props.remove(graph, id);
        resets.forget(id);
        resets.respawns.forget(node);
        if !is_under(graph, node, instance) {
            script::remove_node(graph, node);
        }
    }
    graph.remove_node(instance);
    travellers
}
