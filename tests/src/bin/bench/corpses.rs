//! Characters that have fallen and come to rest, and the same ones standing.

use crate::{
    Failure,
    bounds::bounded,
    case::{interleave, ratio},
    robots::{self, Kind, Ragdoll},
};
use hit_react::Posture;
use tests::actors::punch;

const COUNT: usize = 100;
/// Ticks from the blow to the timing: long enough to land, stop, and be put to sleep by the physics.
const LYING: usize = 360;
/// A corpse's head is lower than this, in metres.
const LOW: f32 = 0.6;
/// It creeps more slowly than this, in m/s.
const STILL: f32 = 0.05;

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let corpses = &mut robots::crowd("corpses", Kind::Idle(Ragdoll::Own), COUNT, 10)?;
    let standing = &mut robots::crowd("standing", Kind::Idle(Ragdoll::Own), COUNT, 10)?;
    robots::fell_all(corpses.graph_mut())?;
    for script in robots::scripts_mut(corpses.graph_mut()) {
        script.hit(&punch("melee", "chest", 4.0))?;
    }
    corpses.run(LYING);
    let (start, before) = (
        corpses.seconds(),
        robots::bone_positions(corpses.graph(), "head"),
    );
    interleave(&mut [corpses, standing], repeats);

    let down = robots::scripts(corpses.graph()).filter(|script| script.posture() == Posture::Down);
    corpses.require(down.count() == COUNT, "every character is down")?;
    let creep = STILL * (corpses.seconds() - start);
    let heads = robots::bone_positions(corpses.graph(), "head")
        .into_iter()
        .zip(before);
    let resting =
        heads.filter(|(now, before)| (0.0..LOW).contains(&now.y) && (now - before).norm() < creep);
    corpses.require(
        resting.count() == COUNT,
        "every corpse lies still on the floor",
    )?;
    robots::check_unhit(standing, COUNT)?;
    bounded(
        "corpses_vs_standing",
        ratio(&corpses.times, &standing.times),
    );
    Ok(())
}
