//! The real game on a virtual screen, played with real keys and a real mouse.

use super::person::{Person, vector};
use game::store::{Action, Save, Settings};
use hit_react::Document;
use serde_json::Value;
use std::fs;
use tests::{project, window::Desktop, *};

#[test]
fn from_the_title_screen_through_room_1() {
    let person = Person::new("room-1", &[], &[]);
    person.sees("Quit");
    person.click_row(0);
    person.until("the game", |now| now["room"] == 1);
    person.shrink_window();

    person.fetch(v(-0.7, 0.25, 8.5));
    person.bring("feet", [0.0, 8.0], 0.0);
    person.set_down([4.7, 9.5], 0.0);
    person.bring("feet", [0.6, 8.0], 0.2);
    person.fetch(v(-5.0, 0.5, 9.0));
    person.bring("feet", [0.6, 19.8], 0.2);
    person.set_down([-4.0, 23.0], 0.2);
    person.bring("feet", [1.5, 20.5], 0.2);
    person.fetch(v(5.0, 1.35, 16.5));
    person.set_down([4.0, 23.0], 0.2);
    person.bring("feet", [0.0, 24.5], 0.2);
    person.turn_to(0.0, 0.2);
    person.0.input("keydown w");
    person.until("room 2", |now| now["room"] == 2);
    person.0.input("keyup w");

    let saved = || Save::from_file(&person.file("save.ron")).unwrap();
    person
        .0
        .wait("the save", |_| (saved().room, saved().reached) == (2, 2));
    person.0.assert_no_errors();
}

#[test]
fn the_menus_continue_rebind_pause_restart_and_quit() {
    let person = Person::new("menus", &[("save.ron", "(room: 3, reached: 4)")], &[]);
    person.sees("Choose");
    person.click_row(4);
    person.sees("Volume");
    person.click_row(0);
    // More sensitive again, inverted, and round past Back to Keys, where Jump is the fifth.
    person.0.input("key Right Down Return Up Up Up Return");
    person.sees("Backward");
    person.click_at(318);
    person.0.input("key j");
    let settings = || Settings::from_file(&person.file("settings.ron")).unwrap();
    person.0.wait("the new key", |_| {
        settings().bindings.input(Action::Jump).to_string() == "J"
    });
    assert_eq!((settings().sensitivity, settings().invert), (1.2, true));

    person.0.input("key Escape Escape");
    person.click_row(0);
    person.until("the saved room", |now| now["room"] == 3);
    person.wait_frames(10);
    person.0.input("mousemove_relative 0 100 key j");
    person.until("a jump", |now| vector(&now["feet"]).y > 0.5);
    assert_in!(person.now()["pitch"].as_f64().unwrap(), -0.51..-0.19);
    let start = vector(&person.now()["feet"]).z;
    person.0.input("keydown w");
    person.until("a walk", |now| vector(&now["feet"]).z > start + 1.0);

    // Another desktop takes the focus, with the key still down.
    person
        .0
        .input("set_desktop 1 sleep 0.5 keyup w set_desktop 0");
    person.sees("Paused");
    let frames = person.frame_count();
    person.click_row(1);
    person.until("the room's start", |now| {
        person.frame_count() > frames && (vector(&now["feet"]).z - start).abs() < 0.05
    });

    person.0.input("key Escape");
    person.click_row(2);
    person.sees("reached");
    // Room 5 has not been reached.
    person.click_at(375);
    person.click_at(330);
    person.until("the chosen room", |now| now["room"] == 4);
    person.0.input("key Escape");
    person.0.input("key Up Return");
    person.0.wait("the window to close", |desktop| {
        !desktop.has_window("Knockabout")
    });
    person.0.assert_no_errors();
}

#[test]
fn a_damaged_save_is_reported_on_the_title_screen_and_the_range_opens() {
    let person = Person::new("range", &[("save.ron", "(room: ")], &[]);
    let red = game::palette::BRICK;
    person.0.wait("the notice", |desktop| {
        desktop.pixels([red.r, red.g, red.b]).len() > 10_000
    });
    assert!(person.0.log().contains("kept as save.damaged-1.ron"));
    assert_eq!(
        fs::read_to_string(person.file("save.damaged-1.ron")).unwrap(),
        "(room: "
    );
    person.enter_the_range();
    person.0.input("key t");
    let window = person.0.input("getactivewindow");
    person
        .0
        .input(&format!("windowsize {} 320 180 key space", window.trim()));
    let aloft = |now: &Value| vector(&now["feet"]).y > 0.1;
    person.until("take-off", aloft);
    person.until("the landing", |now| !aloft(now));
    // A second in the air, at four ticks a frame and a quarter of the speed.
    assert_in!(person.frames().into_iter().filter(aloft).count(), 45..65);
    person.0.assert_no_errors();
}

#[test]
fn the_ranges_keys_hit_fell_blast_and_draw_the_limbs() {
    let person = Person::new("range-keys", &[], &[]);
    person.sees("Quit");
    person.enter_the_range();
    let limb_lines = || person.0.pixels([70, 200, 255]).len();
    assert_in!(limb_lines(), 0..100);
    person.0.input("key g");
    person.0.wait("the limbs", |_| limb_lines() > 2000);
    person.0.input("key g");
    person.0.wait("the limbs to go", |_| limb_lines() < 100);

    person.shrink_window();
    // At the chest of the robot straight ahead.
    person.turn_to(0.0, 0.04);
    assert_eq!(person.now()["reacting"], 0);
    person.0.input("key 3");
    person.until("a flinch", |now| now["reacting"] == 1);
    person.until("its end", |now| now["reacting"] == 0);
    assert!(person.frames().iter().all(|frame| frame["down"] == 0));
    person.0.input("key k");
    person.until("a fall", |now| now["down"] == 1);
    person.turn_to(0.0, 0.15);
    person.0.input("key b");
    person.until("a blast", |now| {
        let count = |name: &str| now[name].as_u64().unwrap();
        count("reacting") + count("down") > 4
    });
    person.0.assert_no_errors();
}

#[test]
fn the_controls_show_at_once_and_the_hint_key_gives_a_nudge_and_then_the_answer() {
    let person = Person::new("hints", &[], &["--room", "1"]);
    let await_banners = |what, second| person.await_banners(what, 500..700, second);
    await_banners("the controls alone", 0..1);
    person.0.input("key h");
    await_banners("the nudge", 350..440);
    person.0.input("key h");
    await_banners("the answer", 490..600);
    // Hints is the fifth from the bottom of the settings.
    person
        .0
        .input("key Escape Up Up Up Return Up Up Up Up Up Return Escape Escape");
    person.wait_frames(5);
    await_banners("the controls alone again", 0..1);
    assert!(
        !Settings::from_file(&person.file("settings.ron"))
            .unwrap()
            .hints
    );
}

#[test]
fn the_range_lists_the_projects_own_profiles_and_a_hit_stops_the_game_only_with_shake_on() {
    let frames = [true, false].map(|shake| {
        let person = Person::with(
            "range-own",
            &[("settings.ron", &format!("(quality: Low, shake: {shake})"))],
            &["--ticks-per-frame", "3"],
            |folder| {
                for name in ["nudge", "poke", "zap"] {
                    fs::write(
                        folder.join(format!("data/profiles/{name}.hitreact")),
                        "(blend_hold_time: 3)",
                    )
                    .unwrap();
                }
            },
        );
        person.sees("Quit");
        person.enter_the_range();
        person.0.input("key Tab");
        person.shrink_window();
        person.turn_to(0.0, 0.04);
        person.0.input("key 1");
        person.until("a flinch", |now| now["reacting"] == 1);
        person.until("its end", |now| now["reacting"] == 0);
        person.0.assert_no_errors();
        person
            .frames()
            .iter()
            .filter(|frame| frame["reacting"] == 1)
            .count()
    });
    // No shipped profile lasts so long.
    assert_in!(frames[1], 65..90);
    // Three ticks, of the three in each frame.
    assert_eq!(frames[0], frames[1] + 1);
}

#[test]
fn a_wider_view_and_full_screen_take_effect_at_once() {
    let person = Person::new("display", &[], &[]);
    person.sees("Quit");
    person.enter_the_range();
    // The player's teal, below the middle of the screen.
    let player = || {
        let screen = person.0.screenshot();
        let pixels = screen.enumerate_pixels().filter(|&(x, y, pixel)| {
            let [red, green, blue] = pixel.0;
            (420..640).contains(&x)
                && y > 420
                && red < 110
                && green > 150
                && green.abs_diff(blue) < 25
        });
        pixels.count() as f32
    };
    let narrow = player();
    assert_in!(narrow, 3000.0..20_000.0);
    let settings = || Settings::from_file(&person.file("settings.ron")).unwrap();
    // Settings is the third from the bottom of the pause menu.
    let change = |keys: &str| {
        let keys = format!("key Escape Up Up Up Return {keys} Escape Escape");
        person.0.input(&keys);
    };
    change(&format!("Down Down{}", " Right".repeat(11)));
    person.0.wait("80°", |_| settings().field_of_view == 80.0);
    person.wait_frames(3);
    // Areas shrink to the square of tan 29° over tan 40°, which is 0.44.
    assert_in!(player() / narrow, 0.3..0.55);

    let fills_screen = |desktop: &Desktop| {
        let geometry = desktop.input("getactivewindow getwindowgeometry");
        geometry.contains("1300x780")
    };
    assert!(!fills_screen(&person.0));
    change("Down Down Down Down Down Return");
    person.0.wait("full screen", fills_screen);
    person.0.assert_no_errors();
}

#[test]
fn the_last_exit_leads_to_the_end_screen_and_another_scene_leaves_the_save_alone() {
    let stage = Stage::void();
    let mut scene = stage
        .headless
        .load("data/rooms/blank.rgs".as_ref())
        .unwrap();
    let exit = scene.graph.find_handle_by_name_from_root("Exit");
    scene.graph[exit].set_position(v(0.0, 0.0, 7.0));
    let text = knockabout_support::documents::atomic::scene_text(&mut scene).unwrap();
    drop(stage);
    let person = Person::new(
        "end",
        &[("short.rgs", &text)],
        &["--override-scene", "home/knockabout/short.rgs"],
    );
    person.until("the room", |now| now["room"] == 1);
    person.0.input("keydown w");
    person.sees("done");
    person.0.input("keyup w key Down Return");
    // Play again, and the key that was let go in the menu is not stuck.
    person.0.wait("the room again", |desktop| {
        desktop.log().matches("Playing").count() == 2
    });
    person.wait_frames(20);
    assert_in!(vector(&person.now()["feet"]).z, 3.8..4.2);
    assert!(!person.file("save.ron").exists());
    person.0.assert_no_errors();
}

#[test]
fn with_no_opengl_it_says_so() {
    let mut executor = project::program("executor");
    let mut desktop = Desktop::new("no-opengl", 640, 480);
    desktop.start(
        executor
            .env("LIBGL_DRIVERS_PATH", "nowhere")
            .env("__GLX_VENDOR_LIBRARY_NAME", "none")
            .env("__EGL_VENDOR_LIBRARY_FILENAMES", "none"),
    );
    desktop.wait("the message", |desktop| {
        desktop.log().contains("needs OpenGL")
    });
    assert!(!desktop.log().contains("panicked"), "{}", desktop.log());
}
