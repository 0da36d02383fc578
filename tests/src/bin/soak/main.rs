//! Plays with both libraries at random for a long time, and fails if anything breaks, goes missing
//! or grows. See `docs/performance.md`.

mod audit;
mod clock;
mod mischief;
mod yard;

use audit::{Audit, Census};
use clap::Parser;
use clock::{Clock, Pace};
use fyrox::rand::{SeedableRng, rngs::StdRng};
use mischief::Mischief;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::{
    alloc::System,
    env,
    fmt::Write,
    process::{Command, ExitCode, Stdio},
};
use yard::Yard;

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// What went wrong.
type Failure = Box<dyn std::error::Error>;

const TICK: f32 = 1.0 / 60.0;
/// The seconds of mischief before each census.
const ROUND: f64 = 15.0;

/// A seeded run of random play. It prints a count of what happened, and fails if anything broke
#[derive(Parser)]
#[command(name = "soak")]
struct Arguments {
    /// How long to play, in minutes of game time
    #[arg(long, default_value_t = 60, value_parser = clap::value_parser!(u16).range(4..))]
    minutes: u16,
    /// The same seed gives the same run
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Do not play it again in a second process to compare the poses
    #[arg(long)]
    once: bool,
    /// Print each action to stderr, to find the one that led to a failure
    #[arg(long)]
    trace: bool,
}

struct Run {
    yard: Yard,
    audit: Audit,
    mischief: Mischief,
    clock: Clock,
}

impl Run {
    fn tick(&mut self, pace: Pace) -> Result<(), Failure> {
        pace.apply(&mut self.yard.stage);
        self.yard.tick();
        self.audit.tick(&mut self.yard)
    }

    fn round(&mut self, may_load: bool) -> Result<Census, Failure> {
        let end = self.audit.seconds + ROUND;
        while self.audit.seconds < end {
            self.mischief
                .tick(&mut self.yard, &mut self.audit, may_load);
            let pace = self
                .clock
                .advance(&mut self.mischief.random, &mut self.audit);
            self.tick(pace)?;
        }
        self.yard.tidy();
        (0..60).try_for_each(|_| self.tick(Pace::Usual))?;
        while !self.yard.is_tidy() {
            self.tick(Pace::Usual)?;
            if self.audit.seconds > end + 60.0 {
                return Err("a robot has not got up for a minute".into());
            }
        }
        if may_load {
            // Buffers grow from one load to the next, so each census is taken just after one.
            self.audit.note("saves_and_loads", ());
            self.yard.stage.save_and_load();
            (0..2).try_for_each(|_| self.tick(Pace::Usual))?;
        }
        Ok(Census::take(&self.yard))
    }

    /// A load starts the scene afresh, which would hide a leak, so the second half has none.
    fn play(&mut self, seconds: f64) -> Result<String, Failure> {
        let mut report = String::new();
        for (name, end, may_load) in [("with", seconds / 2.0, true), ("without", seconds, false)] {
            let mut censuses = Vec::with_capacity((seconds / ROUND) as usize);
            while self.audit.seconds < end {
                let minute = (self.audit.seconds / 60.0) as u32;
                censuses.push(self.round(may_load)?);
                if (self.audit.seconds / 60.0) as u32 > minute {
                    eprintln!("soak: minute {} of {:.0}", minute + 1, seconds / 60.0);
                }
            }
            let (nodes, [early, late]) = Census::compare(&censuses)?;
            writeln!(report, "nodes_{name}_loads {nodes}")?;
            writeln!(report, "heap_kib_early_{name}_loads {early}")?;
            writeln!(report, "heap_kib_late_{name}_loads {late}")?;
        }
        Ok(report + &self.audit.summary()?)
    }
}

/// Plays the same run in another process, where every address and hash seed differs.
fn replay(arguments: &Arguments, poses: &str) -> Result<(), Failure> {
    eprintln!("soak: playing it again");
    let again = Command::new(env::current_exe()?)
        .arg("--once")
        .arg(format!("--minutes={}", arguments.minutes))
        .arg(format!("--seed={}", arguments.seed))
        .stderr(Stdio::inherit())
        .output()?;
    let report = String::from_utf8_lossy(&again.stdout);
    if !again.status.success() || report.lines().all(|line| line != poses) {
        return Err("the same seed gave other poses in the second run".into());
    }
    println!("replay identical");
    Ok(())
}

fn soak(arguments: &Arguments) -> Result<(), Failure> {
    let _project = tests::project::enter_temporary();
    let mut run = Run {
        yard: Yard::new(),
        audit: Audit::new(arguments.trace),
        clock: Clock::default(),
        mischief: Mischief {
            random: StdRng::seed_from_u64(arguments.seed),
        },
    };
    let report = run.play(f64::from(arguments.minutes) * 60.0);
    let report = report.map_err(|fault| format!("at {:.3} s: {fault}", run.audit.seconds))?;
    let poses = format!("poses {:016x}", run.audit.digest());
    println!("{report}{poses}");
    if arguments.once {
        return Ok(());
    }
    replay(arguments, &poses)
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let Err(failure) = soak(&arguments) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: with seed {}, {failure}", arguments.seed);
    ExitCode::FAILURE
}
