//! From the names in profiles and hits to limbs.

use super::LimbSet;
use crate::{hit::Refusal, role::Role};
use knockabout_support::documents::names;
use std::fmt::Display;

/// A bone as the limbs see it.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub bones: Vec<(String, Bone)>,
    pub roles: Vec<(Role, Bone)>,
}

impl Names {
    pub fn role(&self, role: Role) -> Option<Bone> {
        let found = self.roles.iter().find(|entry| entry.0 == role);
        found.map(|entry| entry.1)
    }

    /// A role's own spelling means the role; failing that, a bone's exact name wins over a role
    /// or a bone in another letter case.
    pub fn get(&self, name: &str) -> Option<Bone> {
        let name = Some(name.trim()).filter(|name| !name.is_empty())?;
        let role = name.parse::<Role>().ok();
        let named = |same: fn(&str, &str) -> bool| {
            let found = self.bones.iter().find(|entry| same(&entry.0, name));
            found.map(|entry| entry.1)
        };
        let spelt = role.filter(|role| role.name() == name);
        (spelt.and_then(|role| self.role(role)))
            .or_else(|| named(|a, b| a == b))
            .or_else(|| self.role(role?))
            .or_else(|| named(str::eq_ignore_ascii_case))
    }

    /// A name that [`Self::get`] takes to `limb`. A bone's own may be a role's, or another bone's too.
    pub fn of_limb(&self, limb: usize) -> &str {
        let bones = self.bones.iter().map(|(name, bone)| (name.as_str(), bone));
        let roles = self.roles.iter().map(|(role, bone)| (role.name(), bone));
        let own = bones
            .chain(roles)
            .filter(|(_, bone)| bone.own.contains(limb));
        let is_taken = |name: &&str| self.get(name).is_none_or(|bone| bone.limb != limb);
        own.map(|(name, _)| name)
            .min_by_key(is_taken)
            .unwrap_or_default()
    }

    /// [`Self::get`], with an error that says in which `field` the name stands.
    pub fn find(&self, name: &str, field: impl Display) -> Result<Bone, Refusal> {
        self.get(name).ok_or_else(|| {
            let name = name.trim();
            let bones = self.bones.iter().map(|(name, _)| &**name);
            let known = bones.chain(self.roles.iter().map(|entry| entry.0.name()));
            let nearest = names::nearest(name, known, 3).into_iter();
            let unknown = Refusal::UnknownBone {
                field: field.to_string(),
                name: name.to_owned(),
                nearest: nearest.map(String::from).collect(),
            };
            name.parse().map_or(unknown, Refusal::MissingRole)
        })
    }

    /// Like [`Self::find`] for an entry of a list, where a role that this rig lacks is skipped.
    pub fn find_listed(&self, name: &str, file: &str, list: &str) -> Result<Option<Bone>, Refusal> {
        match self.find(name, format_args!("{file}: `{list}`")) {
            Ok(bone) => Ok(Some(bone)),
            Err(Refusal::MissingRole(_)) => Ok(None),
            Err(other) => Err(other),
        }
    }
}
