//! The shapes of the level about a character, and sweeps against them.

use knockabout_support::scene::{
    solid::{self, Touch},
    space::{Pose, Vec3, is_finite},
};
use rapier3d::parry::{
    bounding_volume::{Aabb, BoundingVolume},
    query::ShapeCastOptions,
    shape::{Ball, Shape, SharedShape, Triangle},
};

/// A convex shape, a triangle mesh or a height field that limbs stop at.
#[derive(Clone)]
pub struct Obstacle {
    pub shape: SharedShape,
    pub pose: Pose,
}

/// The convex pieces of some obstacles that are within reach, each with its bounds in the world.
#[derive(Default)]
pub struct NearbyPieces {
    whole: Vec<(Aabb, Obstacle)>,
    triangles: Vec<(Aabb, Triangle)>,
}

impl NearbyPieces {
    pub fn gather(&mut self, obstacles: &[Obstacle], reach: &Aabb) {
        self.whole.clear();
        self.triangles.clear();
        for obstacle in obstacles {
            let pose: rapier3d::math::Pose = obstacle.pose.into();
            let local = || reach.transform_by(&pose.inverse());
            let mut add = |triangle: &Triangle| {
                let triangle = triangle.transformed(&pose);
                self.triangles.push((triangle.local_aabb(), triangle));
            };
            if let Some(mesh) = obstacle.shape.as_trimesh() {
                mesh.bvh()
                    .intersect_aabb(&local())
                    .for_each(|face| add(&mesh.triangle(face)));
            } else if let Some(field) = obstacle.shape.as_heightfield() {
                field.map_elements_in_local_aabb(&local(), &mut |_, triangle| add(triangle));
            } else if obstacle.shape.compute_aabb(&pose).intersects(reach) {
                self.whole
                    .push((obstacle.shape.compute_aabb(&pose), obstacle.clone()));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.whole.is_empty() && self.triangles.is_empty()
    }

    /// Where a ball first touches a piece on its way by `motion`. It may leave one that it starts in.
    pub fn sweep(&self, from: Vec3, radius: f32, motion: Vec3) -> Option<Touch> {
        let path = Aabb::from_points([from.into(), (from + motion).into()]).loosened(radius);
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(1.0)
        };
        let (ball, start) = (Ball::new(radius), Pose::from(from).into());
        let cast = |pose: Pose, shape: &dyn Shape| {
            solid::cast((pose.into(), shape), (start, &ball), motion, options)
        };
        let whole = self.whole.iter().filter(|near| near.0.intersects(&path));
        let faces = self
            .triangles
            .iter()
            .filter(|near| near.0.intersects(&path));
        let whole = whole.filter_map(|(_, whole)| cast(whole.pose, &*whole.shape.0));
        let faces = faces.filter_map(|(_, face)| cast(Pose::identity(), face));
        let mut touch = solid::earliest(whole.chain(faces))?;
        let normal = touch.normal.try_normalize(0.0).filter(is_finite);
        touch.normal = normal.unwrap_or(-motion.normalize());
        Some(touch)
    }
}
