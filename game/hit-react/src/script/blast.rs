//! One hit for every character near a point.

use super::{Filter, HitReact, keeper};
use crate::{
    hit::{Hit, Outcome, Radial, Refusal},
    scene::path::Path,
};
use knockabout_support::prelude::*;

/// A blast on a surface is not behind it. This much of the way to its centre is not looked at, in metres.
const CLEARANCE: f32 = 0.02;

/// Gives `hit` to every character with a limb within the radius of its [`Radial`] push, through any
/// wall, and returns what each did. A hit with no radial push reaches nobody.
pub fn blast(graph: &mut Graph, hit: &Hit) -> Vec<(Handle<Node>, Result<Outcome, Refusal>)> {
    deal(graph, hit, Filter::default(), |_, _, _| true)
}

/// [`blast`] for the characters that `filter` lets through, and not through cover.
///
/// Each takes the share of the push that its limbs in plain sight of the centre have of the mass in
/// range. One with no limb in sight is left out. A loose body about the centre, such as the grenade,
/// is no cover.
pub fn blast_with_cover(
    graph: &mut Graph,
    hit: &Hit,
    filter: Filter,
) -> Vec<(Handle<Node>, Result<Outcome, Refusal>)> {
    deal(graph, hit, filter, |graph, limb, centre| {
        let path = Path::new(limb, centre - limb, (centre - limb).norm() - CLEARANCE, 0.0);
        let shields = |collider: &Collider| {
            filter.is_cover(graph, collider) && !is_loose_about(graph, collider, centre)
        };
        path.is_none_or(|path| path.first_collider(graph, &shields).is_none())
    })
}

fn is_loose_about(graph: &Graph, collider: &Collider, centre: Vec3) -> bool {
    let contains = |part: Part| {
        let pose = pose_of(graph, collider.parent()) * part.local;
        let bounds = part.shape.compute_local_aabb();
        bounds.contains_local_point(point(&pose.inverse(), centre).into())
    };
    let part = || keeper::find(graph)?.shapes.lock().part(graph, collider);
    !shape::is_fixed(graph, collider) && part().is_some_and(contains)
}

fn deal(
    graph: &mut Graph,
    hit: &Hit,
    filter: Filter,
    is_in_sight: impl Fn(&Graph, Vec3, Vec3) -> bool,
) -> Vec<(Handle<Node>, Result<Outcome, Refusal>)> {
    let Some((radial, cache)) = hit.radial.zip(keeper::find(graph).cloned()) else {
        return Vec::new();
    };
    let Radial { centre, radius, .. } = radial;
    let is_near = |(node, at, reach): (_, Vec3, f32)| {
        ((at - centre).norm() <= radius + reach).then_some(node)
    };
    let mut near: Vec<Handle<Node>> = cache
        .roster
        .lock()
        .bounds(graph)
        .filter_map(is_near)
        .collect();
    near.sort_by_key(|node| node.index());
    let results = near.into_iter().filter_map(|node| {
        let (mut in_range, mut in_sight) = (0.0, 0.0);
        for (limb, pose) in filter.character(graph, node)?.body.drawn_limbs(graph) {
            let at = limb.centre(&pose);
            if (at - centre).norm() <= radius {
                in_range += limb.mass;
                in_sight += limb.mass * f32::from(is_in_sight(graph, at, centre));
            }
        }
        let share = (in_sight > 0.0).then(|| in_sight / in_range)?;
        let strength = radial.strength.map(|strength| strength * share);
        let own = hit.clone().radial(Radial { strength, ..radial });
        Some((
            node,
            graph[node].try_get_script_mut::<HitReact>()?.hit(&own),
        ))
    });
    results.collect()
}
