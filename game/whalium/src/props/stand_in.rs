//! How a prop stops a character without being pushed by it.
//!
//! The prop and characters pass through each other, and a kinematic copy of its colliders, which
//! only characters meet, follows it while one is near. Dominance would be simpler, but sinks through
//! platforms.

use super::{Kind, Prop, PropId, Props, physics};
use crate::{project::ProjectSettings, prop::Moveability};
use fyrox::scene::{collider::BitMask, rigidbody::RigidBodyBuilder};
use knockabout_support::prelude::*;

const LABEL: &str = "Whalium stand-in";
/// The copy is this much smaller, in metres, so that a plain body meets the real prop first.
const INSET: f32 = 0.025;
/// A character this far from a prop, in metres, is near it.
const NEAR: f32 = 1.0;
/// The copy stays for this many seconds after the last character was near.
const LINGER: f32 = 1.0;

/// Adds or removes the copy, as the prop's state asks.
pub fn sync(
    graph: &mut Graph,
    director: Handle<Node>,
    prop: &mut Prop,
    settings: &ProjectSettings,
) {
    let wanted = prop.present && physics::is_shielded(prop) && prop.approached > 0.0;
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

/// Keeps the copy on a prop that has moved.
pub fn follow(graph: &mut Graph, prop: &Prop, dt: f32) {
    let mut next = prop.pose;
    next.translation.vector += graph[prop.body].lin_vel() * dt;
    // With a real velocity, so that a character who stands on it is carried.
    graph[prop.stand_in].set_next_kinematic_position(next);
}

fn stops_characters(prop: &Prop) -> bool {
    prop.kind == Kind::Plain && prop.settings.moveability == Moveability::NotPushableByCharacter
}

/// Whether a body is marked as a character, or stays upright as one does and could be marked.
fn is_character(graph: &Graph, handle: Handle<RigidBody>, settings: &ProjectSettings) -> bool {
    let moving = graph.try_get(handle).ok();
    let moving = moving.filter(|body| body.body_type() != RigidBodyType::Static);
    moving.is_some_and(|body| {
        shape::solids(graph, handle).any(|(_, collider)| {
            match collider.solver_groups().memberships {
                bits if bits == BitMask::all() => {
                    body.is_x_rotation_locked() && body.is_z_rotation_locked()
                }
                bits => bits.0 & settings.character_bits() != 0,
            }
        })
    })
}

impl Props {
    /// Gives a copy to each prop that a character is near, and marks that character. The search
    /// starts from the characters, so a prop with none about it costs nothing.
    pub fn meet_characters(&mut self, graph: &mut Graph, dt: f32) {
        if !self.iter().any(stops_characters) {
            return;
        }
        let mut bodies = std::mem::take(&mut self.index.bodies);
        let mut near = std::mem::take(&mut self.approached);
        bodies.retain(|known| {
            self.get(known.body)
                .is_none_or(|prop| prop.kind != Kind::Plain)
        });
        for known in &mut bodies {
            if !is_character(graph, known.body, &self.project) {
                continue;
            }
            let extent = *known.extent.get_or_insert_with(|| {
                let solid = Solid::of(graph, known.body);
                solid.centre.norm() + solid.radius
            });
            let reach = extent + NEAR + 2.0 * dt * graph[known.body].lin_vel().norm();
            let centre = Frame::of(graph, known.body.to_base()).position();
            query::nearby(graph, centre, Vec3::repeat(reach), |collider| {
                let id: PropId = collider.parent().to_variant();
                near.extend(
                    self.get(id)
                        .filter(|prop| stops_characters(prop))
                        .map(|_| id),
                );
            });
            if !near.is_empty() {
                physics::mark_character(graph, known.body, &self.project);
            }
            for id in near.drain(..) {
                let prop = &mut self.records[&id];
                prop.approached = LINGER;
                sync(graph, self.director, prop, &self.project);
            }
        }
        (self.index.bodies, self.approached) = (bodies, near);
    }
}
