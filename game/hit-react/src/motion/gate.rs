//! Decides whether a hit counts, and for how much.

use crate::{
    hit::Refusal,
    profile::{MaxBlendHandling, Profile},
};

/// Ticks do not add up exactly; a hit this close to the end of a wait is on time.
const SLACK: f32 = 1e-4;

/// What the gate needs to know of the character.
#[derive(Clone, Copy, Debug, Default)]
pub struct Situation {
    /// The script's own cooldown, in seconds.
    pub cooldown: f32,
    pub level_of_detail: u32,
    pub running: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    Reaction,
    ImpulseOnly,
}

/// Remembers when each profile last hit.
#[derive(Debug, Default)]
pub struct Gate {
    clock: f64,
    last_hits: Vec<(u64, f64)>,
}

impl Gate {
    pub fn advance(&mut self, dt: f32) {
        self.clock += f64::from(dt);
    }

    /// Judges a hit with the profile known as `id`, changing nothing. A hit that may go ahead
    /// also gets the factor for its impulses.
    pub fn judge(
        &self,
        id: u64,
        profile: &Profile,
        situation: Situation,
    ) -> Result<(Admission, f32), Refusal> {
        let level = situation.level_of_detail;
        if profile.is_too_far(level) {
            return Err(Refusal::TooFar { level });
        }
        let since = |only: Option<u64>| {
            let hits = self
                .last_hits
                .iter()
                .filter(|(other, _)| only.is_none_or(|id| id == *other));
            hits.map(|(_, time)| (self.clock - time) as f32)
                .fold(f32::INFINITY, f32::min)
        };
        let since_same = since(Some(id));
        let remaining = (profile.cooldown - since_same).max(situation.cooldown - since(None));
        if remaining > SLACK {
            return Err(Refusal::CoolingDown { remaining });
        }
        let running = situation.running;
        let admission = match profile.max_blend_handling {
            _ if running < profile.max_active_blends as usize => Admission::Reaction,
            MaxBlendHandling::Disabled => Admission::Reaction,
            MaxBlendHandling::ImpulseOnly => Admission::ImpulseOnly,
            MaxBlendHandling::Blocked => return Err(Refusal::TooMany { running }),
        };
        let mut scalars = profile.subsequent_impulse_scalars.iter();
        let repeat = scalars.find(|scalar| since_same + SLACK < scalar.elapsed_time);
        Ok((
            admission,
            repeat.map_or(1.0, |repeat| repeat.impulse_scalar),
        ))
    }

    /// Notes that a hit went ahead. A refused one starts no cooldown and makes no repeat.
    pub fn record(&mut self, id: u64) {
        self.last_hits.retain(|(other, _)| *other != id);
        self.last_hits.push((id, self.clock));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::profile::RepeatScalar;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn profile(cooldown: f32) -> Profile {
        let mut profile = Profile::default();
        profile.cooldown = cooldown;
        profile.subsequent_impulse_scalars =
            vec![RepeatScalar::new(0.1, 0.35), RepeatScalar::new(0.25, 0.5)];
        profile
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), ..Default::default() })]

        #[test]
        fn a_hit_passes_exactly_when_both_cooldowns_have_and_is_scaled_by_its_own_profiles_last(
            hits in prop::collection::vec((0_u32..200, 0_usize..3), 1..60),
            own in 0_u32..200,
            shared in 0_u32..100,
        ) {
            let seconds = |ms: u32| ms as f32 / 1000.0;
            let (mut gate, mut now, mut last) = (Gate::default(), 0, [None; 3]);
            for (wait, id) in hits {
                gate.advance(seconds(wait));
                now += wait;
                let situation = Situation { cooldown: seconds(shared), ..Default::default() };
                let verdict = gate.judge(id as u64, &profile(seconds(own)), situation);
                let due = last[id].is_none_or(|time| now - time >= own)
                    && last.iter().flatten().all(|time| now - time >= shared);
                prop_assert_eq!(verdict.is_ok(), due);
                if let Ok((_, impulse_scalar)) = verdict {
                    let expected = match last[id].map(|time| now - time) {
                        Some(0..100) => 0.35,
                        Some(100..250) => 0.5,
                        _ => 1.0,
                    };
                    prop_assert_eq!(impulse_scalar, expected);
                    gate.record(id as u64);
                    last[id] = Some(now);
                }
            }
        }

        #[test]
        fn the_cap_and_the_level_of_detail_bite_only_past_their_figures(
            running in 0_usize..6, cap in 1_u32..5, level in 0_u32..5, threshold in 0_u32..5,
        ) {
            let mut profile = profile(0.0);
            profile.max_active_blends = cap;
            profile.lod_threshold = Some(threshold);
            let situation = Situation { running, level_of_detail: level, cooldown: 0.0 };
            for (handling, when_full) in [
                (MaxBlendHandling::Disabled, Ok(Admission::Reaction)),
                (MaxBlendHandling::ImpulseOnly, Ok(Admission::ImpulseOnly)),
                (MaxBlendHandling::Blocked, Err(Refusal::TooMany { running })),
            ] {
                profile.max_blend_handling = handling;
                let expected = match (level > threshold, running >= cap as usize) {
                    (true, _) => Err(Refusal::TooFar { level }),
                    (false, true) => when_full,
                    (false, false) => Ok(Admission::Reaction),
                };
                let verdict = Gate::default().judge(0, &profile, situation);
                prop_assert_eq!(verdict.map(|(admission, _)| admission), expected);
            }
        }
    }
}
