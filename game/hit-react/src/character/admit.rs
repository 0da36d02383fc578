//! From a hit to a running reaction, a knock-down, or a refusal.

use super::Character;
use crate::{
    EventKind, Hit, HitReact, Impulse, Outcome, Posture, Profile, Refusal,
    body::LimbSet,
    gate::{Admission, Situation},
    impact::Impact,
    reaction::Mask,
    strike::Strike,
};
use fyrox::{
    core::pool::Handle,
    scene::{graph::Graph, node::Node},
};
use knockabout_support::script::sane;

/// A game that keeps making new mistakes must not fill the log, or memory.
const MOST_MISTAKES: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Refresh {
    /// Also takes up a change to the file.
    Always,
    IfReplaced,
}

/// Where a hit came from.
#[derive(Clone, Copy)]
enum Cause {
    Call,
    /// A body, with its momentum in N·s.
    Impact(Handle<Node>, f32),
}

impl Character {
    pub fn hit(&mut self, script: &HitReact, hit: &Hit) -> Result<Outcome, Refusal> {
        let strike = hit.check().and_then(|()| {
            let limb = self
                .body
                .names
                .find(&hit.bone, || "the hit's `bone`".into())?
                .limb;
            let profile = self.library.named(&hit.profile)?;
            Strike::resolve(&self.body, &mut self.library, profile, hit, limb)
        });
        let result = strike.and_then(|strike| self.admit(script, strike, Cause::Call));
        result.inspect_err(|refusal| self.refuse(refusal))
    }

    pub(super) fn answer_impacts(&mut self, script: &HitReact, graph: &mut Graph, dt: f32) {
        let settings = &*script.impacts;
        if !settings.enabled {
            return;
        }
        self.impacts
            .look(graph, &self.body, &self.here, settings, dt);
        while let Some(Impact {
            by,
            limb,
            point,
            push,
            momentum,
        }) = self.impacts.found.pop()
        {
            let push = push * sane(settings.impulse_scalar, 0.0, 10.0, 2.5);
            let hit = Hit::default().linear(Impulse::Momentum(push)).at(point);
            let profile = match &settings.profile {
                Some(profile) => self.library.assigned::<Profile>(profile),
                None => self.library.named(&hit.profile),
            };
            let result = (profile.map_err(Refusal::from))
                .and_then(|profile| {
                    Strike::resolve(&self.body, &mut self.library, profile, &hit, limb)
                })
                .and_then(|strike| self.admit(script, strike, Cause::Impact(by, momentum)));
            if let Err(refusal) = result {
                self.refuse(&refusal);
            }
        }
    }

    fn admit(
        &mut self,
        script: &HitReact,
        strike: Strike,
        cause: Cause,
    ) -> Result<Outcome, Refusal> {
        script.check_switched_on()?;
        let Strike {
            profile,
            limbs,
            mask,
            joints,
            blow,
        } = strike;
        let (by, strength) = match cause {
            Cause::Call => (
                None,
                blow.scaled(1.0).strength(&self.body, self.here.pelvis),
            ),
            Cause::Impact(body, momentum) => (Some(body), momentum),
        };
        // A blow that fells it is not lost to the cooldown of a lesser one.
        let is_down = self.fall.posture() == Posture::Down;
        if !is_down
            && script
                .knock_down
                .strength
                .is_some_and(|limit| strength >= limit)
        {
            self.fall.request_fall();
            self.blows.push(blow.scaled(1.0));
            return Ok(Outcome::KnockedDown);
        }
        let situation = Situation {
            cooldown: sane(*script.cooldown, 0.0, 3600.0, 0.0),
            level_of_detail: self.level_of_detail,
            running: self.reactions.running(),
        };
        let pass = self.gate.judge(profile.id, &profile.data, situation)?;
        let mut outcome = Outcome::Pushed;
        if pass.admission == Admission::Reaction && !is_down {
            self.refresh_own_mask(script, Refresh::Always);
            let limbs = limbs.without(self.blacklisted(script));
            let limbs: LimbSet = limbs
                .iter()
                .filter(|&limb| mask.scalar(limb) > 0.0)
                .collect();
            if limbs
                .without(mask.disabled | self.own_mask.1.disabled)
                .is_empty()
                || profile.data.max_blend_weight == 0.0
            {
                return Err(Refusal::NothingToSimulate);
            }
            for (state, joint) in self.simulation.states.iter_mut().zip(joints.0) {
                (state.muscle, state.limit) = joint;
            }
            self.reactions.start(profile.data, limbs, mask);
            self.events.push(EventKind::Started {
                bone: self.body.limbs[blow.limb].nodes.bone,
                by,
            });
            outcome = Outcome::Started {
                impulse_scalar: pass.impulse_scalar,
            };
        }
        self.gate.record(profile.id);
        self.blows.push(blow.scaled(pass.impulse_scalar));
        Ok(outcome)
    }

    fn blacklisted(&mut self, script: &HitReact) -> LimbSet {
        let mut limbs = LimbSet::EMPTY;
        for name in script.blacklist.iter() {
            match self.body.names.find_listed(name, "the script", "blacklist") {
                Ok(bone) => limbs |= bone.map_or(LimbSet::EMPTY, |bone| bone.own),
                // The default list names it, and many rigs have no such bone.
                Err(_) if name.eq_ignore_ascii_case("root") => {}
                Err(mistake) => self.note_mistake(&mistake),
            }
        }
        limbs
    }

    pub(super) fn refresh_own_mask(&mut self, script: &HitReact, refresh: Refresh) {
        let resource = script
            .bone_data
            .as_ref()
            .filter(|resource| !resource.is_loading());
        let key = resource.map(|resource| resource.key());
        if key == self.own_mask.0 && refresh == Refresh::IfReplaced {
            return;
        }
        let mut mask = Mask::default();
        let applied = resource.map_or(Ok(()), |resource| {
            let file = self.library.assigned(resource)?;
            self.body
                .names
                .apply(&file.data.bone_overrides, &file.name, &mut mask)
        });
        self.own_mask = (key, mask);
        if let Err(mistake) = applied {
            self.note_mistake(&mistake);
        }
    }

    fn refuse(&mut self, refusal: &Refusal) {
        if refusal.is_mistake() {
            self.note_mistake(refusal);
        }
        self.events.push(EventKind::Refused(refusal.clone()));
    }

    fn note_mistake(&mut self, mistake: &Refusal) {
        let text = mistake.to_string();
        if self.mistakes.len() < MOST_MISTAKES
            && self.mistakes.iter().all(|(known, _)| *known != text)
        {
            self.mistakes.push((text, false));
        }
    }
}
