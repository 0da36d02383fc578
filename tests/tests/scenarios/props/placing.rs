//! Setting a prop down just so.

use tests::{props::*, *};
use whalium::{GloveIntent::*, *};

fn landing(stage: &Stage, wearer: Wearer) -> Option<Landing> {
    let glove = stage
        .graph()
        .try_get_script_of::<Glove>(wearer.glove)
        .unwrap();
    glove.landing(stage.graph())
}

#[test]
fn a_prop_takes_its_preferred_pose_in_the_hand() {
    let lying = Quat::from_scaled_axis(Vec3::z() * std::f32::consts::FRAC_PI_2);
    for (pose, rotation) in [
        (HeldPose::AsTaken, yaw(20.0) * lying),
        (HeldPose::Upright, yaw(20.0)),
        (HeldPose::Turned(v(0.0, 45.0, 0.0)), yaw(45.0)),
    ] {
        let mut stage = Stage::with_floor();
        let wearer = stage.wearer(Vec3::zeros());
        let prop = stage.prop_with(v(0.0, 0.25, 3.0), |script| *script.held_pose = pose);
        stage.graph_mut()[prop].set_rotation(yaw(20.0) * lying);
        stage.grab(wearer, prop);
        stage.point(wearer, v(1.0, 0.3, 0.0));
        stage.run(1.5);
        let off = stage
            .drawn(prop.to_base())
            .rotation
            .angle_to(&(yaw(90.0) * rotation));
        assert_in!(off.to_degrees(), 0.0..2.0, "{pose:?}");
    }
}

#[test]
fn with_a_snap_a_prop_starts_square_and_turns_in_whole_steps() {
    let mut stage = Stage::with_floor();
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.graph_mut()[prop].set_rotation(yaw(17.0));
    stage.glove(wearer).hold.snap_degrees = 45.0;
    stage.grab(wearer, prop);
    for expected in [0.0, 0.0, 45.0, 45.0, 45.0, 45.0, 90.0] {
        (0..10).for_each(|_| stage.tell(wearer, Turn(yaw(1.0))));
        stage.run(0.8);
        assert_in!(
            stage
                .drawn(prop.to_base())
                .rotation
                .angle_to(&yaw(expected))
                .to_degrees(),
            0.0..1.0
        );
    }
}

#[test]
fn a_dropped_prop_lands_where_the_glove_said_even_on_the_move() {
    for speed in [0.0, 3.0] {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(0.0, 3.0, Mass::Light),
        );
        stage.tick();
        assert_eq!(landing(&stage, wearer), None);
        stage.grab(wearer, prop);
        let table = stage.wall(v(0.0, 0.25, 2.0), v(12.0, 0.5, 1.0));
        stage.watch(1.0, |stage| stage.launch(wearer.body, v(speed, 0.0, 0.0)));
        let foreseen = landing(&stage, wearer).unwrap();
        assert_eq!(foreseen.on, table);
        assert_in!(
            (foreseen.normal - Vec3::y()).norm() + (foreseen.point.y - 0.5).abs(),
            0.0..0.01
        );
        stage.tell(wearer, Drop);
        stage.until(1.0, |stage| stage.position(prop).y < 0.76);
        assert_in!(
            (stage.position(prop) - foreseen.position).norm(),
            0.0..0.08,
            "at {speed} m/s"
        );
    }
}

#[test]
fn taking_the_top_crate_of_a_stack_leaves_the_next_where_it_is() {
    for (height, distance) in [(2, 3.0), (3, 4.0), (4, 4.0), (5, 2.5), (5, 6.0)] {
        let mut stage = Stage::with_floor();
        let wearer = stage.wearer(Vec3::zeros());
        let place = |level: usize| v(0.0, 0.25 + 0.5 * level as f32, distance);
        let stack: Vec<_> = (0..height)
            .map(|level| stage.prop_with(place(level), |_| {}))
            .collect();
        stage.run(1.0);
        stage.aim_at(wearer, stack[height - 1]);
        stage.tell(wearer, StartPull);
        stage.until(2.0, |stage| stage.holds(wearer, stack[height - 1]));
        stage.run(1.5);
        for (level, &below) in stack[..height - 1].iter().enumerate() {
            assert_in!(
                (stage.position(below) - place(level)).norm(),
                0.0..0.02,
                "{level} of {height} at {distance} m"
            );
        }
    }
}
