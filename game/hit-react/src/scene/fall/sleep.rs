//! Lets the physics put a corpse to sleep.
//!
//! Whenever a body's matrix changes by over 0.001 in a tick, the engine writes its pose back to the
//! physics, which wakes it. The joints of a lying ragdoll jitter by more than that. So for the 2 s
//! that the physics takes to put it to sleep, a body at rest is one stiff, weightless piece, and its
//! nodes hide what jitter is left. It is still free to move, so any push shows, and ends that.

use super::{FallContext, joints, rest::Speeds};
use crate::scene::floor;
use knockabout_support::prelude::*;

/// A support that has moved this far, in metres or radians, may no longer be one.
const SHIFTED: f32 = 0.02;
/// The most that a node moves in a tick, in metres.
const UNNOTICED: f32 = 0.0007;
/// A body that gets this many metres ahead of its node is really moving.
const GREATEST_LAG: f32 = 0.04;
/// A settling body that moves at this speed, in m/s, has been pushed.
const PUSHED: f32 = 0.06;
/// For this many seconds the joints still pull as if it had weight, which jolts it at up to `JOLT` m/s.
const JOLTED_FOR: f32 = 0.15;
const JOLT: f32 = 0.5;

#[derive(Default)]
pub enum Sleep {
    #[default]
    Awake,
    Settling(Settling),
    Asleep,
}

pub struct Settling {
    /// The bodies that it lay on, and where they were.
    supports: Vec<(Handle<RigidBody>, Pose)>,
    /// Where each body's node was left in the last tick.
    positions: Vec<Vec3>,
    age: f32,
}

/// What its limbs touch, apart from other limbs: those of a pile come and go as it settles.
fn supports(ctx: &FallContext) -> Vec<(Handle<RigidBody>, Pose)> {
    let (graph, mut supports) = (&*ctx.graph, Vec::new());
    for &own in &ctx.memory.nodes.colliders {
        for pair in graph
            .try_get(own)
            .into_iter()
            .flat_map(|own| own.active_contacts(&graph.physics))
        {
            let other = graph
                .try_get(pair.other(own))
                .ok()
                .and_then(|other| shape::body_of(graph, other));
            if let Some((other, node)) = other
                && !ctx.cache.roster.lock().is_fallen(graph, node.handle())
                && supports.iter().all(|&(known, _)| known != other)
            {
                supports.push((other, pose_of(graph, other)));
            }
        }
    }
    supports
}

impl Settling {
    pub fn begin(ctx: &mut FallContext) -> Self {
        joints::relieve(ctx);
        let positions = ctx.body.rigid_bodies().map(|(_, handle)| {
            shape::halt(&mut ctx.graph[handle]);
            **ctx.graph[handle].local_transform().position()
        });
        Self {
            positions: positions.collect(),
            supports: supports(ctx),
            age: 0.0,
        }
    }

    pub fn advance(mut self, ctx: &mut FallContext, speeds: Speeds) -> Sleep {
        let (graph, nodes) = (&mut *ctx.graph, || {
            ctx.body.rigid_bodies().map(|(_, handle)| handle)
        });
        let lag = |node: &RigidBody, was: &Vec3| **node.local_transform().position() - was;
        let lags = nodes()
            .zip(&self.positions)
            .map(|(node, was)| lag(&graph[node], was).norm());
        let worst = lags.fold(0.0, f32::max);
        let is_pushed = speeds.mean > if self.age < JOLTED_FOR { JOLT } else { PUSHED }
            || nodes().any(|node| graph[node].ang_vel() != Vec3::zeros());
        if is_pushed || worst > GREATEST_LAG || self.has_lost_support(graph) {
            return Sleep::Awake;
        }
        if worst <= UNNOTICED && nodes().all(|node| graph[node].is_sleeping()) {
            return Sleep::Asleep;
        }
        for (node, was) in nodes().zip(&mut self.positions) {
            *was += lag(&graph[node], was).cap_magnitude(UNNOTICED);
            graph[node].set_position(*was);
        }
        self.age += ctx.step.physics;
        Sleep::Settling(self)
    }

    fn has_lost_support(&self, graph: &Graph) -> bool {
        self.supports.iter().any(|(body, was)| {
            !graph
                .try_get(*body)
                .is_ok_and(|body| body.is_globally_enabled())
                || floor::distance(&pose_of(graph, *body), was) > SHIFTED
        })
    }
}
