//! What can be said of a prop.

use knockabout_support::prelude::*;

/// How a prop is lit, and what acts on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Status {
    pub highlight: Option<Highlight>,
    pub influence: Influence,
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
