//! A shape about a limb's skin.

use super::skin::Sample;
use fyrox::scene::collider::ColliderShape;
use knockabout_support::scene::space::{Pose, Quat, Vec3, point, pose};
use std::f32::consts::PI;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Lies flat, as a back and a sole should.
    Block,
    /// A capsule along the longest side.
    Knob,
    /// A capsule along the frame's Y, as far as the next joint if there is one.
    Shaft { length: Option<f32> },
}

pub struct Fitted {
    pub shape: ColliderShape,
    /// In world space.
    pub pose: Pose,
    /// In cubic metres.
    pub volume: f32,
}

/// The value below which `share` of the skin lies. Stray vertices do not move it.
fn quantile(points: &[(Vec3, f32)], share: f32, value: impl Fn(&Vec3) -> f32) -> f32 {
    let mut values: Vec<_> = points.iter().map(|(at, area)| (value(at), *area)).collect();
    values.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut left = share * values.iter().map(|entry| entry.1).sum::<f32>();
    let found = values.iter().find(|(_, area)| {
        left -= area;
        left <= 0.0
    });
    found.or(values.last()).map_or(0.0, |entry| entry.0)
}

fn capsule(frame: &Pose, centre: Vec3, axis: usize, length: f32, radius: f32) -> Fitted {
    let half = (length / 2.0 - radius).max(0.0);
    let end = Vec3::ith(axis, half);
    Fitted {
        shape: if half > 0.0 {
            ColliderShape::capsule(-end, end, radius)
        } else {
            ColliderShape::ball(radius)
        },
        pose: pose(point(frame, centre), frame.rotation),
        volume: PI * radius * radius * (2.0 * half + 4.0 / 3.0 * radius),
    }
}

/// No side is thinner than twice `least`. A bone with no skin gets a small shape at `fallback`.
pub fn fit<'a>(
    form: Form,
    frame: &Pose,
    samples: impl Iterator<Item = &'a Sample>,
    fallback: Vec3,
    least: f32,
) -> Fitted {
    let inverse = frame.inverse();
    let points: Vec<_> = samples
        .map(|sample| (point(&inverse, sample.position), sample.area))
        .collect();
    if points.len() < 4 {
        return capsule(
            &pose(fallback, Quat::identity()),
            Vec3::zeros(),
            1,
            0.0,
            2.0 * least,
        );
    }
    let corner = |share| Vec3::from_fn(|axis, _| quantile(&points, share, |at| at[axis]));
    let (low, high) = (corner(0.04), corner(0.96));
    let (centre, half) = (
        (low + high) / 2.0,
        ((high - low) / 2.0).map(|half| half.max(least)),
    );
    match form {
        Form::Block => Fitted {
            shape: ColliderShape::cuboid(half.x, half.y, half.z),
            pose: pose(point(frame, centre), frame.rotation),
            // Flesh does not fill the corners.
            volume: 6.3 * half.product(),
        },
        Form::Knob => capsule(
            frame,
            centre,
            half.imax(),
            2.0 * half.max(),
            (half.sum() - half.max()) / 2.0,
        ),
        Form::Shaft { length } => {
            let radius = quantile(&points, 0.6, |at| (at - centre).xz().norm()).max(least);
            let end = length.unwrap_or(high.y).max(least);
            let middle = Vec3::new(centre.x, end / 2.0, centre.z);
            let radius = radius.min(0.75 * end).max(least);
            capsule(
                frame,
                middle,
                1,
                end + if length.is_some() { radius } else { 0.0 },
                radius,
            )
        }
    }
}
