//! Keeps simulated limbs out of the level and out of the character's own trunk.
//!
//! Each limb is a row of balls. A contact allows as much overlap as the animation itself has, so
//! contacts never push a limb off the animation.

use super::{
    obstacles::NearbyPieces,
    rows::{Jacobian, Row, Rows, least_rate},
    state::State,
    tree::{Motion, Tree},
};
use crate::skeleton::{Probe, Skeleton};
use knockabout_support::scene::{
    solid::Touch,
    space::{Vec3, point},
};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};

/// A wall is looked for this many radii from a ball's centre, beyond the ball's own travel.
const LOOK_AHEAD: f32 = 1.2;
/// The share of a ball that is swept. The rest measures how deep it already is.
const CORE: f32 = 0.4;
/// The share of a ball that counts against the trunk. Flesh gives, and the shapes are rough.
const FIRM: f32 = 0.9;
/// How fast an overlap is undone, in metres per second.
const RECOVERY: f32 = 1.0;

#[derive(Debug, Default)]
pub struct Contacts {
    /// The walls that balls are pressed to: the limb, its ball, and the wall's normal. A ball that
    /// slides along a wall would not find it again by sweeping along its motion.
    pressed: Vec<(usize, usize, Vec3)>,
}

/// What one search for contacts reads and writes.
pub struct Pass<'a> {
    pub skeleton: &'a Skeleton,
    pub states: &'a [State],
    pub motions: &'a [Motion],
    pub tree: &'a mut Tree,
    pub rows: &'a mut Rows,
    pub dt: f32,
}

/// A ball in the world.
struct Ball {
    limb: usize,
    radius: f32,
    at: Vec3,
    animated: Vec3,
    travel: Vec3,
}

impl Pass<'_> {
    fn ball(&self, limb: usize, index: usize) -> Ball {
        let (state, Probe { centre, radius }) =
            (&self.states[limb], self.skeleton.limbs[limb].probes[index]);
        let at = point(&state.pose, centre);
        let travel = self.motions[limb].at(at - state.pose.translation.vector) * self.dt;
        Ball {
            limb,
            radius,
            at,
            animated: point(&state.animated, centre),
            travel,
        }
    }

    /// The speed of a limb's centre.
    fn speed(&self, limb: usize) -> f32 {
        let pose = &self.states[limb].pose;
        let arm = self.skeleton.limbs[limb].centre(pose) - pose.translation.vector;
        self.motions[limb].at(arm).norm()
    }

    /// No point of the limb is faster than this.
    fn top_speed(&self, limb: usize) -> f32 {
        self.speed(limb)
            + self.motions[limb].angular.norm() * self.skeleton.limbs[limb].solid.radius
    }

    /// The box that the moving limbs can reach in this step.
    pub fn bounds(&self) -> Aabb {
        self.tree
            .moving
            .iter()
            .fold(Aabb::new_invalid(), |bounds, index| {
                let limb = &self.skeleton.limbs[index];
                let reach = limb.solid.radius * LOOK_AHEAD + self.top_speed(index) * self.dt;
                let centre = limb.centre(&self.states[index].pose);
                bounds.merged(&Aabb::from_half_extents(
                    centre.into(),
                    Vec3::repeat(reach).into(),
                ))
            })
    }

    /// `gaps` are from the surface to the ball's centre: as it is, and as the animation has it.
    fn separate(&mut self, ball: &Ball, against: Option<usize>, normal: Vec3, gaps: [f32; 2]) {
        let [gap, animated_gap] = gaps.map(|gap| gap - ball.radius);
        let recovery = RECOVERY * self.skeleton.size;
        let row = Row {
            limb: ball.limb,
            jacobian: Jacobian::Point {
                at: ball.at,
                against,
            },
            direction: normal,
            least: least_rate(gap - animated_gap.min(0.0), self.dt, recovery),
        };
        self.rows.require(row, self.tree, self.motions);
    }

    /// Sweeps a ball in a direction, and stops it at the wall that it finds. Returns that wall's normal.
    fn stop_at_wall(&mut self, ball: &Ball, direction: Vec3, walls: &NearbyPieces) -> Option<Vec3> {
        let motion = direction * (ball.travel.norm() + ball.radius * (LOOK_AHEAD - CORE));
        let Touch { point, normal, .. } = walls.sweep(ball.at, ball.radius * CORE, motion)?;
        let gaps = [ball.at, ball.animated].map(|at| (at - point).dot(&normal));
        self.separate(ball, None, normal, gaps);
        Some(normal)
    }

    pub fn against_trunk(&mut self) {
        let Skeleton { limbs, trunk, .. } = self.skeleton;
        for limb in self.tree.moving.without(*trunk) {
            let speed = self.top_speed(limb);
            for other in trunk
                .iter()
                .filter(|&other| limbs[limb].parent != Some(other))
            {
                self.against_limb(limb, speed, other);
            }
        }
    }

    fn against_limb(&mut self, limb: usize, speed: f32, other: usize) {
        let (own, solid) = (
            &self.skeleton.limbs[limb],
            &self.skeleton.limbs[other].solid,
        );
        let State { pose, animated, .. } = &self.states[other];
        let against = self.tree.moving.contains(other).then_some(other);
        let closing = (speed + against.map_or(0.0, |other| self.speed(other))) * self.dt;
        let is_near = |at: Vec3, radius: f32| {
            (at - point(pose, solid.centre)).norm() < radius + solid.radius + closing
        };
        if !is_near(own.centre(&self.states[limb].pose), own.solid.radius) {
            return;
        }
        for (index, probe) in own.probes.iter().enumerate() {
            let mut ball = self.ball(limb, index);
            ball.radius *= FIRM;
            // A ball at the joint barely moves, so any contact would jam the whole limb.
            if probe.centre.norm() >= 1.5 * probe.radius
                && is_near(ball.at, ball.radius)
                && let Some((gap, normal)) = solid.gap(pose, ball.at)
                && gap < ball.radius + closing
                && let Some((animated_gap, _)) = solid.gap(animated, ball.animated)
            {
                self.separate(&ball, against, normal, [gap, animated_gap]);
            }
        }
    }
}

impl Contacts {
    pub fn clear(&mut self) {
        self.pressed.clear();
    }

    pub fn against_level(&mut self, pass: &mut Pass, walls: &NearbyPieces) {
        if walls.is_empty() {
            return self.clear();
        }
        self.pressed.retain_mut(|(limb, index, normal)| {
            let ball = pass
                .tree
                .moving
                .contains(*limb)
                .then(|| pass.ball(*limb, *index));
            let found = ball.and_then(|ball| pass.stop_at_wall(&ball, -*normal, walls));
            found.map(|found| *normal = found).is_some()
        });
        for limb in pass.tree.moving {
            for index in 0..pass.skeleton.limbs[limb].probes.len() {
                let ball = pass.ball(limb, index);
                if let Some(way) = ball.travel.try_normalize(1e-5)
                    && let Some(normal) = pass.stop_at_wall(&ball, way, walls)
                    && !self.is_pressed(limb, index, normal)
                {
                    self.pressed.push((limb, index, normal));
                }
            }
        }
    }

    fn is_pressed(&self, limb: usize, index: usize, normal: Vec3) -> bool {
        let mut known = self
            .pressed
            .iter()
            .filter(|entry| (entry.0, entry.1) == (limb, index));
        known.any(|entry| entry.2.dot(&normal) > 0.95)
    }
}
