//! The scene's characters, and which bodies are theirs.

use super::ragdoll::Body;
use fyrox::fxhash::{FxHashMap, FxHashSet};
use knockabout_support::prelude::*;

/// Clips stretch bones, and a fall's joints give.
const SLACK: f32 = 1.25;

struct Member {
    pelvis: Handle<Node>,
    reach: f32,
    capsule: Handle<Node>,
}

/// A fall whose bodies are in the physics world.
struct Simulated {
    /// Lower is older.
    order: u64,
    claim: Claim,
}

/// How much a fall needs its place under the cap on simulated bodies.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Needed,
    /// A corpse at rest, which would give way to newer ones.
    Spare,
    /// It is about to be frozen.
    GivenUp,
}

#[derive(Default)]
pub struct Roster {
    members: FxHashMap<Handle<Node>, Member>,
    capsules: FxHashSet<Handle<Node>>,
    /// By the node that holds the fall's bodies.
    falls: FxHashMap<Handle<Node>, Simulated>,
    falls_so_far: u64,
}

impl Roster {
    pub fn join(&mut self, node: Handle<Node>, body: &Body) {
        let (reach, capsule) = (body.skeleton.reach * SLACK, body.capsule.to_base());
        self.members.insert(
            node,
            Member {
                pelvis: body.bone(0),
                reach,
                capsule,
            },
        );
        self.capsules.insert(capsule);
    }

    pub fn leave(&mut self, node: Handle<Node>) {
        if let Some(member) = self.members.remove(&node) {
            self.capsules.remove(&member.capsule);
        }
    }

    /// Each character's node, with the centre and the radius of a ball that holds it as drawn.
    pub fn bounds<'a>(
        &'a self,
        graph: &'a Graph,
    ) -> impl Iterator<Item = (Handle<Node>, Vec3, f32)> + 'a {
        self.members.iter().filter_map(|(&node, member)| {
            let pelvis = graph.try_get_node(member.pelvis).ok()?;
            Some((node, pelvis.global_position(), member.reach))
        })
    }

    pub fn is_capsule(&self, body: Handle<Node>) -> bool {
        self.capsules.contains(&body)
    }

    /// Whether a node is a body or a joint of a fall.
    pub fn is_fallen(&self, graph: &Graph, node: Handle<Node>) -> bool {
        graph
            .try_get_node(node)
            .is_ok_and(|node| self.falls.contains_key(&node.parent()))
    }

    /// Whether a body is a character's capsule or limb.
    pub fn owns(&self, graph: &Graph, body: Handle<Node>) -> bool {
        self.is_capsule(body) || self.is_fallen(graph, body)
    }

    pub fn add_fall(&mut self, holder: Handle<Node>) {
        self.falls_so_far += 1;
        self.falls.insert(
            holder,
            Simulated {
                order: self.falls_so_far,
                claim: Claim::Needed,
            },
        );
    }

    /// Forgets the falls that have ended. True if any is left.
    pub fn prune_falls(&mut self, graph: &Graph) -> bool {
        self.falls
            .retain(|&holder, _| graph.is_valid_handle(holder));
        !self.falls.is_empty()
    }

    pub fn has_more_falls_than(&self, most: u32) -> bool {
        self.falls.len() > most as usize
    }

    pub fn set_claim(&mut self, holder: Handle<Node>, claim: Claim) {
        if let Some(fall) = self.falls.get_mut(&holder) {
            fall.claim = claim;
        }
    }

    /// Whether over `most` falls would still simulate, once the spare ones before this were frozen.
    pub fn is_surplus(&self, graph: &Graph, holder: Handle<Node>, most: u32) -> bool {
        let order = self.falls.get(&holder).map_or(u64::MAX, |own| own.order);
        let staying = self.falls.iter().filter(|&(&holder, fall)| {
            let stays = match fall.claim {
                Claim::Needed => true,
                Claim::Spare => fall.order >= order,
                Claim::GivenUp => false,
            };
            stays
                && graph
                    .try_get_node(holder)
                    .is_ok_and(|node| node.is_globally_enabled())
        });
        staying.count() > most as usize
    }
}
