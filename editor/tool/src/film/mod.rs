//! `knockabout film`: pictures of the real script at work on any character.

mod picture;
mod reel;

use crate::{
    Failure,
    open::damaged,
    terminal,
    trial::{Flags, Trial},
    within,
};
use hit_react::{Hit, HitReact, Posture, Refusal};
use image::{
    Delay, DynamicImage, Frame, ImageFormat,
    codecs::gif::{GifEncoder, Repeat},
};
use knockabout_support::{FileError, documents::atomic, scene::space::Vec3};
use reel::Reel;
use std::{io::Cursor, path::PathBuf};

/// Each is in seconds: the longest film, the time between an animation's frames, and how long that
/// shows the character before and after.
const LONGEST: f32 = 30.0;
const INTERVAL: f32 = 0.04;
const MARGIN: f32 = 0.4;
/// No more moments than this are kept of each second.
const MOST_MOMENTS: f32 = 120.0;
/// The side and the front are seen from this far round towards each other, as a tangent.
const ASKEW: f32 = 0.3;

#[derive(Clone, Copy, clap::ValueEnum)]
enum View {
    Side,
    Front,
    Both,
}

#[derive(clap::Args)]
pub struct Options {
    /// A .png for a strip of frames, or a .gif for an animation
    #[arg(short, long, value_name = "FILE", value_parser = crate::path())]
    output: PathBuf,
    /// A .hitreact file, or the name of the project's or a shipped one
    #[arg(long, value_name = "FILE", default_value = "melee", value_parser = crate::path())]
    profile: PathBuf,
    #[command(flatten)]
    flags: Flags,
    /// How long to run, in seconds [default: until it is over]
    #[arg(long, value_parser = within(0.001, LONGEST))]
    seconds: Option<f32>,
    /// Knock it down with the hit, and show it get up
    #[arg(long)]
    fall: bool,
    /// Kill it with the hit
    #[arg(long, conflicts_with = "fall")]
    kill: bool,
    /// Where the character is seen from
    #[arg(long, value_enum, default_value = "side", ignore_case = true)]
    view: View,
    /// How many frames a strip has [default: 10, or 24 with a fall]
    #[arg(long, value_parser = clap::value_parser!(u8).range(2..=120))]
    frames: Option<u8>,
}

impl Options {
    fn deal(&self, script: &mut HitReact, hit: &Hit) -> Result<(), Refusal> {
        script.knock_down.stay_down = false;
        if self.kill {
            return script.kill(hit).map(drop);
        }
        if self.fall {
            script.knock_down()?;
        }
        script.hit(hit).map(drop)
    }
}

/// Records from `margin` seconds before the first hit. True if the character went down.
fn shoot(
    options: &Options,
    trial: &mut Trial,
    reel: &mut Reel,
    margin: f32,
) -> Result<bool, Failure> {
    let rate = options.flags.rate;
    let (mut end, mut calm_for, mut fell) = (options.seconds.unwrap_or(LONGEST), 0.0, false);
    for tick in -(margin * rate) as i32.. {
        let time = tick as f32 / rate;
        if tick % (rate / MOST_MOMENTS).ceil() as i32 == 0 {
            reel.record(trial.graph(0), trial.script()?, time);
        }
        if !reel.last_move().is_finite() {
            return Err(damaged(&options.flags.model, "its clip puts a bone nowhere").into());
        }
        if time >= end {
            break;
        }
        if let Ok(tick) = u32::try_from(tick) {
            trial.strike(tick, |script, hit| options.deal(script, hit))?;
        }
        trial.tick();
        let script = trial.script()?;
        let is_down = script.posture() != Posture::Standing;
        fell |= is_down;
        calm_for = if reel.last_move() * rate < 0.05 {
            calm_for + 1.0 / rate
        } else {
            0.0
        };
        let is_over = match script.is_dead() {
            true => calm_for > MARGIN,
            false => !is_down && !script.is_reacting(),
        };
        if is_over && tick >= 0 && trial.is_spent() && options.seconds.is_none() {
            end = end.min(time + margin.max(1.0 / rate));
        }
    }
    Ok(fell)
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let format = ImageFormat::from_path(&options.output).ok();
    let Some(format @ (ImageFormat::Png | ImageFormat::Gif)) = format else {
        let fix = "must end in .png, for a strip, or in .gif, for an animation";
        return Err(FileError::new(&options.output, fix).into());
    };
    if options.seconds.is_none() && options.flags.last_hit() > LONGEST {
        let fix = "lower them, or film only the start with --seconds";
        return Err(
            format!("--count and --every take longer than a film's {LONGEST} s; {fix}").into(),
        );
    }
    let progress = terminal::progress("filming", None);
    let mut trial = Trial::new(&options.flags, &options.profile)?;
    let floor = trial.add()?;
    trial.start()?;
    let (front, right) = (trial.front, trial.front.cross(&Vec3::y()));
    let mut reel = Reel::new(trial.graph(0), trial.script()?, front, floor);
    let margin = if format == ImageFormat::Gif {
        MARGIN
    } else {
        0.0
    };
    let fell = shoot(options, &mut trial, &mut reel, margin)?;

    let eyes = [right + front * ASKEW, front + right * ASKEW].map(|eye| eye.normalize());
    let eyes = match options.view {
        View::Side => &eyes[..1],
        View::Front => &eyes[1..],
        View::Both => &eyes[..],
    };
    let mut bytes = Cursor::new(Vec::new());
    if format == ImageFormat::Png {
        let name = |path: &PathBuf| path.file_stem().unwrap_or_default().display().to_string();
        let title = format!(
            "{}: {}, {}. The floor is ruled every {} m.",
            name(&options.flags.model),
            if options.kill {
                "killed".into()
            } else {
                name(&options.profile)
            },
            options.flags,
            reel.ruled_every(),
        );
        let count = options.frames.unwrap_or(if fell { 24 } else { 10 });
        reel.strip(eyes, count.into(), &title)
            .write_to(&mut bytes, format)?;
    } else {
        let mut gif = GifEncoder::new_with_speed(&mut bytes, 30);
        gif.set_repeat(Repeat::Infinite)?;
        let delay = Delay::from_numer_denom_ms((INTERVAL * 1000.0).round() as u32, 1);
        for picture in reel.animation(eyes, INTERVAL) {
            gif.encode_frame(Frame::from_parts(
                DynamicImage::from(picture).into(),
                0,
                0,
                delay,
            ))?;
        }
    }
    atomic::write(&options.output, bytes.get_ref())?;
    drop(progress);
    trial.report()?;
    terminal::tell(format_args!("wrote {}", options.output.display()));
    Ok(())
}
