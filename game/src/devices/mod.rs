//! The scripts that puzzles are built from.

mod cargo;
mod door;
mod marker;
mod plate;
mod shuttle;
mod socket;

pub use cargo::Cargo;
pub use door::Door;
pub use marker::Marker;
pub use plate::PressurePlate;
pub use shuttle::Shuttle;
pub use socket::{Socket, Token, TokenKind};

use crate::{Checkpoint, Landmark, prelude::*};

/// Whether a node is a switch that is on: a pressed plate, a filled socket, a checkpoint or a landmark
/// that was reached, an open door, or cargo that was dropped.
pub fn is_on(graph: &Graph, node: Handle<Node>) -> bool {
    fn holds<T: ScriptTrait>(node: &Node, test: impl Fn(&T) -> bool) -> bool {
        node.try_get_script().is_some_and(test)
    }
    graph.try_get_node(node).is_ok_and(|node| {
        holds(node, PressurePlate::is_pressed)
            || holds(node, Socket::is_filled)
            || holds(node, Checkpoint::is_reached)
            || holds(node, Landmark::is_reached)
            || holds(node, |door: &Door| door.openness() == 1.0)
            || holds(node, |cargo: &Cargo| !cargo.is_carried())
    })
}

fn all_on(graph: &Graph, switches: &[Handle<Node>]) -> bool {
    !switches.is_empty() && switches.iter().all(|&node| is_on(graph, node))
}

/// Moves a kinematic body to a `share` of `travel` from `start`, easing at both ends.
fn slide(ctx: &mut ScriptContext, start: Vec3, travel: Vec3, share: f32) -> GameResult {
    let eased = share * share * (3.0 - 2.0 * share);
    ctx.scene
        .graph
        .try_get_mut_of_type::<RigidBody>(ctx.handle)?
        .set_next_kinematic_translation(start + travel * eased);
    Ok(())
}
