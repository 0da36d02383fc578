//! Sums over a skeleton's branches, and the pairs of branches that mirror each other.

use super::{
    Segment,
    hints::{self, Hint},
};
use knockabout_support::scene::space::Vec3;

/// Branches that differ by more than this are not each other's mirror image.
const MISMATCH: f32 = 0.8;
/// A branch with more of the flesh than this is half a body, not a limb.
const LARGEST_LIMB: f32 = 0.36;

/// A bone with all that hangs from it.
#[derive(Clone, Debug, Default)]
pub struct Branch {
    /// Only those with flesh somewhere below: control bones drop out.
    pub children: Vec<usize>,
    /// Its share of all the flesh.
    pub flesh: f32,
    pub centre: Vec3,
    /// The longest way from its joint to the end of its flesh.
    pub reach: f32,
    pub lowest: f32,
    pub highest: f32,
    pub hint: Option<Hint>,
}

/// Two branches of one bone that mirror each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pair {
    pub parent: usize,
    pub sides: [usize; 2],
}

pub struct Tree<'a> {
    pub segments: &'a [Segment],
    pub branches: Vec<Branch>,
    pub pairs: Vec<Pair>,
}

impl<'a> Tree<'a> {
    pub fn new(segments: &'a [Segment]) -> Self {
        let total = segments
            .iter()
            .map(|segment| segment.flesh)
            .sum::<f32>()
            .max(f32::MIN_POSITIVE);
        let own = |segment: &Segment| {
            let end = if segment.flesh > 0.0 {
                segment.centre * 2.0 - segment.position
            } else {
                segment.position
            };
            let heights = (segment.flesh > 0.0)
                .then(|| (end.y.min(segment.centre.y), end.y.max(segment.centre.y)));
            let (lowest, highest) = heights.unwrap_or((f32::MAX, f32::MIN));
            Branch {
                children: Vec::new(),
                flesh: segment.flesh / total,
                centre: segment.centre,
                reach: (end - segment.position).norm(),
                lowest,
                highest,
                hint: hints::hint(&segment.name),
            }
        };
        let mut branches: Vec<_> = segments.iter().map(own).collect();
        for (index, segment) in segments.iter().enumerate().rev() {
            let Branch {
                flesh,
                centre,
                reach,
                lowest,
                highest,
                ..
            } = branches[index];
            if let Some(parent) = segment.parent.filter(|_| flesh > 1e-5) {
                let reach = reach + (segment.position - segments[parent].position).norm();
                let above = &mut branches[parent];
                above.centre = above.centre.lerp(&centre, flesh / (above.flesh + flesh));
                above.flesh += flesh;
                above.reach = above.reach.max(reach);
                (above.lowest, above.highest) =
                    (above.lowest.min(lowest), above.highest.max(highest));
                above.children.insert(0, index);
            }
        }
        let mut tree = Self {
            segments,
            branches,
            pairs: Vec::new(),
        };
        tree.find_pairs(0);
        tree
    }

    fn mismatch(&self, [a, b]: [usize; 2]) -> f32 {
        let (one, other) = (&self.branches[a], &self.branches[b]);
        let reach = one.reach.max(other.reach).max(1e-9);
        let heights =
            (one.centre.y - other.centre.y).abs() + (self.position(a).y - self.position(b).y).abs();
        let apart = (one.centre - other.centre).norm() > 0.05 * reach;
        let limb_sized = [one, other]
            .iter()
            .all(|branch| (0.002..LARGEST_LIMB).contains(&branch.flesh));
        if !apart || !limb_sized {
            return f32::INFINITY;
        }
        0.5 * (one.flesh / other.flesh).ln().abs()
            + 2.0 * (one.reach - other.reach).abs() / reach
            + 2.0 * heights / reach
    }

    /// Does not look inside a pair, so fingers are never taken for limbs.
    fn find_pairs(&mut self, parent: usize) {
        let mut free = self.branches[parent].children.clone();
        loop {
            let candidates = free
                .iter()
                .enumerate()
                .flat_map(|(at, &a)| free[at + 1..].iter().map(move |&b| [a, b]));
            let Some(sides) = best(candidates, |&sides| -self.mismatch(sides))
                .filter(|&s| self.mismatch(s) < MISMATCH)
            else {
                break;
            };
            free.retain(|child| !sides.contains(child));
            self.pairs.push(Pair { parent, sides });
        }
        free.into_iter().for_each(|child| self.find_pairs(child));
    }

    pub fn position(&self, bone: usize) -> Vec3 {
        self.segments[bone].position
    }

    pub fn floor(&self) -> f32 {
        self.branches[0].lowest
    }

    pub fn height(&self) -> f32 {
        (self.branches[0].highest - self.floor()).max(1e-9)
    }

    /// `bone`, then its parent, and so on up.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(bone), |&bone| self.segments[bone].parent)
    }

    pub fn is_under(&self, bone: usize, ancestor: usize) -> bool {
        self.lineage(bone).any(|above| above == ancestor)
    }

    /// The children of `bone` that have no mirror image.
    pub fn unpaired(&self, bone: usize) -> impl Iterator<Item = usize> + '_ {
        let paired = |child: &usize| self.pairs.iter().any(|pair| pair.sides.contains(child));
        self.branches[bone]
            .children
            .iter()
            .copied()
            .filter(move |child| !paired(child))
    }

    /// From `bone` along its longest and fleshiest way, which passes twist bones by.
    pub fn chain(&self, bone: usize) -> Vec<usize> {
        let next = |&bone: &usize| {
            best(self.branches[bone].children.iter().copied(), |&child| {
                let branch = &self.branches[child];
                (branch.reach + (self.position(child) - self.position(bone)).norm())
                    * branch.flesh.sqrt()
            })
        };
        std::iter::successors(Some(bone), next).collect()
    }

    pub fn has_hint(&self, bone: usize, hints: &[Hint]) -> bool {
        let branch = &self.branches[bone];
        branch.hint.is_some_and(|hint| hints.contains(&hint))
            || branch.children.iter().any(|&c| self.has_hint(c, hints))
    }
}

/// The item with the highest score.
pub fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f32) -> Option<T> {
    items
        .into_iter()
        .max_by(|a, b| score(a).total_cmp(&score(b)))
}
