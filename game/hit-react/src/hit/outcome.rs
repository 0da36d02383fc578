//! What comes of a hit.

use crate::role::Role;
use knockabout_support::{FileError, documents::names};

/// What a hit did.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// A reaction started.
    #[non_exhaustive]
    Started {
        /// What its impulses were multiplied by, as a repeat. 1 for a first hit.
        impulse_scalar: f32,
    },
    /// It pushed limbs that were already simulating, or a character that is down.
    Pushed,
    /// It was strong enough to knock the character down at once.
    KnockedDown,
    /// It was given to [`HitReact::kill`](crate::HitReact::kill), and the character was alive.
    Killed,
    /// A file that it needs is on its way, as in a browser. It lands when that has come, and its
    /// events are sent then. After a second it is refused instead, as [`Refusal::Loading`].
    Waiting,
}

/// Why a hit did nothing.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The script has not had its first tick, or its set-up failed and was logged.
    #[error("the script has not started, or its set-up failed; see the log")]
    NotReady,
    /// The toggle is off.
    #[error("reactions are toggled off")]
    ToggledOff,
    /// Something holds reactions off.
    #[error("reactions are held off by \"{reason}\"")]
    HeldOff {
        /// The oldest of the reasons in force.
        reason: String,
    },
    /// The profile's or the script's cooldown has not passed.
    #[error("cooling down for {remaining:.2} s more")]
    CoolingDown {
        /// In seconds.
        remaining: f32,
    },
    /// As many reactions are running as the profile allows.
    #[error("{running} reactions are running, which is the profile's max_active_blends")]
    TooMany {
        /// How many.
        running: usize,
    },
    /// The character is drawn more coarsely than the profile's `lod_threshold`.
    #[error("level of detail {level} is beyond the profile's lod_threshold")]
    TooFar {
        /// Its level of detail.
        level: u32,
    },
    /// The hit names a role that this character lacks.
    #[error("this character has no {0}")]
    MissingRole(Role),
    /// Overrides, the blacklist or a weight of 0 leave no limb to simulate.
    #[error("no limb is left to simulate; see max_blend_weight, the overrides and the blacklist")]
    NothingToSimulate,
    /// A name is neither a role nor a bone.
    #[error(
        "{field} names \"{name}\", which is neither a role nor a bone; the nearest are {}",
        names::quoted(nearest)
    )]
    UnknownBone {
        /// Where the name stands: the file and field, or the hit's field.
        field: String,
        /// The name.
        name: String,
        /// The closest names that exist.
        nearest: Vec<String>,
    },
    /// A number of the hit is NaN or infinite, or a radius is not positive.
    #[error("the hit's `{field}` is not usable; give finite numbers, and a radius above 0")]
    BadNumber {
        /// The field of [`Hit`](crate::Hit).
        field: &'static str,
    },
    /// A file that the hit needs is missing or wrong.
    #[error(transparent)]
    File(#[from] FileError),
    /// The character's node, or one above it, is disabled, as in a pool.
    #[error("the character's node is disabled")]
    Disabled,
    /// The character is a frozen corpse.
    #[error("the character is frozen; thaw it first")]
    Frozen,
    /// Only a character that is down can be frozen.
    #[error("the character is not down")]
    NotDown,
    /// A [`Pin`](crate::Pin) cannot hold as it is given.
    #[error("the pin is refused: {fault}")]
    #[non_exhaustive]
    BadPin {
        /// What is wrong, and the fix.
        fault: &'static str,
    },
    /// A file that the hit needs did not come in time.
    #[error("{file} has not come yet; call hit_react::preload until it is true before play starts")]
    #[non_exhaustive]
    Loading {
        /// Its path from the project's root.
        file: String,
    },
}

impl Refusal {
    /// Whether this is a mistake to mend, and not the game working as it was tuned.
    pub fn is_mistake(&self) -> bool {
        matches!(
            self,
            Self::UnknownBone { .. }
                | Self::BadNumber { .. }
                | Self::BadPin { .. }
                | Self::File(_)
                | Self::Loading { .. }
        )
    }
}
