//! From a hit to a running reaction, a knock-down, a death or a refusal.

use super::Character;
use crate::{
    event::EventKind,
    hit::{Hit, Impulse, Outcome, Refusal},
    motion::{
        gate::{Admission, Situation},
        impulses::Impulses,
        resolve::ResolvedHit,
    },
    scene::{
        fall::{Course, Recovery},
        impacts::Impact,
        settings::Settings,
    },
    skeleton::LimbSet,
};
use knockabout_support::prelude::*;

/// A hit that has reached a limb. Its event waits for a graph, in which to find a missing point.
pub struct Strike {
    by: Option<Handle<Node>>,
    impulses: Impulses,
    momentum: Vec3,
    outcome: Result<Outcome, Refusal>,
}

/// A hit waits for its files for this many seconds. Later, nobody would know what it was for.
const PATIENCE: f32 = 1.0;

/// A hit whose files are on their way.
pub struct LateHit {
    hit: Hit,
    impact: Option<Impact>,
    /// In seconds.
    waited: f32,
}

impl Character {
    /// `impact` is what caused the hit, if no call did.
    pub fn hit(
        &mut self,
        settings: &Settings,
        hit: &Hit,
        impact: Option<&Impact>,
    ) -> Result<Outcome, Refusal> {
        self.hit_since(settings, hit, impact, 0.0)
    }

    /// `waited` is how long ago the hit was dealt, in seconds.
    fn hit_since(
        &mut self,
        settings: &Settings,
        hit: &Hit,
        impact: Option<&Impact>,
        waited: f32,
    ) -> Result<Outcome, Refusal> {
        let limb = impact.map_or_else(|| self.find_limb(hit), |impact| Ok(impact.limb));
        self.strike(hit, limb, impact, |own, limb, _, momentum| {
            match own.resolve(settings, hit, limb, impact) {
                Ok(resolved) => own.admit(settings, resolved, momentum, impact),
                Err(Refusal::Loading { .. }) if waited < PATIENCE => {
                    let (hit, impact) = (hit.clone(), impact.copied());
                    own.late.push(LateHit {
                        hit,
                        impact,
                        waited,
                    });
                    Ok(Outcome::Waiting)
                }
                Err(refusal) => Err(refusal),
            }
        })
    }

    /// Tries again the hits whose files had not come. The game hears each result as an event.
    pub(super) fn land_late_hits(&mut self, settings: &Settings, dt: f32) {
        for late in std::mem::take(&mut self.late) {
            drop(self.hit_since(settings, &late.hit, late.impact.as_ref(), late.waited + dt));
        }
    }

    /// It needs no profile, and a role that the character lacks does not save it.
    pub fn kill(&mut self, hit: &Hit) -> Result<Outcome, Refusal> {
        let limb = self.find_limb(hit).or_else(|refusal| {
            if refusal.is_mistake() {
                Err(refusal)
            } else {
                Ok(0)
            }
        });
        self.strike(hit, limb, None, |own, _, impulses, momentum| {
            own.fall.request_thaw();
            own.knock_down();
            // A game often learns from `hit` that this very blow has killed.
            if !own.fall.is_about_to_take(&impulses) {
                own.fall.push(impulses, momentum);
            }
            let before = std::mem::replace(&mut own.fall.orders.recovery, Recovery::Never);
            Ok(if before == Recovery::Never {
                Outcome::Pushed
            } else {
                Outcome::Killed
            })
        })
    }

    /// Starts a fall, which takes the latest hits with it.
    pub fn knock_down(&mut self) {
        self.fall.request_fall(self.whereabouts.velocity);
        self.pending.clear();
        for blow in self.blows.drain() {
            self.fall.push(
                blow,
                blow.momentum(&self.body.skeleton, self.whereabouts.pelvis),
            );
            self.stance.forget_pushes();
            if !self.flinch.moving().is_empty() {
                self.fall.discount_flinch();
            }
        }
    }

    /// Tells the game of a hit on `limb`, whatever `decide` makes of its impulses and its momentum.
    fn strike(
        &mut self,
        hit: &Hit,
        limb: Result<usize, Refusal>,
        impact: Option<&Impact>,
        decide: impl FnOnce(&mut Self, usize, Impulses, Vec3) -> Result<Outcome, Refusal>,
    ) -> Result<Outcome, Refusal> {
        if self.is_disabled() {
            return Err(Refusal::Disabled);
        }
        let result = hit.check().and(limb).and_then(|limb| {
            let impulses = Impulses::of(hit, &self.body.skeleton, limb)?;
            let own = || impulses.momentum(&self.body.skeleton, self.whereabouts.pelvis);
            let momentum = impact.map_or_else(own, |impact| impact.momentum);
            let outcome = decide(self, limb, impulses, momentum);
            let by = impact.map(|impact| impact.by).or(hit.by);
            if outcome != Ok(Outcome::Waiting) {
                self.strikes.push(Strike {
                    by,
                    impulses,
                    momentum,
                    outcome: outcome.clone(),
                });
            }
            outcome
        });
        if let Err(refusal) = &result {
            let mistake = refusal.is_mistake().then(|| refusal.to_string());
            self.mistakes.extend(mistake);
            self.events.push(EventKind::Refused(refusal.clone()));
        }
        result
    }

    /// What has happened since the last call, strikes first.
    pub fn take_events<'a>(&'a mut self, graph: &'a Graph) -> impl Iterator<Item = EventKind> + 'a {
        let body = &self.body;
        let strikes = self.strikes.drain(..).map(move |strike| {
            let (index, limbs) = (strike.impulses.limb, &body.skeleton.limbs);
            let middle = || limbs[index].centre(&body.drawn(graph, index));
            EventKind::Struck {
                by: strike.by,
                bone: body.bone(index),
                role: limbs[index].role,
                point: strike.impulses.point.unwrap_or_else(middle),
                momentum: strike.momentum,
                outcome: strike.outcome,
            }
        });
        strikes.chain(self.events.drain(..))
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
        momentum: Vec3,
        impact: Option<&Impact>,
    ) -> Result<Outcome, Refusal> {
        settings.switched_off.clone().map_or(Ok(()), Err)?;
        match self.fall.orders.course {
            Course::Unchanged => {}
            Course::Freeze => return Err(Refusal::Frozen),
            // The blow that goes with a knock-down is not lost to a cooldown.
            Course::Fall => {
                self.fall.push(hit.impulses, momentum);
                return Ok(Outcome::Pushed);
            }
        }
        // Nor is one that fells it.
        if !self.is_down() {
            let sum_time = ranges::clamped(settings.knock_down, |s| &s.sum_time);
            let strength = self.blows.add(hit.impulses, momentum, sum_time).norm();
            let limit = settings.knock_down.strength;
            if limit.is_some_and(|limit| strength >= limit) || self.is_swept_away(&hit) {
                self.knock_down();
                return Ok(Outcome::KnockedDown);
            }
        }
        let situation = Situation {
            cooldown: settings.cooldown,
            level_of_detail: self.level_of_detail,
            running: self.flinch.drives.running(),
        };
        let file = &hit.profile.files.profile;
        let profile_id = file.id;
        let (admission, impulse_scalar) = self.gate.judge(profile_id, &file.data, situation)?;
        // A reaction may pass the hit on to another limb.
        let (mut outcome, struck) = (Outcome::Pushed, hit.impulses);
        if admission == Admission::Reaction && !self.is_down() {
            let (bone, by) = (
                self.body.bone(hit.impulses.limb),
                impact.map(|impact| impact.by),
            );
            self.start_reaction(settings, &mut hit)?;
            self.events.push(EventKind::Started { bone, by });
            self.was_reacting = true;
            outcome = Outcome::Started { impulse_scalar };
        }
        self.gate.record(profile_id);
        let impulses = hit.impulses.scaled(impulse_scalar);
        if self.is_down() {
            self.fall.push(impulses, momentum * impulse_scalar);
        } else if self.is_flinching() {
            self.pending.push(impulses);
            if self.fall.is_on_its_feet() {
                let blacklist = self.with_rules(settings, |rules| rules.blacklist());
                let still = hit.profile.mask.still() | blacklist.without(LimbSet::one(0));
                let (skeleton, profile) = (&self.body.skeleton, hit.profile.profile());
                let push =
                    struck
                        .scaled(impulse_scalar)
                        .felt(skeleton, self.whereabouts.pelvis, profile);
                (self.stance).push(skeleton, &hit.profile, &push, (&self.flinch, still));
            }
        }
        Ok(outcome)
    }

    /// Whether a hit is too hard for a character that cannot take steps.
    fn is_swept_away(&self, hit: &ResolvedHit) -> bool {
        let (skeleton, profile) = (&self.body.skeleton, hit.profile.profile());
        let push = || {
            hit.impulses
                .felt(skeleton, self.whereabouts.pelvis, profile)
        };
        match self.fall.is_rising() {
            true => push().fells_one_who_rises(),
            false => !skeleton.figure.can_step() && push().is_too_hard(),
        }
    }
}
