//! Finds a character's `Ragdoll` node and lists its limbs, or says what is wrong with it.

use super::{
    LimbSet,
    shared::{self, Shared},
};
use crate::{HitReact, fall::TEMPORARY};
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
    space::{Frame, is_under, lineage},
};

/// A set-up that the script cannot work with.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SetupError {
    #[error(
        "`ragdoll` is unassigned and no Ragdoll node moves this character; build one with Set up HitReact, the ragdoll wizard or `knockabout rig`, or assign a `ragdoll_prefab`"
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
    #[error("its `ragdoll_prefab` did not load; assign it again, and commit its .meta file")]
    PrefabNotLoaded,
    #[error(
        "its `ragdoll_prefab` has no Ragdoll node; assign a prefab of the same skeleton that has one, as `knockabout rig` writes"
    )]
    PrefabHasNoRagdoll,
    #[error(
        "limb body \"{0}\" in its `ragdoll_prefab` has a mesh collider, which cannot be shared; use capsules, balls and boxes"
    )]
    PrefabHasMeshShape(String),
    #[error("the limbs of its `ragdoll_prefab` changed while the game ran; start the scene again")]
    PrefabChanged,
    #[error(
        "its `ragdoll_prefab` has a limb on \"{0}\", and no bone under the script has that name; assign a prefab of the same skeleton, or move the script to the character's root"
    )]
    LacksBone(String),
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

/// Where a ragdoll's shapes, masses and joints are.
#[derive(Clone, Debug)]
pub enum Origin {
    /// In the scene.
    Own,
    /// In a prefab. The handles of the ragdoll and its bodies are unassigned while it stands.
    Shared(Shared),
}

/// A ragdoll's limbs, parents first.
#[derive(Clone, Debug)]
pub struct Outline {
    pub ragdoll: Handle<Ragdoll>,
    pub limbs: Vec<LimbNodes>,
    pub origin: Origin,
}

impl Outline {
    /// The ragdoll that `script` uses: the character's own, or else that of its `ragdoll_prefab`.
    pub fn of(
        graph: &Graph,
        character: Handle<Node>,
        script: &HitReact,
    ) -> Result<Self, SetupError> {
        let own = Self::read(graph, character, *script.ragdoll);
        match (own, &*script.ragdoll_prefab) {
            (Ok(found), Some(prefab))
                if found.ragdoll != *script.ragdoll
                    && is_anothers(graph, found.limbs[0].bone, character) =>
            {
                shared::outline(graph, character, prefab)
            }
            (Err(SetupError::NoRagdoll), Some(prefab)) => shared::outline(graph, character, prefab),
            // It was copied or saved during a fall.
            (Ok(fallen), Some(prefab)) if graph[fallen.ragdoll].name() == TEMPORARY => {
                let shared = shared::outline(graph, character, prefab)?;
                let bones = |limb: &LimbNodes| limb.bone;
                let same = fallen.limbs.iter().map(bones);
                Ok(if same.eq(shared.limbs.iter().map(bones)) {
                    Self {
                        origin: shared.origin,
                        ..fallen
                    }
                } else {
                    shared
                })
            }
            (own, _) => own,
        }
    }

    /// The world scale that the limbs' shapes follow.
    pub fn scale(&self, graph: &Graph) -> f32 {
        match &self.origin {
            Origin::Own => Frame::of(graph, self.ragdoll.to_base()).scales().mean(),
            Origin::Shared(shared) => shared.scale(graph, self.limbs[0].bone),
        }
    }

    pub fn parents(&self) -> impl Iterator<Item = Option<usize>> {
        self.limbs.iter().map(|limb| limb.parent)
    }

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
            origin: Origin::Own,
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

/// Whether `node` is part of another character that `character` carries, such as its rider.
pub fn is_anothers(graph: &Graph, node: Handle<Node>, character: Handle<Node>) -> bool {
    let mut between = lineage(graph, node).take_while(|&above| above != character);
    between.any(|above| graph[above].has_script::<HitReact>()) && is_under(graph, node, character)
}

/// Looks under the character, and then beside it and its parents, where the wizard puts its work.
/// That of a character that it carries comes last.
pub fn find(graph: &Graph, character: Handle<Node>) -> Option<&Ragdoll> {
    let as_ragdoll = |node: Handle<Node>| graph[node].cast::<Ragdoll>();
    let below = graph.traverse_handle_iter(character).filter_map(as_ragdoll);
    let beside = lineage(graph, character)
        .flat_map(|node| graph[node].children())
        .filter_map(|&node| as_ragdoll(node))
        .filter(|ragdoll| is_under(graph, ragdoll.root_limb.bone, character));
    let mut carried = None;
    let own = below.chain(beside).find(|&ragdoll| {
        carried.get_or_insert(ragdoll);
        !is_anothers(graph, ragdoll.root_limb.bone, character)
    });
    own.or(carried)
}
