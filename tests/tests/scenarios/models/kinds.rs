//! Bodies that are not a plain person or dog, with their own names and with none.

use crate::hits::rigs::pair_of;
use fyrox::{
    core::algebra::Matrix4,
    scene::mesh::{
        MeshBuilder,
        surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
    },
    scene::{graph::Graph, pivot::PivotBuilder},
};
use hit_react::{Hit, Impulse, Role, Role::*, rig::Plan};
use tests::{skeletons::Skeleton, stage::at, *};

type Rename = fn(usize, &str) -> String;
const KEPT: Rename = |_, name| name.into();
const NUMBERED: Rename = |index, _| format!("joint{index}");

/// Adds bones through `points`, called `name` and a number from 1.
fn chain(
    skeleton: Skeleton,
    name: &str,
    parent: &str,
    points: &[[f32; 3]],
    radius: f32,
) -> Skeleton {
    points
        .windows(2)
        .enumerate()
        .fold(skeleton, |skeleton, (link, ends)| {
            let parent = if link == 0 {
                parent.into()
            } else {
                format!("{name}{link}")
            };
            skeleton.bone(
                &format!("{name}{}", link + 1),
                &parent,
                ends[0],
                ends[1],
                radius,
            )
        })
}

/// `count` links from a point, each by `step`.
fn line(from: [f32; 3], step: [f32; 3], count: usize) -> Vec<[f32; 3]> {
    (0..=count)
        .map(|link| (Vec3::from(from) + Vec3::from(step) * link as f32).into())
        .collect()
}

fn dressed() -> Skeleton {
    let mut body = chain(
        Skeleton::person(),
        "LeftSleeve",
        "LeftForeArm",
        &line([0.66, 1.42, 0.0], [0.0, -0.2, 0.0], 3),
        0.08,
    );
    body = chain(
        body,
        "LeftHair",
        "Head",
        &line([0.09, 1.72, -0.12], [0.03, -0.3, -0.05], 3),
        0.1,
    );
    body = chain(
        body,
        "Cape",
        "Spine2",
        &line([0.0, 1.45, -0.2], [0.0, -0.35, -0.06], 3),
        0.12,
    );
    for (name, z) in [("LeftSkirtFront", 0.16), ("LeftSkirtBack", -0.16)] {
        body = chain(
            body,
            name,
            "Hips",
            &line([0.14, 0.98, z], [0.04, -0.25, z / 4.0], 3),
            0.07,
        );
    }
    body
}

/// Two legs of four parts under hip bones, short arms and a long tail.
fn lizard() -> Skeleton {
    let back = [
        [0.0, 1.0, -0.3],
        [0.0, 1.1, 0.0],
        [0.0, 1.3, 0.25],
        [0.0, 1.55, 0.4],
        [0.0, 1.75, 0.45],
        [0.0, 1.95, 0.5],
    ];
    let leg = [
        [0.25, 1.0, -0.35],
        [0.3, 0.68, -0.05],
        [0.32, 0.44, -0.35],
        [0.33, 0.08, -0.22],
        [0.33, 0.05, 0.08],
    ];
    let mut body = chain(Skeleton::default(), "Back", "", &back, 0.17).bone(
        "Head",
        "Back5",
        back[5],
        [0.0, 2.0, 0.9],
        0.15,
    );
    body = body.bone("LeftHip", "Back1", [0.05, 1.02, -0.05], leg[0], 0.1);
    body = chain(body, "LeftHind", "LeftHip", &leg, 0.08);
    body = chain(
        body,
        "LeftFore",
        "Back3",
        &line([0.2, 1.45, 0.35], [0.2, 0.0, 0.02], 3),
        0.04,
    );
    chain(
        body,
        "Tail",
        "Back1",
        &line([0.0, 0.95, -0.4], [0.0, -0.06, -0.3], 8),
        0.09,
    )
}

/// Four legs, wings that are larger than they are, and a long neck.
fn dragon() -> Skeleton {
    let mut body = Skeleton::animal();
    body.bones
        .retain(|bone| !["Neck", "Head"].contains(&&*bone.name));
    body = chain(
        body,
        "Neck",
        "Ribs",
        &line([0.0, 0.65, 0.35], [0.0, 0.06, 0.16], 4),
        0.06,
    );
    body = body.bone("Head", "Neck4", [0.0, 0.89, 0.99], [0.0, 0.87, 1.25], 0.1);
    chain(
        body,
        "LeftWing",
        "Spine",
        &line([0.12, 0.7, 0.1], [0.4, -0.05, 0.0], 4),
        0.07,
    )
}

/// Each side's legs hang on one bone at the middle of the back.
fn spider(pairs: usize) -> Skeleton {
    let body = chain(
        Skeleton::default(),
        "Back",
        "",
        &line([0.0, 0.2, -0.2], [0.0, 0.0, 0.17], 2),
        0.1,
    )
    .bone("Head", "Back2", [0.0, 0.2, 0.14], [0.0, 0.22, 0.36], 0.09)
    .bone("Belly", "Back1", [0.0, 0.2, -0.22], [0.0, 0.24, -0.7], 0.15)
    .bone("LeftSide", "Back2", [0.01, 0.2, 0.0], [0.08, 0.2, 0.0], 0.0);
    (0..pairs).fold(body, |body, pair| {
        let z = 0.8 - 1.6 * pair as f32 / (pairs - 1) as f32;
        let leg =
            [(0.1, 0.2), (0.5, 0.55), (0.9, 0.35), (1.1, 0.03)].map(|(out, y)| [out, y, z * out]);
        chain(body, &format!("LeftLimb{pair}_"), "LeftSide", &leg, 0.03)
    })
}

fn snake_from_its_head() -> Skeleton {
    let head = Skeleton::default().bone("Head", "", [0.0, 0.08, 0.0], [0.0, 0.08, 0.18], 0.07);
    chain(
        head,
        "Tail",
        "Head",
        &line([0.0, 0.06, 0.0], [0.0, 0.0, -0.15], 20),
        0.06,
    )
}

fn snake_from_its_tail() -> Skeleton {
    let body = chain(
        Skeleton::default(),
        "Body",
        "",
        &line([0.0, 0.06, -3.0], [0.0, 0.0, 0.15], 20),
        0.06,
    );
    body.bone("Head", "Body20", [0.0, 0.07, 0.0], [0.0, 0.07, 0.2], 0.07)
}

fn add_tube(graph: &mut Graph, radius: f32, length: f32) -> Handle<Node> {
    let tube = SurfaceData::make_cylinder(8, radius, length, false, &Matrix4::identity());
    let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(tube)).build();
    MeshBuilder::new(at("Tube", Vec3::zeros()))
        .with_surfaces(vec![surface])
        .build(graph)
        .to_base()
}

/// A rigged character, by the skeleton's own names.
struct Found {
    plan: Plan,
    roles: Vec<(Role, String)>,
    limbs: Vec<(String, f32)>,
}

impl Found {
    fn on(skeleton: &Skeleton, rename: Rename) -> Self {
        let mut stage = Stage::void();
        let (root, nodes) = skeleton.build(stage.graph_mut(), Vec3::zeros(), rename);
        Self::in_stage(&mut stage, skeleton, root, &nodes)
    }

    fn in_stage(
        stage: &mut Stage,
        skeleton: &Skeleton,
        root: Handle<Node>,
        nodes: &[Handle<Node>],
    ) -> Self {
        let plan = Plan::new(stage.graph(), root).unwrap();
        let script = plan.build(stage.graph_mut(), root);
        stage.graph_mut()[root].add_script(script);
        stage.run(0.05);
        let name = |bone| {
            skeleton.bones[nodes.iter().position(|&node| node == bone).unwrap()]
                .name
                .clone()
        };
        let limbs = stage
            .reacting(root)
            .limbs()
            .map(|limb| (name(limb.bone), stage.graph()[limb.body].mass()));
        Self {
            roles: plan
                .roles()
                .iter()
                .map(|entry| (entry.role, name(entry.bone)))
                .collect(),
            limbs: limbs.collect(),
            plan,
        }
    }

    fn bones<const N: usize>(&self, roles: [Role; N]) -> [&str; N] {
        roles.map(|role| {
            self.roles
                .iter()
                .find(|entry| entry.0 == role)
                .map_or("none", |entry| &entry.1)
        })
    }

    /// How many limbs are on bones whose names start so.
    fn count(&self, start: &str) -> usize {
        self.limbs
            .iter()
            .filter(|limb| limb.0.starts_with(start))
            .count()
    }

    #[track_caller]
    fn assert_is_like(&self, other: &Self, share: f32) {
        assert_eq!(
            (&self.roles, self.limbs.len()),
            (&other.roles, other.limbs.len())
        );
        for (ours, theirs) in self.limbs.iter().zip(&other.limbs) {
            assert_in!(ours.1 / theirs.1, 1.0 - share..1.0 + share, "{}", ours.0);
        }
    }
}

#[test]
fn sleeves_skirts_capes_and_hair_take_neither_a_role_nor_weight() {
    for rename in [KEPT, NUMBERED] {
        let found = Found::on(&dressed(), rename);
        found.assert_is_like(&Found::on(&Skeleton::person(), rename), 0.01);
        assert!(
            found
                .plan
                .guesses()
                .iter()
                .any(|guess| guess.contains("hair or clothing, like 8 more"))
        );
    }
}

#[test]
fn a_robot_of_rigid_meshes_with_only_its_hands_skinned_is_rigged_as_a_person() {
    let (person, mut hands) = (Skeleton::person(), Skeleton::person());
    let is_hand = |name: &str| name.ends_with("Hand") || name.ends_with("Finger");
    hands
        .bones
        .iter_mut()
        .filter(|bone| !is_hand(&bone.name))
        .for_each(|bone| bone.radius = 0.0);
    for rename in [KEPT, NUMBERED] {
        let (skinned, mut stage) = (Found::on(&person, rename), Stage::void());
        let (root, nodes) = hands.build(stage.graph_mut(), Vec3::zeros(), rename);
        for (bone, &node) in person
            .bones
            .iter()
            .zip(&nodes)
            .filter(|(bone, _)| bone.radius > 0.0 && !is_hand(&bone.name))
        {
            let mesh = add_tube(stage.graph_mut(), bone.radius, (bone.to - bone.from).norm());
            stage.graph_mut().link_nodes(mesh, node);
        }
        Found::in_stage(&mut stage, &hands, root, &nodes).assert_is_like(&skinned, 0.3);
    }
}

#[test]
fn things_that_a_skinned_body_carries_are_no_part_of_it() {
    let (person, bare) = (Skeleton::person(), Found::on(&Skeleton::person(), KEPT));
    let mut stage = Stage::void();
    let (root, nodes) = person.build(stage.graph_mut(), Vec3::zeros(), KEPT);
    for bone in ["LeftHand", "RightHand", "RightHand", "Spine2", "Head"] {
        let (bone, graph) = (stage.named(root, bone), stage.graph_mut());
        let mesh = add_tube(graph, 0.1, 1.0);
        let grip = PivotBuilder::new(at("Grip", Vec3::zeros()).with_child(mesh)).build(graph);
        graph.link_nodes(grip, bone);
    }
    Found::in_stage(&mut stage, &person, root, &nodes).assert_is_like(&bare, 0.001);
}

#[test]
fn a_snake_that_is_hit_head_on_recoils() {
    let mut stage = Stage::with_floor();
    let pair = pair_of(&mut stage, &snake_from_its_head(), KEPT);
    stage
        .hit(pair.hit, &actors::punch("melee", "chest", 4.0))
        .unwrap();
    assert_in!(
        stage.peak(2.0, |stage| -stage.offset(pair, Head).z),
        0.05..0.4
    );
    assert_in!(stage.offset(pair, Head).norm(), 0.0..1e-4);
}

#[test]
fn a_leg_of_four_parts_under_a_hip_bone_has_its_knee_and_its_paw() {
    for rename in [KEPT, NUMBERED] {
        let found = Found::on(&lizard(), rename);
        assert_eq!(
            found.bones([ThighL, CalfL, FootL, UpperarmR, Head]),
            ["LeftHind1", "LeftHind2", "LeftHind3", "RightFore1", "Head"]
        );
        assert_eq!(
            ["LeftHind", "LeftHip", "Tail"].map(|start| found.count(start)),
            [4, 0, 6]
        );
    }
}

#[test]
fn wings_are_not_legs_and_a_long_neck_bends() {
    for rename in [KEPT, NUMBERED] {
        let found = Found::on(&dragon(), rename);
        assert_eq!(
            found.bones([ThighL, UpperarmL, Neck, Head]),
            ["LeftHind1", "LeftFront1", "Neck1", "Head"]
        );
        assert_eq!(
            ["LeftWing", "RightWing", "Neck", "Tail"].map(|start| found.count(start)),
            [4, 4, 4, 2]
        );
    }
}

#[test]
fn each_of_six_or_eight_legs_has_limbs() {
    for (pairs, rename) in [(3, KEPT), (4, KEPT), (3, NUMBERED), (4, NUMBERED)] {
        let found = Found::on(&spider(pairs), rename);
        let last = format!("LeftLimb{}_1", pairs - 1);
        assert_eq!(
            found.bones([Pelvis, Head, UpperarmL, UpperarmR, ThighL]),
            ["Back1", "Head", "LeftLimb0_1", "RightLimb0_1", &last]
        );
        assert_eq!(
            ["LeftLimb", "RightLimb", "Belly"].map(|start| found.count(start)),
            [3 * pairs, 3 * pairs, 1]
        );
    }
}

#[test]
fn a_snake_is_a_chain_whichever_end_it_hangs_from() {
    for (skeleton, pelvis) in [
        (snake_from_its_head(), "Tail1"),
        (snake_from_its_tail(), "Body1"),
    ] {
        let found = Found::on(&skeleton, KEPT);
        assert_eq!(
            found.bones([Pelvis, Head, ThighL, UpperarmL]),
            [pelvis, "Head", "none", "none"]
        );
        for found in [found, Found::on(&skeleton, NUMBERED)] {
            assert_in!(found.limbs.len(), 11..15);
            assert_in!(
                found.limbs.iter().map(|limb| limb.1).fold(0.0, f32::max) / found.plan.mass(),
                0.0..0.2
            );
        }
    }
}

#[test]
fn a_complete_set_of_names_overrules_the_shape_and_either_way_it_says_so() {
    // A second pair of arms, longer and thicker than the first.
    let body = chain(
        Skeleton::person(),
        "LeftArmour",
        "Spine1",
        &line([0.15, 1.3, 0.0], [0.5, 0.0, 0.0], 3),
        0.08,
    );
    let families: [(&str, [&str; 6]); 4] = [
        (
            "Mixamo",
            [
                "m:#Arm",
                "m:#ForeArm",
                "m:#Hand",
                "m:#UpLeg",
                "m:#Leg",
                "m:#Foot",
            ],
        ),
        (
            "Unreal",
            [
                "upperarm_@",
                "lowerarm_@",
                "hand_@",
                "thigh_@",
                "calf_@",
                "foot_@",
            ],
        ),
        (
            "Rigify",
            [
                "DEF-upper_arm.@",
                "DEF-forearm.@",
                "DEF-hand.@",
                "DEF-thigh.@",
                "DEF-shin.@",
                "DEF-foot.@",
            ],
        ),
        (
            "VRM",
            [
                "J_Bip_@_UpperArm",
                "J_Bip_@_LowerArm",
                "J_Bip_@_Hand",
                "J_Bip_@_UpperLeg",
                "J_Bip_@_LowerLeg",
                "J_Bip_@_Foot",
            ],
        ),
    ];
    for ((family, names), parts) in families
        .into_iter()
        .flat_map(|family| [(family, 6), (family, 5)])
    {
        let rename = |_, name: &str| {
            let side = if name.starts_with("Left") {
                "Left"
            } else {
                "Right"
            };
            let own = ["Arm", "ForeArm", "Hand", "UpLeg", "Leg", "Foot"][..parts]
                .iter()
                .position(|part| name == format!("{side}{part}"));
            own.map_or(
                name.replace("Armour", "BigArm").replace("Foot", "Paw"),
                |part| names[part].replace('#', side).replace('@', &side[..1]),
            )
        };
        let mut stage = Stage::void();
        let (root, nodes) = body.build(stage.graph_mut(), Vec3::zeros(), rename);
        let found = Found::in_stage(&mut stage, &body, root, &nodes);
        let (arm, outcome) = if parts == 6 {
            ("LeftArm", "the names are followed")
        } else {
            ("LeftArmour1", "the shape is followed")
        };
        assert_eq!(found.bones([UpperarmL]), [arm], "{family}");
        let said = found.plan.guesses().join("\n");
        assert!(
            [family, "upperarm_l", outcome]
                .iter()
                .all(|words| said.contains(words)),
            "{said}"
        );
    }
}

#[test]
fn each_kind_flinches_falls_in_one_piece_comes_to_rest_and_gets_up() {
    let kinds = [
        ("dressed", dressed()),
        ("lizard", lizard()),
        ("dragon", dragon()),
        ("spider", spider(4)),
        ("snake from its head", snake_from_its_head()),
        ("snake from its tail", snake_from_its_tail()),
    ];
    for (kind, skeleton) in kinds {
        let mut stage = Stage::with_floor();
        let pair = pair_of(&mut stage, &skeleton, KEPT);
        let from_the_side = Hit::new("melee", Chest).linear(Impulse::Velocity(Vec3::x() * 4.0));
        stage.hit(pair.hit, &from_the_side).unwrap();
        assert_in!(
            stage.peak(2.0, |stage| stage.worst(pair)),
            5.0..90.0,
            "{kind}"
        );
        assert_in!(stage.worst(pair), 0.0..0.01, "{kind}");
        stage.assert_falls_and_rises(pair.hit, 1.2, kind);
    }
}
