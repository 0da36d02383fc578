//! Props, rooms and plain rigid bodies: the library's mistakes, and advice that it does not give.

use crate::{
    Report,
    ground::{self, Ground},
};
use fyrox::{
    core::pool::Handle,
    scene::{
        collider::Collider,
        graph::{Graph, physics::CoefficientCombineRule},
        node::Node,
        ragdoll::Ragdoll,
    },
};
use knockabout_support::{
    scene::{
        shape::{self, Solid},
        space::{Frame, Vec3, lineage, point, pose_of},
    },
    workarounds::rotation_guard,
};
use whalium::{Moveability, ResetZone, Whalium};

/// A prop that starts deeper than this in the level, in metres, is thrown out of it or stuck in it.
const DEEPEST: f32 = 0.02;

pub fn check(report: &mut Report, nodes: &[&Node]) {
    let graph = report.graph;
    for (node, mistake) in whalium::check::mistakes(graph, nodes, report.resources) {
        report.error(node, mistake);
    }
    let (ground, mut slippery) = (
        std::cell::LazyCell::new(|| Ground::fixed(graph)),
        Vec::new(),
    );
    for &node in nodes {
        let handle = node.handle();
        for script in node.try_get_scripts::<Whalium>() {
            advise(report, handle, script, nodes);
            let body = script.governed_body(graph, handle);
            let moves = *script.moveability != Moveability::Static;
            if let Some(body) = body.filter(|body| moves && !is_limb(graph, body.to_base())) {
                check_start(report, body.to_base(), &ground, &mut slippery);
            }
        }
        if node.is_rigid_body()
            && !is_limb(graph, handle)
            && !rotation_guard::survives(&Frame::of(graph, handle).matrix)
        {
            report.warn(handle, "the physics misreads this body's `rotation`, as it does at exactly 180°; turn it by 0.1°");
        }
    }
}

/// `slippery` holds the floors that have been reported.
fn check_start(
    report: &mut Report,
    body: Handle<Node>,
    ground: &Ground,
    slippery: &mut Vec<Handle<Collider>>,
) {
    let graph = report.graph;
    let Some((_, own)) = shape::solids(graph, body.to_variant()).next() else {
        return;
    };
    let (solid, pose) = (Solid::of(graph, body.to_variant()), pose_of(graph, body));
    let meets = |other: &Collider| {
        other.parent() != body
            && shape::groups_meet(own.collision_groups(), other.collision_groups())
            && shape::groups_meet(own.solver_groups(), other.solver_groups())
            && !ground::pass_through(graph, [body, other.parent()])
    };
    let inside = ground
        .about(&solid, &pose)
        .filter(|&(other, depth)| depth > DEEPEST && meets(&graph[other]));
    if let Some((other, depth)) = inside.max_by(|a, b| a.1.total_cmp(&b.1)) {
        let (name, depth) = (graph[graph[other].parent()].name(), depth * 100.0);
        report.warn(
            body,
            format!(
                "it starts {depth:.0} cm inside \"{name}\"; move it out, or press Rest on floor"
            ),
        );
    }
    let grips_anything =
        own.friction() > 0.0 && own.friction_combine_rule() == CoefficientCombineRule::Max;
    if let Some((floor, _)) = ground.below(point(&pose, solid.centre), body)
        && graph[floor].friction() <= 0.0
        && !grips_anything
        && !slippery.contains(&floor)
    {
        slippery.push(floor);
        let name = graph[body].name();
        report.warn(floor.to_base(), format!("its `friction` is 0, so props such as \"{name}\" slide far on it; set it to about 0.6"));
    }
}

fn is_limb(graph: &Graph, body: Handle<Node>) -> bool {
    lineage(graph, body).any(|above| graph[above].cast::<Ragdoll>().is_some())
}

fn advise(report: &mut Report, node: Handle<Node>, script: &Whalium, nodes: &[&Node]) {
    let graph = report.graph;
    let Some(body) = script.governed_body(graph, node) else {
        return;
    };
    let home = Frame::of(graph, body.to_base()).position();
    let catches = |node: &&Node| {
        let zones = node
            .try_get_scripts::<ResetZone>()
            .filter(|_| node.is_enabled());
        let mut volumes = zones.map(|zone| zone.volume(graph, node.handle()));
        volumes.any(|zone| {
            zone.solid()
                .ray(&zone.pose, home, -Vec3::y(), 1e5)
                .is_some()
        })
    };
    match *script.reset_below {
        Some(height) if home.y < height => {
            report.error(
                node,
                "its home is under its `reset_below`; lower that height",
            );
        }
        None if *script.required
            && *script.moveability != Moveability::Static
            && !nodes.iter().any(catches) =>
        {
            report.warn(node, "it is `required`, but can fall with no way back; set `reset_below`, or put a reset zone under it");
        }
        _ => {}
    }
}
