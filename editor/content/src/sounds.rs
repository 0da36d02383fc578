//! Every sound, as a sum of gliding tones and filtered noise.

use crate::Result;
use game::Cue;
use std::{f32::consts::TAU, io::Cursor};

pub const RATE: u32 = 22050;

#[derive(Clone, Copy)]
enum Wave {
    Tone,
    /// Its pitch is where its treble is cut off.
    Noise,
}

/// A wave, its start and length in seconds, its first and last pitch in hertz, the share of its
/// length that it takes to swell, and its loudness.
type Voice = (Wave, f32, f32, [f32; 2], f32, f32);

#[rustfmt::skip]
fn voices(cue: Cue) -> &'static [Voice] {
    use Wave::*;
    match cue {
        Cue::Grab => &[(Tone, 0.0, 0.16, [260.0, 620.0], 0.3, 0.5), (Noise, 0.08, 0.05, [3000.0, 1500.0], 0.05, 0.4)],
        Cue::Throw => &[(Noise, 0.0, 0.3, [2600.0, 400.0], 0.2, 1.2), (Tone, 0.0, 0.15, [300.0, 110.0], 0.05, 0.4)],
        Cue::LightImpact => &[(Tone, 0.0, 0.1, [520.0, 400.0], 0.02, 0.5), (Tone, 0.0, 0.06, [1240.0, 1100.0], 0.02, 0.2), (Noise, 0.0, 0.04, [4000.0, 2000.0], 0.02, 0.4)],
        Cue::MediumImpact => &[(Tone, 0.0, 0.2, [210.0, 140.0], 0.01, 0.6), (Tone, 0.0, 0.1, [490.0, 430.0], 0.02, 0.2), (Noise, 0.0, 0.09, [1800.0, 600.0], 0.02, 0.6)],
        Cue::HeavyImpact => &[(Tone, 0.0, 0.5, [100.0, 48.0], 0.01, 0.7), (Tone, 0.0, 0.2, [230.0, 150.0], 0.01, 0.2), (Noise, 0.0, 0.3, [700.0, 150.0], 0.01, 0.9)],
        Cue::PearlThrown => &[(Tone, 0.0, 0.22, [700.0, 1500.0], 0.1, 0.3), (Noise, 0.0, 0.2, [1500.0, 3500.0], 0.3, 0.3)],
        Cue::PearlStuck => &[(Tone, 0.0, 0.25, [1320.0, 1320.0], 0.01, 0.3), (Tone, 0.0, 1.1, [110.0, 165.0], 0.2, 0.35), (Tone, 0.0, 1.1, [223.0, 333.0], 0.2, 0.2)],
        Cue::PearlRecalled => &[(Tone, 0.0, 0.25, [1400.0, 520.0], 0.1, 0.3)],
        Cue::SwitchOn => &[(Noise, 0.0, 0.03, [2500.0, 2500.0], 0.02, 0.5), (Tone, 0.0, 0.2, [523.0, 523.0], 0.03, 0.35), (Tone, 0.09, 0.4, [784.0, 784.0], 0.02, 0.35)],
        Cue::SwitchOff => &[(Tone, 0.0, 0.15, [523.0, 523.0], 0.03, 0.3), (Tone, 0.08, 0.25, [349.0, 349.0], 0.02, 0.3)],
        Cue::Door => &[(Noise, 0.0, 0.7, [350.0, 700.0], 0.3, 0.9), (Tone, 0.0, 0.65, [70.0, 95.0], 0.3, 0.3), (Tone, 0.55, 0.15, [130.0, 80.0], 0.03, 0.4)],
        Cue::Reset => &[(Tone, 0.0, 0.3, [1200.0, 200.0], 0.03, 0.3), (Noise, 0.0, 0.3, [6000.0, 1500.0], 0.05, 0.25), (Tone, 0.25, 0.3, [400.0, 990.0], 0.3, 0.3)],
        Cue::Clank => &[(Tone, 0.0, 0.35, [410.0, 400.0], 0.01, 0.3), (Tone, 0.0, 0.25, [1130.0, 1110.0], 0.01, 0.25), (Tone, 0.0, 0.15, [2210.0, 2180.0], 0.01, 0.15), (Tone, 0.1, 0.2, [880.0, 440.0], 0.1, 0.2)],
        Cue::Jump => &[(Tone, 0.0, 0.12, [200.0, 380.0], 0.1, 0.2)],
        Cue::Land => &[(Tone, 0.0, 0.1, [150.0, 80.0], 0.03, 0.35), (Noise, 0.0, 0.06, [900.0, 400.0], 0.03, 0.4)],
        Cue::Solved => &[(Tone, 0.0, 0.4, [523.0, 523.0], 0.02, 0.25), (Tone, 0.11, 0.4, [659.0, 659.0], 0.02, 0.25), (Tone, 0.22, 0.5, [784.0, 784.0], 0.02, 0.25), (Tone, 0.33, 1.0, [1047.0, 1047.0], 0.01, 0.3)],
    }
}

pub fn wav(cue: Cue) -> Result<Vec<u8>> {
    let count = |seconds: f32| (seconds * RATE as f32) as usize;
    let end = voices(cue)
        .iter()
        .map(|voice| count(voice.1) + count(voice.2))
        .max();
    let mut samples = vec![0.0; end.unwrap_or(0)];
    for &(wave, start, length, [from, to], swell, loudness) in voices(cue) {
        let (mut phase, mut filtered) = (0.0_f32, 0.0);
        for (index, sample) in samples[count(start)..][..count(length)]
            .iter_mut()
            .enumerate()
        {
            let share = index as f32 / count(length) as f32;
            let turn = TAU * from * (to / from).powf(share) / RATE as f32;
            let white = (fyrox::fxhash::hash64(&(index * index)) >> 48) as f32 / 32768.0 - 1.0;
            phase += turn;
            filtered += (white - filtered) * (1.0 - (-turn).exp());
            let value = match wave {
                Wave::Tone => phase.sin(),
                Wave::Noise => filtered,
            };
            *sample += value * loudness * (share / swell).min(1.0) * (1.0 - share).powi(2);
        }
    }
    encode(samples)
}

pub fn encode(samples: Vec<f32>) -> Result<Vec<u8>> {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, format)?;
    for sample in samples {
        writer.write_sample((f32::tanh(sample) * f32::from(i16::MAX)) as i16)?;
    }
    writer.finalize()?;
    Ok(bytes.into_inner())
}
