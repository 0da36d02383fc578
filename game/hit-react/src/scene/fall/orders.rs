//! What a game has asked of a fall. Calls come with no graph, so they are carried out later in the
//! tick, and are saved meanwhile.

use knockabout_support::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub enum Course {
    /// It goes on as it is.
    #[default]
    Unchanged,
    /// The bodies are to take over.
    Fall,
    /// It is frozen, or is about to be.
    Freeze,
}

/// Whether a fallen character gets up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub enum Recovery {
    /// Unless its settings say that it stays down.
    #[default]
    AsSet,
    Requested,
    /// It is dead.
    Never,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Orders {
    /// It is to stand at once, before it takes its course.
    pub reset: bool,
    pub course: Course,
    pub recovery: Recovery,
    /// Its root's as it was felled, in m/s. A controller stops it before the bodies take over.
    pub velocity: Vec3,
    /// What a save keeps of the hits that wait for the bodies: their sum in N·s, and the last one's limb.
    pub push: Vec3,
    pub pushed_limb: u32,
}
