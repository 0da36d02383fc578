//! Turns and animates a robot's model to suit how its body moves.

use crate::prelude::*;
use fyrox::{
    generic_animation::machine::Parameter, scene::animation::absm::AnimationBlendingStateMachine,
};
use hit_react::{HitReact, Role};
use knockabout_support::scene::space::{blend, yaw_towards};

/// What the legs do. A robot's state machine blends its clips in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// Standing.
    Idle,
    /// Up to 2.5 m/s.
    Walk,
    /// Faster.
    Run,
    /// Off the ground.
    Jump,
}

impl Gait {
    /// The state machine's index parameter.
    pub const PARAMETER: &str = "gait";

    pub(crate) fn at(speed: f32) -> Self {
        match speed {
            ..0.3 => Self::Idle,
            ..2.5 => Self::Walk,
            _ => Self::Run,
        }
    }

    pub(crate) fn show(self, graph: &mut Graph, character: Handle<Node>) {
        let is_machine = |&child: &Handle<Node>| {
            graph[child]
                .cast::<AnimationBlendingStateMachine>()
                .is_some()
        };
        let machine = graph[character]
            .children()
            .iter()
            .copied()
            .find(is_machine)
            .unwrap_or_default();
        if let Ok(machine) = graph.try_get_mut_of_type::<AnimationBlendingStateMachine>(machine) {
            machine
                .machine_mut()
                .get_value_mut_silent()
                .set_parameter(Self::PARAMETER, Parameter::Index(self as u32));
        }
    }
}

/// Turns the model, and never the capsule: the engine misreads a body that faces exactly backwards.
pub fn face(graph: &mut Graph, model: Handle<Node>, direction: Vec3, rate: f32, dt: f32) {
    let mut pose = Frame::of(graph, model).pose();
    pose.rotation = blend(&pose.rotation, &yaw_towards(direction), chase(rate, dt));
    space::place(graph, model, &pose);
}

/// Turns a bone a `share` of the way from its animated pose to a `rotation` in the world.
pub fn turn_bone(
    graph: &mut Graph,
    character: Handle<Node>,
    role: Role,
    rotation: Quat,
    share: f32,
) {
    let script = graph.try_get_script_of::<HitReact>(character).ok();
    if let Some(bone) = script
        .and_then(|script| script.bone_of(role))
        .filter(|_| share > 0.01)
    {
        let mut pose = Frame::of(graph, bone).pose();
        pose.rotation = blend(&pose.rotation, &rotation, share);
        space::place(graph, bone, &pose);
    }
}
