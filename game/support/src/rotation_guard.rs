//! Prevents rigid bodies from snapping to a wrong rotation.
//!
//! The engine turns a body's matrix into a rotation with an iterative solver, on the way into
//! rapier and again on the way out. For a few rotations, and nearly always at exactly 180°, it
//! stops at a wrong answer, which then becomes the body's real rotation.

use crate::space::{Frame, Quat, Vec3, angle_between, pose_of_matrix, renormalised};
use fyrox::{
    core::{
        algebra::{Matrix3, Matrix4},
        math::Matrix4Ext,
        pool::Handle,
    },
    graph::SceneGraph,
    scene::{base::Base, graph::Graph, node::Node, rigidbody::RigidBody},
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
    converges(&matrix.basis()) || {
        let exact = pose_of_matrix(matrix).rotation;
        exact.w.abs() > ALWAYS_SAFE || angle_between(&read(&matrix.basis()), &exact) < TOLERANCE
    }
}

/// The engine's conversion.
fn read(basis: &Matrix3<f32>) -> Quat {
    Quat::from_matrix_eps(basis, f32::EPSILON, 16, Quat::identity())
}

/// True if the solver is sure to succeed, at a small part of the cost of running it.
///
/// On a rotation with no scale, each of its 16 rounds turns about the rotation's own axis, and
/// takes the angle that is left from θ to θ − 2 sin θ / |1 + 2 cos θ|. That is wild near 120° and
/// slow near 180°, but from within 97° it reaches the tolerance in 7 rounds.
fn converges(basis: &Matrix3<f32>) -> bool {
    const COS_97: f32 = -0.12;
    let distortion = (basis.tr_mul(basis) - Matrix3::identity()).norm();
    let mut cosine = (basis.trace() - 1.0) / 2.0;
    if !(distortion < 2e-5 && cosine > -0.999 && basis.determinant() > 0.0) {
        return false;
    }
    // How far the solver's angle may be from ours. Each round multiplies it by its slope.
    let mut doubt = (distortion + 4.0 * f32::EPSILON) / (1.0 - cosine * cosine).sqrt();
    for _ in 0..9 {
        if cosine > COS_97 {
            return true;
        }
        let (sine, divisor) = ((1.0 - cosine * cosine).sqrt(), 1.0 + 2.0 * cosine);
        doubt *= 1.0 + (4.0 + 2.0 * cosine) / (divisor * divisor);
        if doubt > 0.03 {
            return false;
        }
        let (step_sine, step_cosine) = (2.0 * sine / divisor.abs()).sin_cos();
        cosine = cosine * step_cosine + sine * step_sine;
        if cosine < -0.999 {
            return false;
        }
    }
    false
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
        self.just_mended = mended.is_some();
        if let Some(rotation) = mended {
            body.set_rotation(rotation);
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
        // Nearly always it turned as it spun, which for a small turn shows with no trigonometry.
        let turn = now.rotation * last.rotation.inverse();
        let error = turn.imag() * 2.0_f32.copysign(turn.w) - mean;
        if mean.norm_squared() < 0.25 && error.norm_squared() < (0.5 * UNEXPLAINED.0).powi(2) {
            return None;
        }
        let predicted = renormalised(Quat::from_scaled_axis(mean) * last.rotation);
        let allowed = if self.jointed || self.just_mended {
            UNEXPLAINED.1
        } else {
            UNEXPLAINED.0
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

#[cfg(test)]
mod tests {
    use super::*;
    use fyrox::rand::{Rng, SeedableRng, rngs::StdRng};

    #[test]
    fn the_short_cut_vouches_for_most_rotations_and_for_none_that_the_engine_misreads() {
        let mut random = StdRng::seed_from_u64(7);
        let (mut vouched, mut misread) = (0, 0);
        for _ in 0..200_000 {
            let axis = Vec3::from_fn(|_, _| random.gen_range(-1.0..1.0)).normalize();
            let exact = Quat::from_scaled_axis(axis * random.gen_range(1.5..3.2));
            let scale = [1.0, 1.0, 1.000002, 100.0][random.gen_range(0..4)];
            let basis = exact.to_rotation_matrix().into_inner() * scale;
            let wrong = angle_between(&read(&basis), &exact) >= TOLERANCE;
            assert!(!(wrong && converges(&basis)), "{exact:?} at {scale}");
            vouched += usize::from(converges(&basis));
            misread += usize::from(wrong);
        }
        assert!(vouched > 100_000 && misread > 20, "{vouched} {misread}");
    }
}
