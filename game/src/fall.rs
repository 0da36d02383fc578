//! Characters that fall into a pit. Whalium's zones act only on props.

use crate::prelude::*;
use whalium::ResetZone;

fn has_fallen(graph: &Graph, feet: Vec3) -> bool {
    // Zones are only looked for below the floor, since that visits every node.
    let in_zone = |(node, zone): (_, &Node)| {
        zone.try_get_script::<ResetZone>()
            .is_some_and(|zone| zone.contains(graph, node, feet))
    };
    feet.y < -12.0 || (feet.y < -0.5 && graph.pair_iter().any(in_zone))
}

/// Stands a character at `place` if it is in a pit or has left the level. True if it did.
pub fn brings_back(graph: &mut Graph, character: Handle<Node>, place: Vec3) -> bool {
    let fallen = has_fallen(graph, position_of(graph, character));
    if fallen {
        space::place(graph, character, &space::pose(place, Quat::identity()));
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(character) {
            body.set_lin_vel(Vec3::zeros());
        }
    }
    fallen
}
