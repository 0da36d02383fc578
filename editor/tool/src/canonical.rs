//! One text for all the files that mean the same.

use crate::Failure;
use hit_react::{BoneData, Constraints, Muscles, Profile, Role};
use knockabout_support::Document;
use whalium::ProjectSettings;

pub trait Canonical: Document + Clone {
    /// Each place where the file names a role or a bone.
    fn bones(&mut self) -> Vec<&mut String>;

    /// The file with every field written out, and each role in its own letter case.
    fn canonical(&self) -> Result<String, Failure> {
        let mut document = self.clone();
        for name in document.bones() {
            if let Ok(role) = name.trim().parse::<Role>() {
                *name = role.name().into();
            }
        }
        Ok(document.to_ron()?)
    }
}

impl Canonical for Profile {
    fn bones(&mut self) -> Vec<&mut String> {
        let remaps = self.remap_simulated_bones.iter_mut();
        let remaps = remaps.flat_map(|remap| [&mut remap.from, &mut remap.to]);
        let overrides = self.bone_overrides.iter_mut().map(|entry| &mut entry.bone);
        remaps.chain(overrides).collect()
    }
}

impl Canonical for BoneData {
    fn bones(&mut self) -> Vec<&mut String> {
        let entries = self.bone_overrides.iter_mut();
        entries.map(|entry| &mut entry.bone).collect()
    }
}

impl Canonical for Muscles {
    fn bones(&mut self) -> Vec<&mut String> {
        self.bones.iter_mut().map(|entry| &mut entry.bone).collect()
    }
}

impl Canonical for Constraints {
    fn bones(&mut self) -> Vec<&mut String> {
        self.bones.iter_mut().map(|entry| &mut entry.bone).collect()
    }
}

impl Canonical for ProjectSettings {
    fn bones(&mut self) -> Vec<&mut String> {
        Vec::new()
    }
}
