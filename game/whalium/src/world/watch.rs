//! Each tick's look at every prop. One that sleeps costs a single comparison, or less in a crowd.

use super::{Prop, PropId, World, physics, props::Kind, reset::Zone, stand_in};
use crate::ResetCause;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBodyType},
};
use knockabout_support::{
    prefetch,
    shape::{self, Solid},
    space::{Frame, Place},
};

/// A thrown prop is swept against walls until it is slower than this, in m/s.
const LANDED: f32 = 3.0;

/// With more props than this, those that lie still and unlit are looked at once in `TURNS` ticks.
/// Their nodes no longer fit in the processor's cache, and fetching them is their whole cost.
const MANY: usize = 1000;
pub(super) const TURNS: usize = 4;
/// Neighbours take their turn together, since they share pages of memory.
const RUN: usize = 64;
/// A body is fetched from memory this many props before its turn.
const AHEAD: usize = 3;

impl World {
    pub(super) fn watch_props(&mut self, graph: &mut Graph, zones_moved: bool, dt: f32) {
        let mut eventful = std::mem::take(&mut self.scratch);
        let mut parents = Parents::default();
        let crowded = self.props.len() > MANY;
        self.turn = (self.turn + 1) % TURNS;
        let rests = |index: usize, prop: &Prop| {
            crowded && prop.waits() && !zones_moved && index / RUN % TURNS != self.turn
        };
        for index in 0..self.props.len() {
            if let Some((&id, later)) = self.props.get_index(index + AHEAD)
                && !rests(index + AHEAD, later)
                && let Ok(body) = graph.try_get(id)
            {
                prefetch::lines(prefetch::span(body));
            }
            let prop = &mut self.props[index];
            if rests(index, prop) {
                continue;
            }
            let waits = prop.waits();
            let Ok(body) = graph.try_get(prop.body) else {
                eventful.push(prop.body);
                continue;
            };
            let seen = (Place::of(body.local_transform()), body.children().len());
            let simulates = body.body_type() == RigidBodyType::Dynamic;
            let present = body.is_globally_enabled() && (simulates || prop.kind == Kind::Plain);
            // A frozen prop may ride on a parent that moves.
            let carried = !simulates
                && (body.global_position() - prop.pose.translation.vector).norm_squared() > 1e-8;
            let moved = seen != prop.seen
                || present != prop.present
                || carried
                || (simulates && !body.is_sleeping());
            let mut changed = present != prop.present;
            // The joints of a fall take hold in its first step, wherever their bodies are by then.
            let unjointed = changed && present && prop.kind == Kind::Limb;
            if moved || zones_moved {
                let reshaped = seen.1 != prop.seen.1;
                if reshaped || changed {
                    prop.solid = Solid::of(graph, prop.body);
                }
                if reshaped && prop.kind == Kind::Plain {
                    physics::join_groups(graph, prop.body, &self.settings);
                    physics::weigh(graph, prop, &self.settings);
                    stand_in::set(graph, self.director, prop, &self.settings, false);
                    changed = true;
                }
                if prop.kind == Kind::Limb && changed {
                    prop.mass = shape::body_mass(graph, prop.body);
                }
                let unseen = if crowded && waits {
                    TURNS as f32 * dt
                } else {
                    dt
                };
                prop.follow(graph, &mut parents, &self.zones, present, dt, unseen);
            }
            if graph.is_valid_handle(prop.stand_in) {
                stand_in::follow(graph, prop, &self.settings, moved, dt);
            }
            if prop.grip.is_none() {
                changed |= prop.settle(graph);
            }
            if let Some(due) = &mut prop.due {
                if unjointed {
                    due.left = due.left.max(dt);
                }
                changed |= due.left <= 1e-4;
                due.left -= dt;
                if let Some(script) = prop.script(graph) {
                    script.memory.due = prop.due;
                }
            }
            prop.at_rest = !(moved || prop.is_busy());
            prop.let_script_rest(graph, crowded && prop.waits());
            if changed {
                eventful.push(prop.body);
            }
        }
        eventful.drain(..).for_each(|id| self.attend(graph, id, dt));
        self.scratch = eventful;
    }

    fn attend(&mut self, graph: &mut Graph, id: PropId, dt: f32) {
        let Some(prop) = self.props.get(&id) else {
            return;
        };
        if !graph.is_valid_handle(id) || !graph.is_valid_handle(prop.node) {
            return self.mourn(graph, id);
        }
        let due = prop.due.filter(|due| due.left + dt <= 1e-4);
        if !prop.present {
            self.let_go(graph, id);
        }
        match due {
            Some(due) => self.reset(graph, id, due.cause),
            None => self.sync(graph, id),
        }
    }
}

/// The frame of the last parent that was asked for, since most props share theirs. Between two
/// questions, only a child of that parent is turned.
#[derive(Default)]
struct Parents(Handle<Node>, Frame);

impl Parents {
    fn above(&mut self, graph: &Graph, body: PropId) -> &Frame {
        let parent = graph[body.to_base::<Node>()].parent();
        if parent != self.0 {
            *self = Self(parent, Frame::of(graph, parent));
        }
        &self.1
    }
}

impl Prop {
    fn waits(&self) -> bool {
        self.at_rest && !self.is_noticed
    }

    fn let_script_rest(&mut self, graph: &mut Graph, rests: bool) {
        if std::mem::replace(&mut self.script_rests, rests) != rests
            && let Some(script) = self.script(graph)
        {
            (script.live.rest, script.live.skips) = (u8::from(rests) * (TURNS as u8 - 1), 0);
        }
    }

    /// Whether it has work in each tick, or must be missed at once, even if it lies still.
    fn is_busy(&self) -> bool {
        self.config.required
            || self.stand_in.is_some()
            || self.grip.is_some()
            || self.ghost_to.is_some()
            || self.due.is_some()
    }

    /// `unseen` is the most seconds that may have passed since it was last looked at.
    fn follow(
        &mut self,
        graph: &mut Graph,
        parents: &mut Parents,
        zones: &[Zone],
        present: bool,
        dt: f32,
        unseen: f32,
    ) {
        let was_present = std::mem::replace(&mut self.present, present);
        let parent = parents.above(graph, self.body);
        let body = &mut graph[self.body];
        let frame = if present && self.kind == Kind::Plain && !self.config.moveability.is_frozen() {
            self.guard.mend_under(parent, body, dt)
        } else {
            self.guard.forget();
            parent.child(body.local_transform())
        };
        self.seen = (Place::of(body.local_transform()), body.children().len());
        let (before, velocity) = (
            std::mem::replace(&mut self.pose, frame.pose()),
            body.lin_vel(),
        );
        let standing = self.kind == Kind::Limb
            && graph
                .try_get_node(self.node)
                .is_ok_and(|n| n.is_globally_enabled());
        if self.due.is_some() || !(present || standing) {
            return;
        }
        // Only a path that it could have travelled is swept; a teleport crosses nothing.
        let path = self.pose.translation.vector - before.translation.vector;
        let travelled = was_present
            && path.norm()
                <= 1.0 + 2.0 * unseen * velocity.norm().max(100.0 * f32::from(self.flying));
        let from = if travelled { before } else { self.pose };
        if self.pose.translation.y < self.config.reset_below {
            self.schedule(ResetCause::Fell);
        }
        let mut hostile = zones
            .iter()
            .filter(|zone| zone.takes(self.config.flags) && !self.immune.contains(&zone.node));
        if let Some(zone) = hostile.find(|zone| zone.touches(&self.solid, &from, &self.pose)) {
            self.schedule(ResetCause::Zone(zone.node));
        }
        self.immune.retain(|&node| {
            zones
                .iter()
                .any(|zone| zone.node == node && zone.touches(&self.solid, &self.pose, &self.pose))
        });
    }

    /// Ends what lingers after a hold. True if anything did end.
    fn settle(&mut self, graph: &Graph) -> bool {
        let landed = self.flying && graph[self.body].lin_vel().norm() < LANDED;
        let apart = self.ghost_to.is_some_and(|holder| {
            let other = (
                &Solid::of(graph, holder),
                &Frame::of(graph, holder.to_base()).pose(),
            );
            !self.present
                || self
                    .solid
                    .overlap(&self.pose, other)
                    .is_none_or(|depth| depth < 0.005)
        });
        self.flying &= !landed;
        self.ghost_to = self.ghost_to.filter(|_| !apart);
        landed || apart
    }
}
