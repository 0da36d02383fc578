//! What every step of a glove's tick works on.

use super::settings::{HoldSettings, ThrowSettings};
use crate::{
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
    pub range: f32,
    pub prevent_flying: bool,
    pub hold: HoldSettings,
    pub throw: ThrowSettings,
    pub dt: f32,
}

impl Hand<'_> {
    pub fn origin(&self) -> Vec3 {
        self.pose.translation.vector
    }

    pub fn forward(&self) -> Vec3 {
        self.pose.rotation * Vec3::z()
    }

    pub fn holder_velocity(&self) -> Vec3 {
        self.holder
            .map_or_else(Vec3::zeros, |holder| self.graph[holder].lin_vel())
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
            self.props.let_go(self.graph, id);
            let (carried, most) = (self.holder_velocity(), self.hold.max_release_speed);
            let body = &mut self.graph[id];
            body.set_lin_vel(carried + (body.lin_vel() - carried).cap_magnitude(most));
            body.set_ang_vel(body.ang_vel().cap_magnitude(2.0 * most));
        }
    }
}
