//! The glove: its settings, its intents, and the steps of its tick.

mod aim;
mod hand;
mod hold;
mod pull;
mod settings;
mod spring;
mod throw;

pub use settings::{HoldSettings, ThrowSettings};

use crate::{
    highlights::Highlights,
    prop::Highlight,
    props::{PropId, Props, physics},
};
use fyrox::core::algebra::UnitQuaternion;
use hand::Hand;
use hold::{Carried, Hold};
use knockabout_support::prelude::*;

/// What a player, an NPC or a test wants of a glove. Pass it to [`Glove::send`], or send it to the
/// glove's node as a script message.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum GloveIntent {
    /// Pulls in the prop that is aimed at, or the next that is. With a prop in hand, the two clump.
    StartPull,
    /// Stops pulling. A prop that has arrived stays in hand.
    StopPull,
    /// Lets go of everything.
    Drop,
    /// Starts to charge a throw.
    StartCharge,
    /// Throws what is held, with the charge so far.
    Throw,
    /// Shoves the prop that is aimed at.
    Push,
    /// Turns what is held, about the axes of the glove's heading, which do not pitch with it.
    Turn(UnitQuaternion<f32>),
    /// Moves what is held this many metres farther, or nearer if negative.
    Reach(f32),
    /// Ends a charge with no throw, as when a menu opens.
    CancelCharge,
}

/// Pulls, holds, throws and pushes props. It aims from its node, along the node's +Z.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b40")]
#[visit(optional)]
pub struct Glove {
    /// The body of whoever wears it. Unassigned is the nearest rigid body above this node.
    pub holder: InheritableVariable<Handle<RigidBody>>,
    /// How far it lights and reaches props, in metres.
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 0.5)]
    pub range: InheritableVariable<f32>,
    /// How far off the line of aim a prop may be, in degrees.
    #[reflect(min_value = 0.0, max_value = 90.0, step = 1.0)]
    pub cone_degrees: InheritableVariable<f32>,
    /// Held props pass through the holder, who cannot lift what they stand on. Off lets them fly.
    pub prevent_flying: InheritableVariable<bool>,
    /// Pulling and carrying.
    pub hold: InheritableVariable<HoldSettings>,
    /// Throwing and pushing.
    pub throw: InheritableVariable<ThrowSettings>,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Transient<Live>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) director: Transient<Handle<Node>>,
}

#[derive(Default)]
struct Live {
    intents: Vec<GloveIntent>,
    near: Vec<(PropId, Vec3)>,
    aimed: Option<PropId>,
    /// A pull has been asked for, and has not found its prop yet.
    seeking: bool,
    pulled: Option<Carried>,
    hold: Option<Hold>,
    /// From 0 to 1, while a throw is being charged.
    charge: Option<f32>,
}

impl Default for Glove {
    fn default() -> Self {
        Self {
            holder: Default::default(),
            range: 8.0.into(),
            cone_degrees: 12.0.into(),
            prevent_flying: true.into(),
            hold: HoldSettings::default().into(),
            throw: ThrowSettings::default().into(),
            live: Transient::default(),
            director: Transient::default(),
        }
    }
}

impl Glove {
    /// Queues an intent, which takes effect before the next physics step.
    pub fn send(&mut self, intent: GloveIntent) {
        self.live.intents.push(intent);
    }

    /// The prop that a pull or a push would take.
    pub fn aimed(&self) -> Option<Handle<RigidBody>> {
        self.live.aimed
    }

    /// The prop that is on its way in.
    pub fn pulled(&self) -> Option<Handle<RigidBody>> {
        self.live.pulled.as_ref().map(|carried| carried.id)
    }

    /// What it holds: the first prop, then those that froze to it.
    pub fn held(&self) -> impl Iterator<Item = Handle<RigidBody>> + '_ {
        self.live.hold.iter().flat_map(Hold::ids)
    }

    /// Where the middle of the held prop is meant to be, in world space.
    pub fn hold_point(&self) -> Option<Vec3> {
        self.live.hold.as_ref().and_then(|hold| hold.leader.target)
    }

    /// How far a throw is charged, from 0 to 1, if one is being charged.
    pub fn charge(&self) -> Option<f32> {
        self.live.charge
    }

    pub(crate) fn tick(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        props: &mut Props,
        highlights: &mut Highlights,
        dt: f32,
    ) {
        let named = graph.try_get(*self.holder).is_ok().then_some(*self.holder);
        let holder = named.or_else(|| shape::body_above(graph, node));
        if let Some(holder) = holder {
            physics::mark_holder(graph, holder, &props.project);
        }
        let pose = pose_of(graph, node);
        let works = graph[node].is_globally_enabled()
            && is_finite(&(pose * Vec3::z() + pose.translation.vector));
        let mut hand = Hand {
            props,
            highlights,
            graph,
            node,
            pose,
            holder,
            range: ranges::clamped(self, |s| &s.range),
            prevent_flying: *self.prevent_flying,
            hold: self.hold.usable(),
            throw: ranges::all_clamped(&*self.throw),
            dt,
        };
        let cone = ranges::clamped(self, |s| &s.cone_degrees).to_radians();
        let live = &mut *self.live;
        live.forget_lost(&mut hand);
        if !works {
            live.intents.clear();
            live.aimed = None;
            return live.obey(&mut hand, GloveIntent::Drop);
        }
        hand.props
            .near(hand.graph, hand.origin(), hand.range, &mut live.near);
        live.aimed = aim::choose(&hand, &live.near, cone);
        let mut intents = std::mem::take(&mut live.intents);
        for intent in intents.drain(..) {
            live.obey(&mut hand, intent);
        }
        live.intents = intents;
        live.charge = live
            .charge
            .map(|charge| (charge + dt / hand.throw.charge_time).min(1.0));
        pull::advance(&mut hand, live);
        if !live.hold.iter_mut().all(|hold| hold.carry(&mut hand)) {
            live.obey(&mut hand, GloveIntent::Drop);
        }
        live.light(hand.highlights);
    }
}

impl Live {
    /// A reset, a removal or a change of mode may have taken props out of the hand.
    fn forget_lost(&mut self, hand: &mut Hand) {
        self.pulled = self.pulled.take().filter(|carried| hand.grips(carried.id));
        if let Some(hold) = &mut self.hold {
            hold.members.retain(|member| hand.grips(member.id));
            if !hand.grips(hold.leader.id) {
                self.obey(hand, GloveIntent::Drop);
            }
        }
    }

    fn obey(&mut self, hand: &mut Hand, intent: GloveIntent) {
        match intent {
            GloveIntent::StartPull => self.seeking = self.pulled.is_none(),
            GloveIntent::StopPull => {
                self.seeking = false;
                if let Some(pulled) = self.pulled.take() {
                    hand.drop(pulled.id);
                }
            }
            GloveIntent::Drop => {
                self.obey(hand, GloveIntent::StopPull);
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
                    self.obey(hand, GloveIntent::StopPull);
                    throw::throw(hand, &hold, self.charge.take().unwrap_or(0.0));
                }
            }
            GloveIntent::Push => self.aimed.into_iter().for_each(|id| throw::push(hand, id)),
            GloveIntent::Turn(turn) => self.hold.iter_mut().for_each(|hold| hold.turn(turn)),
            GloveIntent::Reach(metres) => self
                .hold
                .iter_mut()
                .for_each(|hold| hold.reach(metres, &hand.hold)),
        }
    }

    fn light(&self, highlights: &mut Highlights) {
        for &(id, _) in &self.near {
            highlights.light(id, Highlight::InRange);
        }
        if let Some(id) = self.pulled.as_ref().map(|pulled| pulled.id).or(self.aimed) {
            highlights.light(id, Highlight::Aimed);
        }
        for id in self.hold.iter().flat_map(Hold::ids) {
            highlights.light(id, Highlight::Held);
        }
    }
}
