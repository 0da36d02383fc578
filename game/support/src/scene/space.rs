//! Where nodes are now.
//!
//! In a script, a node's global transform is a tick old, and the engine's way from a matrix to a
//! rotation can fail. These functions compose the local transforms, and keep rotations as
//! quaternions throughout.
//!
//! A negative scale can mirror a node, which no rotation expresses. A mirrored node's rotation here
//! is the one that follows a flip of its own X axis.

use super::mirror;
use fyrox::{
    core::{
        algebra::{Isometry3, Matrix3, Matrix4, Point3, Rotation3, UnitQuaternion, Vector3},
        pool::{Handle, ObjectOrVariant},
        visitor::prelude::*,
    },
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, node::Node, transform::Transform},
};

/// A point or a direction.
pub type Vec3 = Vector3<f32>;
/// A rotation.
pub type Quat = UnitQuaternion<f32>;
/// A position and a rotation.
pub type Pose = Isometry3<f32>;

/// A node's place in the world.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// From the node's space to the world's, scale included.
    pub matrix: Matrix4<f32>,
    /// The rotation alone.
    pub rotation: Quat,
    /// Whether a negative scale, here or above, mirrors it.
    pub mirrored: bool,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            matrix: Matrix4::identity(),
            rotation: Quat::identity(),
            mirrored: false,
        }
    }
}

impl Frame {
    /// The frame of `node` as of this moment. A missing node is at the origin.
    pub fn of(graph: &Graph, node: Handle<Node>) -> Self {
        match graph.try_get_node(node) {
            Ok(node) => Self::of(graph, node.parent()).child(node.local_transform()),
            Err(_) => Self::default(),
        }
    }

    /// The frame of the parent of `node`.
    pub fn above(graph: &Graph, node: Handle<Node>) -> Self {
        let parent = lineage(graph, node).nth(1);
        Self::of(graph, parent.unwrap_or_default())
    }

    /// The frame of a child that has this local transform.
    #[inline]
    pub fn child(&self, local: &Transform) -> Self {
        let mut turn =
            **local.pre_rotation() * **local.rotation() * local.post_rotation().inverse();
        if let Some(half_turn) = mirror::half_turn(local.scale()) {
            turn *= half_turn;
        }
        Self {
            matrix: self.matrix * local.matrix(),
            rotation: self.rotation * self.own(turn),
            mirrored: self.mirrored != (local.scale().product() < 0.0),
        }
    }

    /// Converts a turn between the node's own axes and those of its `rotation`, either way.
    #[inline]
    fn own(&self, turn: Quat) -> Quat {
        if self.mirrored {
            mirror::rotation(&turn)
        } else {
            turn
        }
    }

    /// The origin, in world space.
    #[inline]
    pub fn position(&self) -> Vec3 {
        self.matrix.column(3).xyz()
    }

    /// The position and rotation, without the scale.
    #[inline]
    pub fn pose(&self) -> Pose {
        pose(self.position(), self.rotation)
    }

    /// A point of the node's space, in the world's.
    pub fn point(&self, local: Vec3) -> Vec3 {
        self.matrix.transform_point(&local.into()).coords
    }

    /// The scale along each of the node's axes.
    pub fn scales(&self) -> Vec3 {
        Vec3::from_fn(|axis, _| self.matrix.column(axis).xyz().norm())
    }

    /// The scale that gives a child the world's size and handedness.
    pub fn unscaling(&self) -> Vec3 {
        let scale = self.scales().map(f32::recip);
        if self.mirrored {
            mirror::vector(scale)
        } else {
            scale
        }
    }

    /// The local position and rotation that put a child, now at `local`, at `world`.
    pub fn localise(&self, local: &Transform, world: &Pose) -> (Vec3, Quat) {
        let inverse = self.matrix.try_inverse().unwrap_or_default();
        let position = inverse.transform_point(&world.translation.vector.into());
        let pivots = local.matrix().column(3).xyz() - **local.position();
        let mut turn = self.own(self.rotation.inverse() * world.rotation);
        if let Some(half_turn) = mirror::half_turn(local.scale()) {
            turn *= half_turn;
        }
        let rotation = local.pre_rotation().inverse() * turn * **local.post_rotation();
        (position.coords - pivots, renormalised(rotation))
    }
}

/// A pose that can be saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Place {
    /// In metres.
    pub position: Vec3,
    /// Its turn.
    pub rotation: Quat,
}

impl Place {
    /// A node's local position and rotation.
    #[inline]
    pub fn of(local: &Transform) -> Self {
        Self {
            position: **local.position(),
            rotation: **local.rotation(),
        }
    }

    /// Makes this the node's local position and rotation.
    pub fn apply(&self, node: &mut Base) {
        node.local_transform_mut()
            .set_position(self.position)
            .set_rotation(self.rotation);
    }

    /// The same as a pose.
    pub fn pose(&self) -> Pose {
        self.scaled(1.0)
    }

    /// The pose with its position multiplied by `scale`.
    pub fn scaled(&self, scale: f32) -> Pose {
        pose(self.position * scale, self.rotation)
    }
}

impl From<Pose> for Place {
    fn from(pose: Pose) -> Self {
        Self {
            position: pose.translation.vector,
            rotation: pose.rotation,
        }
    }
}

/// A pose from its parts.
#[inline]
pub fn pose(position: Vec3, rotation: Quat) -> Pose {
    Pose::from_parts(position.into(), rotation)
}

/// A point carried by a pose.
#[inline]
pub fn point(pose: &Pose, local: Vec3) -> Vec3 {
    (pose * Point3::from(local)).coords
}

/// Removes the drift in length that products of rotations gather.
#[inline]
pub fn renormalised(rotation: Quat) -> Quat {
    Quat::new_normalize(rotation.into_inner())
}

/// The rotation as axis times angle in radians, the short way round. Exact near zero, too.
#[inline]
pub fn rotation_vector(rotation: &Quat) -> Vec3 {
    let sine = rotation.imag().norm();
    if sine < 1e-12 {
        return Vec3::zeros();
    }
    let angle = 2.0 * sine.atan2(rotation.w.abs());
    rotation.imag() * (angle / sine).copysign(rotation.w)
}

/// The angle between two rotations, in radians.
pub fn angle_between(a: &Quat, b: &Quat) -> f32 {
    rotation_vector(&(a.inverse() * b)).norm()
}

/// The rotation `share` of the short way from `from` to `to`.
#[inline]
pub fn blend(from: &Quat, to: &Quat, share: f32) -> Quat {
    from * Quat::from_scaled_axis(rotation_vector(&(from.inverse() * to)) * share)
}

/// The pose in a matrix that may be scaled, in closed form.
pub fn pose_of_matrix(matrix: &Matrix4<f32>) -> Pose {
    let unit = |v: Vec3, fallback| v.try_normalize(1e-20).unwrap_or(fallback);
    let flip = if mirror::is_mirrored(matrix) {
        -1.0
    } else {
        1.0
    };
    let x = unit(matrix.column(0).xyz() * flip, Vec3::x());
    let z = unit(x.cross(&matrix.column(1).xyz()), Vec3::z());
    let basis = Rotation3::from_matrix_unchecked(Matrix3::from_columns(&[x, z.cross(&x), z]));
    pose(matrix.column(3).xyz(), renormalised(basis.into()))
}

/// The position and rotation of a node in the world, as of this moment.
pub fn pose_of(graph: &Graph, node: Handle<impl ObjectOrVariant<Node>>) -> Pose {
    Frame::of(graph, node.to_base()).pose()
}

/// Moves a node to a pose in the world.
pub fn place(graph: &mut Graph, node: Handle<Node>, world: &Pose) {
    let parent = Frame::above(graph, node);
    if let Ok(node) = graph.try_get_node_mut(node) {
        let (position, rotation) = parent.localise(node.local_transform(), world);
        Place { position, rotation }.apply(node);
    }
}

/// Gives a node a new parent, and leaves it where it is and as large as it is.
pub fn reparent(graph: &mut Graph, node: Handle<Node>, parent: Handle<Node>) {
    let before = Frame::of(graph, node);
    let [old, new] = [Frame::above(graph, node), Frame::of(graph, parent)];
    let ratio = old.scales().component_div(&new.scales());
    graph.link_nodes(node, parent);
    if (ratio - Vec3::repeat(1.0)).amax() > 1e-4 {
        let scale = graph[node].local_transform().scale().component_mul(&ratio);
        graph[node].set_scale(scale);
    }
    place(graph, node, &before.pose());
}

/// `node`, then its parent, and so on up.
pub fn lineage(graph: &Graph, node: Handle<Node>) -> impl Iterator<Item = Handle<Node>> + '_ {
    let parent = move |node: &Handle<Node>| Some(graph.try_get_node(*node).ok()?.parent());
    std::iter::successors(Some(node), parent).take_while(|node| graph.is_valid_handle(*node))
}

/// Whether `node` is `ancestor` or somewhere below it.
pub fn is_under(graph: &Graph, node: Handle<Node>, ancestor: Handle<Node>) -> bool {
    lineage(graph, node).any(|above| above == ancestor)
}

/// Whether `node` and all above it are enabled. The engine's own answer is a tick old.
pub fn is_enabled(graph: &Graph, node: Handle<Node>) -> bool {
    lineage(graph, node).all(|above| graph[above].is_enabled())
}

/// Whether every coordinate is a finite number.
pub fn is_finite(vector: &Vec3) -> bool {
    vector.iter().all(|c| c.is_finite())
}

/// The vector with no height.
pub fn flat(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// The turn about the vertical that faces +Z along `direction`.
pub fn yaw_towards(direction: Vec3) -> Quat {
    Quat::from_axis_angle(&Vec3::y_axis(), direction.x.atan2(direction.z))
}

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::scene::transform::TransformBuilder;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn vector() -> impl Strategy<Value = Vec3> {
        prop::array::uniform3(-3.0_f32..3.0).prop_map(Vec3::from)
    }

    fn signs() -> impl Strategy<Value = Vec3> {
        prop::array::uniform3(prop::sample::select(&[-1.0_f32, 1.0][..])).prop_map(Vec3::from)
    }

    fn rotation() -> impl Strategy<Value = Quat> {
        vector().prop_map(Quat::from_scaled_axis)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_rotation_vector_is_the_short_way_to_the_same_rotation(turn in rotation()) {
            let vector = rotation_vector(&turn);
            prop_assert!(vector.norm() <= std::f32::consts::PI + 1e-5);
            prop_assert!(angle_between(&Quat::from_scaled_axis(vector), &turn) < 1e-5);
        }

        #[test]
        fn a_child_with_pre_and_post_rotations_lands_where_the_engine_draws_it(
            turns in prop::array::uniform4(rotation()), at in vector(), scale in 0.01_f32..3.0,
            signs in prop::array::uniform2(signs()),
        ) {
            let parent = TransformBuilder::new()
                .with_local_rotation(turns[0])
                .with_local_scale(signs[0] * scale);
            let parent = Frame::default().child(&parent.build());
            let mut local =
                TransformBuilder::new().with_pre_rotation(turns[1]).with_post_rotation(turns[2]).build();
            local.set_scale(signs[1]);
            let (position, rotation) = parent.localise(&local, &pose(at, turns[3]));
            local.set_position(position).set_rotation(rotation);
            let drawn = pose_of_matrix(&(parent.matrix * local.matrix()));
            prop_assert!((drawn.translation.vector - at).norm() < 1e-4);
            prop_assert!(angle_between(&drawn.rotation, &turns[3]) < 1e-4);
            let frame = parent.child(&local);
            prop_assert!(angle_between(&frame.rotation, &turns[3]) < 1e-4);
            prop_assert_eq!(frame.mirrored, mirror::is_mirrored(&frame.matrix));
        }
    }
}
