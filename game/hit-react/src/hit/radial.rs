//! A push away from a point.

use super::Impulse;
use fyrox::core::algebra::Vector3;
use knockabout_support::scene::space::is_finite;
use serde::{Deserialize, Serialize};

/// A push away from a point, such as a blast.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Radial {
    /// The point, in world space.
    pub centre: Vector3<f32>,
    /// Its reach, in metres.
    pub radius: f32,
    /// At the centre: m/s for each limb, or N·s shared over the whole body by mass.
    pub strength: Impulse<f32>,
    /// How it weakens with distance.
    pub falloff: Falloff,
    /// How much of the vertical is added to its direction: 1 turns a level push up by 45°.
    #[serde(default)]
    pub upward_bias: f32,
}

impl Radial {
    /// A push that reaches `radius` metres from `centre`.
    pub fn new(
        centre: Vector3<f32>,
        radius: f32,
        strength: Impulse<f32>,
        falloff: Falloff,
    ) -> Self {
        Self {
            centre,
            radius,
            strength,
            falloff,
            upward_bias: 0.0,
        }
    }

    /// Turns the push upwards, and leaves its strength as it is.
    pub fn upward_bias(mut self, bias: f32) -> Self {
        self.upward_bias = bias;
        self
    }

    pub(super) fn is_usable(self) -> bool {
        is_finite(&self.centre)
            && self.strength.amount().is_finite()
            && self.radius.is_finite()
            && self.radius > 0.0
            && self.upward_bias.is_finite()
    }

    /// The push on something at `point`.
    pub(crate) fn at(&self, point: Vector3<f32>) -> Impulse<Vector3<f32>> {
        let away = point - self.centre;
        let left = 1.0 - away.norm() / self.radius;
        let share = match self.falloff {
            _ if left < 0.0 => 0.0,
            Falloff::Constant => 1.0,
            Falloff::Linear => left,
        };
        let unit = |way: Vector3<f32>| way.try_normalize(1e-6).unwrap_or(Vector3::y());
        let direction = unit(unit(away) + Vector3::y() * self.upward_bias.clamp(-1e3, 1e3));
        self.strength.map(|strength| direction * (strength * share))
    }
}

/// How a radial push weakens with distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Falloff {
    /// Full strength out to the radius.
    Constant,
    /// Down to nothing at the radius.
    Linear,
}
