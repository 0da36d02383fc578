//! The owner of resets: what causes one, when it is due, and the way home.

mod clearance;
pub mod home;
pub mod respawn;
mod template;
mod zones;

pub use zones::Zones;

use crate::{
    event::EventKind,
    prop::{Due, Home, ResetCause},
    props::{Joints, Kind, Prop, PropId, Props},
};
use clearance::{JustPlaced, Room, Search};
use fyrox::fxhash::{FxBuildHasher, FxHashMap, FxHashSet};
use indexmap::IndexSet;
use knockabout_support::prelude::*;
use respawn::Respawns;

/// A prop with no room at its home tries again after this many seconds.
const RETRY: f32 = 0.5;

#[derive(Default)]
pub struct Resets {
    pub zones: Zones,
    pub respawns: Respawns,
    /// The props whose script has a reset `due`.
    waiting: IndexSet<PropId, FxBuildHasher>,
    /// Props that were set down in a zone, which leaves them alone until they have left it.
    immune: FxHashMap<PropId, Vec<Handle<Node>>>,
    /// Props that wait for room, and have said so.
    shut_out: FxHashSet<PropId>,
    pub placed: JustPlaced,
}

impl Resets {
    /// Gives a new prop a `fresh` home, unless it has one from a save. True if it is a respawned one,
    /// which has yet to go there.
    pub fn welcome(&mut self, graph: &mut Graph, prop: &Prop, fresh: Home) -> bool {
        let Some(script) = prop.script_mut(graph) else {
            return false;
        };
        let memory = &mut script.memory;
        let (respawned, is_new) = (std::mem::take(&mut memory.reborn), memory.home.is_none());
        let home = memory.home.get_or_insert_with(|| Box::new(fresh.clone()));
        if std::mem::take(&mut script.live.is_transplanted) {
            let bodies = fresh.partners.iter().map(|partner| partner.body);
            home.partners
                .iter_mut()
                .zip(bodies)
                .for_each(|(partner, body)| partner.body = body);
            (home.parent, home.room) = (fresh.parent, fresh.room);
        } else if respawned {
            (home.parent, home.partners) = (fresh.parent, fresh.partners);
        }
        let pose = home.world.pose();
        self.waiting.extend(memory.due.map(|_| prop.body));
        if is_new && !respawned {
            self.warn_of_zones(graph, prop, &pose);
            // An early copy has no home.
            self.respawns.forget(prop.node);
        }
        self.make_immune(prop, &pose);
        self.respawns.keep_copy(graph, prop);
        respawned
    }

    fn warn_of_zones(&self, graph: &Graph, prop: &Prop, home: &Pose) {
        if let Some(fault) = self.zones.check_home(graph, prop, home) {
            script::warn("Whalium", graph, prop.node, fault);
        }
    }

    /// Gives a prop the home that game code has asked for. `room_at` gives the streamed room at a point.
    pub fn rehome(
        &mut self,
        graph: &mut Graph,
        props: &Props,
        id: PropId,
        joints: &Joints,
        room_at: impl Fn(&Graph, Vec3) -> Handle<Node>,
    ) {
        let prop = &props[id];
        let Some(place) = prop
            .script_mut(graph)
            .and_then(|script| script.wants_home.take())
        else {
            return;
        };
        if !is_finite(&place.position) || !place.rotation.coords.iter().all(|c| c.is_finite()) {
            let fault = "`set_home` was given a place that is not finite, and the old home stays";
            return script::report("Whalium", graph, prop.node, fault);
        }
        let group = joints.group(graph, id, |body| props.get(body).is_some());
        home::relocate(graph, props, &group, place, room_at(graph, place.position));
        self.warn_of_zones(graph, prop, &place.pose());
        for part in group.into_iter().filter_map(|id| props.get(id)) {
            self.respawns.forget(part.node);
            self.respawns.keep_copy(graph, part);
        }
    }

    /// Drops what is kept about a prop that has gone.
    pub fn forget(&mut self, id: PropId) {
        self.immune.remove(&id);
        self.shut_out.remove(&id);
    }

    fn make_immune(&mut self, prop: &Prop, pose: &Pose) {
        let inside: Vec<_> = self.zones.crossed(prop, pose, pose).collect();
        if inside.is_empty() {
            self.immune.remove(&prop.body);
        } else {
            self.immune.insert(prop.body, inside);
        }
    }

    /// Looks at the props that a zone may have reached or left in this tick.
    pub fn watch_changed_zones(&mut self, graph: &mut Graph, props: &Props) {
        for prop in props.iter() {
            if self.zones.has_changed_near(prop) || self.immune.contains_key(&prop.body) {
                self.watch(graph, prop, &prop.pose);
            }
        }
    }

    /// Looks at a prop that has come `from` a pose, for a fall and for zones on its way.
    pub fn watch(&mut self, graph: &mut Graph, prop: &Prop, from: &Pose) {
        let is_standing = || prop.kind != Kind::Plain && graph[prop.node].is_globally_enabled();
        if !prop.present && !is_standing() {
            return;
        }
        let spared = self.immune.get(&prop.body);
        let is_hostile = |zone: &Handle<Node>| spared.is_none_or(|spared| !spared.contains(zone));
        let zone = self.zones.crossed(prop, from, &prop.pose).find(is_hostile);
        if prop.pose.translation.y < prop.settings.reset_below {
            self.schedule(graph, prop, ResetCause::Fell);
        } else if let Some(zone) = zone {
            self.schedule(graph, prop, ResetCause::Zone(zone));
        }
        if let Some(spared) = self.immune.get_mut(&prop.body) {
            let inside = || self.zones.crossed(prop, &prop.pose, &prop.pose);
            spared.retain(|&zone| inside().any(|other| other == zone));
            if spared.is_empty() {
                self.immune.remove(&prop.body);
            }
        }
    }

    /// The first cause stands, so overlapping zones make one reset.
    pub fn schedule(&mut self, graph: &mut Graph, prop: &Prop, cause: ResetCause) {
        let Some(script) = prop.script_mut(graph) else {
            return;
        };
        script.wants_reset = false;
        if script.memory.due.is_none() {
            let left = script.delay();
            script.memory.due = Some(Due { cause, left });
            self.waiting.insert(prop.body);
        }
    }

    /// Counts the delays down, and resets each prop whose time has come.
    pub fn advance(&mut self, graph: &mut Graph, props: &mut Props, dt: f32, arrival: Arrival) {
        let mut joints = None;
        for id in std::mem::take(&mut self.waiting) {
            let Some(due) = props.get(id).and_then(|prop| prop.due(graph)) else {
                continue;
            };
            let Due { cause, left } = *due;
            due.left -= dt;
            if left <= 1e-4 {
                let joints = joints.get_or_insert_with(|| props.joints(graph));
                self.reset(graph, props, (id, cause), joints, arrival);
            } else {
                self.waiting.insert(id);
            }
        }
    }

    /// Sends a prop home, with all that is jointed to it. With no room there, it tries again later.
    pub fn reset(
        &mut self,
        graph: &mut Graph,
        props: &mut Props,
        (id, cause): (PropId, ResetCause),
        joints: &Joints,
        arrival: Arrival,
    ) {
        let group = joints.group(graph, id, |body| props.get(body).is_some());
        let mut moves = Vec::new();
        for &part in &group {
            moves.extend(home::restore(graph, props, part, &group).unwrap_or_default());
        }
        let instead = props[id]
            .home(graph)
            .and_then(|home| arrival(graph, home.room));
        let room = self.set_down_together(graph, props, id, &moves, instead);
        let is_news = room.shift.is_some() || self.shut_out.insert(id);
        if let Some(blocker) = room.blocker.filter(|_| instead.is_none() && is_news) {
            let outcome = room.shift.map_or("waits", |_| "was set down clear of it");
            let blocker = graph[blocker].name();
            let fault =
                format!("\"{blocker}\" is in its home, so it {outcome}; keep that place clear");
            script::warn("Whalium", graph, props[id].node, fault);
        }
        if room.shift.is_none() {
            if let Some(script) = props[id].script_mut(graph) {
                script.memory.due = Some(Due { cause, left: RETRY });
                self.waiting.insert(id);
            }
            return;
        }
        self.shut_out.remove(&id);
        props.emit(id, EventKind::Reset(cause));
        for &part in &group[1..] {
            if props.get(part).is_some() {
                props.emit(part, EventKind::Reset(ResetCause::Jointed));
            }
        }
    }

    /// Moves bodies as one: to `arrival` if there is one, and clear of anything in the way of `id`.
    pub fn set_down_together(
        &mut self,
        graph: &mut Graph,
        props: &mut Props,
        id: PropId,
        moves: &[(PropId, Pose)],
        arrival: Option<Vec3>,
    ) -> Room {
        let Some(&(_, pose)) = moves.iter().find(|entry| entry.0 == id) else {
            return Room {
                shift: Some(Vec3::zeros()),
                blocker: None,
            };
        };
        let (placed, prop) = (&self.placed, &props[id]);
        let room = Search {
            graph,
            props,
            placed,
            prop,
            pose,
            moves,
        }
        .find(arrival);
        let Some(shift) = room.shift else {
            return room;
        };
        for &(body, pose) in moves {
            let pose = Pose::from(shift) * pose;
            props.set_down(graph, body, &pose, Vec3::zeros());
            if let Some(prop) = props.get(body) {
                self.make_immune(prop, &pose);
                self.placed.add(prop);
            }
        }
        room
    }
}

/// Where a prop goes instead, if the room of its home is not loaded.
pub type Arrival<'a> = &'a dyn Fn(&Graph, Handle<Node>) -> Option<Vec3>;
