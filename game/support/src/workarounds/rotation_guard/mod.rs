//! Prevents rigid bodies from snapping to a wrong rotation.
//!
//! The engine turns a body's matrix into a rotation with an iterative solver, on the way into
//! rapier and again on the way out. For a few rotations, and nearly always at exactly 180°, it
//! stops at a wrong answer, which then becomes the body's real rotation.

mod solver;

pub use solver::survives;

use crate::scene::space::{self, Frame, Pose, Quat, Vec3, angle_between, renormalised};
use fyrox::{
    core::{
        algebra::Matrix4,
        pool::{Handle, ObjectOrVariant},
    },
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, node::Node, rigidbody::RigidBody},
};
use solver::{ALWAYS_SAFE, TOLERANCE};

/// Contacts also turn a body without giving it spin, and that must not be undone. This is the most
/// that they do to a loose body in a tick, in radians.
const LOOSE_TURN: f32 = 0.035;
/// The same for a body that its joints or contacts strain.
const STRAINED_TURN: f32 = 0.2;

/// Moves a body or a joint to a pose in the world, and [`nudge`]s it.
pub fn place(graph: &mut Graph, body: Handle<impl ObjectOrVariant<Node>>, world: &Pose) {
    space::place(graph, body.to_base(), world);
    nudge(graph, body.to_base());
}

/// Turns a body or a joint by a fraction of a degree, if the engine would misread its rotation.
pub fn nudge(graph: &mut Graph, body: Handle<Node>) {
    let parent = Frame::above(graph, body).matrix;
    if let Ok(body) = graph.try_get_node_mut(body)
        && !survives(&(parent * body.local_transform().matrix()))
    {
        turn_to_safety(&parent, body);
    }
}

fn turn_to_safety(parent: &Matrix4<f32>, body: &mut Base) {
    let mut local = body.local_transform().clone();
    let start = **local.rotation();
    for attempt in 0..48 {
        // Yaw first, so that a level body stays level.
        let axis = [Vec3::y(), -Vec3::y(), Vec3::x(), Vec3::z()][attempt % 4];
        let angle = TOLERANCE * (attempt / 4 + 1) as f32;
        local.set_rotation(Quat::from_scaled_axis(axis * angle) * start);
        if survives(&(parent * local.matrix())) {
            body.set_rotation(**local.rotation());
            return;
        }
    }
}

/// Watches one moving body from tick to tick, and undoes the solver's jumps.
#[derive(Clone, Debug, Default)]
pub struct RotationGuard {
    last: Option<Seen>,
    jointed: bool,
    /// The solver seldom fails twice running, so a second jump is more likely a real strain.
    just_mended: bool,
}

#[derive(Clone, Copy, Debug)]
struct Seen {
    position: Vec3,
    rotation: Quat,
    speed: f32,
    spin: Vec3,
    dt: f32,
}

impl RotationGuard {
    /// A guard for a limb, which its joints pull about.
    pub fn jointed() -> Self {
        Self {
            jointed: true,
            ..Self::default()
        }
    }

    /// Call once a tick, before anything changes the body's velocities. `dt` is the coming step.
    pub fn mend(&mut self, graph: &mut Graph, handle: Handle<RigidBody>, dt: f32) {
        let parent = Frame::above(graph, handle.to_base());
        if let Ok(body) = graph.try_get_mut(handle) {
            self.mend_under(&parent, body, dt);
        }
    }

    /// [`Self::mend`] for a body whose parent's frame is known. Returns the body's own.
    pub fn mend_under(&mut self, parent: &Frame, body: &mut RigidBody, dt: f32) -> Frame {
        let mut now = Seen {
            position: **body.local_transform().position(),
            rotation: **body.local_transform().rotation(),
            speed: body.lin_vel().norm(),
            spin: parent.rotation.inverse() * body.ang_vel(),
            dt,
        };
        let mended = self.unjumped(&now, body.is_ccd_enabled());
        let is_stuck = std::mem::replace(&mut self.just_mended, mended.is_some());
        if let Some(rotation) = mended {
            // A body that lies still is misread in every tick, until a turn that the engine notices.
            let nudge = Vec3::y() * (2.0 * TOLERANCE * f32::from(is_stuck));
            body.set_rotation(Quat::from_scaled_axis(nudge) * rotation);
        }
        let mut frame = parent.child(body.local_transform());
        if !survives(&frame.matrix) {
            turn_to_safety(&parent.matrix, body);
            frame = parent.child(body.local_transform());
        }
        now.rotation = **body.local_transform().rotation();
        self.last = Some(now);
        frame
    }

    /// The rotation that the body should have, if it has jumped.
    fn unjumped(&self, now: &Seen, has_ccd: bool) -> Option<Quat> {
        let last = self.last.as_ref()?;
        let mean = (last.spin + now.spin) * (0.5 * last.dt);
        let predicted = renormalised(Quat::from_scaled_axis(mean) * last.rotation);
        let allowed = if self.jointed || self.just_mended {
            STRAINED_TURN
        } else {
            LOOSE_TURN
        };
        // The spin may have changed at any moment of the step, or the step been cut short.
        let doubt = (now.spin - last.spin).norm() * 0.5 * last.dt + allowed;
        let turned = angle_between(&last.rotation, &now.rotation);
        let cut_short = has_ccd && turned <= last.spin.norm() * last.dt;
        let off = angle_between(&predicted, &now.rotation);
        // Game code that places a body moves it too, or stops it.
        let travel = now.speed.max(last.speed) * last.dt * 2.0 + 0.05;
        let moved = now.position - last.position;
        let placed = moved.norm() > travel || (now.speed == 0.0 && now.spin == Vec3::zeros());
        (off > doubt && !cut_short && !placed && predicted.w.abs() < ALWAYS_SAFE)
            .then_some(predicted)
    }

    /// Call after placing the body, or when it stops being watched.
    pub fn forget(&mut self) {
        self.last = None;
    }
}
