//! A robot that walks its round.

use crate::{
    fall,
    gait::{self, Gait},
    prelude::*,
};
use hit_react::{HitReact, Posture, Role};

/// How quickly it gets up to speed, in m/s². Low enough for a blow to shift it.
const ACCELERATION: f32 = 6.0;

/// What a robot does with its arms as it walks.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7ce2")]
#[visit(optional)]
#[non_exhaustive]
pub enum Arms {
    /// As the clip has them.
    #[default]
    Swinging,
    /// The right hand is held out, as with a key.
    RightOut,
    /// Both are held out, as under a tray.
    BothOut,
}

impl Arms {
    fn pose(self, graph: &mut Graph, robot: Handle<Node>) {
        const ARMS: [[Role; 3]; 2] = [
            [Role::UpperarmR, Role::LowerarmR, Role::HandR],
            [Role::UpperarmL, Role::LowerarmL, Role::HandL],
        ];
        let script = graph.try_get_script_of::<HitReact>(robot).ok();
        let Some(chest) = script.and_then(|script| script.bone_of(Role::Chest)) else {
            return;
        };
        let held_out = match self {
            Self::Swinging => return,
            Self::RightOut => &ARMS[..1],
            Self::BothOut => &ARMS[..],
        };
        let chest = Frame::of(graph, chest).rotation;
        for (&role, lift) in held_out
            .iter()
            .flat_map(|arm| arm.iter().zip([0.5, 1.6, 1.6]))
        {
            let rotation = chest * Quat::from_scaled_axis(Vec3::x() * -lift);
            gait::turn_bone(graph, robot, role, rotation, 1.0);
        }
    }
}

/// Walks from waypoint to waypoint, and round again, and on from the next if it falls in a pit. Put it on a capsule.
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
    /// What its arms do.
    pub arms: InheritableVariable<Arms>,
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
            arms: Default::default(),
            next: 0,
            waited: 0.0,
        }
    }
}

impl ScriptTrait for Patrol {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, node) = (&mut ctx.scene.graph, ctx.handle);
        let script = graph.try_get_script_of::<HitReact>(node).ok();
        let standing = script.is_none_or(|script| script.posture() == Posture::Standing);
        let walks = standing && !script.is_some_and(HitReact::is_staggering);
        let goal = self
            .waypoints
            .get(self.next as usize % self.waypoints.len().max(1))
            .and_then(|&goal| graph.try_get_node(goal).ok());
        let way = goal.map_or_else(Vec3::zeros, |goal| {
            flat(goal.global_position() - Frame::of(graph, node).position())
        });
        if let Some(goal) = goal.map(|goal| goal.global_position()).filter(|_| standing) {
            fall::brings_back(graph, node, goal);
        }
        let mut wanted = Vec3::zeros();
        if walks && way.norm() > 0.3 {
            wanted = way.normalize() * *self.speed;
            gait::face(graph, *self.model, way, 6.0, ctx.dt);
        } else if walks {
            self.waited += ctx.dt;
            if self.waited >= *self.pause {
                (self.next, self.waited) = (self.next.wrapping_add(1), 0.0);
            }
        }
        Gait::at(wanted.norm()).show(graph, node);
        if standing {
            self.arms.pose(graph, node);
            let body = graph.try_get_mut_of_type::<RigidBody>(node)?;
            body.set_lin_vel(
                body.lin_vel()
                    + (wanted - flat(body.lin_vel())).cap_magnitude(ACCELERATION * ctx.dt),
            );
        }
        Ok(())
    }
}
