//! From a hit to a running reaction, a knock-down, or a refusal.

use super::Character;
use crate::{
    event::EventKind,
    hit::{Hit, Impulse, Outcome, Refusal},
    motion::{
        gate::{Admission, Situation},
        resolve::ResolvedHit,
    },
    scene::{impacts::Impact, settings::Settings},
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

    fn admit(
        &mut self,
        settings: &Settings,
        mut hit: ResolvedHit,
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
        let profile_id = file.id;
        let (admission, impulse_scalar) = self.gate.judge(profile_id, &file.data, situation)?;
        let mut outcome = Outcome::Pushed;
        if admission == Admission::Reaction && !is_down {
            self.start_reaction(settings, &mut hit)?;
            let (bone, by) = (self.body.bone(full.limb), impact.map(|impact| impact.by));
            self.events.push(EventKind::Started { bone, by });
            outcome = Outcome::Started { impulse_scalar };
        }
        self.gate.record(profile_id);
        self.pending.push(hit.impulses.scaled(impulse_scalar));
        Ok(outcome)
    }
}
