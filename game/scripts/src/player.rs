//! A plain first-person player.

use crate::{
    Attack, Legs,
    button::{Button, Held, loses_focus},
    cursor,
};
use fyrox::{
    engine::GraphicsContext,
    event::{DeviceEvent, Event},
    gui::message::KeyCode,
    scene::camera::Camera,
};
use knockabout_support::prelude::*;

/// The steepest that the view tilts, in radians.
const STEEPEST: f32 = 1.5;
/// It is put back at its start once it is this many metres below that.
const LONGEST_FALL: f32 = 100.0;

/// Walks, jumps, looks, shoots and shoves. Put it on a capsule whose origin is at the feet.
/// A click takes the cursor, and Escape frees it.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6c1d8e37-4b92-4f5a-9d60-2e7a3c5b8f20")]
#[visit(optional)]
pub struct FirstPersonPlayer {
    /// The node that turns with the view, and carries the camera and the glove.
    pub head: InheritableVariable<Handle<Node>>,
    /// Switches off the scene's other cameras as the game starts, except those that draw to a texture.
    pub only_camera: InheritableVariable<bool>,
    /// In metres per second.
    #[reflect(min_value = 0.0, max_value = 50.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// In metres.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub jump_height: InheritableVariable<f32>,
    /// How far the view turns for each count of the mouse, in degrees.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.01)]
    pub sensitivity: InheritableVariable<f32>,
    /// Whether the mouse going forwards looks down.
    pub invert: InheritableVariable<bool>,
    /// Walks forwards.
    pub forward: InheritableVariable<Button>,
    /// Walks backwards.
    pub back: InheritableVariable<Button>,
    /// Steps to the left.
    pub left: InheritableVariable<Button>,
    /// Steps to the right.
    pub right: InheritableVariable<Button>,
    /// Jumps.
    pub jump: InheritableVariable<Button>,
    /// A thin blow from far away.
    pub shoot: InheritableVariable<Attack>,
    /// A broad blow from close by.
    pub shove: InheritableVariable<Attack>,
    #[reflect(hidden)]
    start: Vec3,
    /// A hot reload leaves the cursor as it is.
    #[reflect(hidden)]
    has_cursor: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    live: Transient<Live>,
}

#[derive(Default)]
struct Live {
    held: Held,
    legs: Legs,
    /// The view's turn to the left from +Z and its tilt downwards, in radians.
    yaw: f32,
    pitch: f32,
    /// Those of the buttons that have been pressed since the last tick.
    pressed: Vec<Button>,
    is_broken: bool,
}

impl Default for FirstPersonPlayer {
    fn default() -> Self {
        let key = |key| Button::from(key).into();
        let shoot = Attack {
            button: KeyCode::KeyX.into(),
            ..Attack::default()
        };
        let shove = Attack {
            button: KeyCode::KeyC.into(),
            speed: 7.0,
            range: 2.5,
            radius: 0.15,
            ..Attack::default()
        };
        Self {
            head: Default::default(),
            only_camera: true.into(),
            speed: 4.5.into(),
            jump_height: 1.0.into(),
            sensitivity: 0.14.into(),
            invert: false.into(),
            forward: key(KeyCode::KeyW),
            back: key(KeyCode::KeyS),
            left: key(KeyCode::KeyA),
            right: key(KeyCode::KeyD),
            jump: key(KeyCode::Space),
            shoot: shoot.into(),
            shove: shove.into(),
            start: Vec3::zeros(),
            has_cursor: false,
            live: Transient::default(),
        }
    }
}

impl FirstPersonPlayer {
    /// What is wrong with its set-up on `node`, with the fix.
    pub(crate) fn fault(&self, graph: &Graph, node: Handle<Node>) -> Option<&'static str> {
        let body = graph.try_get_of_type::<RigidBody>(node).ok();
        if body.is_none_or(|body| body.body_type() != RigidBodyType::Dynamic) {
            Some("its node is no dynamic rigid body; put it on one, as Add test player does")
        } else if *self.head == node || !is_under(graph, *self.head, node) {
            Some("`head` is not a node below it; assign the one that carries the camera")
        } else {
            None
        }
    }

    fn switch_off_other_cameras(graph: &mut Graph, node: Handle<Node>) {
        let own: Vec<_> = graph.traverse_handle_iter(node).collect();
        for (handle, node) in graph.pair_iter_mut() {
            if let Some(camera) = node.cast_mut::<Camera>()
                && camera.render_target().is_none()
                && !own.contains(&handle)
            {
                camera.set_enabled(false);
            }
        }
    }

    fn take_cursor(&mut self, graphics: &GraphicsContext, take: bool) {
        self.has_cursor = match graphics {
            GraphicsContext::Initialized(graphics) => {
                cursor::capture_cursor(&graphics.window, take)
            }
            GraphicsContext::Uninitialized(_) => take,
        };
    }

    fn walk(&mut self, graph: &mut Graph, body: Handle<RigidBody>, dt: f32) {
        let held = |button: &Button| f32::from(self.live.held.has(button));
        let (aside, ahead) = (
            held(&self.left) - held(&self.right),
            held(&self.forward) - held(&self.back),
        );
        let way = Quat::new(Vec3::y() * self.live.yaw) * Vec3::new(aside, 0.0, ahead);
        let wanted = way.cap_magnitude(1.0) * ranges::clamped(self, |s| &s.speed);
        if self.live.pressed.contains(&self.jump) {
            self.live.legs.ask_for_jump();
        }
        let jump_height = ranges::clamped(self, |s| &s.jump_height);
        self.live.legs.walk(graph, body, wanted, jump_height, dt);
        let mut pose = pose_of(graph, body);
        if pose.translation.y < self.start.y - LONGEST_FALL {
            pose.translation.vector = self.start;
            space::place(graph, body.to_base(), &pose);
            shape::halt(&mut graph[body]);
        }
    }
}

impl ScriptTrait for FirstPersonPlayer {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.start = Frame::of(&ctx.scene.graph, ctx.handle).position();
        self.has_cursor = false;
        Ok(())
    }

    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        if let Some(fault) = self.fault(graph, ctx.handle) {
            script::report("FirstPersonPlayer", graph, ctx.handle, fault);
            self.live.is_broken = true;
            return Ok(());
        }
        let look = pose_of(graph, *self.head) * Vec3::z();
        (self.live.yaw, self.live.pitch) =
            (look.x.atan2(look.z), (-look.y).atan2(flat(look).norm()));
        if *self.only_camera {
            Self::switch_off_other_cameras(graph, ctx.handle);
        }
        self.take_cursor(ctx.graphics_context, self.has_cursor);
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        let change = self.live.held.follow(event);
        let pressed = change
            .filter(|(_, state)| state.is_pressed())
            .map(|(button, _)| button);
        if loses_focus(event) || pressed == Some(KeyCode::Escape.into()) {
            self.take_cursor(ctx.graphics_context, false);
        } else if matches!(pressed, Some(Button::LeftMouse | Button::RightMouse)) {
            self.take_cursor(ctx.graphics_context, true);
        }
        self.live.pressed.extend(pressed);
        if let Event::DeviceEvent {
            event: DeviceEvent::MouseMotion { delta },
            ..
        } = event
            && cursor::is_cursor_locked().unwrap_or(self.has_cursor)
        {
            let turn = ranges::clamped(self, |s| &s.sensitivity).to_radians();
            let tilt = delta.1 as f32 * if *self.invert { -turn } else { turn };
            self.live.yaw -= delta.0 as f32 * turn;
            self.live.pitch = (self.live.pitch + tilt).clamp(-STEEPEST, STEEPEST);
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
        if !self.live.is_broken && graph.is_valid_handle(*self.head) {
            self.walk(graph, node.to_variant(), ctx.dt);
            let view =
                Quat::new(Vec3::y() * self.live.yaw) * Quat::new(Vec3::x() * self.live.pitch);
            let eye = space::pose(Frame::of(graph, *self.head).position(), view);
            space::place(graph, *self.head, &eye);
            for (attack, shipped) in [(&self.shoot, "shot"), (&self.shove, "shove")] {
                if self.live.pressed.contains(&attack.button) {
                    attack.deal(graph, node, &eye, shipped);
                }
            }
        }
        self.live.pressed.clear();
        Ok(())
    }

    fn on_deinit(&mut self, ctx: &mut fyrox::script::ScriptDeinitContext) -> GameResult {
        if self.has_cursor {
            self.take_cursor(ctx.graphics_context, false);
        }
        Ok(())
    }
}
