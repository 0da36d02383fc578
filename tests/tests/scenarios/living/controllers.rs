//! Staggers of characters that a game moves.

use super::{subjects::*, take::*};
use fyrox::scene::rigidbody::RigidBodyType;
use game::Gait;
use hit_react::{HitReact, Posture, Role, RootMotion};
use knockabout_support::prelude::*;
use tests::{actors::*, *};

/// Moves its node by a share of what HitReact offers.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0e6f3b7a-52d1-4c98-a4e0-71b9c3d5f213")]
struct Controller {
    share: f32,
}

impl ScriptTrait for Controller {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let node = &mut ctx.scene.graph[ctx.handle];
        let motion = node
            .try_get_script_mut::<HitReact>()
            .unwrap()
            .take_root_motion();
        node.local_transform_mut().offset(motion * self.share);
        Ok(())
    }
}

#[test]
fn a_controller_takes_the_motion_and_the_feet_follow_what_it_applies() {
    for (share, is_script) in [(1.0, true), (1.0, false), (0.5, true), (0.0, false)] {
        let (mut stage, one) = PERSON.on_floor(60.0);
        *stage.orders(one).root_motion = RootMotion::Offered;
        if is_script {
            stage.graph_mut()[one].add_script(Controller { share });
        }
        let take = Take::new(&mut stage, one);
        stage.hit(one, &punch("shove", "chest", 7.0)).unwrap();
        let mut offered = Vec3::zeros();
        let take = take.finish_with(&mut stage, |stage| {
            let motion = stage.orders(one).take_root_motion();
            stage.graph_mut()[one]
                .local_transform_mut()
                .offset(motion * share);
            offered += motion;
        });
        let name = format!("{share} {is_script}");
        assert_in!(-take.travel().z, 1.2 * share..=1.4 * share, "{name}");
        assert!(is_script || (1.2..1.4).contains(&-offered.z), "{offered:?}");
        assert_in!(take.slide(FEET), 0.0..0.02, "{name}");
        assert_in!(take.pop(), ..0.01, "{name}");
    }
}

#[test]
fn it_staggers_over_a_walk_and_a_run_and_goes_on_with_its_clip() {
    for (gait, speed) in [(Gait::Walk, 1.2), (Gait::Run, 4.5)] {
        for way in WAYS {
            let mut stage = Stage::with_floor();
            let pair = stage.robots(gait);
            let walk = |stage: &mut Stage| {
                for one in [pair.hit, pair.twin] {
                    let step = Vec3::z() * speed * stage.dt;
                    stage.graph_mut()[one].local_transform_mut().offset(step);
                }
            };
            stage.watch(0.3, walk);
            let take = Take::new(&mut stage, pair.hit);
            stage.hit(pair.hit, &push("shove", way * 6.0)).unwrap();
            let take = take.finish_with(&mut stage, walk);
            let name = format!("{gait:?} {:?}", way.as_slice());
            let apart = stage.position(pair.hit) - stage.position(pair.twin) - Vec3::x() * 8.0;
            assert_in!(apart.dot(&way), 0.5..1.0, "{name}");
            assert_in!(take.frames.len() as f32 * take.dt, 1.0..2.5, "{name}");
            // The body itself goes this far in a tick, so a knee that is still for one has not popped.
            assert_in!(take.pop(), ..(speed + 1.5) * take.dt, "{name}");
            assert_in!(
                greatest(take.frames.iter().map(|frame| -frame.joints[0].y)),
                ..-0.58,
                "{name}"
            );
            assert_in!(stage.worst(pair), 0.0..0.01, "{name}");
            if gait == Gait::Walk {
                let mut own = take;
                own.frames.truncate(50);
                own.frames.drain(..3);
                assert_in!(own.slide(FEET), 0.0..0.02, "{name}");
            }
        }
    }
}

#[test]
fn a_capsule_with_weight_is_taken_along_and_stopped_by_its_own_controller() {
    let mut stage = Stage::with_floor();
    let one = stage.instance("data/prefabs/robot.rgs", Vec3::zeros());
    stage.run(0.5);
    stage.orders(one).knock_down.strength = None;
    let take = Take::new(&mut stage, one);
    stage.hit(one, &punch("shove", "chest", 7.0)).unwrap();
    let take = take.finish(&mut stage);
    assert_eq!(
        stage.graph()[one].as_rigid_body().body_type(),
        RigidBodyType::Dynamic
    );
    assert_in!(-take.travel().z, 0.8..1.1);
    assert_in!(take.travel().y, -0.01..0.01);
    assert_in!(take.slide(FEET), 0.0..0.02);
}

#[test]
fn a_teleport_a_reset_or_a_kill_ends_a_stagger() {
    let ends: [fn(&mut Stage, Handle<Node>); 3] = [
        |stage, one| stage.graph_mut()[one].set_position(v(30.0, 0.0, 0.0)),
        |stage, one| stage.orders(one).reset(),
        |stage, one| drop(stage.orders(one).kill(&punch("", "chest", 0.0))),
    ];
    for (index, end) in ends.into_iter().enumerate() {
        let (mut stage, one) = PERSON.on_floor(60.0);
        stage.hit(one, &punch("shove", "chest", 7.0)).unwrap();
        stage.run(0.3);
        end(&mut stage, one);
        stage.run(0.07);
        assert!(!stage.reacting(one).is_staggering(), "{index}");
        let foot = stage.place_of(one, Role::FootL) - stage.place_of(one, Role::Pelvis);
        assert_in!(foot.xz().norm(), 0.0..0.5, "{index}");
        if stage.posture(one) == Posture::Down {
            assert_in!(
                -stage.fall_velocity(one).z,
                1.0..2.5,
                "it falls on as it was going"
            );
        }
    }
}
