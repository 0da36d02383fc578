//! What a glove is doing, and how intents change that.

use super::{
    GloveIntent, OnTeleport,
    aim::Aim,
    hand::Hand,
    hold::Hold,
    holder::Track,
    pull::{Pull, Wish},
    throw,
};
use crate::{event::PullFailure, highlights::Highlights, prop::Highlight, props::PropId};
use fyrox::core::visitor::VisitorFlags;
use knockabout_support::prelude::*;

#[derive(Default)]
pub struct Live {
    pub intents: Vec<GloveIntent>,
    /// The wearer's body, or the glove's own node if it has none.
    pub holder: Handle<Node>,
    pub track: Track,
    pub near: Vec<(PropId, Vec3)>,
    pub aimed: Option<Aim>,
    pub pull: Pull,
    pub hold: Option<Hold>,
    /// From 0 to 1, while a throw is being charged.
    pub charge: Option<f32>,
}

/// A hot reload, which alone asks for everything, keeps the prop in hand. A saved game lets go of it.
impl Visit for Live {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut held = self
            .hold
            .as_ref()
            .map_or(Handle::NONE, |hold| hold.leader.id);
        if visitor.is_reading() {
            held.visit(name, visitor)?;
            self.intents.push(GloveIntent::Grab(held));
        } else if held.is_some() && visitor.flags.contains(VisitorFlags::SERIALIZE_EVERYTHING) {
            held.visit(name, visitor)?;
        }
        Ok(())
    }
}

impl Live {
    pub fn pulled(&self) -> Option<PropId> {
        self.pull.carried.as_ref().map(|carried| carried.id)
    }

    /// A reset, a removal or a change of mode may have taken props out of the hand.
    pub fn forget_lost(&mut self, hand: &mut Hand) {
        if self.pulled().is_some_and(|id| !hand.grips(id)) {
            self.pull.break_off(hand, PullFailure::Lost);
        }
        if let Some(hold) = &mut self.hold {
            hold.members.retain(|member| hand.grips(member.id));
            if !hand.grips(hold.leader.id) {
                self.obey(hand, GloveIntent::Drop);
            }
        }
    }

    /// Follows the holder, and gives the hand its velocity.
    pub fn follow_holder(&mut self, hand: &mut Hand) {
        self.holder = hand.holder.map_or(hand.node, Handle::to_base);
        let stated = hand
            .holder
            .map_or_else(Vec3::zeros, |holder| hand.graph[holder].lin_vel());
        let frame = space::pose(hand.origin(), hand.heading());
        if let Some(jump) = self.track.follow(hand.holder_position(), stated, frame) {
            // What stays behind is dropped at the velocity that the holder had there.
            self.pull.break_off(hand, PullFailure::OutOfRange);
            let brings = |hold: &Hold| match hand.hold.on_teleport {
                _ if hold.leader.load.is_anchored => false,
                OnTeleport::BringIfInReach => {
                    hold.leader.is_in_range(hand) && !hold.leader.is_hidden(hand)
                }
                OnTeleport::BringAlong => true,
                OnTeleport::Drop => false,
            };
            match &mut self.hold {
                Some(hold) if brings(hold) => {
                    hand.velocity = self.track.velocity;
                    hold.teleport(hand, jump);
                }
                Some(_) => self.obey(hand, GloveIntent::Drop),
                None => {}
            }
        }
        (hand.velocity, self.track.elapsed) = (self.track.velocity, hand.dt);
    }

    pub fn obey(&mut self, hand: &mut Hand, intent: GloveIntent) {
        match intent {
            GloveIntent::StartPull => {
                // With a door in hand, a pull draws that in again.
                if !self.set_reeling(true) {
                    self.pull.start(hand, Wish::Aimed);
                }
            }
            GloveIntent::Pull(body) => self.pull.start(hand, Wish::Pull(body)),
            GloveIntent::Grab(body) => self.pull.start(hand, Wish::Grab(body)),
            GloveIntent::StopPull => {
                self.set_reeling(false);
                self.pull.stop(hand);
            }
            GloveIntent::Drop => {
                self.pull.stop(hand);
                self.charge = None;
                for id in self.hold.take().iter().flat_map(Hold::ids) {
                    hand.drop(id);
                }
            }
            GloveIntent::StartCharge => {
                self.charge = self.hold.as_ref().map(|_| self.charge.unwrap_or(0.0))
            }
            GloveIntent::CancelCharge => self.charge = None,
            GloveIntent::Throw => {
                if let Some(hold) = self.hold.take() {
                    self.pull.stop(hand);
                    throw::throw(hand, &hold, self.charge.take().unwrap_or(0.0));
                }
            }
            GloveIntent::Push => self
                .aimed
                .into_iter()
                .for_each(|aim| throw::push(hand, aim.id)),
            GloveIntent::Turn(turn) => {
                let snap = hand.hold.snap_degrees;
                self.hold
                    .iter_mut()
                    .for_each(|hold| hold.turning.turn(turn, snap))
            }
            GloveIntent::Reach(metres) => self
                .hold
                .iter_mut()
                .for_each(|hold| hold.reach(hand, metres)),
        }
    }

    /// Starts or stops drawing in an anchored prop that is in hand. False if there is none.
    fn set_reeling(&mut self, is_reeling: bool) -> bool {
        let anchored = self
            .hold
            .as_mut()
            .filter(|hold| hold.leader.load.is_anchored);
        let tether = anchored.and_then(|hold| hold.leader.tether.as_mut());
        tether
            .map(|tether| tether.is_reeling = is_reeling)
            .is_some()
    }

    pub fn light(&self, highlights: &mut Highlights) {
        for &(id, _) in &self.near {
            highlights.light(id, Highlight::InRange);
        }
        if let Some(id) = self.pulled().or(self.aimed.map(|aim| aim.id)) {
            highlights.light(id, Highlight::Aimed);
        }
        for id in self.hold.iter().flat_map(Hold::ids) {
            highlights.light(id, Highlight::Held);
        }
    }
}
