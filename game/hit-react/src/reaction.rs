//! Running reactions, and the weight that each limb takes from them. Arithmetic only.

use crate::{Profile, body::LimbSet, lookahead::Trail};
use std::sync::Arc;

/// A weight with nothing to chase becomes exactly 0 below this.
const ASLEEP: f32 = 0.001;
/// How long a reaction takes to fade once its character is too far away, in seconds.
const LOD_FADE: f32 = 0.25;

/// What a list of overrides does to each limb.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mask {
    /// Sets of limbs, each with a factor for their weight.
    pub scalars: Vec<(LimbSet, f32)>,
    pub disabled: LimbSet,
}

impl Mask {
    pub fn scalar(&self, limb: usize) -> f32 {
        let applying = self
            .scalars
            .iter()
            .filter(|(limbs, _)| limbs.contains(limb));
        applying.map(|(_, scalar)| scalar).product()
    }
}

#[derive(Debug)]
struct Reaction {
    profile: Arc<Profile>,
    limbs: LimbSet,
    mask: Mask,
    elapsed: f32,
    /// From 1 to 0, once the character has gone out of the profile's range.
    fade: f32,
}

#[derive(Clone, Copy, Debug, Default)]
struct Chase {
    weight: f32,
    target: f32,
    rate: f32,
}

/// All the reactions of one character.
#[derive(Debug, Default)]
pub struct Reactions {
    running: Vec<Reaction>,
    limbs: Vec<Chase>,
    simulated: LimbSet,
}

impl Reactions {
    pub fn new(limbs: usize) -> Self {
        Self {
            limbs: vec![Chase::default(); limbs],
            ..Self::default()
        }
    }

    pub fn start(&mut self, profile: Arc<Profile>, limbs: LimbSet, mask: Mask) {
        self.simulated |= limbs;
        self.running.push(Reaction {
            profile,
            limbs,
            mask,
            elapsed: 0.0,
            fade: 1.0,
        });
    }

    pub fn leave_trail(&self, trail: &mut Trail) {
        trail.add(&*self.running);
        trail.add(&*self.limbs);
        for reaction in &self.running {
            trail.add(&*reaction.profile);
        }
    }

    pub fn running(&self) -> usize {
        self.running.len()
    }

    pub fn weight(&self, limb: usize) -> f32 {
        self.limbs[limb].weight
    }

    /// The limbs that have a weight, or are about to.
    pub fn simulated(&self) -> LimbSet {
        self.simulated
    }

    pub fn is_asleep(&self) -> bool {
        self.running.is_empty() && self.simulated.is_empty()
    }

    /// Ends every reaction. The weights still take their time to follow.
    pub fn cancel(&mut self) {
        self.running.clear();
    }

    /// Drops everything at once, for when something else takes over the pose.
    pub fn reset(&mut self) {
        self.cancel();
        self.limbs.fill(Chase::default());
        self.simulated = LimbSet::EMPTY;
    }

    pub fn advance(&mut self, dt: f32, level_of_detail: u32) {
        self.running.retain_mut(|reaction| {
            reaction.elapsed += dt;
            let too_far = reaction
                .profile
                .lod_threshold
                .is_some_and(|t| level_of_detail > t);
            if too_far || reaction.fade < 1.0 {
                reaction.fade -= dt / LOD_FADE;
            }
            reaction.elapsed < reaction.profile.total_time() && reaction.fade > 0.0
        });
    }

    /// Moves each weight towards the largest that any reaction asks for, times `toggle`.
    pub fn chase(&mut self, character: &Mask, toggle: f32, dt: f32) {
        let masks = self.running.iter().map(|reaction| reaction.mask.disabled);
        let disabled = masks.fold(character.disabled, |all, one| all | one);
        let mut claimed = LimbSet::EMPTY;
        self.limbs.iter_mut().for_each(|limb| limb.target = 0.0);
        for reaction in &self.running {
            let envelope = reaction.profile.target_weight(reaction.elapsed) * reaction.fade;
            for index in reaction.limbs.without(disabled) {
                let scalar = reaction.mask.scalar(index) * character.scalar(index);
                let target = (envelope * scalar).min(1.0) * toggle;
                let limb = &mut self.limbs[index];
                if target >= limb.target {
                    limb.target = target;
                    limb.rate = reaction.profile.bone_blend_rate;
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
    use crate::{Curve, Stage};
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

    fn tick(reactions: &mut Reactions, dt: f32) {
        reactions.advance(dt, 0);
        reactions.chase(&Mask::default(), 1.0, dt);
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
            let mut reactions = Reactions::new(2);
            reactions.start(Arc::new(profile.clone()), LimbSet::one(1), Mask::default());
            let (mut time, mut expected) = (0.0, 0.0);
            while !reactions.is_asleep() {
                tick(&mut reactions, dt);
                time += dt;
                let share = 1.0 - (-profile.bone_blend_rate * dt).exp();
                expected += (profile.target_weight(time) - expected) * share;
                prop_assert!((reactions.weight(1) - expected).abs() <= ASLEEP);
                prop_assert_eq!(reactions.weight(0), 0.0);
                prop_assert!(time < profile.total_time() + 7.0 / profile.bone_blend_rate + 2.0 * dt);
            }
            prop_assert_eq!(reactions.weight(1), 0.0);
        }

        #[test]
        fn a_second_reaction_never_lowers_a_weight_or_takes_it_past_the_larger_maximum(
            first in any_profile(), mut second in any_profile(), delay in 0_usize..40,
        ) {
            second.bone_blend_rate = first.bone_blend_rate;
            let most = first.max_blend_weight.max(second.max_blend_weight);
            let (first, second) = (Arc::new(first), Arc::new(second));
            let [mut alone, mut both] = [Reactions::new(1), Reactions::new(1)];
            alone.start(first.clone(), LimbSet::one(0), Mask::default());
            both.start(first, LimbSet::one(0), Mask::default());
            for step in 0..120 {
                if step == delay {
                    both.start(second.clone(), LimbSet::one(0), Mask::default());
                }
                tick(&mut alone, 1.0 / 60.0);
                tick(&mut both, 1.0 / 60.0);
                prop_assert!((alone.weight(0) - 1e-6..=most + 1e-6).contains(&both.weight(0)));
            }
        }
    }
}
