//! What the script would make of a set-up, without running it. The editor and the tool ask this.

use crate::{
    hit::Refusal,
    rig::doubts,
    role::Role,
    scene::{
        character::Rules,
        ragdoll::{LimbTree, SetupError},
        settings::RoleBone,
    },
    script::HitReact,
    skeleton::Skeleton,
};
use fyrox::{core::algebra::Similarity3, scene::joint::Joint};
use knockabout_support::prelude::*;
use std::sync::Arc;

/// A character whose script would start.
#[derive(Clone, Debug)]
pub struct Survey {
    /// Its highest bone.
    pub top: Handle<Node>,
    /// The roles that it has.
    pub roles: Vec<RoleBone>,
    /// The node that carries the whole character.
    pub root: Handle<Node>,
    /// The world scale of its ragdoll.
    pub scale: f32,
    tree: LimbTree,
    /// Each limb's bone.
    bones: Vec<Handle<Node>>,
    skeleton: Arc<Skeleton>,
}

/// One limb as the script reads it. Places and turns are in its bone's frame, in metres.
#[derive(Clone, Debug)]
pub struct SurveyedLimb {
    /// Its bone.
    pub bone: Handle<Node>,
    /// Unassigned if the ragdoll is shared.
    pub body: Handle<RigidBody>,
    /// Unassigned if it has none.
    pub joint: Handle<Joint>,
    /// An earlier limb.
    pub parent: Option<usize>,
    /// Its own, if it has one.
    pub role: Option<Role>,
    /// Where its body is.
    pub body_offset: Pose,
    /// Its shapes.
    pub solid: Solid,
    /// The direction of its length.
    pub axis: Vec3,
    /// Its joint's frame.
    pub frame: Quat,
    /// The least and the greatest turn about each axis of that frame, in radians.
    pub limits: [Vec3; 2],
    /// In kilograms.
    pub mass: f32,
}

impl Survey {
    /// Its own `Ragdoll` node. Unassigned if it shares a prefab's.
    pub fn ragdoll(&self) -> Handle<Ragdoll> {
        self.tree.ragdoll
    }

    /// Parents first.
    pub fn limbs(&self) -> Vec<SurveyedLimb> {
        let role = |bone| self.roles.iter().find(|entry| entry.bone == bone);
        let limbs = self.tree.limbs.iter().zip(&self.skeleton.limbs);
        let limbs = limbs.map(|(nodes, limb)| SurveyedLimb {
            bone: nodes.bone,
            body: nodes.body,
            joint: nodes.joint,
            parent: nodes.parent,
            role: role(nodes.bone).map(|entry| entry.role),
            body_offset: limb.body_offset,
            solid: limb.solid.clone(),
            axis: limb.axis,
            frame: limb.range.in_child,
            limits: [limb.range.low, limb.range.high],
            mass: limb.mass,
        });
        limbs.collect()
    }

    /// Whether an entry of a file that names a role or a bone applies to a limb.
    pub fn covers(&self, name: &str, include_self: bool, limb: usize) -> bool {
        let bone = self.skeleton.names.find(name, "");
        bone.is_ok_and(|bone| bone.covers(include_self).contains(limb))
    }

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
            scale: body.scale,
            tree: body.tree,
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
