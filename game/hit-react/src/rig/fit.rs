//! A shape about a limb's skin.

use super::skin::Sample;
use fyrox::scene::collider::ColliderShape;
use knockabout_support::scene::space::{Pose, Quat, Vec3, point, pose};
use std::f32::consts::PI;

/// The share of the skin beyond each side of a limb's shape.
const STRAY: f32 = 0.04;
/// The share of a head's skin that is inside its shape. Seen from any side, more than that is.
const ENCLOSED: f32 = 0.85;
const PITCHES: usize = 12;
/// Skin that is this many times as wide as it is thick is flat.
const FLAT: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Lies flat, as a back and a sole should. With a `span`, which is the way to the next joint in
    /// the world, it reaches both joints: a coarse skin has no vertices between its rings.
    Block { span: Option<Vec3> },
    /// The smallest capsule or box that holds nearly all of the skin, so that head shots land.
    Knob,
    /// A capsule along the frame's Y, as far as the next joint if there is one.
    Shaft { length: Option<f32> },
    /// The same, unless its skin is flat, as a wing's or a fin's is. Then it is a thin box.
    ShaftOrSheet { length: Option<f32> },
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

/// The middle and the half size of the box that leaves `stray` of the skin beyond each side.
fn bounds(points: &[(Vec3, f32)], stray: f32, least: f32) -> (Vec3, Vec3) {
    let corner = |share| Vec3::from_fn(|axis, _| quantile(points, share, |at| at[axis]));
    let (low, high) = (corner(stray), corner(1.0 - stray));
    (
        (low + high) / 2.0,
        ((high - low) / 2.0).map(|half| half.max(least)),
    )
}

/// Tries a box, and capsules at each pitch: a head is longest from its chin to its crown.
fn enclose(frame: &Pose, points: &[(Vec3, f32)], least: f32) -> Fitted {
    let (centre, half) = bounds(points, (1.0 - ENCLOSED) / 6.0, least);
    let mut best = Fitted {
        shape: ColliderShape::cuboid(half.x, half.y, half.z),
        pose: pose(point(frame, centre), frame.rotation),
        volume: 8.0 * half.product(),
    };
    for step in 0..PITCHES {
        let pitch = Quat::from_scaled_axis(Vec3::x() * (PI * step as f32 / PITCHES as f32));
        let points: Vec<_> = points
            .iter()
            .map(|(at, area)| (pitch.inverse() * at, *area))
            .collect();
        let (centre, half) = bounds(&points, 0.02, least);
        for shaft in [0.0, 0.15, 0.3, 0.5].map(|share| share * half.y) {
            let from_shaft = |at: &Vec3| {
                (at - centre - Vec3::y() * (at.y - centre.y).clamp(-shaft, shaft)).norm()
            };
            let radius = quantile(&points, ENCLOSED, from_shaft).max(least);
            let fitted = capsule(&(frame * pitch), centre, 1, 2.0 * (shaft + radius), radius);
            if fitted.volume < best.volume {
                best = fitted;
            }
        }
    }
    best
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
    if let (
        ..4,
        Form::Shaft {
            length: Some(length),
        },
    ) = (points.len(), form)
    {
        return capsule(frame, Vec3::y() * length / 2.0, 1, length, 2.0 * least);
    }
    if points.len() < 4 {
        return capsule(
            &pose(fallback, Quat::identity()),
            Vec3::zeros(),
            1,
            0.0,
            2.0 * least,
        );
    }
    let (centre, half) = bounds(&points, STRAY, least);
    match form {
        Form::Block { span } => {
            let (mut low, mut high) = (centre - half, centre + half);
            if let Some(span) = span.map(|span| inverse.rotation * span) {
                let axis = span.iamax();
                low[axis] = low[axis].min(span[axis].min(0.0));
                high[axis] = high[axis].max(span[axis].max(0.0));
            }
            let reach = (high - low) / 2.0;
            Fitted {
                shape: ColliderShape::cuboid(reach.x, reach.y, reach.z),
                pose: pose(point(frame, (low + high) / 2.0), frame.rotation),
                // Flesh does not fill the corners.
                volume: 6.3 * half.product(),
            }
        }
        Form::Knob => {
            // The shape has room to spare, so the flesh is judged by the skin's own extent.
            let radius = (half.sum() - half.max()) / 2.0;
            let volume = capsule(frame, centre, half.imax(), 2.0 * half.max(), radius).volume;
            Fitted {
                volume,
                ..enclose(frame, &points, least)
            }
        }
        Form::ShaftOrSheet { .. } if half.xz().max() > FLAT * half.xz().min() => Fitted {
            shape: ColliderShape::cuboid(half.x, half.y, half.z),
            pose: pose(point(frame, centre), frame.rotation),
            // Most of such a box is air.
            volume: 2.0 * half.product(),
        },
        Form::Shaft { length } | Form::ShaftOrSheet { length } => {
            let radius = quantile(&points, 0.6, |at| (at - centre).xz().norm()).max(least);
            let end = length
                .unwrap_or_else(|| quantile(&points, 1.0 - STRAY, |at| at.y))
                .max(least);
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
