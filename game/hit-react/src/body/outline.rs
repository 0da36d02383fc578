//! Finds a character's `Ragdoll` node and lists its limbs, or says what is wrong with it.

use super::LimbSet;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        joint::Joint,
        node::Node,
        ragdoll::{Limb, Ragdoll},
        rigidbody::RigidBody,
    },
};
use knockabout_support::{
    script::name_of,
    space::{is_under, lineage},
};

/// A set-up that the script cannot work with.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error(
        "`ragdoll` is unassigned and no Ragdoll node moves this character; build one with Set up HitReact, the ragdoll wizard or `knockabout rig`"
    )]
    NoRagdoll,
    #[error(
        "the script is on or under its Ragdoll node, which is disabled while the character stands; move it to the character's root"
    )]
    OnRagdoll,
    #[error("the `root_limb` of \"{0}\" lacks a bone or a body; assign both")]
    NoRootLimb(String),
    #[error("\"{0}\" has more than {max} limbs; remove the smallest", max = LimbSet::CAPACITY)]
    TooManyLimbs(String),
    #[error("limb body \"{0}\" has no solid collider; add one as its direct child")]
    NoCollider(String),
    #[error("the `mass` of limb body \"{0}\" is not a positive number; set it in kilograms")]
    BadMass(String),
    #[error("the character's scale is zero or not finite; give it a positive scale")]
    BadScale,
    #[error(
        "a bone or a body of its ragdoll was removed while the game ran; remove the script first"
    )]
    Removed,
}

/// The nodes of one limb.
#[derive(Clone, Copy, Debug)]
pub struct LimbNodes {
    pub bone: Handle<Node>,
    pub body: Handle<RigidBody>,
    /// The joint to its parent, if the ragdoll has one.
    pub joint: Handle<Joint>,
    pub parent: Option<usize>,
}

/// A ragdoll's limbs, parents first.
#[derive(Clone, Debug)]
pub struct Outline {
    pub ragdoll: Handle<Ragdoll>,
    pub limbs: Vec<LimbNodes>,
}

impl Outline {
    /// Reads `assigned`, or else the ragdoll that moves the bones under `character`.
    pub fn read(
        graph: &Graph,
        character: Handle<Node>,
        assigned: Handle<Ragdoll>,
    ) -> Result<Self, SetupError> {
        let ragdoll = graph
            .try_get(assigned)
            .ok()
            .or_else(|| find(graph, character));
        let ragdoll = ragdoll.ok_or(SetupError::NoRagdoll)?;
        if is_under(graph, character, ragdoll.handle()) {
            return Err(SetupError::OnRagdoll);
        }
        if !is_whole(graph, &ragdoll.root_limb) {
            return Err(SetupError::NoRootLimb(ragdoll.name_owned()));
        }
        let mut outline = Self {
            ragdoll: ragdoll.handle().to_variant(),
            limbs: Vec::new(),
        };
        outline.add(graph, &ragdoll.root_limb, None);
        if outline.limbs.len() > LimbSet::CAPACITY {
            return Err(SetupError::TooManyLimbs(
                name_of(graph, ragdoll.handle()).into(),
            ));
        }
        Ok(outline)
    }

    fn add(&mut self, graph: &Graph, limb: &Limb, mut parent: Option<usize>) {
        // The wizard leaves an empty limb for each slot that a skeleton lacks.
        if is_whole(graph, limb) && self.limbs.iter().all(|known| known.bone != limb.bone) {
            let pair = parent.map(|parent| [self.limbs[parent].body, limb.physical_bone]);
            let joins = |node: &Node| {
                let joint = node.cast::<Joint>().zip(pair);
                joint
                    .is_some_and(|(j, pair)| pair.contains(&j.body1()) && pair.contains(&j.body2()))
            };
            self.limbs.push(LimbNodes {
                bone: limb.bone,
                body: limb.physical_bone,
                joint: graph
                    .find_handle(self.ragdoll, &mut |node| joins(node))
                    .to_variant(),
                parent,
            });
            parent = Some(self.limbs.len() - 1);
        }
        for child in &limb.children {
            self.add(graph, child, parent);
        }
    }
}

fn is_whole(graph: &Graph, limb: &Limb) -> bool {
    graph.is_valid_handle(limb.bone) && graph.try_get(limb.physical_bone).is_ok()
}

/// Looks under the character, and then beside it and its parents, where the wizard puts its work.
pub fn find(graph: &Graph, character: Handle<Node>) -> Option<&Ragdoll> {
    let below = graph
        .find_component::<Ragdoll>(character)
        .map(|(_, ragdoll)| ragdoll);
    below.or_else(|| {
        let beside = lineage(graph, character).flat_map(|node| graph[node].children());
        let mut ragdolls = beside.filter_map(|&node| graph[node].cast::<Ragdoll>());
        ragdolls.find(|ragdoll| is_under(graph, ragdoll.root_limb.bone, character))
    })
}
