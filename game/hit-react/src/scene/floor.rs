//! What a character lies or gets up on, and how that moves.

use super::{cache::Cache, ragdoll::Body};
use crate::motion::travel::TELEPORT_SPEED;
use knockabout_support::prelude::*;

/// A pose that has changed by less than this has only been rounded.
const ROUNDING: f32 = 1e-5;

/// How the floor has moved since the last tick, as a change of the world.
#[derive(Clone, Copy, Debug, Default)]
pub enum Motion {
    #[default]
    Still,
    /// By its velocity, so friction takes along what lies on it.
    Simulated(Pose),
    /// By its position. To the physics it stands still, and it takes nothing along.
    Placed(Pose),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Floor {
    body: Handle<RigidBody>,
    pose: Pose,
    pub motion: Motion,
    /// For how many ticks its motion has been known.
    pub age: u32,
    /// What the physics moves it by, in m/s and rad/s.
    velocity: Vec3,
    spin: Vec3,
}

/// The greatest difference between two poses: in metres, or about in radians.
pub fn distance(a: &Pose, b: &Pose) -> f32 {
    (a.to_homogeneous() - b.to_homogeneous()).amax()
}

/// Whether a collider is fixed or heavy enough to bear the character, or to stop it.
pub fn bears(graph: &Graph, cache: &Cache, body: &Body, collider: &Collider) -> bool {
    let other = collider.parent();
    !body.tree.has_body(other)
        && !cache.roster.lock().owns(graph, other)
        && shape::groups_meet(body.groups, collider.collision_groups())
        && (shape::is_fixed(graph, collider)
            || cache.shapes.lock().mass(graph, other.to_variant()) >= body.skeleton.total_mass())
}

/// The first body under `pelvis` that can bear the character.
pub fn under(graph: &Graph, cache: &Cache, body: &Body, pelvis: Vec3) -> Handle<RigidBody> {
    let skeleton = &body.skeleton;
    let bears = |collider: &Collider| bears(graph, cache, body, collider);
    let (above, below) = (
        Vec3::y() * (0.1 * skeleton.size),
        Vec3::y() * (2.0 * skeleton.reach),
    );
    let met = query::line(graph, pelvis + above, pelvis - below, &bears);
    met.map_or(Handle::NONE, |met| met.body.to_variant())
}

impl Floor {
    /// Call once a tick, with what is now the floor.
    pub fn update(&mut self, graph: &Graph, body: Handle<RigidBody>) {
        let (before, pose) = (*self, pose_of(graph, body));
        *self = Self {
            body,
            pose,
            ..Self::default()
        };
        let node = graph.try_get(body).ok();
        if let Some(node) = node.filter(|node| node.body_type() != RigidBodyType::Static) {
            (self.velocity, self.spin) = (node.lin_vel(), node.ang_vel());
        }
        if before.body != body {
            return;
        }
        self.age = before.age.saturating_add(1);
        if node.is_none() {
            return;
        }
        let moved = pose * before.pose.inverse();
        if distance(&pose, &before.pose) < ROUNDING {
            self.pose = before.pose;
        } else if self.has_speed() || before.has_speed() {
            self.motion = Motion::Simulated(moved);
        } else {
            self.motion = Motion::Placed(moved);
        }
    }

    /// [`Self::update`] with the same floor.
    pub fn follow(&mut self, graph: &Graph) {
        self.update(graph, self.body);
    }

    /// Goes over to another floor within a tick.
    pub fn switch(&mut self, graph: &Graph, body: Handle<RigidBody>) {
        if body != self.body {
            self.update(graph, body);
        }
    }

    /// Whether it has been looked for.
    pub fn is_known(&self) -> bool {
        self.age > 0
    }

    fn has_speed(&self) -> bool {
        self.velocity != Vec3::zeros() || self.spin != Vec3::zeros()
    }

    pub fn moved(&self) -> Option<Pose> {
        match self.motion {
            Motion::Still => None,
            Motion::Simulated(moved) | Motion::Placed(moved) => Some(moved),
        }
    }

    /// Whether a node that went from `before` to `now` moved with the floor, as its children do.
    pub fn has_carried(&self, before: &Pose, now: &Pose) -> bool {
        self.moved()
            .is_some_and(|moved| distance(now, &(moved * before)) < 0.5 * distance(now, before))
    }

    /// The velocity that the physics sees at a point, in m/s.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        self.velocity + self.spin.cross(&(point - self.pose.translation.vector))
    }

    /// The velocity that the physics does not see, in m/s, if the last tick took `dt` seconds.
    pub fn placed_velocity_at(&self, at: Vec3, dt: f32) -> Vec3 {
        let Motion::Placed(moved) = self.motion else {
            return Vec3::zeros();
        };
        let velocity = Some((point(&moved, at) - at) / dt);
        velocity
            .filter(|velocity| velocity.norm() < TELEPORT_SPEED)
            .unwrap_or_default()
    }

    /// How far the game has raised it in this tick, in metres. Queries do not see that yet.
    pub fn unseen_rise(&self, graph: &Graph) -> f32 {
        let placed = graph.try_get(self.body).ok().filter(|_| !self.has_speed());
        placed.map_or(0.0, |body| {
            self.pose.translation.y - body.global_position().y
        })
    }
}
