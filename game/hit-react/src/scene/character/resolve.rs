//! From the names in a hit and in the settings to the limbs that react.

use super::{Character, Rules};
use crate::{
    hit::{Hit, Refusal},
    motion::resolve::ResolvedHit,
    scene::{impacts::Impact, library::Source, settings::Settings},
};
use knockabout_support::FileError;

impl Character {
    pub(super) fn find_limb(&self, hit: &Hit) -> Result<usize, Refusal> {
        Ok(self
            .body
            .skeleton
            .names
            .find(&hit.bone, "the hit's `bone`")?
            .limb)
    }

    pub(super) fn resolve(
        &self,
        settings: &Settings,
        hit: &Hit,
        limb: usize,
        impact: Option<&Impact>,
    ) -> Result<ResolvedHit, Refusal> {
        let skeleton = &self.body.skeleton;
        let assigned = impact
            .and(settings.impacts.profile.as_ref())
            .or(hit.resource());
        if assigned.is_none() && hit.profile.is_empty() {
            let fault = "is empty; name a profile, since one from `with_profile` is not serialised";
            return Err(FileError::new("the hit's `profile`".as_ref(), fault).into());
        }
        let source = assigned.map_or(Source::Named(&hit.profile), Source::Assigned);
        let (mut library, bone_data) = (self.cache.library.lock(), hit.bone_data.as_deref());
        let profile = library.profile(&self.resources, skeleton, source, bone_data)?;
        ResolvedHit::new(skeleton, profile, hit, limb)
    }

    pub(super) fn start_reaction(
        &mut self,
        settings: &Settings,
        hit: &mut ResolvedHit,
    ) -> Result<(), Refusal> {
        self.refresh_mask(settings);
        let blacklist = self.with_rules(settings, |rules| rules.blacklist());
        self.flinch.start(&self.body.skeleton, hit, blacklist)
    }

    /// Takes up the script's bone data, and any change to its file.
    pub(super) fn refresh_mask(&mut self, settings: &Settings) {
        self.bone_data = settings.bone_data.cloned();
        self.flinch.mask = self.with_rules(settings, |rules| rules.mask());
    }

    pub(super) fn with_rules<R>(
        &mut self,
        settings: &Settings,
        ask: impl FnOnce(&mut Rules) -> R,
    ) -> R {
        ask(&mut Rules {
            skeleton: &self.body.skeleton,
            settings,
            resources: &self.resources,
            library: &mut self.cache.library.lock(),
            mistakes: &mut self.mistakes,
        })
    }
}
