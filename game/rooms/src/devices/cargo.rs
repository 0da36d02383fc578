//! A prop that a robot carries, until its grip is shaken.

use crate::prelude::*;
use hit_react::{HitReact, Posture, Role};
use whalium::{Moveability, Whalium, WhaliumEvent};

/// The share of physics in the right hand's pose at which it lets go.
const SHAKEN: f32 = 0.15;
/// How fast a dropped prop leaves the carrier, outwards and upwards, in m/s.
const TOSS: (f32, f32) = (1.5, 2.5);

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
enum State {
    /// Whalium has yet to record the prop's home, which must be that of a loose prop.
    #[default]
    New,
    Waiting,
    Carried,
    Loose,
}

/// Keeps a prop on a robot until its right hand flinches or it falls, so a robot whose bone data
/// holds its arms still has to be knocked down. A reset gives it back. Put it beside `Whalium`.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c08")]
#[visit(optional)]
pub struct Cargo {
    /// Where it is carried: the name of a pivot under one of the robot's bones, in the same room.
    /// It is a name, since the prop may outlive the robot.
    pub anchor: InheritableVariable<String>,
    #[reflect(hidden)]
    #[visit(skip)]
    anchor_node: Handle<Node>,
    #[reflect(hidden)]
    state: State,
}

impl Cargo {
    /// Whether the robot still has it.
    pub fn is_carried(&self) -> bool {
        self.state != State::Loose
    }

    /// The carrier's node, and whether its grip is steady.
    fn carrier(&self, graph: &Graph) -> Option<(Handle<Node>, bool)> {
        space::lineage(graph, self.anchor_node).find_map(|node| {
            let script = graph[node].try_get_script::<HitReact>()?;
            let hand = script.bone_of(Role::HandR);
            let shaken = script
                .limbs()
                .any(|limb| Some(limb.bone) == hand && limb.weight > SHAKEN);
            Some((node, !shaken && script.posture() == Posture::Standing))
        })
    }

    /// While it is carried it is frozen, and must not shove its carrier.
    fn enter(&mut self, state: State, graph: &mut Graph, node: Handle<Node>) -> GameResult {
        self.state = state;
        let mode = match state {
            State::Carried => Moveability::Static,
            _ => Moveability::AlwaysMoveable,
        };
        graph
            .try_get_script_of_mut::<Whalium>(node)?
            .set_moveability(mode);
        super::set_solid(graph, node, state != State::Carried);
        Ok(())
    }
}

impl ScriptTrait for Cargo {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::stay_subscribed::<WhaliumEvent>(ctx);
        let (graph, node) = (&ctx.scene.graph, ctx.handle);
        let room = graph[node].parent();
        let is_it = |other: &Node| !self.anchor.is_empty() && other.name() == self.anchor.as_str();
        self.anchor_node = graph.find_handle(room, &mut |other| is_it(other));
        if self.state == State::New && !self.anchor.is_empty() && self.carrier(graph).is_none() {
            let fault = format!(
                "`anchor` \"{}\" is under no robot here; give the name of a pivot under a bone",
                *self.anchor
            );
            script::report("Cargo", graph, node, fault);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
        match (self.state, self.carrier(graph)) {
            (State::Loose, _) => {}
            (State::New, _) => self.state = State::Waiting,
            (State::Waiting, Some((_, true))) => self.enter(State::Carried, graph, node)?,
            (State::Carried, Some((_, true))) => {
                space::place(graph, node, &Frame::of(graph, self.anchor_node).pose());
            }
            (_, carrier) => {
                self.enter(State::Loose, graph, node)?;
                let away = carrier.and_then(|(carrier, _)| {
                    flat(position_of(graph, node) - position_of(graph, carrier)).try_normalize(0.01)
                });
                let toss = away.map_or_else(Vec3::zeros, |away| away * TOSS.0 + Vec3::y() * TOSS.1);
                graph
                    .try_get_mut_of_type::<RigidBody>(node)?
                    .set_lin_vel(toss);
            }
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        if let Some(event) = message.downcast_ref::<WhaliumEvent>()
            && event.node == ctx.handle
            && matches!(event.kind, whalium::EventKind::Reset(_))
        {
            self.state = State::Waiting;
        }
        Ok(())
    }
}
