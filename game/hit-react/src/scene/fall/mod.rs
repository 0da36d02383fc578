//! Knock-down, death and get-up.
//!
//! A fall is the scene's own physics on the ragdoll's own bodies, so it collides both ways with
//! everything. The `Ragdoll` node stays disabled, because it would erase the bones' pre-rotations
//! and assumes that each body has its bone's frame.

mod animators;
mod brace;
mod brake;
mod calls;
mod colliders;
mod context;
mod down;
mod footing;
mod get_up;
mod handover;
mod hitch;
mod joints;
mod landing;
mod memory;
mod orders;
mod rest;
mod restraint;
mod ride;
mod rising;
mod sleep;
mod spawn;
mod suspend;

pub use context::FallContext;
pub use memory::FallMemory;
pub use orders::{Course, Orders, Recovery};
pub use spawn::spawn_bodies;

use super::{
    floor::{self, Floor},
    pose::BoneWriter,
    ragdoll::Body,
};
use crate::{
    event::EventKind,
    hit::Impulse,
    motion::{impulses::Impulses, reflex::Reflex},
};
use down::{Down, Next};
use get_up::GetUp;
use handover::Swing;
use knockabout_support::prelude::*;
use suspend::Suspension;

/// Whether a character is on its feet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Posture {
    /// Animated, and perhaps flinching.
    #[default]
    Standing,
    /// A ragdoll, falling or lying, or a frozen corpse.
    Down,
    /// On its way back to its feet.
    GettingUp,
}

#[derive(Default)]
enum Phase {
    #[default]
    Standing,
    Down(Box<Down>),
    /// Its bones keep their places, and it has no bodies.
    Frozen {
        /// Where its root was in the last tick.
        root: Pose,
    },
    GettingUp(Box<GetUp>),
}

#[derive(Default)]
pub struct Fall {
    phase: Phase,
    pub orders: Orders,
    floor: Floor,
    /// Hits that wait for the bodies.
    hits: Vec<Impulses>,
    swing: Swing,
}

impl Fall {
    /// Goes on with a fall that was copied or saved with its bones at `places`. A get-up with a
    /// clip or a blend is over.
    pub fn resume(
        graph: &mut Graph,
        body: &mut Body,
        (writer, memory): (&mut BoneWriter, &mut FallMemory),
        places: Vec<Place>,
    ) -> Self {
        let mut fall = Self {
            orders: memory.orders,
            ..Self::default()
        };
        let Orders {
            push, pushed_limb, ..
        } = fall.orders;
        if push != Vec3::zeros() {
            let limb = (pushed_limb as usize).min(body.tree.limbs.len() - 1);
            fall.hits.push(Impulses {
                limb,
                linear: Some(Impulse::Momentum(push)),
                ..Impulses::default()
            });
        }
        if handover::resume(graph, body, memory) {
            writer.write_all(graph, body, &places);
            animators::resume(graph, body, &mut memory.paused);
            restraint::set(
                graph,
                body,
                &mut memory.freedoms,
                restraint::Restraint::None,
            );
            fall.phase = Phase::Down(Down::new(graph, body, memory).into());
        } else if fall.orders.course != Course::Unchanged && memory.suspension.is_some() {
            writer.write_all(graph, body, &places);
            fall.freeze(graph, body, (writer, memory));
        } else if memory
            .rising
            .as_mut()
            .is_some_and(|rising| rising.resume(body))
        {
            fall.phase = Phase::GettingUp(GetUp::resume(graph, body, places).into());
        } else {
            abandon(graph, body, memory);
        }
        fall
    }

    /// Call when the character's node has been enabled again.
    pub fn reenter(&self, graph: &mut Graph, body: &Body, memory: &FallMemory) {
        if matches!(self.phase, Phase::Down(_)) && body.is_whole(graph) {
            handover::resume(graph, body, memory);
        }
    }

    /// Whether its bones keep the places that they were last given, with no work.
    pub fn is_dormant(&self) -> bool {
        match &self.phase {
            Phase::Down(down) => down.is_asleep(),
            Phase::Frozen { .. } => true,
            Phase::Standing | Phase::GettingUp(_) => false,
        }
    }

    /// Carries out a reset or a freeze. True if a reset has put it back on its feet.
    pub fn obey(
        &mut self,
        graph: &mut Graph,
        body: &mut Body,
        (writer, memory): (&mut BoneWriter, &mut FallMemory),
    ) -> bool {
        let mut stood_up = false;
        if std::mem::take(&mut self.orders.reset) {
            writer.undo(graph);
            abandon(graph, body, memory);
            stood_up = !matches!(std::mem::take(&mut self.phase), Phase::Standing);
        }
        let is_frozen = matches!(self.phase, Phase::Frozen { .. });
        let is_whole = || body.is_whole(graph);
        if self.orders.course == Course::Freeze {
            if !(is_frozen && memory.borrowed.is_empty()) && is_whole() {
                self.freeze(graph, body, (writer, memory));
            }
        } else if matches!(self.phase, Phase::Down(_)) && body.has_vanished(graph) && is_whole() {
            // Bodies cannot be placed under a node of no size. It falls on once it has one.
            self.freeze(graph, body, (writer, memory));
            self.orders.course = Course::Fall;
        }
        stood_up
    }

    fn freeze(
        &mut self,
        graph: &mut Graph,
        body: &mut Body,
        (writer, memory): (&mut BoneWriter, &mut FallMemory),
    ) {
        writer.hold(graph);
        let places = body.local_places(graph);
        writer.write_all(graph, body, &places);
        (memory.reflex, memory.rising) = Default::default();
        handover::give_back(graph, body, memory);
        spawn::despawn_bodies(graph, body, memory);
        Suspension::ensure(graph, body, &mut memory.suspension);
        animators::pause(graph, body, &mut memory.paused);
        self.phase = Phase::Frozen {
            root: pose_of(graph, body.root),
        };
    }

    /// Poses a character that is down or getting up. True in the tick when it stands again.
    pub fn pose(&mut self, ctx: &mut FallContext) -> bool {
        self.find_floor(ctx);
        match &mut self.phase {
            Phase::Standing => {}
            Phase::Frozen { root } => ride::carry_bones(ctx, &self.floor, root),
            Phase::Down(down) => {
                let next = down.advance(ctx, &self.floor, self.orders.recovery, &mut self.hits);
                self.orders.push = Vec3::zeros();
                match next {
                    Next::Lie => {}
                    Next::Freeze => self.orders.course = Course::Freeze,
                    Next::Rise => match GetUp::begin(ctx, &mut self.floor) {
                        Some(get_up) => {
                            handover::give_back(ctx.graph, ctx.body, ctx.memory);
                            self.phase = Phase::GettingUp(get_up.into());
                            self.orders.recovery = Recovery::AsSet;
                        }
                        None => down.wait(),
                    },
                }
            }
            Phase::GettingUp(get_up) => {
                if !get_up.advance(ctx, &self.floor) && self.orders.course == Course::Unchanged {
                    self.phase = Phase::Standing;
                    return true;
                }
            }
        }
        false
    }

    fn find_floor(&mut self, ctx: &FallContext) {
        let is_placed = self.is_dormant() || matches!(self.phase, Phase::GettingUp(_));
        let is_known = self.floor.is_known();
        if is_placed && is_known {
            self.floor.follow(ctx.graph);
        } else if self.posture() != Posture::Standing {
            let under = floor::under(ctx.graph, ctx.cache, ctx.body, ctx.pelvis);
            self.floor.update(ctx.graph, under);
        }
    }

    /// Gives the character back to its animation and its controller, at the speed of its floor.
    pub fn end(&mut self, graph: &mut Graph, body: &mut Body, memory: &mut FallMemory) {
        abandon(graph, body, memory);
        let velocity = self
            .floor
            .velocity_at(Frame::of(graph, body.root).position());
        if let Ok(capsule) = graph.try_get_mut(body.capsule)
            && capsule.body_type() == RigidBodyType::Dynamic
        {
            capsule.set_lin_vel(velocity);
        }
        self.floor = Floor::default();
    }

    /// Takes the next step of a requested fall. True in the tick when the bodies take over.
    ///
    /// That takes two ticks. The bodies must be in the physics world before their colliders and
    /// joints are made, or those may appear a tick late, in the wrong place.
    pub fn hand_over(&mut self, ctx: &mut FallContext) -> bool {
        let is_due = self.orders.course == Course::Fall && !ctx.body.has_vanished(ctx.graph);
        let releases = is_due && !ctx.memory.borrowed.is_empty() && ctx.step.physics > 0.0;
        if releases {
            self.release(ctx);
        } else if is_due && ctx.memory.borrowed.is_empty() {
            handover::borrow(ctx);
        }
        if let Phase::Down(down) = &mut self.phase {
            down.meet_step(ctx, &self.floor, self.orders.recovery);
        }
        releases
    }

    fn release(&mut self, ctx: &mut FallContext) {
        let placed = self.floor.placed_velocity_at(ctx.pelvis, ctx.longer_tick);
        if matches!(self.phase, Phase::Frozen { .. }) {
            self.orders.velocity = self.floor.velocity_at(ctx.pelvis) + placed;
            animators::resume(ctx.graph, ctx.body, &mut ctx.memory.paused);
            self.swing = Swing::None;
        } else {
            ctx.events.push(EventKind::KnockedDown);
            ctx.memory.reflex = Reflex::startled();
        }
        ctx.memory.rising = None;
        ctx.memory.carried = placed;
        handover::release(ctx, self.orders.velocity - placed, self.swing);
        Suspension::ensure(ctx.graph, ctx.body, &mut ctx.memory.suspension);
        let mut down = Down::new(ctx.graph, ctx.body, ctx.memory);
        for hit in self.hits.drain(..) {
            down.push(ctx, &hit, self.orders.recovery);
        }
        (self.orders.course, self.orders.push) = (Course::Unchanged, Vec3::zeros());
        self.phase = Phase::Down(down.into());
    }
}

/// Puts back all that a fall changed.
pub fn abandon(graph: &mut Graph, body: &mut Body, memory: &mut FallMemory) {
    (memory.reflex, memory.rising) = Default::default();
    handover::give_back(graph, body, memory);
    animators::resume(graph, body, &mut memory.paused);
    if let Some(suspension) = memory.suspension.take() {
        suspension.restore(graph, body);
    }
    spawn::despawn_bodies(graph, body, memory);
}
