//! The one place that changes a prop's physics settings, and the one that puts them back.

use super::{Kind, Motion, Prop, PropId};
use crate::{
    project::ProjectSettings,
    prop::{Collision, Lent, Moveability},
};
use fyrox::{core::pool::ObjectOrVariant, scene::collider::BitMask};
use knockabout_support::prelude::*;

fn each_collider(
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

/// Puts a prop in the Whalium group, takes it out of the characters', and weighs it.
pub fn adopt(graph: &mut Graph, prop: &mut Prop, settings: &ProjectSettings) {
    if prop.kind == Kind::Bodiless {
        return;
    }
    each_collider(graph, prop.body, |collider| {
        let (mut groups, mut solver) = (collider.collision_groups(), collider.solver_groups());
        groups.memberships.0 |= settings.whalium_bit();
        solver.memberships.0 &= !settings.character_bits();
        collider.set_collision_groups(groups);
        collider.set_solver_groups(solver);
    });
    weigh(graph, prop, settings);
}

/// Lets props tell this body from the level. Solver groups are used, since they affect no query.
/// A body whose solver groups a designer has set keeps them.
pub fn mark_character(graph: &mut Graph, body: Handle<RigidBody>, settings: &ProjectSettings) {
    mark(graph, body, settings.character_bit(), |_| false);
}

/// Gives a glove's wearer the holder's bit, and those that are its `own`. True if that is a change.
pub fn mark_wearer(
    graph: &mut Graph,
    body: Handle<RigidBody>,
    own: u32,
    settings: &ProjectSettings,
) -> bool {
    let wearers: u32 = settings.wearer_bits().iter().sum();
    mark(graph, body, settings.holder_bit() | own, |bits| {
        bits == settings.character_bit() || bits & !wearers == settings.holder_bit()
    })
}

fn mark(
    graph: &mut Graph,
    body: Handle<RigidBody>,
    bits: u32,
    is_ours: impl Fn(u32) -> bool,
) -> bool {
    let mut changed = false;
    each_collider(graph, body, |collider| {
        let mut solver = collider.solver_groups();
        let old = std::mem::replace(&mut solver.memberships, BitMask(bits));
        if old.0 != bits && (old == BitMask::all() || is_ours(old.0)) {
            collider.set_solver_groups(solver);
            changed = true;
        }
    });
    changed
}

/// Makes the body's true total the mass of its class.
pub fn weigh(graph: &mut Graph, prop: &mut Prop, settings: &ProjectSettings) {
    if prop.kind != Kind::Plain || !graph.is_valid_handle(prop.body) {
        return;
    }
    let mut mass = settings.kilograms(prop.settings.mass);
    if let Some(mut bad) = ranges::out_of_range(&prop.settings.mass).pop() {
        bad.path = "mass".into();
        let fault = format!("its Custom {bad} kilograms (it is Light until then)");
        script::report("Whalium", graph, prop.node, fault);
        mass = settings.light_mass;
    }
    let of_shapes = |graph: &Graph| shape::body_mass(graph, prop.body) - graph[prop.body].mass();
    let from_mesh = |(_, c): (_, &Collider)| !shape::mesh_sources(c.shape()).is_empty();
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

/// Gives a body the type that it had before it was a prop.
pub fn restore_type(graph: &mut Graph, id: PropId, body_type: RigidBodyType) {
    if let Ok(body) = graph.try_get_mut(id)
        && body.set_body_type(body_type) != body_type
    {
        body.wake_up();
    }
}

/// Whether characters meet the prop's stand-in, and not the prop.
pub fn is_shielded(prop: &Prop) -> bool {
    prop.kind == Kind::Plain
        && prop.settings.moveability == Moveability::NotPushableByCharacter
        && prop.motion == Motion::Free
        && prop.ghost_to.is_none()
}

/// Makes the body's settings what the prop's state asks for. `characters` are their solver groups.
pub fn sync(graph: &mut Graph, prop: &mut Prop, characters: u32) {
    let Some(script) = prop
        .script_mut(graph)
        .filter(|_| prop.kind != Kind::Bodiless)
    else {
        return;
    };
    let mut lent = std::mem::take(&mut script.memory.lent);
    give_back(graph, prop.body, &mut lent);
    let holder = shape::solids(graph, prop.ghost_to.unwrap_or_default());
    let shield = if is_shielded(prop) { characters } else { 0 };
    let ignored = holder.fold(shield, |bits, (_, c)| {
        bits | c.solver_groups().memberships.0
    });
    each_collider(graph, prop.body, |collider| {
        let mut solver = collider.solver_groups();
        lent.solver_bits.push(solver.filter.0 & ignored);
        solver.filter.0 &= !ignored;
        collider.set_solver_groups(solver);
    });
    let (body, plain) = (&mut graph[prop.body], prop.kind == Kind::Plain);
    lent.ccd = (plain && prop.motion != Motion::Free).then(|| body.enable_ccd(true));
    lent.can_sleep = prop.glove().map(|_| body.set_can_sleep(false));
    // Frozen is kinematic: the engine can panic when a static body beside a joint turns dynamic.
    let body_type = if prop.settings.moveability.is_frozen() {
        RigidBodyType::KinematicPositionBased
    } else {
        RigidBodyType::Dynamic
    };
    if plain && body.body_type() != body_type {
        body.set_body_type(body_type);
        shape::halt(body);
        body.wake_up();
        prop.guard.forget();
    }
    if let Some(script) = prop.script_mut(graph) {
        script.memory.lent = lent;
    }
}

/// What each of a body's colliders meets.
pub fn collision(graph: &Graph, body: PropId) -> Vec<Collision> {
    let each = shape::colliders(graph, body).map(|(_, collider)| Collision {
        groups: collider.collision_groups(),
        solver_groups: collider.solver_groups(),
        is_sensor: collider.is_sensor(),
    });
    each.collect()
}

/// Puts back what [`collision`] recorded, over any temporary change. [`sync`] should follow.
pub fn restore_collision(graph: &mut Graph, prop: &Prop, recorded: &[Collision]) {
    if let Some(script) = prop.script_mut(graph) {
        let mut lent = std::mem::take(&mut script.memory.lent);
        give_back(graph, prop.body, &mut lent);
    }
    let mut recorded = recorded.iter();
    each_collider(graph, prop.body, |collider| {
        if let Some(collision) = recorded.next() {
            collider.set_collision_groups(collision.groups);
            collider.set_solver_groups(collision.solver_groups);
            collider.set_is_sensor(collision.is_sensor);
        }
    });
}

/// Puts a node somewhere, at rest if it is a body.
pub fn set_down(graph: &mut Graph, node: Handle<impl ObjectOrVariant<Node>>, pose: &Pose) {
    rotation_guard::place(graph, node, pose);
    if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(node.to_base()) {
        shape::halt(body);
        body.wake_up();
    }
}
