//! Splits an arm or a leg into its three parts.

use super::{
    hints::{Hint, Side},
    tree::{Tree, best},
};
use crate::role::Role;

/// A joint that is bent by more than this at rest, in radians, is a real one and no twist bone.
const BENT: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Arm,
    Leg,
}

impl Kind {
    pub fn roles(self, side: Side) -> [Role; 3] {
        match (self, side) {
            (Self::Arm, Side::Left) => [Role::UpperarmL, Role::LowerarmL, Role::HandL],
            (Self::Arm, Side::Right) => [Role::UpperarmR, Role::LowerarmR, Role::HandR],
            (Self::Leg, Side::Left) => [Role::ThighL, Role::CalfL, Role::FootL],
            (Self::Leg, Side::Right) => [Role::ThighR, Role::CalfR, Role::FootR],
        }
    }

    pub fn hints(self) -> [Hint; 3] {
        match self {
            Self::Arm => [Hint::UpperArm, Hint::LowerArm, Hint::Hand],
            Self::Leg => [Hint::Thigh, Hint::Calf, Hint::Foot],
        }
    }

    /// Each part's usual share of the length.
    fn shares(self) -> [f32; 3] {
        match self {
            Self::Arm => [0.39, 0.35, 0.26],
            Self::Leg => [0.39, 0.39, 0.22],
        }
    }
}

/// How many bones of the first of two `sides` only lead from the spine out to a shoulder or a hip.
pub fn girdle(tree: &Tree, sides: [usize; 2], kind: Kind) -> usize {
    let [own, other] = sides.map(|top| tree.chain(top));
    let width = |at: usize| (tree.position(own[at]) - tree.position(other[at])).norm();
    let widening = if kind == Kind::Arm { 0.3 } else { 0.5 };
    let leads_out = |&at: &usize| {
        let share = tree.length(&own[at..=at + 1]) / tree.branches[own[at]].reach;
        share
            < if width(at) < widening * width(at + 1) {
                0.28
            } else {
                0.06
            }
    };
    (0..own.len().min(other.len()).saturating_sub(3))
        .take_while(leads_out)
        .count()
}

/// The bone that a leg stands on, if its `end` is a third long part and no foot.
pub fn paw(tree: &Tree, upper: usize, end: usize) -> Option<usize> {
    let height = |bone: usize| tree.position(bone).y - tree.branches[end].lowest;
    let is_long = tree.is_grounded(end) && height(end) > 0.35 * height(upper);
    let is_paw = |&bone: &usize| {
        height(bone) < 0.25 * height(upper) && tree.branches[bone].reach > 0.1 * height(upper)
    };
    tree.chain(end).into_iter().find(is_paw).filter(|_| is_long)
}

/// The bone before the first of two `sides` proper, such as a clavicle, and then up to three parts.
pub fn split(tree: &Tree, sides: [usize; 2], kind: Kind) -> (Option<usize>, Vec<usize>) {
    let (top, chain) = (sides[0], tree.chain(sides[0]));
    let hint = |at: usize| chain.get(at).and_then(|&bone| tree.branches[bone].hint);
    let named = usize::from(hint(0) == Some(Hint::Clavicle) && hint(1) == Some(Hint::UpperArm));
    let first = if named > 0 {
        named
    } else {
        girdle(tree, sides, kind)
    };
    if chain.len() - first <= 3 {
        return ((first > 0).then_some(top), chain[first..].to_vec());
    }
    let mut along = vec![0.0];
    for pair in chain.windows(2) {
        along.push(
            along[along.len() - 1] + (tree.position(pair[1]) - tree.position(pair[0])).norm(),
        );
    }
    let end = (along[chain.len() - 1] + tree.branches[chain[chain.len() - 1]].reach).max(1e-9);
    let count = chain.len().min(first + 12);
    // A leg starts right after its hip, however long its last part is.
    let starts = if first > 0 && tree.is_grounded(top) {
        first..first + 1
    } else {
        first..count
    };
    let triples = starts
        .flat_map(|a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])));
    let fit = |&[a, b, c]: &[usize; 3]| {
        let lengths = [along[b] - along[a], along[c] - along[b], end - along[c]];
        let off = lengths
            .iter()
            .zip(kind.shares())
            .map(|(l, share)| (l / (end - along[a]).max(1e-9) - share).powi(2));
        // An arm often starts with a clavicle; a leg seldom has anything before the thigh.
        let skipped =
            ((along[a] - along[first]) / end).powi(2) * if kind == Kind::Arm { 0.1 } else { 1.0 };
        let named = [a, b, c]
            .into_iter()
            .zip(kind.hints())
            .filter(|&(at, wanted)| {
                hint(at) == Some(wanted) && (at == 0 || hint(at - 1) != Some(wanted))
            });
        let step = |at: usize| tree.position(chain[at + 1]) - tree.position(chain[at]);
        let stiffened = (a + 1..c).filter(|&at| at != b && step(at - 1).angle(&step(at)) > BENT);
        0.2 * named.count() as f32 - off.sum::<f32>() - skipped - 0.3 * stiffened.count() as f32
    };
    let parts = best(triples, fit).unwrap_or([0, 1, 2]);
    (
        (parts[0] > 0).then_some(top),
        parts.map(|at| chain[at]).to_vec(),
    )
}
