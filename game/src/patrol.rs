//! A robot that walks its round.

use crate::gait::{self, Gait};
use fyrox::{
    core::{
        pool::Handle, reflect::prelude::*, type_traits::prelude::*, variable::InheritableVariable,
        visitor::prelude::*,
    },
    graph::SceneGraph,
    plugin::error::GameResult,
    scene::{node::Node, rigidbody::RigidBody},
    script::{ScriptContext, ScriptTrait},
};
use hit_react::{HitReact, Posture};
use knockabout_support::space::{Frame, Vec3, flat};

/// How quickly it gets up to speed, in m/s². Low enough for a blow to shift it.
const ACCELERATION: f32 = 6.0;

/// Walks from waypoint to waypoint, and round again. Put it on a capsule.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c01")]
#[visit(optional)]
pub struct Patrol {
    /// The robot, which turns to face the way it goes.
    pub model: InheritableVariable<Handle<Node>>,
    /// The nodes that it walks to, in order. With none, it stands.
    pub waypoints: InheritableVariable<Vec<Handle<Node>>>,
    /// In metres per second.
    #[reflect(min_value = 0.0, max_value = 20.0, step = 0.1)]
    pub speed: InheritableVariable<f32>,
    /// How long it looks about at each waypoint, in seconds.
    #[reflect(min_value = 0.0, max_value = 3600.0, step = 0.1)]
    pub pause: InheritableVariable<f32>,
    #[reflect(hidden)]
    next: u32,
    #[reflect(hidden)]
    waited: f32,
}

impl Default for Patrol {
    fn default() -> Self {
        Self {
            model: Default::default(),
            waypoints: Default::default(),
            speed: 1.2.into(),
            pause: 1.5.into(),
            next: 0,
            waited: 0.0,
        }
    }
}

impl ScriptTrait for Patrol {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
        let standing = graph
            .try_get_script_of::<HitReact>(node)
            .map_or(Posture::Standing, HitReact::posture)
            == Posture::Standing;
        let goal = self
            .waypoints
            .get(self.next as usize % self.waypoints.len().max(1))
            .and_then(|&goal| graph.try_get_node(goal).ok());
        let way = goal.map_or_else(Vec3::zeros, |goal| {
            flat(goal.global_position() - Frame::of(graph, node).position())
        });
        let mut wanted = Vec3::zeros();
        if standing && way.norm() > 0.3 {
            wanted = way.normalize() * *self.speed;
            gait::face(graph, *self.model, way, 6.0, ctx.dt);
        } else if standing {
            self.waited += ctx.dt;
            if self.waited >= *self.pause {
                (self.next, self.waited) = (self.next.wrapping_add(1), 0.0);
            }
        }
        Gait::at(wanted.norm()).show(graph, node);
        let body = graph.try_get_mut_of_type::<RigidBody>(node)?;
        if standing {
            body.set_lin_vel(
                body.lin_vel()
                    + (wanted - flat(body.lin_vel())).cap_magnitude(ACCELERATION * ctx.dt),
            );
        }
        Ok(())
    }
}
