//! A ray or a swept ball, and the first limb or collider on its way.

use super::ragdoll::Body;
use fyrox::scene::graph::physics::{Intersection, RayCastOptions};
use knockabout_support::{
    prelude::*,
    scene::{query::Accept, solid::distance_from_origin},
};
use rapier3d::parry::shape::SharedShape;

/// Farther than this, in metres, a position has no precision left.
const LONGEST: f32 = 1e6;

/// In metres. The time of each touch is its distance along the path.
#[derive(Clone, Copy)]
pub struct Path {
    origin: Vec3,
    /// Of length 1.
    pub direction: Vec3,
    pub length: f32,
    radius: f32,
}

impl Path {
    /// `None` unless the numbers make one. An endless length does.
    pub fn new(origin: Vec3, direction: Vec3, length: f32, radius: f32) -> Option<Self> {
        let direction = direction.try_normalize(1e-12).filter(is_finite)?;
        let is_usable = is_finite(&origin) && length >= 0.0 && (0.0..LONGEST).contains(&radius);
        is_usable.then_some(Self {
            origin,
            direction,
            length: length.min(LONGEST),
            radius,
        })
    }

    /// If it passes through a ball, a distance before which it does not.
    pub fn enters(&self, centre: Vec3, radius: f32) -> Option<f32> {
        let (from, radius) = (self.origin - centre, radius + self.radius);
        let passes = distance_from_origin(from, self.direction * self.length) <= radius;
        passes.then(|| (-from.dot(&self.direction) - radius).max(0.0))
    }

    pub fn first_limb(&self, graph: &Graph, body: &Body) -> Option<(usize, Touch)> {
        let touches = body
            .drawn_limbs(graph)
            .enumerate()
            .filter_map(|(index, (limb, pose))| {
                // Casts are more exact from close by.
                let skipped = self.enters(limb.centre(&pose), limb.solid.radius)?;
                let (from, left) = (
                    self.origin + self.direction * skipped,
                    self.length - skipped,
                );
                let mut touch = if self.radius == 0.0 {
                    limb.solid.ray(&pose, from, self.direction, left)
                } else {
                    let ball = Solid::from_shape(SharedShape::ball(self.radius));
                    limb.solid
                        .struck_by(&pose, (&ball, &from.into()), self.direction, left)
                }?;
                touch.time += skipped;
                Some((index, self.facing(touch)))
            });
        touches.min_by(|a, b| a.1.time.total_cmp(&b.1.time))
    }

    /// A ray stops at a collider that it starts in. A ball may leave one, as a swing leaves a wall.
    pub fn first_collider(
        &self,
        graph: &Graph,
        accept: Accept,
    ) -> Option<(Handle<Collider>, Touch)> {
        if self.radius > 0.0 {
            let met = query::sweep_ball(
                graph,
                self.origin,
                self.radius,
                self.direction * self.length,
                accept,
            )?;
            let time = met.touch.time * self.length;
            return Some((met.collider, Touch { time, ..met.touch }));
        }
        let options = RayCastOptions {
            ray_origin: self.origin.into(),
            ray_direction: self.direction,
            max_len: self.length,
            groups: Default::default(),
            sort_results: true,
        };
        let mut all: Vec<Intersection> = Vec::new();
        graph.physics.cast_ray(options, &mut all);
        let counts = |met: &Intersection| {
            graph
                .try_get(met.collider)
                .is_ok_and(|collider| !collider.is_sensor() && accept(collider))
        };
        let met = all.into_iter().find(counts)?;
        let touch = Touch {
            time: met.toi,
            point: met.position.coords,
            normal: met.normal,
        };
        Some((met.collider, self.facing(touch)))
    }

    /// A path that starts inside a shape finds no normal.
    fn facing(&self, touch: Touch) -> Touch {
        let normal = touch.normal.try_normalize(1e-6).filter(is_finite);
        Touch {
            normal: normal.unwrap_or(-self.direction),
            ..touch
        }
    }
}
