//! What a copy or a saved game needs, to find the character as it was before the script touched it.

use crate::motion::stance::Stance;
use crate::scene::{
    fall::FallMemory,
    pose::BoneWriter,
    ragdoll::{
        Body, FoundRagdoll, LimbRest, LimbTree, SetupError, SharedRagdoll, Skeletons,
        tree::is_anothers,
    },
    settings::Setup,
};
use knockabout_support::prelude::*;

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Memory {
    rest: Vec<LimbRest>,
    pub writer: BoneWriter,
    pub fall: FallMemory,
    pub stance: Option<Box<Stance>>,
}

impl Memory {
    pub fn parts(&mut self) -> (&mut BoneWriter, &mut FallMemory) {
        (&mut self.writer, &mut self.fall)
    }

    /// Keeps a copy of a stance that has anything to save.
    pub fn keep(&mut self, stance: &Stance) {
        if stance.is_empty() {
            self.stance = None;
        } else {
            Stance::clone_from(self.stance.get_or_insert_default(), stance);
        }
    }

    /// The character's own ragdoll, or else that of its `ragdoll_prefab`.
    pub fn find_ragdoll(
        &mut self,
        graph: &Graph,
        setup: &Setup,
    ) -> Result<FoundRagdoll, SetupError> {
        let found = LimbTree::read(graph, setup);
        self.fall.find_nodes(graph, found.as_ref().ok());
        let is_spawned = self.fall.nodes.ragdoll.is_some();
        let is_own = match &found {
            Ok(tree) if tree.ragdoll == setup.ragdoll => true,
            Ok(tree) => !is_spawned && !is_anothers(graph, tree.limbs[0].bone, setup),
            Err(error) => *error != SetupError::NoRagdoll,
        };
        let Some(prefab) = setup.ragdoll_prefab.filter(|_| !is_own) else {
            return Ok((found?, None));
        };
        let (fitted, shared) = SharedRagdoll::fit(graph, prefab, setup)?;
        // A fall goes on with the bodies that it spawned, unless the prefab has changed since.
        let bones = |tree: &LimbTree| tree.limbs.iter().map(|limb| limb.bone).collect::<Vec<_>>();
        let fallen = found
            .ok()
            .filter(|fallen| is_spawned && bones(fallen) == bones(&fitted));
        Ok((fallen.unwrap_or(fitted), Some(shared)))
    }

    pub fn read_body(
        &mut self,
        graph: &Graph,
        setup: &Setup,
        ragdoll: FoundRagdoll,
        skeletons: &mut Skeletons,
    ) -> Result<Body, SetupError> {
        let saved = (&mut self.rest, &*self.fall.nodes.colliders);
        Body::read(graph, setup, ragdoll, saved, skeletons)
    }
}
