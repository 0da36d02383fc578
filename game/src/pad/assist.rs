//! Aim assist. It only changes a turn that the stick is making, and never by enough to hold it back.

use crate::{Player, prelude::*};
use hit_react::{HitReact, Posture, Role};
use whalium::Glove;

/// It works within this many radians of a target.
const CONE: f32 = 0.16;
/// On the target, the view turns this much slower, and this share of the turn is towards it.
const FRICTION: f32 = 0.45;
const PULL: f32 = 0.3;
/// A robot is a target within this many metres.
const RANGE: f32 = 15.0;

/// The yaw and the pitch from the crosshair to the nearest target, in radians: a prop for an empty hand, and a robot for a full one.
pub fn target(graph: &Graph, node: Handle<Node>) -> Option<Vector2<f32>> {
    let player = graph.try_get_script_of::<Player>(node).ok()?;
    let glove = graph.try_get_script_of::<Glove>(*player.glove).ok()?;
    let eye = position_of(graph, *player.glove);
    let off = |target: Handle<Node>| {
        let way = position_of(graph, target) - eye;
        (way.norm() < RANGE).then(|| player.intents.turn_to(way))
    };
    if glove.held().next().is_none() {
        return off(glove
            .aimed()
            .filter(|_| player.intents.aiming.is_none())?
            .to_base());
    }
    let others = graph.pair_iter().filter(|(other, _)| *other != node);
    let robots = others.filter_map(|(_, other)| other.try_get_script::<HitReact>());
    let chests = robots
        .filter(|robot| robot.posture() == Posture::Standing)
        .filter_map(|robot| robot.bone_of(Role::Chest));
    chests
        .filter_map(off)
        .min_by(|a, b| a.norm().total_cmp(&b.norm()))
}

/// What becomes of a tick's `turn` with a target that far `off`. Both are yaw and pitch, in radians.
pub fn assisted(turn: Vector2<f32>, off: Vector2<f32>) -> Vector2<f32> {
    let nearness = (2.0 - 2.0 * off.norm() / CONE).clamp(0.0, 1.0);
    let slowed = turn * (1.0 - FRICTION * nearness);
    slowed + off.cap_magnitude(PULL * nearness * slowed.norm())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_past_a_target_lingers_and_comes_nearer_but_gets_away() {
        let sweep = |assist: fn(Vector2<f32>, Vector2<f32>) -> Vector2<f32>| {
            let (mut off, mut ticks, mut nearest) = (Vector2::new(0.3, 0.06), 0, 1.0_f32);
            while off.x > -0.3 && ticks < 1000 {
                off -= assist(Vector2::new(0.01, 0.0), off);
                (ticks, nearest) = (ticks + 1, nearest.min(off.norm()));
            }
            (ticks, nearest)
        };
        let (plain, helped) = (sweep(|turn, _| turn), sweep(assisted));
        assert!(
            (plain.0 + 10..plain.0 * 3 / 2).contains(&helped.0),
            "{plain:?} {helped:?}"
        );
        assert!(helped.1 < 0.7 * plain.1, "{plain:?} {helped:?}");
        assert_eq!(
            assisted(Vector2::zeros(), Vector2::new(0.05, 0.0)),
            Vector2::zeros()
        );
    }
}
