//! Each tick's look at every prop. One that sleeps costs a comparison of its settings and its place.

use super::{Kind, Motion, Prop, PropId, Props, impacts::Approach, physics, stand_in};
use crate::{project::ProjectSettings, prop::ragdoll};
use knockabout_support::prelude::*;

/// A thrown prop is swept against walls until it is slower than this, in m/s.
const LANDED: f32 = 3.0;
/// A prop that is slower than this, in m/s, may have come to rest.
const SLOW: f32 = 1.0;
/// It has, after this many seconds, which is longer than it is that slow at the top of an arc.
const REST_TIME: f32 = 0.4;
/// A thrown prop may have had this speed within a tick, in m/s, whatever it has after a bounce.
const FASTEST_THROW: f32 = 100.0;

/// What has happened to a prop since the last tick.
#[derive(Clone, Copy, Debug)]
pub enum Change {
    /// Its node or its body has gone.
    Removed,
    Settings,
    ResetRequested,
    HomeRequested,
    /// A character has gained or lost the bodies of a shared ragdoll.
    Rebodied,
    /// Its velocity has jumped by as much as an impact would make it.
    Jolted(Approach),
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
            let Ok(node) = graph.try_get_node(prop.node) else {
                note(Change::Removed);
                continue;
            };
            if prop.kind != Kind::Plain && prop.has_other_ragdoll(graph) {
                note(Change::Rebodied);
                continue;
            }
            if !graph.is_valid_handle(id) {
                note(Change::Removed);
                continue;
            }
            let script = prop.script(graph).filter(|_| node.is_globally_enabled());
            if script.is_some_and(|script| script.settings() != prop.settings) {
                note(Change::Settings);
            }
            if script.is_some_and(|script| script.wants_home.is_some()) {
                note(Change::HomeRequested);
            }
            if script.is_some_and(|script| script.wants_reset) {
                note(Change::ResetRequested);
            }
            if prop.kind == Kind::Bodiless {
                prop.pose = pose_of(graph, prop.node);
                note(Change::Moved(prop.pose));
                continue;
            }
            if prop.follow_body(graph, &self.project, dt, &mut note)
                && graph.is_valid_handle(prop.stand_in)
            {
                stand_in::follow(graph, prop, dt);
            }
            if prop.glove().is_none() && prop.settle(graph, dt) {
                note(Change::Outdated);
            }
        }
    }
}

impl Prop {
    fn has_other_ragdoll(&self, graph: &Graph) -> bool {
        let is_gone = self.ragdoll.is_some_and(|own| !graph.is_valid_handle(own));
        let is_new = |found| self.ragdoll != Some(found);
        self.script(graph)
            .is_some_and(|script| script.finds_its_ragdoll())
            && (is_gone || ragdoll::child_of(graph, self.node).is_some_and(is_new))
    }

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
        let velocity = std::mem::replace(&mut self.velocity, body.lin_vel());
        let jolt = self.velocity - velocity;
        if self.kind == Kind::Plain && simulates && jolt.norm() >= self.settings.impact_threshold {
            note(Change::Jolted(Approach {
                pose: self.pose,
                velocity,
            }));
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
                let limbs =
                    ragdoll::limbs(graph, self.ragdoll.filter(|_| present).unwrap_or_default());
                self.limbs = limbs
                    .into_iter()
                    .map(|limb| (limb, Solid::of(graph, limb)))
                    .collect();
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

    /// Ends what lingers after a hold, a throw or a character's visit. True if that concerns the physics.
    fn settle(&mut self, graph: &Graph, dt: f32) -> bool {
        let mut landed = false;
        if let Some(throw) = &mut self.throw {
            // On the ground that it left, or on one that stands still.
            let speed = self
                .velocity
                .norm()
                .min((self.velocity - throw.ground).norm());
            throw.calm = if speed < SLOW { throw.calm + dt } else { 0.0 };
            landed = self.motion == Motion::Thrown && speed < LANDED;
            self.throw.take_if(|throw| throw.calm > REST_TIME);
        }
        if landed {
            self.motion = Motion::Free;
        }
        let was_approached = self.approached > 0.0;
        self.approached = (self.approached - dt).max(0.0);
        let apart = self.ghost_to.take_if(|&mut holder| {
            let depth = self.solid.overlap_with(&self.pose, graph, holder);
            !self.present || depth.is_none_or(|depth| depth < 0.005)
        });
        landed || apart.is_some() || (was_approached && self.approached == 0.0)
    }
}
