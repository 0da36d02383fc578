//! Hair and clothes, which take neither a role nor weight.

use super::{
    Anatomy, Segment, Stance,
    hints::{self, Hint},
    tree::{Tree, is_under},
};
use crate::role::Role;
use knockabout_support::scene::space::Vec3;

/// A person's head is this nearly straight above a hip. It is a cosine.
const ERECT: f32 = 0.85;
/// A strand is at least this share of the body's height long.
const SHORTEST: f32 = 0.12;
/// It hangs when its way has this much of straight down. It is a cosine.
const HANGING: f32 = 0.8;
/// Flesh that is nearer to a limb's line than this share of its length is the limb's own.
const WITHIN: f32 = 0.25;

/// Marks `top` and all below it. Parents come first.
fn mark(segments: &[Segment], top: usize, cloth: &mut [bool]) {
    (top..segments.len()).for_each(|bone| cloth[bone] |= is_under(segments, bone, top));
}

/// Which bones their names give away. None of them carries a part of the body, or a bone in `kept`.
pub fn by_name(segments: &[Segment], kept: &[usize]) -> Vec<bool> {
    let hints: Vec<_> = segments
        .iter()
        .map(|segment| hints::hint(&segment.name))
        .collect();
    let is_body = |bone: &usize| {
        kept.contains(bone) || matches!(hints[*bone], Some(Hint::Head | Hint::Hand | Hint::Foot))
    };
    let mut cloth = vec![false; segments.len()];
    for top in (1..segments.len()).filter(|&bone| hints[bone] == Some(Hint::Cloth)) {
        if !(top..segments.len())
            .filter(is_body)
            .any(|bone| is_under(segments, bone, top))
        {
            mark(segments, top, &mut cloth);
        }
    }
    cloth
}

/// Adds the strands that hang down from a person. True if there are any.
pub fn add_by_shape(tree: &Tree, anatomy: &Anatomy, cloth: &mut [bool]) -> bool {
    let [thigh, head] =
        [Role::ThighL, Role::Head].map(|role| anatomy.get(role).map(|bone| tree.position(bone)));
    let is_erect = thigh
        .zip(head)
        .is_some_and(|(thigh, head)| (head - thigh).normalize().y > ERECT);
    if anatomy.stance != Stance::Upright || !is_erect {
        return false;
    }
    let carries = |bone: usize| anatomy.roles().any(|(_, own)| tree.is_under(own, bone));
    let ends = [Role::HandL, Role::HandR, Role::FootL, Role::FootR].map(|role| anatomy.get(role));
    let mut found = false;
    for parent in
        (0..tree.segments.len()).filter(|&bone| carries(bone) && !ends.contains(&Some(bone)))
    {
        let children = &tree.branches[parent].children;
        let onward = children.iter().copied().filter(|&child| carries(child));
        for &top in children.iter().filter(|&&child| !carries(child)) {
            let (branch, start) = (&tree.branches[top], tree.position(parent));
            let way = branch.centre - tree.position(top);
            let is_within = |next: usize| {
                let (line, offset) = (tree.position(next) - start, branch.centre - start);
                line.dot(&offset) > 0.0 && line.cross(&offset).norm() < WITHIN * line.norm_squared()
            };
            if branch.reach > SHORTEST * tree.height()
                && way.dot(&-Vec3::y()) > HANGING * way.norm()
                && branch.hint.is_none_or(|hint| hint == Hint::Cloth)
                && !onward.clone().any(is_within)
                && anatomy
                    .limbs
                    .iter()
                    .any(|&limb| tree.is_under(parent, limb))
            {
                mark(tree.segments, top, cloth);
                found = true;
            }
        }
    }
    found
}

/// The same bones, with no flesh on those that are cloth.
pub fn bare(segments: &[Segment], cloth: &[bool]) -> Vec<Segment> {
    let mut bare = segments.to_vec();
    for (segment, _) in bare
        .iter_mut()
        .zip(cloth)
        .filter(|(_, is_cloth)| **is_cloth)
    {
        (segment.flesh, segment.centre) = (0.0, segment.position);
    }
    bare
}
