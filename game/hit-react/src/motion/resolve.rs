//! From the names in files and hits to a skeleton's limbs.

use super::impulses::Impulses;
use crate::{
    hit::{Hit, Refusal},
    profile::{BoneData, BoneOverride, Constraints, Limit, Muscle, Muscles, Profile},
    skeleton::{LimbSet, Names, Skeleton},
};
use std::sync::Arc;

/// One revision of a file. A change to the file makes a new one.
#[derive(Debug, Default, PartialEq)]
pub struct File<T> {
    /// The same for every revision and every name of one file.
    pub id: u64,
    /// For messages.
    pub name: String,
    pub data: T,
}

/// The files that one reaction uses.
#[derive(Debug, Default, PartialEq)]
pub struct ProfileFiles {
    pub profile: Arc<File<Profile>>,
    pub bone_data: Option<Arc<File<BoneData>>>,
    pub muscles: Option<Arc<File<Muscles>>>,
    pub constraints: Option<Arc<File<Constraints>>>,
}

/// What a list of overrides does to each limb.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mask {
    /// Sets of limbs, each with a factor for their weight.
    scalars: Vec<(LimbSet, f32)>,
    pub disabled: LimbSet,
}

impl Mask {
    /// Adds the overrides of `file`.
    pub fn add(
        &mut self,
        names: &Names,
        overrides: &[BoneOverride],
        file: &str,
    ) -> Result<(), Refusal> {
        for entry in overrides {
            if let Some(bone) = names.find_listed(&entry.bone, file, "bone_overrides")? {
                let limbs = bone.covers(entry.include_self);
                if entry.disable_physics {
                    self.disabled |= limbs;
                } else {
                    self.scalars.push((limbs, entry.blend_weight_scalar));
                }
            }
        }
        Ok(())
    }

    /// The limbs that it keeps on the animation.
    pub fn still(&self) -> LimbSet {
        let zeroed = self.scalars.iter().filter(|(_, scalar)| *scalar == 0.0);
        zeroed.fold(self.disabled, |all, (limbs, _)| all | *limbs)
    }

    pub fn scalar(&self, limb: usize) -> f32 {
        let applying = self
            .scalars
            .iter()
            .filter(|(limbs, _)| limbs.contains(limb));
        applying.map(|(_, scalar)| scalar).product()
    }
}

/// A profile, limb by limb. It is made once for each skeleton and revision.
#[derive(Debug, Default)]
pub struct ResolvedProfile {
    pub files: ProfileFiles,
    pub mask: Mask,
    pub muscles: Vec<Muscle>,
    /// `None` keeps the ragdoll's own limits.
    pub limits: Vec<Option<Limit>>,
    /// Each limb that is hit, and the one that is simulated in its place.
    remaps: Vec<(usize, usize)>,
}

impl ResolvedProfile {
    pub fn new(skeleton: &Skeleton, files: ProfileFiles) -> Result<Self, Refusal> {
        let (names, profile) = (&skeleton.names, &files.profile);
        let mut remaps = Vec::new();
        for remap in &profile.data.remap_simulated_bones {
            let find = |name| names.find_listed(name, &profile.name, "remap_simulated_bones");
            if let (Some(from), Some(to)) = (find(&remap.from)?, find(&remap.to)?) {
                remaps.push((from.limb, to.limb));
            }
        }
        let mut mask = Mask::default();
        mask.add(names, &profile.data.bone_overrides, &profile.name)?;
        if let Some(file) = &files.bone_data {
            mask.add(names, &file.data.bone_overrides, &file.name)?;
        }
        let mut muscles = vec![Muscle::default(); skeleton.limbs.len()];
        if let Some(File { name, data, .. }) = files.muscles.as_deref() {
            muscles.fill(data.default);
            for entry in &data.bones {
                set_below(names, name, &entry.bone, &mut muscles, entry.muscle)?;
            }
        }
        let mut limits = vec![None; skeleton.limbs.len()];
        if let Some(File { name, data, .. }) = files.constraints.as_deref() {
            limits.fill(Some(data.default));
            for entry in &data.bones {
                set_below(names, name, &entry.bone, &mut limits, Some(entry.limit))?;
            }
        }
        Ok(Self {
            files,
            mask,
            muscles,
            limits,
            remaps,
        })
    }

    pub fn profile(&self) -> &Profile {
        &self.files.profile.data
    }
}

/// Sets the value of a bone that `file` lists, and of those below it.
fn set_below<T: Copy>(
    names: &Names,
    file: &str,
    bone: &str,
    values: &mut [T],
    value: T,
) -> Result<(), Refusal> {
    let bone = names.find_listed(bone, file, "bones")?;
    let limbs = bone.into_iter().flat_map(|bone| bone.covers(true));
    limbs.for_each(|limb| values[limb] = value);
    Ok(())
}

/// A hit with its names resolved, which has yet to pass the gate.
pub struct ResolvedHit {
    pub profile: Arc<ResolvedProfile>,
    /// The limbs that it would simulate, before overrides.
    pub limbs: LimbSet,
    /// Those that join in if the trunk takes a share.
    pub upper_body: LimbSet,
    pub impulses: Impulses,
}

impl ResolvedHit {
    /// `limb` is the limb that the hit's bone falls on.
    pub fn new(
        skeleton: &Skeleton,
        profile: Arc<ResolvedProfile>,
        hit: &Hit,
        limb: usize,
    ) -> Result<Self, Refusal> {
        let remap = profile
            .remaps
            .iter()
            .find(|&&(from, to)| from == limb && to != limb);
        let top = remap.map_or(limb, |(_, to)| *to);
        let left_out = (!hit.include_self).then_some(top).into_iter().collect();
        let mut impulses = Impulses::of(hit, skeleton, limb)?;
        let mut upper_body = LimbSet::EMPTY;
        let trunk_share = profile.profile().trunk_share;
        if trunk_share > 0.0 && hit.include_self && hit.linear.is_some() {
            (impulses.trunk_share, upper_body) = (trunk_share, skeleton.upper_body());
        }
        Ok(Self {
            profile,
            limbs: skeleton.limbs[top].subtree.without(left_out),
            upper_body,
            impulses,
        })
    }
}
