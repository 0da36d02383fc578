//! Shapes as debug lines.

use crate::{
    shape::Solid,
    space::{Pose, Vec3, point},
};
use fyrox::{
    core::{color::Color, math::aabb::AxisAlignedBoundingBox},
    scene::debug::SceneDrawingContext,
};

/// Draws balls and capsules as they are, and any other part as its box.
pub fn solid(lines: &mut SceneDrawingContext, solid: &Solid, at: &Pose, colour: Color) {
    for part in &solid.parts {
        let pose = at * part.local;
        if let Some(capsule) = part.shape.as_capsule() {
            let (a, b): (Vec3, Vec3) = (capsule.segment.a.into(), capsule.segment.b.into());
            if (a - b).norm() > 1e-4 {
                lines.draw_segment_capsule(
                    a,
                    b,
                    capsule.radius,
                    4,
                    8,
                    pose.to_homogeneous(),
                    colour,
                );
            } else {
                lines.draw_wire_sphere(point(&pose, a), capsule.radius, 16, colour);
            }
        } else if let Some(ball) = part.shape.as_ball() {
            lines.draw_wire_sphere(pose.translation.vector, ball.radius, 16, colour);
        } else {
            let bounds = part.shape.compute_local_aabb();
            let bounds =
                AxisAlignedBoundingBox::from_min_max(bounds.mins.into(), bounds.maxs.into());
            lines.draw_oob(&bounds, pose.to_homogeneous(), colour);
        }
    }
}
