//! Solver groups that let some of a fall's limbs pass through each other, and through nothing else.
//!
//! Each limb takes a bit as its membership, and filters out the bits of the limbs that it ignores.
//! The game's colliders use the same 32 bits, so the limbs take those that the game leaves free.

use crate::skeleton::LimbSet;
use fyrox::scene::collider::{BitMask, InteractionGroups};

/// Limbs take at most this many bits between them.
const MOST_DEALT: usize = 24;

/// Both masks are 0 if the game's groups leave no way to tell limbs apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Palette {
    /// No limb filters these out, and each of the game's colliders is a member of one.
    kept: u32,
    /// Every limb is a member of these, and each of the game's filters lets one through.
    shared: u32,
}

impl Default for Palette {
    fn default() -> Self {
        Self::around(&[])
    }
}

/// Whether a collider with these groups meets one with the default groups.
fn is_solid(groups: &InteractionGroups) -> bool {
    groups.memberships.0 != 0 && groups.filter.0 != 0
}

impl Palette {
    const FULL: Self = Self { kept: 0, shared: 0 };

    /// A palette whose limbs meet colliders with any of these groups.
    pub fn around(games: &[InteractionGroups]) -> Self {
        let (kept, shared) = (0, 1);
        let mut needs = vec![(u32::MAX, kept)];
        for groups in games.iter().filter(|groups| is_solid(groups)) {
            needs.push((groups.memberships.0, kept));
            needs.extend((groups.filter.0 != u32::MAX).then_some((groups.filter.0, shared)));
        }
        // Those with the least choice go first.
        needs.sort_by_key(|(mask, _)| mask.count_ones());
        let mut taken = [0_u32; 2];
        for (mask, side) in needs {
            if mask & taken[side] == 0 {
                let Some(bit) = (mask & !taken[1 - side]).checked_ilog2() else {
                    return Self::FULL;
                };
                taken[side] |= 1 << bit;
            }
        }
        Self {
            kept: taken[kept],
            shared: taken[shared],
        }
    }

    /// Whether its limbs meet a collider with these groups, if any default collider would.
    pub fn meets(&self, groups: &InteractionGroups) -> bool {
        let passes = groups.filter.0 == u32::MAX || groups.filter.0 & self.shared != 0;
        *self == Self::FULL
            || !is_solid(groups)
            || (passes && groups.memberships.0 & self.kept != 0)
    }

    /// The groups of a limb that passes through the `ignored` ones.
    pub fn groups(&self, limb: usize, ignored: LimbSet) -> InteractionGroups {
        let bits = (0..32).map(|bit| 1_u32 << bit);
        let free = bits
            .filter(|bit| bit & (self.kept | self.shared) == 0)
            .take(MOST_DEALT);
        let bit = |limb: usize| free.clone().cycle().nth(limb);
        let Some(own) = bit(limb).filter(|_| *self != Self::FULL) else {
            return InteractionGroups::default();
        };
        let filtered = ignored
            .iter()
            .filter_map(bit)
            .fold(self.shared, |all, bit| all | bit);
        InteractionGroups::new(BitMask(own | self.shared), BitMask(!filtered))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use knockabout_support::scene::shape::groups_meet;
    use proptest::{prelude::*, test_runner::RngSeed};

    fn mask() -> impl Strategy<Value = BitMask> {
        let bit = || (0_u32..32).prop_map(|bit| 1_u32 << bit);
        prop_oneof![
            Just(u32::MAX),
            bit(),
            bit().prop_map(|bit| !bit),
            any::<u32>()
        ]
        .prop_map(BitMask)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), ..Default::default() })]

        #[test]
        fn a_limb_meets_all_of_the_games_colliders_and_only_the_limbs_that_it_does_not_ignore(
            games in prop::collection::vec((mask(), mask()), 0..6),
            ignored in any::<u128>(),
            limb in 0_usize..128,
        ) {
            let games: Vec<_> = games.into_iter().map(|(m, f)| InteractionGroups::new(m, f)).collect();
            let palette = Palette::around(&games);
            let ignored: LimbSet = (0..128).filter(|other| ignored >> other & 1 == 1).collect();
            for game in games.iter().chain([&InteractionGroups::default()]) {
                prop_assert!(groups_meet(palette.groups(limb, ignored), *game) && palette.meets(game));
            }
            let meets = |other| groups_meet(palette.groups(0, LimbSet::one(1)), palette.groups(other, LimbSet::EMPTY));
            prop_assert!(meets(2));
            prop_assert_eq!(meets(1), palette == Palette::FULL);
        }
    }
}
