//! What props and rooms tell the rest of the game.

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
