//! The third-person player. It is steered by intents, from the keyboard or from a test.

mod camera;
mod pearls;

pub use pearls::Pearls;

use crate::{
    EventKind, fall,
    gait::{self, Gait},
    prelude::*,
};
use hit_react::{HitReact, Posture, Role};
use knockabout_scripts::{Footfall, Legs};
use whalium::{Glove, GloveIntent, Pearl, PearlIntent, PearlKind, PearlState};

/// The steepest that the view tilts, in radians.
const STEEPEST: f32 = 1.2;
/// The model is hidden while the camera is this near to the glove, in metres.
const TOO_CLOSE: f32 = 0.45;

/// What the player wants. The fields last until they are changed, except for `jump` and the lists.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Intents {
    /// To the right and forwards, as seen by the camera, up to length 1.
    pub movement: Vector2<f32>,
    /// The view's turn to the left from +Z, in radians.
    pub yaw: f32,
    /// The view's tilt downwards, in radians.
    pub pitch: f32,
    /// Jumps, if there is ground to jump from now or in a moment.
    pub jump: bool,
    /// For the glove.
    pub glove: Vec<GloveIntent>,
    /// Each throws that pearl at the crosshair and switches it on, or recalls it if it is out.
    pub pearls: Vec<PearlKind>,
    /// Shows where this pearl would fly.
    pub aiming: Option<PearlKind>,
}

/// Walks, jumps and aims. Put it on a capsule whose origin is at the feet, before `HitReact`.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c00")]
#[visit(optional)]
pub struct Player {
    /// The robot, which turns to face the way it goes.
    pub model: InheritableVariable<Handle<Node>>,
    /// The camera.
    pub camera: InheritableVariable<Handle<Node>>,
    /// The node with the Glove script.
    pub glove: InheritableVariable<Handle<Node>>,
    /// In metres per second.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// In metres.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub jump_height: InheritableVariable<f32>,
    /// The pearls that it may use. Each checkpoint sets this.
    pub pearls: InheritableVariable<Pearls>,
    /// What it is told to do.
    #[reflect(hidden)]
    #[visit(skip)]
    pub intents: Intents,
    #[reflect(hidden)]
    start: Vec3,
    #[reflect(hidden)]
    #[visit(skip)]
    pearl_nodes: Vec<(PearlKind, Handle<Node>)>,
    #[reflect(hidden)]
    #[visit(skip)]
    legs: Legs,
    #[reflect(hidden)]
    #[visit(skip)]
    boom: camera::Boom,
    /// How far the glove arm is raised, from 0 to 1.
    #[reflect(hidden)]
    #[visit(skip)]
    reach: f32,
}

fn view(yaw: f32, pitch: f32) -> Quat {
    Quat::from_axis_angle(&Vec3::y_axis(), yaw)
        * Quat::from_axis_angle(&Vec3::x_axis(), pitch.clamp(-STEEPEST, STEEPEST))
}

impl Default for Player {
    fn default() -> Self {
        Self {
            model: Default::default(),
            camera: Default::default(),
            glove: Default::default(),
            speed: 4.5.into(),
            jump_height: 1.2.into(),
            pearls: Default::default(),
            intents: Intents::default(),
            start: Vec3::zeros(),
            pearl_nodes: Vec::new(),
            legs: Default::default(),
            boom: Default::default(),
            reach: 0.0,
        }
    }
}

impl Player {
    /// Whether it stands on something.
    pub fn is_grounded(&self) -> bool {
        self.legs.is_grounded()
    }

    pub(crate) fn return_to(&mut self, place: Vec3) {
        self.start = place;
    }

    /// The node and the script of a pearl that it may use.
    pub(crate) fn pearl<'a>(
        &self,
        graph: &'a Graph,
        kind: PearlKind,
    ) -> Option<(Handle<Node>, &'a Pearl)> {
        let &(_, node) = self.pearl_nodes.iter().find(|pearl| pearl.0 == kind)?;
        let pearl = graph.try_get_script_of(node).ok()?;
        self.pearls.include(kind).then_some((node, pearl))
    }

    /// The direction in which the pearl on `pearl` would be thrown, with this script on `node`.
    pub(crate) fn aim(&self, graph: &Graph, node: Handle<Node>, pearl: Handle<Node>) -> Vec3 {
        knockabout_scripts::aim_pearl(graph, node, *self.glove, pearl)
    }

    pub(crate) fn view(&self) -> Quat {
        view(self.intents.yaw, self.intents.pitch)
    }

    /// Puts the glove and the camera where the view is now.
    pub(crate) fn look(&mut self, graph: &mut Graph, node: Handle<Node>, dt: f32) {
        let (glove, camera) = self
            .boom
            .view(graph, position_of(graph, node), self.view(), dt);
        space::place(graph, *self.glove, &glove);
        space::place(graph, *self.camera, &camera);
        let room = (glove.translation.vector - camera.translation.vector).norm();
        show(graph, *self.model, room > TOO_CLOSE);
    }

    /// Where the camera would be with the feet at `feet`, and the view `behind` its intents in yaw and pitch.
    pub(crate) fn camera_at(&self, graph: &Graph, feet: Vec3, behind: Vector2<f32>) -> space::Pose {
        let view = view(self.intents.yaw - behind.x, self.intents.pitch - behind.y);
        self.boom.clone().view(graph, feet, view, 0.0).1
    }

    fn use_pearls(&mut self, graph: &mut Graph, node: Handle<Node>) {
        for &(kind, pearl) in &self.pearl_nodes {
            let (allowed, asked) = (
                self.pearls.include(kind),
                self.intents.pearls.contains(&kind),
            );
            let way = (allowed && asked).then(|| self.aim(graph, node, pearl));
            show(graph, pearl, allowed);
            if let Ok(pearl) = graph.try_get_script_of_mut::<Pearl>(pearl) {
                match (pearl.state(), way) {
                    (PearlState::Stowed, Some(way)) => {
                        pearl.send(PearlIntent::Throw(way));
                        pearl.send(PearlIntent::Activate);
                    }
                    (PearlState::Flying | PearlState::Stuck, _) if asked || !allowed => {
                        pearl.send(PearlIntent::Recall)
                    }
                    _ => {}
                }
            }
        }
        self.intents.pearls.clear();
    }

    /// True while the glove has something.
    fn use_glove(&mut self, graph: &mut Graph) -> bool {
        let intents = self.intents.glove.drain(..);
        graph
            .try_get_script_of_mut::<Glove>(*self.glove)
            .is_ok_and(|glove| {
                intents.for_each(|intent| glove.send(intent));
                glove.pulled().is_some() || glove.held().next().is_some()
            })
    }

    /// Points the right arm along the view, over whatever the legs' clip does with it.
    fn raise_arm(&self, graph: &mut Graph, node: Handle<Node>) {
        let pointing = self.view() * Quat::from_euler_angles(-1.5, -0.45, 0.0);
        for role in [Role::UpperarmR, Role::LowerarmR] {
            gait::turn_bone(graph, node, role, pointing, self.reach);
        }
    }

    fn face(&mut self, direction: Vec3) {
        (self.intents.yaw, self.intents.pitch) = (direction.x.atan2(direction.z), 0.2);
    }
}

impl ScriptTrait for Player {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let frame = Frame::of(&ctx.scene.graph, ctx.handle);
        self.start = frame.position();
        self.face(frame.rotation * Vec3::z());
        Ok(())
    }

    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let below = ctx.scene.graph.traverse_iter(ctx.handle);
        self.pearl_nodes = below
            .filter_map(|(handle, node)| Some((*node.try_get_script::<Pearl>()?.kind, handle)))
            .collect();
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, node, dt) = (&mut ctx.scene.graph, ctx.handle, ctx.dt);
        let body: Handle<RigidBody> = node.to_variant();
        graph.try_get(body)?;
        let mut event = None;
        if fall::brings_back(graph, node, self.start) {
            self.intents.glove.push(GloveIntent::Drop);
            self.legs = Default::default();
            self.face(Vec3::z());
            event = Some(EventKind::Returned);
        }
        self.intents.pitch = self.intents.pitch.clamp(-STEEPEST, STEEPEST);
        self.look(graph, node, dt);
        self.use_pearls(graph, node);
        let busy = self.use_glove(graph) || self.intents.aiming.is_some();
        self.reach += (f32::from(busy) - self.reach) * chase(14.0, dt);
        if std::mem::take(&mut self.intents.jump) {
            self.legs.ask_for_jump();
        }
        let posture = graph
            .try_get_script_of(node)
            .map_or(Posture::Standing, HitReact::posture);
        if posture == Posture::Standing {
            let movement = self.intents.movement.cap_magnitude(1.0) * *self.speed;
            let wanted = Quat::from_axis_angle(&Vec3::y_axis(), self.intents.yaw)
                * Vec3::new(-movement.x, 0.0, movement.y);
            event = event.or(
                match self.legs.walk(graph, body, wanted, *self.jump_height, dt) {
                    Some(Footfall::Jumped) => Some(EventKind::Jumped),
                    Some(Footfall::Landed) => Some(EventKind::Landed),
                    _ => None,
                },
            );
            let gait = if self.legs.is_in_the_air() {
                Gait::Jump
            } else {
                Gait::at(wanted.norm())
            };
            gait.show(graph, node);
            let heading = if busy {
                self.view() * Vec3::z()
            } else {
                wanted
            };
            if flat(heading).norm() > 0.1 {
                gait::face(graph, *self.model, heading, 14.0, dt);
            }
            self.raise_arm(graph, node);
        }
        if let Some(event) = event {
            event.announce(ctx);
        }
        Ok(())
    }
}
