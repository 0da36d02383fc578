//! Lines that show limbs, weights and impulses.

use super::ragdoll::Body;
use crate::motion::{drives::Drives, impulses::Impulses};
use fyrox::{
    core::color::Color,
    scene::debug::{Line, SceneDrawingContext},
};
use knockabout_support::{prelude::*, scene::draw};

/// How long an impulse stays drawn, in seconds.
const SHOWN_FOR: f32 = 1.0;
/// An impulse is drawn as the distance that it would move its limbs in this many seconds.
const ARROW_TIME: f32 = 0.15;
/// Marks our lines. Nothing clears a game's debug lines, so we remove our own and no others.
const ALPHA: u8 = 253;

/// Counts the times that a scene's lines were removed. All of its characters share them.
#[derive(Default)]
pub struct DebugLines(u64);

#[derive(Debug, Default)]
pub struct DebugDrawing {
    /// Each impulse's point, its arrow, and the time it has left.
    arrows: Vec<(Vec3, Vec3, f32)>,
    /// The count of [`DebugLines`] when it last drew.
    drawn_in: Option<u64>,
}

impl DebugDrawing {
    /// Removes the last tick's lines, unless an earlier character of this tick has.
    pub fn erase(&mut self, lines: &mut SceneDrawingContext, shared: &mut DebugLines) {
        if self.drawn_in.take() == Some(shared.0) {
            lines.lines.retain(|line| line.color.a != ALPHA);
            shared.0 += 1;
        }
    }

    pub fn note(&mut self, hits: &[Impulses], body: &Body, graph: &Graph) {
        for hit in hits {
            let (skeleton, limb) = (&*body.skeleton, &body.skeleton.limbs[hit.limb]);
            let at = hit
                .point
                .unwrap_or_else(|| limb.centre(&body.drawn(graph, hit.limb)));
            let velocity = hit.linear_momentum(skeleton) / limb.carried_mass
                + hit.radial_velocity(skeleton, at);
            self.arrows
                .push((at, (velocity * ARROW_TIME).cap_magnitude(2.0), SHOWN_FOR));
        }
    }

    pub fn draw(
        &mut self,
        scene: &mut Scene,
        shared: &DebugLines,
        body: &Body,
        drives: &Drives,
        dt: f32,
    ) {
        let lines = &mut scene.drawing_context;
        self.drawn_in = Some(shared.0);
        for ((limb, pose), drive) in body.drawn_limbs(&scene.graph).zip(&drives.limbs) {
            let colour = Color::opaque(70, 200, 255).lerp(Color::opaque(255, 40, 40), drive.weight);
            draw::solid(lines, &limb.solid, &pose, Color { a: ALPHA, ..colour });
        }
        self.arrows.retain_mut(|(at, arrow, left)| {
            let color = Color::from_rgba(255, 230, 0, ALPHA);
            lines.add_line(Line {
                begin: *at - *arrow,
                end: *at,
                color,
            });
            lines.draw_wire_sphere(*at, 0.03 * body.skeleton.size, 8, color);
            *left -= dt;
            *left > 0.0
        });
    }
}
