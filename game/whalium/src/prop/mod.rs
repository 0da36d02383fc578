//! The script that makes a rigid body a prop.

mod memory;
pub mod ragdoll;
mod settings;
mod status;

pub use memory::{Collision, Due, Flags, Home, Lent, Memory, Partner};
pub use settings::{HeldPose, Mass, Moveability, Outline};
pub use status::{Highlight, Influence, ResetCause, Status};

use fyrox::core::algebra::UnitQuaternion;
use knockabout_support::prelude::*;

/// Makes one rigid body answer to gloves, pearls and reset zones.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b00")]
#[visit(optional)]
pub struct Whalium {
    /// The body that it governs. Unassigned is this node. A ragdoll's limb stands for its character.
    pub body: InheritableVariable<Handle<RigidBody>>,
    /// This node is a character, and is a prop while its ragdoll, its own or a shared one, is down.
    pub is_character: InheritableVariable<bool>,
    /// Its true total mass. The presets are set for the whole project, in data/project.whalium.
    pub mass: InheritableVariable<Mass>,
    /// What can move it. It may change at any moment.
    pub moveability: InheritableVariable<Moveability>,
    /// The line drawn about it while it is lit.
    pub outline: InheritableVariable<Outline>,
    /// How it sits in a glove.
    pub held_pose: InheritableVariable<HeldPose>,
    /// A blow that changes its speed by this much sends an ImpactEvent, in m/s. None sends none.
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 0.5)]
    pub impact_threshold: InheritableVariable<Option<f32>>,
    /// A glove can pull and push it, but never holds it.
    pub no_pick_up: InheritableVariable<bool>,
    /// It never freezes to what a glove holds. For hinged and sliding parts.
    pub is_constraint: InheritableVariable<bool>,
    /// A pearl's force acts at the closest point of its shape, so it tips and turns.
    pub add_force_at_location: InheritableVariable<bool>,
    /// A pulling pearl keeps its full force up close, and does not slow it down.
    pub ignore_force_cutoff: InheritableVariable<bool>,
    /// It moves on to the next room. Off, it is destroyed when its first room unloads.
    pub travel_between_streaming_levels: InheritableVariable<bool>,
    /// If its node is removed, a copy comes back at its home.
    pub required: InheritableVariable<bool>,
    /// It is reset when it falls below this height in the world, in metres. None lets it fall.
    pub reset_below: InheritableVariable<Option<f32>>,
    /// How long after the cause it goes home, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub reset_delay: InheritableVariable<f32>,
    /// Game code has asked for a reset, and the director has not heard of it yet.
    #[reflect(hidden)]
    pub(crate) wants_reset: bool,
    /// The same for a new home.
    #[reflect(hidden)]
    pub(crate) wants_home: Option<Place>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) live: Transient<Live>,
    #[reflect(hidden)]
    pub(crate) memory: Memory,
}

impl Default for Whalium {
    fn default() -> Self {
        Self {
            body: Default::default(),
            is_character: false.into(),
            mass: Mass::Light.into(),
            moveability: Moveability::AlwaysMoveable.into(),
            outline: Outline::default().into(),
            held_pose: HeldPose::AsTaken.into(),
            impact_threshold: Some(1.5).into(),
            no_pick_up: false.into(),
            is_constraint: false.into(),
            add_force_at_location: false.into(),
            ignore_force_cutoff: false.into(),
            travel_between_streaming_levels: false.into(),
            required: false.into(),
            reset_below: Some(-100.0).into(),
            reset_delay: 0.0.into(),
            wants_reset: false,
            wants_home: None,
            memory: Memory::default(),
            live: Transient::default(),
        }
    }
}

/// The settings that the director has to act on when they change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub mass: Mass,
    pub moveability: Moveability,
    pub flags: Flags,
    pub required: bool,
    pub reset_delay: f32,
    /// In metres, and minus infinity for none.
    pub reset_below: f32,
    /// In m/s, and infinite for none.
    pub impact_threshold: f32,
}

/// What the director tells the script, for the game to ask.
#[derive(Default)]
pub struct Live {
    pub director: Handle<Node>,
    /// False until the director has taken it in, and for good if its set-up is bad.
    pub is_prop: bool,
    pub status: Status,
    pub glove: Option<Handle<Node>>,
    /// Its scene is a copy with other handles, so those in its home are stale.
    pub is_transplanted: bool,
    /// It has been `required` at some time, so the director may have a copy of it.
    pub was_required: bool,
}

impl Whalium {
    /// A prop of one weight class, with every other setting at its default.
    pub fn with_mass(mass: Mass) -> Self {
        Self {
            mass: mass.into(),
            ..Self::default()
        }
    }

    /// Changes what can move it, also while it is held.
    pub fn set_moveability(&mut self, moveability: Moveability) {
        self.moveability.set_value_and_mark_modified(moveability);
    }

    /// Sends it home, after its `reset_delay`.
    pub fn request_reset(&mut self) {
        self.wants_reset = true;
    }

    /// Makes this place in the world its home, where resets send it from now on. It does not move.
    ///
    /// That is the place of its body, or of a character's node. Jointed parts keep their places about it.
    pub fn set_home(&mut self, position: Vector3<f32>, rotation: UnitQuaternion<f32>) {
        self.wants_home = Some(Place { position, rotation });
    }

    /// How it is lit, if it is.
    pub fn highlight(&self) -> Option<Highlight> {
        self.live.status.highlight
    }

    /// What acts on it.
    pub fn influence(&self) -> Influence {
        self.live.status.influence
    }

    /// The node of the glove that holds it.
    pub fn held_by(&self) -> Option<Handle<Node>> {
        self.live.glove
    }

    /// The same as [`Self::held_by`].
    pub fn holder(&self) -> Option<Handle<Node>> {
        self.held_by()
    }

    /// The body that this script governs when it is on `node`, if there is one.
    pub fn governed_body(&self, graph: &Graph, node: Handle<Node>) -> Option<Handle<RigidBody>> {
        let is_body = |body: &Handle<RigidBody>| graph.try_get(*body).is_ok();
        if self.finds_its_ragdoll() {
            let ragdoll = ragdoll::under(graph, node)?;
            return Some(graph[ragdoll].root_limb.physical_bone).filter(is_body);
        }
        let named = if self.body.is_some() {
            *self.body
        } else {
            node.to_variant()
        };
        [self.memory.body, named].into_iter().find(is_body)
    }

    /// Whether its body is that of whichever ragdoll its node has at the moment.
    pub(crate) fn finds_its_ragdoll(&self) -> bool {
        *self.is_character && self.body.is_none()
    }

    /// Its `reset_delay`, in seconds and in range.
    pub(crate) fn delay(&self) -> f32 {
        ranges::clamped(self, |s| &s.reset_delay)
    }

    /// There is no NaN in them, which would differ from itself in every tick.
    pub(crate) fn settings(&self) -> Settings {
        Settings {
            mass: match *self.mass {
                Mass::Custom(kilograms) if kilograms.is_nan() => Mass::Custom(f32::INFINITY),
                mass => mass,
            },
            moveability: *self.moveability,
            flags: Flags {
                no_pick_up: *self.no_pick_up,
                is_constraint: *self.is_constraint,
                add_force_at_location: *self.add_force_at_location,
                ignore_force_cutoff: *self.ignore_force_cutoff,
                travels: *self.travel_between_streaming_levels,
            },
            required: *self.required,
            reset_delay: self.reset_delay.max(0.0),
            reset_below: self
                .reset_below
                .filter(|height| !height.is_nan())
                .unwrap_or(f32::NEG_INFINITY),
            impact_threshold: self
                .impact_threshold
                .map_or(f32::INFINITY, |speed| speed.max(0.1)),
        }
    }

    pub(crate) fn restore(&mut self, moveability: Moveability, flags: Flags) {
        fn set<T: PartialEq>(variable: &mut InheritableVariable<T>, value: T) {
            if **variable != value {
                variable.set_value_and_mark_modified(value);
            }
        }
        set(&mut self.moveability, moveability);
        set(&mut self.no_pick_up, flags.no_pick_up);
        set(&mut self.is_constraint, flags.is_constraint);
        set(&mut self.add_force_at_location, flags.add_force_at_location);
        set(&mut self.ignore_force_cutoff, flags.ignore_force_cutoff);
        set(&mut self.travel_between_streaming_levels, flags.travels);
    }
}
