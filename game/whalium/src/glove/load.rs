//! A prop and all that is jointed to it.

use super::hand::Hand;
use crate::props::{Link, PropId};
use knockabout_support::prelude::*;

pub struct Load {
    /// The prop's body and the moving ones that are jointed to it, each with its mass in kilograms.
    pub bodies: Vec<(Handle<RigidBody>, f32)>,
    /// Of all those bodies.
    pub mass: f32,
    links: Vec<Link>,
    /// It is jointed to something that it cannot move, as a door is.
    pub is_anchored: bool,
}

fn anchor<'a>(graph: &'a Graph, links: &[Link]) -> Option<&'a RigidBody> {
    let mut ends = links.iter().flat_map(|link| graph.try_get(link.other));
    ends.find(|body| body.body_type() != RigidBodyType::Dynamic)
}

impl Load {
    pub fn of(hand: &Hand, id: PropId) -> Self {
        let (graph, joints) = (&*hand.graph, hand.props.joints(hand.graph));
        let group = joints.group(graph, id, |_| false);
        let links: Vec<_> = group
            .iter()
            .flat_map(|&body| joints.of(body))
            .copied()
            .collect();
        let bodies: Vec<_> = group
            .into_iter()
            .map(|body| (body, shape::body_mass(graph, body)))
            .collect();
        Self {
            mass: bodies.iter().map(|body| body.1).sum(),
            bodies,
            is_anchored: anchor(graph, &links).is_some(),
            links,
        }
    }

    /// Whether a joint has come or gone, or what is at the end of one has frozen or thawed.
    pub fn is_stale(&self, hand: &Hand) -> bool {
        let graph = &*hand.graph;
        let is_live = |link: &Link| {
            graph.is_valid_handle(link.other)
                && graph
                    .try_get(link.joint)
                    .is_ok_and(|joint| joint.is_globally_enabled())
        };
        !hand.props.index.new_joints().is_empty()
            || !self.links.iter().all(is_live)
            || self.is_anchored != anchor(graph, &self.links).is_some()
    }

    pub fn is_jointed(&self) -> bool {
        !self.links.is_empty()
    }

    pub fn is_dragged(&self, hand: &Hand) -> bool {
        self.mass > hand.hold.lift_limit
    }

    /// The most of its mass whose weight the glove takes. That is enough to drag a heavy load, but never to lift it.
    pub fn borne(&self, hand: &Hand) -> f32 {
        if self.is_dragged(hand) {
            hand.hold.lift_limit.min(0.6 * self.mass)
        } else {
            self.mass
        }
    }

    /// Of its centre of mass, in m/s.
    pub fn velocity(&self, graph: &Graph) -> Vec3 {
        let momenta = self
            .bodies
            .iter()
            .filter_map(|&(body, mass)| Some(graph.try_get(body).ok()?.lin_vel() * mass));
        momenta.sum::<Vec3>() / self.mass
    }

    /// Takes this `share` of their motion about the anchor from all bodies but the `held` one.
    pub fn calm(&self, graph: &mut Graph, held: Handle<RigidBody>, share: f32) {
        let still = anchor(graph, &self.links).map_or_else(Vec3::zeros, RigidBody::lin_vel);
        for &(body, _) in self.bodies.iter().filter(|body| body.0 != held) {
            if let Ok(body) = graph.try_get_mut(body) {
                body.set_lin_vel(body.lin_vel().lerp(&still, share));
            }
        }
    }

    pub fn change_velocity(&self, graph: &mut Graph, change: Vec3) {
        for &(body, _) in &self.bodies {
            if let Ok(body) = graph.try_get_mut(body) {
                body.set_lin_vel(body.lin_vel() + change);
            }
        }
    }
}
