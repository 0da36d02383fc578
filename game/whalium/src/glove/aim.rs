//! Which prop the player means, and which they may not have.

use super::hand::Hand;
use crate::{
    event::PullFailure,
    props::{Prop, PropId},
};
use knockabout_support::prelude::*;

/// How deep a stack is searched for the prop that the holder stands on.
const STACK: usize = 6;
/// The glove looks this many metres along its line of aim.
const SIGHT: f32 = 40.0;

/// A point of a prop.
#[derive(Clone, Copy)]
pub struct Aim {
    pub id: PropId,
    /// The prop's body, or one of its limbs.
    pub body: Handle<RigidBody>,
    /// In the world.
    pub point: Vec3,
}

/// Whether a collider hides what is behind it. The holder, and what is in hand, do not.
pub fn hides(hand: &Hand, collider: &Collider) -> bool {
    let body = collider.parent();
    let worn = hand
        .holder
        .is_some_and(|holder| is_under(hand.graph, body, holder.to_base()));
    !worn && !hand.grips(body.to_variant()) && hand.props.is_real(hand.graph, collider)
}

/// Where the line of aim ends, and on what.
pub fn under_crosshair(hand: &Hand) -> (Vec3, Option<Handle<RigidBody>>) {
    let far = hand.origin() + hand.forward() * SIGHT;
    let met = query::line(hand.graph, hand.origin(), far, &|c| hides(hand, c));
    met.map_or((far, None), |met| {
        (met.touch.point, Some(met.body.to_variant()))
    })
}

fn is_worn(hand: &Hand, prop: &Prop) -> bool {
    hand.holder
        .is_some_and(|holder| is_under(hand.graph, prop.node, holder.to_base()))
}

/// The prop that a body is or is a limb of, if the glove may have it wherever it is.
pub fn available(hand: &Hand, body: Handle<RigidBody>) -> Result<Aim, PullFailure> {
    let prop = hand
        .props
        .owner_of(body)
        .filter(|prop| prop.present && !is_worn(hand, prop));
    let prop = prop.ok_or(PullFailure::NoProp)?;
    let (_, solid, pose) = prop
        .pieces(hand.graph)
        .find(|piece| piece.0 == body)
        .ok_or(PullFailure::NoProp)?;
    if !prop.settings.moveability.answers() {
        Err(PullFailure::Static)
    } else if prop.glove().is_some() {
        Err(PullFailure::Taken)
    } else if bears_holder(hand, prop.body) {
        Err(PullFailure::BearsWearer)
    } else {
        Ok(Aim {
            id: prop.body,
            body,
            point: point(&pose, solid.centre),
        })
    }
}

/// [`available`], and in range and in sight too.
pub fn reachable(hand: &Hand, body: Handle<RigidBody>) -> Result<Aim, PullFailure> {
    let aim = available(hand, body)?;
    let closest = hand.props[aim.id].closest_point(hand.origin());
    if (closest - hand.origin()).norm() > hand.range {
        Err(PullFailure::OutOfRange)
    } else if !in_sight(hand, aim.id, aim.point) && !in_sight(hand, aim.id, closest) {
        Err(PullFailure::Hidden)
    } else {
        Ok(aim)
    }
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

/// The point of a shape that is nearest to the line of aim, if that is in the `cone`, and how poor an aim it is.
fn rate(hand: &Hand, solid: &Solid, pose: &Pose, cone: f32) -> Option<(f32, Vec3)> {
    let (origin, forward) = (hand.origin(), hand.forward());
    let to_centre = point(pose, solid.centre) - origin;
    let (distance, off_centre) = (to_centre.norm(), to_centre.angle(&forward));
    if distance > solid.radius && off_centre > cone + (solid.radius / distance).asin() {
        return None;
    }
    let (off, at) = match solid.ray(pose, origin, forward, hand.range) {
        Some(touch) => (0.0, touch.point),
        None => {
            let at = solid.closest_point(pose, origin + forward * to_centre.dot(&forward).max(0.0));
            ((at - origin).angle(&forward), at)
        }
    };
    (off <= cone).then_some((off + 0.1 * off_centre + 0.05 * distance / hand.range, at))
}

/// The free prop in sight that is nearest to the line of aim, and then to the glove.
pub fn choose(hand: &Hand, near: &[(PropId, Vec3)], cone: f32) -> Option<Aim> {
    let mut best: Option<(f32, Aim)> = None;
    for prop in near.iter().map(|&(id, _)| &hand.props[id]) {
        if prop.glove().is_some() || is_worn(hand, prop) {
            continue;
        }
        for (body, solid, pose) in prop.pieces(hand.graph) {
            let id = prop.body;
            if let Some((cost, at)) = rate(hand, solid, &pose, cone)
                && best.is_none_or(|(least, _)| cost < least)
                && (in_sight(hand, id, at) || in_sight(hand, id, point(&pose, solid.centre)))
            {
                best = Some((
                    cost,
                    Aim {
                        id,
                        body,
                        point: at,
                    },
                ));
            }
        }
    }
    best.map(|(_, aim)| aim)
}

/// The bodies that a body touches, each with the direction from that one to it.
pub fn contacts(
    graph: &Graph,
    body: Handle<RigidBody>,
) -> impl Iterator<Item = (Handle<RigidBody>, Vec3)> {
    shape::solids(graph, body).flat_map(move |(own, collider)| {
        collider
            .active_contacts(&graph.physics)
            .flat_map(move |pair| {
                let other = graph
                    .try_get(pair.other(own))
                    .ok()
                    .map(|other| other.parent().to_variant());
                let sign = if pair.collider1 == own { -1.0 } else { 1.0 };
                let manifolds = pair.manifolds.into_iter().filter(|m| !m.points.is_empty());
                manifolds.filter_map(move |manifold| Some((other?, manifold.normal * sign)))
            })
    })
}

/// The bodies that a body rests on.
pub fn supports(graph: &Graph, body: Handle<RigidBody>) -> impl Iterator<Item = Handle<RigidBody>> {
    contacts(graph, body)
        .filter(|(_, way)| way.y > 0.3)
        .map(|(other, _)| other)
}

/// Whether the holder's weight rests on a prop, directly or through a stack.
pub fn bears_holder(hand: &Hand, id: PropId) -> bool {
    fn rests_on(hand: &Hand, body: Handle<RigidBody>, id: PropId, depth: usize) -> bool {
        supports(hand.graph, body).any(|other| {
            let is_loose =
                hand.graph.try_get(other).map(RigidBody::body_type) == Ok(RigidBodyType::Dynamic);
            hand.props[id].is_or_stands_in(other)
                || (depth > 0 && is_loose && rests_on(hand, other, id, depth - 1))
        })
    }
    // In a jump nothing touches the holder, but what is below would be lifted into their feet.
    let jumps_over = || {
        hand.ground().is_some_and(|met| {
            met.body == id.to_base::<Node>() || rests_on(hand, met.body.to_variant(), id, STACK)
        })
    };
    hand.prevent_flying
        && hand
            .holder
            .is_some_and(|holder| rests_on(hand, holder, id, STACK) || jumps_over())
}
