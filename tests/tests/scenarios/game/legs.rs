//! The player's controller and camera.

use super::harness::*;

fn walk(level: &mut Level, movement: [f32; 2], seconds: f32) {
    level.intents().movement = movement.into();
    level.stage.run(seconds);
    level.intents().movement.fill(0.0);
}

#[test]
fn steps_are_walked_up_at_any_pace_and_a_ledge_is_not() {
    for pace in [0.3, 1.0] {
        let mut level = Level::at(1);
        level.put(level.player, v(1.5, 0.0, 8.0));
        walk(&mut level, [-pace, 0.0], 0.9 / pace);
        level.stage.run(0.3);
        assert_in!(level.place_of(level.player).y, 0.58..0.62, "at {pace}");
        level.put(level.player, v(4.0, 0.0, 6.0));
        walk(&mut level, [0.0, pace], 1.0);
        assert_in!(level.place_of(level.player).z, 6.6..6.8, "at {pace}");
    }
}

#[test]
fn a_slope_is_stood_on_without_creeping_and_run_down_without_leaving_it() {
    let mut level = Level::at(1);
    let player = level.player;
    level.put(player, v(6.5, 0.35, 5.5));
    level.stage.run(0.5);
    let before = level.place_of(player);
    level.stage.run(5.0);
    assert_in!((level.place_of(player) - before).norm(), 0.0..0.02);
    walk(&mut level, [0.0, 1.0], 0.6);
    assert_in!(level.place_of(player).y, 0.58..0.66);
    level.intents().movement = [0.0, -1.0].into();
    level.stage.watch(1.2, |stage| {
        assert!(stage.script::<Player>(player).is_grounded())
    });
    assert_in!(level.place_of(player).y, -0.02..0.02);
}

#[test]
fn a_slope_of_45_degrees_is_climbed_and_one_of_60_is_not() {
    for (degrees, heights) in [(45.0_f32, 1.5..4.0), (60.0, -0.1..0.7)] {
        let mut level = Level::at(1);
        let (slope, player) = (
            level.stage.wall(v(-3.0, 0.0, 5.0), v(3.0, 0.1, 10.0)),
            level.player,
        );
        level.stage.graph_mut()[slope]
            .set_rotation(Quat::from_scaled_axis(Vec3::x() * -degrees.to_radians()));
        level.put(player, v(-3.0, 0.0, 4.0));
        level.intents().movement = [0.0, 1.0].into();
        assert_in!(
            level.stage.peak(1.0, |stage| stage.position(player).y),
            heights,
            "at {degrees} degrees"
        );
    }
}

#[test]
fn a_ferry_carries_a_player_who_stands_or_jumps_on_it() {
    let mut level = Level::at(4);
    let (ferry, player) = (level.node("Ferry"), level.player);
    *level.stage.script::<Shuttle>(ferry).started_by = Handle::NONE;
    level.put(player, v(0.0, 0.0, 24.46));
    level.stage.run(2.6);
    level.intents().jump = true;
    level.stage.run(2.5);
    assert_in!(level.place_of(ferry).z, 11.5..11.6);
    assert_in!(
        (level.place_of(player) - level.place_of(ferry)).xz().norm(),
        0.0..0.5
    );
}

#[test]
fn a_jump_may_be_a_little_late_or_early() {
    for (late, jumps) in [(0.08, true), (0.25, false)] {
        let mut level = Level::at(1);
        let player = level.player;
        level.put(player, v(0.0, 0.0, 11.5));
        level.intents().movement = [0.0, 1.0].into();
        level.stage.run(0.1);
        level
            .stage
            .until(1.0, |stage| !stage.script::<Player>(player).is_grounded());
        level.stage.run(late);
        level.intents().jump = true;
        assert_eq!(
            level.stage.peak(0.3, |stage| stage.position(player).y) > 0.5,
            jumps,
            "{late} s late"
        );
    }
    for (height, jumps) in [(0.4, true), (1.15, false)] {
        let mut level = Level::at(1);
        let player = level.player;
        level.intents().jump = true;
        assert_in!(
            level.stage.peak(0.55, |stage| stage.position(player).y),
            1.15..1.25
        );
        level
            .stage
            .until(1.0, |stage| stage.position(player).y < height);
        level.intents().jump = true;
        level.stage.run(0.55);
        assert_eq!(level.place_of(player).y > 0.5, jumps, "from {height} m");
    }
}

#[test]
fn the_camera_stays_inside_the_walls_and_over_the_floor() {
    let mut level = Level::at(1);
    let camera = level.stage.named(level.player, "Camera");
    level.put(level.player, v(-7.65, 0.0, 0.35));
    for tick in 0..400 {
        let intents = level.intents();
        (intents.yaw, intents.pitch) = (tick as f32 * 0.11, 0.5 * (tick as f32 * 0.03).sin() - 0.2);
        level.stage.tick();
        let eye = level.place_of(camera);
        assert!(eye.x > -7.9 && eye.y > 0.1 && eye.z > 0.1, "{eye:?}");
    }
}
