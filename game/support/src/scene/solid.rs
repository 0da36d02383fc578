//! Convex shapes and the questions about them. Arithmetic only.

use super::space::{Pose, Vec3, point};
use rapier3d::parry::{
    query::{self, Ray, ShapeCastOptions},
    shape::{Shape, SharedShape},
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
            let hit = shape.cast_ray_and_get_normal(&pose, &ray, length, true)?;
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

    /// How deeply the two solids overlap, in metres, if they touch at all.
    pub fn overlap(&self, at: &Pose, (other, other_at): (&Solid, &Pose)) -> Option<f32> {
        let apart = point(other_at, other.centre) - point(at, self.centre);
        if apart.norm() > self.radius + other.radius {
            return None;
        }
        let pairs = self.pairs(at, other, other_at);
        let contacts = pairs.filter_map(|(a, b)| query::contact(&a.0, a.1, &b.0, b.1, 0.0).ok()?);
        contacts.map(|contact| -contact.dist).reduce(f32::max)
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
