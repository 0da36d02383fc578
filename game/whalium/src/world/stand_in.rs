//! How a prop stops a character without being pushed by it.
//!
//! The prop and characters pass through each other, and a kinematic copy of its colliders, which
//! only characters meet, follows it. Dominance would be simpler, but sinks through platforms.

use super::{Prop, physics::mark_character};
use crate::ProjectSettings;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        base::BaseBuilder,
        collider::{BitMask, ColliderBuilder, InteractionGroups},
        graph::Graph,
        node::Node,
        rigidbody::{RigidBodyBuilder, RigidBodyType},
    },
};
use knockabout_support::{
    query, rotation_guard, shape,
    space::{self, Vec3},
};

/// The copy is this much smaller, in metres, so that a plain body meets the real prop first.
const INSET: f32 = 0.025;

pub fn set(
    graph: &mut Graph,
    director: Handle<Node>,
    prop: &mut Prop,
    settings: &ProjectSettings,
    wanted: bool,
) {
    match (graph.is_valid_handle(prop.stand_in), wanted) {
        (true, false) => graph.remove_node(std::mem::take(&mut prop.stand_in)),
        (false, true) => build(graph, director, prop, settings),
        _ => {}
    }
}

fn build(graph: &mut Graph, director: Handle<Node>, prop: &mut Prop, settings: &ProjectSettings) {
    let base = || BaseBuilder::new().with_name("Whalium stand-in");
    let copies = shape::solids(graph, prop.body).map(|(_, collider)| {
        let mut groups = collider.collision_groups();
        groups.memberships.0 &= !settings.whalium_bit();
        ColliderBuilder::new(base().with_local_transform(shape::copy_place(collider, 1.0)))
            .with_shape(shape::scaled(
                collider.shape(),
                (1.0 - INSET / prop.solid.radius).max(0.5),
            ))
            .with_friction(collider.friction())
            .with_collision_groups(groups)
            .with_solver_groups(InteractionGroups::new(
                collider.solver_groups().memberships,
                BitMask(settings.character_bits()),
            ))
    });
    let copies: Vec<_> = copies.collect();
    let body = RigidBodyBuilder::new(base())
        .with_body_type(RigidBodyType::KinematicPositionBased)
        .with_mass(prop.mass);
    prop.stand_in = body.build(graph);
    graph.link_nodes(prop.stand_in, director);
    space::place(graph, prop.stand_in.to_base(), &prop.pose);
    rotation_guard::nudge(graph, prop.stand_in.to_base());
    for copy in copies {
        let copy = copy.build(graph);
        graph.link_nodes(copy, prop.stand_in);
    }
}

/// Keeps the copy on the prop, and marks any character that comes near.
pub fn follow(graph: &mut Graph, prop: &Prop, settings: &ProjectSettings, moved: bool, dt: f32) {
    let mut unmarked = None;
    query::nearby(
        graph,
        prop.centre(),
        Vec3::repeat(prop.solid.radius + 0.5),
        |collider| {
            if collider.solver_groups().memberships == BitMask::all()
                && let Some((handle, body)) = shape::body_of(graph, collider)
                && body.is_x_rotation_locked()
                && body.is_z_rotation_locked()
            {
                unmarked = Some(handle);
            }
        },
    );
    if let Some(character) = unmarked {
        mark_character(graph, character, settings);
    }
    if moved {
        let mut next = prop.pose;
        next.translation.vector += graph[prop.body].lin_vel() * dt;
        // With a real velocity, so that a character who stands on it is carried.
        graph[prop.stand_in].set_next_kinematic_position(next);
    }
}
