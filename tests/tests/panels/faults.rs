//! The faults that people report of other editors' tools.

use crate::workbench::*;
use fyrox::{
    core::reflect::Reflect,
    gui::numeric::NumericUpDown,
    scene::{base::BaseBuilder, pivot::PivotBuilder},
};
use fyroxed_base::message::Message;
use hit_react::{BoneData, Constraints, Document, HitReact, Muscles, Profile};
use knockabout_support::documents::{atomic, resource};
use std::{fmt::Debug, fs};
use tests::{props::add_prop, *};
use whalium::{Glove, Mass, Pearl, ProjectSettings, ResetZone, StreamedRoom, Whalium};

const NASTY: [&str; 5] = ["0", "-1", "1e30", "inf", "NaN"];

/// Types each nasty number in every number field under `top`. `is_sound` judges the result.
/// Returns how many fields there were.
fn try_numbers(
    bench: &mut Workbench,
    top: Widget,
    mut is_sound: impl FnMut(&mut Workbench, &str),
) -> usize {
    // Colours are bytes, which the engine's own picker edits.
    let numbers = |bench: &Workbench| {
        bench.find(top, |_, node| {
            let is_number = node.cast::<NumericUpDown<f32>>().is_some()
                || node.cast::<NumericUpDown<u32>>().is_some();
            is_number && node.is_globally_visible()
        })
    };
    let count = numbers(bench).len();
    for index in 0..count {
        for text in NASTY {
            bench.enter(numbers(bench)[index], text);
            is_sound(bench, text);
        }
    }
    count
}

#[test]
fn no_number_in_a_script_crashes_the_editor_or_stays_out_of_range() {
    let mut bench = Workbench::new("script-numbers", |stage| {
        let robot = add_character(stage, "Robot", Vec3::zeros());
        stage.script::<HitReact>(robot).knock_down.strength = Some(50.0);
        let graph = stage.graph_mut();
        add_prop(graph, v(0.0, 0.0, 2.0), |script| {
            *script.mass = Mass::Custom(3.0)
        });
        let mut room = StreamedRoom::default();
        (*room.appear_after_ticks, *room.prefab) = (Some(2), "data/scene.rgs".into());
        for base in [
            BaseBuilder::new()
                .with_name("Glove")
                .with_script(Glove::default()),
            BaseBuilder::new()
                .with_name("Pearl")
                .with_script(Pearl::default()),
            BaseBuilder::new()
                .with_name("Zone")
                .with_script(ResetZone::default()),
            BaseBuilder::new().with_name("Room").with_script(room),
        ] {
            PivotBuilder::new(base).build(graph);
        }
    });
    // Everything that reads the numbers is running: gizmos, checks, a probe and the preview.
    let panel = bench.open(PROPS);
    bench.choose(bench.row(panel, "Highlight"), "What a pearl");
    bench.press(bench.open(FINDINGS), "Check the scene");
    bench.open(PROFILES);
    let (inspector, mut count, mut refusals) = (bench.window(INSPECTOR), 0, 0);
    for name in ["Robot", "Crate", "Glove", "Pearl", "Zone", "Room"] {
        bench.select(name);
        let scripts = bench.field(inspector, "base.scripts");
        count += try_numbers(&mut bench, scripts, |bench, text| {
            let faults = bench.with(move |editor| {
                knockabout_check::out_of_range(
                    graph(editor).find_by_name_from_root(name).unwrap().1,
                )
            });
            assert_eq!(faults, [], "after {text}");
            for said in bench.stage.take_log() {
                assert!(said.contains(name) && said.contains("; use "), "{said}");
                bench.assert_shows(inspector, "Not changed");
                refusals += 1;
            }
        });
    }
    assert_in!(count, 45..200);
    assert_in!(refusals, 40..1000);
}

#[test]
fn a_bad_number_in_a_games_own_script_is_taken_back_too() {
    let mut bench = Workbench::new("door-numbers", |stage| {
        let door = BaseBuilder::new().with_name("Gate");
        PivotBuilder::new(door.with_script(game::Door::default())).build(stage.graph_mut());
    });
    bench.select("Gate");
    let scripts = bench.field(bench.window(INSPECTOR), "base.scripts");
    let count = try_numbers(&mut bench, scripts, |bench, text| {
        let door = bench.script::<game::Door>("Gate");
        assert_in!(door.travel.norm(), 0.0..1800.0, "after {text}");
        assert_in!(*door.time, 0.04..61.0, "after {text}");
        for said in bench.stage.take_log() {
            assert!(said.contains("Not changed: \"Gate\": Door's"), "{said}");
        }
    });
    assert_eq!(count, 4);
}

#[test]
fn a_bad_number_that_is_committed_by_clicking_another_node_is_taken_back_too() {
    let mut bench = Workbench::new("clicked-away", |stage| {
        add_prop(stage.graph_mut(), Vec3::zeros(), |_| {});
        PivotBuilder::new(BaseBuilder::new().with_name("Elsewhere")).build(stage.graph_mut());
    });
    bench.select("Crate");
    bench.type_in(bench.field(bench.window(INSPECTOR), "reset_delay"), "NaN");
    bench.press(bench.root(), "Elsewhere");
    assert_eq!(*bench.script::<Whalium>("Crate").reset_delay, 0.0);
    bench.stage.expect_log(&["Not changed", "reset_delay"]);
}

fn try_numbers_in<T: Document>(
    bench: &mut Workbench,
    path: &'static str,
    top: &'static str,
) -> usize {
    bench.select_asset(path);
    if top == INSPECTOR {
        // Its page shows the same fields.
        bench.close();
    }
    let window = bench.window(top);
    let mut refusals = 0;
    let count = try_numbers(bench, window, |bench, text| {
        read::<T>(path);
        let said = bench.shown(window) + &bench.stage.take_log().concat();
        refusals += usize::from(text == "NaN" && said.contains("is NaN; use a number"));
        let boxes = bench.text_boxes(window);
        let typed = bench.ui(|ui| {
            boxes.into_iter().any(|field| {
                ui[field]
                    .cast::<fyrox::gui::text_box::TextBox>()
                    .unwrap()
                    .text()
                    == "NaN"
            })
        });
        assert!(!typed, "{text} is still shown for {path}");
    });
    assert_in!(refusals, count.div_ceil(2)..=count, "{path}");
    count
}

#[test]
fn no_number_in_a_file_crashes_the_editor_or_makes_the_file_unreadable() {
    let mut bench = Workbench::new("file-numbers", |_| {
        project::copy_folder(
            &project::workspace().join("tests/fixtures"),
            "data/v".as_ref(),
        );
        fs::remove_file("data/v/v1.rgs").unwrap();
    });
    let counts = [
        try_numbers_in::<Profile>(&mut bench, "data/v/v1.hitreact", WINDOW),
        try_numbers_in::<BoneData>(&mut bench, "data/v/v1.bonedata", WINDOW),
        try_numbers_in::<Muscles>(&mut bench, "data/v/v1.physanim", WINDOW),
        try_numbers_in::<Constraints>(&mut bench, "data/v/v1.constraints", WINDOW),
        try_numbers_in::<ProjectSettings>(&mut bench, "data/v/v1.whalium", WINDOW),
        try_numbers_in::<Muscles>(&mut bench, "data/v/v1.physanim", INSPECTOR),
    ];
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

fn empty_list(bench: &Workbench, top: Widget, field: &str) {
    let buttons = || bench.tipped(bench.field(top, field), "Remove Item");
    assert_ne!(buttons().len(), 0, "{field} is empty already");
    for _ in 0..buttons().len() {
        bench.click(buttons()[0]);
    }
}

#[test]
fn a_cleared_option_or_list_is_still_clear_after_a_save_also_in_an_instance() {
    let bench = Workbench::new("cleared", |stage| {
        let fill = |stage: &mut Stage, name: &str| {
            let robot = add_character(stage, name, Vec3::zeros());
            let resources = stage.headless.engine.resource_manager.clone();
            let script = stage.script::<HitReact>(robot);
            script.roles.truncate(2);
            script.knock_down.strength = Some(40.0);
            script.impacts.profile = Some(resource::load_now(&resources, MELEE).unwrap());
            *script.bone_data =
                Some(resource::load_now(&resources, "data/profiles/no_arms.bonedata").unwrap());
            let mut room = StreamedRoom::default();
            *room.appear_after_ticks = Some(3);
            stage.graph_mut()[robot].add_script(Whalium::default());
            stage.graph_mut()[robot].add_script(room);
            robot
        };
        let original = fill(stage, "Inherited");
        let mut prefab = fyrox::scene::Scene::new();
        let keep = &mut |_, _: &Node| true;
        stage.graph().copy_node(
            original,
            &mut prefab.graph,
            false,
            keep,
            &mut |_, _| {},
            &mut |_, _, _| {},
        );
        stage.graph_mut().remove_node(original);
        fs::write("data/full.rgs", atomic::scene_text(&mut prefab).unwrap()).unwrap();
        stage
            .headless
            .engine
            .resource_manager
            .update_or_load_registry();
        stage.instance("data/full.rgs", Vec3::x());
        fill(stage, "Own");
    });
    let filled = |name: &str| {
        let scene = bench.saved();
        let node = scene.graph.find_by_name_from_root(name).unwrap().1;
        let script = node.try_get_script::<HitReact>().unwrap();
        [
            !script.blacklist.is_empty(),
            !script.roles.is_empty(),
            !script.lod_distances.is_empty(),
            script.knock_down.strength.is_some(),
            script.impacts.profile.is_some(),
            script.bone_data.is_some(),
            node.try_get_script::<Whalium>()
                .unwrap()
                .reset_below
                .is_some(),
            node.try_get_script::<StreamedRoom>()
                .unwrap()
                .appear_after_ticks
                .is_some(),
        ]
    };
    let inspector = bench.window(INSPECTOR);
    for name in ["Own", "Inherited"] {
        assert_eq!(filled(name), [true; 8], "{name}");
        bench.select(name);
        for list in ["blacklist", "roles", "lod_distances"] {
            empty_list(&bench, inspector, list);
        }
        for option in ["strength", "reset_below", "appear_after_ticks"] {
            bench.choose(bench.field(inspector, option), "None");
        }
        for resource in ["impacts.profile", "bone_data"] {
            bench.click(bench.tipped(bench.field(inspector, resource), "Unassign")[0]);
        }
        assert_eq!(filled(name), [false; 8], "{name}");
    }
}

#[test]
fn a_cleared_option_or_list_of_a_profile_is_still_clear_in_its_file() {
    let bench = Workbench::new("cleared-file", |_| {
        fs::copy(
            project::workspace().join("tests/fixtures/v1.hitreact"),
            MELEE,
        )
        .unwrap();
    });
    let filled = || {
        let profile: Profile = read(MELEE);
        [
            !profile.bone_overrides.is_empty(),
            !profile.remap_simulated_bones.is_empty(),
            !profile.subsequent_impulse_scalars.is_empty(),
            profile.physical_anim_profile.is_some(),
            profile.constraint_profile.is_some(),
            profile.lod_threshold.is_some(),
        ]
    };
    assert_eq!(filled(), [true; 6]);
    let panel = bench.open(PROFILES);
    for list in [
        "bone_overrides",
        "remap_simulated_bones",
        "subsequent_impulse_scalars",
    ] {
        empty_list(&bench, panel, list);
    }
    for option in [
        "physical_anim_profile",
        "constraint_profile",
        "lod_threshold",
    ] {
        bench.choose(bench.field(panel, option), "None");
    }
    assert_eq!(filled(), [false; 6]);
}

/// The profile in the editor's memory, which must be what its file says.
fn agreed<T: resource::RonResource + PartialEq + Debug + Reflect>(
    bench: &Workbench,
    path: &'static str,
) -> T {
    let in_memory = bench.with(move |editor| {
        let resource = editor.engine.resource_manager.try_find::<T>(path).unwrap();
        resource.data_ref().clone()
    });
    assert_eq!(in_memory, read(path));
    in_memory
}

#[test]
fn memory_and_file_agree_at_each_step_of_undo_and_redo_in_nested_lists() {
    for (name, window) in [("undo-panel", WINDOW), ("undo-inspector", INSPECTOR)] {
        let bench = Workbench::new(name, |stage| {
            add_character(stage, "Robot", Vec3::zeros());
        });
        bench.select_asset(MELEE);
        if window == INSPECTOR {
            bench.close();
        }
        let window = bench.window(window);
        let field = |path: &str| bench.field(window, path);
        let add = |list: &str| bench.click(bench.tipped(field(list), "Add Item")[0]);
        let edits: [&dyn Fn(); 9] = [
            &|| add("bone_overrides"),
            &|| bench.choose(bench.field(field("bone_overrides"), "[0].bone"), "hand_r"),
            &|| add("bone_overrides"),
            &|| bench.enter(field("[1].blend_weight_scalar"), "0.25"),
            &|| bench.choose(field("blend_out.curve"), "Custom"),
            &|| add("blend_out.curve"),
            &|| bench.enter(field("[0].value"), "0.9"),
            &|| bench.click(bench.tipped(field("bone_overrides"), "Remove Item")[0]),
            &|| bench.choose(field("constraint_profile"), "Set"),
        ];
        let mut states: Vec<Profile> = vec![agreed(&bench, MELEE)];
        for (step, edit) in edits.iter().enumerate() {
            edit();
            let now = agreed(&bench, MELEE);
            assert!(
                !states.contains(&now),
                "step {step} in {name} changed nothing"
            );
            states.push(now);
        }
        let last = &states[edits.len()].bone_overrides;
        assert_eq!((last.len(), last[0].blend_weight_scalar), (1, 0.25));
        assert_eq!(states[2].bone_overrides[0].bone, "hand_r");
        for state in states.iter().rev().skip(1) {
            bench.undo();
            assert_eq!(
                agreed::<Profile>(&bench, MELEE),
                *state,
                "undoing in {name}"
            );
        }
        for state in &states[1..] {
            bench.redo();
            assert_eq!(
                agreed::<Profile>(&bench, MELEE),
                *state,
                "redoing in {name}"
            );
        }
    }
}

#[test]
fn a_scene_saved_played_switched_or_closed_during_previews_is_as_it_would_be_with_none() {
    let mut bench = Workbench::new("leak", |stage| {
        add_character(stage, "Robot", Vec3::zeros());
        add_prop(stage.graph_mut(), v(0.0, 3.0, 3.0), |_| {});
        fs::copy("data/prefabs/light_crate.rgs", "data/other.rgs").unwrap();
    });
    bench.select("Robot");
    let (untouched, scenes) = (
        bench.save(),
        bench.with(|editor| editor.engine.scenes.iter().count()),
    );
    bench.choose(bench.row(bench.open(PROPS), "Highlight"), "What a glove");
    let preview = bench.open(PROFILES);
    let fell = |bench: &Workbench| {
        bench.press(preview, "Knock down");
        bench.tick(20);
        assert_eq!(
            crate::preview::actors(bench)[0].posture,
            hit_react::Posture::Down
        );
    };
    fell(&bench);
    assert!(bench.save() == untouched, "saved");

    // Play saves the scene. Nothing need be built or run for that.
    fs::remove_file(SCENE).unwrap();
    bench.with(|editor| {
        let profile = &mut editor.settings.build.profiles[0];
        (profile.run_command.command, profile.run_command.args) =
            (env!("CARGO").into(), vec!["--version".into()]);
        profile.build_commands = vec![profile.run_command.clone()];
    });
    bench.send(|_| Message::SwitchMode);
    bench.until("Play", |bench| {
        fs::exists(SCENE).unwrap() && bench.with(|editor| editor.mode.is_edit())
    });
    assert!(fs::read(SCENE).unwrap() == untouched, "played");
    bench.stage.expect_log(&["Game was closed"]);

    bench.send(|_| Message::LoadScene("data/other.rgs".into()));
    bench.wait_for_scene("data/other.rgs");
    assert!(crate::preview::actors(&bench).is_empty());
    bench.send(|editor| Message::CloseScene(editor.scenes.current_scene_entry_ref().id));
    bench.send(|_| Message::LoadScene(SCENE.into()));
    bench.wait_for_scene(SCENE);
    fell(&bench);
    assert!(!bench.with(|editor| editor.scenes.current_scene_entry_ref().has_unsaved_changes));
    assert!(bench.save() == untouched, "switched");

    bench.send(|editor| Message::CloseScene(editor.scenes.current_scene_entry_ref().id));
    assert_eq!(
        bench.with(|editor| editor.engine.scenes.iter().count()),
        scenes - 1
    );
    assert!(fs::read(SCENE).unwrap() == untouched, "closed");
}
