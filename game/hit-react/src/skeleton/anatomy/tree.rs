//! Sums over a skeleton's branches, and ways along them.

use super::{
    Segment,
    hints::{self, Hint},
    pairs::Pair,
};
use knockabout_support::scene::space::Vec3;

/// A branch that comes within this share of the body's height of the floor stands on it.
const GROUNDED: f32 = 0.15;
/// A bone with less of a chain's length beyond it than this is only its tip.
const TIP: f32 = 0.1;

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

pub struct Tree<'a> {
    pub segments: &'a [Segment],
    pub branches: Vec<Branch>,
    pub pairs: Vec<Pair>,
    /// The level direction from one side of the body to the other.
    pub across: Vec3,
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
            across: Vec3::x(),
        };
        tree.across = tree.find_across();
        let mut pairs = Vec::new();
        tree.find_pairs(0, &mut pairs);
        Self { pairs, ..tree }
    }

    pub fn position(&self, bone: usize) -> Vec3 {
        self.segments[bone].position
    }

    /// A bone's own share of all the flesh.
    pub fn share(&self, bone: usize) -> f32 {
        let branch = &self.branches[bone];
        branch.flesh
            - branch
                .children
                .iter()
                .map(|&child| self.branches[child].flesh)
                .sum::<f32>()
    }

    /// A height as a share of the body's, from the floor.
    pub fn up(&self, y: f32) -> f32 {
        (y - self.branches[0].lowest) / self.height()
    }

    pub fn is_grounded(&self, top: usize) -> bool {
        self.up(self.branches[top].lowest) < GROUNDED
    }

    pub fn height(&self) -> f32 {
        (self.branches[0].highest - self.branches[0].lowest).max(1e-9)
    }

    /// `bone`, then its parent, and so on up.
    pub fn lineage(&self, bone: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(bone), |&bone| self.segments[bone].parent)
    }

    pub fn is_under(&self, bone: usize, ancestor: usize) -> bool {
        is_under(self.segments, bone, ancestor)
    }

    /// The children of `bone` that have no mirror image.
    pub fn unpaired(&self, bone: usize) -> impl Iterator<Item = usize> + '_ {
        let paired = move |&child: &usize| {
            let mut own = self.pairs.iter().filter(|pair| pair.parent == bone);
            own.any(|pair| pair.sides.iter().any(|&side| self.is_under(side, child)))
        };
        self.branches[bone]
            .children
            .iter()
            .copied()
            .filter(move |child| !paired(child))
    }

    /// From `bone` along its longest, fleshiest and straightest way, which passes twist bones and sleeves by.
    pub fn chain(&self, bone: usize) -> Vec<usize> {
        let next = |&bone: &usize| {
            let before = self.segments[bone]
                .parent
                .map(|parent| self.position(bone) - self.position(parent));
            best(self.branches[bone].children.iter().copied(), |&child| {
                let (branch, step) = (
                    &self.branches[child],
                    self.position(child) - self.position(bone),
                );
                let straight = 2.0
                    - before
                        .map_or(0.0, |before| {
                            before.angle(&(branch.centre - self.position(child)))
                        })
                        .min(1.5);
                (branch.reach + step.norm()) * branch.flesh.sqrt() * straight.powi(2)
            })
        };
        std::iter::successors(Some(bone), next).collect()
    }

    /// From the first joint of a chain to its last.
    pub fn length(&self, chain: &[usize]) -> f32 {
        let steps = chain.windows(2);
        steps
            .map(|pair| (self.position(pair[1]) - self.position(pair[0])).norm())
            .sum()
    }

    /// Up to `most` bones of a chain, evenly along it, from its first.
    pub fn spread(&self, chain: &[usize], most: usize) -> Vec<usize> {
        let is_tip = |at: usize| {
            at > 0 && self.branches[chain[at]].reach < TIP * self.branches[chain[0]].reach
        };
        let count = (0..chain.len()).take_while(|&at| !is_tip(at)).count();
        if count <= most {
            return chain[..count].to_vec();
        }
        let step = self.length(&chain[..chain.len().min(count + 1)]) / most as f32;
        let nearest =
            |along: f32| best(0..count, |&at| -(self.length(&chain[..=at]) - along).abs());
        let mut bones = vec![chain[0]];
        bones.extend(
            (1..most)
                .filter_map(|place| nearest(step * place as f32))
                .map(|at| chain[at]),
        );
        bones.dedup();
        bones
    }

    pub fn has_hint(&self, bone: usize, hints: &[Hint]) -> bool {
        let branch = &self.branches[bone];
        branch.hint.is_some_and(|hint| hints.contains(&hint))
            || branch.children.iter().any(|&c| self.has_hint(c, hints))
    }
}

/// Whether `bone` is `ancestor`, or hangs from it.
pub fn is_under(segments: &[Segment], bone: usize, ancestor: usize) -> bool {
    std::iter::successors(Some(bone), |&bone| segments[bone].parent).any(|above| above == ancestor)
}

/// The item with the highest score.
pub fn best<T>(items: impl IntoIterator<Item = T>, score: impl Fn(&T) -> f32) -> Option<T> {
    items
        .into_iter()
        .max_by(|a, b| score(a).total_cmp(&score(b)))
}
