//! Plays the real game on a virtual screen.

use serde_json::Value;
use std::{
    io::{PipeWriter, Write},
    ops::Range,
    path::{Path, PathBuf},
};
use tests::{
    project,
    window::{Area, Desktop},
    *,
};

/// The most that the view turns for each count of the mouse, in radians. X11 reports a move twice
/// to a window that has grabbed the cursor.
const COUNT: f32 = 0.005;
/// A held prop hangs this many metres to the right of the player's line.
const ASIDE: f32 = 1.25;
/// The menu's panel, down the left of the window.
const MENU: Area = [0, 0, 540, 780];

/// Somebody at the desk. They know where they are from `--trace`, as a person does from the screen.
pub struct Person(pub Desktop, PipeWriter);

pub fn vector(value: &Value) -> Vec3 {
    Vec3::from_fn(|axis, _| value[axis].as_f64().unwrap() as f32)
}

impl Person {
    /// Starts the game at low quality, with these files in the user's folder.
    pub fn new(name: &str, files: &[(&str, &str)], flags: &[&str]) -> Self {
        Self::with(name, files, flags, |_| {})
    }

    /// The same, once `prepare` has changed the project's folder.
    pub fn with(
        name: &str,
        files: &[(&str, &str)],
        flags: &[&str],
        prepare: impl FnOnce(&Path),
    ) -> Self {
        let mut executor = project::program("executor");
        let (stdin, pad) = std::io::pipe().unwrap();
        let mut person = Self(Desktop::new(name, 1300, 780), pad);
        for (name, text) in [("settings.ron", "(quality: Low)")].iter().chain(files) {
            knockabout_support::documents::atomic::write(&person.file(name), text.as_bytes())
                .unwrap();
        }
        prepare(&person.0.folder);
        let usual = ["--ticks-per-frame", "4"];
        person.0.start(
            executor
                .stdin(stdin)
                .args(["--trace", "--pad-from-stdin"])
                .args(usual.iter().filter(|_| !flags.contains(&usual[0])))
                .args(flags),
        );
        person
            .0
            .wait("the level", |desktop| desktop.log().contains("Playing"));
        person
    }

    /// Sends a gamepad's events.
    pub fn pad(&self, events: &[&str]) {
        for event in events {
            writeln!(&self.1, "{event}").unwrap();
        }
    }

    /// Presses and releases each of a gamepad's buttons.
    pub fn tap(&self, buttons: &str) {
        for button in buttons.split(' ') {
            self.pad(&[&format!("{button} 1"), &format!("{button} 0")]);
        }
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.0.folder.join("home/knockabout").join(name)
    }

    pub fn frames(&self) -> Vec<Value> {
        let log = self.0.log();
        log.lines()
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect()
    }

    pub fn now(&self) -> Value {
        let log = self.0.log();
        log.lines()
            .rev()
            .find_map(|line| serde_json::from_str(line).ok())
            .unwrap_or_default()
    }

    #[track_caller]
    pub fn until(&self, what: &str, done: impl Fn(&Value) -> bool) {
        self.0.watch(what, |_| {
            Some(self.now()).is_some_and(|now| now.is_object() && done(&now))
        });
    }

    /// Without parsing them, which would take a core from the game while it is waited for.
    pub fn frame_count(&self) -> usize {
        self.0
            .log()
            .lines()
            .filter(|line| line.starts_with('{') && line.ends_with('}'))
            .count()
    }

    pub fn wait_frames(&self, count: usize) {
        let enough = self.frame_count() + count;
        self.0
            .watch("the game to go on", |_| self.frame_count() >= enough);
    }

    #[track_caller]
    pub fn sees(&self, word: &str) {
        self.0.find(word, MENU, 2);
    }

    /// Waits until the two banners at the top are so many pixels wide, by the colour of their top edges.
    #[track_caller]
    pub fn await_banners(&self, what: &str, first: Range<usize>, second: Range<usize>) {
        let width = |y| {
            let row = self.0.look([200, y, 900, 1]);
            let pixels: Vec<_> = row.pixels().map(|pixel| pixel.0).collect();
            let is_panel =
                |[red, green, blue]: &[u8; 3]| *red < 66 && *green < 66 && (36..80).contains(blue);
            let runs = pixels.split(|pixel| !is_panel(pixel)).map(<[_]>::len);
            runs.filter(|&run| run > 250).sum::<usize>()
        };
        self.0.wait(what, |_| {
            first.contains(&width(58)) && second.contains(&width(102))
        });
    }

    /// Clicks in the menu, this many pixels below the top of the window.
    pub fn click_at(&self, y: u32) {
        let window = self.0.input("getactivewindow");
        self.0.input(&format!(
            "mousemove --window {} 150 {y} sleep 0.2 click 1",
            window.trim()
        ));
    }

    /// Counted from 0, on a page that has few enough rows for their full height.
    pub fn click_row(&self, row: u32) {
        self.click_at(195 + 54 * row);
    }

    /// From the title screen of a new player.
    pub fn enter_the_range(&self) {
        self.click_row(1);
        self.until("the range", |_| {
            self.0.log().contains("Playing data/range.rgs")
        });
        self.wait_frames(10);
    }

    /// Software draws a small window much faster.
    pub fn shrink_window(&self) {
        self.0.input("getactivewindow windowsize 320 180");
        self.wait_frames(10);
    }

    /// In small moves, as a hand would, or a held prop is flung about.
    pub fn turn_to(&self, yaw: f32, pitch: f32) {
        self.0.watch("the view to turn", |_| {
            let now = self.now();
            let [left, down] = [("yaw", yaw), ("pitch", pitch)].map(|(name, wanted)| {
                let off = wanted - now[name].as_f64().unwrap() as f32;
                off.sin().atan2(off.cos())
            });
            let [x, y] = [-left, down].map(|angle| (angle.clamp(-0.4, 0.4) / COUNT).round());
            self.0.input(&format!("mousemove_relative -- {x} {y}"));
            self.wait_frames(3);
            left.hypot(down) < 0.02
        });
    }

    /// Walks straight at a point until `what`, the feet or the held prop, has come level with it.
    pub fn bring(&self, what: &str, [x, z]: [f32; 2], pitch: f32) {
        let way = v(x, 0.0, z) - vector(&self.now()["feet"]);
        let aside = if what == "held" {
            (ASIDE / way.xz().norm()).asin()
        } else {
            0.0
        };
        let heading = way.x.atan2(way.z) + aside;
        self.turn_to(heading, pitch);
        self.wait_frames(8);
        let left = |now: &Value| {
            (v(x, 0.0, z) - vector(&now[what])).dot(&v(heading.sin(), 0.0, heading.cos()))
        };
        self.0.input("keydown shift keydown w");
        self.until(&format!("{what} at {x}, {z}"), |now| left(now) < 0.3);
        self.0.input("keyup w keyup shift");
        self.wait_frames(4);
    }

    pub fn fetch(&self, place: Vec3) {
        // The eye is beside the head, and moves as the view turns.
        for _ in 0..2 {
            let way = place - vector(&self.now()["eye"]);
            self.turn_to(way.x.atan2(way.z), (-way.y).atan2(way.xz().norm()));
        }
        self.until("a crate under the crosshair", |now| now["aimed"] == true);
        self.0.input("mousedown 3");
        self.until("the crate in hand", |now| now["held"].is_array());
        self.0.input("mouseup 3");
    }

    pub fn set_down(&self, place: [f32; 2], pitch: f32) {
        self.bring("held", place, pitch);
        self.0.input("key f");
        self.until("an empty hand", |now| now["held"].is_null());
    }
}
