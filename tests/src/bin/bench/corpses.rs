//! Characters that have been killed and have come to rest, and the same ones standing.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, interleave, ratio},
    figure,
    robots::{self, Kind, Ragdoll},
};
use tests::actors::punch;

const COUNT: usize = 100;
/// How many stay unfrozen under `max_simulated`.
const CAP: usize = 10;
/// Ticks from the blow to the timing: long enough to land, stop, and be put to sleep by the physics.
const LYING: usize = 420;
/// A corpse's head is lower than this, in metres.
const LOW: f32 = 0.6;
/// It creeps by less than this while it is timed, in metres.
const STILL: f32 = 0.001;

fn killed(name: &str, max_simulated: Option<usize>) -> Result<Case, Failure> {
    let mut case = robots::crowd(name, Kind::Idle(Ragdoll::Own), COUNT, 10)?;
    for script in robots::scripts_mut(case.graph_mut()) {
        script.knock_down.max_simulated = max_simulated.map(|most| most as u32);
        script.kill(&punch("melee", "chest", 4.0))?;
    }
    case.run(LYING);
    Ok(case)
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let corpses = &mut killed("corpses", None)?;
    let capped = &mut killed("capped_corpses", Some(CAP))?;
    let frozen = &mut killed("frozen_corpses", Some(0))?;
    let standing = &mut robots::crowd("standing", Kind::Idle(Ragdoll::Own), COUNT, 10)?;
    let heads = |case: &Case| robots::bone_positions(case.graph(), "head");
    let before = [&corpses, &capped, &frozen].map(|case| heads(case));
    interleave(&mut [corpses, capped, frozen, standing], repeats);

    let cases = [(&corpses, COUNT), (&capped, CAP), (&frozen, 0)];
    for ((case, simulated), before) in cases.into_iter().zip(before) {
        let unfrozen = robots::scripts(case.graph()).filter(|script| !script.is_frozen());
        case.require(
            unfrozen.count() == simulated,
            "only those over the cap are frozen",
        )?;
        let resting = heads(case)
            .into_iter()
            .zip(before)
            .filter(|(now, before)| (0.0..LOW).contains(&now.y) && (now - before).norm() < STILL);
        case.require(
            resting.count() == COUNT,
            "every corpse lies still on the floor",
        )?;
    }
    robots::check_unhit(standing, COUNT)?;
    bounded(
        "corpses_vs_standing",
        ratio(&corpses.times, &standing.times),
    );
    figure("capped_vs_standing", ratio(&capped.times, &standing.times));
    bounded("frozen_vs_standing", ratio(&frozen.times, &standing.times));
    Ok(())
}
