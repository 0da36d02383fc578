//! Keeps simulated limbs out of the level and out of the character's own trunk.
//!
//! Each limb is a row of balls. They are swept against the scene's own physics world, so any
//! collider stops them, terrain and meshes too. A contact allows as much overlap as the animation
//! itself has, so contacts never push a limb off the animation.

use super::{
    State,
    rows::{Gauge, Row, Rows, least_rate},
    tree::{Motion, Tree},
};
use crate::body::{Body, Probe};
use fyrox::{
    core::pool::Handle,
    scene::{
        collider::{Collider, InteractionGroups},
        graph::Graph,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use knockabout_support::{
    query,
    shape::{self, Touch},
    space::{Vec3, point},
};

/// The share of a ball that is swept. The rest measures how deep it already is.
const CORE: f32 = 0.4;
/// The share of a ball that counts against the trunk. Flesh gives, and the shapes are rough.
const FIRM: f32 = 0.9;
/// How fast an overlap is undone, in metres per second.
const RECOVERY: f32 = 1.0;

/// The scene about a character.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    pub graph: &'a Graph,
    pub capsule: Handle<RigidBody>,
    pub groups: InteractionGroups,
}

impl Level<'_> {
    /// Loose bodies are left out: a flinch cannot push them, so they should not stop it.
    fn is_wall(&self, collider: &Collider) -> bool {
        shape::groups_meet(self.groups, collider.collision_groups())
            && shape::body_of(self.graph, collider).is_some_and(|(handle, body)| {
                handle != self.capsule && body.body_type() != RigidBodyType::Dynamic
            })
    }
}

#[derive(Debug, Default)]
pub struct Contacts {
    /// The walls that balls are pressed to: the limb, its ball, and the wall's normal. A ball that
    /// slides along a wall would not find it again by sweeping along its motion.
    pressed: Vec<(usize, usize, Vec3)>,
}

/// One step's worth of what contacts read and write.
pub struct Step<'a> {
    pub body: &'a Body,
    pub states: &'a [State],
    pub motions: &'a [Motion],
    pub tree: &'a mut Tree,
    pub rows: &'a mut Rows,
    pub dt: f32,
}

/// A ball in the world.
struct Ball {
    limb: usize,
    index: usize,
    radius: f32,
    at: Vec3,
    animated: Vec3,
    travel: Vec3,
}

impl<'a> Step<'a> {
    fn ball(&self, limb: usize, index: usize) -> Ball {
        let (state, Probe { centre, radius }) =
            (&self.states[limb], self.body.limbs[limb].probes[index]);
        let at = point(&state.pose, centre);
        let travel = self.motions[limb].at(at - state.pose.translation.vector) * self.dt;
        Ball {
            limb,
            index,
            radius,
            at,
            animated: point(&state.animated, centre),
            travel,
        }
    }

    fn balls(&self) -> impl Iterator<Item = (usize, usize)> + use<'a> {
        let body = self.body;
        self.tree
            .moving
            .iter()
            .flat_map(move |limb| (0..body.limbs[limb].probes.len()).map(move |i| (limb, i)))
    }

    fn separate(
        &mut self,
        ball: &Ball,
        against: Option<usize>,
        normal: Vec3,
        gap: f32,
        animated_gap: f32,
    ) {
        let row = Row {
            limb: ball.limb,
            gauge: Gauge::Point {
                at: ball.at,
                against,
            },
            direction: normal,
            least: least_rate(
                gap - animated_gap.min(0.0),
                self.dt,
                RECOVERY * self.body.size,
            ),
        };
        self.rows.require(row, self.tree, self.motions);
    }

    fn stop_at(&mut self, ball: &Ball, wall: &Touch) {
        let gap = |at: Vec3| (at - wall.point).dot(&wall.normal) - ball.radius;
        self.separate(ball, None, wall.normal, gap(ball.at), gap(ball.animated));
    }

    pub fn against_trunk(&mut self) {
        let body = self.body;
        for limb in self.tree.moving.without(body.trunk) {
            let (own, state) = (&body.limbs[limb], &self.states[limb]);
            let centre = own.centre(&state.pose);
            let swing = self.motions[limb].angular.norm() * own.solid.radius;
            let speed = self.motions[limb]
                .at(centre - state.pose.translation.vector)
                .norm()
                + swing;
            for other in body
                .trunk
                .iter()
                .filter(|&other| own.nodes.parent != Some(other))
            {
                let (solid, trunk) = (&body.limbs[other].solid, &self.states[other]);
                let middle = point(&trunk.pose, solid.centre);
                let against = self.tree.moving.contains(other).then_some(other);
                let coming = against.map_or(0.0, |o| {
                    self.motions[o]
                        .at(middle - trunk.pose.translation.vector)
                        .norm()
                });
                let margin = solid.radius + (speed + coming) * self.dt;
                if (centre - middle).norm() > own.solid.radius + margin {
                    continue;
                }
                for index in 0..own.probes.len() {
                    // A ball at the joint barely moves, so any contact would jam the whole limb.
                    if own.probes[index].centre.norm() < 1.5 * own.probes[index].radius {
                        continue;
                    }
                    let mut ball = self.ball(limb, index);
                    ball.radius *= FIRM;
                    if (ball.at - middle).norm() < ball.radius + margin
                        && let Some((gap, normal)) = solid.gap(&trunk.pose, ball.at)
                        && gap < ball.radius + (speed + coming) * self.dt
                        && let Some((animated, _)) = solid.gap(&trunk.animated, ball.animated)
                    {
                        self.separate(
                            &ball,
                            against,
                            normal,
                            gap - ball.radius,
                            animated - ball.radius,
                        );
                    }
                }
            }
        }
    }
}

impl Contacts {
    pub fn clear(&mut self) {
        self.pressed.clear();
    }

    pub fn against_level(&mut self, step: &mut Step, level: Level) {
        if !Self::any_wall_near(step, level) {
            return self.clear();
        }
        let sweep = |ball: &Ball, direction: Vec3| {
            let motion = direction * (ball.travel.norm() + ball.radius * (1.2 - CORE));
            let met = query::sweep_ball(level.graph, ball.at, ball.radius * CORE, motion, &|c| {
                level.is_wall(c)
            });
            met.map(|met| met.touch)
        };
        self.pressed.retain_mut(|(limb, index, normal)| {
            let ball = step
                .tree
                .moving
                .contains(*limb)
                .then(|| step.ball(*limb, *index));
            let found = ball.and_then(|ball| Some((sweep(&ball, -*normal)?, ball)));
            found.is_some_and(|(wall, ball)| {
                *normal = wall.normal;
                step.stop_at(&ball, &wall);
                true
            })
        });
        for (limb, index) in step.balls() {
            let ball = step.ball(limb, index);
            if let Some(wall) = ball
                .travel
                .try_normalize(1e-5)
                .and_then(|way| sweep(&ball, way))
            {
                step.stop_at(&ball, &wall);
                let same = |&(l, i, n): &(usize, usize, Vec3)| {
                    (l, i) == (limb, ball.index) && n.dot(&wall.normal) > 0.95
                };
                if !self.pressed.iter().any(same) {
                    self.pressed.push((limb, index, wall.normal));
                }
            }
        }
    }

    /// One query for the whole character spares one for each ball, in the open.
    fn any_wall_near(step: &Step, level: Level) -> bool {
        let (mut low, mut high) = (Vec3::repeat(f32::MAX), Vec3::repeat(f32::MIN));
        for limb in step.tree.moving {
            let (own, pose) = (&step.body.limbs[limb], &step.states[limb].pose);
            let (centre, motion) = (own.centre(pose), &step.motions[limb]);
            let speed = motion.at(centre - pose.translation.vector).norm()
                + motion.angular.norm() * own.solid.radius;
            let reach = Vec3::repeat(own.solid.radius * 1.1 + speed * step.dt);
            (low, high) = (low.inf(&(centre - reach)), high.sup(&(centre + reach)));
        }
        let mut found = false;
        query::nearby(level.graph, (low + high) / 2.0, (high - low) / 2.0, |c| {
            found |= level.is_wall(c)
        });
        found
    }
}
