//! A hit takes the trunk with it.

use hit_react::{Filter, Found, Hit, Impulse, Role};
use knockabout_support::scene::space::angle_between;
use tests::{actors::*, cast::*, *};

/// The greatest turn of each role's bone from where it was, in degrees, until the reaction is over.
pub fn turns<const N: usize>(
    stage: &mut Stage,
    one: Handle<Node>,
    hit: &Hit,
    roles: [Role; N],
) -> [f32; N] {
    let rotations = |stage: &Stage| roles.map(|role| stage.drawn(stage.bone(one, role)).rotation);
    let (before, mut peaks) = (rotations(stage), [0.0_f32; N]);
    stage.hit(one, hit).unwrap();
    stage.until(4.0, |stage| {
        for (index, now) in rotations(stage).iter().enumerate() {
            peaks[index] = peaks[index].max(angle_between(now, &before[index]).to_degrees());
        }
        !stage.reacting(one).is_reacting()
    });
    stage.run(0.3);
    peaks
}

/// Shoots at a grid from the hips to the collar bones, from the front and from behind.
fn assert_every_shot_shows(stage: &mut Stage, one: Handle<Node>, name: &str) {
    let [low, high] = [Role::Pelvis, Role::Neck].map(|role| stage.place_of(one, role));
    for way in [Vec3::z(), -Vec3::z()] {
        let grid: [[f32; 5]; 7] = std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                let aim = low.lerp(&high, 0.06 + 0.14 * row as f32)
                    + Vec3::x() * 0.04 * (column as f32 - 2.0);
                let found = hit_react::cast_ray(
                    stage.graph(),
                    aim - way * 5.0,
                    way,
                    9.0,
                    Filter::default(),
                );
                let Some(Found::Limb(limb)) = found else {
                    panic!("{name} has a hole at {aim:?}")
                };
                turns(
                    stage,
                    one,
                    &limb.hit("shot", Impulse::Velocity(4.0)),
                    [Role::Chest],
                )[0]
            })
        });
        println!("{name} {grid:.0?}");
        for (row, column) in (0..7).flat_map(|row| (0..5).map(move |column| (row, column))) {
            assert_in!(grid[row][column], 6.0..35.0, "{name} {grid:.0?}");
            for neighbour in [
                grid[row.saturating_sub(1)][column],
                grid[row][column.saturating_sub(1)],
            ] {
                assert_in!(
                    grid[row][column] / neighbour,
                    0.625..1.6,
                    "{name} {grid:.0?}"
                );
            }
        }
    }
}

fn assert_blows_take_the_back_along(stage: &mut Stage, one: Handle<Node>, name: &str) {
    let [head, neck, chest] = turns(
        stage,
        one,
        &punch("melee", "head", 4.0),
        [Role::Head, Role::Neck, Role::Chest],
    );
    println!("{name} head {head} {neck} {chest}");
    assert_in!(head, 30.0..80.0, "{name}");
    assert_in!(neck, 15.0..70.0, "{name}");
    assert_in!(chest, 6.0..30.0, "{name}");
    for profile in ["shot", "melee", "bump"] {
        for bone in ["clavicle_l", "head", "lowerarm_r", "thigh_l"] {
            let [chest] = turns(stage, one, &punch(profile, bone, 4.0), [Role::Chest]);
            println!("{name} {profile} {bone} {chest}");
            assert_in!(chest, 5.0..45.0, "{name}: {profile} on {bone}");
        }
    }
}

#[test]
fn a_hit_anywhere_on_a_person_turns_the_chest_and_neighbours_look_alike() {
    let mut stage = Stage::with_floor();
    let one = stage.character(Build::Person, Vec3::zeros());
    assert_every_shot_shows(&mut stage, one, "the person");
    assert_blows_take_the_back_along(&mut stage, one, "the person");
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn a_hit_anywhere_on_a_third_party_human_turns_the_chest() {
    for prefab in third_party_humans() {
        let mut stage = Stage::with_floor();
        let one = stage.stranger(&prefab, Vec3::zeros());
        assert_every_shot_shows(&mut stage, one, &prefab);
        assert_blows_take_the_back_along(&mut stage, one, &prefab);
    }
}

#[test]
fn a_shot_in_a_shoulder_turns_that_shoulder_away() {
    for (role, sign) in [(Role::ClavicleL, 1.0), (Role::ClavicleR, -1.0)] {
        let mut stage = Stage::with_floor();
        let one = stage.character(Build::Person, Vec3::zeros());
        let chest = stage.bone(one, Role::Chest);
        stage.hit(one, &punch("shot", role.name(), 4.0)).unwrap();
        let twist = stage.peak(0.3, |stage| {
            (stage.drawn(chest).rotation * Vec3::z())
                .x
                .asin()
                .to_degrees()
                * sign
        });
        assert_in!(twist, 3.0..25.0, "{role}");
    }
}

#[test]
fn a_trunk_whose_skin_is_a_few_rings_of_vertices_has_no_gap_between_its_limbs() {
    let mut coarse = skeletons::Skeleton::person();
    for bone in coarse
        .bones
        .iter_mut()
        .filter(|bone| bone.name.starts_with("Spine"))
    {
        bone.to = bone.from.lerp(&bone.to, 0.3);
    }
    let mut stage = Stage::with_floor();
    let one = stage.rigged(&coarse, Vec3::zeros());
    stage.run(0.2);
    let [low, high] = [Role::Pelvis, Role::Neck].map(|role| stage.place_of(one, role));
    for aim in (1..50).map(|step| low.lerp(&high, step as f32 / 50.0)) {
        let found = hit_react::cast_ray(
            stage.graph(),
            aim + Vec3::z(),
            -Vec3::z(),
            2.0,
            Filter::default(),
        );
        assert!(
            matches!(found, Some(Found::Limb(_))),
            "there is a hole at {aim:?}"
        );
    }
}
