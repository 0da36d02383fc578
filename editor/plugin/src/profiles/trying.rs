//! The hit with which the preview tries the open file, whatever its kind.

use super::{file::Tunable, open::Open};
use crate::pickers::short_name;
use fyrox::asset::Resource;
use hit_react::{Document, Hit, Profile, shipped};
use std::path::Path;

pub struct Trying {
    pub hit: Hit,
    /// What to call it over the character.
    pub name: String,
    /// The path of the profile that was open last, which other kinds are tried with.
    profile: String,
}

impl Default for Trying {
    fn default() -> Self {
        let profile = shipped::path_of("melee", "hitreact");
        Self {
            hit: Hit::new(&profile, ""),
            name: short_name(&profile).into(),
            profile,
        }
    }
}

impl Trying {
    pub fn follow(&mut self, open: Option<&Open>) {
        let (path, kind) = open.map_or(("", None), |open| {
            (&open.path, Tunable::kind_of(open.path.as_ref()))
        });
        if let Some(Tunable::Profile(_)) = kind {
            path.clone_into(&mut self.profile);
        }
        let (hit, name) = (Hit::new(&self.profile, ""), short_name(&self.profile));
        let linking = |link: fn(&mut Profile) -> &mut Option<String>| {
            let file = Path::new(&self.profile);
            let shipped = || Profile::from_bytes(file, shipped::text_of(file)?.as_bytes()).ok();
            let mut profile = Profile::from_file(file)
                .ok()
                .or_else(shipped)
                .unwrap_or_default();
            *link(&mut profile) = Some(path.into());
            hit.clone().with_profile(Resource::new_embedded(profile))
        };
        let with_file = match kind {
            Some(Tunable::BoneData(_)) => Some(hit.clone().bone_data(path)),
            Some(Tunable::Muscles(_)) => {
                Some(linking(|profile| &mut profile.physical_anim_profile))
            }
            Some(Tunable::Constraints(_)) => {
                Some(linking(|profile| &mut profile.constraint_profile))
            }
            _ => None,
        };
        (self.hit, self.name) = match with_file {
            Some(hit) => (hit, format!("{name} with {}", short_name(path))),
            None => (hit, name.into()),
        };
    }
}
