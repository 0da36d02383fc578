//! A model's skeleton and skin in the pose that they were bound in, which need not be the pose
//! that the file shows.

use super::{RigError, coats::Coats};
use crate::skeleton::anatomy::Segment;
use fyrox::{
    core::{
        algebra::{Matrix3, Matrix4},
        math::Matrix4Ext,
    },
    fxhash::FxHashSet,
    scene::mesh::{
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

/// One of the skin's bones, and what takes a vertex that follows it into the world.
type Binding = Option<(usize, Matrix4<f32>)>;

impl Skin {
    /// The skeleton also takes in the bones in `wanted`, though they may move nothing.
    pub fn read(
        graph: &Graph,
        model: Handle<Node>,
        wanted: &[Handle<Node>],
    ) -> Result<Self, RigError> {
        let no_skeleton = || RigError::NoSkeleton(name_of(graph, model).to_owned());
        graph.try_get_node(model).map_err(|_| no_skeleton())?;
        let coats = Coats::under(graph, model);
        let mut bones: Vec<_> = coats
            .bones()
            .filter(|&bone| graph.is_valid_handle(bone))
            .collect();
        let depth = |&&bone: &&Handle<Node>| lineage(graph, bone).count();
        let first = *bones.iter().min_by_key(depth).ok_or_else(no_skeleton)?;
        bones.extend(wanted.iter().filter(|&&bone| graph.is_valid_handle(bone)));
        let holds_all = |&node: &Handle<Node>| bones.iter().all(|&b| is_under(graph, b, node));
        let top = lineage(graph, first).find(holds_all).unwrap_or(first);
        let on_the_way: FxHashSet<_> = bones.iter().flat_map(|&b| lineage(graph, b)).collect();
        let nodes = graph.traverse_handle_iter(top);
        let mut skin = Self {
            nodes: nodes.filter(|node| on_the_way.contains(node)).collect(),
            ..Self::default()
        };
        let (matrices, spaces) = skin.bind(graph, &coats, first);
        for (&handle, matrix) in skin.nodes.iter().zip(&matrices) {
            let (node, position) = (&graph[handle], matrix.position());
            if !is_finite(&position) {
                return Err(RigError::BadBone(node.name_owned()));
            }
            skin.segments.push(Segment {
                name: node.name_owned(),
                parent: skin.index_of(node.parent()),
                position,
                flesh: 0.0,
                centre: position,
            });
            skin.poses.push(pose_of_matrix(matrix));
        }
        for coat in &coats.skinned {
            let bindings = coat
                .surface
                .bones()
                .iter()
                .zip(&coat.bones)
                .map(|(&own, &bone)| {
                    let at = skin.index_of(bone)?;
                    let by_itself = || matrices[at] * graph[own].inv_bind_pose_transform();
                    Some((
                        at,
                        spaces[at].filter(|_| own == bone).unwrap_or_else(by_itself),
                    ))
                });
            let bindings: Vec<_> = bindings.collect();
            skin.sample(coat.surface, &bindings);
        }
        for &(mesh, bone) in &coats.rigid {
            let below = lineage(graph, mesh.handle()).take_while(|&node| node != bone);
            let local = below.fold(Matrix4::identity(), |all, node| {
                graph[node].local_transform().matrix() * all
            });
            let binding = skin.index_of(bone).map(|at| (at, matrices[at] * local));
            mesh.surfaces()
                .iter()
                .for_each(|surface| skin.sample(surface, &[binding]));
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

    pub fn index_of(&self, node: Handle<Node>) -> Option<usize> {
        self.nodes.iter().position(|&other| other == node)
    }

    /// Each bone's matrix in the bind pose, and what takes its skin's vertices into the world. Each skin
    /// may have been modelled in a space of its own, which the first of its bones to be placed tells.
    fn bind(
        &self,
        graph: &Graph,
        coats: &Coats,
        first: Handle<Node>,
    ) -> (Vec<Matrix4<f32>>, Vec<Option<Matrix4<f32>>>) {
        let skins: Vec<_> = coats
            .skinned
            .iter()
            .filter(|_| coats.has_bind_pose)
            .map(|coat| coat.surface.bones())
            .collect();
        let main = upright(Frame::of(graph, first).matrix * graph[first].inv_bind_pose_transform());
        let mut known: Vec<_> = skins
            .iter()
            .map(|bones| bones.contains(&first).then_some(main))
            .collect();
        let (mut matrices, mut spaces) = (Vec::<Matrix4<f32>>::new(), Vec::new());
        for &handle in &self.nodes {
            let node = &graph[handle];
            let unbind = node.inv_bind_pose_transform();
            let own = || (0..skins.len()).filter(|&skin| skins[skin].contains(&handle));
            let space = own().find_map(|skin| known[skin]);
            let matrix = match (
                space.zip(unbind.try_inverse()),
                self.index_of(node.parent()),
            ) {
                (Some((space, bound)), _) => space * bound,
                (None, Some(parent)) => matrices[parent] * node.local_transform().matrix(),
                (None, None) => Frame::of(graph, handle).matrix,
            };
            own().for_each(|skin| _ = known[skin].get_or_insert(matrix * unbind));
            matrices.push(matrix);
            spaces.push(space);
        }
        (matrices, spaces)
    }

    /// A surface with no bones follows the first binding.
    fn sample(&mut self, surface: &Surface, bindings: &[Binding]) {
        let guard = surface.data_ref().data_ref();
        let Some(data) = guard.as_loaded_ref() else {
            return;
        };
        let binding = |index: u8| *bindings.get(usize::from(index))?;
        let read = data.vertex_buffer.iter().map(|vertex| {
            let (indices, weights) = match surface.bones() {
                [] => ([0; 4].into(), [1.0, 0.0, 0.0, 0.0].into()),
                _ => (
                    vertex.read_4_u8(Usage::BoneIndices).ok()?,
                    vertex.read_4_f32(Usage::BoneWeight).ok()?,
                ),
            };
            let position = vertex.read_3_f32(Usage::Position).ok()?;
            let position = binding(indices[weights.imax()])?
                .1
                .transform_point(&position.into())
                .coords;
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
                    let (bone, area) = (binding(index)?.0, area * weight);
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
