//! The scripts that puzzles are built from.

mod cargo;
mod door;
mod lever;
mod marker;
mod plate;
mod shuttle;
mod socket;

pub use cargo::Cargo;
pub use door::Door;
pub use lever::Lever;
pub use marker::Marker;
pub use plate::PressurePlate;
pub use shuttle::Shuttle;
pub use socket::{Socket, Token, TokenKind};

use crate::{Checkpoint, EventKind, Exit, Finale, Landmark, prelude::*};
use fyrox::scene::collider::{BitMask, InteractionGroups};
use hit_react::Curve;

/// Whether a node is on, or `None` if it is no switch.
pub(crate) fn state(node: &Node) -> Option<bool> {
    fn of<T: ScriptTrait>(node: &Node, is_on: impl Fn(&T) -> bool) -> Option<bool> {
        node.try_get_script().map(is_on)
    }
    let states = [
        of(node, PressurePlate::is_pressed),
        of(node, Socket::is_filled),
        of(node, Lever::is_thrown),
        of(node, Checkpoint::is_reached),
        of(node, Landmark::is_reached),
        of(node, Exit::is_reached),
        of(node, Finale::is_awake),
        of(node, |door: &Door| door.openness() == 1.0),
        of(node, |cargo: &Cargo| !cargo.is_carried()),
    ];
    states.into_iter().flatten().max()
}

/// Whether a node is a switch that is on: a pressed plate, a filled socket, a thrown lever, a place that
/// was reached, an open door, or cargo that was dropped.
pub fn is_on(graph: &Graph, node: Handle<Node>) -> bool {
    graph.try_get_node(node).ok().and_then(state) == Some(true)
}

/// Sets a switch, announces a change, and shows its `lights` while it is on.
fn switch(ctx: &mut ScriptContext, state: &mut bool, is_on: bool, lights: Handle<Node>) {
    match (std::mem::replace(state, is_on), is_on) {
        (false, true) => EventKind::SwitchedOn.announce(ctx),
        (true, false) => EventKind::SwitchedOff.announce(ctx),
        _ => {}
    }
    show(&mut ctx.scene.graph, lights, is_on);
}

/// Whether a prop's colliders push what they touch.
pub(crate) fn set_solid(graph: &mut Graph, body: Handle<Node>, is_solid: bool) {
    let filter = match is_solid {
        true => InteractionGroups::default().filter,
        false => BitMask(0),
    };
    let colliders: Vec<_> = shape::solids(graph, body.to_variant())
        .map(|c| c.0)
        .collect();
    for collider in colliders {
        let memberships = graph[collider].solver_groups().memberships;
        graph[collider].set_solver_groups(InteractionGroups::new(memberships, filter));
    }
}

fn all_on(graph: &Graph, switches: &[Handle<Node>]) -> bool {
    !switches.is_empty() && switches.iter().all(|&node| is_on(graph, node))
}

/// Moves a kinematic body to a `share` of `travel` from `start`, easing at both ends.
fn slide(ctx: &mut ScriptContext, start: Vec3, travel: Vec3, share: f32) -> GameResult {
    let eased = Curve::HermiteCubic.at(share);
    ctx.scene
        .graph
        .try_get_mut_of_type::<RigidBody>(ctx.handle)?
        .set_next_kinematic_translation(start + travel * eased);
    Ok(())
}
