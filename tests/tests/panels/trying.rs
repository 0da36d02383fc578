//! New files, and what the preview makes of the one that is open.

use crate::{preview::peaks, workbench::*};
use fyrox::{core::reflect::prelude::*, gui::message::KeyCode};
use hit_react::{BoneData, Constraints, Muscles, Profile};
use std::fs;
use tests::*;

fn open(name: &str) -> (Workbench, Widget) {
    let bench = Workbench::new(name, |stage| {
        add_character(stage, "Robot", Vec3::zeros());
    });
    let page = bench.open(PROFILES);
    (bench, page)
}

/// The greatest turn that the plot shows, in degrees.
fn plotted_turn(bench: &Workbench, page: Widget) -> f32 {
    let plot = bench.find(page, |_, node| Reflect::type_name(node).ends_with("Plot"))[0];
    bench.ui(move |ui| {
        let mut most = f32::NAN;
        (&ui[plot] as &dyn Reflect).get_resolve_path::<Vec<f32>>("turn", &mut |turn| {
            most = turn.unwrap().iter().copied().fold(0.0, f32::max)
        });
        most
    })
}

fn turn_of_a_hit(bench: &Workbench, page: Widget) -> f32 {
    bench.press(page, "Hit chest");
    bench.tick(90);
    plotted_turn(bench, page)
}

/// Types over the name that is offered, with no click, and presses Enter.
fn name_it(bench: &Workbench, name: &str) {
    bench.key(KeyCode::Unknown, false, name);
    bench.key(KeyCode::Enter, false, "");
    bench.tick(8);
}

#[test]
fn a_new_or_duplicated_profile_is_open_and_previewed_after_three_actions() {
    let (mut bench, page) = open("new");
    bench.press(page, "New");
    name_it(&bench, "slap");
    assert_eq!(
        read::<Profile>("data/profiles/slap.hitreact"),
        Profile::default()
    );
    bench.enter(bench.field(page, "max_blend_weight"), "0.2");
    bench.enter(bench.field(page, "bone_blend_rate"), "99");
    bench.press(page, "Hit chest");
    assert_in!(peaks(&bench, 60)[0], 0.19..0.21);

    bench.choose(bench.list(page, "File:"), "flop");
    bench.press(page, "Duplicate");
    for (name, fault) in [
        ("SLAP", "exists already"),
        ("../up", "cannot be a file's name"),
    ] {
        bench.key(KeyCode::KeyA, true, "");
        name_it(&bench, name);
        bench.assert_shows(page, fault);
    }
    bench.key(KeyCode::KeyA, true, "");
    name_it(&bench, "big flop");
    assert!(
        fs::read("data/profiles/big flop.hitreact").unwrap()
            == fs::read("data/profiles/flop.hitreact").unwrap()
    );
    bench.assert_shows(bench.list(page, "File:"), "big flop");

    let stage = bench.play();
    let robot = stage.named(stage.graph().get_root(), "Robot");
    stage
        .hit(robot, &actors::punch("slap", "chest", 3.0))
        .unwrap();
    assert_in!(
        stage.peak(1.0, |stage| stage.weight(robot, hit_react::Role::Chest)),
        0.19..0.21
    );
}

#[test]
fn the_plot_shows_the_struck_limbs_turn_and_the_preview_tries_a_file_of_any_kind() {
    let (bench, page) = open("turn");
    let usual = turn_of_a_hit(&bench, page);
    assert_in!(usual, 8.0..40.0);
    assert_in!(turn_of_a_hit(&bench, page) / usual, 0.8..1.2);

    bench.choose(bench.list(page, "Kind:"), "Joint limits");
    assert!(!bench.shown(bench.list(page, "File:")).contains("melee"));
    bench.enter(bench.field(page, "default.swing_degrees"), "1");
    fs::write(
        "data/profiles/tight.constraints",
        "(default: (swing_degrees: 1, twist_degrees: 1))",
    )
    .unwrap();
    std::thread::sleep(std::time::Duration::from_millis(300));
    bench.settle();
    assert_in!(turn_of_a_hit(&bench, page), 0.0..0.5 * usual);
}

#[test]
fn weights_muscles_and_limits_are_set_by_clicking_limbs() {
    let (bench, page) = open("by-limb");
    let click = |name: &'static str| {
        let [from, to] = bench.with(move |editor| {
            let (_, bone) = graph(editor).find_by_name_from_root(name).unwrap();
            [
                bone.global_position(),
                graph(editor)[bone.children()[0]].global_position(),
            ]
        });
        let at = bench.on_screen(from.lerp(&to, 0.5));
        bench.drag(at, at);
    };
    bench.choose(bench.list(page, "Click:"), "A click sets the limb's weight");
    for (bone, weight) in [("upperarm_l", "0.5"), ("lowerarm_l", "0.2")] {
        click(bone);
        bench.enter_beside(page, "Weight", 0, weight);
    }
    let overrides = read::<Profile>(MELEE).bone_overrides;
    let own: Vec<_> = overrides
        .iter()
        .rev()
        .take(2)
        .map(|entry| (&*entry.bone, entry.blend_weight_scalar))
        .collect();
    assert_eq!(own, [("lowerarm_l", 0.4), ("upperarm_l", 0.5)]);
    bench.press(page, "Clear this limb");
    assert_eq!(bench.numbers_beside(page, "Weight"), [0.5]);

    bench.choose(bench.list(page, "Click:"), "A click sets the limb's muscle");
    let forearm = bench.numbers_beside(page, "Hz");
    click("upperarm_l");
    bench.enter_beside(page, "Hz", 0, "9");
    let muscles = read::<Muscles>("data/profiles/loose.physanim").bones;
    assert!(
        muscles
            .iter()
            .any(|entry| entry.bone == "upperarm_l" && entry.muscle.hertz == 9.0)
    );
    click("lowerarm_l");
    assert_eq!(
        bench.numbers_beside(page, "Hz"),
        forearm,
        "its own entry still wins"
    );

    bench.choose(bench.list(page, "Kind:"), "Joint limits");
    bench.choose(bench.list(page, "Click:"), "A click sets");
    bench.enter_beside(page, "Swing, twist", 1, "7");
    assert!(
        read::<Constraints>("data/profiles/tight.constraints")
            .bones
            .iter()
            .any(|entry| entry.limit.twist_degrees == 7.0)
    );

    bench.choose(bench.list(page, "Kind:"), "Bone data");
    bench.assert_shows(bench.list(page, "File:"), "no_arm_l");
    let file = read::<BoneData>("data/profiles/no_arm_l.bonedata");
    bench.enter_beside(page, "Weight", 0, "1");
    bench.assert_shows(page, "A limb above keeps this one still");
    assert_eq!(read::<BoneData>("data/profiles/no_arm_l.bonedata"), file);
}
