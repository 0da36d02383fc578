//! Prevents rigid bodies from snapping to a wrong rotation.
//!
//! The engine turns a body's matrix into a rotation with an iterative solver, on the way into
//! rapier and again on the way out. For a few rotations, and nearly always at exactly 180°, it
//! stops at a wrong answer, which then becomes the body's real rotation.

use crate::space::{Frame, Quat, Vec3, angle_between, pose_of_matrix, renormalised};
use fyrox::{
    core::{algebra::Matrix4, math::Matrix4Ext, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node, rigidbody::RigidBody},
};

/// An error of the solver that matters, in radians.
const TOLERANCE: f32 = 0.002;
/// Contacts and joints also turn a body without giving it spin, and that must not be undone. These
/// are the most that they do in a tick, in radians: to a loose body, and to one under strain.
const UNEXPLAINED: (f32, f32) = (0.035, 0.2);
/// The solver does not fail for a rotation whose quaternion has a larger `w`: under 50°.
const ALWAYS_SAFE: f32 = 0.906;

/// Whether the engine reads this transform's rotation correctly.
pub fn survives(matrix: &Matrix4<f32>) -> bool {
    let exact = pose_of_matrix(matrix).rotation;
    exact.w.abs() > ALWAYS_SAFE || {
        let read = Quat::from_matrix_eps(&matrix.basis(), f32::EPSILON, 16, Quat::identity());
        angle_between(&read, &exact) < TOLERANCE
    }
}

/// Turns a body or a joint by a fraction of a degree, if the engine would misread its rotation.
pub fn nudge(graph: &mut Graph, body: Handle<Node>) {
    let parent = Frame::above(graph, body).matrix;
    let Ok(body) = graph.try_get_node_mut(body) else {
        return;
    };
    if survives(&(parent * body.local_transform().matrix())) {
        return;
    }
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
        let parent = Frame::above(graph, handle.to_base()).rotation;
        let Ok(body) = graph.try_get_mut(handle) else {
            return;
        };
        let position = **body.local_transform().position();
        let speed = body.lin_vel().norm();
        let spin = parent.inverse() * body.ang_vel();
        if let Some(last) = self.last {
            let turned = angle_between(&last.rotation, body.local_transform().rotation());
            let mean = Quat::from_scaled_axis((last.spin + spin) * (0.5 * last.dt));
            let predicted = renormalised(mean * last.rotation);
            // The spin may have changed at any moment of the step, or the step been cut short.
            let allowed = if self.jointed || self.just_mended {
                UNEXPLAINED.1
            } else {
                UNEXPLAINED.0
            };
            let doubt = (spin - last.spin).norm() * 0.5 * last.dt + allowed;
            let cut_short = body.is_ccd_enabled() && turned <= last.spin.norm() * last.dt;
            let off = angle_between(&predicted, body.local_transform().rotation());
            // Game code that places a body moves it too, or stops it.
            let travel = speed.max(last.speed) * last.dt * 2.0 + 0.05;
            let moved = position - last.position;
            let placed = moved.norm() > travel || (speed == 0.0 && spin == Vec3::zeros());
            self.just_mended =
                off > doubt && !cut_short && !placed && predicted.w.abs() < ALWAYS_SAFE;
            if self.just_mended {
                body.set_rotation(predicted);
            }
        }
        nudge(graph, handle.to_base());
        self.last = Some(Seen {
            position,
            rotation: **graph[handle].local_transform().rotation(),
            speed,
            spin,
            dt,
        });
    }

    /// Call after placing the body, or when it stops being watched.
    pub fn forget(&mut self) {
        self.last = None;
    }
}
