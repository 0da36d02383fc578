//! The third-person player. It is steered by intents, from the keyboard or from a test.

mod camera;
mod pearls;
mod pouch;

pub use pearls::Pearls;

use crate::{
    EventKind, fall,
    gait::{self, Gait},
    prelude::*,
};
use hit_react::{HitReact, Posture, Role};
use knockabout_scripts::{Footfall, Legs};
use whalium::{Glove, GloveIntent, Pearl, PearlKind};

/// The steepest that the view tilts, in radians.
const STEEPEST: f32 = 1.2;
/// The model is hidden while the camera is this near to the glove, in metres.
const TOO_CLOSE: f32 = 0.45;
/// It is in the way from this distance, in metres.
const CLOSE: f32 = 1.1;
/// The share of its speed that the player steers with in a stagger.
const STAGGERING: f32 = 0.25;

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

impl Intents {
    /// The yaw and the pitch to add, in radians, for the view to be along `way`. The yaw is the shorter way round.
    #[doc(hidden)]
    pub fn turn_to(&self, way: Vec3) -> Vector2<f32> {
        let yaw = way.x.atan2(way.z) - self.yaw;
        let pitch = (-way.y).atan2(flat(way).norm()) - self.pitch;
        Vector2::new(yaw.sin().atan2(yaw.cos()), pitch)
    }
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
    pouch: pouch::Pouch,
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
            pouch: Default::default(),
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
    #[doc(hidden)]
    pub fn pearl<'a>(
        &self,
        graph: &'a Graph,
        kind: PearlKind,
    ) -> Option<(Handle<Node>, &'a Pearl)> {
        let node = self.pouch.node(kind)?;
        let pearl = graph.try_get_script_of(node).ok()?;
        self.pearls.include(kind).then_some((node, pearl))
    }

    /// The direction in which the pearl on `pearl` would be thrown, with this script on `node`.
    #[doc(hidden)]
    pub fn aim(&self, graph: &Graph, node: Handle<Node>, pearl: Handle<Node>) -> Vec3 {
        knockabout_scripts::aim_pearl(graph, node, *self.glove, pearl)
    }

    #[doc(hidden)]
    pub fn view(&self) -> Quat {
        view(self.intents.yaw, self.intents.pitch)
    }

    /// Puts the glove and the camera where the view is now.
    #[doc(hidden)]
    pub fn look(&mut self, graph: &mut Graph, node: Handle<Node>, dt: f32) {
        let (glove, camera) = self
            .boom
            .view(graph, position_of(graph, node), self.view(), dt);
        space::place(graph, *self.glove, &glove);
        space::place(graph, *self.camera, &camera);
        let room = (glove.translation.vector - camera.translation.vector).norm();
        show(graph, *self.model, room > TOO_CLOSE);
    }

    /// Where the camera would be with the feet at `feet`, and the view `behind` its intents in yaw and pitch.
    #[doc(hidden)]
    pub fn camera_at(&self, graph: &Graph, feet: Vec3, behind: Vector2<f32>) -> space::Pose {
        let view = view(self.intents.yaw - behind.x, self.intents.pitch - behind.y);
        self.boom.clone().view(graph, feet, view, 0.0).1
    }

    /// Whether the robot fills the view, or hides the crosshair or what the glove is on.
    #[doc(hidden)]
    pub fn is_in_the_way(&self, graph: &Graph, node: Handle<Node>) -> bool {
        let [feet, eye, hand] =
            [node, *self.camera, *self.glove].map(|node| position_of(graph, node));
        let glove = graph.try_get_script_of::<Glove>(*self.glove).ok();
        let props = glove
            .iter()
            .flat_map(|glove| glove.held().chain(glove.aimed()).chain(glove.pulled()));
        let mut targets = props
            .map(|prop| position_of(graph, prop.to_base()))
            .chain([hand + self.view() * Vec3::z() * 10.0]);
        (hand - eye).norm() < CLOSE || targets.any(|target| camera::hides(feet, eye, target))
    }

    /// Whether the player is taking aim: with a pearl, in a pull, or for a throw.
    fn is_aiming(&self, graph: &Graph) -> bool {
        let glove = graph.try_get_script_of::<Glove>(*self.glove);
        self.intents.aiming.is_some()
            || glove.is_ok_and(|glove| glove.pulled().is_some() || glove.charge().is_some())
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
        (self.intents.yaw, self.intents.pitch) = (direction.x.atan2(direction.z), 0.1);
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
        self.pouch = pouch::Pouch::of(&ctx.scene.graph, ctx.handle);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, node, dt) = (&mut ctx.scene.graph, ctx.handle, ctx.dt);
        let body: Handle<RigidBody> = node.to_variant();
        graph.try_get(body)?;
        let mut event = None;
        if fall::brings_back(graph, node, self.start) {
            self.intents.glove.push(GloveIntent::Drop);
            (self.legs, self.boom) = Default::default();
            self.face(Vec3::z());
            event = Some(EventKind::Returned);
        }
        self.intents.pitch = self.intents.pitch.clamp(-STEEPEST, STEEPEST);
        let script = graph.try_get_script_of::<HitReact>(node).ok();
        let posture = script.map_or(Posture::Standing, HitReact::posture);
        let staggers = script.is_some_and(HitReact::is_staggering);
        let feet = position_of(graph, node);
        let fallen = (posture != Posture::Standing && event.is_none()).then(|| {
            self.intents.glove = vec![GloveIntent::Drop];
            fall::lying_at(graph, node).map_or(feet, |at| flat(at) + Vec3::y() * at.y.min(feet.y))
        });
        self.boom.follow(feet, fallen, dt);
        self.boom.lean(self.is_aiming(graph), dt);
        self.look(graph, node, dt);
        let asked = std::mem::take(&mut self.intents.pearls);
        self.pouch.update(
            graph,
            [node, *self.model, *self.glove],
            *self.pearls,
            &asked,
        );
        let busy = self.use_glove(graph) || self.intents.aiming.is_some();
        self.reach += (f32::from(busy) - self.reach) * chase(14.0, dt);
        if std::mem::take(&mut self.intents.jump) {
            self.legs.ask_for_jump();
        }
        if posture == Posture::Standing {
            let speed = *self.speed * if staggers { STAGGERING } else { 1.0 };
            let movement = self.intents.movement.cap_magnitude(1.0) * speed;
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
            if flat(heading).norm() > 0.1 && !staggers {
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
