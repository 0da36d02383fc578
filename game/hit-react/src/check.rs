//! What the script would make of a set-up, without running it. The editor and the tool ask this.

use crate::{
    hit::Refusal,
    rig::doubts,
    scene::{character::Rules, ragdoll::SetupError, settings::RoleBone},
    script::HitReact,
    skeleton::Skeleton,
};
use fyrox::core::algebra::Similarity3;
use knockabout_support::prelude::*;
use std::sync::Arc;

/// A character whose script would start.
#[derive(Clone, Debug)]
pub struct Survey {
    /// Its highest bone.
    pub top: Handle<Node>,
    /// The roles that it has.
    pub roles: Vec<RoleBone>,
    root: Handle<Node>,
    /// Each limb's bone.
    bones: Vec<Handle<Node>>,
    skeleton: Arc<Skeleton>,
}

impl Survey {
    /// Reads the character as `script` would on `node`.
    pub fn of(graph: &Graph, node: Handle<Node>, script: &HitReact) -> Result<Self, SetupError> {
        let (mut memory, setup) = (script.memory.clone(), &script.setup(node));
        let ragdoll = memory.find_ragdoll(graph, setup)?;
        let body = memory.read_body(graph, setup, ragdoll, &mut Default::default())?;
        Ok(Self {
            top: body.bones[0],
            bones: body.tree.limbs.iter().map(|limb| limb.bone).collect(),
            roles: body.roles,
            root: body.root,
            skeleton: body.skeleton,
        })
    }

    /// What the script would log as it starts.
    pub fn mistakes(
        &self,
        graph: &Graph,
        script: &HitReact,
        resources: &ResourceManager,
    ) -> Vec<String> {
        let mut mistakes = Vec::new();
        let mut rules = Rules {
            skeleton: &self.skeleton,
            settings: &script.settings(self.root),
            resources,
            library: &mut Default::default(),
            mistakes: &mut mistakes,
        };
        rules.check(graph, self.root);
        mistakes
    }

    /// How many limbs it has.
    pub fn limb_count(&self) -> usize {
        self.skeleton.limbs.len()
    }

    /// Their total mass, in kilograms.
    pub fn mass(&self) -> f32 {
        self.skeleton.total_mass()
    }

    /// Signs that its ragdoll is wrong for it, each with its fix. They take a look at all its skin.
    pub fn doubts(&self, graph: &Graph) -> Vec<String> {
        doubts::find(graph, self.root, &self.bones, &self.skeleton)
    }

    /// Why `name` would not resolve in a file's list. The message starts with `field`.
    pub fn name_mistake(&self, name: &str, field: &str) -> Option<Refusal> {
        let found = self.skeleton.names.find(name, field);
        found.err().filter(Refusal::is_mistake)
    }
}

/// If `script` would use its `ragdoll_prefab`, calls `work` with the prefab's graph, its ragdoll,
/// and the transform that lays those on `character`. The prefab is locked meanwhile.
pub fn with_shared_ragdoll<R>(
    graph: &Graph,
    character: Handle<Node>,
    script: &HitReact,
    work: impl FnOnce(&Graph, &Ragdoll, Similarity3<f32>) -> R,
) -> Option<R> {
    let setup = Some(script.setup(character)).filter(|setup| setup.ragdoll_prefab.is_some())?;
    let (tree, shared) = script.memory.clone().find_ragdoll(graph, &setup).ok()?;
    let shared = shared?;
    let frame = |graph: &Graph, pelvis: Handle<Node>, scale: f32| {
        scale
            .is_normal()
            .then(|| Similarity3::from_isometry(pose_of(graph, pelvis), scale))
    };
    let ours = frame(graph, tree.limbs[0].bone, shared.scale(graph, &tree))?;
    let done = shared.with_prefab(&tree, &setup, |prefab| {
        let (source, tree) = (prefab.graph, &prefab.tree);
        let theirs = frame(source, tree.limbs[0].bone, tree.scale(source))?;
        Some(work(source, &source[tree.ragdoll], ours * theirs.inverse()))
    });
    done.ok()?
}
