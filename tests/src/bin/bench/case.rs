//! One scene in an engine of its own, and the clock.

use crate::{Failure, HEAP, figure};
use cpu_time::ProcessTime;
use fyrox::{
    asset::io::FsResourceIo,
    core::{reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    plugin::error::GameResult,
    scene::{Scene, base::BaseBuilder, graph::Graph, pivot::PivotBuilder},
    script::{ScriptContext, ScriptMessageContext, ScriptMessagePayload, ScriptTrait},
};
use knockabout_support::headless::Headless;
use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};
use tests::Handle;

pub const DT: f32 = 1.0 / 60.0;
/// Ticks before each timing, which bring the case back into the processor's caches.
const WARM_UP: usize = 2;
/// Ticks in each timing.
const TIMED: usize = 10;

/// What a game's own code does in each tick, given the number of the tick.
pub type Play = Arc<dyn Fn(&mut Graph, usize) + Send + Sync>;

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// The median of the ratio in each repeat, whose two sides met the machine in much the same state.
pub fn ratio(above: &[f64], below: &[f64]) -> f64 {
    median(above.iter().zip(below).map(|(a, b)| a / b).collect())
}

/// The processor time that some work takes, in microseconds.
pub fn micros_of(work: impl FnOnce()) -> f64 {
    let start = ProcessTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

fn allocations() -> usize {
    let stats = HEAP.stats();
    stats.allocations + stats.reallocations
}

pub fn bytes_in_use() -> f64 {
    let stats = HEAP.stats();
    stats.bytes_allocated as f64 - stats.bytes_deallocated as f64
}

/// The count of allocations when the game's own code last ended, and those from then until every
/// other script had run.
static BEFORE_SCRIPTS: AtomicUsize = AtomicUsize::new(0);
static IN_SCRIPTS: AtomicUsize = AtomicUsize::new(0);

/// The scene's first script. It plays the game's part inside `Engine::update`, so that it is timed.
#[derive(Clone, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0e6f3b7a-52d1-4c98-a4e0-71b9c3d5f210")]
struct First {
    #[reflect(hidden)]
    #[visit(skip)]
    play: Option<Play>,
    ticks: usize,
}

impl std::fmt::Debug for First {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("First")
    }
}

impl ScriptTrait for First {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(play) = &self.play {
            play(&mut ctx.scene.graph, self.ticks);
        }
        self.ticks += 1;
        BEFORE_SCRIPTS.store(allocations(), Relaxed);
        Ok(())
    }
}

/// The scene's last script. Its message arrives after the one on which Whalium does its work.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0e6f3b7a-52d1-4c98-a4e0-71b9c3d5f211")]
struct Last {}

#[derive(Debug, ScriptMessagePayload)]
struct Done;

impl ScriptTrait for Last {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        ctx.message_dispatcher.subscribe_to::<Done>(ctx.handle);
        ctx.message_sender.send_to_target(ctx.handle, Done);
        Ok(())
    }

    fn on_message(
        &mut self,
        _: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        IN_SCRIPTS.fetch_add(allocations() - BEFORE_SCRIPTS.load(Relaxed), Relaxed);
        Ok(())
    }
}

pub struct Case {
    pub name: String,
    ticks: usize,
    headless: Headless,
    scene: Handle<Scene>,
    /// The heap that the scene takes once it has settled.
    pub bytes: f64,
    /// Microseconds per tick, for each repeat.
    pub times: Vec<f64>,
}

impl Case {
    /// Builds a scene, and runs it for `settle` ticks.
    pub fn new(
        name: impl Into<String>,
        settle: usize,
        build: impl FnOnce(&Headless, &mut Scene) -> Result<Option<Play>, Failure>,
    ) -> Result<Self, Failure> {
        let name = name.into();
        eprintln!("bench: building {name}");
        let headless = Headless::new(Arc::new(FsResourceIo), |context| {
            hit_react::register(context);
            whalium::register(context);
        });
        let mut headless = headless.map_err(|error| error.to_string())?;
        // After the scene, since the first one also makes the sky box that all share.
        let (mut scene, empty) = (Scene::new(), bytes_in_use());
        let first = PivotBuilder::new(BaseBuilder::new()).build(&mut scene.graph);
        let play = build(&headless, &mut scene)?;
        scene.graph[first].add_script(First { play, ticks: 0 });
        let mut case = Self {
            name,
            ticks: 0,
            scene: headless.add(scene),
            headless,
            bytes: 0.0,
            times: Vec::new(),
        };
        case.run(settle);
        PivotBuilder::new(BaseBuilder::new().with_script(Last {})).build(case.graph_mut());
        case.run(1);
        case.bytes = bytes_in_use() - empty;
        Ok(case)
    }

    pub fn graph(&self) -> &Graph {
        &self.headless.engine.scenes[self.scene].graph
    }

    pub fn graph_mut(&mut self) -> &mut Graph {
        &mut self.headless.engine.scenes[self.scene].graph
    }

    pub fn run(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| self.headless.tick(DT));
        self.ticks += ticks;
    }

    /// Runs one tick of `dt` seconds, and returns the microseconds that it took.
    pub fn time_tick(&mut self, dt: f32) -> f64 {
        self.ticks += 1;
        micros_of(|| self.headless.tick(dt))
    }

    /// The game time that it has run for, if every tick was of the usual length.
    pub fn seconds(&self) -> f32 {
        self.ticks as f32 * DT
    }

    /// Runs until it is as old as `other`.
    pub fn catch_up_with(&mut self, other: &Self) {
        self.run(other.ticks - self.ticks);
    }

    /// Fails unless `holds`, or if the engine has logged a warning.
    pub fn require(&self, holds: bool, claim: &str) -> Result<(), Failure> {
        match self.headless.take_log().next() {
            Some(message) => Err(format!("{} logged {}", self.name, message.content).into()),
            None if holds => Ok(()),
            None => Err(format!("in {}, it is not so that {claim}", self.name).into()),
        }
    }

    /// Prints the median tick.
    pub fn print_tick(&self) {
        figure(
            &format!("{}_tick_us", self.name),
            median(self.times.clone()),
        );
    }

    /// Each repeat's tick less the baseline's in that repeat, shared over `count` characters.
    /// Prints the median.
    pub fn added_to(&self, baseline: &Self, count: usize) -> Vec<f64> {
        let pairs = self.times.iter().zip(&baseline.times);
        let each: Vec<_> = pairs
            .map(|(own, base)| (own - base) / count as f64)
            .collect();
        figure(
            &format!("{}_added_us_per_character", self.name),
            median(each.clone()),
        );
        each
    }

    /// Prints how often the heap is asked for memory in a tick: while the libraries' scripts run,
    /// and in all.
    pub fn count_allocations(&mut self) {
        const TICKS: usize = 60;
        IN_SCRIPTS.store(0, Relaxed);
        let before = allocations();
        self.run(TICKS);
        let counts = [IN_SCRIPTS.load(Relaxed), allocations() - before];
        for (what, count) in ["script", "all"].into_iter().zip(counts) {
            let name = format!("{}_{what}_allocations_per_tick", self.name);
            figure(&name, count as f64 / TICKS as f64);
        }
    }
}

/// Times the cases in turn, `repeats` times over, and prints each one's median tick.
pub fn interleave(cases: &mut [&mut Case], repeats: u16) {
    interleave_ticks(cases, repeats, TIMED);
}

/// [`interleave`] with `ticks` in each timing.
pub fn interleave_ticks(cases: &mut [&mut Case], repeats: u16, ticks: usize) {
    eprintln!("bench: timing {}, {repeats} times", cases[0].name);
    for _ in 0..repeats {
        for case in cases.iter_mut() {
            case.run(WARM_UP);
            let micros = micros_of(|| case.run(ticks));
            case.times.push(micros / ticks as f64);
        }
    }
    cases.iter().for_each(|case| case.print_tick());
}
