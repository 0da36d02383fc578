//! Knock-down and get-up.
//!
//! A fall is the scene's own physics on the ragdoll's own bodies, so it collides both ways with
//! everything. The `Ragdoll` node stays disabled, because it would erase the bones' pre-rotations
//! and assumes that each body has its bone's frame.

mod down;
mod footing;
mod handover;
mod hitch;
mod rise;
mod summon;
mod suspend;

pub use handover::TEMPORARY;
pub use summon::{dismiss, summon};

use crate::{
    EventKind, HitReact, KnockDown, body::Body, character::Whereabouts, pose::BoneWriter,
    strike::Blow,
};
use down::Down;
use fyrox::{core::visitor::prelude::*, scene::graph::Graph};
use handover::Borrowed;
use rise::Rise;
use suspend::Suspension;

/// Whether a character is on its feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Posture {
    /// Animated, and perhaps flinching.
    #[default]
    Standing,
    /// A ragdoll, falling or lying.
    Down,
    /// Blending back to its animation.
    GettingUp,
}

/// What a fall changed in the scene. It is saved, so that a copy or a loaded game can put it back.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct FallMemory {
    /// For each limb, while its body is out of the `Ragdoll` node.
    borrowed: Vec<Borrowed>,
    suspension: Option<Suspension>,
}

impl FallMemory {
    pub fn is_empty(&self) -> bool {
        self.borrowed.is_empty() && self.suspension.is_none()
    }
}

/// What every step of a fall works on.
pub struct Ground<'a> {
    graph: &'a mut Graph,
    body: &'a Body,
    here: &'a Whereabouts,
    settings: &'a KnockDown,
    writer: &'a mut BoneWriter,
    memory: &'a mut FallMemory,
    dt: f32,
}

impl<'a> Ground<'a> {
    pub fn new(
        body: &'a Body,
        here: &'a Whereabouts,
        script: &'a mut HitReact,
        graph: &'a mut Graph,
        dt: f32,
    ) -> Self {
        let memory = &mut script.memory;
        Self {
            graph,
            body,
            here,
            settings: &script.knock_down,
            writer: &mut memory.writer,
            memory: &mut memory.fall,
            dt,
        }
    }
}

/// A fall takes two ticks to begin. The bodies must be in the physics world before their colliders
/// and joints are made, or those may appear a tick late, in the wrong place.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Onset {
    Requested,
    BodiesReady,
}

#[derive(Default)]
enum Phase {
    #[default]
    Standing,
    Down(Down),
    Rising(Box<Rise>),
}

#[derive(Default)]
pub struct Fall {
    phase: Phase,
    onset: Option<Onset>,
    blows: Vec<Blow>,
}

impl Fall {
    /// Goes on with a fall that was copied or saved. One that had not begun, or was ending, is over.
    pub fn resume(
        graph: &mut Graph,
        body: &Body,
        here: &Whereabouts,
        memory: &mut FallMemory,
    ) -> Self {
        if memory.borrowed.len() == body.limbs.len() && handover::resume(graph, body) {
            return Self {
                phase: Phase::Down(Down::new(graph, body)),
                ..Self::default()
            };
        }
        abandon(graph, body, here, memory);
        Self::default()
    }

    pub fn posture(&self) -> Posture {
        match self.phase {
            _ if self.onset.is_some() => Posture::Down,
            Phase::Standing => Posture::Standing,
            Phase::Down(_) => Posture::Down,
            Phase::Rising(_) => Posture::GettingUp,
        }
    }

    pub fn request_fall(&mut self) {
        match &mut self.phase {
            Phase::Down(down) => down.stir(),
            _ => self.onset = self.onset.or(Some(Onset::Requested)),
        }
    }

    pub fn request_rise(&mut self) {
        if let Phase::Down(down) = &mut self.phase {
            down.may_rise = true;
        }
    }

    /// While it is down, blows go to the scene's bodies.
    pub fn take_blows(&mut self, blows: &mut Vec<Blow>) {
        if self.posture() == Posture::Down {
            self.blows.append(blows);
        }
    }

    /// Draws a character that is down or getting up.
    pub fn pose(&mut self, ground: &mut Ground) -> Option<EventKind> {
        match &mut self.phase {
            Phase::Standing => {}
            Phase::Down(down) => {
                down.follow_bodies(ground);
                if down.is_ready_to_rise(ground) && self.blows.is_empty() {
                    handover::give_back(ground.graph, ground.body, &mut ground.memory.borrowed);
                    self.phase = Phase::Rising(Box::new(Rise::begin(ground)));
                } else {
                    for blow in self.blows.drain(..) {
                        down::push(ground, &blow);
                        down.wedged_for = 0.0;
                    }
                }
            }
            Phase::Rising(rise) => {
                if !rise.advance(ground) && self.onset.is_none() {
                    abandon(ground.graph, ground.body, ground.here, ground.memory);
                    self.phase = Phase::Standing;
                    return Some(EventKind::GotUp);
                }
            }
        }
        None
    }

    /// Takes the next step of a requested fall. True in the tick when the bodies take over.
    pub fn hand_over(&mut self, ground: &mut Ground) -> bool {
        let taken_over = match self.onset.take() {
            None => false,
            Some(Onset::Requested) => {
                ground.memory.borrowed = handover::borrow(ground.graph, ground.body);
                self.onset = Some(Onset::BodiesReady);
                false
            }
            Some(Onset::BodiesReady) => {
                handover::release(ground);
                suspend::suspend(ground);
                self.blows
                    .drain(..)
                    .for_each(|blow| down::push(ground, &blow));
                self.phase = Phase::Down(Down::new(ground.graph, ground.body));
                true
            }
        };
        if let Phase::Down(down) = &mut self.phase {
            down.pause.begin_if_due(ground);
        }
        taken_over
    }
}

/// Puts back all that a fall changed.
pub fn abandon(graph: &mut Graph, body: &Body, here: &Whereabouts, memory: &mut FallMemory) {
    handover::give_back(graph, body, &mut memory.borrowed);
    if let Some(suspension) = memory.suspension.take() {
        suspension.restore(graph, body, here);
    }
}
