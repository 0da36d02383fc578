//! How a held prop is turned, relative to the glove's heading. Arithmetic only.

use crate::prop::HeldPose;
use fyrox::core::algebra::{Matrix3, Rotation3};
use knockabout_support::{
    prelude::*,
    scene::space::{renormalised, rotation_vector},
};

pub struct Turning {
    pub rotation: Quat,
    /// What has been asked for about each axis and is less than a snap, in radians.
    pending: Vec3,
}

/// The rotation that has each axis along the nearest one of the heading's.
fn squared(rotation: &Quat) -> Quat {
    let nearest = |axis: Vec3| Vec3::ith(axis.iamax(), axis[axis.iamax()].signum());
    let y = nearest(rotation * Vec3::y());
    let x = rotation * Vec3::x();
    let x = nearest(x - y * x.dot(&y));
    Rotation3::from_matrix_unchecked(Matrix3::from_columns(&[x, y, x.cross(&y)])).into()
}

impl Turning {
    /// For a prop that was `taken` so turned. `snap` is in degrees.
    pub fn new(taken: Quat, pose: HeldPose, snap: f32) -> Self {
        let loose = |rotation: Quat| {
            if snap > 0.0 {
                squared(&rotation)
            } else {
                rotation
            }
        };
        let rotation = match pose {
            HeldPose::Turned(degrees) if is_finite(&degrees) => {
                let [x, y, z] = degrees.map(f32::to_radians).into();
                Quat::from_euler_angles(x, y, z)
            }
            HeldPose::Upright => {
                let righting = Quat::rotation_between(&(taken * Vec3::y()), &Vec3::y());
                loose(righting.map_or_else(Quat::identity, |righting| righting * taken))
            }
            HeldPose::AsTaken | HeldPose::Turned(_) => loose(taken),
        };
        Self {
            rotation,
            pending: Vec3::zeros(),
        }
    }

    /// Turns it, in whole steps of `snap` degrees unless that is 0.
    pub fn turn(&mut self, mut turn: Quat, snap: f32) {
        if !turn.coords.iter().all(|c| c.is_finite()) {
            return;
        }
        if snap > 0.0 {
            let snap = snap.to_radians();
            self.pending += rotation_vector(&turn);
            let whole = self.pending.map(|angle| (angle / snap).round() * snap);
            self.pending -= whole;
            turn = Quat::from_euler_angles(whole.x, whole.y, whole.z);
        }
        self.rotation = renormalised(turn * self.rotation);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use knockabout_support::scene::space::angle_between;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn rotation() -> impl Strategy<Value = Quat> {
        prop::array::uniform3(-3.0_f32..3.0)
            .prop_map(|axis| Quat::from_scaled_axis(Vec3::from(axis)))
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

        #[test]
        fn with_a_snap_of_90_degrees_it_starts_near_and_stays_square(
            taken in rotation(), turns in prop::collection::vec(rotation(), 0..8),
        ) {
            let mut turning = Turning::new(taken, HeldPose::AsTaken, 90.0);
            prop_assert!(angle_between(&taken, &turning.rotation) < 75_f32.to_radians());
            turns.into_iter().for_each(|turn| turning.turn(turn, 90.0));
            for axis in [Vec3::x(), Vec3::y(), Vec3::z()] {
                prop_assert!((turning.rotation * axis).amax() > 0.9999);
            }
        }

        #[test]
        fn an_upright_prop_has_its_top_up_however_it_was_taken(taken in rotation(), snap in 0_u8..2) {
            let turning = Turning::new(taken, HeldPose::Upright, f32::from(snap) * 45.0);
            prop_assert!((turning.rotation * Vec3::y()).y > 0.9999);
        }
    }
}
