//! What a prop keeps through a save and a load.

use super::{settings::Moveability, status::ResetCause};
use fyrox::scene::collider::InteractionGroups;
use knockabout_support::prelude::*;

/// The script's five flags.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub struct Flags {
    pub no_pick_up: bool,
    pub is_constraint: bool,
    pub add_force_at_location: bool,
    pub ignore_force_cutoff: bool,
    pub travels: bool,
}

#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Collision {
    pub groups: InteractionGroups,
    pub solver_groups: InteractionGroups,
    pub is_sensor: bool,
}

/// A plain body that is jointed to the prop, and its place in the world at the start.
#[derive(Clone, Copy, Debug, Default, Visit)]
#[visit(optional)]
pub struct Partner {
    pub body: Handle<RigidBody>,
    pub place: Place,
}

/// The prop as it started.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Home {
    pub parent: Handle<Node>,
    /// The body's place under that parent, which may be a moving platform, and in the world.
    pub local: Place,
    pub world: Place,
    /// The script's node in the world, for a character that is reset while it stands.
    pub node: Place,
    pub moveability: Moveability,
    pub flags: Flags,
    pub collision: Vec<Collision>,
    pub partners: Vec<Partner>,
    /// The streamed room that it came with.
    pub room: Handle<Node>,
}

/// The physics settings that are changed at the moment, and what they were.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Lent {
    /// For each collider, the bits taken out of its solver filter.
    pub solver_bits: Vec<u32>,
    pub ccd: Option<bool>,
    pub can_sleep: Option<bool>,
}

/// A reset that waits for the prop's delay.
#[derive(Clone, Copy, Debug, Visit)]
#[visit(optional)]
pub struct Due {
    pub cause: ResetCause,
    /// In seconds.
    pub left: f32,
}

impl Default for Due {
    fn default() -> Self {
        Self {
            cause: ResetCause::Requested,
            left: 0.0,
        }
    }
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Memory {
    /// The body, once found. A prop that has left its prefab cannot inherit that handle on load.
    pub body: Handle<RigidBody>,
    pub home: Option<Box<Home>>,
    pub lent: Lent,
    /// The body's type before the script took it over.
    pub body_type: Option<RigidBodyType>,
    /// It is the copy of a required prop that was destroyed, and has yet to go home.
    pub reborn: bool,
    pub due: Option<Due>,
}
