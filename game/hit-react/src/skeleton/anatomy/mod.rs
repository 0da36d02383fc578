//! Finds the parts of a body from its shape: which branches mirror each other, which reach the
//! ground, and how the flesh is shared out.

mod hints;
mod limb;
mod tree;

use crate::role::Role;
use hints::{Hint, Side};
use knockabout_support::scene::space::{Vec3, flat};
use limb::Kind;
use std::collections::BTreeMap;
use tree::{Pair, Tree, best};

/// One bone of a standing character, with Y up. The first is the root, and parents come first.
#[derive(Clone, Debug)]
pub struct Segment {
    pub name: String,
    pub parent: Option<usize>,
    pub position: Vec3,
    /// How much of the body it moves, in any unit.
    pub flesh: f32,
    /// The middle of that flesh.
    pub centre: Vec3,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stance {
    #[default]
    Upright,
    AllFours,
}

#[derive(Clone, Debug, Default)]
pub struct Anatomy {
    roles: BTreeMap<Role, usize>,
    /// The bones that deserve a limb. The first is the pelvis.
    pub limbs: Vec<usize>,
    /// Those of them from the pelvis to the chest.
    pub back: Vec<usize>,
    /// Feet that hang on a control bone, each with the calf that it belongs to.
    pub adopted: BTreeMap<usize, usize>,
    pub stance: Stance,
    pub forward: Vec3,
    /// What was guessed, in words for the user.
    pub guesses: Vec<String>,
}

impl Anatomy {
    pub fn find(segments: &[Segment]) -> Self {
        let tree = Tree::new(segments);
        let mut anatomy = Self::default();
        let (arms, legs) = anatomy.choose_pairs(&tree);
        anatomy.find_trunk(&tree, arms, legs);
        anatomy.find_forward(&tree, arms, legs);
        for (pair, kind) in [(arms, Kind::Arm), (legs, Kind::Leg)] {
            if let Some(pair) = pair {
                anatomy.add_pair(&tree, pair, kind);
            }
        }
        anatomy.add_extras(&tree);
        anatomy
    }

    pub fn get(&self, role: Role) -> Option<usize> {
        self.roles.get(&role).copied()
    }

    pub fn roles(&self) -> impl Iterator<Item = (Role, usize)> + '_ {
        self.roles.iter().map(|(&role, &bone)| (role, bone))
    }

    fn add(&mut self, role: Option<Role>, bone: usize) {
        self.roles.extend(role.map(|role| (role, bone)));
        if !self.limbs.contains(&bone) {
            self.limbs.push(bone);
        }
    }

    fn choose_pairs(&mut self, tree: &Tree) -> (Option<Pair>, Option<Pair>) {
        let up = |y: f32| (y - tree.floor()) / tree.height();
        let branch = |pair: &Pair| &tree.branches[pair.sides[0]];
        let joint = |pair: &Pair| tree.position(pair.sides[0]);
        let middle = |pair: &Pair| (joint(pair) + tree.position(pair.sides[1])) / 2.0;
        let is_trim = |pair: &Pair| branch(pair).hint == Some(Hint::Trim);
        let merit = |pair: &Pair, kind: Kind| {
            let named = if tree.has_hint(pair.sides[0], &kind.hints()[..2]) {
                3.0
            } else {
                1.0
            };
            branch(pair).reach * branch(pair).flesh.powf(0.25) * named
        };
        let grounded = |pair: &Pair| up(branch(pair).lowest) < 0.25;
        let body_pairs = || tree.pairs.iter().copied().filter(|pair| !is_trim(pair));
        let legs = best(body_pairs().filter(grounded), |pair| {
            merit(pair, Kind::Leg) * (1.1 - up(branch(pair).lowest)).powi(4)
        });
        let hip = legs.as_ref().map_or(0.0, |legs| up(joint(legs).y));
        let others =
            body_pairs().filter(|pair| Some(*pair) != legs && up(joint(pair).y) > 0.5 * hip);
        let arms = best(others, |pair| {
            // Arms stand out to the sides, and stand clear of the hips; hair and skirts hang close.
            let spread =
                (branch(pair).centre - tree.branches[pair.sides[1]].centre).norm() / tree.height();
            let clear = legs.as_ref().map_or(1.0, |legs| {
                ((middle(pair) - middle(legs)).norm() / tree.height()).min(0.25)
            });
            merit(pair, Kind::Arm) * (0.1 + spread) * (0.02 + clear)
        });
        let (Some(arms), Some(legs)) = (arms, legs) else {
            return (arms, legs);
        };
        let between = middle(&arms) - middle(&legs);
        if !grounded(&arms) || flat(between).norm() < between.y.abs() {
            return (Some(arms), Some(legs));
        }
        self.stance = Stance::AllFours;
        self.guesses
            .push("it stands on four legs, so the front pair takes the arm roles".into());
        let headness = |pair: &Pair, other: &Pair| {
            let beyond = tree
                .unpaired(pair.parent)
                .filter(|&child| !tree.is_under(other.parent, child));
            let score = |child: usize| {
                let named = f32::from(tree.has_hint(child, &[Hint::Head]))
                    - f32::from(tree.has_hint(child, &[Hint::Tail]));
                10.0 * named + up(tree.branches[child].centre.y) + 3.0 * tree.branches[child].flesh
            };
            beyond.map(score).reduce(f32::max).unwrap_or(0.0)
        };
        if headness(&arms, &legs) >= headness(&legs, &arms) {
            (Some(arms), Some(legs))
        } else {
            (Some(legs), Some(arms))
        }
    }

    /// The way on from `bone` towards the head.
    fn headward(&self, tree: &Tree, bone: usize, legs: Option<Pair>) -> Option<usize> {
        let candidates = tree.unpaired(bone).filter(|&child| {
            let tail = matches!(tree.branches[child].hint, Some(Hint::Trim | Hint::Tail));
            !tail && legs.is_none_or(|legs| !tree.is_under(legs.parent, child))
        });
        best(candidates, |&child| {
            let named = if tree.has_hint(child, &[Hint::Head]) {
                20.0
            } else {
                1.0
            };
            let above = tree.branches[child].centre.y > tree.position(bone).y
                || self.stance == Stance::AllFours;
            tree.branches[child].flesh * named * if above { 1.0 } else { 0.05 }
        })
    }

    fn find_trunk(&mut self, tree: &Tree, arms: Option<Pair>, legs: Option<Pair>) {
        let first_flesh = || {
            let mut chain = tree.chain(0).into_iter();
            chain
                .find(|&bone| {
                    tree.segments[bone].flesh > 0.0 || tree.branches[bone].children.len() > 1
                })
                .unwrap_or(0)
        };
        let pelvis = match (arms, legs) {
            (Some(arms), Some(legs)) => tree
                .lineage(legs.parent)
                .find(|&b| tree.is_under(arms.parent, b))
                .unwrap_or(0),
            (None, Some(legs)) => legs.parent,
            (_, None) => first_flesh(),
        };
        let shoulders = arms.map_or(pelvis, |arms| arms.parent);
        let mut line: Vec<_> = tree
            .lineage(shoulders)
            .take_while(|&bone| bone != pelvis)
            .collect();
        line.push(pelvis);
        line.reverse();
        let mut chest = line.len() - 1;
        line.extend(std::iter::successors(
            self.headward(tree, shoulders, legs),
            |&bone| self.headward(tree, bone, legs),
        ));
        let hint = |at: usize| tree.branches[line[at]].hint;
        if chest > 0 && hint(chest) == Some(Hint::Neck) {
            chest -= 1;
        }
        // With no arms on the back to mark the chest, leave it room below the head.
        let lowest_head = (chest + 1).max(2).min(line.len() - 1).max(chest + 1);
        let head = (chest + 1..line.len()).find(|&at| hint(at) == Some(Hint::Head));
        let head = head.or_else(|| {
            best(lowest_head..line.len(), |&at| {
                tree.segments[line[at]].flesh * (1.0 + 0.2 * at as f32)
            })
        });
        if chest == 0 {
            let neck = (1..line.len()).find(|&at| hint(at) == Some(Hint::Neck));
            chest = neck.or(head).map_or(0, |above| above - 1);
        }

        self.add(Some(Role::Pelvis), pelvis);
        if chest > 1 {
            self.add(Some(Role::Spine), line[1]);
        }
        if chest > 2 {
            self.add(None, line[chest.div_ceil(2)]);
        }
        if chest > 0 {
            self.roles.entry(Role::Spine).or_insert(line[chest]);
        }
        self.add(Some(Role::Chest), line[chest]);
        self.back = self.limbs.clone();
        if let Some(head) = head {
            if head > chest + 1 {
                self.add(Some(Role::Neck), line[chest + 1]);
            }
            self.add(Some(Role::Head), line[head]);
        }
    }

    fn find_forward(&mut self, tree: &Tree, arms: Option<Pair>, legs: Option<Pair>) {
        self.forward = Vec3::z();
        let pairs = || [legs, arms].into_iter().flatten();
        let across = |pair: Pair| {
            flat(tree.branches[pair.sides[0]].centre - tree.branches[pair.sides[1]].centre)
        };
        let side = |bone| {
            tree.chain(bone)
                .into_iter()
                .find_map(|bone| hints::side(&tree.segments[bone].name))
        };
        let named = pairs().find_map(|pair| match pair.sides.map(side) {
            [Some(Side::Left), Some(Side::Right)] => Some(across(pair)),
            [Some(Side::Right), Some(Side::Left)] => Some(-across(pair)),
            _ => None,
        });
        let Some(axis) = named
            .or(pairs().next().map(across))
            .and_then(|left| left.cross(&Vec3::y()).try_normalize(1e-9))
        else {
            return;
        };
        self.forward = axis;
        if named.is_some() {
            return;
        }
        let (evidence, source) = match (self.stance, arms, legs) {
            (Stance::AllFours, Some(arms), Some(legs)) => (
                tree.position(arms.sides[0]) - tree.position(legs.sides[0]),
                "its head end",
            ),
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
        self.guesses.push(format!(
            "no name tells left from right, so its front is taken from {source}"
        ));
    }

    fn add_pair(&mut self, tree: &Tree, pair: Pair, kind: Kind) {
        let [a, b] = pair.sides;
        let a_is_left = (tree.branches[a].centre - tree.branches[b].centre)
            .dot(&Vec3::y().cross(&self.forward))
            > 0.0;
        let (left, right) = if a_is_left { (a, b) } else { (b, a) };
        for (top, side, clavicle) in [
            (left, Side::Left, Role::ClavicleL),
            (right, Side::Right, Role::ClavicleR),
        ] {
            let (before, mut parts) = limb::split(tree, top, kind);
            if let Some(before) = before.filter(|_| kind == Kind::Arm) {
                self.add(Some(clavicle), before);
            }
            if let (Kind::Leg, &[_, calf]) = (kind, &parts[..])
                && let Some(foot) = self.stray_foot(tree, pair, calf)
            {
                let name = &tree.segments[foot].name;
                self.guesses.push(format!(
                    "\"{name}\" does not hang from its leg, but is taken as its foot"
                ));
                self.adopted.insert(foot, calf);
                parts.push(foot);
            }
            for (role, bone) in kind.roles(side).into_iter().zip(parts) {
                self.add(Some(role), bone);
            }
        }
    }

    /// A fleshy bone at the end of the calf that hangs on the root, as feet made for IK do.
    fn stray_foot(&self, tree: &Tree, legs: Pair, calf: usize) -> Option<usize> {
        let ankle = tree.segments[calf].centre * 2.0 - tree.position(calf);
        let distance = |bone: usize| {
            (tree.segments[bone].centre - ankle)
                .norm()
                .min((tree.position(bone) - ankle).norm())
        };
        let strays = (0..tree.segments.len()).filter(|&bone| {
            let parent_has_flesh = tree.segments[bone]
                .parent
                .is_some_and(|p| tree.segments[p].flesh > 0.0 && !self.limbs.contains(&p));
            let in_use = self
                .limbs
                .iter()
                .chain(&legs.sides)
                .any(|&limb| tree.is_under(limb, bone))
                || legs.sides.iter().any(|&leg| tree.is_under(bone, leg));
            tree.segments[bone].flesh > 0.0
                && !in_use
                && !parent_has_flesh
                && distance(bone) < 0.6 * tree.branches[calf].reach
        });
        best(strays, |&bone| -distance(bone))
    }

    /// Tails, wings and further legs: whatever else of some size grows from the back.
    fn add_extras(&mut self, tree: &Tree) {
        let (pelvis, chest) = (self.back[0], self.back[self.back.len() - 1]);
        let back = tree
            .lineage(chest)
            .take_while(|&bone| tree.is_under(bone, pelvis));
        for top in back.flat_map(|bone| tree.branches[bone].children.iter().copied()) {
            let branch = &tree.branches[top];
            let large = branch.flesh > 0.02 && branch.reach > 0.15 * tree.height();
            let taken = self.limbs.iter().any(|&limb| tree.is_under(limb, top));
            if taken
                || branch.hint == Some(Hint::Trim)
                || !(large || branch.hint == Some(Hint::Tail))
            {
                continue;
            }
            let chain = tree.chain(top);
            chain
                .iter()
                .step_by(chain.len().div_ceil(4))
                .for_each(|&bone| self.add(None, bone));
            let name = &tree.segments[top].name;
            self.guesses.push(format!(
                "\"{name}\" is taken as a tail or another limb with no role"
            ));
        }
    }
}
