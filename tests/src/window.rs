//! The real programs on a virtual screen, driven by keys and the mouse.

use crate::project;
use image::{RgbImage, imageops};
use std::{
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

pub struct Desktop {
    /// A copy of the project, which also gets the log and the last screenshot.
    pub folder: PathBuf,
    display: String,
    children: Vec<Child>,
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
            folder,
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

    /// Clicks slowly enough for a program that draws a few frames a second.
    pub fn click(&self, x: u32, y: u32) {
        self.input(&format!(
            "mousemove {x} {y} sleep 0.4 mousedown 1 sleep 0.2 mouseup 1 sleep 0.4"
        ));
    }

    /// Xvfb keeps its screen in a file, in the XWD format.
    pub fn screenshot(&self) -> RgbImage {
        let dump = fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap());
        let (pixels, stride) = (&dump[(field(0) + 12 * field(19)) as usize..], field(12));
        RgbImage::from_fn(field(4), field(5), |x, y| {
            let pixel = &pixels[(y * stride + 4 * x) as usize..];
            [pixel[2], pixel[1], pixel[0]].into()
        })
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

    /// The words on the screen to the right of `left`, each with its middle.
    pub fn words(&self, left: u32) -> Vec<(String, u32, u32)> {
        let screen = self.screenshot();
        let mut part =
            imageops::crop_imm(&screen, left, 0, screen.width() - left, screen.height()).to_image();
        imageops::invert(&mut part);
        let path = self.folder.join("words.png");
        imageops::resize(
            &part,
            part.width() * 3,
            part.height() * 3,
            imageops::FilterType::CatmullRom,
        )
        .save(&path)
        .unwrap();
        let table = Command::new("tesseract")
            .arg(path)
            .args(["-", "--psm", "11", "tsv"])
            .env("OMP_THREAD_LIMIT", "1")
            .output();
        let table = table
            .expect("tesseract is missing; `./run setup` installs it")
            .stdout;
        let word = |line: &str| {
            let cells: Vec<_> = line.split('\t').collect();
            let middle = |at: usize| {
                Some(
                    (cells.get(at)?.parse::<u32>().ok()?
                        + cells.get(at + 2)?.parse::<u32>().ok()? / 2)
                        / 3,
                )
            };
            Some((cells.get(11)?.to_string(), left + middle(6)?, middle(7)?))
        };
        String::from_utf8_lossy(&table)
            .lines()
            .filter_map(word)
            .filter(|word| !word.0.is_empty())
            .collect()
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
