//! Props on joints: doors, drawers, wheels and ropes.

use crate::{
    Quat, Vec3,
    props::Prop,
    stage::{add_box, at},
    v,
};
use fyrox::scene::{
    graph::Graph,
    joint::{JointBuilder, JointParams, PrismaticJoint, RevoluteJoint},
    rigidbody::RigidBodyType,
};
use std::{f32::consts::FRAC_PI_2, ops::Range};
use whalium::{Mass, Whalium};

/// The length of a rope's link, in metres.
pub const LINK: f32 = 0.2;

fn add_part(graph: &mut Graph, name: &str, centre: Vec3, size: Vec3, mass: Mass) -> Prop {
    let body = add_box(graph, name, centre, size, RigidBodyType::Dynamic);
    graph[body].add_script(Whalium::with_mass(mass));
    body
}

fn add_post(graph: &mut Graph, name: &str, centre: Vec3) -> Prop {
    add_box(
        graph,
        &format!("{name} post"),
        centre,
        Vec3::repeat(0.04),
        RigidBodyType::Static,
    )
}

/// A joint whose free axis, X, is turned by `turn`.
fn join(graph: &mut Graph, [a, b]: [Prop; 2], (pivot, turn): (Vec3, Quat), params: JointParams) {
    let name = format!("{} joint", graph[b].name());
    let joint = JointBuilder::new(at(&name, pivot))
        .with_params(params)
        .with_body1(a)
        .with_body2(b);
    let joint = joint
        .with_contacts_enabled(false)
        .with_auto_rebinding_enabled(false)
        .build(graph);
    graph[joint].set_rotation(turn);
}

fn hinge(limits: Option<Range<f32>>) -> JointParams {
    JointParams::RevoluteJoint(RevoluteJoint {
        limits_enabled: limits.is_some(),
        limits: limits.unwrap_or_default(),
    })
}

/// A 25 kg door, 0.9 m along +X from an upright hinge over `foot`, that opens 80° either way.
pub fn add_door(graph: &mut Graph, foot: Vec3) -> Prop {
    let pivot = foot + Vec3::y() * 1.05;
    let post = add_post(graph, "Door", pivot);
    let door = add_part(
        graph,
        "Door",
        pivot + Vec3::x() * 0.45,
        v(0.9, 2.0, 0.05),
        Mass::Medium,
    );
    let (upright, most) = (
        Quat::from_scaled_axis(Vec3::z() * FRAC_PI_2),
        80_f32.to_radians(),
    );
    join(
        graph,
        [post, door],
        (pivot, upright),
        hinge(Some(-most..most)),
    );
    door
}

/// A 5 kg drawer with the middle of its front at `front`, that slides 0.4 m towards -Z.
pub fn add_drawer(graph: &mut Graph, front: Vec3) -> Prop {
    let centre = front + Vec3::z() * 0.25;
    let post = add_post(graph, "Drawer", centre);
    let drawer = add_part(graph, "Drawer", centre, v(0.5, 0.2, 0.5), Mass::Light);
    let slide = JointParams::PrismaticJoint(PrismaticJoint {
        limits_enabled: true,
        limits: 0.0..0.4,
    });
    join(
        graph,
        [post, drawer],
        (centre, Quat::from_scaled_axis(Vec3::y() * FRAC_PI_2)),
        slide,
    );
    drawer
}

/// A 5 kg wheel, 0.8 m across, that turns freely about Z.
pub fn add_wheel(graph: &mut Graph, centre: Vec3) -> Prop {
    let post = add_post(graph, "Wheel", centre);
    let wheel = add_part(graph, "Wheel", centre, v(0.8, 0.8, 0.05), Mass::Light);
    join(
        graph,
        [post, wheel],
        (centre, Quat::from_scaled_axis(Vec3::y() * -FRAC_PI_2)),
        hinge(None),
    );
    wheel
}

/// Ten links of 0.5 kg that hang from `top`, the highest first.
pub fn add_rope(graph: &mut Graph, top: Vec3) -> Vec<Prop> {
    let mut above = add_post(graph, "Rope", top);
    let links = (0..10).map(|index| {
        let (pivot, name) = (
            top - Vec3::y() * (LINK * index as f32),
            format!("Link {index}"),
        );
        let link = add_part(
            graph,
            &name,
            pivot - Vec3::y() * (LINK / 2.0),
            v(0.06, LINK, 0.06),
            Mass::Custom(0.5),
        );
        join(
            graph,
            [above, link],
            (pivot, Quat::identity()),
            JointParams::BallJoint(Default::default()),
        );
        above = link;
        link
    });
    links.collect()
}
