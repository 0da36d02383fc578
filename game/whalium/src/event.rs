//! What props, gloves, pearls and rooms tell the rest of the game.

use crate::prop::{Highlight, Influence, Moveability, ResetCause};
use knockabout_support::prelude::*;

/// A global script message, sent once for each change. Subscribe in `on_start`.
///
/// Each prop's events come in order. Within a tick, those of different props have none.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct WhaliumEvent {
    /// The node with the `Whalium` script.
    pub node: Handle<Node>,
    /// The body that the script governs, which tells the parts of one object apart. A standing
    /// character with a shared ragdoll has none.
    pub part: Handle<RigidBody>,
    /// What happened.
    pub kind: EventKind,
}

/// What happened to a prop. `PropEventKind` is the same type.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// What acts on it is now this.
    InfluenceChanged(Influence),
    /// A glove caught it, or it froze to what a glove holds.
    #[non_exhaustive]
    PickedUp {
        /// The node with the `Glove` script.
        glove: Handle<Node>,
    },
    /// A hold ended, for whatever reason.
    #[non_exhaustive]
    Released {
        /// The node with the `Glove` script.
        glove: Handle<Node>,
    },
    /// It was thrown. This follows `Released`.
    #[non_exhaustive]
    Thrown {
        /// In m/s.
        velocity: Vector3<f32>,
    },
    /// It lit up.
    HighlightOn(Highlight),
    /// It is still lit, in another way.
    HighlightChanged(Highlight),
    /// It went dark.
    HighlightOff,
    /// Its mode is now this.
    MoveabilityChanged(Moveability),
    /// It is home again.
    Reset(ResetCause),
    /// It outlived the room that it was in.
    Travelled,
}

/// A global script message from a [`StreamedRoom`](crate::StreamedRoom).
#[derive(Clone, Copy, Debug, PartialEq, Eq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum RoomEvent {
    /// The prefab of the room on this node is now in the scene.
    Loaded(Handle<Node>),
    /// It has left the scene.
    Unloaded(Handle<Node>),
    /// What the room follows has come into its volume.
    Entered(Handle<Node>),
}

/// A global script message: a prop struck something, or was struck, harder than its `impact_threshold`.
///
/// When two props meet, each sends its own.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct ImpactEvent {
    /// The node with the `Whalium` script.
    pub node: Handle<Node>,
    /// The body that the script governs.
    pub part: Handle<RigidBody>,
    /// The other body.
    pub struck: Handle<RigidBody>,
    /// Where they met, in the world.
    pub point: Vector3<f32>,
    /// What the prop gave to the other body, in the world, in newton-seconds.
    pub impulse: Vector3<f32>,
    /// The change in the prop's own speed, in m/s.
    pub speed: f32,
    /// The glove that threw or pushed it, or a blast's `by`, if it has not come to rest since.
    pub thrown_by: Option<Handle<Node>>,
}

/// A global script message from a [`Glove`](crate::Glove).
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum GloveEvent {
    /// A pull or a grab did not begin, cannot end in the hand, or was broken off.
    #[non_exhaustive]
    PullFailed {
        /// The node with the `Glove` script.
        glove: Handle<Node>,
        /// The body that was wanted, if any.
        part: Option<Handle<RigidBody>>,
        /// Why.
        reason: PullFailure,
    },
}

/// Why a pull failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PullFailure {
    /// No prop is aimed at. The glove goes on looking until `StopPull`.
    NothingAimed,
    /// The body is no prop, or is disabled, or its character stands.
    NoProp,
    /// The prop is `Static`.
    Static,
    /// Another glove has it.
    Taken,
    /// It is beyond the glove's `range`.
    OutOfRange,
    /// Something is in between.
    Hidden,
    /// The wearer stands on it.
    BearsWearer,
    /// It has `no_pick_up`.
    NoPickUp,
    /// It cannot join what is in hand.
    HandFull,
    /// Its joints keep it far from where the glove points.
    Snagged,
    /// It was reset, removed, disabled or frozen on its way.
    Lost,
}

/// A global script message from a [`Pearl`](crate::Pearl).
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct PearlEvent {
    /// The node with the `Pearl` script.
    pub pearl: Handle<Node>,
    /// What happened.
    pub kind: PearlEventKind,
}

/// What happened to a pearl.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum PearlEventKind {
    /// It left its owner.
    #[non_exhaustive]
    Thrown {
        /// In m/s.
        velocity: Vector3<f32>,
    },
    /// It landed.
    #[non_exhaustive]
    Stuck {
        /// The body that it now moves with.
        to: Handle<RigidBody>,
        /// On that body's surface, in the world.
        point: Vector3<f32>,
        /// The surface's outward normal.
        normal: Vector3<f32>,
    },
    /// Its field was switched.
    #[non_exhaustive]
    Switched {
        /// Whether it is on now.
        on: bool,
    },
    /// It has started back, whether it was asked to or not.
    Recalled,
    /// It is stowed again.
    Returned,
}
