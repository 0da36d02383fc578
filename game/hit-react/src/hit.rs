//! A hit, and what comes of it.

use crate::role::Role;
use fyrox::{core::algebra::Vector3, script::ScriptMessagePayload};
use knockabout_support::{FileError, documents::names, scene::space::is_finite};
use serde::{Deserialize, Serialize};

/// One blow to a character. It is plain data, so a networked game can send it.
///
/// Pass it to [`HitReact::hit`](crate::HitReact::hit), or send it to the character's node as a
/// script message.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ScriptMessagePayload)]
#[serde(default)]
#[non_exhaustive]
pub struct Hit {
    /// A profile's path from the project's root, or a bare name: `melee` is
    /// `data/profiles/melee.hitreact`, or the shipped profile if the project has no such file.
    pub profile: String,
    /// The role or bone that is simulated, with those below it.
    pub bone: String,
    /// Whether `bone` itself is simulated, or only those below it.
    pub include_self: bool,
    /// Bone data for this reaction, named like `profile`.
    pub bone_data: Option<String>,
    /// The role or bone that is pushed, if it is not `bone`.
    pub impulse_bone: Option<String>,
    /// A push, in world space: m/s, or N·s.
    pub linear: Option<Impulse<Vector3<f32>>>,
    /// A spin, in world space: rad/s, or N·m·s.
    pub angular: Option<Impulse<Vector3<f32>>>,
    /// A push away from a point, on every simulated limb in range.
    pub radial: Option<Radial>,
    /// Where `linear` lands, in world space. `None` is about the middle of the limb.
    pub point: Option<Vector3<f32>>,
}

impl Default for Hit {
    fn default() -> Self {
        Self::new("melee", Role::Chest)
    }
}

impl Hit {
    /// A hit with no push yet. `bone` is a [`Role`] or a name.
    pub fn new(profile: impl Into<String>, bone: impl AsRef<str>) -> Self {
        Self {
            profile: profile.into(),
            bone: bone.as_ref().to_owned(),
            include_self: true,
            bone_data: None,
            impulse_bone: None,
            linear: None,
            angular: None,
            radial: None,
            point: None,
        }
    }

    /// Adds a push.
    pub fn linear(mut self, impulse: Impulse<Vector3<f32>>) -> Self {
        self.linear = Some(impulse);
        self
    }

    /// Adds a spin.
    pub fn angular(mut self, impulse: Impulse<Vector3<f32>>) -> Self {
        self.angular = Some(impulse);
        self
    }

    /// Adds a push away from a point.
    pub fn radial(mut self, radial: Radial) -> Self {
        self.radial = Some(radial);
        self
    }

    /// Lands the push at a point in the world.
    pub fn at(mut self, point: Vector3<f32>) -> Self {
        self.point = Some(point);
        self
    }

    /// Adds bone data, named like the profile.
    pub fn bone_data(mut self, name: impl Into<String>) -> Self {
        self.bone_data = Some(name.into());
        self
    }

    /// Pushes another bone than the one that is simulated.
    pub fn impulse_bone(mut self, bone: impl AsRef<str>) -> Self {
        self.impulse_bone = Some(bone.as_ref().to_owned());
        self
    }

    /// Simulates only the bones below the one named.
    pub fn below_only(mut self) -> Self {
        self.include_self = false;
        self
    }

    /// A value that is not finite would panic the physics engine, or reach the bones.
    pub(crate) fn check(&self) -> Result<(), Refusal> {
        let finite = |impulse: Option<Impulse<_>>| impulse.is_none_or(|i| is_finite(&i.amount()));
        let radial = |r: Radial| {
            is_finite(&r.centre)
                && r.strength.amount().is_finite()
                && r.radius.is_finite()
                && r.radius > 0.0
        };
        let fields = [
            ("linear", finite(self.linear)),
            ("angular", finite(self.angular)),
            ("radial", self.radial.is_none_or(radial)),
            ("point", self.point.as_ref().is_none_or(is_finite)),
        ];
        match fields.into_iter().find(|(_, good)| !good) {
            Some((field, _)) => Err(Refusal::BadNumber { field }),
            None => Ok(()),
        }
    }
}

/// The size of a push.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Impulse<T> {
    /// A velocity change, as on a person 1.8 m tall. It turns any limb of any character about alike.
    Velocity(T),
    /// A true impulse. It turns a hand far more than a chest, and a toy far more than a giant.
    Momentum(T),
}

impl<T: Copy> Impulse<T> {
    pub(crate) fn amount(self) -> T {
        let (Self::Velocity(amount) | Self::Momentum(amount)) = self;
        amount
    }

    pub(crate) fn map<U>(self, change: impl FnOnce(T) -> U) -> Impulse<U> {
        match self {
            Self::Velocity(amount) => Impulse::Velocity(change(amount)),
            Self::Momentum(amount) => Impulse::Momentum(change(amount)),
        }
    }
}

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
        }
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
        let direction = away.try_normalize(1e-6).unwrap_or(Vector3::y());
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
    /// It was strong enough to knock the character down.
    KnockedDown,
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
        /// The field of [`Hit`].
        field: &'static str,
    },
    /// A file that the hit needs is missing or wrong.
    #[error(transparent)]
    File(#[from] FileError),
}

impl Refusal {
    /// Whether this is a mistake to mend, and not the game working as it was tuned.
    pub fn is_mistake(&self) -> bool {
        matches!(
            self,
            Self::UnknownBone { .. } | Self::BadNumber { .. } | Self::File(_)
        )
    }
}
