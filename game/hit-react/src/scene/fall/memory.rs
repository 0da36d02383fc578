//! What a fall has changed in the scene. It is saved, so that a copy or a loaded game can put it back.

use super::{Orders, restraint::Freedom, rising::Rising, suspend::Suspension};
use crate::{
    motion::reflex::Reflex,
    scene::ragdoll::{LimbNodes, LimbTree},
};
use knockabout_support::prelude::*;

/// Labels the nodes that exist only during a fall. Nothing finds them by it.
pub const LABEL: &str = "HitReact fall";

/// A body's settings before the fall.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Borrowed {
    pub place: Place,
    pub body_type: RigidBodyType,
    pub mass: f32,
    pub damping: f32,
    pub ccd: bool,
    pub can_sleep: bool,
    /// Which of its colliders were enabled.
    pub colliders: Vec<bool>,
}

/// Whose the `Ragdoll` node of a fall is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Visit)]
#[visit(optional)]
pub enum RagdollOwner {
    /// Release 0.1 did not save it.
    #[default]
    Unrecorded,
    Character,
    /// It was spawned from a shared ragdoll, and goes when the fall ends.
    Fall,
}

/// The nodes that a fall has added.
#[derive(Clone, Debug, Default)]
pub struct FallNodes {
    /// The parent of the bodies and their joints.
    pub holder: Handle<Node>,
    pub colliders: Vec<Handle<Collider>>,
    pub ragdoll: Handle<Ragdoll>,
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct FallMemory {
    /// For each limb, while its body is out of the `Ragdoll` node.
    pub(super) borrowed: Vec<Borrowed>,
    pub(super) suspension: Option<Suspension>,
    pub(super) ragdoll_owner: RagdollOwner,
    /// Which of its animators ran, while they are paused.
    pub(super) paused: Vec<bool>,
    /// What the bodies' velocities are relative to, in m/s, on a floor that is moved by position.
    pub(super) carried: Vec3,
    pub(super) freedoms: Vec<Freedom>,
    pub(super) reflex: Reflex,
    pub(super) rising: Option<Rising>,
    pub orders: Orders,
    #[visit(skip)]
    pub nodes: FallNodes,
}

impl FallMemory {
    pub fn is_empty(&self) -> bool {
        self.borrowed.is_empty() && self.suspension.is_none()
    }

    /// Finds the fall's nodes again in a copy or a save, where handles mean nothing.
    pub fn find_nodes(&mut self, graph: &Graph, tree: Option<&LimbTree>) {
        self.nodes = FallNodes::default();
        let Some(tree) = tree else { return };
        let is_spawned = match self.ragdoll_owner {
            RagdollOwner::Unrecorded => graph[tree.ragdoll].name() == "HitReact fall",
            owner => owner == RagdollOwner::Fall,
        };
        if is_spawned && !self.is_empty() {
            self.nodes.ragdoll = tree.ragdoll;
        }
        let holder = graph[tree.limbs[0].body].parent();
        let is_held = |limb: &LimbNodes| graph[limb.body].parent() == holder;
        if !self.borrowed.is_empty() && holder != tree.ragdoll && tree.limbs.iter().all(is_held) {
            self.nodes.holder = holder;
        }
        if graph[tree.limbs[0].body].body_type() != RigidBodyType::Dynamic {
            return;
        }
        // Each collider that was enabled has been disabled, and a copy added.
        for (limb, borrowed) in tree.limbs.iter().zip(&self.borrowed) {
            let count = borrowed.colliders.iter().filter(|&&was| was).count();
            let copies = shape::colliders(graph, limb.body).filter(|(_, c)| c.is_enabled());
            self.nodes.colliders.extend(copies.take(count).map(|c| c.0));
        }
    }
}
