//! Signs that a ragdoll is wrong for its character, though it would work.

use super::skin::Skin;
use crate::{
    role::Role,
    skeleton::{
        Skeleton,
        anatomy::{Anatomy, Fixed},
    },
};
use knockabout_support::prelude::*;
use std::ops::RangeInclusive;

/// What a body may weigh for the room that its shapes take, in kg/m³, from feathers to iron.
const DENSITY: RangeInclusive<f32> = 60.0..=8000.0;
/// More than an elephant, in kilograms.
const HEAVIEST: f32 = 10_000.0;
/// Skin is on a limb within this share of the body's size.
const NEAR: f32 = 0.06;
/// So many patches of skin are looked at.
const PATCHES: usize = 500;

/// Each as a phrase for the user, with its fix. `bones` are those of the limbs, under `root`.
pub fn find(
    graph: &Graph,
    root: Handle<Node>,
    bones: &[Handle<Node>],
    skeleton: &Skeleton,
) -> Vec<String> {
    let skin = Skin::read(graph, root, bones).ok();
    let doubts = [
        lying(skeleton),
        weight(skeleton),
        skin.and_then(|skin| uncovered(skeleton, bones, &skin)),
    ];
    doubts.into_iter().flatten().collect()
}

fn weight(skeleton: &Skeleton) -> Option<String> {
    let parts = skeleton.limbs.iter().flat_map(|limb| &limb.solid.parts);
    let volume: f32 = parts
        .map(|part| part.shape.mass_properties(1.0).mass())
        .sum();
    let mass = skeleton.total_mass();
    let figure = match mass {
        ..HEAVIEST if DENSITY.contains(&(mass / volume)) => return None,
        ..HEAVIEST => format!(
            ", which is {:.0} kg/m³ where flesh has 1,000",
            mass / volume
        ),
        _ => String::new(),
    };
    Some(format!(
        "it weighs {mass:.1} kg{figure}; rig it with --height or --mass, or change its scale or its limbs' masses in the editor"
    ))
}

/// Both legs point one way, and that is not down.
fn lying(skeleton: &Skeleton) -> Option<String> {
    let limb = |role| Some(&skeleton.limbs[skeleton.names.role(role)?.limb]);
    let way = |[thigh, calf, foot]: [Role; 3]| {
        let end = limb(foot).or(limb(calf)).or(limb(thigh))?;
        (end.centre(&end.rest) - limb(thigh)?.rest.translation.vector).try_normalize(1e-9)
    };
    let left = way([Role::ThighL, Role::CalfL, Role::FootL])?;
    let right = way([Role::ThighR, Role::CalfR, Role::FootR])?;
    (left.dot(&right) > 0.8 && left.y.max(right.y) > -0.35).then(|| {
        "it lies down or stands on its head, since its legs do not point at the floor; rig it with --up z, or the axis that it was exported with, or turn the model upright in the editor and set it up again".into()
    })
}

fn uncovered(skeleton: &Skeleton, bones: &[Handle<Node>], skin: &Skin) -> Option<String> {
    let cloth = Anatomy::find(&skin.segments, &Fixed::new()).cloth;
    let limbs = skeleton.limbs.iter().zip(bones);
    let placed: Vec<_> = limbs
        .filter_map(|(limb, &bone)| Some((&limb.solid, skin.poses[skin.index_of(bone)?])))
        .collect();
    let near = NEAR * skin.extent().max();
    let patches = skin
        .samples
        .iter()
        .step_by(skin.samples.len().div_ceil(PATCHES));
    let (mut all, mut off) = (0.0, vec![0.0; skin.nodes.len()]);
    for patch in patches.filter(|patch| !cloth[patch.bone]) {
        let gap = |(solid, pose): &(&Solid, Pose)| {
            (solid.closest_point(pose, patch.position) - patch.position).norm()
        };
        all += patch.area;
        off[patch.bone] += patch.area * f32::from(placed.iter().all(|limb| gap(limb) > near));
    }
    let share = off.iter().sum::<f32>() / all;
    let worst = (0..off.len()).max_by(|&a, &b| off[a].total_cmp(&off[b]))?;
    (share >= 0.4 && !skeleton.mirrored).then(|| {
        let (percent, name) = (100.0 * share, &skin.segments[worst].name);
        format!("{percent:.0}% of its skin is on no limb, most of all that of \"{name}\"; give the right bones their roles with --role, or add limbs or enlarge their shapes in the editor")
    })
}
