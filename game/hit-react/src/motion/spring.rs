//! A damped spring that is stepped exactly, so that it moves alike at any tick rate.

use fyrox::core::visitor::prelude::*;
use knockabout_support::scene::space::Vec3;
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Spring {
    pub value: Vec3,
    pub velocity: Vec3,
}

impl Spring {
    /// Moves towards `target` for `dt` seconds. A `damping` ratio of 1 does not overshoot.
    ///
    /// With r = ζω and w = ω√(1 − ζ²), the offset is x(t) = e^(−rt) (x₀ cos wt + (v₀ + r x₀) sin(wt) / w).
    pub fn chase(&mut self, target: Vec3, hertz: f32, damping: f32, dt: f32) {
        let (frequency, damping) = (TAU * hertz, damping.min(0.999));
        let (rate, ring) = (
            damping * frequency,
            frequency * (1.0 - damping * damping).sqrt(),
        );
        let ((sin, cos), decay) = ((ring * dt).sin_cos(), (-rate * dt).exp());
        let (offset, velocity, sin) = (self.value - target, self.velocity, sin / ring);
        self.value = target + (offset * cos + (velocity + offset * rate) * sin) * decay;
        let pull = offset * frequency * frequency + velocity * rate;
        self.velocity = (velocity * cos - pull * sin) * decay;
    }

    /// Whether it is within `tolerance` of zero, and will stay about there.
    pub fn is_at_rest(&self, tolerance: f32) -> bool {
        self.value.norm() < tolerance && self.velocity.norm() < 10.0 * tolerance
    }
}

/// A share from 0 to 1 that comes and goes with no jerk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Fade(f32);

impl Fade {
    pub const FULL: Self = Self(1.0);

    /// Moves towards `target`, at a rate that would take `time` seconds for the whole way.
    pub fn chase(&mut self, target: f32, time: f32, dt: f32) {
        self.0 += (target - self.0).clamp(-dt / time, dt / time);
    }

    pub fn share(self) -> f32 {
        super::posing::ease(0.0, 1.0, self.0)
    }

    pub fn is_out(self) -> bool {
        self.0 <= 0.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), ..Default::default() })]

        #[test]
        fn one_long_step_lands_where_many_small_ones_of_the_plain_equation_do(
            start in prop::array::uniform3(-1.0_f32..1.0), hertz in 0.5_f32..4.0,
            damping in 0.2_f32..0.99, time in 0.0_f32..0.3,
        ) {
            let [mut value, mut velocity, target] = start;
            let mut spring = Spring { value: Vec3::x() * value, velocity: Vec3::x() * velocity };
            spring.chase(Vec3::x() * target, hertz, damping, time);
            let (frequency, dt) = (TAU * hertz, time / 2000.0);
            for _ in 0..2000 {
                velocity += (frequency * (target - value) - 2.0 * damping * velocity) * frequency * dt;
                value += velocity * dt;
            }
            prop_assert!((spring.value.x - value).abs() < 0.01);
            prop_assert!((spring.velocity.x - velocity).abs() < 0.1);
        }
    }
}
