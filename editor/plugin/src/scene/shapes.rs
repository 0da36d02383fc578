//! The collider that fits a prop's meshes.

use super::set_up::meshes;
use fyrox::scene::collider::{ColliderShape, ConvexPolyhedronShape, GeometrySource};
use knockabout_support::prelude::*;
use std::f32::consts::PI;

/// A plain shape is chosen if the meshes' hull fills at least this share of it.
const SNUG: f32 = 0.86;
/// No side is thinner than twice this, in metres.
const LEAST: f32 = 0.01;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Box,
    Ball,
    Capsule,
    Hull,
}

impl Shape {
    pub const ALL: [(&str, Self); 4] = [
        ("Box", Self::Box),
        ("Ball", Self::Ball),
        ("Capsule", Self::Capsule),
        ("Hull", Self::Hull),
    ];

    /// `None` for a kind that we do not fit.
    pub fn of(shape: &ColliderShape) -> Option<Self> {
        Some(match shape {
            ColliderShape::Cuboid(_) => Self::Box,
            ColliderShape::Ball(_) => Self::Ball,
            ColliderShape::Capsule(_) => Self::Capsule,
            ColliderShape::Polyhedron(_) => Self::Hull,
            _ => return None,
        })
    }

    pub fn name(self) -> String {
        Self::ALL[self as usize].0.to_lowercase()
    }
}

/// The meshes under a node, in metres along the axes of a frame.
pub struct Cloud {
    meshes: Vec<Handle<Node>>,
    points: Vec<Vec3>,
    /// Of the box about them.
    pub centre: Vec3,
    pub half: Vec3,
}

impl Cloud {
    pub fn of(graph: &Graph, top: Handle<Node>, frame: &Pose) -> Option<Self> {
        let meshes: Vec<_> = meshes(graph, top).map(|(mesh, _)| mesh).collect();
        let corners = meshes
            .iter()
            .flat_map(|&mesh| shape::corners_of(graph, mesh, frame));
        let points: Vec<_> = corners.filter(is_finite).collect();
        let low = points.iter().copied().reduce(|a, b| a.inf(&b))?;
        let high = points.iter().copied().reduce(|a, b| a.sup(&b))?;
        Some(Self {
            meshes,
            points,
            centre: (low + high) / 2.0,
            half: ((high - low) / 2.0).map(|side| side.max(LEAST)),
        })
    }

    /// The greatest of a measure of each point, which counts from the centre.
    fn greatest(&self, measure: impl Fn(Vec3) -> f32) -> f32 {
        self.points
            .iter()
            .map(|at| measure(at - self.centre))
            .fold(0.0, f32::max)
    }

    /// The end of the shaft, and the radius, of a capsule along the longest side.
    fn capsule(&self) -> (Vec3, f32) {
        let axis = Vec3::ith(self.half.imax(), 1.0);
        let aside = |at: Vec3| at.cross(&axis).norm_squared();
        let radius = self.greatest(aside).sqrt().max(LEAST);
        // A little skin may stand out of a cap, or one vertex at its rim would make it far too long.
        let shaft =
            self.greatest(|at| at.dot(&axis).abs() - ((1.05 * radius).powi(2) - aside(at)).sqrt());
        (axis * shaft.max(self.half.max() - radius).max(1e-3), radius)
    }

    /// The plain shape that the meshes fill best, or else their hull.
    pub fn best(&self) -> Shape {
        let ball = |radius: f32| 4.0 / 3.0 * PI * radius.powi(3);
        let (end, radius) = self.capsule();
        let plain = [
            (Shape::Box, 8.0 * self.half.product()),
            // A ball is a capsule too, and is the better name for it.
            (Shape::Ball, 0.98 * ball(self.greatest(|at| at.norm()))),
            (
                Shape::Capsule,
                ball(radius) + 2.0 * PI * radius * radius * end.norm(),
            ),
        ];
        let (shape, volume) = plain
            .into_iter()
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .unwrap_or(plain[0]);
        let is_flat = self.half.min() <= LEAST;
        match shape::hull_volume(&self.points) {
            Some(hull) if !is_flat && hull < SNUG * volume => Shape::Hull,
            _ => shape,
        }
    }

    /// Each collider's shape and place.
    pub fn colliders(&self, shape: Shape) -> Vec<(ColliderShape, Vec3)> {
        let plain = match shape {
            Shape::Box => ColliderShape::cuboid(self.half.x, self.half.y, self.half.z),
            Shape::Ball => ColliderShape::ball(self.greatest(|at| at.norm()).max(LEAST)),
            Shape::Capsule => {
                let (end, radius) = self.capsule();
                ColliderShape::capsule(-end, end, radius)
            }
            Shape::Hull => {
                let hull = |&mesh| ConvexPolyhedronShape {
                    geometry_source: GeometrySource(mesh),
                };
                return self
                    .meshes
                    .iter()
                    .map(|mesh| (ColliderShape::Polyhedron(hull(mesh)), Vec3::zeros()))
                    .collect();
            }
        };
        vec![(plain, self.centre)]
    }
}
