//! A critically damped spring that is exact at any tick rate. Arithmetic only.
//!
//! Each tick the velocity moves a share `g` of the way to `k·error/dt`, and the engine then moves
//! the body by it. That system's poles are the roots of `z² − (2 − g − gk)z + (1 − g)`. Putting
//! both at `p = exp(−ω·dt)` gives `g = 1 − p²` and `k = (1 − p)/(1 + p)`.

use knockabout_support::scene::space::Vec3;

#[derive(Clone, Copy, Debug)]
pub struct Spring {
    /// In radians per second.
    pub frequency: f32,
    pub max_speed: f32,
    pub max_acceleration: f32,
}

impl Spring {
    /// The velocity for the coming step. `drift` is the target's own.
    pub fn next_velocity(&self, velocity: Vec3, error: Vec3, drift: Vec3, dt: f32) -> Vec3 {
        let pole = (-self.frequency * dt).exp();
        // No faster than it can still stop from, with the force that there is.
        let can_stop = (self.max_acceleration * error.norm()).sqrt();
        let closing = (error * ((1.0 - pole) / (1.0 + pole) / dt)).cap_magnitude(can_stop);
        // Half of the drift is the most that leaves no overshoot when the target stops dead.
        let wanted = (closing + drift * 0.5).cap_magnitude(self.max_speed);
        velocity
            + ((wanted - velocity) * (1.0 - pole * pole)).cap_magnitude(self.max_acceleration * dt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(6), ..Default::default() })]

        #[test]
        fn with_force_to_spare_it_arrives_without_overshoot_at_any_rate(
            frequency in 3.0_f32..60.0, dt in 0.004_f32..0.2, start in 0.01_f32..8.0,
        ) {
            let spring = Spring { frequency, max_speed: 1e3, max_acceleration: 1e6 };
            let (mut error, mut velocity) = (Vec3::x() * start, Vec3::zeros());
            for _ in 0..(10.0 / frequency / dt).ceil() as usize + 1 {
                velocity = spring.next_velocity(velocity, error, Vec3::zeros(), dt);
                error -= velocity * dt;
                prop_assert!(error.x > -1e-4 * start);
            }
            prop_assert!(error.x < 1e-3 * start);
        }

        #[test]
        fn it_never_uses_more_force_than_it_has(
            vectors in prop::array::uniform3(prop::array::uniform3(-20.0_f32..20.0)), most in 0.1_f32..200.0,
        ) {
            let [velocity, error, drift] = vectors.map(Vec3::from);
            let spring = Spring { frequency: 20.0, max_speed: 16.0, max_acceleration: most };
            prop_assert!((spring.next_velocity(velocity, error, drift, 0.02) - velocity).norm() <= most * 0.02 + 1e-4);
        }
    }
}
