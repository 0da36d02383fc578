//! Times whole `Engine::update` ticks, each case beside its baseline. See `docs/performance.md`.

mod bare_rapier;
mod bounds;
mod case;
mod corpses;
mod corridor;
mod crowds;
mod falls;
mod impacts;
mod level;
mod onsets;
mod props;
mod rays;
mod resets;
mod resting;
mod robots;
mod runners;
mod scale;
mod scenery;
mod staggers;
mod twins;

use clap::{Parser, ValueEnum};
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};
use std::{
    alloc::System,
    env,
    process::{Command, ExitCode},
};

#[global_allocator]
static HEAP: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// Why a case does not measure what it is meant to, or which bound it has broken.
type Failure = Box<dyn std::error::Error>;

/// Measures the libraries, and prints one `name value` line for each figure
#[derive(Parser)]
#[command(name = "bench")]
struct Arguments {
    /// What to measure. Everything, if none is named
    groups: Vec<Group>,
    /// How many times each case is timed; slow ones stop sooner. The median is reported
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u16).range(1..=60))]
    repeats: u16,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    Crowds,
    Staggers,
    Runners,
    Corridor,
    Falls,
    Corpses,
    Rays,
    Impacts,
    Onsets,
    Props,
    Pearl,
    Resets,
    Resting,
    Scale,
    Level,
}

fn figure(name: &str, value: f64) {
    println!("{name} {value:.3}");
}

fn measure(group: Group, repeats: u16) -> Result<(), Failure> {
    let _project = tests::project::enter_temporary();
    match group {
        Group::Crowds => crowds::measure(repeats),
        Group::Staggers => staggers::measure(repeats),
        Group::Runners => runners::measure(repeats),
        Group::Corridor => corridor::measure(repeats),
        Group::Falls => falls::measure(repeats),
        Group::Corpses => corpses::measure(repeats),
        Group::Rays => rays::measure(repeats),
        Group::Impacts => impacts::measure(repeats),
        Group::Onsets => onsets::measure(repeats),
        Group::Props => props::measure_sleeping(repeats),
        Group::Pearl => props::measure_field(repeats),
        Group::Resets => resets::measure(repeats),
        Group::Resting => resting::measure(repeats),
        Group::Scale => scale::measure(repeats),
        Group::Level => level::measure(repeats),
    }?;
    bounds::verdict()
}

/// Each group gets a process of its own. In the holes that another had left in the heap, the first
/// case to be built would be scattered, and slower than its baseline for that alone.
fn measure_apart(groups: &[Group], repeats: u16) -> Result<(), Failure> {
    let mut failed = Vec::new();
    for group in groups.iter().filter_map(Group::to_possible_value) {
        let mut bench = Command::new(env::current_exe()?);
        bench.args([group.get_name(), "--repeats", &repeats.to_string()]);
        if !bench.status()?.success() {
            failed.push(group.get_name().to_owned());
        }
    }
    if failed.is_empty() {
        return Ok(());
    }
    Err(format!("these groups failed: {}", failed.join(", ")).into())
}

fn main() -> ExitCode {
    let Arguments { groups, repeats } = Arguments::parse();
    let result = match groups[..] {
        [] => measure_apart(Group::value_variants(), repeats),
        [group] => measure(group, repeats),
        _ => measure_apart(&groups, repeats),
    };
    result.map_or_else(
        |failure| {
            eprintln!("error: {failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
