//! The window's place, and its labels.

use crate::workbench::*;
use fyrox::{
    core::{algebra::Vector2, math::Rect},
    gui::{
        Orientation,
        dock::config::{SplitTilesDescriptor, TileContentDescriptor as Content, TileDescriptor},
        text::Text,
    },
};
use fyroxed_base::settings::Settings;
use hit_react::HitReact;
use tests::{props::add_prop, *};
use whalium::Mass;

const SMALL: Vector2<f32> = Vector2::new(1280.0, 720.0);

fn bounds(bench: &Workbench, name: &'static str) -> Rect<f32> {
    let window = bench.window(name);
    bench.ui(move |ui| ui[window].screen_bounds())
}

fn with_robot_and_crate(name: &str) -> Workbench {
    let mut bench = Workbench::new(name, |stage| {
        let robot = add_character(stage, "Robot", Vec3::zeros());
        stage.script::<HitReact>(robot).knock_down.strength = Some(50.0);
        add_prop(stage.graph_mut(), v(2.0, 0.25, 0.0), |script| {
            *script.mass = Mass::Custom(3.0)
        });
    });
    bench.restart(SMALL);
    bench
}

#[test]
fn at_1280_by_720_it_covers_no_other_window_and_is_where_it_was_after_a_restart() {
    let mut bench = with_robot_and_crate("place");
    for page in [PROPS, FINDINGS, PROFILES, CHARACTER] {
        bench.open(page);
        let own = bounds(&bench, WINDOW);
        for other in ["WorldOutliner", "AssetBrowser", INSPECTOR, "SceneViewer"] {
            let theirs = bounds(&bench, other);
            assert!(
                !own.deflate(1.0, 1.0).intersects(theirs),
                "{page} covers {other}"
            );
            assert_in!(theirs.w(), 130.0..1280.0, "{other} beside {page}");
        }
        if [PROFILES, CHARACTER].contains(&page) {
            assert_in!(bench.picture().size.min(), 250.0..720.0, "{page}");
        }
    }
    let place = bounds(&bench, WINDOW);
    bench.restart(SMALL);
    assert_eq!(bounds(&bench, WINDOW), place);
    bench.assert_shows(bench.window(WINDOW), "chest: ");
    bench.close();
    bench.open(CHARACTER);
    assert_in!((bounds(&bench, WINDOW).size - place.size).norm(), 0.0..2.0);
}

#[test]
fn a_layout_that_docks_a_window_of_release_0_1_opens_with_no_gap() {
    let mut bench = with_robot_and_crate("old-layout");
    let tree = bounds(&bench, "WorldOutliner");
    bench.with(|editor| {
        let mut layout = editor.default_layout.clone();
        let old = TileDescriptor {
            content: Content::Window("Knockabout Preview".into()),
        };
        let children = [old, layout.root_tile_descriptor.take().unwrap()].map(Box::new);
        let content = Content::SplitTiles(SplitTilesDescriptor {
            splitter: 0.3,
            orientation: Orientation::Horizontal,
            children,
        });
        layout.root_tile_descriptor = Some(TileDescriptor { content });
        editor.settings.windows.layout = Some(layout);
        Settings::force_save(&mut editor.settings);
    });
    bench.restart(SMALL);
    assert_eq!(bounds(&bench, "WorldOutliner"), tree);
}

/// The texts under a widget that are wider than their room, or say nothing.
fn bad_labels(bench: &Workbench, top: Widget) -> Vec<String> {
    let texts = bench.find(top, |_, node| {
        node.cast::<Text>().is_some() && node.is_globally_visible()
    });
    bench.ui(move |ui| {
        let is_bad = |text: &&Text| {
            let formatted = text.formatted_text.borrow();
            let lines = formatted.get_lines();
            // A line that was wrapped ends in a space, which is 4 pixels wide at most.
            let space = if lines.len() > 1 { 4.0 } else { 0.0 };
            let widest = lines
                .iter()
                .map(|line| line.width - space)
                .fold(0.0, f32::max);
            let room = text.clip_bounds();
            // One that is scrolled out of sight has no room at all.
            let is_cut = room.h() > 0.0 && widest > room.w() + 1.0;
            is_cut || ["Some", "0"].contains(&&*text.text())
        };
        let texts = texts.iter().filter_map(|&text| ui[text].cast::<Text>());
        texts.filter(is_bad).map(Text::text).collect()
    })
}

#[test]
fn no_label_is_cut_off_or_reads_some_or_0() {
    let bench = with_robot_and_crate("labels");
    for page in [PROFILES, PROPS, FINDINGS, CHARACTER] {
        assert_eq!(bad_labels(&bench, bench.open(page)), [""; 0], "{page}");
    }
    bench.press(bench.window(WINDOW), "calf_l");
    assert_eq!(bad_labels(&bench, bench.window(WINDOW)), [""; 0]);
    for (node, top) in [
        ("Robot", INSPECTOR),
        ("Crate", INSPECTOR),
        ("Robot", WINDOW),
    ] {
        bench.select(node);
        bench.open(PROFILES);
        let top = bench.window(top);
        let ours =
            |field: &(String, Widget)| top == bench.window(WINDOW) || field.0.contains("scripts[");
        for (path, row) in bench.fields(top).into_iter().filter(ours) {
            let label = bench.find(row, |_, node| node.cast::<Text>().is_some())[0];
            bench.scroll_to(label);
            assert_eq!(bad_labels(&bench, label), [""; 0], "{path}");
        }
        assert!(!bench.shown(top).lines().any(|line| line == "Some"));
    }
}
