//! The script that makes a rigid body a prop.

mod lookahead;
mod memory;
mod settings;

pub use memory::{Collision, Due, Flags, Home, Lent, Memory, Partner};
pub use settings::{Mass, Moveability, Outline};

use crate::{Highlight, Influence, world::Link};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
    script::{ScriptContext, ScriptDeinitContext, ScriptTrait},
};
use knockabout_support::script::{self, Transient};

/// Makes one rigid body answer to gloves, pearls and reset zones.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b00")]
#[visit(optional)]
// In this order, what each tick reads is together in memory.
#[repr(C)]
pub struct Whalium {
    /// The body that it governs. Unassigned is this node. A ragdoll's limb stands for its character.
    pub body: InheritableVariable<Handle<RigidBody>>,
    /// Its true total mass. The presets are set for the whole project, in data/project.whalium.
    pub mass: InheritableVariable<Mass>,
    /// What can move it. It may change at any moment.
    pub moveability: InheritableVariable<Moveability>,
    /// The line drawn about it while it is lit.
    pub outline: InheritableVariable<Outline>,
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
    /// Game code has asked for a reset, and the world has not heard of it yet.
    #[reflect(hidden)]
    pub(crate) wants_reset: bool,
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
            mass: Mass::Light.into(),
            moveability: Moveability::AlwaysMoveable.into(),
            outline: Outline::default().into(),
            no_pick_up: false.into(),
            is_constraint: false.into(),
            add_force_at_location: false.into(),
            ignore_force_cutoff: false.into(),
            travel_between_streaming_levels: false.into(),
            required: false.into(),
            reset_below: Some(-100.0).into(),
            reset_delay: 0.0.into(),
            wants_reset: false,
            memory: Memory::default(),
            live: Transient::default(),
        }
    }
}

/// The script's settings, as the world last heard them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Config {
    pub mass: Mass,
    pub moveability: Moveability,
    pub outline: Outline,
    pub flags: Flags,
    pub required: bool,
    pub reset_below: f32,
    pub reset_delay: f32,
}

#[derive(Default)]
pub struct Live {
    link: Link,
    /// `None` until the world has taken it in, and for good if its set-up is bad.
    pub told: Option<Config>,
    /// How many ticks it may skip between two looks at its settings, and how many of those are left.
    pub rest: u8,
    pub skips: u8,
    pub highlight: Option<Highlight>,
    pub influence: Influence,
    pub holder: Option<Handle<Node>>,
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
        self.live.skips = 0;
    }

    /// Sends it home, after its `reset_delay`.
    pub fn request_reset(&mut self) {
        (self.wants_reset, self.live.skips) = (true, 0);
    }

    /// How it is lit, if it is.
    pub fn highlight(&self) -> Option<Highlight> {
        self.live.highlight
    }

    /// What acts on it.
    pub fn influence(&self) -> Influence {
        self.live.influence
    }

    /// The glove that holds it.
    pub fn holder(&self) -> Option<Handle<Node>> {
        self.live.holder
    }

    /// The body that this script governs when it is on `node`, if there is one.
    pub fn governed_body(&self, graph: &Graph, node: Handle<Node>) -> Option<Handle<RigidBody>> {
        let named = if self.body.is_some() {
            *self.body
        } else {
            node.to_variant()
        };
        [self.memory.body, named]
            .into_iter()
            .find(|&body| graph.try_get(body).is_ok())
    }

    pub(crate) fn config(&self) -> Config {
        Config {
            // NaN would differ from itself, and be reported anew in every tick.
            mass: match *self.mass {
                Mass::Custom(kilograms) if kilograms.is_nan() => Mass::Custom(f32::INFINITY),
                mass => mass,
            },
            moveability: *self.moveability,
            outline: Outline {
                width: script::sane(self.outline.width, 1.0, 12.0, 2.0),
                ..*self.outline
            },
            flags: Flags {
                no_pick_up: *self.no_pick_up,
                is_constraint: *self.is_constraint,
                add_force_at_location: *self.add_force_at_location,
                ignore_force_cutoff: *self.ignore_force_cutoff,
                travels: *self.travel_between_streaming_levels,
            },
            required: *self.required,
            reset_below: self
                .reset_below
                .filter(|height| !height.is_nan())
                .unwrap_or(f32::NEG_INFINITY),
            reset_delay: script::sane(*self.reset_delay, 0.0, 3600.0, 0.0),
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

impl ScriptTrait for Whalium {
    /// Runs for a new prop and for a copy, but not after a load.
    fn on_init(&mut self, _: &mut ScriptContext) -> GameResult {
        (self.memory.body, self.memory.due) = (Handle::NONE, None);
        self.wants_reset &= !self.memory.reborn;
        if !self.memory.reborn {
            self.memory.home = None;
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        lookahead::visit(self, ctx.elapsed_time);
        if self.live.skips > 0 {
            self.live.skips -= 1;
            return Ok(());
        }
        self.live.skips = self.live.rest;
        let node = ctx.handle;
        if !self.live.link.is_live(&ctx.scene.graph) {
            self.live.link = Link::join(ctx, |world, graph| world.admit(graph, node, self));
        } else if self
            .live
            .told
            .is_some_and(|told| self.wants_reset || told != self.config())
        {
            self.live.link.with(&mut ctx.scene.graph, |world, _| {
                world.changed.push(self.memory.body)
            });
        }
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut ScriptDeinitContext) -> GameResult {
        // With its node still there, the script alone was removed, and the body is a plain one again.
        if self.live.told.is_some() && ctx.scene.graph.is_valid_handle(ctx.node_handle) {
            let link = self.live.link;
            link.with(&mut ctx.scene.graph, |world, graph| {
                world.dismiss(graph, self)
            });
        }
        Ok(())
    }
}
