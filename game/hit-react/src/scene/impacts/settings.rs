//! What counts as an impact.

use crate::profile::Profile;
use fyrox::scene::collider::BitMask;
use knockabout_support::prelude::*;

/// How a character reacts by itself to bodies that fly into it.
#[derive(Clone, Debug, PartialEq, Visit, Reflect, TypeUuidProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2c60")]
#[visit(optional)]
#[non_exhaustive]
pub struct Impacts {
    /// Off leaves all hits to your own code.
    pub enabled: bool,
    /// The profile for these hits. Unassigned uses melee.
    pub profile: Option<Resource<Profile>>,
    /// Slower bodies are ignored, in metres per second.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub min_speed: f32,
    /// Weaker blows are ignored, in newton seconds. A 5 kg crate at 4 m/s has about 19.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub min_momentum: f32,
    /// Multiplies the push: 0 to 10. 1 is true to the momentum, which reads as weak on screen.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub impulse_scalar: f32,
    /// A kinematic body whose Mass is no more than this, in kilograms, strikes as if nothing could
    /// stop it. A heavier one strikes with its mass. A new body's Mass is 1.
    #[reflect(min_value = 0.0, step = 1.0)]
    pub unstoppable_up_to: f32,
    /// Only colliders that are members of one of these collision groups strike it. Leave out the
    /// group of the characters' capsules, and friends can bump into each other.
    pub groups: BitMask,
}

impl Default for Impacts {
    fn default() -> Self {
        Self {
            enabled: true,
            profile: None,
            min_speed: 2.0,
            min_momentum: 8.0,
            impulse_scalar: 2.5,
            unstoppable_up_to: 1.0,
            groups: BitMask(u32::MAX),
        }
    }
}
