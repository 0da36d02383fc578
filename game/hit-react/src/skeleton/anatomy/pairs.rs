//! The pairs of branches that mirror each other.

use super::{
    hints,
    tree::{Tree, best},
};
use knockabout_support::scene::space::{Vec3, flat};

/// Branches that differ by more than this are not each other's mirror image.
const MISMATCH: f32 = 0.8;
/// A branch with more of the flesh than this is half a body, unless it is a wing or a row of legs.
const LARGEST_LIMB: f32 = 0.36;
/// So many of the largest pairs are tried for the plane of symmetry.
const TRIED: usize = 64;

/// Two branches that mirror each other, and the bone of the trunk that carries both.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub parent: usize,
    pub sides: [usize; 2],
}

fn each_two(bones: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..bones.len())
        .flat_map(move |at| bones[at + 1..].iter().map(move |&other| [bones[at], other]))
}

impl Tree<'_> {
    fn mismatch(&self, [a, b]: [usize; 2]) -> f32 {
        let (one, other) = (&self.branches[a], &self.branches[b]);
        let reach = one.reach.max(other.reach).max(1e-9);
        let heights =
            (one.centre.y - other.centre.y).abs() + (self.position(a).y - self.position(b).y).abs();
        let apart = (one.centre - other.centre).norm() > 0.05 * reach;
        let is_limb = |&bone: &usize| match self.branches[bone].flesh {
            ..0.002 => false,
            ..LARGEST_LIMB => true,
            flesh => {
                flesh < 0.5
                    && (hints::side(&self.segments[bone].name).is_some()
                        || self.legs_of(bone).len() > 1)
            }
        };
        if !apart || ![a, b].iter().all(is_limb) {
            return f32::INFINITY;
        }
        0.5 * (one.flesh / other.flesh).ln().abs()
            + 2.0 * (one.reach - other.reach).abs() / reach
            + 2.0 * heights / reach
    }

    fn mirrored(&self, point: Vec3, across: Vec3) -> Vec3 {
        point - across * 2.0 * (point - self.branches[0].centre).dot(&across)
    }

    /// The level direction from one side of the body to the other.
    pub fn find_across(&self) -> Vec3 {
        let alike = self
            .branches
            .iter()
            .flat_map(|branch| each_two(&branch.children));
        let mut alike: Vec<_> = alike
            .filter(|&sides| self.mismatch(sides) < MISMATCH)
            .collect();
        alike.sort_by(|a, b| {
            self.branches[b[0]]
                .flesh
                .total_cmp(&self.branches[a[0]].flesh)
        });
        let way = |&[a, b]: &[usize; 2]| {
            flat(self.branches[a].centre - self.branches[b].centre).try_normalize(1e-9)
        };
        let fleshy = || self.segments.iter().filter(|segment| segment.flesh > 0.0);
        let asymmetry = |across: Vec3| -> f32 {
            let gap = |image: Vec3| {
                fleshy()
                    .map(|other| (other.centre - image).norm())
                    .fold(f32::MAX, f32::min)
            };
            fleshy()
                .map(|segment| segment.flesh * gap(self.mirrored(segment.centre, across)))
                .sum()
        };
        let tried = alike
            .iter()
            .take(TRIED)
            .filter_map(way)
            .map(|across| (asymmetry(across), across));
        best(tried, |entry| -entry.0).map_or(Vec3::x(), |entry| entry.1)
    }

    /// Takes the pairs out of `free`, the likest first. Of several that are alike, the mirror image wins.
    fn pair_off(&self, free: &mut Vec<usize>) -> Vec<[usize; 2]> {
        let unlikeness = |&[a, b]: &[usize; 2]| {
            let (one, other) = (&self.branches[a], &self.branches[b]);
            let gap = (self.mirrored(one.centre, self.across) - other.centre).norm();
            self.mismatch([a, b]) + gap / one.reach.max(1e-9)
        };
        let mut alike: Vec<_> = each_two(free)
            .filter(|&sides| self.mismatch(sides) < MISMATCH)
            .collect();
        alike.sort_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)));
        alike.retain(|sides| {
            let are_free = sides.iter().all(|side| free.contains(side));
            free.retain(|bone| !(are_free && sides.contains(bone)));
            are_free
        });
        alike
    }

    /// Does not look inside a limb, so fingers are never taken for limbs.
    pub fn find_pairs(&self, parent: usize, pairs: &mut Vec<Pair>) {
        let mut free = self.branches[parent].children.clone();
        for sides in self.pair_off(&mut free) {
            let mut legs = sides.map(|side| self.legs_of(side)).concat();
            let split = if legs.len() > 2 {
                self.pair_off(&mut legs)
            } else {
                Vec::new()
            };
            let found = if split.is_empty() { vec![sides] } else { split };
            pairs.extend(found.into_iter().map(|sides| Pair { parent, sides }));
        }
        free.into_iter()
            .for_each(|child| self.find_pairs(child, pairs));
    }

    /// The legs that fan out from near the start of a branch, or else the branch itself.
    fn legs_of(&self, top: usize) -> Vec<usize> {
        let is_leg = |&child: &usize| {
            self.branches[child].reach > 0.6 * self.branches[top].reach && self.is_grounded(child)
        };
        let mut forks = self.chain(top).into_iter().map(|bone| {
            let children = self.branches[bone].children.iter().copied();
            children.filter(is_leg).collect::<Vec<_>>()
        });
        forks.find(|legs| legs.len() > 1).unwrap_or(vec![top])
    }
}
