//! The ending: the core wakes the giant.

use crate::{Arms, EventKind, Patrol, Socket, devices, prelude::*};
use hit_react::{Curve, Hit, HitReact, Impulse, Posture, Role};

/// How long the core flies, how long the cheering lasts, and the time between fireworks, in seconds.
const FLIGHT: f32 = 2.5;
const CHEERING: f32 = 7.0;
const FIREWORK: f32 = 0.35;
/// The top of the core's arc, in metres.
const ARC: f32 = 4.0;
/// The lamp on the robot's chest, in the space of that bone.
const HEART: Vec3 = Vec3::new(0.0, 0.19, 0.21);
/// What topples the giant, and what its first step does to the crowd, in m/s.
const TOPPLE: Vec3 = Vec3::new(2.5, 0.0, 0.0);
const TREMOR: f32 = 5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
enum Act {
    /// The giant has yet to lie down.
    #[default]
    New,
    Waiting,
    Flying,
    Rising,
    Cheering,
    Over,
}

/// Lays a giant down, flies its socket to it once that is filled, has it get up, and then ends the game.
/// Put it on a pivot beside them.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c12")]
#[visit(optional)]
pub struct Finale {
    /// The Socket that takes the core.
    pub socket: InheritableVariable<Handle<Node>>,
    /// A robot with Stay Down ticked.
    pub giant: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    act: Act,
    /// Seconds since the act began.
    #[reflect(hidden)]
    clock: f32,
    /// Where the socket stood.
    #[reflect(hidden)]
    start: Vec3,
}

impl Finale {
    /// Whether the giant has got up.
    pub fn is_awake(&self) -> bool {
        matches!(self.act, Act::Cheering | Act::Over)
    }

    /// Has the socket a `share` of the way to the giant's chest, and turns it to lie against that.
    fn carry_core(&self, graph: &mut Graph, share: f32) -> Option<()> {
        let giant = graph.try_get_script_of::<HitReact>(*self.giant).ok()?;
        let chest = graph[giant.bone_of(Role::Chest)?].global_transform();
        let eased = Curve::HermiteCubic.at(share);
        let heart = chest.transform_point(&HEART.into()).coords;
        let lift = Vec3::y() * ARC * 4.0 * eased * (1.0 - eased);
        let pose = space::pose(
            self.start.lerp(&heart, eased) + lift,
            space::pose_of_matrix(&chest).rotation,
        );
        space::place(graph, *self.socket, &pose);
        let core = graph.try_get_script_of::<Socket>(*self.socket).ok()?.token;
        graph.try_get_node(core).ok()?;
        // In each tick, since the glove gives a prop its own settings back some time after it lets go.
        devices::set_solid(graph, core, false);
        space::place(graph, core, &pose);
        Some(())
    }

    fn startle_crowd(&self, graph: &mut Graph, room: Handle<Node>) {
        let centre = position_of(graph, *self.giant);
        for robot in graph.traverse_handle_iter(room).collect::<Vec<_>>() {
            let away = flat(position_of(graph, robot) - centre).try_normalize(0.1);
            let Some(patrol) = graph[robot].try_get_script_mut::<Patrol>() else {
                continue;
            };
            *patrol.arms = Arms::Raised;
            if let (Some(away), Some(script)) =
                (away, graph[robot].try_get_script_mut::<HitReact>())
            {
                // One that is down already cheers when it is up.
                drop(
                    script.hit(
                        &Hit::new("shove", Role::Chest).linear(Impulse::Velocity(away * TREMOR)),
                    ),
                );
            }
        }
    }
}

impl ScriptTrait for Finale {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, before) = (&mut ctx.scene.graph, self.clock);
        self.clock += ctx.dt;
        let is_filled = devices::is_on(graph, *self.socket);
        let giant = graph.try_get_script_of_mut::<HitReact>(*self.giant)?;
        let next = match self.act {
            Act::New if giant.knock_down().is_ok() => {
                drop(giant.hit(&Hit::new("melee", Role::Chest).linear(Impulse::Velocity(TOPPLE))));
                Act::Waiting
            }
            Act::Waiting if is_filled => {
                self.start = position_of(graph, *self.socket);
                Act::Flying
            }
            Act::Flying if self.clock > FLIGHT => {
                giant.get_up();
                Act::Rising
            }
            Act::Rising if giant.posture() == Posture::Standing => {
                self.startle_crowd(graph, graph[ctx.handle].parent());
                Act::Cheering
            }
            Act::Cheering if self.clock > CHEERING => Act::Over,
            act => act,
        };
        let is_new = std::mem::replace(&mut self.act, next) != next;
        if is_new {
            self.clock = 0.0;
        }
        match next {
            Act::New | Act::Waiting => None,
            Act::Flying => self.carry_core(graph, self.clock / FLIGHT),
            Act::Rising | Act::Cheering | Act::Over => self.carry_core(graph, 1.0),
        };
        if self.is_awake() && (before / FIREWORK).floor() != (self.clock / FIREWORK).floor() {
            EventKind::Cheered.announce(ctx);
        }
        if is_new && next == Act::Over {
            EventKind::Finished.announce(ctx);
        }
        Ok(())
    }
}
