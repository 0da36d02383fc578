//! Carries a limb's values over to the other side of the body.

use super::figure::{Figure, Values};
use hit_react::Role;
use knockabout_support::prelude::*;

fn other_side(role: Role) -> Option<Role> {
    let (part, side) = role.name().rsplit_once('_')?;
    format!("{part}_{}", if side == "l" { 'r' } else { 'l' })
        .parse()
        .ok()
}

/// The mirror that swaps left and right, as a frame whose X is across the body.
fn plane(figure: &Figure) -> Option<Pose> {
    let place = |role| {
        Some(
            figure.limbs[figure.with_role(role)?]
                .pose
                .translation
                .vector,
        )
    };
    // The joints at the trunk are the ones that a pose leaves level.
    let roots = [Role::ThighL, Role::UpperarmL].into_iter();
    let pairs: Vec<_> = roots
        .filter_map(|left| place(left).zip(place(other_side(left)?)))
        .collect();
    let across = pairs
        .iter()
        .map(|(left, right)| left - right)
        .sum::<Vec3>()
        .try_normalize(1e-6)?;
    let turn = Quat::rotation_between(&Vec3::x(), &(across * across.x.signum()))?;
    Some(space::pose((pairs[0].0 + pairs[0].1) / 2.0, turn))
}

/// The limb across from one, and the values that make it that one's mirror image.
pub fn mirrored(figure: &Figure, index: usize) -> Option<(usize, Values)> {
    let (own, plane) = (&figure.limbs[index], plane(figure)?);
    let image = plane * mirror::pose(&plane.inv_mul(&own.pose));
    let gap = |other: usize| {
        (figure.limbs[other].pose.translation.vector - image.translation.vector).norm()
    };
    let other = match own.read.role {
        Some(role) => figure.with_role(other_side(role)?)?,
        None => {
            let nearest = (0..figure.limbs.len()).min_by(|&a, &b| gap(a).total_cmp(&gap(b)));
            nearest.filter(|&other| other != index && gap(other) < 0.1 * figure.reach())?
        }
    };
    // The two bones' frames need not mirror each other, and one side may be posed differently.
    let theirs = &figure.limbs[other];
    let way = |index: usize| {
        let child = figure
            .limbs
            .iter()
            .find(|limb| limb.read.parent == Some(index));
        Some(point(
            &figure.limbs[index].pose.inverse(),
            child?.pose.translation.vector,
        ))
    };
    let ways = way(index).zip(way(other));
    let align = ways.and_then(|(own, other)| {
        Quat::rotation_between(&(image * mirror::vector(own)), &(theirs.pose * other))
    });
    let carry = theirs.pose.rotation.inverse() * align.unwrap_or_default() * image.rotation;
    let mut values = own.values;
    values.form.pose = carry * mirror::pose(&own.values.form.pose);
    values.frame = carry * mirror::rotation(&own.values.frame);
    // A mirror reverses the turns about Y and Z.
    let [low, high] = own.values.limits;
    values.limits = [
        Vec3::new(low.x, -high.y, -high.z),
        Vec3::new(high.x, -low.y, -low.z),
    ];
    Some((other, values))
}
