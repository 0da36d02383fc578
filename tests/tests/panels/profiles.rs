//! The profile panel, judged by its files and by what it shows.

use crate::workbench::*;
use fyrox::{
    core::{algebra::Vector2, reflect::Reflect},
    gui::message::ButtonState,
};
use hit_react::{BoneData, Constraints, HitReact, Muscles, Profile, shipped};
use std::fs;
use tests::*;

fn with_robot(name: &str, melee: &str) -> Workbench {
    Workbench::new(name, |stage| {
        add_character(stage, "Robot", Vec3::zeros());
        fs::write(MELEE, melee).unwrap();
    })
}

/// The texts of a field of the panel, and of the warning under it.
fn beside(bench: &Workbench, field: &str) -> Widget {
    let row = bench.field(bench.window(WINDOW), field);
    bench.ui(move |ui| ui[row].parent())
}

#[test]
fn each_warning_stands_under_its_field_and_goes_when_it_is_mended() {
    let bench = with_robot(
        "warnings",
        r#"(bone_blend_rate: 0.5, cooldown: 1, subsequent_impulse_scalars: [(elapsed_time: 0.5)],
            remap_simulated_bones: [(from: "head", to: "neck"), (from: "neck", to: "head")])"#,
    );
    let panel = bench.open(PROFILES);
    let field = |path| bench.field(panel, path);
    let mends: [(_, _, &dyn Fn()); 3] = [
        ("bone_blend_rate", "is so low", &|| {
            bench.enter(field("bone_blend_rate"), "20")
        }),
        ("cooldown", "outlasts", &|| {
            bench.enter(field("cooldown"), "0.1")
        }),
        ("remap_simulated_bones", "loops", &|| {
            bench.choose(field("[1].to"), "chest")
        }),
    ];
    for (name, words, mend) in mends {
        bench.assert_shows(beside(&bench, name), words);
        mend();
        assert!(!bench.shown(panel).contains(words), "{name}");
    }

    // The stock default would be out of order, and so refused.
    bench.click(bench.tipped(field("subsequent_impulse_scalars"), "Add Item")[0]);
    let typed = fs::read(MELEE).unwrap();
    assert_eq!(read::<Profile>(MELEE).subsequent_impulse_scalars.len(), 2);
    bench.enter(field("[1].elapsed_time"), "0.2");
    bench.assert_shows(
        beside(&bench, "subsequent_impulse_scalars"),
        "Not saved: `subsequent_impulse_scalars` are out of order",
    );
    assert_eq!(fs::read(MELEE).unwrap(), typed);
}

#[test]
fn bones_clips_and_files_are_picked_and_a_name_that_does_not_resolve_is_marked() {
    let bench = with_robot(
        "pickers",
        r#"(bone_overrides: [(bone: "hed")], constraint_profile: "data/gone.constraints")"#,
    );
    let (inspector, robot) = (bench.window(INSPECTOR), || {
        bench.script::<HitReact>("Robot")
    });
    bench.select("Robot");
    bench.choose(bench.field(inspector, "blacklist"), "neck");
    assert_eq!(*robot().blacklist, ["neck", "pelvis"]);
    bench.choose(bench.field(inspector, "face_up_clip"), "idle");
    assert_eq!(robot().knock_down.face_up_clip, "idle");

    let panel = bench.open(PROFILES);
    let bone = bench.field(panel, "bone_overrides[0].bone");
    assert!(bench.text_boxes(bone).is_empty());
    bench.assert_shows(bone, "hed (not found)");
    bench.assert_shows(beside(&bench, "bone_overrides"), "the nearest are \"head\"");
    bench.choose(bone, "  \u{b7} spine_01");
    assert_eq!(read::<Profile>(MELEE).bone_overrides[0].bone, "spine_01");
    let link = bench.field(panel, "constraint_profile.Some@0");
    bench.assert_shows(link, "gone.constraints (not found)");
    bench.choose(link, "tight");
    assert_eq!(
        read::<Profile>(MELEE).constraint_profile.unwrap(),
        "data/profiles/tight.constraints"
    );
    assert!(!bench.shown(panel).contains("not found"));
    bench.undo();
    bench.undo();
    bench.assert_shows(
        bench.field(panel, "bone_overrides[0].bone"),
        "hed (not found)",
    );
}

#[test]
fn a_file_that_does_not_parse_shows_its_error_and_is_never_overwritten() {
    const BROKEN: &str = "(\n  // half typed\n  cooldwn: 1)";
    let mut bench = with_robot("broken", "(cooldown: 0.2)");
    bench.select_asset(MELEE);
    let (panel, inspector) = (bench.window(WINDOW), bench.window(INSPECTOR));
    fs::write(MELEE, BROKEN).unwrap();
    bench.until("the error", |bench| {
        bench.shown(panel).contains("melee.hitreact:3:")
    });
    bench.tick(2);
    assert!(!bench.shown(panel).contains("Blend In"));

    bench.close();
    // The stock Inspector still has the last good version, and saves it at each edit.
    bench.enter(bench.field(inspector, "cooldown"), "0.4");
    assert_eq!(fs::read_to_string(MELEE).unwrap(), BROKEN);
    bench.assert_shows(inspector, "Mend it in a text editor first");
    bench.stage.expect_log(&["Not changed", "cooldwn"]);

    bench.open(PROFILES);
    fs::write(MELEE, "(blend_hold_time: 1.4)").unwrap();
    bench.until("the mended file", |bench| {
        bench.shown(panel).contains("Total 2.00 s")
    });
}

#[test]
fn a_new_project_gets_the_shipped_files_and_keeps_its_own() {
    let bench = Workbench::new("shipped", |_| keep_only_models());
    let panel = bench.open(PROFILES);
    fs::create_dir(shipped::FOLDER).unwrap();
    fs::write(MELEE, "(blend_hold_time: 1.4) // mine").unwrap();
    bench.press(panel, "Add shipped files");
    for (name, text) in shipped::files() {
        let path = format!("{}/{name}", shipped::FOLDER);
        assert_eq!(
            fs::read_to_string(&path).unwrap() == text,
            path != MELEE,
            "{name}"
        );
        assert!(fs::exists(path + ".meta").unwrap());
    }
    bench.choose(bench.list(panel, "File:"), "melee");
    bench.assert_shows(panel, "Total 2.00 s");
}

#[test]
fn each_kind_of_file_is_created_in_the_asset_browser_and_opens_in_the_panel() {
    let bench = Workbench::new("create", |_| {});
    let browser = bench.with(|editor| editor.asset_browser.window.to_base());
    let create = |kind: &str, path: &'static str, field: &str| {
        bench.send(|_| fyroxed_base::message::Message::SetAssetBrowserCurrentDir("data".into()));
        bench.click(bench.tipped(browser, "Add New Resource")[0]);
        let title = bench.text(bench.root(), "Resource Creator");
        let dialog = bench.ui(move |ui| {
            ui.find_handle_up(title, &mut |node| {
                node.cast::<fyrox::gui::window::Window>().is_some()
            })
        });
        bench.press(dialog, kind);
        bench.press(dialog, "OK");
        bench.select_asset(path);
        let panel = bench.window(WINDOW);
        bench.assert_shows(panel, path);
        bench.enter(bench.field(panel, field), "Mine");
        path
    };
    assert_eq!(
        read::<Profile>(create(
            "Profile",
            "data/unnamed_resource.hitreact",
            "description"
        ))
        .description,
        "Mine"
    );
    assert_eq!(
        read::<BoneData>(create(
            "BoneData",
            "data/unnamed_resource.bonedata",
            "description"
        ))
        .description,
        "Mine"
    );
    assert_eq!(
        read::<Muscles>(create(
            "Muscles",
            "data/unnamed_resource.physanim",
            "description"
        ))
        .description,
        "Mine"
    );
    assert_eq!(
        read::<Constraints>(create(
            "Constraints",
            "data/unnamed_resource.constraints",
            "description"
        ))
        .description,
        "Mine"
    );
}

#[test]
fn a_value_pasted_in_the_stock_inspector_reaches_the_file_and_the_panel() {
    let bench = with_robot("paste", "(blend_hold_time: 0.4)");
    bench.select_asset(MELEE);
    bench.with(|editor| {
        let selection = &mut editor.scenes.current_scene_entry_mut().selection;
        selection.paste_property("blend_hold_time", &1.4_f32, &editor.message_sender);
    });
    bench.tick(4);
    assert_eq!(read::<Profile>(MELEE).blend_hold_time, 1.4);
    bench.assert_shows(bench.window(WINDOW), "Total 2.00 s");
    bench.undo();
    assert_eq!(read::<Profile>(MELEE).blend_hold_time, 0.4);
}

#[test]
fn undo_and_redo_of_an_inspector_edit_leave_a_file_that_a_text_editor_has_changed_since() {
    const TYPED: &str = "(cooldown: 0.3) // by hand";
    let mut bench = with_robot("outside", "(cooldown: 0.2) // a comment");
    bench.select_asset(MELEE);
    bench.close();
    let list = bench.field(bench.window(INSPECTOR), "bone_overrides");
    bench.click(bench.tipped(list, "Add Item")[0]);
    bench.undo();
    assert!(fs::read_to_string(MELEE).unwrap().ends_with("a comment"));
    bench.redo();
    assert_eq!(read::<Profile>(MELEE).bone_overrides.len(), 1);

    fs::write(MELEE, TYPED).unwrap();
    let panel = bench.open(PROFILES);
    for step in ["Undo", "Redo"] {
        bench.press(panel, step);
        assert_eq!(fs::read_to_string(MELEE).unwrap(), TYPED);
        bench.assert_shows(panel, "was changed by something else");
        bench.stage.expect_log(&["was changed by something else"]);
    }
}

#[test]
fn the_panels_undo_stops_at_a_change_to_the_scene() {
    let bench = with_robot("undo-stops", "(cooldown: 0.2)");
    bench.select("Robot");
    bench.enter(
        bench.field(bench.window(INSPECTOR), "simulation_rate"),
        "30",
    );
    let panel = bench.open(PROFILES);
    bench.enter(bench.field(panel, "cooldown"), "0.4");
    assert_eq!(read::<Profile>(MELEE).cooldown, 0.4);
    for _ in 0..2 {
        bench.press(panel, "Undo");
    }
    assert_eq!(read::<Profile>(MELEE).cooldown, 0.2);
    assert_eq!(*bench.script::<HitReact>("Robot").simulation_rate, 30.0);
    bench.assert_shows(panel, "use the Edit menu");
}

#[test]
fn a_dot_that_is_pressed_while_a_number_is_being_typed_is_dragged_and_let_go() {
    let bench = with_robot("typing", "(max_blend_weight: 1, blend_in: (time: 0))");
    let panel = bench.open(PROFILES);
    let plot = bench.find(panel, |_, node| Reflect::type_name(node).ends_with("Plot"))[0];
    let corner = bench.ui(move |ui| ui[plot].screen_bounds().position);
    bench.type_in(bench.field(panel, "cooldown"), "0.4");
    let dot = corner + Vector2::new(31.0, 21.0);
    bench.mouse(dot, Some(ButtonState::Pressed));
    bench.settle();
    bench.mouse(dot + Vector2::new(0.0, 45.0), Some(ButtonState::Released));
    bench.settle();
    assert!(bench.ui(|ui| ui.captured_node().is_none()));
    let profile: Profile = read(MELEE);
    assert_eq!(profile.cooldown, 0.4);
    assert_in!(profile.max_blend_weight, 0.4..0.6);
}
