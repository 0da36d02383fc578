//! Brings an earlier ragdoll up to a fresh fit, wherever the user has not changed it.

use super::marks::Aspect;
use fyrox::scene::{joint::Joint, ragdoll::Limb};
use knockabout_import::graft;
use knockabout_support::prelude::*;
use std::ops::Range;

/// Edited shapes still suit a body whose size has changed by a factor in this range.
const SAME_SIZE: Range<f32> = 0.8..1.25;

#[derive(Clone, Copy)]
struct Nodes {
    bone: Handle<Node>,
    parent_bone: Handle<Node>,
    body: Handle<Node>,
    shape: Option<Handle<Node>>,
    joint: Option<Handle<Node>>,
}

fn list(graph: &Graph, ragdoll: Handle<Ragdoll>) -> Vec<Nodes> {
    let (mut all, mut waiting) = (Vec::new(), vec![(&*graph[ragdoll].root_limb, Handle::NONE)]);
    while let Some((limb, parent_bone)) = waiting.pop() {
        waiting.extend(limb.children.iter().map(|child: &Limb| (child, limb.bone)));
        let Ok(body) = graph.try_get(limb.physical_bone) else {
            continue;
        };
        let colliders = || {
            body.children()
                .iter()
                .copied()
                .filter(|&child| graph[child].is_collider())
        };
        let is_joint = |node: &Node| {
            node.cast::<Joint>()
                .is_some_and(|joint| joint.body2() == limb.physical_bone)
        };
        all.push(Nodes {
            bone: limb.bone,
            parent_bone,
            body: body.handle(),
            shape: colliders()
                .find(|&shape| Aspect::Shape.is_marked(&graph[shape]))
                .or(colliders().next()),
            joint: graph
                .find(ragdoll, &mut |node| is_joint(node))
                .map(|(joint, _)| joint),
        });
    }
    all
}

/// The greatest distance between two of the bodies.
fn span(graph: &Graph, limbs: &[Nodes]) -> f32 {
    let places = || {
        limbs
            .iter()
            .map(|limb| pose_of(graph, limb.body).translation.vector)
    };
    places()
        .flat_map(|a| places().map(move |b| (a - b).norm()))
        .fold(0.0, f32::max)
}

/// Fits each aspect of `own` that the user has left alone. Returns those that are kept.
fn update(graph: &mut Graph, own: Handle<Node>, fresh: Handle<Node>) -> Vec<Aspect> {
    let aspects = Aspect::of(&graph[own]).iter().copied();
    let (fitted, kept): (Vec<_>, _) =
        aspects.partition(|aspect| aspect.is_fitted(&graph[own], Some(&graph[fresh])));
    let (from, pose) = (graph[fresh].clone_box(), pose_of(graph, fresh));
    for aspect in fitted {
        match aspect {
            Aspect::Place => space::place(graph, own, &pose),
            Aspect::Mass => {
                _ = graph[own]
                    .as_rigid_body_mut()
                    .set_mass(from.as_rigid_body().mass())
            }
            Aspect::Limits => {
                _ = graph[own]
                    .as_joint_mut()
                    .set_params(from.as_joint().params().clone())
            }
            Aspect::Shape => {
                Place::of(from.local_transform()).apply(&mut graph[own]);
                graph[own]
                    .as_collider_mut()
                    .set_shape(from.as_collider().shape().clone());
            }
            Aspect::Stance | Aspect::Limbs => {}
        }
        aspect.mark(&mut graph[own]);
    }
    kept
}

fn is_untouched(graph: &Graph, limb: &Nodes) -> bool {
    let mut nodes = graph
        .traverse_iter(limb.body)
        .map(|(node, _)| node)
        .chain(limb.joint);
    nodes.all(|node| {
        let aspects = Aspect::of(&graph[node]);
        !aspects.is_empty()
            && graph[node].script_count() == 0
            && aspects
                .iter()
                .all(|aspect| aspect.is_fitted(&graph[node], None))
    })
}

/// Uses up the `fresh` ragdoll. Returns how many edits are kept, or why they cannot be. `named` gives
/// the name that a bone had.
pub fn refit(
    graph: &mut Graph,
    own: Handle<Ragdoll>,
    fresh: Handle<Ragdoll>,
    named: impl Fn(Handle<Node>) -> String,
) -> Result<usize, String> {
    let (ours, theirs) = (list(graph, own), list(graph, fresh));
    let growth = span(graph, &theirs) / span(graph, &ours);
    let takes_new_limbs = Aspect::Limbs.is_marked(&graph[own.to_base::<Node>()])
        && Aspect::Limbs.is_fitted(&graph[own.to_base::<Node>()], None);
    let (mut kept, mut twins) = (Vec::new(), Vec::new());
    for limb in &ours {
        match theirs.iter().find(|other| other.bone == limb.bone) {
            Some(other) => {
                let joints = limb
                    .joint
                    .zip(other.joint)
                    .filter(|_| takes_new_limbs || limb.parent_bone == other.parent_bone);
                for (own, fresh) in [(limb.body, other.body)]
                    .into_iter()
                    .chain(limb.shape.zip(other.shape))
                    .chain(joints)
                {
                    kept.extend(update(graph, own, fresh));
                }
                twins.push((*limb, *other));
            }
            None if takes_new_limbs && is_untouched(graph, limb) => {
                limb.joint
                    .into_iter()
                    .chain([limb.body])
                    .for_each(|node| graph.remove_node(node));
            }
            None if !graph.is_valid_handle(limb.bone) => {
                return Err(format!(
                    "the model no longer has {}, whose limb is one of your edits",
                    named(limb.bone)
                ));
            }
            None if takes_new_limbs => {
                return Err(format!(
                    "{} would lose its limb, which you have edited",
                    named(limb.bone)
                ));
            }
            None => {}
        }
    }
    if growth.is_finite()
        && !SAME_SIZE.contains(&growth)
        && kept
            .iter()
            .any(|aspect| matches!(aspect, Aspect::Shape | Aspect::Place))
    {
        return Err(format!(
            "the character is now {growth:.2} times the size that its shapes were made for"
        ));
    }
    if takes_new_limbs {
        take_limbs(graph, [own, fresh], &theirs, &twins);
    }
    graph.remove_node(fresh);
    Ok(kept.len())
}

/// Gives a ragdoll the fresh one's tree, with its own nodes for each of the `twins`.
fn take_limbs(
    graph: &mut Graph,
    [own, fresh]: [Handle<Ragdoll>; 2],
    theirs: &[Nodes],
    twins: &[(Nodes, Nodes)],
) {
    *graph[own].root_limb = (*graph[fresh].root_limb).clone();
    for limb in theirs {
        let twin = twins
            .iter()
            .find(|twin| twin.1.body == limb.body)
            .map(|twin| twin.0);
        let mut moved = Vec::from_iter(twin.is_none().then_some(limb.body));
        match (twin.and_then(|twin| twin.joint), limb.joint) {
            (Some(joint), Some(like)) => {
                let parent = graph[like].as_joint().body1();
                graph[joint].as_joint_mut().set_body1(parent);
            }
            (Some(joint), None) => graph.remove_node(joint),
            (None, joint) => moved.extend(joint),
        }
        for node in moved {
            let pose = pose_of(graph, node);
            graph.link_nodes(node, own);
            space::place(graph, node, &pose);
            Aspect::Place.mark(&mut graph[node]);
        }
    }
    graft::redirect(
        graph,
        twins.iter().map(|(ours, theirs)| [theirs.body, ours.body]),
    );
    Aspect::Limbs.mark(&mut graph[own.to_base::<Node>()]);
}
