//! What props and rooms tell the rest of the game.

use crate::Moveability;
use fyrox::{
    core::{algebra::Vector3, pool::Handle, visitor::prelude::*},
    scene::{node::Node, rigidbody::RigidBody},
    script::ScriptMessagePayload,
};

/// A global script message, sent once for each change. Subscribe in `on_start`.
///
/// Each prop's events come in order. Within a tick, those of different props have none.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub struct WhaliumEvent {
    /// The node with the `Whalium` script.
    pub node: Handle<Node>,
    /// The body that the script governs, which tells the parts of one object apart.
    pub part: Handle<RigidBody>,
    /// What happened.
    pub kind: EventKind,
}

/// What happened to a prop.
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

/// How a prop is lit. Each state outranks those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Highlight {
    /// Within reach of a glove, or of a pearl that has landed.
    InRange,
    /// The prop that a glove would take, or is pulling.
    Aimed,
    /// In a glove.
    Held,
}

/// What acts on a prop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Influence {
    /// A glove pulls, holds or pushes it.
    pub glove: bool,
    /// It is in a pulling pearl's field.
    pub pulling_pearl: bool,
    /// It is in a pushing pearl's field.
    pub pushing_pearl: bool,
}

impl Influence {
    /// Whether anything acts on it.
    pub fn any(self) -> bool {
        self != Self::default()
    }
}

/// Why a prop was reset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub enum ResetCause {
    /// It touched the `ResetZone` on this node.
    Zone(Handle<Node>),
    /// It fell below its `reset_below`.
    Fell,
    /// Game code asked.
    Requested,
    /// It is required, and its node was removed. The event names the new node.
    Destroyed,
    /// A part that it is jointed to was reset.
    Jointed,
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
