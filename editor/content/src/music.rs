//! A quiet loop: slow chords, a few notes of a music box, and the hum and knock of the works.

use crate::{
    Result,
    sounds::{self, RATE},
};
use std::f32::consts::{PI, TAU};

/// In seconds. A bar has eight.
const BEAT: f32 = 0.5;

/// A chord, and the notes over it by their beat, all in semitones from the A below middle C.
type Bar = ([i8; 3], &'static [(u8, i8)]);

#[rustfmt::skip]
const BARS: [Bar; 8] = [
    ([-9, -2, 7], &[(0, 19), (3, 22), (6, 17)]),
    ([-12, -5, 3], &[(0, 15), (4, 12)]),
    ([-16, -4, 3], &[(0, 12), (3, 15), (6, 19)]),
    ([-14, -2, 5], &[(0, 17)]),
    ([-9, -2, 7], &[(0, 19), (2, 22), (4, 24), (6, 22)]),
    ([-17, -5, 2], &[(0, 19), (4, 14)]),
    ([-16, -4, 3], &[(0, 15), (3, 12), (6, 15)]),
    ([-14, -2, 2], &[(0, 17), (4, 10)]),
];

struct Loop(Vec<f32>);

impl Loop {
    /// `level` takes the share of the note that has gone. What runs over the end sounds at the start, so there is no seam.
    fn add(&mut self, start: f32, length: f32, hertz: f32, level: impl Fn(f32) -> f32) {
        let ([first, count], all) = (
            [start, length].map(|time| (time * RATE as f32) as usize),
            self.0.len(),
        );
        for index in 0..count {
            let phase = (f64::from(hertz) * index as f64 / f64::from(RATE)).fract() as f32;
            self.0[(first + index) % all] +=
                (TAU * phase).sin() * level(index as f32 / count as f32);
        }
    }
}

pub fn wav() -> Result<Vec<u8>> {
    let (bar, hertz) = (8.0 * BEAT, |note: i8| {
        220.0 * (f32::from(note) / 12.0).exp2()
    });
    let length = bar * BARS.len() as f32;
    let mut music = Loop(vec![0.0; (length * RATE as f32) as usize]);
    let struck = |loudness: f32| {
        move |share: f32| loudness * (share * 200.0).min(1.0) * (1.0 - share).powi(4)
    };
    music.add(0.0, length, 65.0, |_| 0.025);
    for ((chord, tune), start) in BARS
        .into_iter()
        .zip((0_u8..).map(|index| f32::from(index) * bar))
    {
        for (note, detune) in chord
            .into_iter()
            .flat_map(|note| [(note, 0.998), (note, 1.002)])
        {
            music.add(start, 1.4 * bar, hertz(note) * detune, |share| {
                0.04 * (PI * share).sin().powi(2)
            });
        }
        for &(beat, note) in tune {
            for (overtone, loudness) in [(1.0, 0.1), (3.0, 0.015)] {
                music.add(
                    start + BEAT * f32::from(beat + 2),
                    2.5,
                    hertz(note) * overtone,
                    struck(loudness),
                );
            }
        }
        for (beat, pitch, loudness) in [
            (0.0, 58.0, 0.14),
            (4.0, 58.0, 0.1),
            (2.0, 1830.0, 0.012),
            (6.0, 1830.0, 0.012),
            (6.5, 2410.0, 0.008),
        ] {
            music.add(start + BEAT * beat, 0.3, pitch, struck(loudness));
        }
    }
    sounds::encode(music.0)
}
