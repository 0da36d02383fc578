//! From a hit to a running reaction, a knock-down, or a refusal.

use super::{Character, Rules};
use crate::{
    event::EventKind,
    hit::{Hit, Impulse, Outcome, Refusal},
    motion::{
        gate::{Admission, Situation},
        resolve::ResolvedHit,
    },
    scene::{impacts::Impact, library::Source, settings::Settings},
};
use knockabout_support::documents::ranges;

impl Character {
    /// `impact` is what caused the hit, if no call did.
    pub fn hit(
        &mut self,
        settings: &Settings,
        hit: &Hit,
        impact: Option<&Impact>,
    ) -> Result<Outcome, Refusal> {
        let resolved = self.resolve(settings, hit, impact);
        let result = resolved.and_then(|hit| self.admit(settings, hit, impact));
        if let Err(refusal) = &result {
            let mistake = refusal.is_mistake().then(|| refusal.to_string());
            self.mistakes.extend(mistake);
            self.events.push(EventKind::Refused(refusal.clone()));
        }
        result
    }

    pub(super) fn answer_impacts(&mut self, settings: &Settings) {
        while let Some(impact) = self.impacts.found.pop() {
            let push = impact.push * ranges::clamped(settings.impacts, |s| &s.impulse_scalar);
            let hit = Hit::default().linear(Impulse::Momentum(push));
            // The game hears the result as an event.
            drop(self.hit(settings, &hit.at(impact.point), Some(&impact)));
        }
    }

    fn resolve(
        &self,
        settings: &Settings,
        hit: &Hit,
        impact: Option<&Impact>,
    ) -> Result<ResolvedHit, Refusal> {
        hit.check()?;
        let skeleton = &self.body.skeleton;
        let limb = match impact {
            Some(impact) => impact.limb,
            None => skeleton.names.find(&hit.bone, "the hit's `bone`")?.limb,
        };
        let assigned = impact.and(settings.impacts.profile.as_ref());
        let source = assigned.map_or(Source::Named(&hit.profile), Source::Assigned);
        let (mut library, bone_data) = (self.cache.library.lock(), hit.bone_data.as_deref());
        let profile = library.profile(&self.resources, skeleton, source, bone_data)?;
        ResolvedHit::new(skeleton, profile, hit, limb)
    }

    fn admit(
        &mut self,
        settings: &Settings,
        hit: ResolvedHit,
        impact: Option<&Impact>,
    ) -> Result<Outcome, Refusal> {
        settings.switched_off.clone().map_or(Ok(()), Err)?;
        let (full, is_down) = (hit.impulses.scaled(1.0), self.is_down());
        let own_strength = || full.strength(&self.body.skeleton, self.pelvis);
        let strength = impact.map_or_else(own_strength, |impact| impact.momentum);
        // A hit that fells it is not lost to the cooldown of a lesser one.
        let fells = |limit: f32| strength >= limit;
        if !is_down && settings.knock_down.strength.is_some_and(fells) {
            self.fall.request_fall();
            self.pending.push(full);
            return Ok(Outcome::KnockedDown);
        }
        let situation = Situation {
            cooldown: settings.cooldown,
            level_of_detail: self.level_of_detail,
            running: self.flinch.drives.running(),
        };
        let file = &hit.profile.files.profile;
        let (admission, impulse_scalar) = self.gate.judge(file.id, &file.data, situation)?;
        let mut outcome = Outcome::Pushed;
        if admission == Admission::Reaction && !is_down {
            self.refresh_mask(settings);
            let blacklist = self.with_rules(settings, |rules| rules.blacklist());
            self.flinch.start(&hit, blacklist)?;
            let (bone, by) = (self.body.bone(full.limb), impact.map(|impact| impact.by));
            self.events.push(EventKind::Started { bone, by });
            outcome = Outcome::Started { impulse_scalar };
        }
        self.gate.record(file.id);
        self.pending.push(hit.impulses.scaled(impulse_scalar));
        Ok(outcome)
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
