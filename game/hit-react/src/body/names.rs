//! From the names in profiles and hits to limbs.

use super::{LimbSet, Outline};
use crate::{BoneOverride, Refusal, Role, reaction::Mask};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use knockabout_support::{names, space::lineage};

/// A bone as the limbs see it.
#[derive(Clone, Copy, Debug)]
pub struct Bone {
    /// Its own limb, or else the nearest above it, or else the root limb.
    pub limb: usize,
    /// Its own limb, if it has one.
    pub own: LimbSet,
    /// The limbs below it.
    pub below: LimbSet,
}

impl Bone {
    /// The limbs that a setting for this bone and those below it covers.
    pub fn covers(&self, include_self: bool) -> LimbSet {
        if include_self {
            self.own | self.below
        } else {
            self.below
        }
    }
}

/// Every name that a character answers to.
#[derive(Clone, Debug, Default)]
pub struct Names {
    bones: Vec<(Box<str>, Bone)>,
    roles: Vec<(Role, Handle<Node>, Bone)>,
}

impl Names {
    /// `subtrees` holds each limb with those below it.
    pub fn new(
        graph: &Graph,
        outline: &Outline,
        top: Handle<Node>,
        subtrees: &[LimbSet],
        roles: &[(Role, Handle<Node>)],
    ) -> Self {
        let limb_of = |node| outline.limbs.iter().position(|limb| limb.bone == node);
        let lineages: Vec<Vec<_>> = outline
            .limbs
            .iter()
            .map(|l| lineage(graph, l.bone).collect())
            .collect();
        let bone = |node: Handle<Node>| {
            let own: LimbSet = limb_of(node).into_iter().collect();
            let under = (0..subtrees.len()).filter(|&limb| lineages[limb].contains(&node));
            Bone {
                limb: lineage(graph, node).find_map(limb_of).unwrap_or(0),
                own,
                below: under
                    .fold(LimbSet::EMPTY, |all, limb| all | subtrees[limb])
                    .without(own),
            }
        };
        Self {
            bones: graph
                .traverse_iter(top)
                .map(|(h, node)| (node.name().into(), bone(h)))
                .collect(),
            roles: roles
                .iter()
                .map(|&(role, node)| (role, node, bone(node)))
                .collect(),
        }
    }

    pub fn roles(&self) -> impl Iterator<Item = (Role, Handle<Node>)> + '_ {
        self.roles.iter().map(|&(role, node, _)| (role, node))
    }

    pub fn role(&self, role: Role) -> Option<Bone> {
        self.roles
            .iter()
            .find(|entry| entry.0 == role)
            .map(|entry| entry.2)
    }

    /// A role's own spelling means the role; failing that, a bone's exact name wins over a role
    /// or a bone in another letter case. `field` says where the name stands, for the error.
    pub fn find(&self, name: &str, field: impl FnOnce() -> String) -> Result<Bone, Refusal> {
        let name = name.trim();
        let role = name.parse::<Role>().ok();
        let named = |same: &dyn Fn(&str) -> bool| {
            self.bones
                .iter()
                .find(|(other, _)| !name.is_empty() && same(other))
                .map(|entry| entry.1)
        };
        let found = (role
            .filter(|role| role.name() == name)
            .and_then(|role| self.role(role)))
        .or_else(|| named(&|other| other == name))
        .or_else(|| self.role(role?))
        .or_else(|| named(&|other| other.eq_ignore_ascii_case(name)));
        found.ok_or_else(|| match role {
            Some(role) => Refusal::MissingRole(role),
            None => {
                let bones = self.bones.iter().map(|(name, _)| &**name);
                let known = bones.chain(self.roles.iter().map(|entry| entry.0.name()));
                Refusal::UnknownBone {
                    field: field(),
                    name: name.to_owned(),
                    nearest: names::nearest(name, known, 3)
                        .into_iter()
                        .map(String::from)
                        .collect(),
                }
            }
        })
    }

    /// Like [`Self::find`] for an entry of a list, where a role that this rig lacks is skipped.
    pub fn find_listed(&self, name: &str, file: &str, list: &str) -> Result<Option<Bone>, Refusal> {
        match self.find(name, || format!("{file}: `{list}`")) {
            Ok(bone) => Ok(Some(bone)),
            Err(Refusal::MissingRole(_)) => Ok(None),
            Err(other) => Err(other),
        }
    }

    /// Adds the overrides of `file` to a mask.
    pub fn apply(
        &self,
        overrides: &[BoneOverride],
        file: &str,
        mask: &mut Mask,
    ) -> Result<(), Refusal> {
        for entry in overrides {
            if let Some(bone) = self.find_listed(&entry.bone, file, "bone_overrides")? {
                let limbs = bone.covers(entry.include_self);
                if entry.disable_physics {
                    mask.disabled |= limbs;
                } else {
                    mask.scalars.push((limbs, entry.blend_weight_scalar));
                }
            }
        }
        Ok(())
    }
}
