//! The shapes that all the art is made of: boxes, with rounded edges or sharp, and flat pixels.

use fyrox::core::algebra::Vector2;
use knockabout_support::scene::space::{Quat, Vec3};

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
    /// Of sharp boxes, each a centre and a size.
    pub fn boxes(blocks: impl IntoIterator<Item = ([f32; 3], [f32; 3])>) -> Self {
        let mut geometry = Self::default();
        for (centre, size) in blocks {
            geometry.add_sharp(centre.into(), size.into(), Quat::identity());
        }
        geometry
    }

    /// `right` and `up` reach from its centre to its sides, as seen from the front.
    fn add_quad(&mut self, centre: Vec3, right: Vec3, up: Vec3) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(
            [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| Vertex {
                position: centre + right * x + up * y,
                normal: right.cross(&up).normalize(),
                tangent: right.normalize(),
                uv: Vector2::zeros(),
            }),
        );
        self.triangles
            .extend([[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| first + corner)));
    }

    pub fn add_sharp(&mut self, centre: Vec3, size: Vec3, turn: Quat) {
        let half = |axis: usize| turn * Vec3::ith(axis % 3, size[axis % 3] / 2.0);
        for (axis, sign) in (0..3).flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
            self.add_quad(
                centre + half(axis) * sign,
                half(axis + 1) * sign,
                half(axis + 2),
            );
        }
    }

    /// Between two points given as X and Y, with its thickness and its depth along Z.
    pub fn add_beam(&mut self, from: [f32; 2], to: [f32; 2], [thickness, depth]: [f32; 2]) {
        let (from, to) = (Vector2::from(from), Vector2::from(to));
        let turn = Quat::from_scaled_axis(Vec3::z() * (to.y - from.y).atan2(to.x - from.x));
        self.add_sharp(
            ((from + to) / 2.0).push(0.0),
            Vec3::new((to - from).norm(), thickness, depth),
            turn,
        );
    }

    /// A picture about the origin that faces +Z, in which `#` is a square pixel of this side.
    pub fn picture(rows: &[impl AsRef<str>], side: f32) -> Self {
        let mut geometry = Self::default();
        for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
            let (mut x, y) = (
                text.len() as f32 / -2.0,
                (rows.len() - 1) as f32 / 2.0 - row as f32,
            );
            for run in text.as_bytes().chunk_by(|a, b| a == b) {
                let half = run.len() as f32 / 2.0;
                if run[0] == b'#' {
                    geometry.add_quad(
                        Vec3::new(x + half, y, 0.0) * side,
                        Vec3::x() * half * side,
                        Vec3::y() * side / 2.0,
                    );
                }
                x += 2.0 * half;
            }
        }
        geometry
    }

    pub fn moved(mut self, by: [f32; 3]) -> Self {
        self.vertices
            .iter_mut()
            .for_each(|vertex| vertex.position += Vec3::from(by));
        self
    }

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
