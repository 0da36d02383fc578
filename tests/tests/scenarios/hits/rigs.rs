//! Skeletons of every kind, with no tuning.

use hit_react::{HitReact, Role, RoleBone, rig::Plan};
use tests::{actors::*, project, skeletons::Skeleton, *};

type Rename = fn(usize, &str) -> String;

pub fn pair_of(stage: &mut Stage, skeleton: &Skeleton, rename: Rename) -> Pair {
    let [hit, twin] = [0.0, -20.0].map(|x| {
        let (root, _) = skeleton.build(stage.graph_mut(), v(x, 0.0, 0.0), rename);
        let script = Plan::new(stage.graph(), root)
            .unwrap()
            .build(stage.graph_mut(), root);
        stage.graph_mut()[root].add_script(script);
        root
    });
    stage.run(0.1);
    Pair { hit, twin }
}

const KEPT: Rename = |_, name| name.into();
const NUMBERED: Rename = |index, _| format!("joint{index}");

fn with_hair() -> Skeleton {
    let strands = (0..5).flat_map(|strand| (0..5).map(move |link| (strand, link)));
    strands.fold(Skeleton::person(), |skeleton, (strand, link)| {
        let point = |link: usize| {
            [
                0.04 + 0.025 * strand as f32,
                1.75 - 0.14 * link as f32,
                -0.12 - 0.02 * link as f32,
            ]
        };
        let parent = if link == 0 {
            "Head".into()
        } else {
            format!("LeftHair{strand}_{}", link - 1)
        };
        skeleton.bone(
            &format!("LeftHair{strand}_{link}"),
            &parent,
            point(link),
            point(link + 1),
            0.02,
        )
    })
}

fn with_twist_bones() -> Skeleton {
    let mut skeleton = Skeleton::person()
        .bone(
            "LeftArmTwist",
            "LeftArm",
            [0.33, 1.45, 0.0],
            [0.48, 1.45, 0.0],
            0.05,
        )
        .bone(
            "LeftForeArmTwist",
            "LeftForeArm",
            [0.6, 1.45, 0.0],
            [0.74, 1.45, 0.0],
            0.04,
        )
        .bone(
            "LeftUpLegTwist",
            "LeftUpLeg",
            [0.09, 0.72, 0.0],
            [0.09, 0.5, 0.01],
            0.07,
        );
    skeleton = skeleton.hung("LeftForeArm", "LeftArmTwist");
    skeleton
}

/// Each kind of person, with its size and how its bones are named.
fn people() -> Vec<(&'static str, Skeleton, f32, Rename)> {
    let person = Skeleton::person;
    let down = |sign: f32| Quat::from_scaled_axis(Vec3::z() * -1.2 * sign);
    let posed = vec![
        ("LeftArm".into(), down(1.0)),
        ("RightArm".into(), down(-0.5)),
        ("LeftLeg".into(), Quat::from_scaled_axis(Vec3::x() * 0.8)),
    ];
    vec![
        ("plain", person(), 1.0, KEPT),
        (
            "prefixed, under a 0.01 scale",
            Skeleton {
                armature_scale: Some(0.01),
                ..person()
            },
            1.0,
            |_, name| format!("mixamorig:{name}"),
        ),
        (
            "pre-rotations",
            Skeleton {
                pre_rotations: true,
                ..person()
            },
            1.0,
            KEPT,
        ),
        ("fifty hair bones", with_hair(), 1.0, |_, name| {
            format!(
                "J_Bip_{}",
                name.replace("Left", "L_").replace("Right", "R_")
            )
        }),
        ("fifty hair bones, no names", with_hair(), 1.0, NUMBERED),
        ("twist bones", with_twist_bones(), 1.0, KEPT),
        ("twist bones, no names", with_twist_bones(), 1.0, NUMBERED),
        (
            "feet on the root",
            person().hung("LeftFoot", "Root"),
            1.0,
            KEPT,
        ),
        (
            "not in its bind pose",
            Skeleton { posed, ..person() },
            1.0,
            NUMBERED,
        ),
        (
            "no names, facing backwards",
            person().mapped(|point| yaw(180.0) * point),
            1.0,
            NUMBERED,
        ),
        (
            "twice life size",
            person().mapped(|point| point * 2.0),
            2.0,
            KEPT,
        ),
    ]
}

fn roles_found(skeleton: &Skeleton, rename: Rename, roles: &[Role]) -> Vec<String> {
    let mut stage = Stage::void();
    let (root, nodes) = skeleton.build(stage.graph_mut(), Vec3::zeros(), rename);
    let plan = Plan::new(stage.graph(), root).unwrap();
    let name = |entry: &RoleBone| {
        skeleton.bones[nodes.iter().position(|&node| node == entry.bone).unwrap()]
            .name
            .clone()
    };
    roles
        .iter()
        .map(|&role| {
            plan.roles()
                .iter()
                .find(|entry| entry.role == role)
                .map_or("none".into(), name)
        })
        .collect()
}

#[test]
fn roles_are_found_on_every_kind_of_person() {
    use Role::*;
    let roles = [
        Pelvis, Spine, Chest, Neck, Head, ClavicleL, UpperarmL, LowerarmL, HandR, ThighL, CalfR,
        FootL,
    ];
    let bones = [
        "Hips",
        "Spine",
        "Spine2",
        "Neck",
        "Head",
        "LeftShoulder",
        "LeftArm",
        "LeftForeArm",
        "RightHand",
        "LeftUpLeg",
        "RightLeg",
        "LeftFoot",
    ];
    for (kind, skeleton, _, rename) in people() {
        assert_eq!(roles_found(&skeleton, rename, &roles), bones, "{kind}");
    }
}

#[test]
fn roles_are_found_on_a_toy_and_an_animal_with_or_without_names() {
    use Role::*;
    for rename in [KEPT, NUMBERED] {
        let toy = roles_found(
            &Skeleton::toy(),
            rename,
            &[Pelvis, Chest, Head, UpperarmL, ThighR, HandL],
        );
        assert_eq!(toy, ["Hips", "Body", "Head", "LeftArm", "RightLeg", "none"]);
        let animal = roles_found(
            &Skeleton::animal(),
            rename,
            &[Pelvis, Chest, Head, UpperarmL, HandR, ThighL],
        );
        assert_eq!(
            animal,
            [
                "Hips",
                "Ribs",
                "Head",
                "LeftFront1",
                "RightFront3",
                "LeftHind1"
            ]
        );
    }
}

fn all_kinds() -> Vec<(&'static str, Skeleton, f32, Rename)> {
    let flat_toy = Skeleton::toy().hung("Head", "Hips").hung("LeftArm", "Hips");
    let others = [
        ("toy", Skeleton::toy(), 0.25, NUMBERED),
        ("flat toy", flat_toy, 0.25, KEPT),
        ("animal", Skeleton::animal(), 0.8, NUMBERED),
    ];
    people().into_iter().chain(others).collect()
}

#[test]
fn melee_turns_every_kind_between_5_and_90_degrees_and_is_over_in_two_seconds() {
    for (kind, skeleton, size, rename) in all_kinds() {
        let mut stage = Stage::with_floor();
        let pair = pair_of(&mut stage, &skeleton, rename);
        assert_in!(stage.reacting(pair.hit).limbs().count(), 5..26, "{kind}");
        stage.hit(pair.hit, &punch("melee", "chest", 4.0)).unwrap();
        let peak = stage.peak(2.0, |stage| {
            assert_in!(stage.stretch(pair), 0.0..1e-4 * size, "{kind}");
            stage.worst(pair)
        });
        assert_in!(peak, 5.0..90.0, "{kind}");
        assert_in!(stage.worst(pair), 0.0..0.01, "{kind}");
    }
}

#[test]
fn every_kind_falls_in_one_piece_comes_to_rest_and_gets_up() {
    for (kind, skeleton, size, rename) in all_kinds() {
        let mut stage = Stage::with_floor();
        let pair = pair_of(&mut stage, &skeleton, rename);
        stage.assert_falls_and_rises(pair.hit, size, kind);
    }
}

#[test]
fn a_giant_and_a_toy_turn_alike_whether_built_or_instanced_at_that_size() {
    let turn = |scale: f32, built: bool| {
        let mut stage = Stage::with_floor();
        let pair = pair_of(
            &mut stage,
            &Skeleton::person().mapped(|point| point * if built { scale } else { 1.0 }),
            KEPT,
        );
        for node in [pair.hit, pair.twin].into_iter().filter(|_| !built) {
            stage.graph_mut()[node].set_uniform_scale(scale);
        }
        stage.tick();
        stage.hit(pair.hit, &punch("melee", "chest", 3.0)).unwrap();
        stage.peak(1.0, |stage| stage.deflection(pair, Role::Chest))
    };
    let person = turn(1.0, true);
    for (scale, built) in [(0.1, true), (5.0, true), (0.1, false), (5.0, false)] {
        assert_in!(turn(scale, built) / person, 0.95..1.05, "at {scale}");
    }
}

#[test]
fn an_instance_at_twice_its_size_falls_at_that_size() {
    let mut stage = Stage::with_floor();
    let robot = stage.robot(Vec3::zeros(), game::Gait::Idle);
    stage.graph_mut()[robot].set_uniform_scale(2.0);
    stage.run(0.1);
    stage.assert_falls_and_rises(robot, 2.0, "robot");
}

#[test]
fn a_bone_with_no_limb_falls_back_a_stray_foot_stays_on_and_a_role_can_be_corrected() {
    let mut stage = Stage::with_floor();
    let pair = pair_of(
        &mut stage,
        &Skeleton::person().hung("LeftFoot", "Root"),
        KEPT,
    );
    stage
        .hit(pair.hit, &punch("melee_v1", "LeftFinger", 4.0))
        .unwrap();
    stage
        .hit(pair.hit, &punch("bump_v1", "thigh_l", 4.0))
        .unwrap();
    stage.run(0.25);
    assert!(
        stage.weight(pair.hit, Role::HandL) > 0.3 && stage.weight(pair.hit, Role::LowerarmL) == 0.0
    );
    let [knee, ankle] = [Role::CalfL, Role::FootL]
        .map(|role| stage.drawn(stage.bone(pair.hit, role)).translation.vector);
    assert_in!(stage.offset(pair, Role::FootL).norm(), 0.02..0.9);
    assert_in!((knee - ankle).norm(), 0.409..0.411);

    let corrected = stage.copy(pair.twin);
    let lower = stage.named(corrected, "Spine1");
    stage
        .script::<HitReact>(corrected)
        .roles
        .push(RoleBone::new(Role::Chest, lower));
    stage.tick();
    assert_eq!(stage.bone(corrected, Role::Chest), lower);
}

#[test]
fn a_person_has_a_persons_mass() {
    let mut stage = Stage::void();
    let (root, _) = Skeleton::person().build(stage.graph_mut(), Vec3::zeros(), KEPT);
    assert_in!(Plan::new(stage.graph(), root).unwrap().mass(), 45.0..95.0);
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn every_third_party_rig_falls_in_one_piece_comes_to_rest_and_gets_up() {
    for model in project::third_party_rigs() {
        let name = model.file_stem().unwrap().to_string_lossy().into_owned();
        let prefab = cast::rig(&model);
        for scale in [1.0, 2.0] {
            let mut stage = Stage::with_floor();
            let character = stage.instance(&prefab, Vec3::zeros());
            // The importer complains of the textures that an FBX file names and does not hold.
            stage.take_log();
            stage.graph_mut()[character].set_uniform_scale(scale);
            stage.run(0.2);
            stage.assert_falls_and_rises(character, scale * 1.2, &name);
        }
    }
}
