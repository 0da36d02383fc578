//! The game's own level, played from start to finish by its autoplay.

use crate::{Failure, bounds::bounded, case::median, figure};

/// Each is a whole play, so there are fewer than of the other cases.
const MOST_REPEATS: u16 = 3;

pub fn measure(repeats: u16) -> Result<(), Failure> {
    let repeats = repeats.min(MOST_REPEATS);
    let mut plays = Vec::new();
    for repeat in 1..=repeats {
        eprintln!("bench: playing the level, {repeat} of {repeats}");
        let mut times = game::autoplay::tick_times()?;
        times.sort();
        plays.push(times);
    }
    if plays.iter().any(Vec::is_empty) {
        return Err("the level was finished in no ticks".into());
    }
    let percentile = |percent: usize| {
        let ticks = plays
            .iter()
            .map(|times| times[(times.len() * percent).div_ceil(100) - 1]);
        median(ticks.map(|tick| tick.as_secs_f64() * 1e3).collect())
    };
    figure("level_ticks", plays[0].len() as f64);
    figure("level_tick_median_ms", percentile(50));
    bounded("level_tick_p99_ms", percentile(99));
    figure("level_tick_longest_ms", percentile(100));
    Ok(())
}
