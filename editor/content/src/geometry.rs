//! The one shape that all the art is made of: a box with rounded edges.

use fyrox::core::algebra::Vector2;
use knockabout_support::scene::space::Vec3;

pub struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec3,
    /// In metres along the face.
    pub uv: Vector2<f32>,
}

#[derive(Default)]
pub struct Geometry {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Geometry {
    /// Adds a box. With a radius of half its size it is a ball. `steps` smooths each edge.
    pub fn add_box(&mut self, centre: Vec3, size: Vec3, radius: f32, steps: u32) {
        let half = size / 2.0;
        let radius = radius.min(half.min());
        let core = half - Vec3::repeat(radius);
        let stops = |axis: usize| {
            let edge =
                (0..=steps).map(move |step| core[axis] + radius * step as f32 / steps as f32);
            edge.clone().rev().map(|stop| -stop).chain(edge)
        };
        let side = 2 * (steps + 1);
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            let (u, v) = if sign > 0.0 {
                ((axis + 1) % 3, (axis + 2) % 3)
            } else {
                ((axis + 2) % 3, (axis + 1) % 3)
            };
            let first = self.vertices.len() as u32;
            for (a, b) in stops(v).flat_map(|b| stops(u).map(move |a| (a, b))) {
                let on_cube =
                    Vec3::ith(axis, half[axis] * sign) + Vec3::ith(u, a) + Vec3::ith(v, b);
                let inner = on_cube.sup(&-core).inf(&core);
                let normal = (on_cube - inner).normalize();
                self.vertices.push(Vertex {
                    position: centre + inner + normal * radius,
                    normal,
                    tangent: Vec3::ith(v, 1.0).cross(&normal).normalize(),
                    uv: Vector2::new(a + half[u], b + half[v]),
                });
            }
            for corner in (0..side - 1)
                .flat_map(|row| (0..side - 1).map(move |column| first + row * side + column))
            {
                self.triangles.extend([
                    [corner, corner + 1, corner + side + 1],
                    [corner, corner + side + 1, corner + side],
                ]);
            }
        }
    }
}
