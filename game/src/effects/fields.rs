//! Shows where a pearl will fly, and how far its field reaches.

use super::dots::{Dots, spread};
use crate::{Player, palette, prelude::*};
use std::f32::consts::TAU;
use whalium::{Pearl, PearlKind, PearlState};

const MOTES: usize = 110;
/// Each mote crosses the field in this many seconds.
const CROSSING: f32 = 1.8;
const RIM_BEADS: usize = 90;

pub fn colour_of(kind: PearlKind) -> Color {
    match kind {
        PearlKind::Pull => palette::BLUE,
        _ => palette::LIME,
    }
}

fn rim(dots: &mut Dots, centre: Vec3, pearl: &Pearl) {
    dots.ring(
        centre,
        *pearl.radius,
        RIM_BEADS,
        0.06,
        colour_of(*pearl.kind),
    );
}

pub fn draw(
    dots: &mut Dots,
    graph: &Graph,
    node: Handle<Node>,
    player: &Player,
    kind: PearlKind,
    time: f32,
) {
    let Some((pearl_node, pearl)) = player.pearl(graph, kind) else {
        return;
    };
    let (centre, colour) = (position_of(graph, pearl_node), colour_of(kind));
    match pearl.state() {
        PearlState::Stowed if player.intents.aiming == Some(kind) => {
            let way = player.aim(graph, node, pearl_node);
            let bead = |at: Vec3| dots.dot(at, 0.025 + 0.005 * (at - centre).norm(), colour);
            if let Some(end) = pearl.trace_arc(graph, pearl_node, way, bead) {
                dots.dot(end, 0.2, colour);
                rim(dots, end, pearl);
            }
        }
        PearlState::Stowed => {}
        PearlState::Stuck if pearl.is_switched_on() => {
            dots.dot(centre, 0.2 + 0.03 * (6.0 * time).sin(), colour);
            rim(dots, centre, pearl);
            for mote in 0..MOTES {
                let phase = (time / CROSSING + mote as f32 * 0.37).fract();
                let (out, behind) = match kind {
                    PearlKind::Pull => (1.0 - phase * phase, 0.12),
                    _ => (phase.sqrt(), -0.12),
                };
                let size = 0.085 * (phase * TAU / 2.0).sin();
                for tail in [0.0, 1.0, 2.0] {
                    let at = centre + spread(mote, MOTES) * (out * *pearl.radius + behind * tail);
                    dots.dot(at, size * (1.0 - 0.3 * tail), colour);
                }
            }
        }
        _ => dots.dot(centre, 0.16, colour),
    }
}
