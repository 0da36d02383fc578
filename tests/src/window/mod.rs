//! The real programs on a virtual screen, driven by keys and the mouse.
//!
//! A test that uses this belongs in a module named `on_screen`, which `./run test --quick` skips.

mod ocr;

pub use ocr::Word;

use crate::project;
use image::RgbImage;
use std::{
    cell::OnceCell,
    fs::{self, File},
    io::{BufRead, BufReader},
    os::unix::process::CommandExt,
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

/// Software rendering takes every core, so windows take turns.
static TURN: Mutex<()> = Mutex::new(());
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// How long every thread must stay asleep for the desktop to count as idle.
const QUIET: Duration = Duration::from_millis(60);

/// Left, top, width and height, in pixels.
pub type Area = [u32; 4];

pub struct Desktop {
    /// A copy of the project, which also gets the log and the last screenshot.
    pub folder: PathBuf,
    display: String,
    size: (u32, u32),
    children: Vec<Child>,
    reader: ocr::Reader,
    _turn: MutexGuard<'static, ()>,
}

impl Desktop {
    pub fn new(name: &str, width: u32, height: u32) -> Self {
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let folder = project::fresh(name);
        let mut server = Command::new("Xvfb");
        server.process_group(0).args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
            "-fbdir",
        ]);
        let mut server = server
            .arg(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is missing; `./run setup` installs it");
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut number)
            .unwrap();
        let mut desktop = Self {
            reader: ocr::Reader::new(folder.join("words.pgm")),
            folder,
            size: (width, height),
            display: format!(":{}", number.trim()),
            children: vec![server],
            _turn: turn,
        };
        desktop.spawn(Command::new("openbox").arg("--sm-disable"), "openbox.log");
        desktop.wait("the window manager", |desktop| {
            desktop.xdotool("get_num_desktops").status.success()
        });
        desktop
    }

    fn spawn(&mut self, command: &mut Command, log: &str) {
        let log = File::create(self.folder.join(log)).unwrap();
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .envs(["XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, self.folder.join("home"))))
            .current_dir(&self.folder);
        // In a group of its own, so that what it starts ends with it.
        command.process_group(0);
        self.children.push(
            command
                .stdout(log.try_clone().unwrap())
                .stderr(log)
                .spawn()
                .unwrap(),
        );
    }

    pub fn start(&mut self, command: &mut Command) {
        self.spawn(project::without_cargo_variables(command), "program.log");
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(self.folder.join("program.log")).unwrap_or_default())
            .into()
    }

    fn xdotool(&self, arguments: &str) -> std::process::Output {
        Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output()
            .unwrap()
    }

    /// Runs xdotool with these arguments, and returns what it printed.
    pub fn input(&self, arguments: &str) -> String {
        let output = self.xdotool(arguments);
        assert!(output.status.success(), "xdotool {arguments}: {output:?}");
        String::from_utf8_lossy(&output.stdout).into()
    }

    /// Gives the programs up to `seconds` to take in their input and draw the result. The editor
    /// sleeps once it has, which ends the wait. It stays awake in a drag or a preview.
    pub fn settle(&self, seconds: f32) {
        let (start, mut last_busy) = (Instant::now(), Instant::now());
        while start.elapsed().as_secs_f32() < seconds {
            if self.children.iter().any(is_busy) {
                last_busy = Instant::now();
            } else if last_busy.elapsed() > QUIET {
                return;
            }
            sleep(Duration::from_millis(5));
        }
    }

    /// Runs each xdotool command, and then settles for up to `seconds`.
    pub fn input_slowly(&self, commands: &[&str], seconds: f32) {
        for command in commands {
            self.input(command);
            self.settle(seconds);
        }
    }

    /// Clicks slowly enough for a program that draws a few frames a second.
    pub fn click(&self, x: u32, y: u32) {
        self.input_slowly(&[&format!("mousemove {x} {y}")], 0.4);
        self.input_slowly(&["mousedown 1"], 0.2);
        self.input_slowly(&["mouseup 1"], 0.4);
    }

    /// A part of the screen. Xvfb keeps the whole in a file, in the XWD format.
    pub fn look(&self, [left, top, width, height]: Area) -> RgbImage {
        let dump = fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap());
        let (pixels, stride) = (&dump[(field(0) + 12 * field(19)) as usize..], field(12));
        assert!(left + width <= field(4) && top + height <= field(5));
        RgbImage::from_fn(width, height, |x, y| {
            let pixel = &pixels[((top + y) * stride + 4 * (left + x)) as usize..];
            [pixel[2], pixel[1], pixel[0]].into()
        })
    }

    pub fn screenshot(&self) -> RgbImage {
        self.look([0, 0, self.size.0, self.size.1])
    }

    #[track_caller]
    pub fn wait(&self, what: &str, done: impl Fn(&Self) -> bool) {
        self.poll(what, Duration::from_millis(150), done);
    }

    /// Waits for something that is cheap to look for, and must be seen at once.
    #[track_caller]
    pub fn watch(&self, what: &str, done: impl Fn(&Self) -> bool) {
        self.poll(what, Duration::from_millis(5), done);
    }

    pub fn has_window(&self, title: &str) -> bool {
        self.xdotool(&format!("search --name ^{title}$"))
            .status
            .success()
    }

    #[track_caller]
    fn poll(&self, what: &str, pause: Duration, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(
                start.elapsed() < PATIENCE,
                "gave up waiting for {what}; see {}",
                self.folder.display()
            );
            sleep(pause);
        }
    }

    /// The words in an area, read at `zoom` times their size. The time grows with area and zoom.
    pub fn words(&self, area: Area, zoom: u32) -> Vec<Word> {
        let mut words = self.reader.read(&self.look(area), zoom);
        for word in &mut words {
            (word.x, word.y) = (word.x + area[0], word.y + area[1]);
        }
        words
    }

    /// Waits for a word that contains `text`.
    #[track_caller]
    pub fn find(&self, text: &str, area: Area, zoom: u32) -> Word {
        let found = OnceCell::new();
        self.wait(text, |_| {
            let mut words = self.words(area, zoom).into_iter();
            words
                .find(|word| word.text.contains(text))
                .is_some_and(|word| found.set(word).is_ok())
        });
        found.into_inner().unwrap()
    }

    /// The places of the pixels that are this colour.
    pub fn pixels(&self, colour: [u8; 3]) -> Vec<(u32, u32)> {
        let screen = self.screenshot();
        let same = screen
            .enumerate_pixels()
            .filter(|(.., pixel)| pixel.0.iter().zip(colour).all(|(a, b)| a.abs_diff(b) <= 2));
        same.map(|(x, y, _)| (x, y)).collect()
    }

    #[track_caller]
    pub fn assert_no_errors(&self) {
        let log = self.log();
        // The machine may have no sound device, which the engine reports and goes on without.
        let errors: Vec<_> = log
            .lines()
            .filter(|line| {
                (line.contains("[ERROR]") && !line.contains("audio")) || line.contains("panicked")
            })
            .collect();
        assert!(errors.is_empty(), "{errors:#?}");
    }
}

/// Whether any thread of a process is running, or waiting for a core or a disk.
fn is_busy(process: &Child) -> bool {
    let Ok(threads) = fs::read_dir(format!("/proc/{}/task", process.id())) else {
        return true;
    };
    threads.flatten().any(|thread| {
        let status = fs::read_to_string(thread.path().join("stat")).unwrap_or_default();
        // The state follows the thread's name, which is in brackets.
        status
            .rsplit_once(") ")
            .is_some_and(|(_, rest)| rest.starts_with(['R', 'D']))
    })
}

impl Drop for Desktop {
    fn drop(&mut self) {
        drop(self.screenshot().save(self.folder.join("last.png")));
        while let Some(mut child) = self.children.pop() {
            // Asked, and not killed, so that the X server removes its socket.
            drop(
                Command::new("sh")
                    .args(["-c", &format!("kill -TERM -{}", child.id())])
                    .status(),
            );
            drop(child.wait());
        }
    }
}
