//! Which way is up in a model's file.

use knockabout_support::scene::space::{Quat, Vec3};
use serde::{Deserialize, Serialize};
use std::f32::consts::{FRAC_PI_2, PI};
use strum_macros::{Display, EnumString, VariantNames};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Display,
    EnumString,
    VariantNames,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Up {
    X,
    #[default]
    Y,
    Z,
    #[strum(serialize = "-x")]
    MinusX,
    #[strum(serialize = "-y")]
    MinusY,
    #[strum(serialize = "-z")]
    MinusZ,
}

impl Up {
    /// The turn that takes this axis to +Y. With Z up, a model that faced -Y comes to face +Z.
    pub fn turn(self) -> Quat {
        Quat::from_scaled_axis(match self {
            Self::X => Vec3::z() * FRAC_PI_2,
            Self::Y => Vec3::zeros(),
            Self::Z => Vec3::x() * -FRAC_PI_2,
            Self::MinusX => Vec3::z() * -FRAC_PI_2,
            Self::MinusY => Vec3::z() * PI,
            Self::MinusZ => Vec3::x() * FRAC_PI_2,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_axis_is_turned_up() {
        for (axis, name) in ["x", "Y", "z"].into_iter().enumerate() {
            for (sign, prefix) in [(1.0, ""), (-1.0, "-")] {
                let up: Up = format!("{prefix}{name}").parse().unwrap();
                assert!(
                    (up.turn() * Vec3::ith(axis, sign) - Vec3::y()).norm() < 1e-6,
                    "{up}"
                );
            }
        }
    }
}
