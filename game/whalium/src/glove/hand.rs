//! What every step of a glove's tick works on.

use super::{
    aim, holder,
    settings::{HoldSettings, ThrowSettings},
};
use crate::{
    event::{GloveEvent, PullFailure},
    highlights::Highlights,
    props::{Prop, PropId, Props},
};
use knockabout_support::prelude::*;

pub struct Hand<'a> {
    pub props: &'a mut Props,
    pub highlights: &'a mut Highlights,
    pub graph: &'a mut Graph,
    pub node: Handle<Node>,
    pub pose: Pose,
    pub holder: Option<Handle<RigidBody>>,
    /// The holder's, in m/s.
    pub velocity: Vec3,
    pub range: f32,
    pub prevent_flying: bool,
    pub hold: HoldSettings,
    pub throw: ThrowSettings,
    /// The coming physics step and the last one, in seconds. Either may be 0.
    pub dt: f32,
    pub elapsed: f32,
}

impl Hand<'_> {
    pub fn origin(&self) -> Vec3 {
        self.pose.translation.vector
    }

    pub fn forward(&self) -> Vec3 {
        self.pose.rotation * Vec3::z()
    }

    /// The glove's turn about the vertical alone, so that looking up does not tip what it holds.
    pub fn heading(&self) -> Quat {
        let left = self.pose.rotation * Vec3::x();
        Quat::from_axis_angle(&Vec3::y_axis(), (-left.z).atan2(left.x))
    }

    /// Where the holder is. A glove with none is its own.
    pub fn holder_position(&self) -> Vec3 {
        let of = |holder: Handle<RigidBody>| Frame::of(self.graph, holder.to_base()).position();
        self.holder.map_or(self.origin(), of)
    }

    /// What the holder stands on or jumps over.
    pub fn ground(&self) -> Option<query::Met> {
        holder::ground(self.graph, self.holder_position(), &|c| aim::hides(self, c))
    }

    /// The velocity of that, or the holder's own with nothing below, in m/s.
    pub fn ground_velocity(&self) -> Vec3 {
        let of = |ground| holder::ground_velocity(self.graph, &ground, self.dt);
        self.ground().map_or(self.velocity, of)
    }

    /// How fast a target has moved from where it was `before`, relative to the holder, in m/s.
    pub fn drift(&self, target: Vec3, before: Option<Vec3>) -> Vec3 {
        let before = before.filter(|_| self.elapsed >= holder::SHORTEST_STEP);
        before.map_or_else(Vec3::zeros, |before| {
            (target - before) / self.elapsed - self.velocity
        })
    }

    pub fn fail(&self, part: Option<Handle<RigidBody>>, reason: PullFailure) {
        let glove = self.node;
        self.props.send(GloveEvent::PullFailed {
            glove,
            part,
            reason,
        });
    }

    pub fn grips(&self, id: PropId) -> bool {
        self.props.get(id).and_then(Prop::glove) == Some(self.node)
    }

    /// Marks a prop as acted on in this tick, which wakes it and may thaw it.
    pub fn influence(&mut self, id: PropId) {
        self.highlights.influence(id).glove = true;
        self.props.disturb(self.graph, id);
    }

    /// How quickly and how fast something of `mass` moves, as a share of what a Light prop does.
    pub fn agility(&self, mass: f32) -> f32 {
        (self.props.project.light_mass / mass).powf(0.45).min(1.0)
    }

    /// Lets go, keeping little of the speed that a swing of the camera gave it.
    pub fn drop(&mut self, id: PropId) {
        if self.grips(id) {
            let (own, most) = (self.graph[id].lin_vel(), self.hold.max_release_speed);
            let velocity = released(own, self.velocity, self.ground_velocity(), most);
            self.props.let_go(self.graph, id);
            let body = &mut self.graph[id];
            body.set_lin_vel(velocity);
            body.set_ang_vel(body.ang_vel().cap_magnitude(2.0 * most));
        }
    }
}

/// What a drop leaves of a prop's `own` velocity: at `most` so many m/s beyond the `holder`'s. One that
/// has not caught up with the holder gains no speed over the `ground`.
pub fn released(own: Vec3, holder: Vec3, ground: Vec3, most: f32) -> Vec3 {
    let capped = holder + (own - holder).cap_magnitude(most);
    if (capped - ground).norm() < (own - ground).norm() {
        capped
    } else {
        own
    }
}
