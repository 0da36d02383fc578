//! Floors, terrain and meshes for the characters' cases.

use fyrox::{
    core::{algebra::Vector2, math::TriangleDefinition},
    scene::{
        base::BaseBuilder,
        collider::{ColliderBuilder, ColliderShape, GeometrySource},
        graph::Graph,
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        rigidbody::{RigidBodyBuilder, RigidBodyType},
        terrain::TerrainBuilder,
    },
};
use tests::{
    Handle, RigidBody, Vec3,
    stage::{add_box, at},
    v,
};

/// The width of a terrain, in metres.
const TERRAIN: f32 = 64.0;

/// A box whose top is at a height of 0, from -50 to 150 m along X and Z.
pub fn add_floor(graph: &mut Graph) {
    let (centre, size) = (v(50.0, -1.0, 50.0), v(200.0, 2.0, 200.0));
    add_box(graph, "Floor", centre, size, RigidBodyType::Static);
}

/// A height field with cells of 0.5 m. It is rough within 18 m of `centre`, and then rises to 4 m.
pub fn add_terrain(graph: &mut Graph, centre: Vec3) {
    let terrain = TerrainBuilder::new(BaseBuilder::new())
        .with_chunk_size(Vector2::repeat(TERRAIN))
        .with_width_chunks(0..1)
        .with_length_chunks(0..1)
        // 128 cells, and the engine's margin.
        .with_height_map_size(Vector2::repeat(131))
        .build(graph);
    graph[terrain].for_each_height_map_pixel(|height, place| {
        let from_centre = place.add_scalar(-TERRAIN / 2.0).amax();
        *height = 0.03 * place.x.sin() * place.y.cos() + 0.3 * (from_centre - 18.0).max(0.0);
    });
    let shape = ColliderShape::heightfield(GeometrySource(terrain.to_base()));
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(shape)
        .build(graph);
    RigidBodyBuilder::new(
        at("Terrain", centre)
            .with_child(terrain)
            .with_child(collider),
    )
    .with_body_type(RigidBodyType::Static)
    .build(graph);
}

/// A grid with two triangles in each cell. `corner` places the corner in a column and a row.
pub fn sheet([columns, rows]: [u32; 2], corner: impl Fn(f32, f32) -> Vec3) -> SurfaceData {
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for row in 0..=rows {
        for column in 0..=columns {
            let here = vertices.len() as u32;
            let position = corner(column as f32, row as f32);
            vertices.push(StaticVertex::from_pos_uv(position, Vector2::zeros()));
            if row < rows && column < columns {
                let next_row = here + columns + 1;
                triangles.push(TriangleDefinition([here, next_row, here + 1]));
                triangles.push(TriangleDefinition([here + 1, next_row, next_row + 1]));
            }
        }
    }
    let vertices = VertexBuffer::new(vertices.len(), vertices).expect("the layout is the engine's");
    SurfaceData::new(vertices, TriangleBuffer::new(triangles))
}

pub fn trimesh(mesh: GeometrySource) -> ColliderShape {
    ColliderShape::trimesh(vec![mesh])
}

/// A body whose collider `shape` makes from a mesh.
pub fn add_mesh_body(
    graph: &mut Graph,
    base: BaseBuilder,
    body_type: RigidBodyType,
    data: SurfaceData,
    shape: fn(GeometrySource) -> ColliderShape,
) -> Handle<RigidBody> {
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(data)).build();
    let mesh = MeshBuilder::new(BaseBuilder::new())
        .with_surfaces(vec![surface])
        .build(graph);
    let collider = ColliderBuilder::new(BaseBuilder::new())
        .with_shape(shape(GeometrySource(mesh.to_base())))
        .build(graph);
    let body = RigidBodyBuilder::new(base.with_child(mesh).with_child(collider))
        .with_body_type(body_type)
        .build(graph);
    graph.update_hierarchical_data();
    body
}
