//! A model's skeleton and skin in the pose that they were bound in, which need not be the pose
//! that the file shows.

use super::{RigError, anatomy::Segment};
use fyrox::{
    core::{
        algebra::{Matrix3, Matrix4},
        math::Matrix4Ext,
        pool::Handle,
    },
    fxhash::FxHashSet,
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
use knockabout_support::{
    script::name_of,
    space::{Frame, Pose, Vec3, is_finite, is_under, lineage, pose_of_matrix},
};

/// A vertex counts for each bone that moves it at least this much.
const INFLUENCE: f32 = 0.25;

/// A patch of skin.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub bone: usize,
    pub position: Vec3,
    pub area: f32,
}

/// In world space, with bones in the order of [`Segment`]s.
pub struct Skin {
    pub nodes: Vec<Handle<Node>>,
    pub poses: Vec<Pose>,
    pub segments: Vec<Segment>,
    pub samples: Vec<Sample>,
}

impl Skin {
    pub fn read(graph: &Graph, model: Handle<Node>) -> Result<Self, RigError> {
        let no_skeleton = || RigError::NoSkeleton(name_of(graph, model).to_owned());
        graph.try_get_node(model).map_err(|_| no_skeleton())?;
        let meshes = graph
            .traverse_iter(model)
            .filter_map(|(_, node)| node.cast::<Mesh>());
        let surfaces: Vec<_> = meshes
            .flat_map(Mesh::surfaces)
            .filter(|s| !s.bones().is_empty())
            .collect();
        let listed = || {
            surfaces
                .iter()
                .flat_map(|s| s.bones())
                .copied()
                .filter(|&b| graph.is_valid_handle(b))
        };
        let bones: FxHashSet<_> = listed().collect();
        let first = listed()
            .min_by_key(|&bone| lineage(graph, bone).count())
            .ok_or_else(no_skeleton)?;
        let top = lineage(graph, first)
            .find(|&node| bones.iter().all(|&bone| is_under(graph, bone, node)));
        let on_the_way: FxHashSet<_> = bones
            .iter()
            .flat_map(|&bone| lineage(graph, bone))
            .collect();
        let nodes = graph
            .traverse_handle_iter(top.ok_or_else(no_skeleton)?)
            .filter(|node| on_the_way.contains(node));

        let to_world =
            upright(Frame::of(graph, first).matrix * graph[first].inv_bind_pose_transform());
        let mut skin = Self {
            nodes: nodes.collect(),
            poses: Vec::new(),
            segments: Vec::new(),
            samples: Vec::new(),
        };
        let mut matrices: Vec<Matrix4<f32>> = Vec::new();
        for &handle in &skin.nodes {
            let node = &graph[handle];
            let parent = skin.nodes.iter().position(|&other| other == node.parent());
            let bound = bones
                .contains(&handle)
                .then(|| node.inv_bind_pose_transform().try_inverse())
                .flatten();
            let matrix = match (bound, parent) {
                (Some(bound), _) => to_world * bound,
                (None, Some(parent)) => matrices[parent] * node.local_transform().matrix(),
                (None, None) => Frame::of(graph, handle).matrix,
            };
            let position = matrix.position();
            if !is_finite(&position) {
                return Err(RigError::BadBone(node.name_owned()));
            }
            skin.segments.push(Segment {
                name: node.name_owned(),
                parent,
                position,
                flesh: 0.0,
                centre: position,
            });
            skin.poses.push(pose_of_matrix(&matrix));
            matrices.push(matrix);
        }
        for surface in surfaces {
            skin.sample(surface, &to_world);
        }
        for sample in &skin.samples {
            let segment = &mut skin.segments[sample.bone];
            segment.flesh += sample.area;
            segment.centre = segment
                .centre
                .lerp(&sample.position, sample.area / segment.flesh);
        }
        if skin.samples.is_empty() {
            Err(no_skeleton())
        } else {
            Ok(skin)
        }
    }

    fn sample(&mut self, surface: &Surface, to_world: &Matrix4<f32>) {
        let bones: Vec<_> = surface
            .bones()
            .iter()
            .map(|bone| self.nodes.iter().position(|node| node == bone))
            .collect();
        let guard = surface.data_ref().data_ref();
        let Some(data) = guard.as_loaded_ref() else {
            return;
        };
        let read = data.vertex_buffer.iter().map(|vertex| {
            let position = to_world
                .transform_point(&vertex.read_3_f32(Usage::Position).ok()?.into())
                .coords;
            let skinning = (
                vertex.read_4_u8(Usage::BoneIndices).ok()?,
                vertex.read_4_f32(Usage::BoneWeight).ok()?,
            );
            is_finite(&position).then_some((position, skinning))
        });
        let vertices: Vec<_> = read.collect();
        let mut areas = vec![0.0; vertices.len()];
        for triangle in data.geometry_buffer.iter() {
            if let [Some(a), Some(b), Some(c)] = triangle
                .0
                .map(|corner| Some(vertices.get(corner as usize)?.as_ref()?.0))
            {
                let third = (b - a).cross(&(c - a)).norm() / 6.0;
                triangle
                    .0
                    .into_iter()
                    .for_each(|corner| areas[corner as usize] += third);
            }
        }
        for ((position, (indices, weights)), area) in vertices
            .into_iter()
            .zip(areas)
            .filter_map(|(v, a)| Some((v?, a)))
        {
            for (&index, &weight) in indices.iter().zip(weights.iter()) {
                let area = area * weight;
                if let Some(&Some(bone)) = bones
                    .get(usize::from(index))
                    .filter(|_| weight >= INFLUENCE && area.is_normal())
                {
                    self.samples.push(Sample {
                        bone,
                        position,
                        area,
                    });
                }
            }
        }
    }

    /// The size of the box about the skin.
    pub fn extent(&self) -> Vec3 {
        let positions = || self.samples.iter().map(|sample| sample.position);
        let (low, high) = (
            positions().reduce(|a, b| a.inf(&b)),
            positions().reduce(|a, b| a.sup(&b)),
        );
        high.unwrap_or_default() - low.unwrap_or_default()
    }
}

/// Takes out a lean of the top bone, so that a crouching default pose does not tilt the bind pose.
fn upright(mut matrix: Matrix4<f32>) -> Matrix4<f32> {
    let basis = matrix.basis();
    let up = (basis.transpose() * Vec3::y()).normalize();
    let nearest = basis * Vec3::ith(up.iamax(), up[up.iamax()].signum());
    let turn = fyrox::core::algebra::Rotation3::rotation_between(&nearest, &Vec3::y());
    let level: Matrix3<f32> = turn.map_or(basis, |turn| turn * basis);
    matrix.fixed_view_mut::<3, 3>(0, 0).copy_from(&level);
    matrix
}
