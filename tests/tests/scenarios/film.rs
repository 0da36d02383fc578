//! `knockabout film`, judged by its pixels.

use image::{AnimationDecoder, RgbaImage, codecs::gif::GifDecoder};
use std::{fs, io::Cursor};
use tests::*;

/// Films the robot with no display. Returns the file, or else what was said.
fn film(output: &str, flags: &str) -> Result<Vec<u8>, String> {
    let folder = tempfile::tempdir().unwrap();
    let mut tool = project::program("knockabout");
    tool.arg("film")
        .arg(project::workspace().join("data/models/robot.glb"));
    tool.args(["-o", output]).args(flags.split_whitespace());
    let run = tool
        .env_remove("DISPLAY")
        .current_dir(&folder)
        .output()
        .unwrap();
    let written = fs::read_dir(&folder).unwrap().count();
    assert_eq!(written, usize::from(run.status.success()));
    fs::read(folder.path().join(output)).map_err(|_| String::from_utf8_lossy(&run.stderr).into())
}

fn strip(flags: &str) -> RgbaImage {
    image::load_from_memory(&film("a.png", flags).unwrap())
        .unwrap()
        .into()
}

fn animation(flags: &str) -> Vec<RgbaImage> {
    let gif = GifDecoder::new(Cursor::new(film("a.GIF", flags).unwrap())).unwrap();
    gif.into_frames()
        .map(|frame| frame.unwrap().into_buffer())
        .collect()
}

/// The places of the orange pixels, which are the right limbs.
fn limbs(picture: &RgbaImage) -> Vec<Vec3> {
    let orange = picture
        .enumerate_pixels()
        .filter(|(.., pixel)| pixel[0] / 2 > pixel[2]);
    orange.map(|(x, y, _)| v(x as f32, y as f32, 0.0)).collect()
}

fn middle(picture: &RgbaImage) -> Vec3 {
    limbs(picture).iter().sum::<Vec3>() / limbs(picture).len() as f32
}

#[test]
fn a_strip_has_its_frames_side_by_side_under_labels_and_a_row_for_each_view() {
    let side = strip("--frames 6");
    let mut columns: Vec<_> = limbs(&side).iter().map(|at| at.x as u32).collect();
    columns.sort();
    assert_eq!(columns.chunk_by(|a, b| b - a < 30).count(), 6);
    let ink = side
        .enumerate_pixels()
        .filter(|(_, y, pixel)| *y < 42 && pixel[0] < 90);
    assert_in!(ink.count(), 300..5000);
    assert_in!(
        strip("--frames 6 --view both").height() as f32 / side.height() as f32,
        1.8..2.0
    );
    assert!(side == strip("--frames 6") && side != strip("--frames 6 --from back"));
}

#[test]
fn an_animation_shows_a_stagger_and_a_fall_with_its_get_up() {
    let shove = animation("--profile shove --speed 7");
    assert_in!(
        middle(&shove[0]).x - middle(&shove[shove.len() - 1]).x,
        100.0..300.0
    );
    let fall: Vec<_> = animation("--fall")
        .iter()
        .map(|frame| middle(frame).y)
        .collect();
    assert_in!(fall.len() as f32 * 0.04, 4.0..8.0);
    let lowest = fall.iter().fold(0.0_f32, |most, y| most.max(*y));
    assert_in!(lowest - fall[0], 35.0..200.0);
    assert_in!(fall[fall.len() - 1] - fall[0], -25.0..25.0);
}

#[test]
fn a_mistake_is_named_and_nothing_is_written() {
    for (output, flags, words) in [
        ("a.jpg", "", "a.jpg: must end in .png"),
        ("a.png", "--seconds 31", "from 0.001 to 30"),
        ("a.png", "--count 9 --every 5", "--count and --every"),
        ("a.png", "--fall --kill", "cannot be used with"),
        ("a.png", "--bone hed", "\"head\""),
        ("a.png", "--profile shuv", "shuv"),
    ] {
        let said = film(output, flags).unwrap_err();
        assert!(said.contains(words), "{said}");
    }
    for flags in [
        "--count 0",
        "--seconds 0.001",
        "--rate 1 --fall",
        "--height 0.05 --speed 1000000 --kill",
    ] {
        assert!(!limbs(&strip(flags)).is_empty(), "{flags}");
    }
}
