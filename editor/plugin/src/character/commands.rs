//! The undoable change to one of a ragdoll's nodes.

use fyrox::scene::{collider::ColliderShape, ragdoll::Limb};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};
use hit_react::{HitReact, RoleBone};
use knockabout_support::prelude::*;
use std::mem::replace;

/// Swaps a value with the node's own. In an instance the new one overrides the prefab's.
#[derive(Debug)]
pub enum Swap {
    Shape(Handle<Collider>, ColliderShape),
    Density(Handle<Collider>, Option<f32>),
    Place(Handle<Node>, Place),
    Mass(Handle<RigidBody>, f32),
    Enabled(Handle<Node>, bool),
    Tree(Handle<Ragdoll>, Limb),
    Roles(Handle<Node>, Vec<RoleBone>),
}

impl CommandTrait for Swap {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change a ragdoll".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        match self {
            Self::Shape(node, shape) => *shape = graph[*node].set_shape(shape.clone()),
            Self::Density(node, density) => *density = graph[*node].set_density(*density),
            Self::Place(node, place) => {
                replace(place, Place::of(graph[*node].local_transform())).apply(&mut graph[*node])
            }
            Self::Mass(node, mass) => *mass = graph[*node].set_mass(*mass),
            Self::Enabled(node, is_enabled) => {
                let new = replace(is_enabled, graph[*node].is_enabled());
                graph[*node].set_enabled(new);
            }
            Self::Tree(node, limb) => {
                *limb = graph[*node]
                    .root_limb
                    .set_value_and_mark_modified(limb.clone())
            }
            Self::Roles(node, roles) => {
                if let Ok(script) = graph.try_get_script_of_mut::<HitReact>(*node) {
                    *roles = script.roles.set_value_and_mark_modified(roles.clone());
                }
            }
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
