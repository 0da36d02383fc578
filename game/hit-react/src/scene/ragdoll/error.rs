//! What stops a character from starting.

use crate::skeleton::LimbSet;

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
    #[error("the character's scale is not finite; give it a scale such as 1")]
    BadScale,
    #[error("the character's scale is zero; it starts once it has a size")]
    NoSize,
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
