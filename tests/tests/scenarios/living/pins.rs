//! Limbs that a game holds to a point, or to each other.

use super::{subjects::*, take::*};
use hit_react::{Pin, Posture, Refusal, Role};
use tests::{actors::*, skeletons::Skeleton, *};

/// A person with both hands in front of its chest.
fn rifleman(stage: &mut Stage) -> Handle<Node> {
    let mut skeleton = Skeleton::person();
    let turn = |x: f32, y: f32, z: f32| Quat::from_scaled_axis(v(x, y, z));
    skeleton.posed = vec![
        (
            "LeftArm".into(),
            turn(0.0, -1.2, 0.0) * turn(0.0, 0.0, -0.6),
        ),
        ("LeftForeArm".into(), turn(0.0, -0.7, 0.0)),
        ("RightArm".into(), turn(0.0, 0.4, 0.0) * turn(0.0, 0.0, 0.9)),
        ("RightForeArm".into(), turn(0.0, 1.7, 0.0)),
    ];
    let one = stage.rigged(&skeleton, Vec3::zeros());
    stage.run(0.1);
    one
}

#[test]
fn two_hands_stay_on_a_rifle_through_a_flinch_a_stagger_and_a_wound() {
    for profile in ["melee", "shot", "shove", "wound"] {
        for bone in ["chest", "upperarm_l", "lowerarm_r"] {
            let partings = [false, true].map(|is_pinned| {
                let mut stage = Stage::with_floor();
                let one = rifleman(&mut stage);
                if is_pinned {
                    stage
                        .orders(one)
                        .pin(&Pin::to_bone(Role::HandL, Role::HandR))
                        .unwrap();
                }
                let before = stage.places(one);
                stage.run(0.3);
                assert_in!(stage.moved_from(one, &before), 0.0..1e-6);
                let grip = |stage: &Stage| {
                    let [left, right] =
                        [Role::HandL, Role::HandR].map(|hand| stage.drawn(stage.bone(one, hand)));
                    right.inv_mul(&left).translation.vector
                };
                let (held, mut strongest) = (grip(&stage), 0.0_f32);
                stage.hit(one, &punch(profile, bone, 5.0)).unwrap();
                let parting = stage.peak(2.6, |stage| {
                    let force = stage.reacting(one).pin_force(Role::HandL);
                    strongest = strongest.max(force.map_or(0.0, |force| force.norm()));
                    (grip(stage) - held).norm()
                });
                assert_eq!(strongest > 1.0, is_pinned);
                assert_eq!(
                    stage.reacting(one).pin_force("hand_l"),
                    is_pinned.then(Vec3::zeros)
                );
                parting
            });
            assert_in!(partings[0], 0.02.., "{profile} {bone}");
            assert_in!(partings[1], 0.0..0.005, "{profile} {bone}");
        }
    }
}

/// Takes a limb's pin from where it is at `velocity`. Returns the last gap to it, and the last force.
fn drag(role: Role, velocity: Vec3, max_force: f32, seconds: f32) -> (Take, f32, Vec3) {
    let (mut stage, one) = PERSON.on_floor(60.0);
    let (mut take, mut place) = (Take::new(&mut stage, one), stage.place_of(one, role));
    stage.watch(seconds, |stage| {
        take.record(stage);
        place += velocity * stage.dt;
        if stage.posture(one) == Posture::Standing {
            stage
                .orders(one)
                .pin(&Pin::to_point(role, place).max_force(max_force))
                .unwrap();
        }
    });
    let force = stage.reacting(one).pin_force(role).unwrap_or_default();
    let gap = (stage.place_of(one, role) - place).norm();
    stage.orders(one).unpin(role).unwrap();
    assert_eq!(stage.reacting(one).pin_force(role), None);
    (take.run(&mut stage, 0.3).finish(&mut stage), gap, force)
}

#[test]
fn a_pin_within_reach_takes_the_hand_and_leaves_the_body() {
    let (take, gap, force) = drag(Role::HandL, v(-0.3, 0.0, 0.3), 500.0, 1.0);
    assert_in!(gap, 0.0..0.02);
    assert_in!(force.dot(&v(-1.0, 0.0, 1.0).normalize()), 20.0..150.0);
    assert_in!(take.excursion(Role::Pelvis), 0.0..0.001);
    assert_in!(take.pop(), ..0.01);
}

#[test]
fn a_grab_pulls_it_along_by_any_limb_and_a_weak_one_gives() {
    for role in [
        Role::HandL,
        Role::LowerarmR,
        Role::Chest,
        Role::Head,
        Role::Pelvis,
    ] {
        let (take, gap, force) = drag(role, WAYS[1] * 0.8, 2000.0, 3.5);
        assert_in!(take.travel().z, 1.5..3.3, "{role}");
        assert_in!(gap, 0.0..0.15, "{role}");
        assert_in!(force.z, 30.0..500.0, "{role}");
        assert_in!(take.steps(FEET).len(), 4..16, "{role}");
        assert_in!(take.slide(FEET), 0.0..0.02, "{role}");
        assert_in!(take.pop(), ..0.01, "{role}");
        assert!(!take.fell());

        let (take, gap, force) = drag(role, WAYS[1] * 0.8, 40.0, 3.5);
        assert_eq!(take.travel(), Vec3::zeros(), "{role}");
        assert_in!(gap, 2.0.., "{role}");
        assert_in!(force.norm(), 39.9..40.1, "{role}");
    }
}

#[test]
fn a_yank_fells_it_and_the_pin_lets_go() {
    let (take, _, force) = drag(Role::HandR, WAYS[1] * 6.0, 3000.0, 1.2);
    assert!(take.fell());
    assert_eq!(force, Vec3::zeros());
}

#[test]
fn a_bad_pin_is_refused_with_its_fix_and_changes_nothing() {
    let (mut stage, one) = PERSON.on_floor(60.0);
    let bad = [
        (
            Pin::to_point("hand_x", Vec3::zeros()),
            "the pin's bone names \"hand_x\"",
        ),
        (Pin::to_bone("hand_l", "hnd_r"), "\"hand_r\""),
        (Pin::to_point("hand_l", Vec3::repeat(f32::NAN)), "finite"),
        (
            Pin::to_bone("hand_l", "hand_r").max_force(-1.0),
            "`max_force`",
        ),
        (
            Pin::to_bone("hand_l", "hand_r").max_force(f32::NAN),
            "`max_force`",
        ),
        (Pin::to_bone("chest", "hand_r"), "swap them"),
        (Pin::to_bone("hand_r", "hand_r"), "name another"),
    ];
    for (pin, words) in bad {
        let refusal = stage.orders(one).pin(&pin).unwrap_err();
        assert!(
            refusal.is_mistake() && refusal.to_string().contains(words),
            "{refusal}"
        );
    }
    assert!(matches!(
        stage.orders(one).unpin("paw"),
        Err(Refusal::UnknownBone { .. })
    ));
    assert_eq!(stage.reacting(one).pin_force("hand_l"), None);

    stage
        .orders(one)
        .pin(&Pin::to_point("hand_l", Vec3::repeat(f32::MAX)))
        .unwrap();
    assert_in!(
        stage.peak(2.0, |stage| greatest(
            stage.places(one).iter().map(Vec3::norm)
        )),
        0.0..20.0
    );
}
