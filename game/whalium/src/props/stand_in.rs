//! How a prop stops a character without being pushed by it.
//!
//! The prop and characters pass through each other, and a kinematic copy of its colliders, which
//! only characters meet, follows it. Dominance would be simpler, but sinks through platforms.

use super::{Prop, physics};
use crate::project::ProjectSettings;
use fyrox::scene::{collider::BitMask, rigidbody::RigidBodyBuilder};
use knockabout_support::prelude::*;

const LABEL: &str = "Whalium stand-in";
/// The copy is this much smaller, in metres, so that a plain body meets the real prop first.
const INSET: f32 = 0.025;

/// Adds or removes the copy, as the prop's state asks.
pub fn sync(
    graph: &mut Graph,
    director: Handle<Node>,
    prop: &mut Prop,
    settings: &ProjectSettings,
) {
    let wanted = prop.present && physics::is_shielded(prop);
    match (graph.is_valid_handle(prop.stand_in), wanted) {
        (true, false) => graph.remove_node(std::mem::take(&mut prop.stand_in)),
        (false, true) => build(graph, director, prop, settings),
        _ => {}
    }
}

fn build(graph: &mut Graph, director: Handle<Node>, prop: &mut Prop, settings: &ProjectSettings) {
    let smaller = (1.0 - INSET / prop.solid.radius).max(0.5);
    let copies = shape::solids(graph, prop.body).map(|(_, collider)| {
        let (mut groups, mut solver) = (collider.collision_groups(), collider.solver_groups());
        groups.memberships.0 &= !settings.whalium_bit();
        solver.filter.0 = settings.character_bits();
        shape::copy_collider(collider, LABEL, 1.0)
            .with_shape(shape::scaled(collider.shape(), smaller))
            .with_collision_groups(groups)
            .with_solver_groups(solver)
    });
    let copies: Vec<_> = copies.collect();
    let body = RigidBodyBuilder::new(BaseBuilder::new().with_name(LABEL))
        .with_body_type(RigidBodyType::KinematicPositionBased)
        .with_mass(prop.mass);
    prop.stand_in = body.build(graph);
    graph.link_nodes(prop.stand_in, director);
    rotation_guard::place(graph, prop.stand_in, &prop.pose);
    for copy in copies {
        let copy = copy.build(graph);
        graph.link_nodes(copy, prop.stand_in);
    }
}

/// Keeps the copy on the prop, and marks any character that comes near.
pub fn follow(graph: &mut Graph, prop: &Prop, settings: &ProjectSettings, moved: bool, dt: f32) {
    let mut unmarked = None;
    let reach = Vec3::repeat(prop.solid.radius + 0.5);
    query::nearby(graph, prop.centre(), reach, |collider| {
        if collider.solver_groups().memberships == BitMask::all()
            && let Some((handle, body)) = shape::body_of(graph, collider)
            && body.is_x_rotation_locked()
            && body.is_z_rotation_locked()
        {
            unmarked = Some(handle);
        }
    });
    if let Some(character) = unmarked {
        physics::mark_character(graph, character, settings);
    }
    if moved {
        let mut next = prop.pose;
        next.translation.vector += graph[prop.body].lin_vel() * dt;
        // With a real velocity, so that a character who stands on it is carried.
        graph[prop.stand_in].set_next_kinematic_position(next);
    }
}
