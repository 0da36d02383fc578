//! The glove's beam, and the mark under what it holds.

use super::dots::Dots;
use crate::{Player, prelude::*};
use hit_react::{HitReact, Role};
use knockabout_support::scene::shape::Solid;
use whalium::{Glove, Outline};

/// Between two beads of the beam, in metres.
const SPACING: f32 = 0.07;
/// A long beam has its beads farther apart.
const MOST_BEADS: f32 = 120.0;
const MARK_BEADS: usize = 36;
/// Nothing is marked that is farther down than this, in metres.
const DEPTH: f32 = 20.0;

/// Swells run along it towards the hand.
fn beam(dots: &mut Dots, hand: Vec3, end: Vec3, colour: Color, time: f32) {
    let length = (end - hand).norm();
    let count = (length / SPACING).clamp(1.0, MOST_BEADS) as u8;
    for share in (0..=count).map(|bead| f32::from(bead) / f32::from(count)) {
        let swell = (5.0 * share * length + 14.0 * time).sin();
        dots.dot(hand.lerp(&end, share), 0.05 + 0.015 * swell, colour);
    }
}

/// A ring on whatever is straight under `centre`, and is not `passed`.
fn mark(dots: &mut Dots, graph: &Graph, (centre, radius): (Vec3, f32), passed: &[Handle<Node>]) {
    let meets = |collider: &Collider| !passed.contains(&collider.parent());
    if let Some(floor) = query::line(graph, centre, centre - Vec3::y() * DEPTH, &meets) {
        let above = floor.touch.point + Vec3::y() * 0.06;
        dots.ring(above, radius, MARK_BEADS, 0.05, Outline::default().held);
    }
}

pub fn draw(
    dots: &mut Dots,
    graph: &Graph,
    node: Handle<Node>,
    player: &Player,
    time: f32,
) -> Option<()> {
    let glove = graph.try_get_script_of::<Glove>(*player.glove).ok()?;
    let hand = graph
        .try_get_script_of::<HitReact>(node)
        .ok()?
        .bone_of(Role::HandR)?;
    let (hand, colours) = (graph[hand].global_position(), Outline::default());
    let bounds = |body: Handle<RigidBody>| {
        let pose = space::pose_of_matrix(&graph.try_get(body).ok()?.global_transform());
        let solid = Solid::of(graph, body);
        Some((space::point(&pose, solid.centre), 0.8 * solid.radius))
    };
    if let Some((centre, _)) = glove.pulled().and_then(bounds) {
        beam(dots, hand, centre, colours.aimed, time);
    }
    let first = bounds(glove.held().next()?)?;
    beam(dots, hand, first.0, colours.held, time);
    let passed: Vec<_> = glove.held().map(Handle::to_base).chain([node]).collect();
    mark(dots, graph, first, &passed);
    Some(())
}
