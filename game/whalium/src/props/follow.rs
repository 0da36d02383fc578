//! Each tick's look at every prop. One that sleeps costs a comparison of its settings and its place.

use super::{Kind, Motion, Prop, PropId, Props, physics, stand_in};
use crate::project::ProjectSettings;
use knockabout_support::prelude::*;

/// A thrown prop is swept against walls until it is slower than this, in m/s.
const LANDED: f32 = 3.0;
/// A thrown prop may have had this speed within a tick, in m/s, whatever it has after a bounce.
const FASTEST_THROW: f32 = 100.0;

/// What has happened to a prop since the last tick.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// Its node or its body has gone.
    Removed,
    Settings,
    ResetRequested,
    /// It came from this pose. After a teleport, which crosses nothing, that is its present one.
    Moved(Pose),
    /// It has entered or left the physics world.
    Presence,
    /// Its body's settings no longer suit it.
    Outdated,
}

impl Props {
    /// Brings each record up to date, and lists what the director has to act on.
    pub fn follow(&mut self, graph: &mut Graph, dt: f32, changes: &mut Vec<(PropId, Change)>) {
        for (&id, prop) in &mut self.records {
            let mut note = |change| changes.push((id, change));
            if !graph.is_valid_handle(id) || !graph.is_valid_handle(prop.node) {
                note(Change::Removed);
                continue;
            }
            let is_enabled = graph[prop.node].is_globally_enabled();
            let script = prop.script(graph).filter(|_| is_enabled);
            if script.is_some_and(|script| script.settings() != prop.settings) {
                note(Change::Settings);
            }
            if script.is_some_and(|script| script.wants_reset) {
                note(Change::ResetRequested);
            }
            let moved = prop.follow_body(graph, &self.project, dt, &mut note);
            if graph.is_valid_handle(prop.stand_in) {
                stand_in::follow(graph, prop, &self.project, moved, dt);
            }
            if prop.glove().is_none() && prop.settle(graph) {
                note(Change::Outdated);
            }
        }
    }
}

impl Prop {
    /// True if it has moved.
    fn follow_body(
        &mut self,
        graph: &mut Graph,
        project: &ProjectSettings,
        dt: f32,
        mut note: impl FnMut(Change),
    ) -> bool {
        let body = &graph[self.body];
        let seen = (Place::of(body.local_transform()), body.children().len());
        let simulates = body.body_type() == RigidBodyType::Dynamic;
        let present = body.is_globally_enabled() && (simulates || self.kind == Kind::Plain);
        let moves = if simulates {
            !body.is_sleeping()
        } else {
            // A frozen prop may ride on a parent that moves.
            (body.global_position() - self.pose.translation.vector).norm_squared() > 1e-8
        };
        if !moves && seen == self.seen && present == self.present {
            return false;
        }
        let was_present = std::mem::replace(&mut self.present, present);
        let reshaped = seen.1 != self.seen.1;
        if reshaped || present != was_present {
            self.solid = Solid::of(graph, self.body);
        }
        if reshaped && self.kind == Kind::Plain {
            physics::adopt(graph, self, project);
            script::remove_node(graph, std::mem::take(&mut self.stand_in));
            note(Change::Outdated);
        }
        let from = self.follow_pose(graph, dt).filter(|_| was_present);
        note(Change::Moved(from.unwrap_or(self.pose)));
        if present != was_present {
            if self.kind == Kind::Limb {
                self.mass = shape::body_mass(graph, self.body);
            }
            note(Change::Presence);
        }
        true
    }

    /// Returns its last pose, if it could have travelled from there.
    fn follow_pose(&mut self, graph: &mut Graph, dt: f32) -> Option<Pose> {
        let parent = Frame::above(graph, self.body.to_base());
        let body = &mut graph[self.body];
        let frame =
            if self.present && self.kind == Kind::Plain && !self.settings.moveability.is_frozen() {
                self.guard.mend_under(&parent, body, dt)
            } else {
                self.guard.forget();
                parent.child(body.local_transform())
            };
        self.seen = (Place::of(body.local_transform()), body.children().len());
        let before = std::mem::replace(&mut self.pose, frame.pose());
        let thrown = FASTEST_THROW * f32::from(self.motion == Motion::Thrown);
        let farthest = 1.0 + 2.0 * dt * body.lin_vel().norm().max(thrown);
        ((frame.position() - before.translation.vector).norm() <= farthest).then_some(before)
    }

    /// Ends what lingers after a hold. True if anything did end.
    fn settle(&mut self, graph: &Graph) -> bool {
        let landed = self.motion == Motion::Thrown && graph[self.body].lin_vel().norm() < LANDED;
        if landed {
            self.motion = Motion::Free;
        }
        let apart = self.ghost_to.take_if(|&mut holder| {
            let depth = self.solid.overlap_with(&self.pose, graph, holder);
            !self.present || depth.is_none_or(|depth| depth < 0.005)
        });
        landed || apart.is_some()
    }
}
