//! Keeps a held prop from being pressed into things.

use super::{aim, hand::Hand};
use crate::props::PropId;
use knockabout_support::prelude::*;

/// Whether a held prop of `mass` has to stop at this collider, where it would shove a lighter one.
fn is_obstacle(hand: &Hand, collider: &Collider, mass: f32) -> bool {
    aim::hides(hand, collider)
        && shape::body_of(hand.graph, collider).is_some_and(|(handle, body)| {
            let known = hand.props.get(handle).map(|prop| prop.mass);
            body.body_type() != RigidBodyType::Dynamic
                || known.unwrap_or_else(|| shape::body_mass(hand.graph, handle)) > mass
        })
}

pub fn is_wall(hand: &Hand, collider: &Collider) -> bool {
    shape::is_fixed(hand.graph, collider) && aim::hides(hand, collider)
}

/// The point at `reach` in the glove's space, or as near to it as is on this side of any wall.
pub fn short_of_walls(hand: &Hand, reach: Vec3) -> Vec3 {
    let reach = hand.pose.rotation * reach;
    let wall = query::sweep_ball(hand.graph, hand.origin(), 0.05, reach, &|c| {
        is_wall(hand, c)
    });
    hand.origin() + reach * wall.map_or(1.0, |met| met.touch.time)
}

/// Where a prop of `radius` is held.
pub fn hold_point(hand: &Hand, distance: f32, radius: f32) -> Vec3 {
    let distance = distance.max(radius + 0.5 * hand.hold.nearest);
    short_of_walls(hand, Vec3::z() * distance + hand.hold.offset)
}

/// What a carried prop must not press on.
#[derive(Clone, Copy)]
pub struct Obstacles<'a> {
    /// Whatever is heavier than this, in kilograms.
    pub mass: f32,
    /// These too, however light.
    pub supports: &'a [Handle<RigidBody>],
}

impl Obstacles<'_> {
    /// Takes out of a prop's velocity whatever would press it into an obstacle. True if any was.
    pub fn slide(self, hand: &Hand, id: PropId, velocity: &mut Vec3) -> bool {
        let (graph, prop) = (&*hand.graph, &hand.props[id]);
        let first = shape::solids(graph, id).next();
        let own = first.map_or(Default::default(), |(_, c)| c.collision_groups());
        let accept = |c: &Collider| {
            shape::groups_meet(own, c.collision_groups())
                && (self.supports.contains(&c.parent().to_variant())
                    || is_obstacle(hand, c, self.mass))
        };
        let speed_of = |c: &Collider| shape::velocity_at(graph, c.parent(), prop.centre());
        let is_still = |c: &Collider| speed_of(c) == Vec3::zeros();
        let mut blocked = slide(hand, id, velocity, Vec3::zeros(), &|c| {
            is_still(c) && accept(c)
        });
        // Each obstacle that moves is met in its own frame.
        let reach = prop.solid.radius + (velocity.norm() + hand.velocity.norm()) * hand.dt;
        query::nearby(graph, prop.centre(), Vec3::repeat(reach), |other| {
            if !is_still(other) && accept(other) {
                blocked |= slide(hand, id, velocity, speed_of(other), &|c| {
                    c.handle() == other.handle()
                });
            }
        });
        blocked
    }
}

/// Slides along the `accepted` colliders, which all move at `theirs`.
fn slide(
    hand: &Hand,
    id: PropId,
    velocity: &mut Vec3,
    theirs: Vec3,
    accept: query::Accept,
) -> bool {
    let (prop, mut blocked) = (&hand.props[id], false);
    for _ in 0..3 {
        let relative = *velocity - theirs;
        let Some(touch) = query::sweep_solid(
            hand.graph,
            &prop.solid,
            &prop.pose,
            relative * hand.dt,
            accept,
        ) else {
            break;
        };
        let pressing = relative.dot(&touch.normal).min(0.0);
        // A little more than all of it, or the same surface would hide the next.
        *velocity -= touch.normal * (pressing * (1.0 - 0.98 * touch.time) - 1e-3);
        blocked = true;
    }
    blocked
}
