//! A curve through keys that overshoots none of them, and so is still between two that are equal.

use fyrox::core::algebra::SVector;
use knockabout_support::scene::space::Quat;

/// The times of four keys in a row, and a time between the middle two. At either end of a curve the
/// outer key is the inner one again.
#[derive(Clone, Copy)]
pub struct Span {
    pub times: [f32; 4],
    pub time: f32,
}

impl Span {
    /// From 0 at the second key to 1 at the third.
    pub fn progress(&self) -> f32 {
        ((self.time - self.times[1]) / (self.times[2] - self.times[1])).clamp(0.0, 1.0)
    }

    /// A cubic whose slope at a key is the harmonic mean of the slopes on its two sides, or 0 if they
    /// differ in sign. That is at most twice the lesser, which keeps the cubic monotone.
    pub fn at<const N: usize>(&self, values: [SVector<f32, N>; 4]) -> SVector<f32, N> {
        let slopes = [0, 1, 2].map(|at| {
            (values[at + 1] - values[at]) / (self.times[at + 1] - self.times[at]).max(1e-6)
        });
        let mean = |a: f32, b: f32| {
            if a * b > 0.0 {
                2.0 * a * b / (a + b)
            } else {
                0.0
            }
        };
        let [from, to] = [0, 1].map(|at| slopes[at].zip_map(&slopes[at + 1], mean));
        let (u, length) = (self.progress(), self.times[2] - self.times[1]);
        values[1].lerp(&values[2], u * u * (3.0 - 2.0 * u))
            + (from * (1.0 - u) - to * u) * (u * (1.0 - u) * length)
    }

    pub fn rotation(&self, rotations: [Quat; 4]) -> Quat {
        let mut values = rotations.map(|rotation| rotation.coords);
        for at in 1..4 {
            values[at] *= 1.0_f32.copysign(values[at].dot(&values[at - 1]));
        }
        Quat::new_normalize(self.at(values).into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::{prelude::*, test_runner::RngSeed};

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(10), ..Default::default() })]

        #[test]
        fn it_passes_through_its_keys_and_stays_between_them(
            values in prop::array::uniform4(-2.0_f32..2.0), gaps in prop::array::uniform3(0.05_f32..1.0),
            share in 0.0_f32..1.0,
        ) {
            let times = [-gaps[0], 0.0, gaps[1], gaps[1] + gaps[2]];
            let at = |time| Span { times, time }.at(values.map(SVector::<f32, 1>::new)).x;
            prop_assert!((at(0.0) - values[1]).abs() < 1e-5 && (at(gaps[1]) - values[2]).abs() < 1e-5);
            let (low, high) = (values[1].min(values[2]), values[1].max(values[2]));
            prop_assert!((low - 1e-5..high + 1e-5).contains(&at(share * gaps[1])));
        }
    }
}
