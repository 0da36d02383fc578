//! A hit, and what comes of it.

mod outcome;
mod radial;

pub use outcome::{Outcome, Refusal};
pub use radial::{Falloff, Radial};

use crate::{profile::Profile, role::Role};
use fyrox::{
    asset::Resource,
    core::{algebra::Vector3, pool::Handle},
    scene::node::Node,
    script::ScriptMessagePayload,
};
use knockabout_support::scene::space::is_finite;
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
    /// Who or what dealt it, for [`EventKind::Struck`](crate::EventKind::Struck). It is not serialised.
    #[serde(skip)]
    pub by: Option<Handle<Node>>,
    /// Stands for `profile` while that is empty.
    #[serde(skip)]
    resource: Option<Resource<Profile>>,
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
            by: None,
            resource: None,
        }
    }

    /// Uses a loaded profile, or one that was built in code and wrapped by `Resource::new_embedded`.
    ///
    /// This empties `profile`. A resource is not serialised, so a hit that is sent needs a name.
    pub fn with_profile(mut self, profile: Resource<Profile>) -> Self {
        self.profile.clear();
        self.resource = Some(profile);
        self
    }

    /// Says who or what dealt it.
    pub fn by(mut self, node: Handle<Node>) -> Self {
        self.by = Some(node);
        self
    }

    pub(crate) fn resource(&self) -> Option<&Resource<Profile>> {
        self.resource.as_ref().filter(|_| self.profile.is_empty())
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
        let fields = [
            ("linear", finite(self.linear)),
            ("angular", finite(self.angular)),
            ("radial", self.radial.is_none_or(Radial::is_usable)),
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
