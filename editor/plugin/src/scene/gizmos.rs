//! Lines that show the reach of each script.

use super::mechanism::{Kind, Mechanism};
use crate::edited::Edited;
use fyrox::{
    core::{color::Color, math::aabb::AxisAlignedBoundingBox},
    graph::SceneGraph,
    scene::{
        camera::Camera,
        debug::{Line, SceneDrawingContext},
        graph::Graph,
        joint::{Joint, JointParams},
        node::Node,
        ragdoll::Ragdoll,
    },
};
use hit_react::HitReact;
use knockabout_check::bones::ragdoll_of;
use knockabout_scripts::HitTrigger;
use knockabout_support::{
    documents::ranges,
    scene::{
        draw,
        shape::Solid,
        space::{Frame, Pose, Quat, Vec3, is_under, lineage, point, pose_of},
    },
};
use std::{f32::consts::TAU, ops::Range};
use whalium::{Glove, Mass, Moveability, Pearl, ResetZone, StreamedRoom, Whalium};

const ZONE: Color = Color::opaque(255, 60, 200);
const REACH: Color = Color::opaque(90, 170, 255);
const INNER: Color = Color::opaque(255, 170, 60);
const ROOM: Color = Color::opaque(140, 230, 120);

/// Whose gizmos are drawn.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    Selected,
    All,
    Off,
}

pub fn draw(edited: &Edited, scope: Scope) -> SceneDrawingContext {
    let (graph, mut lines) = (edited.graph, SceneDrawingContext::default());
    let camera = &graph[edited.tab.camera_controller.camera];
    let tops = match scope {
        Scope::Off => &[],
        Scope::Selected => edited.selected,
        Scope::All => std::slice::from_ref(&edited.tab.scene_content_root),
    };
    for &top in tops.iter().filter(|&&top| graph.is_valid_handle(top)) {
        for (_, node) in graph
            .traverse_iter(top)
            .filter(|(_, node)| node.has_scripts_assigned())
        {
            draw_scripts(&mut lines, graph, node, camera);
        }
        let first = lines.lines.len();
        // A limb or a joint is seen with the rest of its ragdoll.
        let ragdoll = lineage(graph, top).find_map(|above| graph[above].cast::<Ragdoll>());
        ragdoll
            .into_iter()
            .for_each(|ragdoll| limbs(&mut lines, graph, ragdoll));
        Mechanism::about(graph, top).for_each(|own| mechanism(&mut lines, graph, &own));
        bring_forward(&mut lines.lines[first..], camera);
    }
    lines
}

/// Its axis, the way that its prop goes, and that prop at each limit.
fn mechanism(lines: &mut SceneDrawingContext, graph: &Graph, own: &Mechanism) {
    let (joint, solid) = (pose_of(graph, own.joint), Solid::of(graph, own.body));
    let ends = [own.limits.start, own.limits.end];
    for end in ends {
        draw::solid(lines, &solid, &own.pose_at(graph, end), REACH);
    }
    let axis = match own.kind {
        Kind::Hinge => {
            let middle = point(&joint.inv_mul(&pose_of(graph, own.body)), solid.centre);
            fan(
                lines,
                &joint,
                Vec3::x(),
                2.0 * Vec3::new(0.0, middle.y, middle.z),
                own.limits.clone(),
                INNER,
            );
            [-1.1, 1.1].map(|end| end * solid.radius)
        }
        Kind::Slider => ends,
    };
    let [from, to] = axis.map(|end| point(&joint, Vec3::x() * end));
    line(lines, from, to, INNER);
    lines.draw_wire_sphere(to, 0.04, 8, INNER);
}

fn line(lines: &mut SceneDrawingContext, begin: Vec3, end: Vec3, color: Color) {
    lines.add_line(Line { begin, end, color });
}

fn draw_scripts(lines: &mut SceneDrawingContext, graph: &Graph, node: &Node, camera: &Camera) {
    let (handle, frame) = (node.handle(), Frame::of(graph, node.handle()));
    let (at, pose) = (frame.position(), frame.pose());
    for zone in node.try_get_scripts::<ResetZone>() {
        let volume = zone.volume(graph, handle);
        draw::solid(lines, &volume.solid(), &volume.pose, ZONE);
    }
    for trigger in node.try_get_scripts::<HitTrigger>() {
        let (pose, size) = trigger.volume(graph, handle);
        let bounds = AxisAlignedBoundingBox::from_min_max(-size / 2.0, size / 2.0);
        lines.draw_oob(&bounds, pose.to_homogeneous(), INNER);
        line(lines, at, point(&pose, *trigger.push * 0.2), INNER);
    }
    node.try_get_scripts()
        .for_each(|script| pearl(lines, at, script));
    node.try_get_scripts()
        .for_each(|script| glove(lines, &pose, script));
    for room in node.try_get_scripts::<StreamedRoom>() {
        let half = *room.size / 2.0;
        lines.draw_oob(
            &AxisAlignedBoundingBox::from_min_max(*room.centre - half, *room.centre + half),
            frame.matrix,
            ROOM,
        );
        lines.draw_wire_sphere(room.arrival_in_world(graph, handle), 0.3, 16, ROOM);
    }
    node.try_get_scripts::<Whalium>()
        .for_each(|script| prop(lines, graph, node, script));
    for script in node.try_get_scripts::<HitReact>() {
        let first = lines.lines.len();
        let shared = hit_react::check::with_shared_ragdoll(
            graph,
            handle,
            script,
            |source, ragdoll, carry| {
                limbs(lines, source, ragdoll);
                for line in &mut lines.lines[first..] {
                    [line.begin, line.end] =
                        [line.begin, line.end].map(|end| carry.transform_point(&end.into()).coords);
                }
            },
        );
        if shared.is_none()
            && let Some(ragdoll) = ragdoll_of(graph, handle, script)
        {
            limbs(lines, graph, ragdoll);
        }
        bring_forward(&mut lines.lines[first..], camera);
    }
}

/// Moves lines halfway to the camera. They look the same, and the skin about them hides none.
fn bring_forward(lines: &mut [Line], camera: &Camera) {
    if camera.projection().is_perspective() {
        let eye = camera.global_position();
        for line in lines {
            (line.begin, line.end) = (line.begin.lerp(&eye, 0.5), line.end.lerp(&eye, 0.5));
        }
    }
}

pub fn pearl(lines: &mut SceneDrawingContext, at: Vec3, pearl: &Pearl) {
    lines.draw_wire_sphere(at, ranges::clamped(pearl, |s| &s.radius), 48, REACH);
    lines.draw_wire_sphere(at, ranges::clamped(pearl, |s| &s.cutoff_radius), 24, INNER);
}

pub fn glove(lines: &mut SceneDrawingContext, pose: &Pose, glove: &Glove) {
    let range = ranges::clamped(glove, |s| &s.range);
    lines.draw_wire_sphere(pose.translation.vector, range, 48, REACH);
    let edge =
        Quat::from_scaled_axis(Vec3::x() * glove.cone_degrees.to_radians()) * Vec3::z() * range;
    fan(lines, pose, Vec3::z(), edge, 0.0..TAU, INNER);
}

/// The arc that `spoke` sweeps about `axis`, with lines from the centre.
fn fan(
    lines: &mut SceneDrawingContext,
    pose: &Pose,
    axis: Vec3,
    spoke: Vec3,
    angles: Range<f32>,
    colour: Color,
) {
    const PARTS: u8 = 16;
    let rim = |part: u8| {
        let angle = angles.start + (angles.end - angles.start) * f32::from(part) / f32::from(PARTS);
        point(pose, Quat::from_scaled_axis(axis * angle) * spoke)
    };
    (0..PARTS).for_each(|part| line(lines, rim(part), rim(part + 1), colour));
    (0..=PARTS)
        .step_by(4)
        .for_each(|part| line(lines, pose.translation.vector, rim(part), colour));
}

/// Above the prop: a ball for each step of weight, or a large one for Custom, coloured by mode.
fn prop(lines: &mut SceneDrawingContext, graph: &Graph, node: &Node, script: &Whalium) {
    let Some(body) = script.governed_body(graph, node.handle()) else {
        return;
    };
    let solid = Solid::of(graph, body);
    let top =
        point(&Frame::of(graph, body.to_base()).pose(), solid.centre) + Vec3::y() * solid.radius;
    let colour = match *script.moveability {
        Moveability::Static => Color::opaque(150, 150, 150),
        Moveability::StaticUntilInfluenced => REACH,
        Moveability::NotPushableByCharacter => INNER,
        _ => ROOM,
    };
    let (count, radius) = match *script.mass {
        Mass::Light => (1_u8, 0.06),
        Mass::Medium => (2, 0.06),
        Mass::Heavy => (3, 0.06),
        _ => (1, 0.15),
    };
    for step in 0..count {
        lines.draw_wire_sphere(
            top + Vec3::y() * radius * (1.0 + 2.5 * f32::from(step)),
            radius,
            12,
            colour,
        );
    }
}

fn limbs(lines: &mut SceneDrawingContext, graph: &Graph, ragdoll: &Ragdoll) {
    for (handle, node) in graph.traverse_iter(ragdoll.handle()) {
        let pose = Frame::of(graph, handle).pose();
        if node.is_rigid_body() {
            draw::solid(lines, &Solid::of(graph, handle.to_variant()), &pose, REACH);
        }
        let Some(joint) = node
            .cast::<Joint>()
            .filter(|joint| is_under(graph, joint.body2().to_base(), ragdoll.handle()))
        else {
            continue;
        };
        let limits = match joint.params() {
            JointParams::BallJoint(ball) => vec![
                (ball.x_limits_enabled, &ball.x_limits_angles),
                (ball.y_limits_enabled, &ball.y_limits_angles),
                (ball.z_limits_enabled, &ball.z_limits_angles),
            ],
            JointParams::RevoluteJoint(hinge) => vec![(hinge.limits_enabled, &hinge.limits)],
            _ => Vec::new(),
        };
        let length = Solid::of(graph, joint.body2()).radius;
        for (axis, (_, angles)) in limits.into_iter().enumerate().filter(|limit| limit.1.0) {
            let spoke = Vec3::ith(if axis == 1 { 2 } else { 1 }, length);
            fan(
                lines,
                &pose,
                Vec3::ith(axis, 1.0),
                spoke,
                angles.clone(),
                INNER,
            );
        }
    }
}
