//! Mirror images across the YZ plane, for nodes with a negative scale.

use fyrox::{
    core::algebra::{Isometry3, Matrix4, Quaternion, UnitQuaternion, Vector3},
    scene::collider::ColliderShape,
};

/// Whether a transform swaps left and right.
#[inline]
pub fn is_mirrored(matrix: &Matrix4<f32>) -> bool {
    let [x, y, z] = [0, 1, 2].map(|axis| matrix.column(axis).xyz());
    x.cross(&y).dot(&z) < 0.0
}

/// The image of a point or a direction.
#[inline]
pub fn vector(vector: Vector3<f32>) -> Vector3<f32> {
    Vector3::new(-vector.x, vector.y, vector.z)
}

/// The image of a rotation.
#[inline]
pub fn rotation(turn: &UnitQuaternion<f32>) -> UnitQuaternion<f32> {
    UnitQuaternion::new_unchecked(Quaternion::new(turn.w, turn.i, -turn.j, -turn.k))
}

/// The image of a pose.
pub fn pose(pose: &Isometry3<f32>) -> Isometry3<f32> {
    Isometry3::from_parts(
        vector(pose.translation.vector).into(),
        rotation(&pose.rotation),
    )
}

/// The image of a shape. One that is made from a mesh already follows its mesh.
pub fn shape(shape: &ColliderShape) -> ColliderShape {
    match shape {
        ColliderShape::Capsule(s) => {
            ColliderShape::capsule(vector(s.begin), vector(s.end), s.radius)
        }
        ColliderShape::Segment(s) => ColliderShape::segment(vector(s.begin), vector(s.end)),
        ColliderShape::Triangle(s) => {
            ColliderShape::triangle(vector(s.a), vector(s.b), vector(s.c))
        }
        other => other.clone(),
    }
}

/// What is left of a scale's signs once any mirror is put down to X: half a turn, or nothing.
#[inline]
pub fn half_turn(scale: &Vector3<f32>) -> Option<UnitQuaternion<f32>> {
    let axis = match (scale.y < 0.0, scale.z < 0.0) {
        (false, false) => return None,
        (true, true) => Vector3::x(),
        (false, true) => Vector3::y(),
        (true, false) => Vector3::z(),
    };
    Some(UnitQuaternion::new_unchecked(Quaternion::from_imag(axis)))
}
