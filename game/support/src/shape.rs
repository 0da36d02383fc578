//! Collider nodes as parry shapes. The engine keeps its own copies out of reach.

use crate::space::{Frame, Pose, Vec3, point, pose};
use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        collider::{Collider, ColliderShape, GeometrySource, InteractionGroups},
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
        rigidbody::RigidBody,
        transform::{Transform, TransformBuilder},
    },
};
use rapier3d::parry::{
    query::{self, Ray, ShapeCastOptions},
    shape::{Shape, SharedShape},
};

/// The colliders of a body: the engine counts only its direct children.
pub fn colliders(
    graph: &Graph,
    body: Handle<RigidBody>,
) -> impl Iterator<Item = (Handle<Collider>, &Collider)> {
    let children = graph.try_get(body).map_or(&[][..], |body| body.children());
    children.iter().filter_map(|&child| {
        let collider = graph.try_get_of_type::<Collider>(child).ok()?;
        Some((child.to_variant(), collider))
    })
}

/// The colliders of a body that things bump into.
pub fn solids(
    graph: &Graph,
    body: Handle<RigidBody>,
) -> impl Iterator<Item = (Handle<Collider>, &Collider)> {
    colliders(graph, body).filter(|(_, collider)| collider.is_enabled() && !collider.is_sensor())
}

/// The body that a collider belongs to.
pub fn body_of<'a>(
    graph: &'a Graph,
    collider: &Collider,
) -> Option<(Handle<RigidBody>, &'a RigidBody)> {
    let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
    Some((collider.parent().to_variant(), body))
}

/// Whether colliders in these groups meet.
pub fn groups_meet(a: InteractionGroups, b: InteractionGroups) -> bool {
    a.memberships.0 & b.filter.0 != 0 && b.memberships.0 & a.filter.0 != 0
}

/// A transform for a copy of a collider, `by` times as far from its body. A clone would not do:
/// what the original inherits from its prefab is left out of a save.
pub fn copy_place(collider: &Collider, by: f32) -> Transform {
    let local = collider.local_transform();
    TransformBuilder::new()
        .with_local_position(**local.position() * by)
        .with_local_rotation(**local.rotation())
        .build()
}

/// A primitive shape at another size. Shapes made from meshes already follow their mesh's scale.
pub fn scaled(shape: &ColliderShape, by: f32) -> ColliderShape {
    match shape {
        ColliderShape::Ball(s) => ColliderShape::ball(s.radius * by),
        ColliderShape::Cylinder(s) => ColliderShape::cylinder(s.half_height * by, s.radius * by),
        ColliderShape::Cone(s) => ColliderShape::cone(s.half_height * by, s.radius * by),
        ColliderShape::Capsule(s) => {
            ColliderShape::capsule(s.begin * by, s.end * by, s.radius * by)
        }
        ColliderShape::Cuboid(s) => {
            let half = s.half_extents * by;
            ColliderShape::cuboid(half.x, half.y, half.z)
        }
        other => other.clone(),
    }
}

/// Calls `visit` with the corners of each triangle of a mesh node, in the space `into` leads to.
fn triangles(
    graph: &Graph,
    mesh: Handle<Node>,
    into: &Matrix4<f32>,
    mut visit: impl FnMut([Vec3; 3]),
) {
    let matrix = into * Frame::of(graph, mesh).matrix;
    let surfaces = graph
        .try_get_of_type::<Mesh>(mesh)
        .map_or(&[][..], Mesh::surfaces);
    for surface in surfaces {
        let guard = surface.data_ref().data_ref();
        let Some(data) = guard.as_loaded_ref() else {
            continue;
        };
        let corner = |index: u32| {
            let vertex = data.vertex_buffer.get(index as usize)?;
            let position = vertex.read_3_f32(VertexAttributeUsage::Position).ok()?;
            Some(matrix.transform_point(&position.into()).coords)
        };
        for triangle in data.geometry_buffer.iter() {
            if let [Some(a), Some(b), Some(c)] = triangle.0.map(corner) {
                visit([a, b, c]);
            }
        }
    }
}

fn mesh_sources(shape: &ColliderShape) -> &[GeometrySource] {
    match shape {
        ColliderShape::Trimesh(s) => &s.sources,
        ColliderShape::Polyhedron(s) => std::slice::from_ref(&s.geometry_source),
        _ => &[],
    }
}

/// The vertices of a mesh collider in its own space, three to a triangle.
fn mesh_corners(graph: &Graph, collider: &Collider) -> Vec<rapier3d::math::Vec3> {
    let into = Frame::of(graph, collider.handle())
        .pose()
        .inverse()
        .to_homogeneous();
    let mut corners = Vec::new();
    for source in mesh_sources(collider.shape()) {
        triangles(graph, source.0, &into, |triangle| {
            corners.extend(triangle.map(rapier3d::math::Vec3::from));
        });
    }
    corners
}

/// One convex piece of a body.
#[derive(Clone, Debug)]
pub struct Part {
    /// The shape about its own origin.
    pub shape: SharedShape,
    /// Its place in the body.
    pub local: Pose,
}

impl Part {
    /// A collider at `scale` times its size. A mesh becomes its hull; terrain gives `None`.
    pub fn of(graph: &Graph, collider: &Collider, scale: f32) -> Option<Self> {
        let shape = match scaled(collider.shape(), scale) {
            ColliderShape::Ball(s) => SharedShape::ball(s.radius),
            ColliderShape::Cylinder(s) => SharedShape::cylinder(s.half_height, s.radius),
            ColliderShape::Cone(s) => SharedShape::cone(s.half_height, s.radius),
            ColliderShape::Cuboid(s) => {
                SharedShape::cuboid(s.half_extents.x, s.half_extents.y, s.half_extents.z)
            }
            ColliderShape::Capsule(s) => {
                SharedShape::capsule(s.begin.into(), s.end.into(), s.radius)
            }
            ColliderShape::Segment(s) => SharedShape::segment(s.begin.into(), s.end.into()),
            ColliderShape::Triangle(s) => SharedShape::triangle(s.a.into(), s.b.into(), s.c.into()),
            ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_) => {
                let corners = mesh_corners(graph, collider);
                (corners.len() > 3).then(|| SharedShape::convex_hull(&corners))??
            }
            ColliderShape::Heightfield(_) => return None,
        };
        let local = collider.local_transform();
        let radius = shape.compute_local_bounding_sphere().radius;
        (radius.is_finite() && radius > 0.0).then(|| Self {
            shape,
            local: pose(**local.position() * scale, **local.rotation()),
        })
    }
}

/// The mass, in kilograms, that a collider's density adds to its body.
pub fn collider_mass(graph: &Graph, collider: &Collider) -> f32 {
    // The engine's docs say that no density means none; it means 1 kg/m³.
    let density = collider.density().unwrap_or(1.0);
    let shape = if mesh_sources(collider.shape()).is_empty() {
        Part::of(graph, collider, 1.0).map(|part| part.shape)
    } else {
        let corners = mesh_corners(graph, collider);
        let faces = (0..corners.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]);
        SharedShape::trimesh(corners, faces.collect()).ok()
    };
    shape.map_or(0.0, |shape| shape.mass_properties(density).mass())
}

/// The true mass of a body in kilograms: its `mass` field is only added to its colliders' mass.
pub fn body_mass(graph: &Graph, body: Handle<RigidBody>) -> f32 {
    let enabled = colliders(graph, body).filter(|(_, collider)| collider.is_enabled());
    let shapes: f32 = enabled
        .map(|(_, collider)| collider_mass(graph, collider))
        .sum();
    shapes + graph.try_get(body).map_or(0.0, RigidBody::mass)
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
    /// The place and half extents of a box that is its only part. Most props are one, and a part's
    /// shape is two trips to memory away.
    lone_box: Option<(Pose, Vec3)>,
}

impl Solid {
    /// The solid colliders of `body`.
    pub fn of(graph: &Graph, body: Handle<RigidBody>) -> Self {
        let parts = solids(graph, body).filter_map(|(_, c)| Part::of(graph, c, 1.0));
        Self::new(parts.collect())
    }

    /// A solid made of `parts`.
    pub fn new(parts: Vec<Part>) -> Self {
        let (mut centre, mut volume) = (Vec3::zeros(), 0.0);
        for part in &parts {
            let mass = part.shape.mass_properties(1.0);
            let share = mass.mass().max(1e-12);
            centre += point(&part.local, mass.local_com.into()) * share;
            volume += share;
        }
        let centre = if parts.is_empty() {
            centre
        } else {
            centre / volume
        };
        let reach = |part: &Part| {
            let sphere = part.shape.compute_local_bounding_sphere();
            (point(&part.local, sphere.center.into()) - centre).norm() + sphere.radius
        };
        let radius = parts.iter().map(reach).fold(0.0, f32::max);
        let lone_box = match &parts[..] {
            [only] => only
                .shape
                .as_cuboid()
                .map(|cuboid| (only.local, cuboid.half_extents.into())),
            _ => None,
        };
        Self {
            parts,
            centre,
            radius,
            lone_box,
        }
    }

    /// A solid of one shape.
    pub fn from_shape(shape: SharedShape) -> Self {
        Self::new(vec![Part {
            shape,
            local: Pose::identity(),
        }])
    }

    fn placed<'a>(
        &'a self,
        at: &'a Pose,
    ) -> impl Iterator<Item = (rapier3d::math::Pose, &'a dyn Shape)> {
        self.parts
            .iter()
            .map(move |part| ((at * part.local).into(), &*part.shape.0))
    }

    /// The point of the solid nearest to `to`: `to` itself if that is inside.
    pub fn closest_point(&self, at: &Pose, to: Vec3) -> Vec3 {
        if let Some((local, half)) = &self.lone_box {
            let pose = at * local;
            let inside = pose.inverse_transform_point(&to.into()).coords;
            return to + pose.rotation * (inside.sup(&-half).inf(half) - inside);
        }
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
        let options = ShapeCastOptions::with_max_time_of_impact(time);
        earliest(self.placed(at).flat_map(|(pose, shape)| {
            other
                .placed(other_at)
                .filter_map(move |(other_pose, other_shape)| {
                    let still = Default::default();
                    let cast = query::cast_shapes(
                        &pose,
                        still,
                        shape,
                        &other_pose,
                        velocity.into(),
                        other_shape,
                        options,
                    );
                    let hit = cast.ok()??;
                    Some(Touch {
                        time: hit.time_of_impact,
                        point: (pose * hit.witness1).into(),
                        normal: (pose.rotation * hit.normal1).into(),
                    })
                })
        }))
    }

    /// How deeply the two solids overlap, in metres, if they touch at all.
    pub fn overlap(&self, at: &Pose, (other, other_at): (&Solid, &Pose)) -> Option<f32> {
        let depths = self.placed(at).flat_map(|(pose, shape)| {
            other
                .placed(other_at)
                .filter_map(move |(other_pose, other_shape)| {
                    Some(
                        -query::contact(&pose, shape, &other_pose, other_shape, 0.0)
                            .ok()??
                            .dist,
                    )
                })
        });
        depths.reduce(f32::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::space::Quat;
    use fyrox::rand::{Rng, SeedableRng, rngs::StdRng};

    #[test]
    fn a_lone_box_has_the_closest_point_that_it_has_among_other_parts() {
        let mut random = StdRng::seed_from_u64(3);
        let mut vector = |most: f32| Vec3::from_fn(|_, _| random.gen_range(-most..most));
        let mut inside = 0;
        for _ in 0..2000 {
            let half = vector(2.0).abs();
            let [local, at] =
                [(); 2].map(|()| pose(vector(1.0), Quat::from_scaled_axis(vector(2.0))));
            let shape = SharedShape::cuboid(half.x, half.y, half.z);
            let (part, to) = (Part { shape, local }, vector(3.0));
            let [lone, twice] =
                [1, 2].map(|count| Solid::new(vec![part.clone(); count]).closest_point(&at, to));
            assert!((lone - twice).norm() < 1e-5, "{lone} {twice}");
            inside += usize::from(lone == to);
        }
        assert!(inside > 20, "{inside}");
    }
}
