//! Finds room for a prop that is set down.

use crate::props::{Prop, PropId, Props};
use knockabout_support::prelude::*;

/// An overlap up to this depth, in metres, is a prop resting on something.
const RESTING: f32 = 0.02;

/// How far to shift bodies that go to these poses as one: to `arrival` if there is one, and so that
/// the prop `id` among them is clear of anything in the way.
pub fn shift(
    graph: &Graph,
    props: &Props,
    id: PropId,
    moves: &[(PropId, Pose)],
    arrival: Option<Vec3>,
) -> Option<Vec3> {
    let (prop, pose) = (&props[id], moves.iter().find(|entry| entry.0 == id)?.1);
    let base = flat(pose.translation.vector) + Vec3::y() * (prop.solid.bottom(&pose) - 0.01);
    let shift = arrival.map_or_else(Vec3::zeros, |arrival| arrival - base);
    // Props count where they are now, since others may have been set down in this same tick.
    let occupant = |shift: Vec3| {
        let (solid, pose) = (&prop.solid, Pose::from(shift) * pose);
        let centre = point(&pose, solid.centre);
        let is_near =
            |p: &&Prop| p.present && (p.centre() - centre).norm() < p.solid.radius + solid.radius;
        let mut bodies: Vec<_> = props.iter().filter(is_near).map(|p| p.body).collect();
        query::nearby(graph, centre, Vec3::repeat(solid.radius), |collider| {
            bodies.push(collider.parent().to_variant());
        });
        bodies.into_iter().find(|&body| {
            graph.try_get(body).map(RigidBody::body_type) == Ok(RigidBodyType::Dynamic)
                && moves.iter().all(|entry| entry.0 != body)
                && solid.overlap_with(&pose, graph, body) > Some(RESTING)
        })
    };
    let Some(blocker) = occupant(shift).filter(|_| !prop.settings.moveability.is_frozen()) else {
        return Some(shift);
    };
    if arrival.is_none() {
        let blocker = graph[blocker].name();
        let fault = format!(
            "\"{blocker}\" is in its home, so it was set down on top; keep that place clear"
        );
        script::warn("Whalium", graph, prop.node, fault);
    }
    let step = Vec3::y() * (0.2 * prop.solid.radius);
    let mut higher = (1..100).map(|steps| shift + step * steps as f32);
    let free = higher.find(|&shift| occupant(shift).is_none());
    free.or(Some(shift))
}
