//! Questions to the scene's physics world, as it stood after its last step.
//!
//! All go through the predicate of `cast_shape`. Its flags are one bit off (and one panics), and
//! `cast_ray` cannot leave out sensors.

use super::{
    solid::{Solid, Touch},
    space::{Pose, Vec3, is_finite},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::Collider,
        graph::{Graph, physics::QueryFilter},
        node::Node,
    },
};
use rapier3d::parry::shape::{Ball, Cuboid, Shape};
use std::cell::RefCell;

/// Picks the colliders that a query may meet. Sensors never are.
pub type Accept<'a> = &'a dyn Fn(&Collider) -> bool;

/// What a query met.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Met {
    /// The collider.
    pub collider: Handle<Collider>,
    /// Its body.
    pub body: Handle<Node>,
    /// Where.
    pub touch: Touch,
}

/// What a sweep does about a collider that it starts inside.
#[derive(Clone, Copy, PartialEq)]
enum Overlaps {
    Count,
    MayLeave,
}

fn cast(
    graph: &Graph,
    shape: &dyn Shape,
    at: &Pose,
    motion: Vec3,
    overlaps: Overlaps,
    accept: Accept,
) -> Option<Met> {
    if !is_finite(&motion) || !is_finite(&at.translation.vector) {
        return None;
    }
    let predicate = |_, collider: &Collider| !collider.is_sensor() && accept(collider);
    let filter = QueryFilter {
        predicate: Some(&predicate),
        ..Default::default()
    };
    let stop = overlaps == Overlaps::Count;
    let (collider, hit) = graph
        .physics
        .cast_shape(graph, shape, at, &motion, 1.0, stop, filter)?;
    let normal = hit.normal1.into_inner();
    Some(Met {
        collider: collider.to_variant(),
        body: graph.try_get_node(collider).ok()?.parent(),
        touch: Touch {
            time: hit.toi,
            point: hit.witness1.coords,
            normal: if is_finite(&normal) {
                normal
            } else {
                -motion.normalize()
            },
        },
    })
}

/// The first collider that a ball meets on its way by `motion`. Times are shares of `motion`.
pub fn sweep_ball(
    graph: &Graph,
    from: Vec3,
    radius: f32,
    motion: Vec3,
    accept: Accept,
) -> Option<Met> {
    if motion.norm_squared() < 1e-12 {
        return None;
    }
    let (ball, at) = (Ball::new(radius), Pose::from(from));
    cast(graph, &ball, &at, motion, Overlaps::MayLeave, accept)
}

/// The first collider on the line from `from` to `to`.
pub fn line(graph: &Graph, from: Vec3, to: Vec3, accept: Accept) -> Option<Met> {
    sweep_ball(graph, from, 0.005, to - from, accept)
}

/// The first collider that a solid meets on its way by `motion`.
pub fn sweep(graph: &Graph, solid: &Solid, at: &Pose, motion: Vec3, accept: Accept) -> Option<Met> {
    if motion.norm_squared() < 1e-12 {
        return None;
    }
    let casts = solid.parts.iter().filter_map(|part| {
        let (shape, at) = (&*part.shape.0, at * part.local);
        cast(graph, shape, &at, motion, Overlaps::MayLeave, accept)
    });
    casts.min_by(|a, b| a.touch.time.total_cmp(&b.touch.time))
}

/// Where a solid first touches a collider on its way by `motion`.
pub fn sweep_solid(
    graph: &Graph,
    solid: &Solid,
    at: &Pose,
    motion: Vec3,
    accept: Accept,
) -> Option<Touch> {
    sweep(graph, solid, at, motion, accept).map(|met| met.touch)
}

/// Too small to matter, but parry's casts find nothing without some motion.
const CREEP: Vec3 = Vec3::new(1e-4, 1e-4, 1e-4);

/// Whether a solid overlaps any collider.
pub fn overlaps(graph: &Graph, solid: &Solid, at: &Pose, accept: Accept) -> bool {
    solid.parts.iter().any(|part| {
        let (shape, at) = (&*part.shape.0, at * part.local);
        cast(graph, shape, &at, CREEP, Overlaps::Count, accept).is_some()
    })
}

/// Visits each solid collider whose bounds meet the box. This is the engine's own spatial index:
/// a cast that accepts nothing is offered every candidate.
pub fn nearby(graph: &Graph, centre: Vec3, half_size: Vec3, visit: impl FnMut(&Collider)) {
    let visit = RefCell::new(visit);
    let refuse = |collider: &Collider| {
        visit.borrow_mut()(collider);
        false
    };
    let (cuboid, at) = (Cuboid::new(half_size.into()), Pose::from(centre));
    cast(graph, &cuboid, &at, CREEP, Overlaps::Count, &refuse);
}
