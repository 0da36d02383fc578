//! The line from the pelvis to the head.

use super::{
    Anatomy, Stance,
    hints::Hint,
    stance::Limbs,
    tree::{Tree, best},
};
use crate::role::Role;

/// The most limbs of a body that is all back, and of a neck.
const CHAIN_LIMBS: usize = 12;
const NECK_LIMBS: usize = 4;
/// A neck that is longer than this share of the back bends along its length.
const LONG_NECK: f32 = 0.5;
/// So does a back that is longer than so many legs.
const LONG_BACK: f32 = 2.0;

fn first_flesh(tree: &Tree) -> usize {
    let mut chain = tree.chain(0).into_iter();
    let is_body =
        |&bone: &usize| tree.segments[bone].flesh > 0.0 || tree.branches[bone].children.len() > 1;
    chain.find(is_body).unwrap_or(0)
}

impl Anatomy {
    fn fixed(&self, role: Role) -> Option<usize> {
        *self.fixed.get(&role)?
    }

    /// The way on from `bone` towards the head.
    fn headward(&self, tree: &Tree, bone: usize, limbs: Limbs) -> Option<usize> {
        let towards = |head| {
            tree.lineage(head)
                .find(|&above| tree.segments[above].parent == Some(bone))
        };
        if let Some(child) = self.fixed(Role::Head).and_then(towards) {
            return Some(child);
        }
        let candidates = tree.unpaired(bone).filter(|&child| {
            let mut sides = [limbs.arms, limbs.legs]
                .into_iter()
                .flatten()
                .flat_map(|pair| pair.sides);
            !matches!(tree.branches[child].hint, Some(Hint::Helper | Hint::Tail))
                && !sides.any(|side| tree.is_under(side, child))
        });
        best(candidates, |&child| {
            let named = if tree.has_hint(child, &[Hint::Head]) {
                20.0
            } else {
                1.0
            };
            let above = tree.branches[child].centre.y > tree.position(bone).y
                || self.stance != Stance::Upright;
            tree.branches[child].flesh * named * if above { 1.0 } else { 0.05 }
        })
    }

    fn find_pelvis(&self, tree: &Tree, limbs: Limbs) -> usize {
        let Some(legs) = limbs.legs else {
            return first_flesh(tree);
        };
        let holds_arms = |&bone: &usize| {
            limbs
                .arms
                .is_none_or(|arms| tree.is_under(arms.parent, bone))
        };
        let hips = tree.lineage(legs.parent).find(holds_arms).unwrap_or(0);
        // The legs may hang farther along the back than where the body starts, as a spider's do.
        let is_body = |&bone: &usize| {
            tree.share(bone) > 0.01
                && tree.up(tree.position(bone).y) > 0.5 * tree.up(tree.position(hips).y)
        };
        tree.lineage(hips)
            .skip(1)
            .take_while(is_body)
            .last()
            .unwrap_or(hips)
    }

    /// A body that hangs from its head, as a snake's often does. True if it is one.
    fn find_hanging_trunk(&mut self, tree: &Tree) -> bool {
        let head = first_flesh(tree);
        let chain = tree.chain(head);
        let is_head = self
            .fixed(Role::Head)
            .map_or(tree.branches[head].hint == Some(Hint::Head), |fixed| {
                fixed == head
            });
        if !is_head || chain.len() < 4 || self.fixed(Role::Pelvis).is_some() {
            return false;
        }
        let back = tree.spread(&chain[1..], CHAIN_LIMBS);
        let roles = [Role::Pelvis, Role::Spine, Role::Chest]
            .map(Some)
            .into_iter()
            .chain(std::iter::repeat(None));
        roles
            .zip(&back)
            .for_each(|(role, &bone)| self.add(role, bone));
        self.back = self.limbs.clone();
        self.add(Some(Role::Head), head);
        self.adopted.insert(head, back[0]);
        self.guess("its body hangs from its head, so the back is counted from there");
        true
    }

    pub(super) fn find_trunk(&mut self, tree: &Tree, limbs: Limbs) {
        let is_limbless = limbs.arms.or(limbs.legs).is_none();
        if is_limbless && self.find_hanging_trunk(tree) {
            return;
        }
        let pelvis = self
            .fixed(Role::Pelvis)
            .unwrap_or_else(|| self.find_pelvis(tree, limbs));
        let shoulders = limbs
            .arms
            .map(|arms| arms.parent)
            .filter(|&bone| tree.is_under(bone, pelvis));
        let shoulders = shoulders.unwrap_or(pelvis);
        let mut line: Vec<_> = tree
            .lineage(shoulders)
            .take_while(|&bone| bone != pelvis)
            .collect();
        line.push(pelvis);
        line.reverse();
        let mut chest = line.len() - 1;
        let onward = |&bone: &usize| self.headward(tree, bone, limbs);
        line.extend(std::iter::successors(onward(&shoulders), onward));
        let hint = |at: usize| tree.branches[line[at]].hint;
        if chest > 0 && hint(chest) == Some(Hint::Neck) {
            chest -= 1;
        }
        // With no arms on the back to mark the chest, leave it room below the head.
        let lowest_head = (chest + 1).max(2).min(line.len() - 1).max(chest + 1);
        let above_chest = || chest + 1..line.len();
        let head = above_chest().find(|&at| self.fixed(Role::Head) == Some(line[at]));
        let head = head.or_else(|| above_chest().find(|&at| hint(at) == Some(Hint::Head)));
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
        let leg = limbs
            .legs
            .map_or(0.0, |legs| tree.branches[legs.sides[0]].reach);
        if chest > 2 && tree.length(&line[..=chest]) > LONG_BACK * leg {
            tree.spread(&line[1..chest], CHAIN_LIMBS - 3)
                .into_iter()
                .for_each(|bone| self.add(None, bone));
        } else if chest > 2 {
            self.add(None, line[chest.div_ceil(2)]);
        }
        if chest > 0 && !self.fixed.contains_key(&Role::Spine) {
            self.roles.entry(Role::Spine).or_insert(line[chest]);
        }
        self.add(Some(Role::Chest), line[chest]);
        self.back = self.limbs.clone();
        if let Some(head) = head {
            if head > chest + 1 {
                self.add(Some(Role::Neck), line[chest + 1]);
            }
            if head > chest + 2
                && tree.length(&line[chest + 1..=head]) > LONG_NECK * tree.length(&line[..=chest])
            {
                tree.spread(&line[chest + 1..head], NECK_LIMBS)
                    .into_iter()
                    .for_each(|bone| self.add(None, bone));
            }
            self.neck = self.limbs[self.back.len()..].to_vec();
            self.add(Some(Role::Head), line[head]);
        }
    }
}
