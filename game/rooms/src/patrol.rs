//! A robot that walks its round.

use crate::{
    fall,
    gait::{self, Gait},
    prelude::*,
};
use fyrox::scene::rigidbody::RigidBodyType;
use hit_react::{Hit, HitReact, Impulse, Posture, Role};
use whalium::Whalium;

/// How quickly it gets up to speed, in m/s². Low enough for a blow to shift it.
const ACCELERATION: f32 = 6.0;
/// It can trip above this speed, in m/s, over a held thing of at least this many kilograms.
const TRIP_SPEED: f32 = 2.5;
const TRIP_MASS: f32 = 20.0;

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
    /// Both wave over its head.
    Raised,
}

impl Arms {
    fn pose(self, graph: &mut Graph, robot: Handle<Node>, time: f32) {
        const ARMS: [[Role; 3]; 2] = [
            [Role::UpperarmR, Role::LowerarmR, Role::HandR],
            [Role::UpperarmL, Role::LowerarmL, Role::HandL],
        ];
        let script = graph.try_get_script_of::<HitReact>(robot).ok();
        let Some(chest) = script.and_then(|script| script.bone_of(Role::Chest)) else {
            return;
        };
        let (arms, lifts) = match self {
            Self::Swinging => return,
            Self::RightOut => (&ARMS[..1], [0.5, 1.6, 1.6]),
            Self::BothOut => (&ARMS[..], [0.5, 1.6, 1.6]),
            Self::Raised => (&ARMS[..], [2.7, 3.0, 3.0]),
        };
        let spread = match self {
            Self::Raised => 0.45 + 0.25 * (7.0 * time + robot.index() as f32).sin(),
            _ => 0.0,
        };
        let chest = Frame::of(graph, chest).rotation;
        for (arm, side) in arms.iter().zip([spread, -spread]) {
            for (&role, lift) in arm.iter().zip(lifts) {
                let rotation = chest * Quat::from_euler_angles(-lift, 0.0, side);
                gait::turn_bone(graph, robot, role, rotation, 1.0);
            }
        }
    }
}

/// Whether something that does not give way is just before its shins, and not before its chest.
fn is_tripped(graph: &Graph, robot: Handle<Node>, velocity: Vec3) -> bool {
    let is_firm = |collider: &Collider| {
        shape::body_of(graph, collider).is_some_and(|(handle, body)| {
            let is_held = body
                .try_get_script()
                .is_some_and(|prop: &Whalium| prop.influence().any());
            let is_firm = body.body_type() != RigidBodyType::Dynamic
                || (is_held && shape::body_mass(graph, handle) >= TRIP_MASS);
            is_firm && collider.solver_groups().filter.0 != 0
        })
    };
    let meets = |height: f32| {
        let from = position_of(graph, robot) + Vec3::y() * height;
        query::sweep_ball(graph, from, 0.2, velocity.normalize() * 0.4, &is_firm).is_some()
    };
    velocity.norm() > TRIP_SPEED && meets(0.45) && !meets(1.3)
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
    /// Whether, at a run, it falls over a low thing that is fixed, or that a glove or a pearl holds.
    pub trips: InheritableVariable<bool>,
    /// What it turns to face while it stands still. Unassigned, it stays as it is.
    pub watches: InheritableVariable<Handle<Node>>,
    /// Where it began.
    #[reflect(hidden)]
    post: Vec3,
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
            trips: Default::default(),
            watches: Default::default(),
            post: Vec3::zeros(),
            next: 0,
            waited: 0.0,
        }
    }
}

impl ScriptTrait for Patrol {
    fn on_init(&mut self, ctx: &mut ScriptContext) -> GameResult {
        self.post = position_of(&ctx.scene.graph, ctx.handle);
        Ok(())
    }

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
        if standing {
            fall::brings_back(
                graph,
                node,
                goal.map_or(self.post, |goal| goal.global_position()),
            );
        }
        let velocity = flat(graph.try_get_of_type::<RigidBody>(node)?.lin_vel());
        if walks && *self.trips && is_tripped(graph, node, velocity) {
            let script = graph.try_get_script_of_mut::<HitReact>(node)?;
            let blows = [(Role::CalfL, -velocity), (Role::Chest, velocity)];
            let [legs, chest] =
                blows.map(|(role, way)| Hit::new("melee", role).linear(Impulse::Velocity(way)));
            // One whose reactions are off runs on.
            drop(
                script
                    .knock_down()
                    .and_then(|()| script.hit(&legs))
                    .and_then(|_| script.hit(&chest)),
            );
        }
        let mut wanted = Vec3::zeros();
        // A runner begins its turn early, or it would circle the waypoint.
        if walks && way.norm() > (velocity.norm_squared() / (2.0 * ACCELERATION)).max(0.3) {
            wanted = way.normalize() * *self.speed;
            gait::face(graph, *self.model, way, 6.0, ctx.dt);
        } else if walks {
            if graph.is_valid_handle(*self.watches) {
                let way = position_of(graph, *self.watches) - position_of(graph, node);
                gait::face(graph, *self.model, way, 3.0, ctx.dt);
            }
            self.waited += ctx.dt;
            if self.waited >= *self.pause {
                (self.next, self.waited) = (self.next.wrapping_add(1), 0.0);
            }
        }
        let is_cornering = walks && *self.pause == 0.0 && wanted == Vec3::zeros();
        Gait::at(if is_cornering { velocity } else { wanted }.norm()).show(graph, node);
        if standing {
            self.arms.pose(graph, node, ctx.elapsed_time);
            let body = graph.try_get_mut_of_type::<RigidBody>(node)?;
            body.set_lin_vel(
                body.lin_vel()
                    + (wanted - flat(body.lin_vel())).cap_magnitude(ACCELERATION * ctx.dt),
            );
        }
        Ok(())
    }
}
