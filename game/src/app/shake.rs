//! A moment of hit-stop, and a shake of the view. Neither changes the aim, or what happens in the scene.

use crate::{effects::Effects, playthrough::Playthrough, prelude::*};

/// How long the game stands still, and how long the view shakes, in seconds.
const STOP: f32 = 0.06;
const LENGTH: f32 = 0.35;
/// The greatest turn of the view, in radians.
const TURN: f32 = 0.014;
/// A hit this many metres away shakes half as much as one on the player.
const REACH: f32 = 12.0;

#[derive(Debug, Default)]
pub struct Shake {
    /// How many of the scene's hits it has seen.
    hits: u32,
    /// Seconds to go.
    left: f32,
    /// From 0 to 1.
    strength: f32,
}

impl Shake {
    /// Hits are counted while it is off too, or the last would shake once it is on again.
    pub fn feel(&mut self, graph: &Graph, playthrough: &Playthrough, is_on: bool) {
        if let Ok(effects) = graph.try_get_script_of::<Effects>(playthrough.progress) {
            let (hits, place) = effects.last_hit();
            if !is_on {
                self.hits = hits;
            }
            self.note(
                hits,
                (place - position_of(graph, playthrough.player)).norm(),
            );
        }
    }

    /// Hits that come during a shake are part of it, or a hail of them would hold the game still.
    fn note(&mut self, hits: u32, distance: f32) {
        if std::mem::replace(&mut self.hits, hits) != hits && self.left == 0.0 {
            (self.left, self.strength) = (LENGTH, REACH / (REACH + distance));
        }
    }

    pub fn advance(&mut self, dt: f32) {
        self.left = (self.left - dt).max(0.0);
    }

    pub fn stops_the_game(&self) -> bool {
        self.left > LENGTH - STOP
    }

    /// Of the camera, `lag` seconds after the last tick.
    pub fn turn(&self, lag: f32) -> Quat {
        let left = (self.left - lag).max(0.0);
        let swing = Vec3::new(83.0, 61.0, 0.0).map(|rate| (rate * left).sin());
        Quat::new(swing.cap_magnitude(1.0) * TURN * self.strength * left / LENGTH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The ticks that stand still and the greatest turn in degrees, in a second with hits in its first ticks.
    fn play(hits: u32, distance: f32) -> (usize, f32) {
        let (mut shake, mut stopped, mut most) = (Shake::default(), 0, 0.0_f32);
        for tick in 1..=60 {
            shake.advance(1.0 / 60.0);
            stopped += usize::from(shake.stops_the_game());
            most = most.max(shake.turn(0.0).angle().to_degrees());
            shake.note(tick.min(hits), distance);
        }
        (stopped, most)
    }

    #[test]
    fn a_hit_stops_three_ticks_and_shakes_by_under_a_degree_and_a_hail_of_them_does_little_more() {
        assert_eq!(play(0, 0.0), (0, 0.0));
        let [near, far] = [0.0, 12.0].map(|distance| play(1, distance));
        assert!(near.0 == 3 && (0.5..1.0).contains(&near.1), "{near:?}");
        assert!((0.45..0.55).contains(&(far.1 / near.1)), "{far:?}");
        assert_eq!(play(60, 0.0).0, 9);
    }
}
