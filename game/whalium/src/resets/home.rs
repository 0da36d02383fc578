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
    let body = &graph[id.to_base::<Node>()];
    Home {
        parent: body.parent(),
        local: Place::of(body.local_transform()),
        world: pose_of(graph, prop.body).into(),
        node: pose_of(graph, prop.node).into(),
        moveability: prop.settings.moveability,
        flags: prop.settings.flags,
        collision: physics::collision(graph, prop.body),
        partners: group.into_iter().filter(is_partner).map(placed).collect(),
        room,
    }
}

/// Moves the homes of a jointed `group` as one, so that its first prop's is at `place`. `room` is the
/// streamed room there, which becomes a traveller's.
pub fn relocate(
    graph: &mut Graph,
    props: &Props,
    group: &[PropId],
    place: Place,
    room: Handle<Node>,
) {
    let Some((first, home)) = props
        .get(group[0])
        .and_then(|prop| Some((prop, prop.home(graph)?)))
    else {
        return;
    };
    let old = match first.kind {
        Kind::Plain => in_world(graph, first.body, home),
        Kind::Limb | Kind::Bodiless => home.node.pose(),
    };
    let change = place.pose() * old.inverse();
    for prop in group.iter().filter_map(|&id| props.get(id)) {
        let Some(mut home) = prop.home(graph).cloned() else {
            continue;
        };
        let world = match prop.kind {
            Kind::Plain => change * in_world(graph, prop.body, &home),
            Kind::Limb | Kind::Bodiless => change * home.world.pose(),
        };
        let body = &graph[prop.body.to_base::<Node>()];
        let (position, rotation) =
            Frame::of(graph, body.parent()).localise(body.local_transform(), &world);
        (home.parent, home.local, home.world) =
            (body.parent(), Place { position, rotation }, world.into());
        let others = home.partners.iter_mut().map(|partner| &mut partner.place);
        for other in others.chain([&mut home.node]) {
            *other = (change * other.pose()).into();
        }
        if prop.settings.flags.travels {
            home.room = room;
        }
        if let Some(script) = prop.script_mut(graph) {
            script.memory.home = Some(Box::new(home));
        }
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
        Kind::Limb | Kind::Bodiless => {
            physics::set_down(graph, prop.node, &home.node.pose());
            Vec::new()
        }
        Kind::Plain => {
            physics::restore_collision(graph, prop, &home.collision);
            if has_parent(graph, id, &home) && graph[id].parent() != home.parent {
                space::reparent(graph, id.to_base(), home.parent);
            }
            let mut moves = vec![(id, in_world(graph, id, &home))];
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

/// Whether a body can go back under its first parent.
fn has_parent(graph: &Graph, id: PropId, home: &Home) -> bool {
    graph.is_valid_handle(home.parent) && !is_under(graph, home.parent, id.to_base())
}

/// Where a body's home is now.
fn in_world(graph: &Graph, id: PropId, home: &Home) -> Pose {
    if !has_parent(graph, id, home) {
        return home.world.pose();
    }
    let parent = Frame::of(graph, home.parent);
    let position = parent.point(home.local.position);
    space::pose(position, parent.rotation * home.local.rotation)
}
