//! Muscles and joint limits.

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use knockabout_support::{
    Document, Problem,
    documents::{ranges, resource::Origin},
    ron_resource,
};
use serde::{Deserialize, Serialize};

/// A spring that pulls a joint back to the animation. It feels alike on light and heavy limbs.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c30")]
#[serde(default, deny_unknown_fields)]
#[visit(optional)]
#[non_exhaustive]
pub struct Muscle {
    /// Stiffness, in swings per second. Under 1 the limb sags and lags; at 0 it is limp.
    #[reflect(min_value = 0.0, max_value = 60.0, step = 0.1)]
    pub hertz: f32,
    /// 1 returns with no overshoot. Lower wobbles; higher creeps back.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub damping_ratio: f32,
    /// The greatest torque, in newton metres. None has no limit.
    #[reflect(min_value = 0.0, max_value = 1000000.0)]
    pub max_torque: Option<f32>,
}

impl Default for Muscle {
    fn default() -> Self {
        Self {
            hertz: 1.8,
            damping_ratio: 0.8,
            max_torque: None,
        }
    }
}

/// The muscle of one bone and those below it.
#[derive(
    Clone, Debug, Default, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c31")]
#[serde(deny_unknown_fields)]
#[visit(optional)]
#[non_exhaustive]
pub struct BoneMuscle {
    /// A role, such as upperarm_l, or a bone's name.
    pub bone: String,
    /// Its muscle.
    pub muscle: Muscle,
}

/// A character's muscles during a reaction: a `.physanim` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c32")]
#[serde(default, deny_unknown_fields)]
#[visit(optional)]
pub struct Muscles {
    #[reflect(hidden)]
    version: u32,
    /// What this is for. Only people read it.
    pub description: String,
    /// The muscle of every bone that is not listed.
    pub default: Muscle,
    /// Other muscles, each for a bone and those below it. Later entries win.
    pub bones: Vec<BoneMuscle>,
    #[serde(skip)]
    #[visit(skip)]
    #[reflect(hidden)]
    origin: Origin,
}

ron_resource!(Muscles, "physanim");

impl Default for Muscles {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            description: String::new(),
            default: Muscle::default(),
            bones: Vec::new(),
            origin: Origin::default(),
        }
    }
}

impl Document for Muscles {
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), Problem> {
        ranges::check(self)
    }
}

/// How far a joint may turn away from the animation.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c40")]
#[serde(default, deny_unknown_fields)]
#[visit(optional)]
#[non_exhaustive]
pub struct Limit {
    /// The greatest bend, in degrees. 180 is free.
    #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0)]
    pub swing_degrees: f32,
    /// The greatest turn about the limb's own length, in degrees. 180 is free.
    #[reflect(min_value = 0.0, max_value = 180.0, step = 5.0)]
    pub twist_degrees: f32,
}

impl Default for Limit {
    fn default() -> Self {
        Self {
            swing_degrees: 45.0,
            twist_degrees: 30.0,
        }
    }
}

/// The limit of one bone and those below it.
#[derive(
    Clone, Debug, Default, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c41")]
#[serde(deny_unknown_fields)]
#[visit(optional)]
#[non_exhaustive]
pub struct BoneLimit {
    /// A role, such as neck, or a bone's name.
    pub bone: String,
    /// Its limit.
    pub limit: Limit,
}

/// Joint limits that replace the ragdoll's own during a reaction: a `.constraints` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c42")]
#[serde(default, deny_unknown_fields)]
#[visit(optional)]
pub struct Constraints {
    #[reflect(hidden)]
    version: u32,
    /// What this is for. Only people read it.
    pub description: String,
    /// The limit of every bone that is not listed.
    pub default: Limit,
    /// Other limits, each for a bone and those below it. Later entries win.
    pub bones: Vec<BoneLimit>,
    #[serde(skip)]
    #[visit(skip)]
    #[reflect(hidden)]
    origin: Origin,
}

ron_resource!(Constraints, "constraints");

impl Default for Constraints {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            description: String::new(),
            default: Limit::default(),
            bones: Vec::new(),
            origin: Origin::default(),
        }
    }
}

impl Document for Constraints {
    const VERSION: u32 = 1;

    fn check(&self) -> Result<(), Problem> {
        ranges::check(self)
    }
}
