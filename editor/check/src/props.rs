//! Props, rooms and plain rigid bodies: the library's mistakes, and advice that it does not give.

use crate::Report;
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node, ragdoll::Ragdoll},
};
use knockabout_support::{
    scene::space::{Frame, Vec3, lineage},
    workarounds::rotation_guard,
};
use whalium::{Moveability, ResetZone, Whalium};

pub fn check(report: &mut Report, nodes: &[&Node]) {
    let graph = report.graph;
    for (node, mistake) in whalium::check::mistakes(graph, nodes, report.resources) {
        report.error(node, mistake);
    }
    for &node in nodes {
        let handle = node.handle();
        for script in node.try_get_scripts::<Whalium>() {
            advise(report, handle, script, nodes);
        }
        if node.is_rigid_body()
            && !is_limb(graph, handle)
            && !rotation_guard::survives(&Frame::of(graph, handle).matrix)
        {
            report.warn(handle, "the physics misreads this body's `rotation`, as it does at exactly 180°; turn it by 0.1°");
        }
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
