//! What is paid once: a character's first hit, and the start of a fall.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, DT, median, micros_of, ratio},
    figure,
    robots::{self, Kind, Ragdoll},
};
use hit_react::Posture;
use tests::actors::punch;

const COUNT: usize = 200;
/// Each is a new scene, so there are fewer than of most cases.
const MOST_REPEATS: u16 = 3;
/// Ticks in which a `melee` reaction ends.
const RECOVERY: usize = 90;
/// Ticks from the call in which the bodies and joints enter the physics world.
const ONSET: usize = 3;
/// Ticks of the fall after those.
const FALLING: usize = 20;

/// Hits every character and lets it recover. Returns the microseconds for each call.
fn time_hits(case: &mut Case) -> Result<f64, Failure> {
    let hit = punch("melee", "chest", 4.0);
    let mut scripts: Vec<_> = robots::scripts_mut(case.graph_mut()).collect();
    // The scene's first use of a profile reads its file, which is no cost of a character's.
    scripts[0].hit(&hit)?;
    let micros = micros_of(|| {
        scripts[1..]
            .iter_mut()
            .for_each(|script| drop(script.hit(&hit)))
    });
    case.run(1);
    let reacting = robots::scripts(case.graph()).filter(|script| script.is_reacting());
    case.require(reacting.count() == COUNT, "every character reacts")?;
    case.run(RECOVERY);
    robots::check_unhit(case, COUNT)?;
    Ok(micros / (COUNT - 1) as f64)
}

/// Fells every character at once. Returns the longest tick of the onset and the median one of the
/// fall, in microseconds.
fn time_felling(case: &mut Case) -> Result<(f64, f64), Failure> {
    let standing = robots::bone_positions(case.graph(), "head");
    let mut felled = Ok(());
    let calls = micros_of(|| felled = robots::fell_all(case.graph_mut()));
    felled?;
    let first = calls + case.time_tick(DT);
    let onset = (1..ONSET).map(|_| case.time_tick(DT)).fold(first, f64::max);
    let falling = median((0..FALLING).map(|_| case.time_tick(DT)).collect());
    let down = robots::scripts(case.graph()).filter(|script| script.posture() == Posture::Down);
    case.require(down.count() == COUNT, "every character is down")?;
    let heads = robots::bone_positions(case.graph(), "head");
    let sunk = heads
        .iter()
        .zip(standing)
        .filter(|(now, before)| now.y < before.y - 0.1);
    case.require(sunk.count() == COUNT, "every character falls")?;
    Ok((onset, falling))
}

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let [mut first, mut later, mut felling, mut falling] = [(); 4].map(|()| Vec::new());
    for _ in 0..repeats.min(MOST_REPEATS) {
        let case = &mut robots::crowd("onsets", Kind::Idle(Ragdoll::Own), COUNT, 3)?;
        first.push(time_hits(case)?);
        later.push(time_hits(case)?);
        let (onset, fall) = time_felling(case)?;
        felling.push(onset);
        falling.push(fall);
    }
    figure("first_hit_us", median(first.clone()));
    figure("later_hit_us", median(later.clone()));
    bounded("first_hit_vs_later", ratio(&first, &later));
    figure("felling_200_tick_us", median(felling.clone()));
    figure("falling_200_tick_us", median(falling.clone()));
    bounded("felling_vs_falling", ratio(&felling, &falling));
    Ok(())
}
