//! Characters that are mirrored, or that grow and shrink.

use hit_react::{Filter, Found, Posture, Refusal, Role};
use tests::{actors::*, cast::*, *};

/// Negates a scale before the script starts, or after.
fn mirrored(
    stage: &mut Stage,
    build: Build,
    (node, scale): (&str, Vec3),
    is_late: bool,
) -> Handle<Node> {
    let one = stage.add(build, Vec3::zeros());
    if is_late {
        stage.run(0.1);
    }
    let node = if node.is_empty() {
        one
    } else {
        stage.named(one, node)
    };
    stage.graph_mut()[node].set_scale(scale);
    stage.run(0.2);
    one
}

fn mirrors() -> impl Iterator<Item = (Build, (&'static str, Vec3), bool)> {
    let (x, z) = (v(-1.0, 1.0, 1.0), v(1.0, 1.0, -1.0));
    let kinds = [
        (Build::Person, ("", x)),
        (Build::Person, ("", z)),
        (Build::Person, ("Armature", x)),
        (Build::Extra, ("", x)),
        (Build::Robot, ("", x)),
    ];
    kinds
        .into_iter()
        .flat_map(|(build, mirror)| [(build, mirror, false), (build, mirror, true)])
}

#[test]
fn a_mirrored_character_flinches_with_the_blow() {
    let flinch = |build, mirror, is_late, push: Vec3| {
        let mut stage = Stage::with_floor();
        let one = mirrored(&mut stage, build, mirror, is_late);
        let from = stage.place_of(one, Role::Head);
        let hit = hit_react::Hit::new("melee", Role::Chest)
            .linear(hit_react::Impulse::Velocity(push * 4.0));
        stage.hit(one, &hit).unwrap();
        stage.peak(0.3, |stage| {
            (stage.place_of(one, Role::Head) - from).dot(&push)
        })
    };
    for (build, mirror, is_late) in mirrors() {
        for push in [Vec3::x(), -Vec3::z()] {
            let plain = flinch(
                build,
                ("", Vec3::repeat(1.0)),
                is_late,
                push.component_mul(&mirror.1),
            );
            assert_in!(
                flinch(build, mirror, is_late, push) / plain,
                0.9..1.1,
                "{build:?} {mirror:?} {is_late}"
            );
        }
    }
}

#[test]
fn a_mirrored_character_is_shot_falls_and_gets_up_as_any_other() {
    for (build, mirror, is_late) in mirrors() {
        let (mut stage, name) = (
            Stage::with_floor(),
            format!("{build:?} {mirror:?} {is_late}"),
        );
        let one = mirrored(&mut stage, build, mirror, is_late);
        let calf = stage
            .place_of(one, Role::CalfL)
            .lerp(&stage.place_of(one, Role::FootL), 0.5);
        let found = hit_react::cast_ray(
            stage.graph(),
            calf + Vec3::z() * 3.0,
            -Vec3::z(),
            9.0,
            Filter::default(),
        );
        assert!(
            matches!(&found, Some(Found::Limb(limb)) if limb.role == Role::CalfL),
            "{name} {found:?}"
        );
        stage.fell(one);
        assert_in!(
            stage.peak(1.5, |stage| stage.fastest_limb(one)),
            1.0..12.0,
            "{name}"
        );
        stage.until(8.0, |stage| stage.posture(one) == Posture::Standing);
        stage.run(0.2);
        assert_in!(stage.place_of(one, Role::Head).y, 1.2..1.9, "{name}");
        stage.assert_falls_and_rises(one, 1.0, &name);
    }
}

#[test]
fn a_character_that_starts_at_no_size_starts_once_it_has_one_and_then_fits_it() {
    for build in [Build::Person, Build::Extra] {
        let mut stage = Stage::with_floor();
        let one = stage.add(build, Vec3::zeros());
        stage.graph_mut()[one].set_uniform_scale(0.0);
        stage.run(0.2);
        assert_eq!(stage.hit(one, &blow(9.0)), Err(Refusal::NotReady));
        assert!(
            stage
                .reacting(one)
                .setup_error()
                .unwrap()
                .contains("scale is zero")
        );
        for step in 1..=20 {
            stage.graph_mut()[one].set_uniform_scale(step as f32 / 20.0);
            stage.tick();
        }
        stage.tick();
        assert_eq!(stage.reacting(one).setup_error(), None);
        let head = stage.place_of(one, Role::Head) + v(0.0, 0.1, 3.0);
        let found = hit_react::cast_ray(stage.graph(), head, -Vec3::z(), 9.0, Filter::default());
        assert!(matches!(found, Some(Found::Limb(limb)) if limb.role == Role::Head));
        stage.hit(one, &punch("melee", "chest", 4.0)).unwrap();
        stage.run(1.5);
        stage.assert_falls_and_rises(one, 1.0, "grown");
    }
}

#[test]
fn a_corpse_can_shrink_away_and_be_reset_at_full_size() {
    for build in [Build::Person, Build::Extra] {
        let mut stage = Stage::with_floor();
        let one = stage.character(build, Vec3::zeros());
        stage.corpse(one);
        for step in (0..20).rev() {
            stage.graph_mut()[one].set_uniform_scale(step as f32 / 20.0);
            stage.tick();
            assert_in!(stage.fastest_limb(one), 0.0..12.0, "{build:?}");
        }
        stage.run(0.5);
        stage.orders(one).reset();
        stage.graph_mut()[one].set_uniform_scale(1.0);
        stage.run(0.1);
        assert_in!(stage.place_of(one, Role::Head).y, 1.2..1.9, "{build:?}");
        stage.assert_falls_and_rises(one, 1.0, "regrown");
    }
}
