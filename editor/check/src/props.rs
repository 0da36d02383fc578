//! The checks of props, rooms and plain rigid bodies.

use crate::Report;
use fyrox::{
    core::pool::Handle,
    fxhash::FxHashMap,
    scene::{node::Node, ragdoll::Ragdoll},
};
use knockabout_support::{
    resource, rotation_guard,
    shape::Solid,
    space::{Frame, Pose, Vec3, is_under, lineage},
};
use whalium::{Mass, Moveability, ResetZone, StreamedRoom, Whalium};

struct Zone<'a> {
    name: &'a str,
    solid: Solid,
    pose: Pose,
    spares_travellers: bool,
}

pub fn check(report: &mut Report, nodes: &[&Node]) {
    let graph = report.graph;
    let mut zones = Vec::new();
    for node in nodes.iter().filter(|node| node.is_enabled()) {
        zones.extend(node.try_get_scripts::<ResetZone>().map(|zone| {
            let volume = zone.volume(graph, node.handle());
            Zone {
                name: node.name(),
                solid: volume.solid(),
                pose: volume.pose,
                spares_travellers: *zone.spares_travellers,
            }
        }));
    }
    let mut governed = FxHashMap::default();
    for &node in nodes {
        let handle = node.handle();
        for script in node.try_get_scripts::<Whalium>() {
            let Some(body) = script.governed_body(graph, handle) else {
                report.error(handle, "Whalium's `body` is no rigid body; put the script on a RigidBody node, or assign one");
                continue;
            };
            if let Some(other) = governed.insert(body, node.name()) {
                let name = graph[body].name();
                report.error(handle, format!("body \"{name}\" already has the script on \"{other}\"; remove one, or assign another `body`"));
            }
            prop(report, handle, script, body.to_base(), &zones);
        }
        node.try_get_scripts::<StreamedRoom>()
            .for_each(|script| room(report, handle, script));
        if node.is_rigid_body()
            && !is_limb(report, handle)
            && !rotation_guard::survives(&Frame::of(graph, handle).matrix)
        {
            report.warn(handle, "the physics misreads this body's `rotation`, as it does at exactly 180°; turn it by 0.1°");
        }
    }
}

/// The greatest Custom mass that the script takes, in kilograms. Its field declares only the least.
const HEAVIEST: f32 = 1e9;

/// A phrase for each Custom mass on a node that is finite but too great.
pub fn too_heavy(node: &Node) -> Vec<String> {
    let fault = |script: &Whalium| match *script.mass {
        Mass::Custom(mass) if mass > HEAVIEST && mass.is_finite() => Some(format!(
            "Whalium's `mass` is {mass:e}; use a number up to {HEAVIEST:e}"
        )),
        _ => None,
    };
    node.try_get_scripts().filter_map(fault).collect()
}

fn is_limb(report: &Report, body: Handle<Node>) -> bool {
    lineage(report.graph, body).any(|above| report.graph[above].cast::<Ragdoll>().is_some())
}

fn prop(
    report: &mut Report,
    node: Handle<Node>,
    script: &Whalium,
    body: Handle<Node>,
    zones: &[Zone],
) {
    let graph = report.graph;
    let (solid, home) = (
        Solid::of(graph, body.to_variant()),
        Frame::of(graph, body).pose(),
    );
    if solid.parts.is_empty() {
        let name = graph[body].name();
        return report.error(
            node,
            format!("body \"{name}\" has no solid collider; add a Collider as its direct child"),
        );
    }
    let touches = |zone: &&Zone| {
        !(zone.spares_travellers && *script.travel_between_streaming_levels)
            && zone
                .solid
                .overlap(&zone.pose, (&solid, &home))
                .is_some_and(|depth| depth >= 0.0)
    };
    if let Some(zone) = zones.iter().find(touches) {
        report.error(
            node,
            format!(
                "its home is inside the reset zone \"{}\"; move one of them",
                zone.name
            ),
        );
    }
    if script
        .reset_below
        .is_some_and(|height| home.translation.y < height)
    {
        report.error(
            node,
            "its home is under its `reset_below`; lower that height",
        );
    }
    if !*script.required {
        return;
    }
    if !is_under(graph, body, node) {
        report.error(
            node,
            "`required` needs the body to be this node or below it; move the script",
        );
    }
    let catches = |zone: &Zone| {
        zone.solid
            .ray(&zone.pose, home.translation.vector, -Vec3::y(), 1e5)
            .is_some()
    };
    if script.reset_below.is_none()
        && *script.moveability != Moveability::Static
        && !zones.iter().any(catches)
    {
        report.warn(node, "it is `required`, but can fall with no way back; set `reset_below`, or put a reset zone under it");
    }
}

fn room(report: &mut Report, node: Handle<Node>, script: &StreamedRoom) {
    let io = report.resources.resource_io();
    if !resource::project_path(&script.prefab)
        .is_ok_and(|path| path.extension().is_some() && io.exists_sync(&path))
    {
        let path = &*script.prefab;
        report.error(node, format!("StreamedRoom's `prefab` \"{path}\" is missing; give a scene's path from the project's root"));
    }
}
