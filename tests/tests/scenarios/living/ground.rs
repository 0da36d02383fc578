//! Staggers and get-ups on slopes, stairs and moving floors, and at walls and edges.

use super::{
    get_up::{rise, sinking},
    subjects::*,
    take::*,
};
use fyrox::scene::rigidbody::RigidBodyType;
use hit_react::{Posture, Role};
use knockabout_support::scene::space::{self, Pose, pose_of};
use tests::{stage::add_box, *};

/// A slope through the origin that rises towards +Z.
fn slope(degrees: f32) -> (Stage, impl Fn(Vec3) -> f32 + Copy) {
    let (mut stage, tilt) = (
        Stage::void(),
        Quat::from_scaled_axis(Vec3::x() * -degrees.to_radians()),
    );
    let slab = stage.wall(tilt * -Vec3::y(), v(40.0, 2.0, 40.0));
    stage.graph_mut()[slab].set_rotation(tilt);
    (stage, move |at: Vec3| at.z * degrees.to_radians().tan())
}

/// Treads of 30 cm that rise towards +Z by `riser`, with a landing about the origin.
fn stairs(riser: f32) -> (Stage, impl Fn(Vec3) -> f32 + Copy) {
    let mut stage = Stage::void();
    let height = move |tread: i32| riser * (tread - tread.clamp(-1, 0)) as f32;
    for tread in -14..14 {
        stage.wall(
            v(0.0, height(tread) - 1.0, 0.3 * tread as f32 + 0.15),
            v(9.0, 2.0, 0.3),
        );
    }
    // A toe may brush a riser by a centimetre or two without being a whole step deep in it.
    (stage, move |at: Vec3| {
        height(((at.z - 0.03) / 0.3).floor() as i32)
    })
}

fn shove_over(stage: &mut Stage, ground: impl Fn(Vec3) -> f32 + 'static, velocity: Vec3) -> Take {
    let one = PERSON.enter(stage, Vec3::zeros());
    let take = Take::over(stage, one, None, ground);
    stage.hit(one, &push("shove", velocity)).unwrap();
    take.finish(stage)
}

/// Between its first steps and its last, each foot is its own. Before and after, the clip has it.
fn assert_steps_on(take: &Take, ground: impl Fn(Vec3) -> f32, way: Vec3, name: &str) {
    let end = take.travel();
    assert_in!(end.dot(&way), 0.7..1.6, "{name}");
    // At the very edge of a tread, either will do.
    assert_in!(
        end.y,
        ground(end - Vec3::z() * 0.04) - 0.02..ground(end + Vec3::z() * 0.04) + 0.02,
        "{name}"
    );
    assert_in!(take.pop(), ..0.01, "{name}");
    let feet = FEET.iter().map(|&foot| take.limb(foot));
    let mut planted = 0;
    for (foot, pair) in
        feet.flat_map(|foot| take.frames[30..60].windows(2).map(move |pair| (foot, pair)))
    {
        assert_in!(pair[1].heights[foot], -0.02.., "{name}");
        if (pair[1].joints[foot] - pair[0].joints[foot]).norm() < 1e-4 {
            assert_in!(pair[1].heights[foot], ..0.02, "{name}");
            planted += 1;
        }
    }
    assert_in!(planted, 20.., "{name}");
}

#[test]
fn it_staggers_up_down_and_across_a_slope_with_its_soles_on_it() {
    for way in WAYS {
        let (mut stage, ground) = slope(22.0);
        let take = shove_over(&mut stage, ground, way * 7.0);
        assert_steps_on(&take, ground, way, &format!("{:?}", way.as_slice()));
    }
}

#[test]
fn it_staggers_up_and_down_stairs() {
    for way in [WAYS[0], WAYS[1]] {
        let (mut stage, ground) = stairs(0.17);
        let take = shove_over(&mut stage, ground, way * 7.0);
        assert_steps_on(&take, ground, way, &format!("{:?}", way.as_slice()));
    }
}

#[test]
fn it_gets_up_on_a_slope_and_on_stairs() {
    for way in WAYS {
        let (mut stage, ground) = slope(15.0);
        // The person's square skin rolls far inside its shapes, and so seems to touch nothing.
        let one = Subject::Robot.enter(&mut stage, Vec3::zeros());
        let take = Take::over(&mut stage, one, None, ground);
        let take = rise(&mut stage, one, way, take);
        // Its clip stands as on level ground.
        let rising = || take.during(Posture::GettingUp).skip(20).take(110);
        assert_in!(Take::depth(rising()), ..0.03, "{:?}", way.as_slice());
        assert_in!(
            greatest(rising().map(|frame| take.overhang(frame))),
            ..0.25,
            "{:?}",
            way.as_slice()
        );
        assert_in!(take.pop(), ..0.01);
        drop(stage);

        let (mut stage, ground) = stairs(0.12);
        let one = PERSON.enter(&mut stage, Vec3::zeros());
        let take = Take::over(&mut stage, one, None, ground);
        let take = rise(&mut stage, one, way, take);
        assert_in!(sinking(&take), ..0.03, "stairs {:?}", way.as_slice());
        assert_in!(take.pop(), ..0.01);
    }
}

#[test]
fn it_staggers_on_a_moving_floor_as_on_a_still_one() {
    let (velocity, spin) = (v(3.0, 1.0, -2.0), Vec3::y() * 0.3);
    for kind in [
        RigidBodyType::KinematicVelocityBased,
        RigidBodyType::KinematicPositionBased,
    ] {
        for is_carried in [true, false] {
            let mut stage = Stage::void();
            stage.wall(v(0.0, -90.0, 0.0), Vec3::repeat(1.0));
            let deck = add_box(
                stage.graph_mut(),
                "Deck",
                -Vec3::y() * 0.5,
                v(14.0, 1.0, 14.0),
                kind,
            );
            let one = PERSON.enter(&mut stage, Vec3::zeros());
            if kind == RigidBodyType::KinematicVelocityBased {
                stage.graph_mut()[deck].set_lin_vel(velocity);
                stage.graph_mut()[deck].set_ang_vel(spin);
            }
            let carry = |stage: &mut Stage, carries: bool| {
                let now = pose_of(stage.graph(), deck);
                let turn = Quat::from_scaled_axis(spin * stage.dt);
                let next = Pose::from(velocity * stage.dt) * now * turn;
                if kind == RigidBodyType::KinematicPositionBased {
                    space::place(stage.graph_mut(), deck.to_base(), &next);
                }
                if carries {
                    let place = next * now.inv_mul(&pose_of(stage.graph(), one));
                    space::place(stage.graph_mut(), one, &place);
                }
            };
            for _ in 0..10 {
                carry(&mut stage, true);
                stage.tick();
            }
            stage.hit(one, &push("shove", WAYS[0] * 7.0)).unwrap();
            for _ in 0..2 {
                carry(&mut stage, true);
                stage.tick();
            }
            let take = Take::over(&mut stage, one, Some(deck.to_base()), |_| 0.5);
            let take = take.finish_with(&mut stage, |stage| {
                carry(stage, is_carried || !stage.reacting(one).is_staggering());
            });
            let name = format!("{kind:?} {is_carried}");
            assert_in!(take.travel().norm(), 1.0..1.5, "{name}");
            assert_in!(take.travel().y, -0.03..0.03, "{name}");
            assert_in!(take.slide(FEET), 0.0..0.02, "{name}");
            assert_in!(take.steps(FEET).len(), 3..8, "{name}");
        }
    }
}

#[test]
fn it_stops_at_a_wall_with_its_hands_out() {
    for way in WAYS {
        let mut stage = Stage::with_floor();
        stage.wall(way * 1.5 + Vec3::y(), Vec3::repeat(6.0) - way.abs() * 5.0);
        let one = Subject::Robot.enter(&mut stage, Vec3::zeros());
        let take = Take::new(&mut stage, one);
        stage.hit(one, &push("shove", way * 9.0)).unwrap();
        let (take, name) = (take.finish(&mut stage), format!("{:?}", way.as_slice()));
        let gap = |role| {
            1.0 - greatest(
                take.frames
                    .iter()
                    .map(|frame| frame.middles[take.limb(role)].dot(&way)),
            )
        };
        assert!(!take.fell());
        assert_in!(gap(Role::HandL).min(gap(Role::HandR)), 0.0..0.1, "{name}");
        assert_in!(gap(Role::Head), 0.15..0.7, "{name}");
        assert_in!(gap(Role::FootL).min(gap(Role::FootR)), 0.08..0.7, "{name}");
        assert_in!(take.slide(FEET), 0.0..0.02, "{name}");
        assert_in!(take.pop(), ..0.01, "{name}");
    }
}

#[test]
fn it_fights_an_edge_and_goes_over_only_if_that_is_too_near() {
    for way in WAYS {
        for (edge, speed, falls) in [(0.35, 4.0, false), (0.8, 7.0, false), (0.3, 9.0, true)] {
            let mut stage = Stage::with_floor();
            stage.wall(way * (edge - 3.0) + Vec3::y(), v(6.0, 2.0, 6.0));
            let one = PERSON.enter(&mut stage, Vec3::y() * 2.0);
            let take = Take::over(&mut stage, one, None, |_| 2.0);
            stage.hit(one, &push("shove", way * speed)).unwrap();
            let (take, name) = (
                take.run(&mut stage, 2.5),
                format!("{:?} {edge}", way.as_slice()),
            );
            assert_eq!(take.fell(), falls, "{name}");
            if falls {
                assert_in!(stage.place_of(one, Role::Pelvis).y, 0.0..1.0, "{name}");
                continue;
            }
            let feet = take
                .frames
                .iter()
                .flat_map(|frame| FEET.iter().map(|&foot| frame.joints[take.limb(foot)]));
            assert_in!(
                greatest(feet.map(|foot| foot.dot(&way))),
                0.0..edge,
                "{name}"
            );
            assert_in!(take.slide(FEET), 0.0..0.02, "{name}");
        }
    }
}

#[test]
fn on_no_collider_it_staggers_on_the_floor_that_its_clip_has() {
    let take = shove_over(&mut Stage::void(), |_| 0.0, WAYS[0] * 7.0);
    assert_steps_on(&take, |_| 0.0, WAYS[0], "");
}
