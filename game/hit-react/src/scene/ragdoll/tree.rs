//! Finds a character's `Ragdoll` node and lists its limbs, or says what is wrong with it.

use super::SetupError;
use crate::{scene::settings::Setup, skeleton::LimbSet};
use fyrox::scene::{joint::Joint, ragdoll::Limb};
use knockabout_support::prelude::*;

/// The nodes of one limb.
#[derive(Clone, Copy, Debug, Default)]
pub struct LimbNodes {
    pub bone: Handle<Node>,
    pub body: Handle<RigidBody>,
    /// The joint to its parent, if the ragdoll has one.
    pub joint: Handle<Joint>,
    pub parent: Option<usize>,
}

/// A ragdoll's limbs, parents first.
#[derive(Clone, Debug)]
pub struct LimbTree {
    pub ragdoll: Handle<Ragdoll>,
    pub limbs: Vec<LimbNodes>,
}

impl LimbTree {
    /// Reads the assigned ragdoll, or else the one that moves the bones under the script.
    pub fn read(graph: &Graph, setup: &Setup) -> Result<Self, SetupError> {
        let assigned = graph.try_get(setup.ragdoll).ok();
        let ragdoll = assigned.or_else(|| find(graph, setup));
        let ragdoll = ragdoll.ok_or(SetupError::NoRagdoll)?;
        if is_under(graph, setup.node, ragdoll.handle()) {
            return Err(SetupError::OnRagdoll);
        }
        if !is_whole(graph, &ragdoll.root_limb) {
            return Err(SetupError::NoRootLimb(ragdoll.name_owned()));
        }
        let mut tree = Self {
            ragdoll: ragdoll.handle().to_variant(),
            limbs: Vec::new(),
        };
        tree.add(graph, &ragdoll.root_limb, None);
        if tree.limbs.len() > LimbSet::CAPACITY {
            return Err(SetupError::TooManyLimbs(ragdoll.name_owned()));
        }
        Ok(tree)
    }

    /// Keeps the bones alone.
    pub fn forget_bodies(&mut self) {
        self.ragdoll = Handle::NONE;
        for limb in &mut self.limbs {
            (limb.body, limb.joint) = Default::default();
        }
    }

    /// The world scale of its `Ragdoll` node.
    pub fn scale(&self, graph: &Graph) -> f32 {
        Frame::of(graph, self.ragdoll.to_base()).scales().mean()
    }

    /// The limb at `index` and those below it, as a `Ragdoll` node lists them.
    pub fn ragdoll_limb(&self, index: usize) -> Limb {
        let children =
            (0..self.limbs.len()).filter(|&other| self.limbs[other].parent == Some(index));
        Limb {
            bone: self.limbs[index].bone,
            physical_bone: self.limbs[index].body,
            children: children.map(|child| self.ragdoll_limb(child)).collect(),
        }
    }

    /// The limb whose bone is `node`.
    pub fn limb_of(&self, node: Handle<Node>) -> Option<usize> {
        self.limbs.iter().position(|limb| limb.bone == node)
    }

    pub fn has_body(&self, node: Handle<Node>) -> bool {
        self.limbs.iter().any(|limb| node == limb.body)
    }

    fn add(&mut self, graph: &Graph, limb: &Limb, mut parent: Option<usize>) {
        // The wizard leaves an empty limb for each slot that a skeleton lacks.
        if is_whole(graph, limb) && self.limb_of(limb.bone).is_none() {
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

/// Whether `node` is part of another character that this one carries, such as its rider.
pub fn is_anothers(graph: &Graph, node: Handle<Node>, setup: &Setup) -> bool {
    let mut between = lineage(graph, node).take_while(|&above| above != setup.node);
    between.any(|above| (setup.of_node)(&graph[above]).is_some())
        && is_under(graph, node, setup.node)
}

/// Looks under the character, and then beside it and its parents, where the wizard puts its work.
/// That of a character that it carries comes last.
pub fn find<'a>(graph: &'a Graph, setup: &Setup) -> Option<&'a Ragdoll> {
    let as_ragdoll = |node: Handle<Node>| graph[node].cast::<Ragdoll>();
    let below = graph
        .traverse_handle_iter(setup.node)
        .filter_map(as_ragdoll);
    let beside = lineage(graph, setup.node)
        .flat_map(|node| graph[node].children())
        .filter_map(|&node| as_ragdoll(node))
        .filter(|ragdoll| is_under(graph, ragdoll.root_limb.bone, setup.node));
    let mut carried = None;
    let own = below.chain(beside).find(|&ragdoll| {
        carried.get_or_insert(ragdoll);
        !is_anothers(graph, ragdoll.root_limb.bone, setup)
    });
    own.or(carried)
}
