//! The editor as it starts, and its Inspector, judged by their pixels.

use super::outline::{AIMED, HELD, IN_RANGE, shows};
use fyrox::scene::{Scene, pivot::PivotBuilder};
use hit_react::HitReact;
use knockabout_support::documents::atomic;
use tests::{
    project,
    stage::at,
    window::{Area, Desktop},
    *,
};
use whalium::Whalium;

#[test]
fn the_editor_opens_the_room_with_the_plugin() {
    let mut editor = project::program("editor");
    let mut desktop = Desktop::new("editor-room", 1600, 1000);
    desktop.start(&mut editor);
    desktop.wait(
        "the room's floor, its pit, and the gizmo of its door's link",
        |desktop| {
            let screen = desktop.screenshot();
            let count =
                |test: fn([u8; 3]) -> bool| screen.pixels().filter(|pixel| test(pixel.0)).count();
            count(|[r, g, b]| (150..200).contains(&r) && r >= g && r.abs_diff(b) < 20) > 100_000
                && count(|[r, g, b]| r > 240 && g < 140 && b > 170) > 500
                && count(|[r, g, b]| r > 225 && g > 210 && b < 40) > 100
        },
    );
    assert_eq!(
        desktop
            .log()
            .lines()
            .filter(|line| line.contains(concat!("Knockabout ", env!("CARGO_PKG_VERSION"))))
            .count(),
        1
    );
    desktop.assert_no_errors();
}

#[test]
fn the_inspector_shows_both_scripts_an_edit_is_saved_and_play_runs_the_edited_scene() {
    const NODES: Area = [0, 40, 400, 300];
    const TOOLBAR: Area = [800, 40, 400, 120];
    const INSPECTOR: Area = [1200, 0, 400, 1800];
    const ZOOM: u32 = 3;
    let (mut editor, _) = (project::program("editor"), project::program("executor"));
    let mut scene = Scene::new();
    PivotBuilder::new(
        at("Subject", Vec3::zeros())
            .with_script(HitReact::default())
            .with_script(Whalium::default()),
    )
    .build(&mut scene.graph);
    let mut desktop = Desktop::new("editor-inspector", 1600, 1800);
    atomic::write(
        &desktop.folder.join("data/edited.rgs"),
        atomic::scene_text(&mut scene).unwrap().as_bytes(),
    )
    .unwrap();
    desktop.start(editor.arg("data/edited.rgs"));
    let node = desktop.find("Subject", NODES, ZOOM);
    desktop.click(node.x, node.y);
    desktop.settle(5.0);
    desktop.find("Visibility", INSPECTOR, ZOOM);

    let seen = std::cell::RefCell::new(Vec::new());
    desktop.wait("the end of the scripts", |desktop| {
        let words = desktop.words(INSPECTOR, ZOOM).into_iter();
        seen.borrow_mut().extend(words.map(|word| word.text));
        let at_the_end = seen.borrow().iter().any(|word| word == "Delay");
        if !at_the_end {
            desktop.input_slowly(
                &["mousemove 1592 600", "mousedown 1", "mousemove 1592 1340"],
                0.5,
            );
            desktop.input_slowly(&["mouseup 1"], 5.0);
        }
        at_the_end
    });
    for word in [
        "Blacklist",
        "Impacts",
        "Knock",
        "Moveability",
        "Outline",
        "Required",
    ] {
        assert!(
            seen.borrow()
                .iter()
                .any(|seen| seen.eq_ignore_ascii_case(word)),
            "the Inspector lacks {word}: {seen:?}"
        );
    }
    assert!(
        !seen
            .borrow()
            .iter()
            .any(|word| word.contains("Missing") || word.contains("Unable"))
    );
    assert!(
        [IN_RANGE, AIMED, HELD]
            .into_iter()
            .all(|colour| shows(colour)(&desktop)),
        "the outline's swatches"
    );

    let row = desktop.find("Required", INSPECTOR, ZOOM).y;
    let check_box = desktop
        .pixels(HELD)
        .iter()
        .map(|pixel| pixel.0)
        .min()
        .unwrap();
    desktop.click(check_box + 6, row);
    let profile = desktop.find("Debug", TOOLBAR, ZOOM);
    desktop.click(profile.x + 54, profile.y);
    desktop.wait("Play", |desktop| {
        desktop.log().contains("Playing data/edited.rgs")
    });
    let saved = std::fs::read(desktop.folder.join("data/edited.rgs")).unwrap();
    let scene = Stage::void().headless.load_bytes(&saved).unwrap();
    let (_, subject) = scene.graph.find_by_name_from_root("Subject").unwrap();
    assert!(
        subject.has_script::<HitReact>() && *subject.try_get_script::<Whalium>().unwrap().required
    );
}
