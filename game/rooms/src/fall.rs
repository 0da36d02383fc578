//! Characters that fall into a pit. Whalium's zones act only on props.

use crate::prelude::*;
use hit_react::{HitReact, Posture, Role};
use whalium::ResetZone;

fn has_fallen(graph: &Graph, feet: Vec3) -> bool {
    // Zones are only looked for below the floor, since that visits every node.
    let in_zone = |(node, zone): (_, &Node)| {
        zone.try_get_script::<ResetZone>()
            .is_some_and(|zone| zone.contains(graph, node, feet))
    };
    feet.y < -12.0 || (feet.y < -0.5 && graph.pair_iter().any(in_zone))
}

/// Where the pelvis of a character is, if it is down. Its capsule stays where the fall began.
pub fn lying_at(graph: &Graph, character: Handle<Node>) -> Option<Vec3> {
    let script = graph.try_get_script_of::<HitReact>(character).ok()?;
    let pelvis = script
        .bone_of(Role::Pelvis)
        .filter(|_| script.posture() == Posture::Down)?;
    Some(graph[pelvis].global_position())
}

/// Stands a character at `place` if it is in a pit or has left the level. True if it did.
pub fn brings_back(graph: &mut Graph, character: Handle<Node>, place: Vec3) -> bool {
    let at = lying_at(graph, character).unwrap_or_else(|| position_of(graph, character));
    let fallen = has_fallen(graph, at);
    if fallen {
        if let Ok(script) = graph.try_get_script_of_mut::<HitReact>(character) {
            script.reset();
        }
        space::place(graph, character, &space::pose(place, Quat::identity()));
        if let Ok(body) = graph.try_get_mut_of_type::<RigidBody>(character) {
            body.set_lin_vel(Vec3::zeros());
        }
    }
    fallen
}
