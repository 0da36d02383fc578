//! Shapes as debug lines.

use super::{
    solid::Solid,
    space::{Pose, point},
};
use fyrox::{
    core::{color::Color, math::aabb::AxisAlignedBoundingBox},
    scene::debug::SceneDrawingContext,
};

/// Draws balls and capsules as they are, and any other part as its box.
pub fn solid(lines: &mut SceneDrawingContext, solid: &Solid, at: &Pose, colour: Color) {
    for part in &solid.parts {
        let (pose, bounds) = (at * part.local, part.shape.compute_local_aabb());
        let capsule = part.shape.as_capsule();
        if let Some(capsule) = capsule.filter(|capsule| capsule.height() > 1e-4) {
            let (a, b) = (capsule.segment.a.into(), capsule.segment.b.into());
            lines.draw_segment_capsule(a, b, capsule.radius, 4, 8, pose.into(), colour);
        } else if capsule.is_some() || part.shape.as_ball().is_some() {
            let centre = point(&pose, bounds.center().into());
            lines.draw_wire_sphere(centre, bounds.half_extents().x, 16, colour);
        } else {
            let bounds =
                AxisAlignedBoundingBox::from_min_max(bounds.mins.into(), bounds.maxs.into());
            lines.draw_oob(&bounds, pose.into(), colour);
        }
    }
}
