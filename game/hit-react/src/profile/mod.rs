//! The files that designers tune.

mod curve;
mod joints;
mod overrides;
#[cfg(test)]
mod tests;

pub use curve::{Curve, CurveKey};
pub use joints::{BoneLimit, BoneMuscle, Constraints, Limit, Muscle, Muscles};
pub use overrides::{BoneData, BoneOverride, Remap, StillLimbHandling};

use fyrox::core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*};
use knockabout_support::{
    Document, Problem,
    documents::{ranges, resource::Origin},
    ron_resource,
};
use serde::{Deserialize, Deserializer, Serialize};
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// How a character reacts to one kind of hit: a `.hitreact` file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c10")]
#[serde(default, deny_unknown_fields)]
#[visit(optional)]
pub struct Profile {
    #[reflect(hidden)]
    version: u32,
    /// What this profile is for. Only people read it.
    pub description: String,
    /// How physics takes over from the animation.
    #[serde(deserialize_with = "blend_in")]
    pub blend_in: Stage,
    /// How long physics keeps its full share, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
    pub blend_hold_time: f32,
    /// How the animation takes back over.
    #[serde(deserialize_with = "blend_out")]
    pub blend_out: Stage,
    /// The floppiness: physics' greatest share of the pose, from 0 (none) to 1 (all of it).
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub max_blend_weight: f32,
    /// How quickly each bone follows the blend, per second. Lower feels dull; higher feels sharp.
    #[serde(alias = "bone_blend_weight")]
    #[reflect(min_value = 0.01, max_value = 10000.0, step = 0.5)]
    pub bone_blend_rate: f32,
    /// Bones that take less of the reaction, or none, each with those below it.
    pub bone_overrides: Vec<BoneOverride>,
    /// Simulates another bone than the one that was hit. The impulse still lands where it struck.
    pub remap_simulated_bones: Vec<Remap>,
    /// The share of a push that goes up the chain to the trunk, from 0 to 1. Above 0, a hit anywhere
    /// takes the whole upper body with it.
    #[reflect(min_value = 0.0, max_value = 1.0, step = 0.05)]
    pub trunk_share: f32,
    /// How far the hips give while the feet stay, and a struck knee buckles. 1 is usual; 0 keeps the
    /// pelvis on the animation, and lets a struck leg swing.
    #[reflect(min_value = 0.0, max_value = 3.0, step = 0.1)]
    pub hips_give: f32,
    /// How much of a push goes to the character's balance. Above 0 it can take steps, which moves its
    /// root, or fall. At 1, a chest hit of 1.5 m/s makes it step, and one of 10 m/s fells it.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub stagger: f32,
    /// How long a free hand stays on the wound, in seconds. At 0 none goes there.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub reach_for_wound: f32,
    /// How long the head stays turned towards the blow, in seconds. At 0 it does not turn.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub look_at_blow: f32,
    /// What a hit does when overrides or the blacklist keep its limb still.
    pub still_limb_handling: StillLimbHandling,
    /// A .physanim file, from the project's root. None gives the built-in muscles, at 1.8 Hz.
    pub physical_anim_profile: Option<String>,
    /// A .constraints file, from the project's root. None keeps the ragdoll's own joint limits.
    pub constraint_profile: Option<String>,
    /// Softens a hit that soon follows another with this profile. List them by rising time.
    pub subsequent_impulse_scalars: Vec<RepeatScalar>,
    /// After a hit, others with this profile are refused for this many seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
    pub cooldown: f32,
    /// What a hit does once Max Active Blends reactions are running.
    pub max_blend_handling: MaxBlendHandling,
    /// How many reactions may run on a character at once.
    #[reflect(min_value = 1.0, max_value = 10000.0, step = 1.0)]
    pub max_active_blends: u32,
    /// The coarsest level of detail that reacts, 0 being the nearest. None reacts at any distance.
    pub lod_threshold: Option<u32>,
    #[serde(skip)]
    #[visit(skip)]
    #[reflect(hidden)]
    origin: Origin,
}

ron_resource!(Profile, "hitreact");

impl Default for Profile {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            description: String::new(),
            blend_in: Stage::new(0.1, Curve::CubicOut),
            blend_hold_time: 0.1,
            blend_out: Stage::new(0.5, Curve::HermiteCubic),
            max_blend_weight: 0.6,
            bone_blend_rate: 10.0,
            bone_overrides: Vec::new(),
            remap_simulated_bones: Vec::new(),
            trunk_share: 0.0,
            hips_give: 0.0,
            stagger: 0.0,
            reach_for_wound: 0.0,
            look_at_blow: 0.0,
            still_limb_handling: StillLimbHandling::Refuse,
            physical_anim_profile: None,
            constraint_profile: None,
            subsequent_impulse_scalars: Vec::new(),
            cooldown: 0.05,
            max_blend_handling: MaxBlendHandling::Disabled,
            max_active_blends: 50,
            lod_threshold: None,
            origin: Origin::default(),
        }
    }
}

impl Profile {
    /// The length of a reaction in seconds: in, hold and out.
    pub fn total_time(&self) -> f32 {
        self.blend_in.time + self.blend_hold_time + self.blend_out.time
    }

    /// The `.physanim` that it names. The Inspector gives an empty path until one is typed.
    #[doc(hidden)]
    pub fn muscles_file(&self) -> Option<&str> {
        self.physical_anim_profile
            .as_deref()
            .filter(|path| !path.trim().is_empty())
    }

    /// The `.constraints` that it names, likewise.
    #[doc(hidden)]
    pub fn constraints_file(&self) -> Option<&str> {
        self.constraint_profile
            .as_deref()
            .filter(|path| !path.trim().is_empty())
    }

    pub(crate) fn is_too_far(&self, level_of_detail: u32) -> bool {
        self.lod_threshold
            .is_some_and(|coarsest| level_of_detail > coarsest)
    }

    /// The weight that bones chase, `time` seconds after a hit, before any override.
    pub fn target_weight(&self, time: f32) -> f32 {
        let fading = time - self.blend_in.time - self.blend_hold_time;
        let share = if time < 0.0 || time >= self.total_time() {
            0.0
        } else if time < self.blend_in.time {
            self.blend_in.curve.at(time / self.blend_in.time)
        } else if fading <= 0.0 {
            1.0
        } else {
            1.0 - self.blend_out.curve.at(fading / self.blend_out.time)
        };
        share * self.max_blend_weight
    }
}

impl Document for Profile {
    const VERSION: u32 = 1;
    const PATH_FIELDS: &[&str] = &["physical_anim_profile", "constraint_profile"];

    fn check(&self) -> Result<(), Problem> {
        ranges::check(self)?;
        self.blend_in.curve.check()?;
        self.blend_out.curve.check()?;
        if self.total_time() == 0.0 {
            let fix =
                "blend_hold_time and blend_out give a total time of zero; lengthen one of them";
            return Err(Problem::new("blend_in", format!("with {fix}")));
        }
        let scalars = &self.subsequent_impulse_scalars;
        if !scalars.is_sorted_by(|a, b| a.elapsed_time < b.elapsed_time) {
            let fix = "are out of order; list them by rising `elapsed_time`";
            return Err(Problem::new("subsequent_impulse_scalars", fix));
        }
        Ok(())
    }
}

/// One ramp of a reaction's weight.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c11")]
#[visit(optional)]
#[non_exhaustive]
pub struct Stage {
    /// Its length in seconds. 0 skips it.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
    pub time: f32,
    /// Its shape.
    pub curve: Curve,
}

impl Stage {
    /// A stage of `time` seconds.
    pub fn new(time: f32, curve: Curve) -> Self {
        Self { time, curve }
    }
}

/// The two stages have different defaults, so each fills in what the file leaves out.
fn stage<'de, D: Deserializer<'de>>(reader: D, default: Stage) -> Result<Stage, D::Error> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Typed {
        time: Option<f32>,
        curve: Option<Curve>,
    }
    let typed = Typed::deserialize(reader)?;
    Ok(Stage::new(
        typed.time.unwrap_or(default.time),
        typed.curve.unwrap_or(default.curve),
    ))
}

fn blend_in<'de, D: Deserializer<'de>>(reader: D) -> Result<Stage, D::Error> {
    stage(reader, Profile::default().blend_in)
}

fn blend_out<'de, D: Deserializer<'de>>(reader: D) -> Result<Stage, D::Error> {
    stage(reader, Profile::default().blend_out)
}

/// How much a quick repeat of a hit is softened.
#[derive(
    Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Visit, Reflect, TypeUuidProvider,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c12")]
#[serde(default, deny_unknown_fields)]
#[visit(optional)]
#[non_exhaustive]
pub struct RepeatScalar {
    /// Applies to a hit less than this many seconds after the last one.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.05)]
    pub elapsed_time: f32,
    /// Multiplies that hit's impulses: 0 to 10.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.05)]
    pub impulse_scalar: f32,
}

impl RepeatScalar {
    /// Scales hits that come within `elapsed_time` seconds of the last.
    pub fn new(elapsed_time: f32, impulse_scalar: f32) -> Self {
        Self {
            elapsed_time,
            impulse_scalar,
        }
    }
}

impl Default for RepeatScalar {
    fn default() -> Self {
        Self::new(0.1, 1.0)
    }
}

/// What a hit does when as many reactions are running as its profile allows.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c13")]
#[visit(optional)]
#[non_exhaustive]
pub enum MaxBlendHandling {
    /// There is no cap.
    #[default]
    Disabled,
    /// The hit is refused.
    Blocked,
    /// The hit pushes limbs that already simulate, and starts nothing.
    ImpulseOnly,
}
