//! A prop's home: recording it, and restoring what it records.

use crate::{
    prop::{Home, Partner},
    props::{Joints, Kind, Motion, Prop, PropId, Props, physics},
};
use knockabout_support::prelude::*;

/// The prop as it is now. `room` is the streamed room that it is under.
pub fn record(
    graph: &Graph,
    props: &Props,
    id: PropId,
    joints: &Joints,
    room: Handle<Node>,
) -> Home {
    let (prop, group) = (&props[id], joints.group(graph, id, |_| false));
    let is_partner = |&body: &PropId| prop.kind == Kind::Plain && props.get(body).is_none();
    let placed = |body| Partner {
        body,
        place: pose_of(graph, body).into(),
    };
    Home {
        parent: graph[prop.body].parent(),
        local: Place::of(graph[prop.body].local_transform()),
        world: pose_of(graph, prop.body).into(),
        node: pose_of(graph, prop.node).into(),
        moveability: prop.settings.moveability,
        flags: prop.settings.flags,
        collision: physics::collision(graph, prop.body),
        partners: group.into_iter().filter(is_partner).map(placed).collect(),
        room,
    }
}

/// Restores a prop's settings and parent, and returns where the bodies of its jointed `group` belong.
pub fn restore(
    graph: &mut Graph,
    props: &mut Props,
    id: PropId,
    group: &[PropId],
) -> Option<Vec<(PropId, Pose)>> {
    let script = props.get(id)?.script_mut(graph)?;
    let home = script.memory.home.clone()?;
    script.memory.due = None;
    script.restore(home.moveability, home.flags);
    props.pass_through(id, None);
    props.set_motion(graph, id, Motion::Free);
    let prop = &props[id];
    let moves = match prop.kind {
        Kind::Limb if prop.present => fallen_character(graph, prop, &home, group),
        Kind::Limb => {
            physics::set_down(graph, prop.node, &home.node.pose());
            Vec::new()
        }
        Kind::Plain => {
            physics::restore_collision(graph, prop, &home.collision);
            let mut moves = vec![(id, return_to_parent(graph, id, &home))];
            moves.extend(home.partners.iter().map(|p| (p.body, p.place.pose())));
            moves.retain(|(body, _)| group.contains(body));
            moves
        }
    };
    props.apply_settings(graph, id);
    Some(moves)
}

fn fallen_character(
    graph: &Graph,
    prop: &Prop,
    home: &Home,
    limbs: &[PropId],
) -> Vec<(PropId, Pose)> {
    let mut shift = home.world.position - prop.pose.translation.vector;
    // Head down, it reaches farther below its hips than its feet did.
    let bottom = |&limb: &PropId| Solid::of(graph, limb).bottom(&pose_of(graph, limb));
    let lowest = limbs.iter().map(bottom).fold(f32::MAX, f32::min);
    shift.y = shift.y.max(home.node.position.y - lowest);
    let shifted = |&limb| (limb, Pose::from(shift) * pose_of(graph, limb));
    limbs.iter().map(shifted).collect()
}

/// Links a body to its first parent, if that is still there. Returns its home in the world.
fn return_to_parent(graph: &mut Graph, id: PropId, home: &Home) -> Pose {
    if !graph.is_valid_handle(home.parent) || space::is_under(graph, home.parent, id.to_base()) {
        return home.world.pose();
    }
    if graph[id].parent() != home.parent {
        space::reparent(graph, id.to_base(), home.parent);
    }
    let parent = Frame::of(graph, home.parent);
    let position = parent.point(home.local.position);
    space::pose(position, parent.rotation * home.local.rotation)
}
