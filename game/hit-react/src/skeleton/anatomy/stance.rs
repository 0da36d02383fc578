//! Which pairs are the arms and the legs, how the body stands, and which way it faces.

use super::{
    Anatomy, Stance,
    hints::{self, Hint, Side},
    limb::Kind,
    pairs::Pair,
    tree::{Tree, best},
};
use crate::role::Role;
use knockabout_support::scene::space::{Vec3, flat};

#[derive(Clone, Copy, Default)]
pub struct Limbs {
    pub arms: Option<Pair>,
    pub legs: Option<Pair>,
}

fn middle(tree: &Tree, pair: &Pair) -> Vec3 {
    (tree.position(pair.sides[0]) + tree.position(pair.sides[1])) / 2.0
}

/// The middle of its flesh.
fn bulk(tree: &Tree, pair: &Pair) -> Vec3 {
    (tree.branches[pair.sides[0]].centre + tree.branches[pair.sides[1]].centre) / 2.0
}

fn body_pairs<'a>(tree: &'a Tree) -> impl Iterator<Item = Pair> + 'a {
    let pairs = tree.pairs.iter().copied();
    pairs.filter(|pair| tree.branches[pair.sides[0]].hint != Some(Hint::Helper))
}

/// The long pairs that reach the floor, from one end of the body to the other.
pub fn standing_pairs(tree: &Tree) -> Vec<Pair> {
    let reach = |pair: &Pair| tree.branches[pair.sides[0]].reach;
    let stands = |pair: &Pair| {
        tree.is_grounded(pair.sides[0]) && !tree.has_hint(pair.sides[0], &[Hint::Wing])
    };
    let mut pairs: Vec<_> = body_pairs(tree).filter(stands).collect();
    let longest = pairs.iter().map(reach).fold(0.0, f32::max);
    pairs.retain(|pair| reach(pair) > 0.4 * longest);
    let along = |pair: &Pair| bulk(tree, pair).dot(&tree.across.cross(&Vec3::y()));
    pairs.sort_by(|a, b| along(a).total_cmp(&along(b)));
    pairs
}

/// The two ends' pairs of a body that stands on four legs or more.
fn end_pairs(tree: &Tree) -> Option<[Pair; 2]> {
    let pairs = standing_pairs(tree);
    let &[first, .., last] = &pairs[..] else {
        return None;
    };
    let (between, reach) = (
        middle(tree, &first) - middle(tree, &last),
        tree.branches[first.sides[0]].reach,
    );
    let is_long = flat(between).norm() > between.y.abs().max(0.5 * reach);
    // A skirt's strands also reach the floor all round, but under a tall body.
    let is_low = tree.branches[0].highest - middle(tree, &first).y < 0.6 * reach;
    (is_long || (is_low && pairs.len() > 2)).then_some([first, last])
}

fn upright_pairs(tree: &Tree) -> Limbs {
    let branch = |pair: &Pair| &tree.branches[pair.sides[0]];
    let up = |pair: &Pair| tree.up(tree.position(pair.sides[0]).y);
    let merit = |pair: &Pair, kind: Kind| {
        let named = match pair.sides[0] {
            top if tree.has_hint(top, &[Hint::Wing]) => 0.01,
            top if tree.has_hint(top, &kind.hints()[..2]) => 3.0,
            _ => 1.0,
        };
        branch(pair).reach * branch(pair).flesh.powf(0.25) * named
    };
    let legs = best(body_pairs(tree).filter(|pair| is_low(tree, pair)), |pair| {
        merit(pair, Kind::Leg) * (1.1 - tree.up(branch(pair).lowest)).powi(4)
    });
    let hip = legs.as_ref().map_or(0.0, up);
    let others = body_pairs(tree).filter(|pair| Some(*pair) != legs && up(pair) > 0.5 * hip);
    let arms = best(others, |pair| {
        // Arms stand out to the sides, and stand clear of the hips; hair and skirts hang close.
        let spread =
            (branch(pair).centre - tree.branches[pair.sides[1]].centre).norm() / tree.height();
        let clear = legs.as_ref().map_or(1.0, |legs| {
            ((middle(tree, pair) - middle(tree, legs)).norm() / tree.height()).min(0.25)
        });
        merit(pair, Kind::Arm) * (0.1 + spread) * (0.02 + clear)
    });
    Limbs { arms, legs }
}

fn is_low(tree: &Tree, pair: &Pair) -> bool {
    tree.up(tree.branches[pair.sides[0]].lowest) < 0.25
}

/// How much the end of the body with `pair` looks like the one with the head.
fn headness(tree: &Tree, pair: &Pair, other: &Pair) -> f32 {
    if pair.parent == other.parent {
        let head =
            (0..tree.segments.len()).find(|&bone| tree.branches[bone].hint == Some(Hint::Head));
        let way = head.map_or(Vec3::z(), |head| {
            tree.branches[head].centre - tree.branches[0].centre
        });
        return flat(way).dot(&bulk(tree, pair));
    }
    let beyond = tree
        .unpaired(pair.parent)
        .filter(|&child| !tree.is_under(other.parent, child));
    let score = |child: usize| {
        let named = f32::from(tree.has_hint(child, &[Hint::Head]))
            - f32::from(tree.has_hint(child, &[Hint::Tail]));
        10.0 * named + tree.up(tree.branches[child].centre.y) + 3.0 * tree.branches[child].flesh
    };
    // Most skeletons start at the hips.
    let is_later = tree.is_under(pair.parent, other.parent);
    beyond.map(score).reduce(f32::max).unwrap_or(0.0) + 0.5 * f32::from(is_later)
}

impl Anatomy {
    /// The pair that holds two bones whose roles are fixed.
    fn fixed_pair(&self, tree: &Tree, roles: [Role; 2]) -> Option<Pair> {
        let [left, right] = roles.map(|role| self.fixed.get(&role).copied().flatten());
        let (left, right) = (left?, right?);
        let parent = tree
            .lineage(left)
            .find(|&above| tree.is_under(right, above))?;
        let top = |bone| {
            tree.lineage(bone)
                .take_while(|&above| above != parent)
                .last()
        };
        let sides = [top(left)?, top(right)?];
        Some(Pair { parent, sides })
    }

    pub(super) fn choose_pairs(&mut self, tree: &Tree) -> Limbs {
        let fixed = Limbs {
            arms: self.fixed_pair(tree, [Role::UpperarmL, Role::UpperarmR]),
            legs: self.fixed_pair(tree, [Role::ThighL, Role::ThighR]),
        };
        let is_level = |[arms, legs]: &[Pair; 2]| {
            let between = middle(tree, arms) - middle(tree, legs);
            is_low(tree, arms) && flat(between).norm() >= between.y.abs()
        };
        let both = |limbs: Limbs| Some([limbs.arms?, limbs.legs?]).filter(is_level);
        let upright = upright_pairs(tree);
        let found = match end_pairs(tree).or(both(upright)) {
            Some(mut ends) => {
                ends.sort_by(|a, b| headness(tree, b, a).total_cmp(&headness(tree, a, b)));
                self.stance = Stance::AllFours;
                Limbs {
                    arms: Some(ends[0]),
                    legs: Some(ends[1]),
                }
            }
            None => upright,
        };
        if fixed.arms.is_some() && fixed.legs.is_some() {
            self.stance = both(fixed).map_or(Stance::Upright, |_| Stance::AllFours);
        }
        let limbs = Limbs {
            arms: fixed.arms.or(found.arms.filter(|&arms| {
                fixed
                    .legs
                    .is_none_or(|legs| !legs.sides.contains(&arms.sides[0]))
            })),
            legs: fixed.legs.or(found.legs.filter(|&legs| {
                fixed
                    .arms
                    .is_none_or(|arms| !arms.sides.contains(&legs.sides[0]))
            })),
        };
        match (self.stance, 2 * standing_pairs(tree).len()) {
            (Stance::AllFours, ..=4) => self.guess("it stands on four legs, so the front pair takes the arm roles"),
            (Stance::AllFours, count) => {
                self.guess(format!("it stands on {count} legs, so the front pair takes the arm roles and the last the leg roles"))
            }
            _ if limbs.legs.is_none() && tree.branches[0].reach > 3.0 * tree.height() => self.stance = Stance::Prone,
            _ => {}
        }
        limbs
    }

    pub(super) fn find_forward(&mut self, tree: &Tree, Limbs { arms, legs }: Limbs) {
        self.forward = Vec3::z();
        let pairs = || [legs, arms].into_iter().flatten();
        let across = |pair: Pair| {
            flat(tree.branches[pair.sides[0]].centre - tree.branches[pair.sides[1]].centre)
        };
        let side = |top: usize| {
            let is_fixed = |roles: [Role; 2]| {
                roles
                    .iter()
                    .filter_map(|role| *self.fixed.get(role)?)
                    .any(|bone| tree.is_under(bone, top))
            };
            match (
                is_fixed([Role::ThighL, Role::UpperarmL]),
                is_fixed([Role::ThighR, Role::UpperarmR]),
            ) {
                (true, false) => Some(Side::Left),
                (false, true) => Some(Side::Right),
                _ => tree
                    .chain(top)
                    .into_iter()
                    .find_map(|bone| hints::side(&tree.segments[bone].name)),
            }
        };
        let named = pairs().find_map(|pair| match pair.sides.map(side) {
            [Some(Side::Left), Some(Side::Right)] => Some(across(pair)),
            [Some(Side::Right), Some(Side::Left)] => Some(-across(pair)),
            _ => None,
        });
        let left = named.or(pairs().next().map(across));
        let Some(axis) = left.and_then(|left| left.cross(&Vec3::y()).try_normalize(1e-9)) else {
            return;
        };
        self.forward = axis;
        if named.is_some() {
            return;
        }
        let head = self.get(Role::Head).map(|head| tree.position(head));
        let ahead = head.map_or(Vec3::zeros(), |head| head - tree.position(self.limbs[0]));
        let (evidence, source) = match (self.stance, arms, legs) {
            (Stance::AllFours, Some(arms), Some(legs)) => {
                (bulk(tree, &arms) - bulk(tree, &legs), "its head end")
            }
            _ if ahead.dot(&axis).abs() > 0.2 * tree.height() => (ahead, "its head end"),
            (_, _, Some(legs)) => {
                let foot = tree.chain(legs.sides[0]).pop().unwrap_or(legs.sides[0]);
                (
                    tree.segments[foot].centre - tree.position(legs.sides[0]),
                    "the way its feet point",
                )
            }
            _ => (Vec3::zeros(), ""),
        };
        let (evidence, source) = match evidence.dot(&axis).abs() > 0.01 * tree.height() {
            true => (evidence, source),
            false => (
                Vec3::new(0.01, 0.0, 1.0),
                "glTF's rule that a model faces +Z",
            ),
        };
        self.forward *= evidence.dot(&axis).signum();
        self.guess(format!(
            "no name tells left from right, so its front is taken from {source}"
        ));
    }
}
