//! Knock-down and get-up.
//!
//! A fall is the scene's own physics on the ragdoll's own bodies, so it collides both ways with
//! everything. The `Ragdoll` node stays disabled, because it would erase the bones' pre-rotations
//! and assumes that each body has its bone's frame.

mod context;
mod down;
mod footing;
mod get_up;
mod handover;
mod hitch;
mod memory;
mod spawn;
mod suspend;

pub use context::FallContext;
pub use memory::FallMemory;
pub use spawn::{despawn_bodies, spawn_bodies};

use super::ragdoll::Body;
use crate::{event::EventKind, motion::impulses::Impulses};
use down::Down;
use fyrox::scene::graph::Graph;
use get_up::GetUp;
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
    GettingUp(Box<GetUp>),
}

#[derive(Default)]
pub struct Fall {
    phase: Phase,
    onset: Option<Onset>,
    /// Hits that wait for the bodies.
    pub hits: Vec<Impulses>,
}

impl Fall {
    /// Goes on with a fall that was copied or saved. One that had not begun, or was ending, is over.
    pub fn resume(graph: &mut Graph, body: &mut Body, memory: &mut FallMemory) -> Self {
        let mut fall = Self::default();
        if handover::resume(graph, body, memory) {
            fall.phase = Phase::Down(Down::new(graph, body));
        } else {
            abandon(graph, body, memory);
            despawn_bodies(graph, body, memory);
        }
        fall
    }

    pub fn posture(&self) -> Posture {
        match self.phase {
            _ if self.onset.is_some() => Posture::Down,
            Phase::Standing => Posture::Standing,
            Phase::Down(_) => Posture::Down,
            Phase::GettingUp(_) => Posture::GettingUp,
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

    /// Poses a character that is down or getting up.
    pub fn pose(&mut self, ctx: &mut FallContext) -> Option<EventKind> {
        match &mut self.phase {
            Phase::Standing => {}
            Phase::Down(down) => {
                down.follow_bodies(ctx);
                if down.is_ready_to_rise(ctx) && self.hits.is_empty() {
                    handover::give_back(ctx.graph, ctx.body, ctx.memory);
                    self.phase = Phase::GettingUp(Box::new(GetUp::begin(ctx)));
                } else {
                    self.hits.drain(..).for_each(|hit| down.push(ctx, &hit));
                }
            }
            Phase::GettingUp(get_up) => {
                if !get_up.advance(ctx) && self.onset.is_none() {
                    abandon(ctx.graph, ctx.body, ctx.memory);
                    self.phase = Phase::Standing;
                    return Some(EventKind::GotUp);
                }
            }
        }
        None
    }

    /// Takes the next step of a requested fall. True in the tick when the bodies take over.
    pub fn hand_over(&mut self, ctx: &mut FallContext) -> bool {
        let onset = self.onset.take();
        match onset {
            None => {}
            Some(Onset::Requested) => {
                handover::borrow(ctx.graph, ctx.body, ctx.memory);
                self.onset = Some(Onset::BodiesReady);
            }
            Some(Onset::BodiesReady) => {
                handover::release(ctx);
                // A fall during a get-up keeps the settings from before the first one.
                ctx.memory
                    .suspension
                    .get_or_insert(Suspension::begin(ctx.graph, ctx.body));
                let mut down = Down::new(ctx.graph, ctx.body);
                self.hits.drain(..).for_each(|hit| down.push(ctx, &hit));
                self.phase = Phase::Down(down);
            }
        }
        if let Phase::Down(down) = &mut self.phase {
            down.pause.begin_if_due(ctx);
        }
        onset == Some(Onset::BodiesReady)
    }
}

/// Puts back all that a fall changed.
pub fn abandon(graph: &mut Graph, body: &Body, memory: &mut FallMemory) {
    handover::give_back(graph, body, memory);
    if let Some(suspension) = memory.suspension.take() {
        suspension.restore(graph, body);
    }
}
