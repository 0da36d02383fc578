//! Collider nodes as parry shapes. The engine keeps its own copies out of reach.

pub use super::solid::{Part, Solid, Touch};

use super::{
    space::{Frame, Pose, Vec3, lineage, pose, pose_of},
    terrain,
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{Collider, ColliderBuilder, ColliderShape, GeometrySource, InteractionGroups},
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage, VertexReadTrait},
        },
        node::Node,
        rigidbody::{RigidBody, RigidBodyType},
        terrain::Terrain,
        transform::TransformBuilder,
    },
};
use rapier3d::parry::shape::SharedShape;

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

/// Enables or disables each collider of a body as the next of `states` says, and returns what they were.
pub fn switch_colliders(
    graph: &mut Graph,
    body: Handle<RigidBody>,
    states: impl Iterator<Item = bool>,
) -> Vec<bool> {
    let handles: Vec<_> = colliders(graph, body).map(|(handle, _)| handle).collect();
    let switches = handles.into_iter().zip(states);
    switches
        .map(|(handle, state)| graph[handle].set_enabled(state))
        .collect()
}

/// Takes away a body's velocity and spin.
pub fn halt(body: &mut RigidBody) {
    body.set_lin_vel(Default::default());
    body.set_ang_vel(Default::default());
}

/// The body that a collider belongs to.
pub fn body_of<'a>(
    graph: &'a Graph,
    collider: &Collider,
) -> Option<(Handle<RigidBody>, &'a RigidBody)> {
    let body = graph.try_get_of_type::<RigidBody>(collider.parent()).ok()?;
    Some((collider.parent().to_variant(), body))
}

/// The velocity of a point of a body, in m/s. Any other node has none.
pub fn velocity_at(graph: &Graph, body: Handle<Node>, point: Vec3) -> Vec3 {
    let of =
        |body: &RigidBody| body.lin_vel() + body.ang_vel().cross(&(point - body.global_position()));
    graph.try_get_of_type(body).map_or(Vec3::zeros(), of)
}

/// The nearest rigid body at or above a node.
pub fn body_above(graph: &Graph, node: Handle<Node>) -> Option<Handle<RigidBody>> {
    let found = lineage(graph, node).find(|&above| graph[above].is_rigid_body());
    found.map(Handle::to_variant)
}

/// Whether a collider is on a static or kinematic body, which nothing can push.
pub fn is_fixed(graph: &Graph, collider: &Collider) -> bool {
    body_of(graph, collider).is_some_and(|(_, body)| body.body_type() != RigidBodyType::Dynamic)
}

/// Whether colliders in these groups meet.
pub fn groups_meet(a: InteractionGroups, b: InteractionGroups) -> bool {
    a.memberships.0 & b.filter.0 != 0 && b.memberships.0 & a.filter.0 != 0
}

/// A collider like this one, with its shape and its place `scale` times as large. A clone would not
/// do: what the original inherits from its prefab is left out of a save.
pub fn copy_collider(collider: &Collider, name: &str, scale: f32) -> ColliderBuilder {
    let local = collider.local_transform();
    let place = TransformBuilder::new()
        .with_local_position(**local.position() * scale)
        .with_local_rotation(**local.rotation());
    let base = BaseBuilder::new().with_name(name);
    ColliderBuilder::new(base.with_local_transform(place.build()))
        .with_shape(scaled(collider.shape(), scale))
        .with_sensor(collider.is_sensor())
        .with_friction(collider.friction())
        .with_collision_groups(collider.collision_groups())
        .with_solver_groups(collider.solver_groups())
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

/// The meshes that a shape is made from, if it is not a primitive or terrain.
pub fn mesh_sources(shape: &ColliderShape) -> &[GeometrySource] {
    match shape {
        ColliderShape::Trimesh(s) => &s.sources,
        ColliderShape::Polyhedron(s) => std::slice::from_ref(&s.geometry_source),
        _ => &[],
    }
}

/// The vertices of a mesh collider in its own space, three to a triangle.
fn mesh_corners(graph: &Graph, collider: &Collider) -> Vec<rapier3d::math::Vec3> {
    let (frame, sources) = (
        pose_of(graph, collider.handle()),
        mesh_sources(collider.shape()),
    );
    let corners = sources
        .iter()
        .flat_map(|source| corners_of(graph, source.0, &frame));
    corners.map(Into::into).collect()
}

/// The vertices of a mesh as seen from a `frame` in the world, three to a triangle.
#[doc(hidden)]
pub fn corners_of(graph: &Graph, mesh: Handle<Node>, frame: &Pose) -> Vec<Vec3> {
    let matrix = frame.inverse().to_homogeneous() * Frame::of(graph, mesh).matrix;
    let (mesh, mut corners) = (graph.try_get_of_type::<Mesh>(mesh), Vec::new());
    for surface in mesh.map_or(&[][..], Mesh::surfaces) {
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
                corners.extend([a, b, c]);
            }
        }
    }
    corners
}

/// The volume of the hull about some points, in cubic metres, if they have one.
#[doc(hidden)]
pub fn hull_volume(points: &[Vec3]) -> Option<f32> {
    let points: Vec<_> = points.iter().map(|&point| point.into()).collect();
    let hull = (points.len() > 3).then(|| SharedShape::convex_hull(&points))??;
    Some(hull.mass_properties(1.0).mass())
}

/// A collider's shape in its own space. A mesh keeps its hollows.
pub fn exact_shape(graph: &Graph, collider: &Collider) -> Option<SharedShape> {
    if let Some(terrain) = terrain_of(graph, collider) {
        return terrain::height_field(terrain);
    }
    if mesh_sources(collider.shape()).is_empty() {
        return Part::of(graph, collider, 1.0).map(|part| part.shape);
    }
    let corners = mesh_corners(graph, collider);
    let faces = (0..corners.len() as u32 / 3).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]);
    SharedShape::trimesh(corners, faces.collect()).ok()
}

fn terrain_of<'a>(graph: &'a Graph, collider: &Collider) -> Option<&'a Terrain> {
    match collider.shape() {
        ColliderShape::Heightfield(s) => graph.try_get_of_type(s.geometry_source.0).ok(),
        _ => None,
    }
}

/// Rises with each edit of the meshes or the terrain that a collider is made from.
pub fn edit_count(graph: &Graph, collider: &Collider) -> u64 {
    let meshes = mesh_sources(collider.shape()).iter();
    let meshes = meshes.flat_map(|source| graph.try_get_of_type::<Mesh>(source.0));
    let counts = meshes.flat_map(Mesh::surfaces).filter_map(|surface| {
        let data = surface.data_ref().data_ref();
        Some(data.as_loaded_ref()?.vertex_buffer.modifications_count())
    });
    counts
        .chain(terrain_of(graph, collider).map(terrain::edit_count))
        .sum()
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

/// The true mass of a body in kilograms: its `mass` field is only added to its colliders' mass.
pub fn body_mass(graph: &Graph, body: Handle<RigidBody>) -> f32 {
    body_mass_by(graph, body, |collider| {
        exact_shape(graph, collider).map_or(0.0, |shape| shape.mass_properties(1.0).mass())
    })
}

/// [`body_mass`] for a caller that knows each collider's `volume`, in cubic metres.
pub fn body_mass_by(
    graph: &Graph,
    body: Handle<RigidBody>,
    mut volume: impl FnMut(&Collider) -> f32,
) -> f32 {
    let enabled = colliders(graph, body).filter(|(_, collider)| collider.is_enabled());
    // The engine's docs say that no density means none; it means 1 kg/m³.
    let masses = enabled.map(|(_, collider)| volume(collider) * collider.density().unwrap_or(1.0));
    masses.sum::<f32>() + graph.try_get(body).map_or(0.0, RigidBody::mass)
}

impl Solid {
    /// How deeply it overlaps a body, in metres, if they touch at all.
    pub fn overlap_with(&self, at: &Pose, graph: &Graph, body: Handle<RigidBody>) -> Option<f32> {
        self.overlap(at, (&Self::of(graph, body), &pose_of(graph, body)))
    }

    /// The solid colliders of `body`.
    pub fn of(graph: &Graph, body: Handle<RigidBody>) -> Self {
        let parts = solids(graph, body).filter_map(|(_, c)| Part::of(graph, c, 1.0));
        Self::new(parts.collect())
    }
}
