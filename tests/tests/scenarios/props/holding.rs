//! How steady a hold is, and the exploits that it does not allow.

use knockabout_support::scene::shape;
use tests::{
    props::{Prop, Wearer},
    *,
};
use whalium::{GloveIntent::*, *};

fn holding(rate: f32) -> (Stage, Wearer, Prop) {
    let mut stage = Stage::with_floor();
    stage.dt = 1.0 / rate;
    let (wearer, prop) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
    );
    stage.grab(wearer, prop);
    (stage, wearer, prop)
}

#[test]
fn a_light_prop_settles_within_2_cm_in_half_a_second_and_overshoots_under_5_cm() {
    for (rate, speed) in [30.0, 60.0, 120.0]
        .into_iter()
        .flat_map(|rate| [(rate, 2.0), (rate, 8.0), (rate, 60.0)])
    {
        let (mut stage, wearer, prop) = holding(rate);
        let mut x = 0.0_f32;
        stage.until(2.0, |stage| {
            x = (x + speed * stage.dt).min(2.0);
            stage.graph_mut()[wearer.glove].set_position(v(x, 1.4, 0.0));
            x == 2.0
        });
        let overshoot = stage.peak(0.5, |stage| stage.position(prop).x - 2.0);
        assert_in!(overshoot, -0.02..0.05, "at {rate} Hz from {speed} m/s");
        assert_in!(
            (stage.position(prop) - v(2.0, 1.4, 2.0)).norm(),
            0.0..0.02,
            "at {rate} Hz from {speed} m/s"
        );
    }
}

/// The height that the wearer gains, standing on `stack` crates and pulling at the lowest.
fn height_gained(stack: usize, jumps: bool, prevent_flying: bool) -> f32 {
    let mut stage = Stage::with_floor();
    let crates: Vec<_> = (0..stack)
        .map(|level| stage.prop_with(v(0.0, 0.25 + 0.5 * level as f32, 0.0), |_| {}))
        .collect();
    let top = 0.5 * stack as f32;
    let wearer = stage.wearer(v(0.0, top, 0.0));
    // Out to the side, to see past the stack, and strong enough to lift its wearer.
    stage.graph_mut()[wearer.glove].set_position(v(0.0, 1.4, -1.5));
    *stage.glove(wearer).prevent_flying = prevent_flying;
    (
        stage.glove(wearer).hold.strength,
        stage.glove(wearer).hold.distance,
    ) = (20000.0, 1.5);
    stage.run(0.5);
    let mut leap = 0.0;
    if jumps {
        stage.launch(wearer.body, v(0.0, 3.0, 0.0));
        stage.run(0.15);
        leap = 0.46;
    }
    stage.point(
        wearer,
        stage.position(crates[0]) - v(0.0, 0.1, 0.25) - stage.position(wearer.glove),
    );
    stage.tell(wearer, StartPull);
    stage.tick();
    stage.point(wearer, Vec3::z());
    stage.peak(2.0, |stage| stage.position(wearer.body).y) - top - leap
}

#[test]
fn nobody_flies_on_a_held_crate_unless_that_is_allowed() {
    for (stack, jumps) in [(1, false), (2, false), (1, true), (2, true)] {
        assert_in!(
            height_gained(stack, jumps, true),
            -0.05..0.02,
            "on {stack}, jumping: {jumps}"
        );
        assert_in!(
            height_gained(stack, jumps, false),
            0.5..f32::MAX,
            "on {stack}, jumping: {jumps}"
        );
    }
}

#[test]
fn a_held_crate_drops_on_its_own_side_of_a_thin_wall() {
    let (mut stage, wearer, prop) = holding(60.0);
    stage.wall(v(1.0, 2.0, 0.0), v(0.05, 4.0, 40.0));
    let mut tick = 0;
    let farthest = stage.peak(3.0, |stage| {
        tick += 1;
        stage.point(
            wearer,
            yaw([-90.0, 90.0, 170.0, 20.0, 90.0][tick / 9 % 5]) * Vec3::z(),
        );
        stage.launch(wearer.body, v(1.0, 0.0, 3.0));
        stage.position(prop).x
    });
    assert_in!(farthest, 0.4..0.78);
    // The wearer gets round the wall somehow, and the crate does not.
    let beyond = stage.position(wearer.body) + v(2.0, 0.0, 0.0);
    stage.graph_mut()[wearer.body].set_position(beyond);
    stage.launch(wearer.body, Vec3::zeros());
    stage.run(2.0);
    assert!(!stage.holds(wearer, prop));
    assert!(
        stage.position(prop).x < 0.78 && stage.position(prop).y < 0.4,
        "{}",
        stage.position(prop)
    );
}

#[test]
fn a_light_prop_pressed_into_a_heavy_one_or_a_wall_moves_nothing_and_is_steady() {
    for heavy in [true, false] {
        let (mut stage, wearer, prop) = holding(60.0);
        let obstacle = if heavy {
            stage.prop(0.0, 2.6, Mass::Heavy)
        } else {
            stage.wall(v(0.0, 1.0, 2.6), v(4.0, 2.0, 0.5))
        };
        stage.tell(wearer, Reach(-0.4));
        stage.tell(wearer, Turn(yaw(20.0)));
        stage.graph_mut()[wearer.glove].set_position(v(0.0, 0.3, 0.0));
        stage.run(1.0);
        stage.tell(wearer, Reach(2.0));
        stage.run(1.0);
        let pressed = stage.position(prop);
        assert_in!(pressed.z, 1.9..2.11);
        assert_in!(
            stage.peak(2.0, |stage| (stage.position(prop) - pressed).norm()),
            0.0..0.01
        );
        assert_in!(stage.position(obstacle).z, 2.595..2.605);
        assert!(stage.holds(wearer, prop));
    }
}

#[test]
fn letting_go_in_a_fast_turn_does_not_fling() {
    let (mut stage, wearer, prop) = holding(60.0);
    let mut angle = 0.0;
    stage.watch(0.4, |stage| {
        angle += 360.0 * stage.dt;
        stage.point(wearer, yaw(angle) * Vec3::z());
    });
    assert_in!(stage.speed(prop), 7.0..17.0);
    stage.tell(wearer, Drop);
    stage.tick();
    assert_in!(stage.speed(prop), 2.0..2.55);
}

#[test]
fn every_way_to_end_a_hold_restores_every_physics_setting() {
    type End = fn(&mut Stage, Wearer, Prop);
    let ends: [(&str, End); 9] = [
        ("drop", |stage, wearer, _| stage.tell(wearer, Drop)),
        ("throw", |stage, wearer, _| stage.tell(wearer, Throw)),
        ("reset", |stage, _, prop| {
            stage.script::<Whalium>(prop).request_reset()
        }),
        ("removing the glove", |stage, wearer, _| {
            stage.graph_mut().remove_node(wearer.body)
        }),
        ("removing the script", |stage, _, prop| {
            stage.graph_mut()[prop].remove_all_scripts()
        }),
        ("disabling the glove", |stage, wearer, _| {
            stage.graph_mut()[wearer.glove].set_enabled(false);
        }),
        ("disabling the prop", |stage, _, prop| {
            stage.graph_mut()[prop].set_enabled(false);
            stage.run(0.1);
            stage.graph_mut()[prop].set_enabled(true);
        }),
        ("a change to Static", |stage, _, prop| {
            stage
                .script::<Whalium>(prop)
                .set_moveability(Moveability::Static)
        }),
        ("save and load", |stage, _, _| stage.save_and_load()),
    ];
    for (name, end) in ends {
        let mut stage = Stage::with_floor();
        let (wearer, prop) = (
            stage.wearer(Vec3::zeros()),
            stage.prop(0.0, 3.0, Mass::Light),
        );
        stage.run(0.1);
        let before = stage.settings_of(prop);
        stage.grab(wearer, prop);
        assert_ne!(stage.settings_of(prop), before);
        end(&mut stage, wearer, prop);
        stage.run(4.0);
        assert_eq!(stage.settings_of(prop), before, "after {name}");
        assert_eq!(
            stage.position(prop).y < 0.4,
            name != "a change to Static",
            "after {name}"
        );
    }
}

#[test]
fn a_held_prop_that_is_removed_or_copied_leaves_the_glove_free_and_the_copy_plain() {
    let mut stage = Stage::with_floor();
    let (wearer, prop, next) = (
        stage.wearer(Vec3::zeros()),
        stage.prop(0.0, 3.0, Mass::Light),
        stage.prop(-3.0, 3.0, Mass::Light),
    );
    stage.grab(wearer, prop);
    let copy = stage.copy(prop.to_base()).to_variant();
    stage.graph_mut().remove_node(prop);
    stage.run(1.0);
    assert!(matches!(
        stage.prop_events(prop)[..],
        [
            ..,
            EventKind::Released { .. },
            EventKind::InfluenceChanged(_),
            EventKind::HighlightOff
        ]
    ));
    assert_eq!(stage.settings_of(copy), stage.settings_of(next));
    stage.grab(wearer, next);
}

#[test]
fn a_prop_dropped_inside_its_holder_launches_nothing_and_collides_again_once_apart() {
    let (mut stage, wearer, prop) = holding(60.0);
    stage.graph_mut()[wearer.glove].set_position(v(0.0, 1.0, -2.0));
    stage.run(1.0);
    assert_in!(stage.position(prop).xz().norm(), 0.0..0.05);
    stage.tell(wearer, Drop);
    assert_in!(
        stage.peak(1.0, |stage| stage.graph()[prop]
            .lin_vel()
            .xz()
            .norm()
            .max(stage.speed(wearer.body))),
        0.0..0.1
    );
    stage.walk(wearer.body, v(-2.0, 0.0, 0.0), 0.6);
    assert_in!(stage.position(prop).x, -0.02..0.02);
    stage.walk(wearer.body, v(2.0, 0.0, 0.0), 1.0);
    assert_in!(stage.position(prop).x, 0.8..3.0);
}

#[test]
fn a_held_prop_shoves_another_character_even_one_that_props_know() {
    let (mut stage, wearer, prop) = holding(60.0);
    let held_at = stage.position(prop);
    let other = stage.capsule(v(held_at.x + 1.0, 0.0, held_at.z));
    stage.prop_with(v(held_at.x + 1.0, 0.25, held_at.z + 0.8), |script| {
        *script.moveability = Moveability::NotPushableByCharacter;
    });
    stage.run(0.2);
    let mut nearest = f32::MAX;
    for _ in 0..30 {
        stage.walk(wearer.body, v(1.5, 0.0, 0.0), 1.0 / 30.0);
        nearest = nearest.min((stage.position(prop) - stage.position(other)).xz().norm());
    }
    assert_in!(nearest, 0.45..0.7);
}

#[test]
fn among_several_wearers_a_held_prop_passes_through_its_own_only() {
    let mut stage = Stage::with_floor();
    let wearers: Vec<_> = (0..8)
        .map(|index| stage.wearer(v(5.0 * index as f32, 0.0, 0.0)))
        .collect();
    // The last two have empty hands.
    let props: Vec<_> = (0..6)
        .map(|index| stage.prop(5.0 * index as f32, 3.0, Mass::Light))
        .collect();
    for (&wearer, &prop) in wearers.iter().zip(&props) {
        stage.tell(wearer, Grab(prop));
    }
    stage.run(0.2);
    for (holder, &prop) in props.iter().enumerate() {
        for (index, wearer) in wearers.iter().enumerate() {
            let groups = |body| {
                shape::solids(stage.graph(), body)
                    .next()
                    .unwrap()
                    .1
                    .solver_groups()
            };
            assert_eq!(
                shape::groups_meet(groups(prop), groups(wearer.body)),
                index != holder
            );
        }
    }
    // The second walks into the first one's prop, and that is brought into its own wearer.
    stage.graph_mut()[wearers[1].body].set_position(v(1.5, 0.0, 2.0));
    let gap = |stage: &Stage, wearer: Wearer| {
        (stage.position(props[0]) - stage.position(wearer.body))
            .xz()
            .norm()
    };
    let nearest = -stage.peak(0.8, |stage| {
        stage.launch(wearers[1].body, v(-2.0, 0.0, 0.0));
        -gap(stage, wearers[1])
    });
    assert_in!(nearest, 0.45..0.7);
    stage.graph_mut()[wearers[1].body].set_position(v(5.0, 0.0, 0.0));
    stage.graph_mut()[wearers[0].glove].set_position(v(0.0, 1.0, -2.0));
    stage.run(1.0);
    assert_in!(gap(&stage, wearers[0]), 0.0..0.05);
}
