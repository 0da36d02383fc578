//! `knockabout hit`: the real script in the real engine, measured against an unhit twin.

use crate::{
    Failure,
    open::damaged,
    terminal,
    trial::{Flags, Trial},
    within,
};
use fyrox::{core::pool::Handle, scene::node::Node};
use knockabout_support::scene::space::{Vec3, angle_between, is_finite, pose_of_matrix};
use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

/// About how long a row is, in bytes.
const ROW: u64 = 70;
/// Output of more bytes than this is announced.
const LARGE: u64 = 100_000_000;

#[derive(clap::Args)]
pub struct Options {
    /// A .hitreact file, or the name of the project's or a shipped one, such as melee
    #[arg(long, value_name = "FILE", value_parser = crate::path())]
    profile: PathBuf,
    #[command(flatten)]
    flags: Flags,
    /// How long to run, in seconds
    #[arg(long, default_value_t = 3.0, value_parser = within(0.001, 3600.0))]
    seconds: f32,
}

/// The angle in degrees and the offset in metres between a bone as drawn and the twin's.
fn difference(trial: &Trial, bone: Handle<Node>) -> (f32, Vec3) {
    let [hit, twin] =
        [0, 1].map(|which| pose_of_matrix(&trial.graph(which)[bone].global_transform()));
    (
        angle_between(&hit.rotation, &twin.rotation).to_degrees(),
        hit.translation.vector - twin.translation.vector,
    )
}

/// A name that a spreadsheet would run as a formula gets an apostrophe before it.
fn as_text(name: &str) -> String {
    let is_formula =
        name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with(['\t', '\r']);
    format!("{}{name}", if is_formula { "'" } else { "" })
}

#[derive(Default)]
struct Summary {
    /// The greatest deflection in degrees, its bone and its time.
    peak: (f32, String, f32),
    last_active: Option<f32>,
    active_at_end: bool,
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let mut trial = Trial::new(&options.flags, &options.profile)?;
    trial.add()?;
    trial.add()?;
    trial.start()?;
    let summary = match measure(options, &mut trial) {
        // Whoever reads the rows has seen enough.
        Err(failure) if is_closed_pipe(&*failure) => return Ok(()),
        result => result?,
    };
    trial.report()?;
    report(&summary);
    Ok(())
}

fn is_closed_pipe(failure: &(dyn std::error::Error + 'static)) -> bool {
    let in_csv = failure
        .downcast_ref::<csv::Error>()
        .and_then(|error| match error.kind() {
            csv::ErrorKind::Io(error) => Some(error),
            _ => None,
        });
    in_csv
        .or(failure.downcast_ref())
        .is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn measure(options: &Options, trial: &mut Trial) -> Result<Summary, Failure> {
    let mut rows = csv::Writer::from_writer(io::stdout().lock());
    let (mut summary, rate) = (Summary::default(), options.flags.rate);
    let last = (options.seconds * rate).round() as u32;
    let count = u64::from(last + 1) * trial.script()?.limbs().count() as u64;
    if count * ROW > LARGE {
        let size = indicatif::DecimalBytes(count * ROW);
        terminal::note(format_args!(
            "this writes {count} rows, about {size}; a lower --seconds or --rate gives fewer"
        ));
    }
    // Rows on the terminal show their own progress.
    let progress =
        (!io::stdout().is_terminal()).then(|| terminal::progress("hitting", Some(last.into())));
    for tick in 0..=last {
        progress
            .iter()
            .for_each(|bar| bar.set_position(tick.into()));
        let time = (f64::from(tick) / f64::from(rate)) as f32;
        trial.strike(tick, |script, hit| script.hit(hit).map(drop))?;
        if tick == 0 {
            rows.write_record([
                "time",
                "bone",
                "weight",
                "deflection_deg",
                "offset_x",
                "offset_y",
                "offset_z",
            ])?;
        }
        summary.active_at_end = trial.script()?.is_reacting();
        for limb in trial.script()?.limbs() {
            let (name, (degrees, offset)) = (
                trial.graph(0)[limb.bone].name(),
                difference(trial, limb.bone),
            );
            if !(degrees.is_finite() && is_finite(&offset)) {
                let cause = format!("its clip puts \"{name}\" nowhere at {time:.2} s");
                return Err(damaged(&options.flags.model, cause).into());
            }
            // Adding zero turns a negative zero into a plain one.
            let figures = [limb.weight, degrees, offset.x, offset.y, offset.z]
                .map(|figure| format!("{:.6}", (figure * 1e6).round() / 1e6 + 0.0));
            rows.write_record([format!("{time:.6}"), as_text(name)].iter().chain(&figures))?;
            if degrees > summary.peak.0 {
                summary.peak = (degrees, name.to_owned(), time);
            }
        }
        summary.last_active = summary
            .active_at_end
            .then_some(time + 1.0 / rate)
            .or(summary.last_active);
        trial.tick();
    }
    rows.flush()?;
    Ok(summary)
}

fn report(summary: &Summary) {
    let (degrees, bone, time) = &summary.peak;
    if *degrees > 0.0 {
        terminal::tell(format_args!(
            "peak: {bone} turned {degrees:.1}° at {time:.2} s"
        ));
    }
    match summary.last_active {
        _ if summary.active_at_end => {
            terminal::tell("still reacting at the end; --seconds runs longer")
        }
        Some(time) => terminal::tell(format_args!("back on the animation at {time:.2} s")),
        None => {}
    }
}
