//! A model's skeleton and skin in the pose that they were bound in, which need not be the pose
//! that the file shows.

use super::RigError;
use crate::skeleton::anatomy::Segment;
use fyrox::{
    core::{
        algebra::{Matrix3, Matrix4},
        math::Matrix4Ext,
    },
    fxhash::FxHashSet,
    scene::mesh::{
        Mesh,
        buffer::{VertexAttributeUsage as Usage, VertexReadTrait},
        surface::Surface,
    },
};
use knockabout_support::{
    prelude::*,
    scene::{script::name_of, space::pose_of_matrix},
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
#[derive(Default)]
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
        let nodes = graph.traverse_iter(model);
        let meshes = nodes.filter_map(|(_, node)| node.cast::<Mesh>());
        let mut surfaces: Vec<_> = meshes.flat_map(Mesh::surfaces).collect();
        surfaces.retain(|surface| !surface.bones().is_empty());
        let mut bones: Vec<_> = surfaces.iter().flat_map(|s| s.bones()).copied().collect();
        bones.retain(|&bone| graph.is_valid_handle(bone));
        let depth = |&&bone: &&Handle<Node>| lineage(graph, bone).count();
        let first = *bones.iter().min_by_key(depth).ok_or_else(no_skeleton)?;
        let holds_all = |&node: &Handle<Node>| bones.iter().all(|&b| is_under(graph, b, node));
        let top = lineage(graph, first).find(holds_all).unwrap_or(first);
        let on_the_way: FxHashSet<_> = bones.iter().flat_map(|&b| lineage(graph, b)).collect();
        let nodes = graph.traverse_handle_iter(top);
        let nodes = nodes.filter(|node| on_the_way.contains(node));

        let to_world =
            upright(Frame::of(graph, first).matrix * graph[first].inv_bind_pose_transform());
        let mut skin = Self {
            nodes: nodes.collect(),
            ..Self::default()
        };
        let mut matrices: Vec<Matrix4<f32>> = Vec::new();
        for &handle in &skin.nodes {
            let node = &graph[handle];
            let parent = skin.nodes.iter().position(|&other| other == node.parent());
            let bound = node.inv_bind_pose_transform().try_inverse();
            let bound = bound.filter(|_| bones.contains(&handle));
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
        let index_of = |bone| self.nodes.iter().position(|node| node == bone);
        let bones: Vec<_> = surface.bones().iter().map(index_of).collect();
        let guard = surface.data_ref().data_ref();
        let Some(data) = guard.as_loaded_ref() else {
            return;
        };
        let read = data.vertex_buffer.iter().map(|vertex| {
            let position = vertex.read_3_f32(Usage::Position).ok()?;
            let position = to_world.transform_point(&position.into()).coords;
            let indices = vertex.read_4_u8(Usage::BoneIndices).ok()?;
            let weights = vertex.read_4_f32(Usage::BoneWeight).ok()?;
            is_finite(&position).then_some((position, indices, weights))
        });
        let vertices: Vec<_> = read.collect();
        let position = |corner: usize| Some(vertices.get(corner)?.as_ref()?.0);
        let mut areas = vec![0.0; vertices.len()];
        for triangle in data.geometry_buffer.iter() {
            let corners = triangle.0.map(|corner| corner as usize);
            if let [Some(a), Some(b), Some(c)] = corners.map(position) {
                let third = (b - a).cross(&(c - a)).norm() / 6.0;
                corners.into_iter().for_each(|at| areas[at] += third);
            }
        }
        let vertices = vertices.into_iter().zip(areas);
        for ((position, indices, weights), area) in vertices.filter_map(|(v, a)| Some((v?, a))) {
            let influences = indices.iter().zip(&weights);
            self.samples
                .extend(influences.filter_map(|(&index, &weight)| {
                    let (bone, area) = ((*bones.get(usize::from(index))?)?, area * weight);
                    (weight >= INFLUENCE && area.is_normal()).then_some(Sample {
                        bone,
                        position,
                        area,
                    })
                }));
        }
    }

    /// The size of the box about the skin.
    pub fn extent(&self) -> Vec3 {
        let positions = || self.samples.iter().map(|sample| sample.position);
        let low = positions().reduce(|a, b| a.inf(&b));
        let high = positions().reduce(|a, b| a.sup(&b));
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
