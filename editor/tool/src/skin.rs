//! A scene's meshes, read once, and skinned for any moment.

use fyrox::{
    core::{algebra::Matrix4, pool::Handle},
    graph::SceneGraph,
    scene::{
        graph::Graph,
        mesh::{
            Mesh,
            buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
            surface::Surface,
        },
        node::Node,
    },
};
use knockabout_support::scene::space::Vec3;

struct Vertex {
    position: Vec3,
    normal: Vec3,
    /// Places in [`Skin::bones`], each with its weight.
    bones: [(usize, f32); 4],
}

/// A vertex at one moment, in the world.
#[derive(Clone, Copy)]
pub struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    /// The node that moves it most.
    pub bone: Handle<Node>,
}

/// Each bone's matrix at one moment.
pub type Matrices = Vec<Matrix4<f32>>;

#[derive(Default)]
pub struct Skin {
    /// Each node that moves a vertex, and its inverse bind matrix.
    bones: Vec<(Handle<Node>, Matrix4<f32>)>,
    vertices: Vec<Vertex>,
    pub triangles: Vec<[usize; 3]>,
}

impl Skin {
    pub fn read(graph: &Graph) -> Self {
        let mut skin = Self::default();
        for (handle, node) in graph
            .pair_iter()
            .filter(|(_, node)| node.global_visibility())
        {
            for surface in node.cast::<Mesh>().into_iter().flat_map(Mesh::surfaces) {
                skin.add(graph, handle, surface);
            }
        }
        skin
    }

    fn add(&mut self, graph: &Graph, mesh: Handle<Node>, surface: &Surface) {
        let (own, first, data) = (self.bones.len(), self.vertices.len(), surface.data());
        let data = data.data_ref();
        let Some(data) = data.as_loaded_ref() else {
            return;
        };
        self.bones.push((mesh, Matrix4::identity()));
        self.bones.extend(
            surface
                .bones()
                .iter()
                .map(|&bone| match graph.try_get_node(bone) {
                    Ok(node) => (bone, node.inv_bind_pose_transform()),
                    Err(_) => (mesh, Matrix4::identity()),
                }),
        );
        let last = self.bones.len() - 1;
        for vertex in data.vertex_buffer.iter() {
            let indices = vertex
                .read_4_u8(Usage::BoneIndices)
                .ok()
                .filter(|_| last > own);
            let weighted = indices.zip(vertex.read_4_f32(Usage::BoneWeight).ok());
            self.vertices.push(Vertex {
                position: vertex.read_3_f32(Usage::Position).unwrap_or_default(),
                normal: vertex.read_3_f32(Usage::Normal).unwrap_or_default(),
                bones: std::array::from_fn(|at| match weighted {
                    Some((bones, weights)) => (last.min(own + 1 + bones[at] as usize), weights[at]),
                    None => (own, 0.25),
                }),
            });
        }
        let corners = data
            .geometry_buffer
            .iter()
            .map(|face| face.0.map(|at| first + at as usize));
        let count = self.vertices.len();
        (self.triangles).extend(corners.filter(|face| face.iter().all(|&at| at < count)));
    }

    /// As the scene is drawn now.
    pub fn matrices(&self, graph: &Graph) -> Matrices {
        let matrix = |(bone, bind): &(Handle<Node>, Matrix4<f32>)| {
            (graph.try_get_node(*bone)).map_or(*bind, |bone| bone.global_transform() * bind)
        };
        self.bones.iter().map(matrix).collect()
    }

    pub fn corners<'a>(&'a self, matrices: &'a Matrices) -> impl Iterator<Item = Corner> + 'a {
        self.vertices.iter().map(|vertex| {
            let parts = vertex
                .bones
                .iter()
                .map(|&(bone, weight)| matrices[bone] * weight);
            let matrix: Matrix4<f32> = parts.sum();
            let heaviest = vertex.bones.iter().max_by(|a, b| a.1.total_cmp(&b.1));
            Corner {
                position: (matrix * vertex.position.push(1.0)).xyz(),
                normal: (matrix * vertex.normal.push(0.0)).xyz().normalize(),
                bone: self.bones[heaviest.map_or(0, |bone| bone.0)].0,
            }
        })
    }
}
