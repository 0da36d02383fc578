//! Characters: the library's mistakes, and advice that it does not give.

use crate::{
    Report,
    bones::{self, Bones},
};
use fyrox::{core::pool::Handle, scene::node::Node};
use hit_react::HitReact;
use knockabout_support::scene::space::Frame;

pub fn check(report: &mut Report, node: Handle<Node>, script: &HitReact) {
    let graph = report.graph;
    let bones = match Bones::of(graph, node, script) {
        Ok(bones) => bones,
        Err(fault) => return report.error(node, fault),
    };
    let twin = report
        .skeletons
        .iter()
        .find(|known| known.0.survey.top == bones.survey.top);
    if let Some(&(_, other)) = twin {
        let other = graph[other].name();
        let fault = format!(
            "its bones are moved by the HitReact script on \"{other}\" too; remove one of the two"
        );
        report.error(node, fault);
    }
    let ragdoll = bones::ragdoll_of(graph, node, script);
    if let Some(ragdoll) = ragdoll.filter(|ragdoll| *ragdoll.is_active) {
        let fault = "the ragdoll's `is_active` is on, so the editor saves the bones as it moves them; untick it, and call knock_down() to fell the character";
        report.warn(ragdoll.handle(), fault);
    }
    for mistake in bones.survey.mistakes(graph, script, report.resources) {
        report.error(node, mistake);
    }
    // Reading a skin is slow, and a crowd's are all alike.
    let scale = Frame::of(graph, node).scales();
    let kind = graph[node].resource().map(|prefab| (prefab.key(), scale));
    if kind.is_none_or(|kind| !report.doubted.contains(&kind)) {
        report.doubted.extend(kind);
        for doubt in bones.survey.doubts(graph) {
            report.warn(node, doubt);
        }
    }
    report.skeletons.push((bones, node));
}
