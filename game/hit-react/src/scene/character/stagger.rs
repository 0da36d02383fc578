//! Moves the root of a staggering character, or offers that motion to its controller.

use super::{Character, Tick};
use crate::{
    motion::stance::stagger::Stagger,
    scene::{
        cache::Cache,
        fall::Posture,
        floor::{self, Floor},
        ragdoll::Body,
        settings::RootMotion,
        terrain::Terrain,
    },
};
use knockabout_support::prelude::*;

/// A root that is this many metres farther from where it was left than its speed explains has been
/// teleported.
const TELEPORTED: f32 = 1.0;
/// How quickly the game's own speed is believed, and the root follows the ground's height, per second.
const OWN_RATE: f32 = 25.0;
const CLIMB_RATE: f32 = 14.0;
/// The ground ahead is looked at again each time that it has gone this many legs' lengths.
const LOOK_EVERY: f32 = 0.1;

/// What a stagger knows of the scene. A loaded one finds it all again.
#[derive(Default)]
pub struct Track {
    floor: Floor,
    /// Where the root was left in the last tick.
    left_at: Option<Vec3>,
    /// The motion that the game has yet to take, and what was offered in the last tick, in metres.
    pub untaken: Vec3,
    offered: Vec3,
    /// Whether it began on no collider, so that the floor is taken to be where its clip has it.
    is_groundless: bool,
    /// The root's height over the ground as it began, in metres.
    clearance: f32,
    /// Since it last looked ahead, in metres, and the way that it looked.
    gone: f32,
    looked: Vec3,
}

impl Track {
    /// `level` is the height of the animation's floor.
    pub fn terrain<'a>(&self, scene: (&'a Graph, &'a Cache, &'a Body), level: f32) -> Terrain<'a> {
        let (graph, cache, body) = scene;
        Terrain {
            graph,
            cache,
            body,
            unseen: self.floor.unseen_rise(graph),
            assumed: self.is_groundless.then_some(level),
        }
    }
}

impl Character {
    /// Runs the stance's clocks on, and takes a stagger where it goes.
    pub(super) fn balance(&mut self, tick: &mut Tick) {
        if !self.fall.is_on_its_feet() {
            return self.stance.pins.drop_points();
        }
        let (graph, cache, body) = (&*tick.graph, &*self.cache, &self.body);
        let situation = (self.level_of_detail, self.switched_on);
        let (velocity, pelvis) = (self.whereabouts.velocity, self.whereabouts.pelvis);
        let own_velocity = || {
            let mut floor = Floor::default();
            floor.update(graph, floor::under(graph, cache, body, pelvis));
            velocity - floor.velocity_at(pelvis)
        };
        (self.stance).advance(&body.skeleton, situation, own_velocity, tick.step.own);
        let Some(mut stagger) = self.stance.stagger else {
            self.track.left_at = None;
            return;
        };
        let is_kept = self.follow_root(tick, &mut stagger);
        if is_kept {
            self.move_root(tick, &mut stagger);
        }
        self.stance.stagger = is_kept.then_some(stagger);
        if stagger.falls_in.is_some_and(|time| time <= 0.0) && self.fall.posture() == Posture::Standing {
            let floor = self.track.floor.velocity_at(pelvis)
                + self.track.floor.placed_velocity_at(pelvis, tick.step.tick);
            (self.fall).request_fall(floor + stagger.own_velocity + stagger.momentum.drift);
        }
    }

    pub fn is_staggering(&self) -> bool {
        self.stance.stagger.as_ref().is_some_and(Stagger::is_stepping) && !self.is_down()
    }

    /// Finds how the floor and the game have moved it since the last tick. False if it was teleported.
    fn follow_root(&mut self, tick: &mut Tick, stagger: &mut Stagger) -> bool {
        let (track, body, dt) = (&mut self.track, &self.body, tick.step.own);
        let root = Frame::of(tick.graph, body.root).position();
        let feet = root - Vec3::y() * body.skeleton.root_height;
        let under = track.terrain((tick.graph, &self.cache, body), feet.y).under(feet);
        let Some(left_at) = track.left_at else {
            *track = Track {
                is_groundless: under.is_none(),
                clearance: root.y - under.map_or(feet.y, |met| met.touch.point.y),
                untaken: track.untaken,
                ..Track::default()
            };
            track.floor.update(tick.graph, under.map_or(Handle::NONE, |met| met.body.to_variant()));
            // A copy may have been put anywhere.
            return stagger.is_near(&body.skeleton, feet);
        };
        track.floor.follow(tick.graph);
        let mut expected = left_at;
        if let Some(moved) = track.floor.moved() {
            stagger.carry(&moved);
            expected = point(&moved, left_at);
        }
        if let Some(met) = under {
            track.floor.switch(tick.graph, met.body.to_variant());
        }
        let mut own = root - expected - track.offered;
        if root == left_at && tick.settings.root_motion == RootMotion::Applied {
            // Nothing else moves it, so its floor does.
            shift_root(tick.graph, body, expected - root);
            own = Vec3::zeros();
        }
        if own.norm() > TELEPORTED + stagger.own_velocity.norm() * dt {
            return false;
        }
        if dt > 0.0 {
            let share = 1.0 - (-OWN_RATE * dt).exp();
            stagger.own_velocity += (own / dt - stagger.own_velocity) * share;
        }
        true
    }

    fn move_root(&mut self, tick: &mut Tick, stagger: &mut Stagger) {
        let (track, body, dt) = (&mut self.track, &self.body, tick.step.own);
        let (skeleton, root) = (&*body.skeleton, Frame::of(tick.graph, body.root).position());
        let level = root.y - track.clearance;
        let terrain = track.terrain((tick.graph, &self.cache, body), level);
        let middle = flat(Frame::of(tick.graph, body.bone(0)).position()) + Vec3::y() * level;
        let leg = skeleton.figure.legs[0].length();
        if let Some(way) = stagger.momentum.velocity.try_normalize(1e-3)
            && (track.gone > LOOK_EVERY * leg || way.dot(&track.looked) < 0.95)
        {
            (track.gone, track.looked) = (0.0, way);
            let heading = body.drawn(tick.graph, 0).rotation * skeleton.limbs[0].rest.rotation.inverse();
            let standoff = skeleton.extent(heading.inverse() * way);
            stagger.barrier = terrain.barrier(middle, way, standoff).or(stagger.barrier);
        }
        let mut motion = stagger.travel(skeleton, middle, self.stance.braking(), dt);
        track.gone += motion.norm();

        let capsule = tick.graph.try_get(body.capsule).ok();
        let has_weight = capsule.is_some_and(|body| body.body_type() == RigidBodyType::Dynamic);
        let is_level = stagger.own_velocity.y.abs() < 0.05;
        if tick.settings.root_motion == RootMotion::Offered {
            (track.offered, track.untaken) = (motion, track.untaken + motion);
            self.cache.ordered.lock().push(self.node);
        } else {
            match terrain.foothold(flat(root + motion) + Vec3::y() * level) {
                Some(hold) => {
                    let along = -motion.dot(&hold.normal) / hold.normal.y;
                    let rest = (hold.height - level - along) * (1.0 - (-CLIMB_RATE * dt).exp());
                    // A capsule that has weight comes down by itself.
                    motion.y = match has_weight {
                        true => (along + rest).max(along.min(0.0)),
                        false => along + rest * f32::from(is_level),
                    };
                    stagger.is_climbing = !has_weight && is_level && rest.abs() > 1e-4 * leg;
                }
                None if terrain.under(middle).is_none() && is_level => stagger.falls_in = Some(0.0),
                None => stagger.is_climbing = false,
            }
            track.offered = Vec3::zeros();
            shift_root(tick.graph, body, motion);
        }
        track.left_at = Some(Frame::of(tick.graph, body.root).position());
    }

    /// A controller that comes later in the tick has moved the root under the pose. The pose stays.
    pub(super) fn keep_pose_in_place(&mut self, graph: &mut Graph, memory: &mut super::Memory) {
        let (Some(left_at), offered) = (self.track.left_at, self.track.offered) else {
            return;
        };
        if offered != Vec3::zeros() && self.fall.posture() == Posture::Standing {
            let moved = Frame::of(graph, self.body.root).position() - left_at;
            let share = (moved.dot(&offered) / offered.norm_squared()).clamp(0.0, 1.0);
            if share > 0.0 && self.body.is_whole(graph) {
                (memory.writer).carry(graph, &self.body, &Pose::from(-offered * share));
            }
        }
    }
}

fn shift_root(graph: &mut Graph, body: &Body, by: Vec3) {
    let beside = Some(body.capsule.to_base()).filter(|&capsule| !is_under(graph, capsule, body.root));
    for node in beside.into_iter().chain([body.root]).filter(|_| by != Vec3::zeros()) {
        let above = Frame::above(graph, node).matrix.try_inverse().unwrap_or_default();
        if let Ok(node) = graph.try_get_node_mut(node) {
            node.local_transform_mut().offset(above.transform_vector(&by));
        }
    }
}
