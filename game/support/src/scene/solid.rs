//! Convex shapes and the questions about them. Arithmetic only.

use super::space::{Pose, Vec3, point};
use rapier3d::parry::{
    query::{self, Ray, RayCast, RayIntersection, ShapeCastOptions},
    shape::{Ball, Capsule, Segment, Shape, SharedShape},
};

/// One convex piece of a body.
#[derive(Clone, Debug)]
pub struct Part {
    /// The shape about its own origin.
    pub shape: SharedShape,
    /// Its place in the body.
    pub local: Pose,
}

/// Where something met a surface.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    /// How far along the motion, in multiples of the velocity or direction given.
    pub time: f32,
    /// The point on the surface, in world space.
    pub point: Vec3,
    /// The surface's outward normal.
    pub normal: Vec3,
}

/// The earliest of some touches.
pub fn earliest(touches: impl Iterator<Item = Touch>) -> Option<Touch> {
    touches.min_by(|a, b| a.time.total_cmp(&b.time))
}

/// The solid shape of a body, in the body's space.
#[derive(Clone, Debug, Default)]
pub struct Solid {
    /// Its convex pieces.
    pub parts: Vec<Part>,
    /// The centre of its volume.
    pub centre: Vec3,
    /// The radius about `centre` that holds all of it, in metres.
    pub radius: f32,
}

impl Solid {
    /// A solid made of `parts`.
    pub fn new(parts: Vec<Part>) -> Self {
        let (mut moment, mut volume) = (Vec3::zeros(), 0.0);
        for part in &parts {
            let mass = part.shape.mass_properties(1.0);
            let share = mass.mass().max(1e-12);
            moment += point(&part.local, mass.local_com.into()) * share;
            volume += share;
        }
        let centre = moment / f32::max(volume, 1e-12);
        let reach = |part: &Part| {
            let sphere = part.shape.compute_local_bounding_sphere();
            (point(&part.local, sphere.center.into()) - centre).norm() + sphere.radius
        };
        let radius = parts.iter().map(reach).fold(0.0, f32::max);
        Self {
            parts,
            centre,
            radius,
        }
    }

    /// A solid of one shape.
    pub fn from_shape(shape: SharedShape) -> Self {
        Self::new(vec![Part {
            shape,
            local: Pose::identity(),
        }])
    }

    fn placed<'a>(&'a self, at: &'a Pose) -> impl Iterator<Item = Placed<'a>> {
        self.parts
            .iter()
            .map(move |part| ((at * part.local).into(), &*part.shape.0))
    }

    /// The point of the solid nearest to `to`: `to` itself if that is inside.
    pub fn closest_point(&self, at: &Pose, to: Vec3) -> Vec3 {
        let points = self
            .placed(at)
            .map(|(pose, shape)| Vec3::from(shape.project_point(&pose, to.into(), true).point));
        let nearest =
            points.min_by(|a, b| (a - to).norm_squared().total_cmp(&(b - to).norm_squared()));
        nearest.unwrap_or(at.translation.vector)
    }

    /// The distance from the surface to `to`, negative inside, and the outward normal there.
    pub fn gap(&self, at: &Pose, to: Vec3) -> Option<(f32, Vec3)> {
        let gaps = self.placed(at).filter_map(|(pose, shape)| {
            let projection = shape.project_point(&pose, to.into(), false);
            let sign = if projection.is_inside { -1.0 } else { 1.0 };
            let away = to - Vec3::from(projection.point);
            Some((away.norm() * sign, away.try_normalize(1e-7)? * sign))
        });
        gaps.min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// The height of the lowest point, in metres.
    pub fn bottom(&self, at: &Pose) -> f32 {
        let bottoms = self
            .placed(at)
            .map(|(pose, shape)| shape.compute_aabb(&pose).mins.y);
        bottoms.reduce(f32::min).unwrap_or(at.translation.y)
    }

    /// Where a ray first meets the solid.
    pub fn ray(&self, at: &Pose, origin: Vec3, direction: Vec3, length: f32) -> Option<Touch> {
        let ray = Ray::new(origin.into(), direction.into());
        earliest(self.placed(at).filter_map(|(pose, shape)| {
            let hit = match shape.as_capsule() {
                Some(capsule) => ray_on_capsule(&capsule.transform_by(&pose), &ray, length),
                None => shape.cast_ray_and_get_normal(&pose, &ray, length, true),
            }?;
            Some(Touch {
                time: hit.time_of_impact,
                point: origin + direction * hit.time_of_impact,
                normal: hit.normal.into(),
            })
        }))
    }

    /// Where `other`, moving at `velocity` for up to `time`, first touches this solid.
    pub fn struck_by(
        &self,
        at: &Pose,
        (other, other_at): (&Solid, &Pose),
        velocity: Vec3,
        time: f32,
    ) -> Option<Touch> {
        let from = point(other_at, other.centre) - point(at, self.centre);
        if distance_from_origin(from, velocity * time) > self.radius + other.radius {
            return None;
        }
        let options = ShapeCastOptions::with_max_time_of_impact(time);
        let pairs = self.pairs(at, other, other_at);
        earliest(pairs.filter_map(|(own, other)| cast(own, other, velocity, options)))
    }

    /// Whether the two solids touch.
    pub fn touches(&self, at: &Pose, (other, other_at): (&Solid, &Pose)) -> bool {
        let mut pairs = self.pairs(at, other, other_at);
        self.is_near(at, (other, other_at))
            && pairs.any(|(a, b)| query::intersection_test(&a.0, a.1, &b.0, b.1) == Ok(true))
    }

    /// How deeply the two solids overlap, in metres, if they touch at all.
    pub fn overlap(&self, at: &Pose, (other, other_at): (&Solid, &Pose)) -> Option<f32> {
        if !self.is_near(at, (other, other_at)) {
            return None;
        }
        let pairs = self.pairs(at, other, other_at);
        let contacts = pairs.filter_map(|(a, b)| query::contact(&a.0, a.1, &b.0, b.1, 0.0).ok()?);
        contacts.map(|contact| -contact.dist).reduce(f32::max)
    }

    fn is_near(&self, at: &Pose, (other, other_at): (&Solid, &Pose)) -> bool {
        let apart = point(other_at, other.centre) - point(at, self.centre);
        apart.norm() <= self.radius + other.radius
    }

    fn pairs<'a>(
        &'a self,
        at: &'a Pose,
        other: &'a Solid,
        other_at: &'a Pose,
    ) -> impl Iterator<Item = (Placed<'a>, Placed<'a>)> {
        let with_others = move |own| other.placed(other_at).map(move |other| (own, other));
        self.placed(at).flat_map(with_others)
    }
}

/// Parry's own cast is iterative, and misses with some rays through the capsule's axis.
fn ray_on_capsule(capsule: &Capsule, ray: &Ray, length: f32) -> Option<RayIntersection> {
    let (Segment { a, b }, ball) = (capsule.segment, Ball::new(capsule.radius));
    let on_ball = |centre| {
        ball.cast_local_ray_and_get_normal(&Ray::new(ray.origin - centre, ray.dir), length, true)
    };
    // Seen along its axis, the side is a ball too.
    let axis = (b - a).normalize_or_zero();
    let across = Ray::new(
        (ray.origin - a).reject_from_normalized(axis),
        ray.dir.reject_from_normalized(axis),
    );
    let is_between_ends = |hit: &RayIntersection| {
        (0.0..=a.distance(b)).contains(&(ray.point_at(hit.time_of_impact) - a).dot(axis))
    };
    let on_side = ball
        .cast_local_ray_and_get_normal(&across, length, true)
        .filter(is_between_ends);
    let hits = [on_ball(a), on_ball(b), on_side].into_iter().flatten();
    hits.min_by(|a, b| a.time_of_impact.total_cmp(&b.time_of_impact))
}

/// How near to the origin a point comes on its way from `from` by `motion`.
pub fn distance_from_origin(from: Vec3, motion: Vec3) -> f32 {
    let share = -from.dot(&motion) / motion.norm_squared().max(f32::MIN_POSITIVE);
    (from + motion * share.clamp(0.0, 1.0)).norm()
}

/// A shape at a pose in the world.
pub type Placed<'a> = (rapier3d::math::Pose, &'a dyn Shape);

/// Where a shape that is `moving` at `velocity` first touches one that stands still.
pub fn cast(
    (pose, shape): Placed,
    moving: Placed,
    velocity: Vec3,
    options: ShapeCastOptions,
) -> Option<Touch> {
    let (still, velocity) = (Default::default(), velocity.into());
    let hit =
        query::cast_shapes(&pose, still, shape, &moving.0, velocity, moving.1, options).ok()??;
    Some(Touch {
        time: hit.time_of_impact,
        point: (pose * hit.witness1).into(),
        normal: (pose.rotation * hit.normal1).into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn vector(most: f32) -> impl Strategy<Value = Vec3> {
        prop::array::uniform3(-most..most).prop_map(Vec3::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

        #[test]
        fn a_ray_at_any_point_of_a_capsules_axis_enters_at_its_surface(
            ends in prop::array::uniform2(vector(0.3)), radius in 0.02_f32..0.3, share in 0.0_f32..=1.0,
            way in prop_oneof![vector(1.0).prop_map(Some), Just(None)], turn in vector(3.0),
        ) {
            let solid = Solid::from_shape(SharedShape::capsule(ends[0].into(), ends[1].into(), radius));
            let at = Pose::new(Vec3::new(3.0, 1.0, -2.0), turn);
            let way = at.rotation * way.unwrap_or(ends[1] - ends[0]).normalize();
            let aim = point(&at, ends[0].lerp(&ends[1], share));
            let touch = solid.ray(&at, aim - way * 2.0, way, 4.0).unwrap();
            let (gap, normal) = solid.gap(&at, touch.point + touch.normal * 0.01).unwrap();
            prop_assert!((gap - 0.01).abs() < 1e-3 && normal.dot(&touch.normal) > 0.99 && touch.time < 2.0);
            prop_assert!(solid.ray(&at, aim - way * 2.0, -way, 4.0).is_none());
        }
    }
}
