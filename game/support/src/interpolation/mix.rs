//! The transform between two others.

use crate::scene::space::{Quat, Vec3};
use fyrox::core::algebra::{Matrix3, Matrix4};

pub fn origin(matrix: &Matrix4<f32>) -> Vec3 {
    matrix.column(3).xyz()
}

/// A turn, and the scale, shear and mirroring that come before it.
fn split(matrix: &Matrix4<f32>) -> (Quat, Matrix3<f32>) {
    let linear = matrix.fixed_view::<3, 3>(0, 0).into_owned();
    let turn = || {
        let x = linear.column(0).try_normalize(1e-12)?;
        let z = x.cross(&linear.column(1)).try_normalize(1e-12)?;
        Some(Quat::from_basis_unchecked(&[x, z.cross(&x), z]))
    };
    let turn = turn().unwrap_or_default();
    (turn, turn.inverse().to_rotation_matrix() * linear)
}

/// `from` at a `share` of 0 and `to` at 1. Between them it turns steadily, and so never shrinks.
pub fn mix(from: &Matrix4<f32>, to: &Matrix4<f32>, share: f32) -> Matrix4<f32> {
    let ((from_turn, from_rest), (to_turn, to_rest)) = (split(from), split(to));
    let turn = from_turn.try_slerp(&to_turn, share, 1e-3);
    let turn = turn.unwrap_or_else(|| {
        // They are too near for the sine of their angle to be divided by.
        let sign = from_turn.dot(&to_turn).signum();
        Quat::new_normalize(from_turn.lerp(&Quat::new_unchecked(*to_turn * sign), share))
    });
    let linear = turn.to_rotation_matrix() * (from_rest + (to_rest - from_rest) * share);
    let place = origin(from).lerp(&origin(to), share);
    linear.to_homogeneous().append_translation(&place)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn vector(most: f32) -> impl Strategy<Value = Vec3> {
        [-most..most, -most..most, -most..most].prop_map(Vec3::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(16), ..Default::default() })]

        #[test]
        fn a_mix_is_the_steady_motion_of_any_scaled_or_mirrored_node(
            (start, spin) in (vector(3.0), vector(1.5)),
            slowness in prop::sample::select(vec![1.0f32, 1e-2, 1e-4]),
            (place, velocity) in (vector(50.0), vector(2.0)),
            scale in vector(3.0).prop_filter("flat", |scale| scale.abs().min() > 0.05),
            share in 0f32..=1.0,
        ) {
            let at = |time: f32| {
                let turn = Quat::new(spin * slowness * time) * Quat::new(start);
                let linear = turn.to_homogeneous() * Matrix4::new_nonuniform_scaling(&scale);
                linear.append_translation(&(place + velocity * time))
            };
            prop_assert!((mix(&at(0.0), &at(1.0), share) - at(share)).amax() < 1e-3);
        }
    }
}
