//! The real game, played with a gamepad's events that are fed to it. No real pad is used.

use super::person::{Person, vector};
use game::store::{Action, Button, Settings};
use hit_react::Document;
use tests::*;

fn yaw(person: &Person) -> f32 {
    person.now()["yaw"].as_f64().unwrap() as f32
}

#[test]
fn a_pad_rebinds_in_the_menus_walks_pulls_throws_and_pauses() {
    let person = Person::new("pad", &[], &[]);
    person.sees("Quit");
    // Settings, and round past Back and Keys to Gamepad, where Jump is the first.
    person.tap("Down Down South Up Up Up South");
    person.sees("assist");
    person.tap("South RightStick");
    let settings = || Settings::from_file(&person.file("settings.ron")).unwrap();
    person.0.wait("the new button", |_| {
        settings().buttons.button(Action::Jump) == Some(Button::RightStick)
    });
    person.tap("East East");
    person.pad(&["LeftY 1", "LeftY 0", "LeftY 1", "LeftY 0"]);
    person.tap("South");
    person.until("the game", |now| now["room"] == 1);
    person.shrink_window();

    person.pad(&["LeftTrigger 1"]);
    person.until("the crate in hand", |now| now["held"].is_array());
    person.pad(&["LeftTrigger 0", "Up 1"]);
    person.until("the crate farther out", |now| vector(&now["held"]).z > 7.5);
    person.pad(&["Up 0"]);
    person.tap("RightTrigger");
    person.until("a throw", |now| now["held"].is_null());
    person.tap("RightStick");
    person.until("a jump", |now| vector(&now["feet"]).y > 0.5);
    person.pad(&["LeftX 0.6"]);
    person.until("a walk to the right", |now| vector(&now["feet"]).x < -1.0);
    person.pad(&["LeftX 0", "RightX -0.6"]);
    person.until("a turn to the left", |_| yaw(&person) > 0.5);

    person.pad(&["Unplugged"]);
    person.0.input("getactivewindow windowsize 1280 720");
    person.sees("Paused");
    let frames = person.frame_count();
    person.tap("Start");
    person.until("the game again", |_| person.frame_count() > frames + 2);
    let still = yaw(&person);
    person.wait_frames(3);
    assert_eq!(yaw(&person), still);
    person.0.assert_no_errors();
}

#[test]
fn the_prompts_follow_the_device_that_was_last_used() {
    let person = Person::new("pad-prompts", &[], &["--room", "1"]);
    person.await_banners("the keys", 500..700, 0..1);
    // "[Left stick]" and "[LT]" are shorter than the keys' names.
    person.tap("East");
    person.await_banners("the pad's buttons", 400..500, 0..1);
    person.0.input("key f");
    person.await_banners("the keys again", 500..700, 0..1);
}

#[test]
fn aim_assist_slows_the_view_over_a_prop_unless_it_is_off() {
    let steps = [true, false].map(|is_on| {
        let settings = format!("(quality: Low, aim_assist: {is_on})");
        let person = Person::new(
            "pad-assist",
            &[("settings.ron", &settings)],
            &["--room", "1"],
        );
        person.until("the room", |now| now["room"] == 1);
        person.shrink_window();
        person.turn_to(-0.25, 0.28);
        let first = person.frame_count();
        person.pad(&["RightX -0.4"]);
        person.until("a sweep", |_| yaw(&person) > 0.3);
        let frames = person.frames();
        let yaws = frames[first..]
            .iter()
            .map(|frame| frame["yaw"].as_f64().unwrap());
        yaws.filter(|yaw| (-0.2..0.25).contains(yaw)).count() as f32
    });
    assert_in!(steps[0] / steps[1], 1.15..1.8, "{steps:?}");
}
