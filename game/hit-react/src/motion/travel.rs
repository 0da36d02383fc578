//! The velocity of something that a game moves, from where it is seen.

use knockabout_support::scene::space::Vec3;

/// Anything faster than this, in m/s, was teleported.
pub const TELEPORT_SPEED: f32 = 60.0;
/// Over a shorter time than this, in seconds, a position's rounding would pass for speed.
const SHORTEST_SAMPLE: f32 = 0.002;

#[derive(Clone, Copy, Debug)]
pub struct Travel {
    from: Vec3,
    /// The time since it was at `from`, in seconds.
    span: f32,
    samples: [Vec3; 3],
}

impl Travel {
    pub fn at_rest(at: Vec3) -> Self {
        Self {
            from: at,
            span: 0.0,
            samples: Default::default(),
        }
    }

    pub fn halt(&mut self) {
        self.samples = Default::default();
    }

    /// Notes where it is as a tick of `dt` seconds begins.
    pub fn observe(&mut self, at: Vec3, dt: f32) {
        if self.span >= SHORTEST_SAMPLE {
            let velocity = (at - self.from) / self.span;
            if velocity.norm() < TELEPORT_SPEED {
                self.samples = [self.samples[1], self.samples[2], velocity];
            }
            (self.from, self.span) = (at, 0.0);
        }
        self.span += dt;
    }

    /// In m/s. It is the median of three samples, so a step up a stair is no speed.
    pub fn velocity(&self) -> Vec3 {
        let [a, b, c] = &self.samples;
        a.inf(b).sup(&a.sup(b).inf(c))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), ..Default::default() })]

        #[test]
        fn a_steady_velocity_is_found_through_any_ticks_and_one_jump(
            velocity in prop::array::uniform3(-20.0_f32..20.0),
            jump in prop::array::uniform3(-2.0_f32..2.0),
            ticks in prop::collection::vec(prop_oneof![Just(0.0_f32), 1e-6_f32..1e-3, 1e-3_f32..0.1], 1..30),
            jump_at in 0_usize..30,
        ) {
            let (velocity, mut at) = (Vec3::from(velocity), Vec3::zeros());
            let mut travel = Travel::at_rest(at);
            for (index, dt) in [0.01; 4].into_iter().chain(ticks).enumerate() {
                travel.observe(at, dt);
                at += velocity * dt + Vec3::from(jump) * f32::from(index == jump_at + 4);
                prop_assert!(index < 3 || (travel.velocity() - velocity).norm() < 0.05);
            }
        }
    }
}
