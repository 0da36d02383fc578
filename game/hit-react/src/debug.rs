//! Lines that show limbs, weights and impulses.

use crate::{body::Body, reaction::Reactions, strike::Blow};
use fyrox::{
    core::color::Color,
    scene::{
        Scene,
        debug::{Line, SceneDrawingContext},
        graph::Graph,
    },
};
use knockabout_support::{draw, space::Vec3};

/// How long an impulse stays drawn, in seconds.
const SHOWN_FOR: f32 = 1.0;
/// An impulse is drawn as the distance that it would move its limbs in this many seconds.
const ARROW_TIME: f32 = 0.15;
/// Marks our lines. Nothing clears a game's debug lines, so we remove our own and no others.
const ALPHA: u8 = 253;

#[derive(Debug, Default)]
pub struct Debug {
    /// Each impulse's point, its arrow, and the time it has left.
    arrows: Vec<(Vec3, Vec3, f32)>,
    drew: bool,
}

thread_local! {
    /// The scene and the tick in which our lines were last removed, since a crowd shares them.
    static CLEARED: std::cell::Cell<(usize, f32)> = const { std::cell::Cell::new((0, 0.0)) };
}

fn clear_once(lines: &mut SceneDrawingContext, now: f32) {
    let tick = (std::ptr::from_ref(lines) as usize, now);
    if CLEARED.replace(tick) != tick {
        lines.lines.retain(|line| line.color.a != ALPHA);
    }
}

impl Debug {
    pub fn note(&mut self, blows: &[Blow], body: &Body, graph: &Graph) {
        for blow in blows {
            let limb = &body.limbs[blow.limb];
            let at = blow
                .point
                .unwrap_or_else(|| limb.centre(&limb.drawn(graph)));
            let velocity =
                blow.linear_momentum(body) / limb.carried_mass + blow.radial_velocity(body, at);
            self.arrows
                .push((at, (velocity * ARROW_TIME).cap_magnitude(2.0), SHOWN_FOR));
        }
    }

    pub fn draw(
        &mut self,
        scene: &mut Scene,
        body: &Body,
        reactions: &Reactions,
        dt: f32,
        now: f32,
    ) {
        let lines = &mut scene.drawing_context;
        clear_once(lines, now);
        self.drew = true;
        for (index, limb) in body.limbs.iter().enumerate() {
            let colour = Color::opaque(70, 200, 255)
                .lerp(Color::opaque(255, 40, 40), reactions.weight(index));
            draw::solid(
                lines,
                &limb.solid,
                &limb.drawn(&scene.graph),
                Color { a: ALPHA, ..colour },
            );
        }
        self.arrows.retain_mut(|(at, arrow, left)| {
            let color = Color::from_rgba(255, 230, 0, ALPHA);
            lines.add_line(Line {
                begin: *at - *arrow,
                end: *at,
                color,
            });
            lines.draw_wire_sphere(*at, 0.03 * body.size, 8, color);
            *left -= dt;
            *left > 0.0
        });
    }

    pub fn erase(&mut self, scene: &mut Scene, now: f32) {
        if std::mem::take(&mut self.drew) {
            self.arrows.clear();
            clear_once(&mut scene.drawing_context, now);
        }
    }
}
