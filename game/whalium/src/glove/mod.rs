//! The glove: its settings, its intents, and the steps of its tick.

mod aim;
mod carried;
mod hand;
mod hold;
mod holder;
mod landing;
mod live;
mod load;
mod obstacles;
mod pull;
mod settings;
mod spring;
mod tether;
mod throw;
mod turning;

pub use landing::Landing;
pub use settings::{GrabAt, HoldSettings, OnTeleport, ThrowSettings};

use crate::{
    highlights::Highlights,
    props::{Props, Step},
};
use fyrox::core::algebra::UnitQuaternion;
use hand::Hand;
use hold::Hold;
use knockabout_support::prelude::*;
use live::Live;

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
    /// Pulls in this prop or limb, wherever the glove points. It must be in range and in sight.
    Pull(Handle<RigidBody>),
    /// Puts this prop or limb in an empty hand at once, from anywhere.
    Grab(Handle<RigidBody>),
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
    live: Transient<Live>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) director: Transient<Handle<Node>>,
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

    /// The body of whoever wears it, with this script on `node`: `holder`, or else the nearest above.
    pub fn wearer(&self, graph: &Graph, node: Handle<Node>) -> Option<Handle<RigidBody>> {
        let named = graph.try_get(*self.holder).is_ok().then_some(*self.holder);
        named.or_else(|| shape::body_above(graph, node))
    }

    /// Names the body of whoever wears it. This sets `holder`.
    pub fn set_wearer(&mut self, body: Handle<RigidBody>) {
        *self.holder = body;
    }

    /// The prop that a pull or a push would take.
    pub fn aimed(&self) -> Option<Handle<RigidBody>> {
        self.live.aimed.map(|aim| aim.id)
    }

    /// The prop that is on its way in.
    pub fn pulled(&self) -> Option<Handle<RigidBody>> {
        self.live.pulled()
    }

    /// What it holds: the first prop, then those that froze to it.
    pub fn held(&self) -> impl Iterator<Item = Handle<RigidBody>> + '_ {
        self.live.hold.iter().flat_map(Hold::ids)
    }

    /// Where the middle of the held prop, or the point that it is held by, is meant to be, in world space.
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
        step: Step,
    ) {
        let holder = self.wearer(graph, node);
        holder
            .into_iter()
            .for_each(|holder| props.wearers.note(holder));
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
            velocity: self.live.track.velocity,
            range: ranges::clamped(self, |s| &s.range),
            prevent_flying: *self.prevent_flying,
            hold: self.hold.usable(),
            throw: ranges::all_clamped(&*self.throw),
            dt: step.physics,
            elapsed: self.live.track.elapsed,
        };
        let cone = ranges::clamped(self, |s| &s.cone_degrees).to_radians();
        let live = &mut *self.live;
        live.forget_lost(&mut hand);
        if !works {
            live.intents.clear();
            (live.aimed, live.track) = Default::default();
            return live.obey(&mut hand, GloveIntent::Drop);
        }
        live.follow_holder(&mut hand);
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
            .map(|charge| (charge + step.tick / hand.throw.charge_time).min(1.0));
        pull::advance(&mut hand, live);
        if !live.hold.iter_mut().all(|hold| hold.carry(&mut hand)) {
            live.obey(&mut hand, GloveIntent::Drop);
        }
        live.light(hand.highlights);
    }
}
