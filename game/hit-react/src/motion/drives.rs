//! Running reactions, and what they ask of each limb when they are combined.

use super::resolve::{Mask, ResolvedProfile};
use crate::{
    profile::{Limit, Muscle},
    skeleton::LimbSet,
};
use std::sync::Arc;

/// A weight with nothing to chase becomes exactly 0 below this.
const ASLEEP: f32 = 0.001;
/// How long a reaction takes to fade once its character is too far away, in seconds.
const LOD_FADE: f32 = 0.25;

#[derive(Debug)]
struct Reaction {
    source: Arc<ResolvedProfile>,
    limbs: LimbSet,
    elapsed: f32,
    /// From 1 to 0, once the character has gone out of the profile's range.
    fade: f32,
}

/// How one limb is driven.
#[derive(Clone, Copy, Debug, Default)]
pub struct Drive {
    /// Physics' share of its pose, from 0 to 1.
    pub weight: f32,
    pub muscle: Muscle,
    /// `None` keeps the ragdoll's own limits.
    pub limit: Option<Limit>,
    /// The weight that it chases, and how quickly, per second.
    target: f32,
    rate: f32,
}

/// All the reactions of one character.
#[derive(Debug, Default)]
pub struct Drives {
    reactions: Vec<Reaction>,
    pub limbs: Vec<Drive>,
    /// The limbs that have a weight, or are about to.
    pub simulated: LimbSet,
}

impl Drives {
    pub fn new(limbs: usize) -> Self {
        Self {
            limbs: vec![Drive::default(); limbs],
            ..Self::default()
        }
    }

    /// The newest reaction's muscles and limits hold for the whole body.
    pub fn start(&mut self, source: Arc<ResolvedProfile>, limbs: LimbSet) {
        for (index, drive) in self.limbs.iter_mut().enumerate() {
            (drive.muscle, drive.limit) = (source.muscles[index], source.limits[index]);
        }
        self.simulated |= limbs;
        self.reactions.push(Reaction {
            source,
            limbs,
            elapsed: 0.0,
            fade: 1.0,
        });
    }

    pub fn running(&self) -> usize {
        self.reactions.len()
    }

    pub fn is_asleep(&self) -> bool {
        self.reactions.is_empty() && self.simulated.is_empty()
    }

    /// Ends every reaction. The weights still take their time to follow.
    pub fn cancel(&mut self) {
        self.reactions.clear();
    }

    /// Drops everything at once, for when something else takes over the pose.
    pub fn reset(&mut self) {
        self.cancel();
        self.limbs.fill(Drive::default());
        self.simulated = LimbSet::EMPTY;
    }

    /// Runs each reaction's envelope on.
    pub fn advance(&mut self, dt: f32, level_of_detail: u32) {
        self.reactions.retain_mut(|reaction| {
            let profile = reaction.source.profile();
            reaction.elapsed += dt;
            if profile.is_too_far(level_of_detail) || reaction.fade < 1.0 {
                reaction.fade -= dt / LOD_FADE;
            }
            reaction.elapsed < profile.total_time() && reaction.fade > 0.0
        });
    }

    /// Moves each weight towards the largest that any reaction asks for, times `toggle`.
    pub fn combine(&mut self, character: &Mask, toggle: f32, dt: f32) {
        let masks = self
            .reactions
            .iter()
            .map(|reaction| reaction.source.mask.disabled);
        let disabled = masks.fold(character.disabled, |all, one| all | one);
        let mut claimed = LimbSet::EMPTY;
        self.limbs.iter_mut().for_each(|limb| limb.target = 0.0);
        for reaction in &self.reactions {
            let profile = reaction.source.profile();
            let envelope = profile.target_weight(reaction.elapsed) * reaction.fade;
            for index in reaction.limbs.without(disabled) {
                let scalar = reaction.source.mask.scalar(index) * character.scalar(index);
                let target = (envelope * scalar).min(1.0) * toggle;
                let limb = &mut self.limbs[index];
                if target >= limb.target {
                    (limb.target, limb.rate) = (target, profile.bone_blend_rate);
                }
                claimed.insert(index);
            }
        }
        self.simulated = claimed;
        for (index, limb) in self.limbs.iter_mut().enumerate() {
            if limb.weight != limb.target {
                limb.weight += (limb.target - limb.weight) * (1.0 - (-limb.rate * dt).exp());
            }
            if limb.weight >= ASLEEP {
                self.simulated.insert(index);
            } else if !claimed.contains(index) {
                limb.weight = 0.0;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        motion::tests::{chain, resolved},
        profile::{Curve, Profile, Stage},
    };
    use proptest::{prelude::*, test_runner::RngSeed};
    use strum::VariantNames;

    fn any_profile() -> impl Strategy<Value = Profile> {
        let time = || prop_oneof![Just(0.0_f32), 0.01_f32..0.6];
        let curve =
            || prop::sample::select(Curve::VARIANTS).prop_map(|n| n.parse::<Curve>().unwrap());
        let stage = || (time(), curve()).prop_map(|(time, curve)| Stage::new(time, curve));
        (
            stage(),
            0.01_f32..0.3,
            stage(),
            0.05_f32..=1.0,
            2.0_f32..60.0,
        )
            .prop_map(|(blend_in, hold, blend_out, weight, rate)| {
                let mut profile = Profile::default();
                (profile.blend_in, profile.blend_out) = (blend_in, blend_out);
                profile.blend_hold_time = hold;
                (profile.max_blend_weight, profile.bone_blend_rate) = (weight, rate);
                profile
            })
    }

    fn tick(reactions: &mut Drives, dt: f32) {
        reactions.advance(dt, 0);
        reactions.combine(&Mask::default(), 1.0, dt);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(3), ..Default::default() })]

        #[test]
        fn the_envelope_rises_holds_and_falls_within_its_total_time(
            profile in any_profile(), a in 0.0_f32..1.0, b in 0.0_f32..1.0,
        ) {
            let (early, late) = (a.min(b), a.max(b));
            let at = |time| profile.target_weight(time);
            let (rise, fall) = (profile.blend_in.time, profile.blend_out.time);
            let held = rise + profile.blend_hold_time;
            prop_assert!(at(rise * early) <= at(rise * late) + 1e-6);
            prop_assert_eq!(at(rise + profile.blend_hold_time * 0.5), profile.max_blend_weight);
            prop_assert!(at(held + fall * early) + 1e-6 >= at(held + fall * late));
            prop_assert!((0.0..=profile.max_blend_weight).contains(&at(profile.total_time() * a)));
            prop_assert_eq!(at(profile.total_time()), 0.0);
            prop_assert!(profile.blend_in.curve.at(0.0).abs() < 1e-6);
            prop_assert!((profile.blend_in.curve.at(1.0) - 1.0).abs() < 1e-6);
        }

        #[test]
        fn a_weight_follows_the_formula_and_ends_at_exactly_zero(
            profile in any_profile(), dt in 0.004_f32..0.05,
        ) {
            let mut reactions = Drives::new(2);
            reactions.start(resolved(&chain(), profile.clone()), LimbSet::one(1));
            let (mut time, mut expected) = (0.0, 0.0);
            while !reactions.is_asleep() {
                tick(&mut reactions, dt);
                time += dt;
                let share = 1.0 - (-profile.bone_blend_rate * dt).exp();
                expected += (profile.target_weight(time) - expected) * share;
                prop_assert!((reactions.limbs[1].weight - expected).abs() <= ASLEEP);
                prop_assert_eq!(reactions.limbs[0].weight, 0.0);
                prop_assert!(time < profile.total_time() + 7.0 / profile.bone_blend_rate + 2.0 * dt);
            }
            prop_assert_eq!(reactions.limbs[1].weight, 0.0);
        }

        #[test]
        fn a_second_reaction_never_lowers_a_weight_or_takes_it_past_the_larger_maximum(
            first in any_profile(), mut second in any_profile(), delay in 0_usize..40,
        ) {
            second.bone_blend_rate = first.bone_blend_rate;
            let most = first.max_blend_weight.max(second.max_blend_weight);
            let (first, second) = (resolved(&chain(), first), resolved(&chain(), second));
            let [mut alone, mut both] = [Drives::new(1), Drives::new(1)];
            alone.start(first.clone(), LimbSet::one(0));
            both.start(first, LimbSet::one(0));
            for step in 0..120 {
                if step == delay {
                    both.start(second.clone(), LimbSet::one(0));
                }
                tick(&mut alone, 1.0 / 60.0);
                tick(&mut both, 1.0 / 60.0);
                prop_assert!((alone.limbs[0].weight - 1e-6..=most + 1e-6).contains(&both.limbs[0].weight));
            }
        }
    }
}
