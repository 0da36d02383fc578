//! What a staggering character finds about it: ground to step on, walls and edges.

use super::{cache::Cache, floor, ragdoll::Body};
use crate::motion::stance::stagger::{Barrier, BarrierKind, Foothold};
use knockabout_support::{prelude::*, scene::query::Met};

/// The highest and the deepest step, in legs' lengths.
const HIGHEST: f32 = 0.45;
const DEEPEST: f32 = 0.6;
/// Ground whose normal is lower than this is too steep to stand on.
const STEEPEST: f32 = 0.68;
/// How far ahead it looks, and how near it comes to a wall, in metres on a person.
const FORESIGHT: f32 = 1.05;
const STANDOFF: f32 = 0.4;

pub struct Terrain<'a> {
    pub graph: &'a Graph,
    pub cache: &'a Cache,
    pub body: &'a Body,
    /// How far the floor is above where queries see it, in metres.
    pub unseen: f32,
    /// The height to take for the floor of a character that stands on no collider.
    pub assumed: Option<f32>,
}

impl Terrain<'_> {
    fn bears(&self, collider: &Collider) -> bool {
        floor::bears(self.graph, self.cache, self.body, collider)
    }

    fn leg(&self) -> f32 {
        self.body
            .skeleton
            .figure
            .legs
            .first()
            .map_or(0.0, |leg| leg.length())
    }

    /// What is under a place, within a step up or down.
    pub fn under(&self, at: Vec3) -> Option<Met> {
        let (at, up) = (at - Vec3::y() * self.unseen, Vec3::y() * self.leg());
        let bears = |collider: &Collider| self.bears(collider);
        query::line(self.graph, at + up * HIGHEST, at - up * DEEPEST, &bears)
    }

    pub fn foothold(&self, at: Vec3) -> Option<Foothold> {
        if let Some(height) = self.assumed {
            let normal = Vec3::y();
            return Some(Foothold { height, normal });
        }
        let touch = self.under(at)?.touch;
        // The edge of a tread has a normal of any slope.
        let is_edge = flat(touch.point - at).norm() > 0.0037;
        (touch.time > 0.0 && (is_edge || touch.normal.y > STEEPEST)).then_some(Foothold {
            height: touch.point.y + self.unseen,
            normal: if is_edge { Vec3::y() } else { touch.normal },
        })
    }

    /// The first thing in the way of a body that stands at `from`, and goes `way`. Its trunk reaches
    /// `standoff` metres that way.
    pub fn barrier(&self, from: Vec3, way: Vec3, standoff: f32) -> Option<Barrier> {
        let mut barrier = self
            .wall(from, way, standoff)
            .or_else(|| self.end_of_ground(from, way))?;
        // It is to end in the stance that its clip has.
        for leg in &self.body.skeleton.figure.legs {
            let limb = &self.body.skeleton.limbs[leg.end];
            let foot = limb.centre(&pose_of(self.graph, self.body.bone(leg.end)));
            let ahead = (from - foot).dot(&barrier.normal) + 0.7 * limb.solid.radius;
            barrier.margin = barrier.margin.max(ahead);
        }
        Some(barrier)
    }

    fn wall(&self, from: Vec3, way: Vec3, standoff: f32) -> Option<Barrier> {
        let skeleton = &self.body.skeleton;
        let chest = skeleton.limbs[skeleton.chest().unwrap_or(0)]
            .rest
            .translation
            .y;
        let (size, bears) = (skeleton.size, |collider: &Collider| self.bears(collider));
        let (start, radius) = (from + Vec3::y() * chest, (0.18 * size).min(0.3 * chest));
        let ahead = way * (FORESIGHT * size + standoff);
        let touch = query::sweep_ball(self.graph, start, radius, ahead, &bears)?.touch;
        (touch.normal.y.abs() < STEEPEST).then(|| Barrier {
            kind: BarrierKind::Wall,
            point: touch.point,
            normal: flat(touch.normal).normalize(),
            margin: standoff.max(STANDOFF * size),
            brink: 0.0,
        })
    }

    /// Follows the ground in short steps, so that stairs and slopes are no barrier.
    fn end_of_ground(&self, from: Vec3, way: Vec3) -> Option<Barrier> {
        let (mut reached, mut step) = (from, way * (0.4 * self.leg()));
        let advance = |reached: &mut Vec3, step: Vec3| {
            let hold = self.foothold(*reached + step);
            hold.map(|hold| *reached = flat(*reached + step) + Vec3::y() * hold.height)
        };
        if (0..4).all(|_| advance(&mut reached, step).is_some()) {
            return None;
        }
        let is_drop = self.under(reached + step).is_none();
        for _ in 0..4 {
            step /= 2.0;
            advance(&mut reached, step);
        }
        Some(Barrier {
            kind: if is_drop {
                BarrierKind::Edge
            } else {
                BarrierKind::Kerb
            },
            point: reached,
            normal: -way,
            margin: if is_drop { 0.17 } else { 0.3 } * self.leg(),
            brink: 0.08 * self.leg(),
        })
    }
}
