//! Compares characters with their twins that have animation only.

use crate::{
    Failure,
    case::Case,
    robots::{HIT_EVERY, scripts},
};
use knockabout_support::scene::space::{angle_between, pose_of_matrix};

/// The least that a hit must turn each character's head, in degrees.
const VISIBLE: f32 = 5.0;

/// How far each character's head is drawn from that of its twin with animation only, in degrees.
pub fn head_turns(case: &Case, twins: &Case) -> Vec<f32> {
    let [own, twins] = [case, twins].map(|case| {
        let heads = case.graph().linear_iter().filter(|n| n.name() == "head");
        heads.map(|head| pose_of_matrix(&head.global_transform()).rotation)
    });
    let angles = own.zip(twins).map(|(own, twin)| angle_between(&own, &twin));
    angles.map(f32::to_degrees).collect()
}

/// Runs both on, and checks that every character reacts all the time, at the finest level of
/// detail, and visibly. Returns the least of their heads' greatest turns.
pub fn check_reactions(case: &mut Case, twins: &mut Case) -> Result<f32, Failure> {
    case.catch_up_with(twins);
    let mut peaks = head_turns(case, twins);
    for _ in 0..HIT_EVERY {
        case.run(1);
        twins.run(1);
        let awake = scripts(case.graph()).filter(|s| s.is_reacting() && s.level_of_detail() == 0);
        case.require(awake.count() == peaks.len(), "every character reacts")?;
        for (peak, turn) in peaks.iter_mut().zip(head_turns(case, twins)) {
            *peak = peak.max(turn);
        }
    }
    let least = peaks.into_iter().reduce(f32::min).unwrap_or(0.0);
    case.require(least > VISIBLE, "every head visibly turns")?;
    Ok(least)
}
