//! Finds the parts of a body from its shape: which branches mirror each other, which reach the
//! ground, and how the flesh is shared out. A complete set of well-known names overrules that.

mod cloth;
mod hints;
mod limb;
mod naming;
mod pairs;
mod stance;
mod tree;
mod trunk;

use super::LimbSet;
use crate::role::Role;
use hints::{Hint, Side};
use knockabout_support::scene::space::Vec3;
use limb::Kind;
use naming::Naming;
use pairs::Pair;
use std::collections::BTreeMap;
use tree::{Tree, best};

/// The most limbs of a tail, and of a further leg. A wing also has one for its shoulder.
const TAIL_LIMBS: usize = 6;
const PAIRED_LIMBS: usize = 4;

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
    /// On four legs or more.
    AllFours,
    /// Lying along the floor, with no legs.
    Prone,
}

/// Roles that are not left to be found. `None` says that there is no such part.
pub type Fixed = BTreeMap<Role, Option<usize>>;

#[derive(Clone, Debug, Default)]
pub struct Anatomy {
    roles: BTreeMap<Role, usize>,
    fixed: Fixed,
    /// The bones that deserve a limb. The first is the pelvis.
    pub limbs: Vec<usize>,
    /// Those of them that make the back, from the pelvis on.
    pub back: Vec<usize>,
    /// Those that make the neck.
    pub neck: Vec<usize>,
    /// Those of further pairs that it does not stand on.
    pub wings: Vec<usize>,
    /// The lowest parts of legs that have four.
    pub paws: Vec<usize>,
    /// Bones that do not hang from the limb that they belong to, each with that limb's bone.
    pub adopted: BTreeMap<usize, usize>,
    /// For each bone, whether it moves hair or clothes.
    pub cloth: Vec<bool>,
    pub stance: Stance,
    pub forward: Vec3,
    /// What was guessed, in words for the user.
    pub guesses: Vec<String>,
}

impl Anatomy {
    pub fn find(segments: &[Segment], given: &Fixed) -> Self {
        let by_shape = Self::undressed(segments, given);
        let Some(naming) = Naming::find(segments) else {
            return by_shape;
        };
        let differs = |&&(role, bone): &&(Role, usize)| {
            !given.contains_key(&role) && by_shape.get(role) != Some(bone)
        };
        let disputed: Vec<_> = naming
            .roles
            .iter()
            .filter(differs)
            .map(|entry| entry.0.name())
            .collect();
        if disputed.is_empty() {
            return by_shape;
        }
        let (mut anatomy, outcome) = if naming.is_complete() {
            let named = naming.roles.iter().map(|&(role, bone)| (role, Some(bone)));
            (
                Self::undressed(segments, &named.chain(given.clone()).collect()),
                "the names are followed",
            )
        } else {
            (
                by_shape,
                "the shape is followed, since some names are missing",
            )
        };
        let (family, roles) = (naming.family, disputed.join(", "));
        anatomy.guess(format!(
            "its {family} names and its shape disagree about {roles}; {outcome}"
        ));
        anatomy
    }

    /// Finds the parts once hair and clothes are left out.
    fn undressed(segments: &[Segment], fixed: &Fixed) -> Self {
        let kept: Vec<_> = fixed.values().flatten().copied().collect();
        let mut cloth = cloth::by_name(segments, &kept);
        let bare = cloth::bare(segments, &cloth);
        let tree = Tree::new(&bare);
        let mut anatomy = Self::of(&tree, fixed);
        if cloth::add_by_shape(&tree, &anatomy, &mut cloth) {
            anatomy = Self::of(&Tree::new(&cloth::bare(segments, &cloth)), fixed);
        }
        let is_top = |&bone: &usize| {
            cloth[bone] && segments[bone].parent.is_none_or(|parent| !cloth[parent])
        };
        let tops: Vec<_> = (0..segments.len()).filter(is_top).collect();
        if let [first, others @ ..] = &tops[..] {
            let more = if others.is_empty() {
                String::new()
            } else {
                format!(", like {} more", others.len())
            };
            let name = &segments[*first].name;
            anatomy.guess(format!(
                "\"{name}\" is taken as hair or clothing{more}, and gets no limb and no weight"
            ));
        }
        Self { cloth, ..anatomy }
    }

    fn of(tree: &Tree, fixed: &Fixed) -> Self {
        let mut anatomy = Self {
            fixed: fixed.clone(),
            ..Self::default()
        };
        let limbs = anatomy.choose_pairs(tree);
        anatomy.find_trunk(tree, limbs);
        anatomy.find_forward(tree, limbs);
        for (pair, kind) in [(limbs.arms, Kind::Arm), (limbs.legs, Kind::Leg)] {
            if let Some(pair) = pair {
                anatomy.add_pair(tree, pair, kind);
            }
        }
        for (&role, bone) in fixed {
            bone.iter().for_each(|&bone| anatomy.add(Some(role), bone));
        }
        anatomy.add_extras(tree);
        anatomy
    }

    pub fn get(&self, role: Role) -> Option<usize> {
        self.roles.get(&role).copied()
    }

    pub fn roles(&self) -> impl Iterator<Item = (Role, usize)> + '_ {
        self.roles.iter().map(|(&role, &bone)| (role, bone))
    }

    fn guess(&mut self, guess: impl Into<String>) {
        self.guesses.push(guess.into());
    }

    /// Gives `bone` a limb, or the bone that `role` is fixed to in its place.
    fn add(&mut self, role: Option<Role>, bone: usize) {
        let (role, bone) = match role.and_then(|role| self.fixed.get(&role)) {
            Some(&Some(fixed)) => (role, fixed),
            Some(None) => (None, bone),
            None => (role, bone),
        };
        self.roles.extend(role.map(|role| (role, bone)));
        if !self.limbs.contains(&bone) {
            self.limbs.push(bone);
        }
    }

    fn add_pair(&mut self, tree: &Tree, pair: Pair, kind: Kind) {
        let [a, b] = pair.sides;
        let a_is_left = (tree.branches[a].centre - tree.branches[b].centre)
            .dot(&Vec3::y().cross(&self.forward))
            > 0.0;
        let (left, right) = if a_is_left { (a, b) } else { (b, a) };
        for (sides, side, clavicle) in [
            ([left, right], Side::Left, Role::ClavicleL),
            ([right, left], Side::Right, Role::ClavicleR),
        ] {
            let roles = kind.roles(side);
            let (before, mut parts) = limb::split(tree, sides, kind);
            let upper = self.fixed.get(&roles[0]).copied().flatten();
            if let Some(before) =
                before.filter(|&before| kind == Kind::Arm && upper != Some(before))
            {
                self.add(Some(clavicle), before);
            }
            if let (Kind::Leg, &[_, calf]) = (kind, &parts[..])
                && let Some(foot) = self
                    .fixed
                    .get(&roles[2])
                    .copied()
                    .unwrap_or_else(|| self.stray_foot(tree, pair, calf))
                && !tree.is_under(foot, calf)
            {
                let name = &tree.segments[foot].name;
                self.guess(format!(
                    "\"{name}\" does not hang from its leg, but is taken as its foot"
                ));
                self.adopted.insert(foot, calf);
                parts.push(foot);
            }
            for (role, &bone) in roles.into_iter().zip(&parts) {
                self.add(Some(role), bone);
            }
            if let [Some(upper), _, Some(end)] = roles.map(|role| self.get(role))
                && let Some(paw) = limb::paw(tree, upper, end)
            {
                self.add(None, paw);
                self.paws.push(paw);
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

    /// Tails, wings and further legs: whatever else of some size grows from the trunk.
    fn add_extras(&mut self, tree: &Tree) {
        let (pelvis, head) = (self.back[0], self.get(Role::Head));
        let trunk = tree
            .lineage(head.unwrap_or(self.back[self.back.len() - 1]))
            .filter(|&bone| Some(bone) != head);
        let legs = match self.stance {
            Stance::AllFours => stance::standing_pairs(tree),
            _ => Vec::new(),
        };
        for parent in trunk.take_while(|&bone| tree.is_under(bone, pelvis)) {
            let pairs = tree.pairs.iter().filter(|pair| pair.parent == parent);
            let paired = pairs.flat_map(|pair| {
                [pair.sides, [pair.sides[1], pair.sides[0]]]
                    .map(|sides| (sides[0], Some((sides, pair))))
            });
            for (top, pair) in paired.chain(tree.unpaired(parent).map(|top| (top, None))) {
                let branch = &tree.branches[top];
                let is_leg = pair.is_some_and(|(_, pair)| legs.contains(pair));
                let large = branch.flesh > 0.02 && branch.reach > 0.15 * tree.height();
                let taken = self.limbs.iter().any(|&limb| tree.is_under(limb, top));
                if taken
                    || branch.hint == Some(Hint::Helper)
                    || !(large || is_leg || branch.hint == Some(Hint::Tail))
                {
                    continue;
                }
                let chain = tree.chain(top);
                let bones = match pair {
                    Some((sides, _)) if is_leg => {
                        tree.spread(&chain[limb::girdle(tree, sides, Kind::Leg)..], PAIRED_LIMBS)
                    }
                    Some(_) => tree.spread(&chain, PAIRED_LIMBS + 1),
                    None if self.stance == Stance::Prone => tree.spread(&chain, 2 * TAIL_LIMBS),
                    None => tree.spread(&chain, TAIL_LIMBS),
                };
                let name = &tree.segments[bones[0]].name;
                if self.limbs.len() + bones.len() > LimbSet::CAPACITY {
                    self.guess(format!(
                        "\"{name}\" gets no limbs, since a ragdoll has at most {}",
                        LimbSet::CAPACITY
                    ));
                    continue;
                }
                self.wings
                    .extend(bones.iter().filter(|_| pair.is_some() && !is_leg));
                bones.into_iter().for_each(|bone| self.add(None, bone));
                let kind = match (is_leg, pair) {
                    (true, _) => "a further leg",
                    (_, Some(_)) => "a wing or another limb",
                    (_, None) => "a tail or another limb",
                };
                self.guess(format!("\"{name}\" is taken as {kind} with no role"));
            }
        }
    }
}
