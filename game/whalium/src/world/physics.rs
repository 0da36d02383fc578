//! The one place that changes a prop's physics settings, and the one that puts them back.

use super::{Prop, PropId, World, props::Kind};
use crate::{Moveability, ProjectSettings, prop::Lent};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        collider::{BitMask, Collider, ColliderShape},
        graph::Graph,
        rigidbody::{RigidBody, RigidBodyType},
    },
};
use knockabout_support::{script, shape, space::Vec3};

pub fn each_collider(
    graph: &mut Graph,
    body: Handle<RigidBody>,
    mut change: impl FnMut(&mut Collider),
) {
    for index in 0..graph.try_get(body).map_or(0, |body| body.children().len()) {
        let child = graph[body].children()[index];
        if let Ok(collider) = graph.try_get_mut_of_type::<Collider>(child) {
            change(collider);
        }
    }
}

/// Puts a prop in the Whalium group, and takes it out of the characters'.
pub fn join_groups(graph: &mut Graph, body: PropId, settings: &ProjectSettings) {
    each_collider(graph, body, |collider| {
        let (mut groups, mut solver) = (collider.collision_groups(), collider.solver_groups());
        groups.memberships.0 |= settings.whalium_bit();
        solver.memberships.0 &= !settings.character_bits();
        collider.set_collision_groups(groups);
        collider.set_solver_groups(solver);
    });
}

/// Lets props tell this body from the level. Solver groups are used, since they affect no query.
/// A body whose solver groups a designer has set keeps them.
pub fn mark_character(graph: &mut Graph, body: Handle<RigidBody>, settings: &ProjectSettings) {
    mark(graph, body, &[BitMask::all().0], settings.character_bit());
}

/// Lets a held prop pass through this character and still meet the others.
pub fn mark_holder(graph: &mut Graph, body: Handle<RigidBody>, settings: &ProjectSettings) {
    let unclaimed = [BitMask::all().0, settings.character_bit()];
    mark(graph, body, &unclaimed, settings.holder_bit());
}

fn mark(graph: &mut Graph, body: Handle<RigidBody>, replaces: &[u32], bit: u32) {
    each_collider(graph, body, |collider| {
        let mut solver = collider.solver_groups();
        if solver.memberships.0 != bit && replaces.contains(&solver.memberships.0) {
            solver.memberships.0 = bit;
            collider.set_solver_groups(solver);
        }
    });
}

/// Makes the body's true total the mass of its class.
pub fn weigh(graph: &mut Graph, prop: &mut Prop, settings: &ProjectSettings) {
    if prop.kind == Kind::Limb || !graph.is_valid_handle(prop.body) {
        return;
    }
    let mut mass = settings.kilograms(prop.config.mass);
    if !(1e-6..=1e9).contains(&mass) {
        let fault = "its Custom `mass` is not a positive, finite number; set it in kilograms (it is Light until then)";
        script::report("Whalium", graph, prop.node, fault);
        mass = settings.light_mass;
    }
    let of_shapes = |graph: &Graph| shape::body_mass(graph, prop.body) - graph[prop.body].mass();
    let from_mesh = |(_, c): (_, &Collider)| {
        matches!(
            c.shape(),
            ColliderShape::Trimesh(_) | ColliderShape::Polyhedron(_)
        )
    };
    // The engine's figure for a mesh can only be estimated, no density means no inertia, and a
    // large one drowns the total in rounding. A small density has none of these faults.
    if shape::colliders(graph, prop.body).any(from_mesh)
        || !(1e-4 * mass..100.0 * mass).contains(&of_shapes(graph))
    {
        let density = 0.002 * mass / (4.0 * prop.solid.radius.powi(3));
        for collider in shape::colliders(graph, prop.body)
            .map(|(handle, _)| handle)
            .collect::<Vec<_>>()
        {
            graph[collider].set_density(Some(density));
            // A live collider takes a new density only when it is linked again.
            graph.link_nodes(collider, prop.body);
        }
    }
    let extra = mass - of_shapes(graph);
    graph[prop.body].set_mass(extra);
    prop.mass = mass;
}

/// Undoes every temporary change.
pub fn give_back(graph: &mut Graph, body: PropId, lent: &mut Lent) {
    let mut bits = lent.solver_bits.drain(..);
    each_collider(graph, body, |collider| {
        let mut solver = collider.solver_groups();
        solver.filter.0 |= bits.next().unwrap_or(0);
        collider.set_solver_groups(solver);
    });
    if let Ok(body) = graph.try_get_mut(body) {
        lent.ccd.take().map(|ccd| body.enable_ccd(ccd));
        lent.can_sleep
            .take()
            .map(|can_sleep| body.set_can_sleep(can_sleep));
    }
}

impl World {
    /// Makes the body's settings what the prop's state asks for.
    pub fn sync(&mut self, graph: &mut Graph, id: PropId) {
        let Some(prop) = self
            .props
            .get_mut(&id)
            .filter(|_| graph.is_valid_handle(id))
        else {
            return;
        };
        prop.at_rest = false;
        let in_motion = prop.grip.is_some() || prop.flying;
        let plain = prop.kind == Kind::Plain;
        let shielded = plain
            && prop.config.moveability == Moveability::NotPushableByCharacter
            && !in_motion
            && prop.ghost_to.is_none();
        let holder = prop
            .ghost_to
            .into_iter()
            .flat_map(|holder| shape::solids(graph, holder));
        let mut ignored = holder.fold(0, |bits, (_, collider)| {
            bits | collider.solver_groups().memberships.0
        });
        if shielded {
            ignored |= self.settings.character_bits();
        }
        prop.with_memory(graph, |memory, graph| {
            let lent = &mut memory.lent;
            give_back(graph, id, lent);
            each_collider(graph, id, |collider| {
                let mut solver = collider.solver_groups();
                lent.solver_bits.push(solver.filter.0 & ignored);
                solver.filter.0 &= !ignored;
                collider.set_solver_groups(solver);
            });
            let body = &mut graph[id];
            lent.ccd = (in_motion && plain).then(|| body.enable_ccd(true));
            lent.can_sleep = prop.grip.map(|_| body.set_can_sleep(false));
        });
        // Frozen is kinematic: the engine can panic when a static body beside a joint turns dynamic.
        let frozen = prop.config.moveability.is_frozen();
        let body_type = if frozen {
            RigidBodyType::KinematicPositionBased
        } else {
            RigidBodyType::Dynamic
        };
        let body = &mut graph[id];
        if plain && body.body_type() != body_type {
            body.set_body_type(body_type);
            body.set_lin_vel(Vec3::zeros());
            body.set_ang_vel(Vec3::zeros());
            body.wake_up();
            prop.guard.forget();
        }
        super::stand_in::set(
            graph,
            self.director,
            prop,
            &self.settings,
            shielded && prop.present,
        );
    }
}
