//! Which prop the player means, and which they may not have.

use super::hand::Hand;
use crate::props::PropId;
use knockabout_support::prelude::*;

/// How deep a stack is searched for the prop that the holder stands on.
const STACK: usize = 6;
/// How far below the holder's origin that stack may be, in metres.
const JUMP: f32 = 3.0;

/// Whether a collider hides what is behind it. The holder, and what is in hand, do not.
pub fn hides(hand: &Hand, collider: &Collider) -> bool {
    let body = collider.parent();
    let worn = hand
        .holder
        .is_some_and(|holder| is_under(hand.graph, body, holder.to_base()));
    !worn && !hand.grips(body.to_variant()) && hand.props.is_real(hand.graph, collider)
}

fn in_sight(hand: &Hand, id: PropId, at: Vec3) -> bool {
    let prop = &hand.props[id];
    // A fallen character's other limbs are part of it.
    let blocks = |c: &Collider| {
        hides(hand, c)
            && c.parent() != id.to_base::<Node>()
            && !is_under(hand.graph, c.parent(), prop.visual())
    };
    query::line(hand.graph, hand.origin(), at, &blocks).is_none()
}

/// The free prop in sight that is nearest to the line of aim, and then to the glove.
pub fn choose(hand: &Hand, near: &[(PropId, Vec3)], cone: f32) -> Option<PropId> {
    let (origin, forward) = (hand.origin(), hand.forward());
    let mut best: Option<(f32, PropId)> = None;
    for &(id, _) in near {
        let prop = &hand.props[id];
        let to_centre = prop.centre() - origin;
        let distance = to_centre.norm();
        let off_centre = to_centre.angle(&forward);
        let own = hand
            .holder
            .is_some_and(|holder| is_under(hand.graph, prop.node, holder.to_base()));
        if prop.glove().is_some()
            || own
            || (distance > prop.solid.radius
                && off_centre > cone + (prop.solid.radius / distance).asin())
        {
            continue;
        }
        let on_line = prop
            .solid
            .ray(&prop.pose, origin, forward, hand.range)
            .map(|touch| touch.point);
        let at = on_line.unwrap_or_else(|| {
            prop.closest_point(origin + forward * to_centre.dot(&forward).max(0.0))
        });
        let off = if on_line.is_some() {
            0.0
        } else {
            (at - origin).angle(&forward)
        };
        let cost = off + 0.1 * off_centre + 0.05 * distance / hand.range;
        if off <= cone
            && best.is_none_or(|(least, _)| cost < least)
            && (in_sight(hand, id, at) || in_sight(hand, id, prop.centre()))
        {
            best = Some((cost, id));
        }
    }
    best.map(|(_, id)| id)
}

/// Whether the holder's weight rests on a prop, directly or through a stack.
pub fn bears_holder(hand: &Hand, id: PropId) -> bool {
    fn rests_on(hand: &Hand, body: Handle<RigidBody>, id: PropId, depth: usize) -> bool {
        let graph = &*hand.graph;
        shape::solids(graph, body).any(|(handle, collider)| {
            collider.active_contacts(&graph.physics).any(|pair| {
                let down = if pair.collider1 == handle { -1.0 } else { 1.0 };
                let below = pair
                    .manifolds
                    .iter()
                    .any(|m| !m.points.is_empty() && m.normal.y * down > 0.3);
                let other = graph
                    .try_get(pair.other(handle))
                    .ok()
                    .and_then(|other| shape::body_of(graph, other));
                other.filter(|_| below).is_some_and(|(other, node)| {
                    hand.props[id].is_or_stands_in(other)
                        || (depth > 0
                            && node.body_type() == RigidBodyType::Dynamic
                            && rests_on(hand, other, id, depth - 1))
                })
            })
        })
    }
    // In a jump nothing touches the holder, but what is below would be lifted into their feet.
    let jumps_over = |holder: Handle<RigidBody>| {
        let origin = Frame::of(hand.graph, holder.to_base()).position() + Vec3::y() * 0.3;
        let below = query::sweep_ball(hand.graph, origin, 0.2, Vec3::y() * -JUMP, &|c| {
            hides(hand, c)
        });
        below.is_some_and(|met| {
            met.body == id.to_base::<Node>() || rests_on(hand, met.body.to_variant(), id, STACK)
        })
    };
    hand.prevent_flying
        && hand
            .holder
            .is_some_and(|holder| rests_on(hand, holder, id, STACK) || jumps_over(holder))
}
