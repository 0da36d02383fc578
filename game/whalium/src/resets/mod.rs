//! The owner of resets: what causes one, when it is due, and the way home.

mod clearance;
pub mod home;
pub mod respawn;
mod zones;

pub use zones::Zones;

use crate::{
    event::EventKind,
    prop::{Due, Home, ResetCause},
    props::{Joints, Kind, Prop, PropId, Props},
};
use fyrox::fxhash::FxBuildHasher;
use indexmap::IndexSet;
use knockabout_support::prelude::*;
use respawn::Respawns;

#[derive(Default)]
pub struct Resets {
    pub zones: Zones,
    pub respawns: Respawns,
    /// The props whose script has a reset `due`.
    waiting: IndexSet<PropId, FxBuildHasher>,
    /// Props that were set down in a zone, which leaves them alone until they have left it.
    immune: Vec<(PropId, Handle<Node>)>,
}

impl Resets {
    /// Gives a new prop a `fresh` home, unless it has one from a save. True if it is a respawned one,
    /// which has yet to go there.
    pub fn welcome(&mut self, graph: &mut Graph, prop: &Prop, fresh: Home) -> bool {
        let Some(memory) = prop.script_mut(graph).map(|script| &mut script.memory) else {
            return false;
        };
        let respawned = std::mem::take(&mut memory.reborn);
        let home = memory.home.get_or_insert_with(|| Box::new(fresh.clone()));
        if respawned {
            (home.parent, home.partners) = (fresh.parent, fresh.partners);
        }
        let pose = home.world.pose();
        self.waiting.extend(memory.due.map(|_| prop.body));
        if !respawned && let Some(fault) = self.zones.check_home(graph, prop, &pose) {
            script::warn("Whalium", graph, prop.node, fault);
        }
        self.make_immune(prop, &pose);
        self.respawns.keep_copy(graph, prop);
        respawned
    }

    fn make_immune(&mut self, prop: &Prop, pose: &Pose) {
        self.immune.retain(|entry| entry.0 != prop.body);
        let inside = self.zones.crossed(prop, pose, pose);
        self.immune.extend(inside.map(|zone| (prop.body, zone)));
    }

    /// Looks at a prop that has come `from` a pose, for a fall and for zones on its way.
    pub fn watch(&mut self, graph: &mut Graph, prop: &Prop, from: &Pose) {
        let is_standing = || prop.kind == Kind::Limb && graph[prop.node].is_globally_enabled();
        if !prop.present && !is_standing() {
            return;
        }
        let floor = prop.script(graph).and_then(|script| *script.reset_below);
        let is_hostile = |&zone: &Handle<Node>| !self.immune.contains(&(prop.body, zone));
        let zone = self.zones.crossed(prop, from, &prop.pose).find(is_hostile);
        if floor.is_some_and(|floor| prop.pose.translation.y < floor) {
            self.schedule(graph, prop, ResetCause::Fell);
        } else if let Some(zone) = zone {
            self.schedule(graph, prop, ResetCause::Zone(zone));
        }
        let inside = || self.zones.crossed(prop, &prop.pose, &prop.pose);
        self.immune
            .retain(|&(id, zone)| id != prop.body || inside().any(|other| other == zone));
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
        let mut waiting = std::mem::take(&mut self.waiting);
        waiting.retain(|&id| {
            let Some(due) = props.get(id).and_then(|prop| prop.due(graph)) else {
                return false;
            };
            let Due { cause, left } = *due;
            due.left -= dt;
            if left <= 1e-4 {
                self.reset(graph, props, id, cause, arrival);
            }
            left > 1e-4
        });
        self.waiting = waiting;
    }

    /// Sends a prop home, with all that is jointed to it.
    pub fn reset(
        &mut self,
        graph: &mut Graph,
        props: &mut Props,
        id: PropId,
        cause: ResetCause,
        arrival: Arrival,
    ) {
        let group = Joints::scan(graph).group(graph, id, |body| props.get(body).is_some());
        let mut moves = Vec::new();
        for &part in &group {
            moves.extend(home::restore(graph, props, part, &group).unwrap_or_default());
        }
        let instead = props[id]
            .home(graph)
            .and_then(|home| arrival(graph, home.room));
        self.set_down_together(graph, props, id, &moves, instead);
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
    ) {
        let Some(shift) = clearance::shift(graph, props, id, moves, arrival) else {
            return;
        };
        for &(body, pose) in moves {
            let pose = Pose::from(shift) * pose;
            props.set_down(graph, body, &pose);
            if let Some(prop) = props.get(body) {
                self.make_immune(prop, &pose);
            }
        }
    }
}

/// Where a prop goes instead, if the room of its home is not loaded.
pub type Arrival<'a> = &'a dyn Fn(&Graph, Handle<Node>) -> Option<Vec3>;
