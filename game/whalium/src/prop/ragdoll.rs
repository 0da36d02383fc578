//! Finding a character's ragdoll and its limbs.

use fyrox::scene::ragdoll::Limb;
use knockabout_support::prelude::*;

/// The newest ragdoll that is a direct child. A shared one is such a child, for the time of a fall.
pub fn child_of(graph: &Graph, node: Handle<Node>) -> Option<Handle<Ragdoll>> {
    let children = graph.try_get_node(node).ok()?.children().iter();
    let found = children
        .rev()
        .find(|&&child| graph[child].cast::<Ragdoll>().is_some());
    found.map(|child| child.to_variant())
}

/// A character's ragdoll, if it has one at the moment.
pub fn under(graph: &Graph, node: Handle<Node>) -> Option<Handle<Ragdoll>> {
    child_of(graph, node).or_else(|| {
        let (found, _) = graph.find(node, &mut |node| node.cast::<Ragdoll>().is_some())?;
        Some(found.to_variant())
    })
}

/// The ragdoll that a body is a limb of.
pub fn of_limb(graph: &Graph, body: Handle<RigidBody>) -> Option<Handle<Ragdoll>> {
    // A falling character's limbs are beside its Ragdoll node, not under it.
    let grandparent = lineage(graph, body.to_base()).nth(2)?;
    let beside = graph[grandparent].children().iter();
    let mut ragdolls = beside.map(|node| node.to_variant());
    ragdolls.find(|&ragdoll| limbs(graph, ragdoll).contains(&body))
}

/// The bodies of a ragdoll. Any other node has none.
pub fn limbs(graph: &Graph, ragdoll: Handle<Ragdoll>) -> Vec<Handle<RigidBody>> {
    fn gather(limb: &Limb, bodies: &mut Vec<Handle<RigidBody>>) {
        bodies.push(limb.physical_bone);
        limb.children.iter().for_each(|child| gather(child, bodies));
    }
    let mut bodies = Vec::new();
    if let Ok(ragdoll) = graph.try_get(ragdoll) {
        gather(&ragdoll.root_limb, &mut bodies);
    }
    bodies.retain(|&body| graph.try_get(body).is_ok());
    bodies
}
