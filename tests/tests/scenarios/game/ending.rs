//! The core wakes the giant.

use super::harness::*;
use hit_react::{Posture, Role};

#[test]
fn the_giant_lies_until_it_has_the_core_and_the_game_ends_once_it_has_stood_a_while() {
    let mut level = Level::at(10);
    let (giant, core) = (level.node("Giant"), level.node("Core"));
    let head = level.stage.bone(giant, Role::Head);
    level.stage.run(20.0);
    assert_in!(level.seen(head).y, 0.0..1.8);
    assert!(!level.progress().is_finished());
    let mut stood = 0_u16;
    let report = level.fly(|level, _| {
        stood += u16::from(level.stage.posture(giant) == Posture::Standing);
        false
    });
    assert!(
        report.stuck_at.is_none() && level.progress().is_finished(),
        "{report:?}"
    );
    assert_in!(f32::from(stood) / 60.0, 6.5..7.5);
    assert_in!(level.seen(head).y, 5.2..6.0);
    assert_in!(
        (level.place_of(giant) - v(-3.0, 0.0, 21.0)).norm(),
        0.0..3.0
    );
    let chest = level.stage.bone(giant, Role::Chest);
    assert_in!((level.seen(core) - level.seen(chest)).norm(), 1.0..1.3);
}

#[test]
fn a_core_that_was_left_in_the_last_room_turns_up_in_the_yard() {
    let mut level = Level::at(9);
    let core = level.node("Core");
    level.put(level.player, v(0.0, 0.0, 34.0));
    level.stage.run(2.5);
    level.put(level.player, v(0.0, 0.0, 47.0));
    level.stage.run(3.0);
    assert_eq!(level.progress().room(), 10);
    assert_in!((level.place_of(core) - v(-1.0, 0.25, 7.0)).norm(), 0.0..0.3);
    assert_eq!(level.fly(|_, _| false).stuck_at, None);
}
