//! Lets the physics put a corpse to sleep.
//!
//! Whenever a body's matrix changes by over 0.001 in a tick, the engine writes its pose back to the
//! physics, which wakes it. The jitter of a lying ragdoll's joints does that in most ticks. So a body
//! at rest has its limbs' turning locked for the 2 s that the physics takes to put it to sleep.

use super::FallContext;
use knockabout_support::prelude::*;

/// A body that touches a settling one at this speed, in m/s, is pushing it.
const PUSHING: f32 = 0.3;

#[derive(Default)]
pub enum Sleep {
    #[default]
    Awake,
    /// With the bodies that it lay on as it was locked.
    Settling(Vec<Handle<RigidBody>>),
    Asleep,
}

/// The bodies that its limbs touch, apart from each other.
fn touched(ctx: &FallContext) -> Vec<Handle<RigidBody>> {
    let (graph, mut bodies) = (&*ctx.graph, Vec::new());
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
                && node.parent() != ctx.memory.nodes.holder
                && !bodies.contains(&other)
            {
                bodies.push(other);
            }
        }
    }
    bodies
}

impl Sleep {
    pub fn settle(ctx: &mut FallContext) -> Self {
        for (_, handle) in ctx.body.rigid_bodies() {
            ctx.graph[handle].set_ang_vel(Vec3::zeros());
        }
        let (mut supports, roster) = (touched(ctx), ctx.cache.roster.lock());
        // The limbs of a pile come and go as they settle too.
        supports.retain(|body| !roster.is_fallen(ctx.graph, body.to_base()));
        Self::Settling(supports)
    }

    /// Whether it is locked, and would miss a push or be left leaning on nothing.
    pub fn is_disturbed(&self, ctx: &FallContext) -> bool {
        let Self::Settling(supports) = self else {
            return false;
        };
        let (graph, touched) = (&*ctx.graph, touched(ctx));
        let pushes = |body: &RigidBody| {
            body.body_type() != RigidBodyType::Static && body.lin_vel().norm() > PUSHING
        };
        supports.iter().any(|support| !touched.contains(support))
            || touched.iter().any(|&body| pushes(&graph[body]))
            || ctx
                .body
                .rigid_bodies()
                .any(|(_, own)| graph[own].ang_vel() != Vec3::zeros())
    }
}
