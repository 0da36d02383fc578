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
/// The engine's threshold for a body that has been moved, in metres.
const UNNOTICED: f32 = 0.001;
/// How quickly the game's own speed is believed, per second.
const OWN_RATE: f32 = 25.0;
/// How quickly the root follows a step in the ground, in hertz.
const CLIMBING: f32 = 4.0;
/// The ground ahead is looked at again each time that it has gone this many legs' lengths.
const LOOK_EVERY: f32 = 0.1;

/// What a stagger knows of the scene. A loaded one finds it all again.
#[derive(Default)]
pub struct Track {
    floor: Floor,
    /// Where the root was left in the last tick.
    left_at: Option<Vec3>,
    /// Where it was before that tick's move, and where it was drawn then.
    found_at: Vec3,
    drawn_at: Vec3,
    /// The motion that the game has yet to take, and what was offered in the last tick, in metres.
    pub untaken: Vec3,
    offered: Vec3,
    /// Since it last looked ahead, in metres, and the way that it looked.
    gone: f32,
    looked: Vec3,
}

impl Track {
    pub fn terrain<'a>(
        &self,
        scene: (&'a Graph, &'a Cache, &'a Body),
        assumed: Option<f32>,
    ) -> Terrain<'a> {
        let (graph, cache, body) = scene;
        Terrain {
            graph,
            cache,
            body,
            unseen: self.floor.unseen_rise(graph),
            assumed,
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
        if stagger.falls_in.is_some_and(|time| time <= 0.0)
            && self.fall.posture() == Posture::Standing
        {
            let floor = self.track.floor.velocity_at(pelvis)
                + self.track.floor.placed_velocity_at(pelvis, tick.step.tick);
            (self.fall).request_fall(floor + stagger.own_velocity + stagger.momentum.drift);
        }
    }

    pub fn is_staggering(&self) -> bool {
        self.stance
            .stagger
            .as_ref()
            .is_some_and(Stagger::is_stepping)
            && !self.is_down()
    }

    /// The engine drops a rigid body's move if the body is drawn about where it was drawn before. One
    /// that gathers speed gently would so never get going.
    fn restore_lost_move(&mut self, tick: &mut Tick) {
        let (track, root) = (&mut self.track, &tick.graph[self.body.root]);
        let (drawn, now) = (
            root.global_position(),
            Frame::of(tick.graph, self.body.root).position(),
        );
        let is_lost = (drawn - track.drawn_at).amax() <= UNNOTICED && root.is_rigid_body();
        let is_ours = track.left_at.is_some() && tick.settings.root_motion == RootMotion::Applied;
        if is_lost && is_ours && tick.step.physics > 0.0 {
            shift_root(tick.graph, &self.body, drawn - track.found_at);
        }
        (track.drawn_at, track.found_at) = (drawn, now);
    }

    /// Finds how the floor and the game have moved it since the last tick. False if it was teleported.
    fn follow_root(&mut self, tick: &mut Tick, stagger: &mut Stagger) -> bool {
        self.restore_lost_move(tick);
        let (track, body, dt) = (&mut self.track, &self.body, tick.step.own);
        let root = Frame::of(tick.graph, body.root).position();
        let feet = root - Vec3::y() * body.skeleton.root_height;
        let under = track
            .terrain((tick.graph, &self.cache, body), None)
            .under(feet);
        let unseen = track.floor.unseen_rise(tick.graph);
        let clearance = under.map(|met| root.y - met.touch.point.y - unseen);
        stagger.clearance = stagger.clearance.or(clearance);
        let Some(left_at) = track.left_at else {
            *track = Track {
                untaken: track.untaken,
                ..Track::default()
            };
            track.floor.update(
                tick.graph,
                under.map_or(Handle::NONE, |met| met.body.to_variant()),
            );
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
        if (root - left_at).norm() < 1e-6 * (1.0 + root.norm())
            && tick.settings.root_motion == RootMotion::Applied
        {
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
        let level = root.y - stagger.clearance.unwrap_or(skeleton.root_height);
        let assumed = stagger.clearance.is_none().then_some(level);
        let terrain = track.terrain((tick.graph, &self.cache, body), assumed);
        let middle = flat(Frame::of(tick.graph, body.bone(0)).position()) + Vec3::y() * level;
        let leg = skeleton.figure.legs[0].length();
        if let Some(way) = stagger.momentum.velocity.try_normalize(1e-3)
            && (track.gone > LOOK_EVERY * leg || way.dot(&track.looked) < 0.95)
            && terrain.foothold(middle).is_some()
        {
            (track.gone, track.looked) = (0.0, way);
            let heading =
                body.drawn(tick.graph, 0).rotation * skeleton.limbs[0].rest.rotation.inverse();
            let standoff = skeleton.extent(heading.inverse() * way);
            stagger.barrier = terrain.barrier(middle, way, standoff).or(stagger.barrier);
            let ahead = terrain.foothold(middle + way * (0.5 * leg));
            stagger.momentum.grade =
                ahead.map_or(0.0, |ahead| (ahead.height - level) / (0.5 * leg));
        }
        let mut motion = stagger.travel(skeleton, middle, self.stance.haste(), dt);
        track.gone += motion.norm();

        let capsule = tick.graph.try_get(body.capsule).ok();
        let has_weight = capsule.is_some_and(|body| body.body_type() == RigidBodyType::Dynamic);
        let is_level = stagger.own_velocity.y.abs() < 0.05;
        if tick.settings.root_motion == RootMotion::Offered {
            (track.offered, track.untaken) = (motion, track.untaken + motion);
            self.cache.ordered.lock().push(self.node);
        } else {
            let hold = terrain.foothold(flat(root + motion) + Vec3::y() * level);
            // The scene is not in the physics yet in the tick after a load.
            if hold.is_none()
                && terrain.under(middle).is_none()
                && is_level
                && track.left_at.is_some()
            {
                stagger.falls_in = Some(0.0);
            }
            if let Some(hold) = hold.filter(|_| motion != Vec3::zeros()) {
                motion.y = -motion.dot(&hold.normal) / hold.normal.y;
                let above = level + motion.y - hold.height;
                // A capsule that has weight comes down by itself, and a controller sets its own height.
                stagger.climb.value.y = if has_weight {
                    above.min(0.0)
                } else {
                    above * f32::from(is_level)
                };
            }
            let before = stagger.climb.value;
            stagger.climb.chase(Vec3::zeros(), CLIMBING, 1.0, dt);
            motion += stagger.climb.value - before;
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
    let beside =
        Some(body.capsule.to_base()).filter(|&capsule| !is_under(graph, capsule, body.root));
    for node in beside
        .into_iter()
        .chain([body.root])
        .filter(|_| by != Vec3::zeros())
    {
        let above = Frame::above(graph, node)
            .matrix
            .try_inverse()
            .unwrap_or_default();
        if let Ok(node) = graph.try_get_node_mut(node) {
            node.local_transform_mut()
                .offset(above.transform_vector(&by));
        }
    }
}
