//! Foresees the engine's solver, at a small part of the cost of running it.
//!
//! On a rotation with an even scale, each of its 16 rounds turns about the rotation's own axis, and
//! takes the angle that is left from θ to θ − 2 sin θ / |1 + 2 cos θ|. That is wild near 120° and slow
//! near 180°, but from within 97° it reaches the tolerance in 7 rounds.

use crate::scene::space::{Quat, angle_between, pose_of_matrix};
use fyrox::core::{
    algebra::{Matrix3, Matrix4, Rotation3},
    math::Matrix4Ext,
};

/// An error of the solver that matters, in radians.
pub const TOLERANCE: f32 = 0.002;
/// The solver does not fail for a rotation whose quaternion has a larger `w`: under 50°.
pub const ALWAYS_SAFE: f32 = 0.906;
const COS_97: f32 = -0.12;
/// How often the angle is looked at on its way to 97°, which leaves enough rounds for the rest.
const LOOKS: usize = 9;
/// A basis that is farther than this from a rotation with an even scale is left to the solver.
const MOST_DISTORTION: f32 = 2e-5;

/// Whether the engine reads this transform's rotation correctly.
pub fn survives(matrix: &Matrix4<f32>) -> bool {
    converges(&matrix.basis()) || {
        let exact = pose_of_matrix(matrix).rotation;
        exact.w.abs() > ALWAYS_SAFE || angle_between(&read(&matrix.basis()), &exact) < TOLERANCE
    }
}

/// The engine's conversion.
fn read(basis: &Matrix3<f32>) -> Quat {
    Quat::from_matrix_eps(basis, f32::EPSILON, 16, Quat::identity())
}

/// True if the solver is sure to succeed.
fn converges(basis: &Matrix3<f32>) -> bool {
    let squares = basis.tr_mul(basis);
    let area = squares.trace() / 3.0;
    let distortion = (squares - Matrix3::from_diagonal_element(area)).norm_squared();
    // Far from a scale of 1, rounding can knock the solver off an answer that it has found.
    if !(distortion < (MOST_DISTORTION * area).powi(2)
        && (0.25..10.0).contains(&area)
        && basis.determinant() > 0.0)
    {
        return false;
    }
    let half = 0.5 / area.sqrt();
    let mut guess = Rotation3::identity();
    for _ in 0..LOOKS {
        let cosine = guess.matrix().dot(basis) * half - 0.5;
        // Stuck at 180°, the solver tries one axis after another, which single rounds would not.
        if !(-0.9999..=COS_97).contains(&cosine) {
            return cosine > COS_97;
        }
        guess = Rotation3::from_matrix_eps(basis, f32::EPSILON, 1, guess);
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::space::Vec3;
    use fyrox::rand::{Rng, SeedableRng, rngs::StdRng};

    #[test]
    fn the_short_cut_vouches_for_most_rotations_and_for_none_that_the_engine_misreads() {
        let mut random = StdRng::seed_from_u64(7);
        let (mut vouched, mut misread) = (0, 0);
        for _ in 0..200_000 {
            let axis = Vec3::from_fn(|_, _| random.gen_range(-1.0..1.0)).normalize();
            let angles = [1.5..3.2, 1.5..3.2, 2.05..2.14, 3.1..3.15];
            let angles = angles[random.gen_range(0..4)].clone();
            let exact = Quat::from_scaled_axis(axis * random.gen_range(angles));
            let scale = [1.0, 1.0, 1.000002, 0.01, 0.51, 3.0, 100.0][random.gen_range(0..7)];
            let basis = exact.to_rotation_matrix().into_inner() * scale;
            let wrong = angle_between(&read(&basis), &exact) >= TOLERANCE;
            assert!(!(wrong && converges(&basis)), "{exact:?} at {scale}");
            vouched += usize::from(converges(&basis));
            misread += usize::from(wrong);
        }
        assert!(vouched > 100_000 && misread > 20, "{vouched} {misread}");
    }
}
