//! A set of limbs, by index.

use fyrox::core::visitor::prelude::*;
use std::ops::{BitAnd, BitOr, BitOrAssign};

/// Iterating gives the indices in rising order, so parents come before their children.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LimbSet(u128);

impl LimbSet {
    pub const CAPACITY: usize = u128::BITS as usize;
    pub const EMPTY: Self = Self(0);

    pub fn one(limb: usize) -> Self {
        Self(1 << limb)
    }

    pub fn insert(&mut self, limb: usize) {
        *self |= Self::one(limb);
    }

    pub fn contains(self, limb: usize) -> bool {
        self.0 >> limb & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> Indices {
        Indices(self.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Visit for LimbSet {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        let mut halves = [self.0 as u64, (self.0 >> 64) as u64];
        halves.visit(name, visitor)?;
        self.0 = u128::from(halves[0]) | u128::from(halves[1]) << 64;
        Ok(())
    }
}

/// The indices of a set's limbs.
pub struct Indices(u128);

impl IntoIterator for LimbSet {
    type Item = usize;
    type IntoIter = Indices;

    fn into_iter(self) -> Indices {
        self.iter()
    }
}

impl Iterator for Indices {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let first = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(first)
    }
}

impl DoubleEndedIterator for Indices {
    fn next_back(&mut self) -> Option<usize> {
        let last = self.0.checked_ilog2()? as usize;
        self.0 ^= 1 << last;
        Some(last)
    }
}

impl FromIterator<usize> for LimbSet {
    fn from_iter<I: IntoIterator<Item = usize>>(limbs: I) -> Self {
        limbs
            .into_iter()
            .fold(Self::EMPTY, |set, limb| set | Self::one(limb))
    }
}

impl BitOr for LimbSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for LimbSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for LimbSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
