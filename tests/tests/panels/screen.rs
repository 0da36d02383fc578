//! The editor's own program on a virtual screen: where its parts are, and how to work and read them.

use crate::workbench::{MELEE, SCENE, scene_text};
use fyrox::{core::color::Color, renderer::QualitySettings, scene::Scene};
use fyroxed_base::settings::Settings;
use hit_react::{Document, Profile};
use image::{Rgb, imageops};
use std::{cell::Cell, fs};
use tests::{
    window::{Area, Desktop},
    *,
};

/// Beside the Props page, and with no page open too.
pub const VIEWPORT: Area = [330, 130, 300, 410];
/// The viewport and our window, for the manual.
pub const MIDDLE: Area = [232, 44, 723, 506];
pub const PAGE: Area = [644, 100, 304, 440];
pub const PREVIEW: Area = [688, 214, 260, 290];
const SUMMARY: Area = [390, 319, 290, 14];
pub const TREE: Area = [10, 130, 200, 160];
/// The tabs, with no preview beside the page, and with one.
pub const PROPS: u32 = 835;
pub const FINDINGS: u32 = 911;
pub const PROFILES: u32 = 596;
/// A handle of the plot, and the outline's colours, as they reach the screen.
const GRIP: [u8; 3] = [255, 235, 100];
pub const IN_RANGE: [u8; 3] = [64, 224, 255];
pub const AIMED: [u8; 3] = [255, 240, 64];

pub struct Screen(pub Desktop);

impl Screen {
    /// Starts the editor on the scene that `build` makes.
    pub fn new(name: &str, build: impl FnOnce(&mut Stage)) -> Self {
        // Built before the screen is taken, and so that Play has nothing to wait for.
        drop(["editor", "executor"].map(project::program));
        let mut stage = Stage::void();
        build(&mut stage);
        let scene = scene_text(&mut stage);
        // Software rendering is slow, and the engine's own lines would crowd the pictures.
        let mut settings = Settings::default();
        settings.graphics.quality = QualitySettings::low();
        (
            settings.debugging.show_bounds,
            settings.debugging.show_physics,
        ) = (false, false);
        settings.force_save();
        let settings = fs::read("settings.ron").unwrap();
        fs::remove_file("settings.ron").unwrap();
        // Stages take turns too, and the test that has the screen will need one.
        drop(stage);
        let mut screen = Self(Desktop::new(name, 1280, 720));
        fs::write(screen.0.folder.join(SCENE), scene).unwrap();
        fs::write(screen.0.folder.join("settings.ron"), settings).unwrap();
        screen.0.start(project::program("editor").arg(SCENE));
        screen.0.wait("the scene", |_| {
            screen.count(VIEWPORT, |[red, _, blue]| {
                blue > 150 && blue > red.saturating_add(20)
            }) > 20_000
        });
        screen
    }

    pub fn count(&self, area: Area, accept: impl Fn([u8; 3]) -> bool) -> usize {
        self.0
            .look(area)
            .pixels()
            .filter(|pixel| accept(pixel.0))
            .count()
    }

    pub fn wait_for_colour(&self, what: &str, colour: [u8; 3]) {
        self.0
            .wait(what, |desktop| desktop.pixels(colour).len() > 50);
    }

    /// Clicks, and waits for the editor to draw the result in an area.
    pub fn click(&self, x: u32, y: u32, changes: Area) {
        let before = self.0.look(changes);
        self.0.click(x, y);
        self.0.wait(&format!("the click at {x}, {y}"), |_| {
            self.0.look(changes) != before
        });
        self.0.settle(0.5);
    }

    pub fn drag(&self, (x, y): (u32, u32), (to_x, to_y): (u32, u32)) {
        let (near_x, near_y) = (x.midpoint(to_x), y.midpoint(to_y));
        let to = |x: u32, y: u32| format!("mousemove {x} {y}");
        let path = [to(near_x, near_y), to(to_x, to_y + 1), to(to_x, to_y)];
        self.0.input_slowly(&[&to(x, y), "mousedown 1"], 1.0);
        self.0
            .input_slowly(&path.each_ref().map(String::as_str), 1.0);
        self.0.input("mouseup 1");
    }

    /// Chooses an option of a drop-down list, counted from 0.
    pub fn choose(&self, x: u32, y: u32, option: u32) {
        let list = [x - 60, y + 16, 50, 70];
        self.click(x, y, list);
        self.click(x, y + 25 + 23 * option, list);
    }

    pub fn open(&self) {
        self.click(222, 32, [230, 50, 100, 100]);
        self.click(290, 186, PAGE);
        self.0.settle(1.0);
    }

    pub fn turn_to(&self, tab: u32) {
        self.click(tab, 84, PAGE);
    }

    pub fn step(&self, x: u32, y: u32, logged: &str) {
        self.0.click(x, y);
        self.0
            .wait(logged, |desktop| desktop.log().contains(logged));
    }

    pub fn stored(&self) -> Scene {
        let bytes = fs::read(self.0.folder.join(SCENE)).unwrap();
        Stage::void().headless.load_bytes(&bytes).unwrap()
    }

    pub fn save(&self) -> Scene {
        let saves = || {
            self.0
                .log()
                .matches("new.rgs was successfully saved")
                .count()
        };
        let before = saves();
        self.0.input_slowly(&["keydown ctrl"], 1.0);
        self.0.input("key s");
        self.0.wait("the save", |_| saves() > before);
        self.0.input("keyup ctrl");
        self.stored()
    }

    /// Keeps an area for the manual, with the pointer out of the way.
    pub fn picture(&self, name: &str, [x, y, width, height]: Area) {
        self.0.input_slowly(&["mousemove 700 32"], 2.0);
        let mut screen = self.0.screenshot();
        // The asset browser's title holds this machine's path, wherever no panel hides it.
        let background = *screen.get_pixel(660, 582);
        for column in (276..668).filter(|_| x == 0) {
            if [582, 599]
                .iter()
                .all(|&row| *screen.get_pixel(column, row) == background)
            {
                (582..600).for_each(|row| screen.put_pixel(column, row, background));
            }
        }
        let picture = imageops::crop_imm(&screen, x, y, width, height).to_image();
        picture
            .save(self.0.folder.join(format!("editor-{name}.png")))
            .unwrap();
    }

    /// How many assets of the same kind the browser lists before this one.
    pub fn place_of(&self, path: &str) -> u32 {
        let path = self.0.folder.join(path);
        let beside = fs::read_dir(path.parent().unwrap())
            .unwrap()
            .map(|entry| entry.unwrap().path());
        beside
            .filter(|other| other.extension() == path.extension() && *other < path)
            .count() as u32
    }

    pub fn melee(&self) -> Vec<u8> {
        fs::read(self.0.folder.join(MELEE)).unwrap()
    }

    /// Drags the end of the hold to a weight, and returns the one that reaches the file.
    pub fn tune(&self, weight: f32) -> f32 {
        let read = || {
            Profile::from_file(&self.0.folder.join(MELEE))
                .unwrap()
                .max_blend_weight
        };
        let (before, height) = (read(), |weight: f32| 293 - (90.0 * weight) as u32);
        let grip = || {
            let near =
                |&(x, y): &(u32, u32)| (450..600).contains(&x) && y.abs_diff(height(before)) < 2;
            self.0.pixels(GRIP).into_iter().find(near)
        };
        self.0.wait("the plot", |_| grip().is_some());
        let (x, summary) = (grip().unwrap().0 + 4, self.0.look(SUMMARY));
        self.drag((x, height(before)), (x, height(weight)));
        self.0.wait("the file", |_| read() != before);
        self.0
            .wait("the new figures", |_| self.0.look(SUMMARY) != summary);
        read()
    }

    /// Waits until the running game draws a limb with a weight near this, and never with more.
    pub fn watch_the_game_reach(&self, weight: f32) {
        let colours: Vec<_> = (0..=50_u8)
            .map(|step| f32::from(step) / 50.0)
            .map(|weight| {
                let colour = Color::opaque(70, 200, 255).lerp(Color::opaque(255, 40, 40), weight);
                (weight, [colour.r, colour.g, colour.b])
            })
            .collect();
        let (seen, reached) = (Cell::new(0.0_f32), Cell::new(false));
        self.0.wait(&format!("a reaction of weight {weight}"), |_| {
            let weigh = |pixel: &Rgb<u8>| {
                let same =
                    |colour: [u8; 3]| pixel.0.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 3);
                Some(colours.iter().find(|entry| same(entry.1))?.0)
            };
            let middle = self.0.look([440, 150, 400, 500]);
            let lines = middle
                .pixels()
                .filter(|pixel| pixel.0[2] > 30)
                .filter_map(weigh);
            let Some(now) = lines.reduce(f32::max) else {
                return false;
            };
            seen.set(seen.get().max(now));
            reached.set(seen.get() > weight - 0.06);
            reached.get() && now < weight / 2.0
        });
        assert_in!(seen.get(), weight - 0.06..weight + 0.03);
    }
}
