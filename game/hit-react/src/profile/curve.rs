//! The shapes of a blend.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use knockabout_support::Problem;
use serde::{Deserialize, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// How a stage goes from none of its change to all of it. It shapes the weight, never the time.
#[derive(
    Clone,
    Debug,
    Default,
    PartialEq,
    Serialize,
    Deserialize,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c01")]
#[visit(optional)]
#[non_exhaustive]
pub enum Curve {
    /// At a steady rate.
    #[default]
    Linear,
    /// Starts and ends gently: 3t² − 2t³.
    HermiteCubic,
    /// Starts and ends gently: half a cosine wave.
    Sinusoidal,
    /// Starts slowly, as t².
    QuadraticIn,
    /// Ends slowly, as t².
    QuadraticOut,
    /// Starts and ends slowly, as t².
    QuadraticInOut,
    /// Starts slowly, as t³.
    CubicIn,
    /// Ends slowly, as t³.
    CubicOut,
    /// Starts and ends slowly, as t³.
    CubicInOut,
    /// Starts slowly, as t⁴.
    QuarticIn,
    /// Ends slowly, as t⁴.
    QuarticOut,
    /// Starts and ends slowly, as t⁴.
    QuarticInOut,
    /// Starts slowly, as t⁵.
    QuinticIn,
    /// Ends slowly, as t⁵.
    QuinticOut,
    /// Starts and ends slowly, as t⁵.
    QuinticInOut,
    /// Starts slowly, as a quarter circle.
    CircularIn,
    /// Ends slowly, as a quarter circle.
    CircularOut,
    /// Starts and ends slowly, as a quarter circle.
    CircularInOut,
    /// Starts slowly, as a doubling every tenth of the stage.
    ExponentialIn,
    /// Ends slowly, as a doubling every tenth of the stage.
    ExponentialOut,
    /// Starts and ends slowly, as a doubling every tenth of the stage.
    ExponentialInOut,
    /// Straight lines from (0, 0) through the keys to (1, 1).
    Custom(Vec<CurveKey>),
}

/// A point of a custom curve.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c02")]
#[serde(deny_unknown_fields)]
#[visit(optional)]
#[non_exhaustive]
pub struct CurveKey {
    /// How far through the stage, from 0 to 1. Keys go in rising order.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub time: f32,
    /// How much of the change is done, from 0 to 1.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub value: f32,
}

impl CurveKey {
    /// A key at `time` through the stage, both figures from 0 to 1.
    pub const fn new(time: f32, value: f32) -> Self {
        Self { time, value }
    }
}

fn power<const N: i32>(t: f32) -> f32 {
    t.powi(N)
}

fn circular(t: f32) -> f32 {
    1.0 - (1.0 - t * t).sqrt()
}

fn exponential(t: f32) -> f32 {
    ((10.0 * t).exp2() - 1.0) / 1023.0
}

fn out(ease: fn(f32) -> f32, t: f32) -> f32 {
    1.0 - ease(1.0 - t)
}

fn in_out(ease: fn(f32) -> f32, t: f32) -> f32 {
    if t < 0.5 {
        ease(2.0 * t) / 2.0
    } else {
        0.5 + out(ease, 2.0 * t - 1.0) / 2.0
    }
}

fn through(keys: &[CurveKey], t: f32) -> f32 {
    let next = keys.partition_point(|key| key.time <= t);
    let from = next
        .checked_sub(1)
        .map_or(CurveKey::new(0.0, 0.0), |i| keys[i]);
    let to = keys.get(next).copied().unwrap_or(CurveKey::new(1.0, 1.0));
    let span = (to.time - from.time).max(f32::EPSILON);
    from.value + (to.value - from.value) * (t - from.time) / span
}

impl Curve {
    /// How much of the change is done at `t` through the stage, both from 0 to 1.
    pub fn at(&self, t: f32) -> f32 {
        let t = t.clamp(0.0, 1.0);
        match self {
            Self::Linear => t,
            Self::HermiteCubic => t * t * (3.0 - 2.0 * t),
            Self::Sinusoidal => 0.5 - 0.5 * (t * std::f32::consts::PI).cos(),
            Self::QuadraticIn => power::<2>(t),
            Self::QuadraticOut => out(power::<2>, t),
            Self::QuadraticInOut => in_out(power::<2>, t),
            Self::CubicIn => power::<3>(t),
            Self::CubicOut => out(power::<3>, t),
            Self::CubicInOut => in_out(power::<3>, t),
            Self::QuarticIn => power::<4>(t),
            Self::QuarticOut => out(power::<4>, t),
            Self::QuarticInOut => in_out(power::<4>, t),
            Self::QuinticIn => power::<5>(t),
            Self::QuinticOut => out(power::<5>, t),
            Self::QuinticInOut => in_out(power::<5>, t),
            Self::CircularIn => circular(t),
            Self::CircularOut => out(circular, t),
            Self::CircularInOut => in_out(circular, t),
            Self::ExponentialIn => exponential(t),
            Self::ExponentialOut => out(exponential, t),
            Self::ExponentialInOut => in_out(exponential, t),
            Self::Custom(keys) => through(keys, t),
        }
    }

    pub(super) fn check(&self) -> Result<(), Problem> {
        let Self::Custom(keys) = self else {
            return Ok(());
        };
        if !keys.is_sorted_by(|a, b| a.time < b.time) {
            return Err(Problem::new(
                "curve",
                "has keys out of order; list them by rising `time`",
            ));
        }
        Ok(())
    }
}
