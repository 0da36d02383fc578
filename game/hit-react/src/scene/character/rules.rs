//! Resolves the settings that name bones, clips and files, and says what is wrong with them.

use crate::{
    hit::Refusal,
    motion::resolve::Mask,
    scene::{
        clips,
        library::{Library, Source},
        settings::Settings,
    },
    skeleton::{LimbSet, Skeleton},
};
use knockabout_support::prelude::*;
use std::sync::Arc;

/// Start-up, each hit and the checks all ask these, so they cannot disagree.
pub struct Rules<'a> {
    pub skeleton: &'a Arc<Skeleton>,
    pub settings: &'a Settings<'a>,
    pub resources: &'a ResourceManager,
    pub library: &'a mut Library,
    pub mistakes: &'a mut Vec<String>,
}

impl Rules<'_> {
    fn note<T>(&mut self, result: Result<T, impl ToString>) -> Option<T> {
        result
            .map_err(|mistake| self.mistakes.push(mistake.to_string()))
            .ok()
    }

    /// A file that is still on its way is no mistake.
    fn note_unless_late<T>(&mut self, result: Result<T, Refusal>) -> Option<T> {
        match result {
            Err(Refusal::Loading { .. }) => None,
            result => self.note(result),
        }
    }

    pub fn blacklist(&mut self) -> LimbSet {
        let (names, mut limbs) = (&self.skeleton.names, LimbSet::EMPTY);
        // The default list names a root, and many rigs have no such bone.
        let counts =
            |name: &&String| !name.eq_ignore_ascii_case("root") || names.get(name).is_some();
        for name in self.settings.blacklist.iter().filter(counts) {
            let bone = self.note(names.find_listed(name, "the script", "blacklist"));
            limbs |= bone.flatten().map_or(LimbSet::EMPTY, |bone| bone.own);
        }
        limbs
    }

    /// What the script's own bone data does.
    pub fn mask(&mut self) -> Mask {
        let (names, mut mask) = (&self.skeleton.names, Mask::default());
        if let Some(assigned) = self.settings.bone_data.map(Source::Assigned) {
            let file = self.library.bone_data.get(self.resources, assigned);
            if let Some(file) = self.note_unless_late(file) {
                self.note(mask.add(names, &file.data.bone_overrides, &file.name));
            }
        }
        mask
    }

    /// Notes every mistake in the settings.
    pub fn check(&mut self, graph: &Graph, root: Handle<Node>) {
        self.blacklist();
        self.mask();
        for clip in self.settings.knock_down.clips() {
            self.note(clips::find(graph, root, clip));
        }
        let profile = self.settings.impacts.profile.as_ref();
        if let Some(profile) = profile.filter(|own| own.is_ok()).map(Source::Assigned) {
            let resolved = self
                .library
                .profile(self.resources, self.skeleton, profile, None);
            self.note_unless_late(resolved);
        }
    }
}
