//! What a character tells the rest of the game.

use crate::{
    hit::{Outcome, Refusal},
    role::Role,
};
use fyrox::{
    core::{Uuid, algebra::Vector3, pool::Handle},
    scene::node::Node,
    script::ScriptMessagePayload,
};

/// A global script message. Subscribe to it in `on_start` to hear of every character.
#[derive(Clone, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct HitReactEvent {
    /// The node with the `HitReact` script.
    pub character: Handle<Node>,
    /// What happened.
    pub kind: EventKind,
}

/// What happened to a character.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// A reaction started.
    #[non_exhaustive]
    Started {
        /// The bone of the limb that was struck.
        bone: Handle<Node>,
        /// The body that struck it, if the reaction started by itself.
        by: Option<Handle<Node>>,
    },
    /// A hit was refused.
    Refused(Refusal),
    /// The last reaction has faded, and the pose is the animation's again.
    Ended,
    /// Reactions were switched on or off, by the toggle or by a reason to hold them off.
    #[non_exhaustive]
    Toggled {
        /// Whether hits are now accepted.
        on: bool,
    },
    /// The character began to fall.
    KnockedDown,
    /// The character is standing again.
    GotUp,
    /// A hit, a kill or an impact reached a limb, whatever came of it. It is sent before what it causes.
    #[non_exhaustive]
    Struck {
        /// The body of an impact, or the hit's `by`.
        by: Option<Handle<Node>>,
        /// The bone of the limb.
        bone: Handle<Node>,
        /// The limb's role, or else the nearest one above it.
        role: Role,
        /// Where, in world space. A hit with no point gives the middle of the limb.
        point: Vector3<f32>,
        /// In N·s, as `knock_down.strength` counts it.
        momentum: Vector3<f32>,
        /// What it did, or why it did nothing.
        outcome: Result<Outcome, Refusal>,
    },
    /// The trunk of a falling character was stopped on its way down.
    #[non_exhaustive]
    Landed {
        /// How fast it was coming down on the floor, in m/s.
        speed: f32,
    },
    /// A fallen character lies still. It is sent again after each time that it is moved.
    CameToRest,
    /// The pelvis went below the script's `out_of_world_height`.
    FellOutOfWorld,
    /// The get-up clip passed one of its signals.
    #[non_exhaustive]
    Signal {
        /// The signal's name.
        name: String,
        /// The signal's id.
        id: Uuid,
    },
    /// A push or a pull has gone beyond its feet, and it has to take steps.
    StaggerStarted,
    /// A foot came down in a stagger.
    #[non_exhaustive]
    Stepped {
        /// The bone of the foot.
        bone: Handle<Node>,
        /// Its ankle, in world space.
        point: Vector3<f32>,
    },
    /// Its feet are back with the animation, or it is about to fall.
    StaggerEnded,
}
