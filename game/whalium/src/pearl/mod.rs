//! A pearl: its settings, its intents, and the steps of its tick.

mod field;
mod flight;

use crate::{
    event::{PearlEvent, PearlEventKind},
    falloff::Falloff,
    highlights::Highlights,
    props::{PropId, Props, Step},
};
use flight::Flight;
use knockabout_support::prelude::*;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// Which way a pearl's force acts.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b51")]
#[visit(optional)]
#[non_exhaustive]
pub enum PearlKind {
    /// Towards it.
    #[default]
    Pull,
    /// Away from it.
    Push,
}

/// Where a pearl is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Visit)]
#[visit(optional)]
#[non_exhaustive]
pub enum PearlState {
    /// At the place where its node started, under its parent.
    #[default]
    Stowed,
    /// On its arc.
    Flying,
    /// On what it hit, moving with it. Only now can its field work.
    Stuck,
    /// On its way back.
    Returning,
}

/// What a player, an NPC or a test wants of a pearl. Pass it to [`Pearl::send`], or send it to the
/// pearl's node as a script message.
#[derive(Clone, Copy, Debug, PartialEq, ScriptMessagePayload)]
#[non_exhaustive]
pub enum PearlIntent {
    /// Throws a stowed pearl in this direction, in world space.
    Throw(Vector3<f32>),
    /// Switches its field on. One that is still in the air starts when it lands.
    Activate,
    /// Switches its field off.
    Deactivate,
    /// Switches it off and brings it back.
    Recall,
}

/// A ball that is thrown, sticks to what it hits, and pulls or pushes the props about it.
/// Put it on a plain node under its owner, with the pearl's mesh as a child.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b50")]
#[visit(optional)]
pub struct Pearl {
    /// Whether it pulls or pushes.
    pub kind: InheritableVariable<PearlKind>,
    /// The reach of its field, in metres.
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 0.5)]
    pub radius: InheritableVariable<f32>,
    /// Its force up close, in newtons. Lifting a Heavy prop takes about 1,000.
    #[reflect(min_value = 0.0, max_value = 10000000.0, step = 50.0)]
    pub force: InheritableVariable<f32>,
    /// How the force weakens towards the radius.
    pub falloff: InheritableVariable<Falloff>,
    /// Light props accelerate no faster than this, in metres per second squared.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 1.0)]
    pub max_acceleration: InheritableVariable<f32>,
    /// Within this many metres a pull fades out and damps, so that props settle and do not orbit.
    #[reflect(min_value = 0.0, max_value = 1000.0, step = 0.1)]
    pub cutoff_radius: InheritableVariable<f32>,
    /// How fast it is thrown, in metres per second.
    #[reflect(min_value = 0.1, max_value = 200.0, step = 0.5)]
    pub throw_speed: InheritableVariable<f32>,
    /// How fast it comes back, in metres per second.
    #[reflect(min_value = 0.1, max_value = 1000.0, step = 1.0)]
    pub recall_speed: InheritableVariable<f32>,
    /// The radius of the ball itself, in metres.
    #[reflect(min_value = 0.005, max_value = 5.0, step = 0.01)]
    pub ball_radius: InheritableVariable<f32>,
    /// One that has hit nothing after this many seconds comes back by itself.
    #[reflect(min_value = 0.1, max_value = 600.0, step = 0.5)]
    pub max_flight_time: InheritableVariable<f32>,
    #[reflect(hidden)]
    pub(crate) flight: Flight,
    #[reflect(hidden)]
    switched_on: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Transient<Live>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) director: Transient<Handle<Node>>,
}

#[derive(Default)]
struct Live {
    intents: Vec<PearlIntent>,
    near: Vec<(PropId, Vector3<f32>)>,
}

impl Default for Pearl {
    fn default() -> Self {
        Self::new(PearlKind::Pull)
    }
}

impl Pearl {
    /// A pearl with the default figures.
    pub fn new(kind: PearlKind) -> Self {
        Self {
            kind: kind.into(),
            radius: 6.0.into(),
            force: 1600.0.into(),
            falloff: Falloff::Linear.into(),
            max_acceleration: 30.0.into(),
            cutoff_radius: 1.2.into(),
            throw_speed: 16.0.into(),
            recall_speed: 30.0.into(),
            ball_radius: 0.08.into(),
            max_flight_time: 5.0.into(),
            flight: Flight::default(),
            switched_on: false,
            live: Transient::default(),
            director: Transient::default(),
        }
    }

    /// Queues an intent, which takes effect before the next physics step.
    pub fn send(&mut self, intent: PearlIntent) {
        self.live.intents.push(intent);
    }

    /// Where it is.
    pub fn state(&self) -> PearlState {
        self.flight.state
    }

    /// Whether it is switched on. Its field works once it is also stuck.
    pub fn is_switched_on(&self) -> bool {
        self.switched_on
    }

    /// Calls `visit` with the points that a throw in `direction` would pass, a thirtieth of a
    /// second apart, with this script on `node`. Returns where it would stick.
    pub fn trace_arc(
        &self,
        graph: &Graph,
        node: Handle<Node>,
        direction: Vector3<f32>,
        visit: impl FnMut(Vector3<f32>),
    ) -> Option<Vector3<f32>> {
        Flight::trace(self, graph, node, direction, visit)
    }

    pub(crate) fn tick(
        &mut self,
        graph: &mut Graph,
        node: Handle<Node>,
        props: &mut Props,
        highlights: &mut Highlights,
        step: Step,
    ) {
        if !graph[node].is_globally_enabled() {
            return self.live.intents.clear();
        }
        let mut flight = std::mem::take(&mut self.flight);
        let mut intents = std::mem::take(&mut self.live.intents);
        let mut tell = |kind| props.send(PearlEvent { pearl: node, kind });
        let was_on = self.switched_on;
        for intent in intents.drain(..) {
            let event = match intent {
                PearlIntent::Throw(direction) => flight.throw(self, graph, node, direction),
                PearlIntent::Recall => flight.recall(),
                PearlIntent::Activate | PearlIntent::Deactivate => {
                    self.switched_on = intent == PearlIntent::Activate;
                    None
                }
            };
            event.into_iter().for_each(&mut tell);
        }
        self.live.intents = intents;
        let event = flight.advance(self, graph, node, step.physics);
        self.switched_on &= matches!(flight.state, PearlState::Flying | PearlState::Stuck);
        if self.switched_on != was_on {
            tell(PearlEventKind::Switched { on: !was_on });
        }
        event.into_iter().for_each(tell);
        self.flight = flight;
        if self.flight.state == PearlState::Stuck {
            field::act(self, graph, props, highlights, step.physics);
        }
    }
}
