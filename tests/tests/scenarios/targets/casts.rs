//! One ray, or one sphere, through a whole scene.

use fyrox::scene::collider::{BitMask, InteractionGroups};
use hit_react::{EventKind, Filter, Found, Impulse, LimbHit, Role, cast_ray, cast_sphere};
use knockabout_support::scene::shape;
use tests::{cast::*, skeletons::Skeleton, *};

const MUZZLE: Vec3 = Vec3::new(0.0, 1.2, 10.0);
const AIM: Vec3 = Vec3::new(0.0, 0.0, -1.0);

#[track_caller]
fn limb(found: Option<Found>) -> LimbHit {
    match found {
        Some(Found::Limb(limb)) => limb,
        other => panic!("{other:?} is no limb"),
    }
}

/// Both casts must agree on what they meet: a character, or the body of cover.
fn met(stage: &Stage, from: Vec3, filter: Filter) -> Option<Handle<Node>> {
    let node = |found| match found {
        Found::Limb(limb) => limb.character,
        Found::Cover(cover) => stage.graph()[cover.collider].parent(),
        _ => unreachable!(),
    };
    let ray = cast_ray(stage.graph(), from, AIM, f32::INFINITY, filter).map(node);
    assert_eq!(
        cast_sphere(stage.graph(), from, 0.02, AIM, 50.0, filter).map(node),
        ray
    );
    ray
}

#[test]
fn a_cast_finds_the_nearest_character_stops_at_cover_and_takes_a_filter() {
    let mut stage = Stage::with_floor();
    let [far, near, shooter] =
        [0.0, 4.0, MUZZLE.z].map(|z| stage.character(Build::Robot, Vec3::z() * z));
    let others = Filter::default().ignore(shooter);
    assert_eq!(met(&stage, MUZZLE, Filter::default()), Some(shooter));
    assert_eq!(met(&stage, MUZZLE, others), Some(near));
    assert_eq!(
        met(&stage, MUZZLE, others.only(&|node| node.handle() != near)),
        Some(far)
    );
    assert_eq!(cast_ray(stage.graph(), MUZZLE, AIM, 5.0, others), None);

    let pane = stage.wall(v(0.0, 1.0, 7.0), v(3.0, 2.0, 0.1));
    let collider = shape::colliders(stage.graph(), pane).next().unwrap().0;
    stage.graph_mut()[collider]
        .set_collision_groups(InteractionGroups::new(BitMask(2), BitMask(u32::MAX)));
    stage.tick();
    assert_eq!(met(&stage, MUZZLE, others), Some(pane.to_base()));
    let Some(Found::Cover(cover)) = cast_ray(stage.graph(), MUZZLE, AIM, 50.0, others) else {
        panic!()
    };
    assert_in!(
        (cover.point - v(0.0, 1.2, 7.05)).norm()
            + (cover.normal + AIM).norm()
            + (cover.distance - 2.95).abs(),
        0.0..1e-3
    );
    let through_glass = others.groups(InteractionGroups::new(BitMask(u32::MAX), BitMask(!2)));
    assert_eq!(met(&stage, MUZZLE, through_glass), Some(near));
    stage.graph_mut()[collider].set_is_sensor(true);
    assert_eq!(met(&stage, MUZZLE, others), Some(near));
    stage.graph_mut().remove_node(near);
    assert_eq!(met(&stage, MUZZLE, others), Some(far));
}

#[test]
fn a_cast_passes_through_a_capsule_where_there_is_no_limb() {
    let mut stage = Stage::with_floor();
    stage.character(Build::Robot, Vec3::zeros());
    let wall = stage.wall(v(0.0, 1.0, -5.0), v(3.0, 4.0, 0.1));
    stage.tick();
    assert_eq!(
        met(&stage, v(0.0, 0.3, 5.0), Filter::default()),
        Some(wall.to_base())
    );
}

#[test]
fn a_sphere_meets_what_a_ray_passes_and_bad_numbers_meet_nothing() {
    let mut stage = Stage::with_floor();
    stage.character(Build::Person, Vec3::zeros());
    let (graph, from, all) = (stage.graph(), v(0.25, 1.7, 2.0), Filter::default());
    assert_eq!(cast_ray(graph, from, AIM, 3.0, all), None);
    let found = limb(cast_sphere(graph, from, 0.17, AIM * 9.0, 3.0, all));
    assert_eq!(found.role, Role::Head);
    assert_in!(
        (found.point + found.normal * 0.17 - (from + AIM * found.distance)).norm(),
        0.0..0.005
    );
    for bad in [f32::NAN, f32::NEG_INFINITY, -1.0] {
        assert_eq!(cast_sphere(graph, from, bad, AIM, 3.0, all), None);
        assert_eq!(cast_sphere(graph, from, 0.17, AIM, bad, all), None);
    }
    assert_eq!(cast_ray(graph, MUZZLE, Vec3::zeros(), 50.0, all), None);
    assert_eq!(cast_ray(graph, MUZZLE * f32::NAN, AIM, 50.0, all), None);
}

#[test]
fn a_fallen_character_is_found_as_drawn_and_its_bodies_are_no_cover() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Extra, Vec3::zeros());
    stage.fell(one);
    stage.watch(1.5, |stage| {
        let above = stage.place_of(one, Role::Chest) + Vec3::y() * 4.0;
        assert_eq!(
            limb(cast_ray(
                stage.graph(),
                above,
                -Vec3::y(),
                9.0,
                Filter::default()
            ))
            .character,
            one
        );
    });
}

#[test]
fn a_hit_from_a_cast_lands_on_that_limb_even_if_its_bone_is_spelt_like_another_role() {
    let mut stage = Stage::with_floor();
    let swapped = |_, name: &str| {
        if name == "LeftLeg" {
            "head".into()
        } else {
            name.to_owned()
        }
    };
    let (one, _) = Skeleton::person().build(stage.graph_mut(), Vec3::zeros(), swapped);
    let script = hit_react::rig::Plan::new(stage.graph(), one)
        .unwrap()
        .build(stage.graph_mut(), one);
    stage.graph_mut()[one].add_script(script);
    stage.run(0.1);
    let found = limb(cast_ray(
        stage.graph(),
        v(0.09, 0.3, 5.0),
        AIM,
        9.0,
        Filter::default(),
    ));
    assert_eq!(
        (found.role, found.bone),
        (Role::CalfL, stage.named(one, "head"))
    );
    stage
        .hit(one, &found.hit("shot", Impulse::Momentum(7.0)))
        .unwrap();
    stage.tick();
    assert!(matches!(
        stage.hit_events()[0],
        EventKind::Struck { role: Role::CalfL, point, momentum, .. } if point == found.point && momentum == AIM * 7.0
    ));
}

#[test]
fn a_limb_with_no_role_has_the_nearest_one_above_it() {
    let mut stage = Stage::with_floor();
    let [person, animal] = [Skeleton::person(), Skeleton::animal()]
        .map(|skeleton| stage.rigged(&skeleton, Vec3::zeros()));
    stage.run(0.1);
    for (one, bone, role) in [
        (person, "Spine1", Role::Spine),
        (person, "RightHand", Role::HandR),
        (animal, "Tail1", Role::Pelvis),
    ] {
        let bone = stage.named(one, bone);
        assert_eq!(
            stage
                .reacting(one)
                .limbs()
                .find(|limb| limb.bone == bone)
                .unwrap()
                .role,
            role
        );
    }
}

#[test]
fn characters_are_still_found_after_a_load_and_after_the_scenes_cache_is_removed() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    stage.save_and_load();
    stage.tick();
    assert_eq!(met(&stage, MUZZLE, Filter::default()), Some(one));
    let cache = stage.named(stage.graph().get_root(), "HitReact cache");
    stage.graph_mut().remove_node(cache);
    stage.run(0.1);
    assert_eq!(met(&stage, MUZZLE, Filter::default()), Some(one));
    assert!(stage.hit(one, &blow(9.0)).is_ok());
}
