//! What a character tells the rest of the game.

use crate::hit::Refusal;
use fyrox::{core::pool::Handle, scene::node::Node, script::ScriptMessagePayload};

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
}
