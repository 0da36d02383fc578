//! The scene's moving bodies. They are listed once a tick, for all of its characters.

use crate::{
    motion::travel::Travel,
    scene::{cache::Cache, step::Step},
};
use knockabout_support::prelude::*;

/// No slower body strikes, in m/s.
pub const SLOWEST: f32 = 0.1;
/// In a shorter step, in seconds, the engine's contacts would stop a body before it was seen to arrive.
const LEAST_FORESIGHT: f32 = 1.0 / 240.0;

#[derive(Clone, Copy, Debug)]
pub struct Mover {
    pub body: Handle<RigidBody>,
    pub position: Vec3,
    /// About `position`, in metres.
    pub radius: f32,
    pub velocity: Vec3,
    /// How far ahead its path is followed, in seconds.
    pub foresight: f32,
}

#[derive(Default)]
pub struct Movers {
    /// Every body, with its travel while it is kinematic and has no velocity of its own.
    bodies: Vec<(Handle<RigidBody>, Option<Box<Travel>>)>,
    moving: Vec<Mover>,
    listed_in: Option<u64>,
}

impl Movers {
    pub fn add(&mut self, body: Handle<RigidBody>) {
        self.bodies.push((body, None));
    }

    pub fn prune(&mut self, graph: &Graph) {
        self.bodies.retain(|&(body, _)| graph.is_valid_handle(body));
    }

    pub fn bodies(&self) -> impl Iterator<Item = Handle<RigidBody>> + '_ {
        self.bodies.iter().map(|entry| entry.0)
    }

    pub fn moving(&self) -> &[Mover] {
        &self.moving
    }

    /// Lists the bodies that move in this tick, unless another character has.
    pub fn list(cache: &Cache, graph: &mut Graph, step: Step) {
        let tick = Some(cache.ticks());
        if std::mem::replace(&mut cache.movers.lock().listed_in, tick) == tick {
            return;
        }
        cache.note_changes(graph);
        let Self { bodies, moving, .. } = &mut *cache.movers.lock();
        let (roster, mut shapes) = (cache.roster.lock(), cache.shapes.lock());
        moving.clear();
        for (body, travel) in bodies {
            let Some(node) = graph
                .try_get(*body)
                .ok()
                .filter(|node| node.is_globally_enabled())
            else {
                *travel = None;
                continue;
            };
            let (mut velocity, mut dt) = (node.lin_vel(), step.physics);
            match node.body_type() {
                RigidBodyType::Static => continue,
                // Characters that are moved by position pass through each other, as they cannot push.
                RigidBodyType::KinematicPositionBased | RigidBodyType::KinematicVelocityBased
                    if velocity == Vec3::zeros() && !roster.owns(graph, body.to_base()) =>
                {
                    let at = node.global_position();
                    let travel = travel.get_or_insert_with(|| Travel::at_rest(at).into());
                    travel.observe(at, step.tick);
                    (velocity, dt) = (travel.velocity(), step.tick);
                }
                _ => *travel = None,
            }
            if velocity.norm() >= SLOWEST {
                moving.push(Mover {
                    body: *body,
                    position: Frame::of(graph, body.to_base()).position(),
                    radius: shapes.radius(graph, *body),
                    velocity,
                    // A little more, or rounding could let the engine bounce it before it is seen.
                    foresight: dt.max(LEAST_FORESIGHT) * 1.25,
                });
            }
        }
    }
}
