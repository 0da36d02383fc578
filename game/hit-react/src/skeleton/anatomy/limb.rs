//! Splits an arm or a leg into its three parts.

use super::{
    hints::{Hint, Side},
    tree::{Tree, best},
};
use crate::role::Role;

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

/// The bone before the limb proper, such as a clavicle, and then up to three parts.
pub fn split(tree: &Tree, top: usize, kind: Kind) -> (Option<usize>, Vec<usize>) {
    let chain = tree.chain(top);
    let hint = |at: usize| chain.get(at).and_then(|&bone| tree.branches[bone].hint);
    let first = usize::from(hint(0) == Some(Hint::Clavicle) && hint(1) == Some(Hint::UpperArm));
    if chain.len() - first <= 3 {
        return ((first == 1).then_some(top), chain[first..].to_vec());
    }
    let mut along = vec![0.0];
    for pair in chain.windows(2) {
        along.push(
            along[along.len() - 1] + (tree.position(pair[1]) - tree.position(pair[0])).norm(),
        );
    }
    let end = (along[chain.len() - 1] + tree.branches[chain[chain.len() - 1]].reach).max(1e-9);
    let count = chain.len().min(12);
    let triples = (first..count)
        .flat_map(|a| (a + 1..count).flat_map(move |b| (b + 1..count).map(move |c| [a, b, c])));
    let fit = |&[a, b, c]: &[usize; 3]| {
        let lengths = [along[b] - along[a], along[c] - along[b], end - along[c]];
        let off = lengths
            .iter()
            .zip(kind.shares())
            .map(|(l, share)| (l / (end - along[a]).max(1e-9) - share).powi(2));
        // An arm often starts with a clavicle; a leg seldom has anything before the thigh.
        let skipped = (along[a] / end).powi(2) * if kind == Kind::Arm { 0.1 } else { 1.0 };
        let named = [a, b, c]
            .into_iter()
            .zip(kind.hints())
            .filter(|&(at, wanted)| {
                hint(at) == Some(wanted) && (at == 0 || hint(at - 1) != Some(wanted))
            });
        0.2 * named.count() as f32 - off.sum::<f32>() - skipped
    };
    let parts = best(triples, fit).unwrap_or([0, 1, 2]);
    (
        (parts[0] > 0).then_some(top),
        parts.map(|at| chain[at]).to_vec(),
    )
}
