//! The third-person player. It is steered by intents, from the keyboard or from a test.

use crate::{
    camera,
    gait::{self, Gait},
};
use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        variable::InheritableVariable, visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{collider::Collider, graph::Graph, node::Node, rigidbody::RigidBody},
    script::{ScriptContext, ScriptTrait},
};
use hit_react::{HitReact, Posture, Role};
use knockabout_support::{
    query, shape,
    space::{self, Frame, Quat, Vec3, blend, flat},
};
use whalium::{Glove, GloveIntent, Pearl, PearlIntent, PearlKind, PearlState, ResetZone};

/// How quickly the speed changes on the ground and in the air, in m/s².
const GRIP: (f32, f32) = (40.0, 10.0);
/// A jump still works this many seconds after the ground was left.
const LATE_JUMP: f32 = 0.12;
/// The steepest that the view tilts, in radians.
const STEEPEST: f32 = 1.2;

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
    /// Jumps, if there is ground to jump from.
    pub jump: bool,
    /// For the glove.
    pub glove: Vec<GloveIntent>,
    /// Each throws that pearl and switches it on, or recalls it if it is out.
    pub pearls: Vec<PearlKind>,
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
    /// What it is told to do.
    #[reflect(hidden)]
    #[visit(skip)]
    pub intents: Intents,
    #[reflect(hidden)]
    start: Vec3,
    #[reflect(hidden)]
    #[visit(skip)]
    airborne: f32,
    /// How far the glove arm is raised, from 0 to 1.
    #[reflect(hidden)]
    #[visit(skip)]
    reach: f32,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            model: Default::default(),
            camera: Default::default(),
            glove: Default::default(),
            speed: 4.5.into(),
            jump_height: 1.0.into(),
            intents: Intents::default(),
            start: Vec3::zeros(),
            airborne: 0.0,
            reach: 0.0,
        }
    }
}

impl Player {
    fn view(&self) -> Quat {
        Quat::from_axis_angle(&Vec3::y_axis(), self.intents.yaw)
            * Quat::from_axis_angle(&Vec3::x_axis(), self.intents.pitch)
    }

    /// Returns the velocity that it wants over the ground.
    fn walk(&mut self, graph: &mut Graph, body: Handle<RigidBody>, feet: Vec3, dt: f32) -> Vec3 {
        let own = shape::solids(graph, body)
            .next()
            .map(|(_, collider)| collider.solver_groups())
            .unwrap_or_default();
        let bears = |c: &Collider| {
            c.parent() != body.to_base::<Node>() && shape::groups_meet(own, c.solver_groups())
        };
        let ground = query::sweep_ball(
            graph,
            feet + Vec3::y() * 0.4,
            0.25,
            Vec3::y() * -0.22,
            &bears,
        );
        self.airborne = if ground.is_some_and(|met| met.touch.normal.y > 0.6) {
            0.0
        } else {
            self.airborne + dt
        };

        let movement = self.intents.movement.cap_magnitude(1.0);
        let wanted = Quat::from_axis_angle(&Vec3::y_axis(), self.intents.yaw)
            * Vec3::new(-movement.x, 0.0, movement.y)
            * *self.speed;
        let (grip, gravity) = (
            if self.airborne == 0.0 { GRIP.0 } else { GRIP.1 },
            graph.physics.gravity.norm(),
        );
        let mut velocity = graph[body].lin_vel();
        velocity += (wanted - flat(velocity)).cap_magnitude(grip * dt);
        if std::mem::take(&mut self.intents.jump) && self.airborne < LATE_JUMP && velocity.y < 1.0 {
            velocity.y = (2.0 * gravity * self.jump_height.max(0.0)).sqrt();
        }
        graph[body].set_lin_vel(velocity);
        wanted
    }

    /// True while the glove has something.
    fn use_abilities(&mut self, graph: &mut Graph, node: Handle<Node>) -> bool {
        let lob = self.view() * Vec3::new(0.0, 0.12, 1.0);
        for kind in self.intents.pearls.drain(..) {
            let is_it = |node: &Node| {
                node.try_get_script::<Pearl>()
                    .is_some_and(|pearl| *pearl.kind == kind)
            };
            if let Ok(pearl) = graph
                .try_get_script_of_mut::<Pearl>(graph.find_handle(node, &mut |node| is_it(node)))
            {
                match pearl.state() {
                    PearlState::Stowed => [PearlIntent::Throw(lob), PearlIntent::Activate]
                        .into_iter()
                        .for_each(|i| pearl.send(i)),
                    _ => pearl.send(PearlIntent::Recall),
                }
            }
        }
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
        let bones = graph
            .try_get_script_of::<HitReact>(node)
            .map(|script| [Role::UpperarmR, Role::LowerarmR].map(|role| script.bone_of(role)));
        for bone in bones
            .into_iter()
            .flatten()
            .flatten()
            .filter(|_| self.reach > 0.01)
        {
            let mut pose = Frame::of(graph, bone).pose();
            let pointing = self.view() * Quat::from_euler_angles(-1.5, -0.45, 0.0);
            pose.rotation = blend(&pose.rotation, &pointing, self.reach);
            space::place(graph, bone, &pose);
        }
    }

    fn has_fallen(graph: &Graph, feet: Vec3) -> bool {
        // Zones are only looked for below the floor, since that visits every node.
        let in_zone = |(node, zone): (_, &Node)| {
            zone.try_get_script::<ResetZone>()
                .is_some_and(|zone| zone.contains(graph, node, feet))
        };
        feet.y < -50.0 || (feet.y < -0.5 && graph.pair_iter().any(in_zone))
    }
}

impl ScriptTrait for Player {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let frame = Frame::of(&ctx.scene.graph, ctx.handle);
        let facing = frame.rotation * Vec3::z();
        (self.start, self.intents.yaw, self.intents.pitch) =
            (frame.position(), facing.x.atan2(facing.z), 0.2);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, node, dt) = (&mut ctx.scene.graph, ctx.handle, ctx.dt);
        let body: Handle<RigidBody> = node.to_variant();
        graph.try_get(body)?;
        if Self::has_fallen(graph, Frame::of(graph, node).position()) {
            space::place(graph, node, &space::pose(self.start, Quat::identity()));
            graph[body].set_lin_vel(Vec3::zeros());
            self.intents.glove.push(GloveIntent::Drop);
        }
        self.intents.pitch = self.intents.pitch.clamp(-STEEPEST, STEEPEST);
        let feet = Frame::of(graph, node).position();
        let busy = self.use_abilities(graph, node);
        self.reach += (f32::from(busy) - self.reach) * (1.0 - (-14.0 * dt).exp());
        if graph
            .try_get_script_of::<HitReact>(node)
            .map_or(Posture::Standing, HitReact::posture)
            == Posture::Standing
        {
            let wanted = self.walk(graph, body, feet, dt);
            let gait = if self.airborne > LATE_JUMP {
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
        let (glove, camera) = camera::view(graph, node, feet, self.view());
        space::place(graph, *self.glove, &glove);
        space::place(graph, *self.camera, &camera);
        Ok(())
    }
}
