//! The checks behind `knockabout check` and the editor's panels. They only read.
//!
//! This crate serves those two alone, and may change in any release.
#![doc(hidden)]

pub mod advice;
pub mod bones;
mod characters;
pub mod ground;
mod props;
pub mod scripts;

use bones::Bones;
use fyrox::{
    asset::{collect_used_resources, manager::ResourceManager, untyped::UntypedResource},
    core::{pool::Handle, reflect::Reflect},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use hit_react::HitReact;
use knockabout_support::{documents::ranges, scene::space::Vec3};
use std::fmt;

/// How bad a finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// Something will not work.
    Error,
    /// It works, though probably not as meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

/// One mistake.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// How bad it is.
    pub severity: Severity,
    /// The node to select, if there is one.
    pub node: Handle<Node>,
    /// The node's name, the field and the fix.
    pub message: String,
}

/// Collects the findings of one scene.
struct Report<'a> {
    graph: &'a Graph,
    resources: &'a ResourceManager,
    findings: Vec<Finding>,
    /// The bones of each character so far, and the node of its script.
    skeletons: Vec<(Bones, Handle<Node>)>,
    /// The prefab and the scale of each whose ragdoll has been held against its skin.
    doubted: Vec<(u64, Vec3)>,
}

impl Report<'_> {
    fn add(&mut self, severity: Severity, node: Handle<Node>, fault: impl fmt::Display) {
        let message = format!("\"{}\": {fault}", self.graph[node].name());
        self.findings.push(Finding {
            severity,
            node,
            message,
        });
    }

    fn error(&mut self, node: Handle<Node>, fault: impl fmt::Display) {
        self.add(Severity::Error, node, fault);
    }

    fn warn(&mut self, node: Handle<Node>, fault: impl fmt::Display) {
        self.add(Severity::Warning, node, fault);
    }

    fn missing_resources(&mut self, node: &Node) {
        let mut lost: Vec<_> = lost_resources(node)
            .map(|resource| match self.resources.resource_path(&resource) {
                Some(path) => format!("uses {}, which did not load; mend or restore it", path.display()),
                None => format!(
                    "uses a missing resource, with the id {}; restore the file and its .meta, or assign another",
                    resource.resource_uuid()
                ),
            })
            .collect();
        lost.sort();
        lost.into_iter()
            .for_each(|fault| self.error(node.handle(), fault));
    }
}

/// The resources that a node uses, and that did not load.
fn lost_resources(node: &Node) -> impl Iterator<Item = UntypedResource> {
    #[allow(
        clippy::mutable_key_type,
        reason = "the engine's own set, which hashes by address"
    )]
    let mut used = Default::default();
    collect_used_resources(node as &dyn Reflect, &mut used);
    used.into_iter().filter(UntypedResource::is_failed_to_load)
}

/// Whether [`scene`] would name a resource that did not load.
pub fn lacks_resources(graph: &Graph) -> bool {
    graph
        .linear_iter()
        .any(|node| lost_resources(node).next().is_some())
}

/// A phrase for each number of a node's scripts that is outside its range, or is no number. What
/// a game's own script does with one is unknown, so there it is a warning.
pub fn out_of_range(node: &Node) -> Vec<(Severity, String)> {
    let mut faults = Vec::new();
    for script in node.scripts() {
        let path = script.type_name();
        let severity = match path.split("::").next() {
            Some("hit_react" | "whalium" | "knockabout_scripts") => Severity::Error,
            _ => Severity::Warning,
        };
        let name = path.rsplit("::").next().unwrap_or(path);
        let mut found = ranges::out_of_range(script);
        // In a game's own script, infinity may stand for "never".
        found.retain(|bad| severity == Severity::Error || !bad.range.contains(&bad.value));
        faults.extend(
            found
                .iter()
                .map(|bad| (severity, format!("{name}'s {bad}"))),
        );
    }
    faults
}

/// Checks `root` and everything under it. Errors come first.
pub fn scene(graph: &Graph, root: Handle<Node>, resources: &ResourceManager) -> Vec<Finding> {
    survey(graph, root, resources).0
}

/// The findings of [`scene`], and the bones of each character that would start.
pub fn survey(
    graph: &Graph,
    root: Handle<Node>,
    resources: &ResourceManager,
) -> (Vec<Finding>, Vec<Bones>) {
    let mut report = Report {
        graph,
        resources,
        findings: Vec::new(),
        skeletons: Vec::new(),
        doubted: Vec::new(),
    };
    let nodes: Vec<_> = graph.traverse_iter(root).map(|(_, node)| node).collect();
    for &node in &nodes {
        report.missing_resources(node);
        for (severity, fault) in out_of_range(node) {
            report.add(severity, node.handle(), fault);
        }
        for (script, fault) in knockabout_scripts::mistakes(graph, node) {
            report.error(node.handle(), format!("{script}: {fault}"));
        }
        for script in node.try_get_scripts::<HitReact>() {
            characters::check(&mut report, node.handle(), script);
        }
    }
    props::check(&mut report, &nodes);
    report.findings.sort_by_key(|finding| finding.severity);
    let characters = report.skeletons.into_iter().map(|(bones, _)| bones);
    (report.findings, characters.collect())
}
