//! The save and the settings on disk.

use fyrox::{event::MouseButton, keyboard::KeyCode};
use game::store::*;
use std::{fs, path::PathBuf};
use tests::project;

fn file(text: &[u8]) -> (tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("save.ron");
    fs::write(&path, text).unwrap();
    (folder, path)
}

fn fixture(name: &str) -> (tempfile::TempDir, PathBuf) {
    file(&fs::read(project::workspace().join("tests/fixtures").join(name)).unwrap())
}

#[test]
fn a_version_1_save_opens_whole() {
    let (_folder, path) = fixture("v1.save.ron");
    let (Stored::<Save> { value, .. }, notice) = Stored::open(path);
    assert_eq!(
        (value.room, value.reached, value.seconds, notice),
        (3, 5, 412.5, None)
    );
}

#[test]
fn version_1_settings_open_whole_and_are_written_back_the_same() {
    let (_folder, path) = fixture("v1.settings.ron");
    let (stored, notice) = Stored::<Settings>::open(path.clone());
    let settings = &stored.value;
    assert_eq!(
        (
            settings.sensitivity,
            settings.field_of_view,
            settings.volume,
            notice
        ),
        (1.7, 74.0, 0.3, None)
    );
    assert!(settings.invert && settings.full_screen && settings.quality == Quality::Medium);
    assert_eq!(
        [Action::Jump, Action::Drop, Action::Forward].map(|action| settings.bindings.input(action)),
        [
            Input::Key(KeyCode::KeyJ),
            Input::Mouse(MouseButton::Middle),
            Input::Key(KeyCode::KeyW)
        ]
    );
    fs::remove_file(&path).unwrap();
    stored.write().unwrap();
    assert_eq!(Stored::<Settings>::open(path).0.value, stored.value);
}

#[test]
fn a_missing_file_is_no_fault_and_its_folder_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new folder/save.ron");
    let (stored, notice) = Stored::<Save>::open(path.clone());
    assert_eq!((stored.value.room, notice), (1, None));
    stored.write().unwrap();
    assert!(path.is_file());
}

#[test]
fn each_damaged_file_is_kept_aside_and_reported() {
    let (folder, path) = file(b"");
    let damaged: [&[u8]; 4] = [
        b"",
        b"(room: 2, reac",
        b"(room: 4, reached: 2)",
        b"\0\xff\x01",
    ];
    for (text, number) in damaged.into_iter().zip(1..) {
        fs::write(&path, text).unwrap();
        let (stored, notice) = Stored::<Save>::open(path.clone());
        let aside = format!("save.damaged-{number}.ron");
        assert!(
            notice
                .as_ref()
                .is_some_and(|notice| notice.contains("save.ron") && notice.contains(&aside)),
            "{notice:?}"
        );
        stored.write().unwrap();
        assert_eq!(fs::read(folder.path().join(aside)).unwrap(), text);
        assert_eq!(Stored::<Save>::open(path.clone()).1, None);
    }
}

#[test]
fn a_newer_file_is_never_overwritten_even_if_it_arrives_later() {
    const NEWER: &[u8] = b"(version: 2, chapter: Moon(room: 9))";
    let (_folder, path) = file(b"(room: 1)");
    let (earlier, _) = Stored::<Save>::open(path.clone());
    fs::write(&path, NEWER).unwrap();
    let (later, notice) = Stored::<Save>::open(path.clone());
    assert!(
        notice
            .as_ref()
            .is_some_and(|notice| notice.contains("`version` is 2")),
        "{notice:?}"
    );
    earlier.write().unwrap();
    later.write().unwrap();
    assert_eq!(fs::read(path).unwrap(), NEWER);
}

#[test]
fn settings_from_before_the_hint_key_keep_their_keys() {
    let (_folder, path) = file(b"(version: 1, bindings: {Jump: Key(KeyH), Drop: Key(F1)})");
    let (stored, notice) = Stored::<Settings>::open(path);
    assert_eq!(
        (
            notice,
            stored.value.bindings.fill_in("{Jump} {Drop} {Hint}")
        ),
        (None, "[H] [F1] [F2]".into())
    );
}

#[test]
fn binding_a_key_that_is_taken_swaps_the_two_and_hints_follow() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Jump, Input::Key(KeyCode::KeyF));
    assert_eq!(
        bindings.fill_in("{Jump}, {Drop}, {Pull}, {Walk}"),
        "[F], [Space], [Right button], [Left Shift]"
    );
    let (_folder, path) = file(b"(bindings: {Jump: Key(KeyF)})");
    let notice = Stored::<Settings>::open(path).1.unwrap();
    assert!(notice.contains("both Jump and Drop"), "{notice}");
    let (_folder, path) = file(b"(bindings: {Jump: Key(KeyJ), Jump: Key(KeyK)})");
    let notice = Stored::<Settings>::open(path).1.unwrap();
    assert!(notice.contains(":1:30: duplicate field `Jump`"), "{notice}");
}

#[test]
fn binding_a_pads_button_that_is_taken_swaps_the_two_and_a_clash_in_the_file_is_named() {
    let (_folder, path) = file(b"()");
    let (mut stored, _) = Stored::<Settings>::open(path.clone());
    stored.value.buttons.bind(Action::Jump, Button::LeftTrigger);
    stored.write().unwrap();
    let buttons = Stored::<Settings>::open(path).0.value.buttons;
    assert_eq!(
        [Action::Jump, Action::Pull, Action::Forward].map(|action| buttons.button(action)),
        [Some(Button::LeftTrigger), Some(Button::South), None]
    );
    for (text, words) in [
        ("{Jump: East}", "East to both Jump and Drop"),
        ("{Forward: Select}", "Forward, which the left stick does"),
        ("{Jump: Select, Jump: LeftStick}", "duplicate field `Jump`"),
        ("{Jump: Suoth}", "South"),
    ] {
        let (_folder, path) = file(format!("(buttons: {text})").as_bytes());
        let notice = Stored::<Settings>::open(path).1.unwrap();
        assert!(notice.contains(words), "{notice}");
    }
}
