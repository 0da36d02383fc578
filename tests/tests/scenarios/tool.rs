//! The command line, as a user runs it.

use fyrox::rand::{Rng, SeedableRng, rngs::StdRng};
use serde_json::{Value, json};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Output,
};
use tests::{project, *};

pub struct Row {
    time: f32,
    pub bone: String,
    weight: f32,
    pub degrees: f32,
    pub offset: Vec3,
}

pub fn tool(folder: &Path, arguments: &[&str]) -> Output {
    project::program("knockabout")
        .args(arguments)
        .current_dir(folder)
        .output()
        .unwrap()
}

fn melee() -> String {
    project::workspace()
        .join("data/profiles/melee.hitreact")
        .to_string_lossy()
        .into()
}

pub fn hit(folder: &Path, model: &str, more: &[&str]) -> Vec<Row> {
    let output = tool(
        folder,
        &[&["hit", model, "--profile", &melee()], more].concat(),
    );
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
    assert!(
        output
            .stdout
            .starts_with(b"time,bone,weight,deflection_deg,offset_x,offset_y,offset_z\n")
    );
    let rows = csv::Reader::from_reader(&output.stdout[..])
        .into_deserialize()
        .map(Result::unwrap);
    rows.map(|(time, bone, weight, degrees, x, y, z)| Row {
        time,
        bone,
        weight,
        degrees,
        offset: v(x, y, z),
    })
    .collect()
}

pub fn peak(rows: &[Row], measure: impl Fn(&Row) -> Option<f32>) -> f32 {
    rows.iter()
        .filter_map(measure)
        .max_by(f32::total_cmp)
        .unwrap()
}

/// A folder outside any project with the robot in it, as `edit` leaves its JSON and its data.
fn folder_with(name: &str, edit: impl FnOnce(&mut Value, &mut Vec<u8>)) -> tempfile::TempDir {
    let (folder, glb) = (
        tempfile::tempdir().unwrap(),
        fs::read(project::workspace().join("data/models/robot.glb")).unwrap(),
    );
    let end = 20 + u32::from_le_bytes(glb[12..16].try_into().unwrap()) as usize;
    let (mut root, mut bin): (Value, _) = (
        serde_json::from_slice(&glb[20..end]).unwrap(),
        glb[end + 8..].to_vec(),
    );
    root["buffers"][0]["uri"] = json!("ro%20bot.bin");
    edit(&mut root, &mut bin);
    fs::write(folder.path().join("ro bot.bin"), bin).unwrap();
    fs::write(folder.path().join(name), root.to_string()).unwrap();
    folder
}

pub fn listing(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let files = fyrox::walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    files
        .map(|entry| {
            (
                entry.path().to_owned(),
                fs::read(entry.path()).unwrap_or_default(),
            )
        })
        .collect()
}

#[test]
fn a_hit_from_each_side_moves_the_head_away_spares_the_feet_and_writes_nothing() {
    let folder = folder_with("my robôt.gltf", |_, _| {});
    let before = listing(folder.path());
    for (side, away) in [
        ("front", -Vec3::z()),
        ("back", Vec3::z()),
        ("left", -Vec3::x()),
        ("right", Vec3::x()),
    ] {
        let rows = hit(
            folder.path(),
            "my robôt.gltf",
            &["--clip", "run", "--from", side],
        );
        assert_eq!(rows.len(), 181 * 17);
        assert_in!(peak(&rows, |row| Some(row.degrees)), 8.0..90.0);
        assert_in!(
            peak(&rows, |row| (row.bone == "head")
                .then(|| row.offset.dot(&away))),
            0.05..0.5,
            "{side}"
        );
        assert_in!(
            peak(&rows, |row| row
                .bone
                .contains("foot")
                .then_some(row.degrees.max(row.offset.norm() * 10.0))),
            0.0..0.01
        );
        assert_in!(
            peak(&rows, |row| (row.time >= 2.0)
                .then_some(row.degrees + row.weight * 1e9)),
            0.0..0.01
        );
    }
    assert!(listing(folder.path()) == before);
}

#[test]
fn count_every_rate_and_seconds_shape_the_run_of_a_prefab() {
    let arguments = [
        "--count",
        "2",
        "--every",
        "1.5",
        "--rate",
        "30",
        "--seconds",
        "2",
        "--bone",
        "hand_l",
    ];
    let rows = hit(project::workspace(), "data/prefabs/robot.rgs", &arguments);
    assert_eq!(rows.len(), 61 * 17);
    let weight = |time: f32| {
        peak(&rows, |row| {
            ((row.time - time).abs() < 0.01).then_some(row.weight)
        })
    };
    assert!(weight(0.2) > 0.5 && weight(1.4) == 0.0 && weight(1.7) > 0.5);
    let moved = |bone: &str| peak(&rows, |row| (row.bone == bone).then_some(row.offset.norm()));
    assert!(moved("hand_l") > 1.5 * moved("hand_r") && moved("foot_l") == 0.0);
}

#[test]
fn each_mistake_gives_one_message_and_a_failure() {
    let folder = folder_with("robot.gltf", |_, _| {});
    let statue = folder_with("statue.gltf", |root, _| {
        drop(
            root["nodes"][18]
                .as_object_mut()
                .unwrap()
                .remove("skin")
                .unwrap(),
        )
    });
    let short = folder_with("short.gltf", |_, bin| bin.truncate(5000));
    let inside = |folder: &tempfile::TempDir, name: &str| {
        folder.path().join(name).to_string_lossy().into_owned()
    };
    for (name, bytes) in [
        ("noise.glb", &b"glTF\x02\0\0\0\x05\0\0\0"[..]),
        ("noise.fbx", b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c"),
        ("noise.rgs", b"FTAX:0;\nx"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    fs::write(folder.path().join("typo.hitreact"), "(\ncooldwn: 1)").unwrap();
    let melee = melee();
    let cases: [(&str, &str, &[&str], &str); 10] = [
        ("missing.glb", &melee, &[], "missing.glb: cannot be read"),
        (
            "noise.glb",
            &melee,
            &[],
            "noise.glb: cannot be read as a model",
        ),
        (
            "noise.fbx",
            &melee,
            &[],
            "noise.fbx: cannot be read as a model",
        ),
        (
            "noise.rgs",
            &melee,
            &[],
            "noise.rgs: cannot be read as a model",
        ),
        (&inside(&short, "short.gltf"), &melee, &[], "cut short"),
        (&inside(&statue, "statue.gltf"), &melee, &[], "no skeleton"),
        (
            "robot.gltf",
            &melee,
            &["--bone", "haed"],
            "the nearest are \"head\"",
        ),
        (
            "robot.gltf",
            &melee,
            &["--clip", "rnu"],
            "the nearest are \"run\"",
        ),
        (
            "robot.gltf",
            "gone.hitreact",
            &[],
            "gone.hitreact: cannot be read",
        ),
        (
            "robot.gltf",
            "typo.hitreact",
            &[],
            "typo.hitreact:2:1: unknown field `cooldwn`; did you mean `cooldown`",
        ),
    ];
    for (model, profile, more, words) in cases {
        let output = tool(
            folder.path(),
            &[&["hit", model, "--profile", profile], more].concat(),
        );
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(1) && output.stdout.is_empty(),
            "{model}: {output:?}"
        );
        assert!(
            message.lines().count() == 1 && message.contains(words),
            "{message} lacks {words}"
        );
    }
}

#[test]
fn rig_writes_a_prefab_that_takes_a_hit_and_scales_other_units() {
    let folder = folder_with("tall.gltf", |root, _| {
        root["nodes"][0]["scale"] = json!([100.0, 100.0, 100.0])
    });
    for (more, height) in [(&[][..], "1.9"), (&["--height", "0.5"], "0.50 m tall")] {
        let output = tool(
            folder.path(),
            &[&["rig", "tall.gltf", "-o", "out/hero.rgs"], more].concat(),
        );
        let (report, notes) = (
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr),
        );
        assert!(
            report.contains("chest       spine_02")
                && report.contains("clavicle_l  (none)")
                && report.contains(height),
            "{report}"
        );
        assert!(
            notes.contains("scaled by") && notes.contains("--height"),
            "{notes}"
        );
        assert_in!(
            peak(&hit(folder.path(), "out/hero.rgs", &[]), |row| Some(
                row.degrees
            )),
            8.0..90.0
        );
    }
    assert!(folder.path().join("out/hero.rgs.bak").is_file());
}

#[test]
fn importer_faults_are_mended_in_a_copy_and_reported() {
    let folder = folder_with("faulty.gltf", |root, bin| {
        let keys = &root["accessors"][root["animations"][0]["samplers"][3]["output"]
            .as_u64()
            .unwrap() as usize];
        let start = root["bufferViews"][keys["bufferView"].as_u64().unwrap() as usize]["byteOffset"]
            .as_u64()
            .unwrap() as usize;
        (start + 16 * 10..start + 16 * 20)
            .skip(3)
            .step_by(4)
            .for_each(|sign| bin[sign] ^= 0x80);
        // A spare mesh first, so that the skin's is out of node order.
        let spare = json!({ "primitives": [root["meshes"][0]["primitives"][3].clone()] });
        root["meshes"].as_array_mut().unwrap().insert(0, spare);
        root["nodes"][18]["mesh"] = json!(1);
        root["meshes"][1]["primitives"][0]
            .as_object_mut()
            .unwrap()
            .remove("material");
    });
    let before = fs::read(folder.path().join("faulty.gltf")).unwrap();
    let notes = tool(folder.path(), &["rig", "faulty.gltf", "-o", "a.rgs"]).stderr;
    let notes = String::from_utf8_lossy(&notes);
    assert!(
        [
            "sign flips, which would pop (10)",
            "out of node order",
            "no material"
        ]
        .iter()
        .all(|fault| notes.contains(fault)),
        "{notes}"
    );
    assert_eq!(fs::read(folder.path().join("faulty.gltf")).unwrap(), before);
    let clean = folder_with("clean.gltf", |_, _| {});
    let [mended, clean] = [(&folder, "a.model.glb"), (&clean, "clean.gltf")]
        .map(|(folder, model)| hit(folder.path(), model, &[]));
    assert!(
        mended.len() == clean.len()
            && mended
                .iter()
                .zip(clean)
                .all(|(a, b)| (a.degrees - b.degrees).abs() < 0.01)
    );
    assert!(
        tool(folder.path(), &["rig", "a.model.glb", "-o", "b.rgs"])
            .stderr
            .is_empty()
    );
}

#[test]
fn a_new_project_has_the_shipped_profiles_by_name_until_it_has_its_own() {
    let folder = folder_with("robot.gltf", |_, _| {});
    let run = |profile: &str| {
        let output = tool(folder.path(), &["hit", "robot.gltf", "--profile", profile]);
        assert!(output.status.success(), "{profile}: {output:?}");
        output.stdout
    };
    let shipped = run(&melee());
    assert!(run("melee") == shipped && run("data/profiles/melee.hitreact") == shipped);
    fs::create_dir_all(folder.path().join("data/profiles")).unwrap();
    let own = folder.path().join("data/profiles/melee.hitreact");
    fs::write(own, "(max_blend_weight: 0.1)").unwrap();
    assert!(run("melee") != shipped && run("melee") == run("data\\profiles\\melee.hitreact"));
}

#[test]
fn a_profile_prints_alike_in_any_letter_case_and_with_either_slash() {
    let folder = tempfile::tempdir().unwrap();
    let print = |role: &str, path: &str| {
        let text = format!(
            "(bone_overrides: [(bone: \"{role}\"), (bone: \"Tail\")], constraint_profile: \"{path}\",
              remap_simulated_bones: [(from: \"{role}\", to: \"spine\")])"
        );
        fs::write(folder.path().join("à b.hitreact"), text).unwrap();
        let output = tool(folder.path(), &["check", "--print", ".\\à b.hitreact"]);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let clean = print("hand_l", "data/profiles/tight.constraints");
    assert!(clean.contains("\"hand_l\"") && clean.contains("\"Tail\""));
    assert_eq!(print("Hand_L", "data\\profiles\\tight.constraints"), clean);
}

#[test]
fn every_command_refuses_a_model_that_is_cut_short_and_survives_one_with_random_damage() {
    let folder = tempfile::tempdir().unwrap();
    let whole = fs::read(project::workspace().join("data/models/robot.glb")).unwrap();
    let json = u32::from_le_bytes(whole[12..16].try_into().unwrap()) as usize;
    let cuts = [
        0,
        7,
        19,
        json / 2,
        json + 24,
        whole.len() / 2,
        whole.len() - 1,
    ];
    let cut = cuts.map(|end| (whole[..end].to_vec(), true));
    let mut random = StdRng::seed_from_u64(8);
    // Other digits in its description, which then still parses, or noise in its data.
    let damaged = (0..8).map(|round| {
        let mut bytes = whole.clone();
        let digits: Vec<_> = (20..json)
            .filter(|&at| whole[at].is_ascii_digit())
            .collect();
        for _ in 0..2 {
            let start = random.gen_range(json + 28..whole.len() - 2000);
            match round % 2 {
                0 => {
                    bytes[digits[random.gen_range(0..digits.len())]] = random.gen_range(b'1'..=b'9')
                }
                _ => random.fill(&mut bytes[start..start + 2000]),
            }
        }
        (bytes, false)
    });
    let commands: [&[&str]; 3] = [
        &["check", "hurt.glb"],
        &["hit", "hurt.glb", "--profile", "melee", "--seconds", "0.2"],
        &["rig", "hurt.glb", "-o", "out.rgs"],
    ];
    for (index, (bytes, must_fail)) in cut.into_iter().chain(damaged).enumerate() {
        fs::write(folder.path().join("hurt.glb"), bytes).unwrap();
        for command in commands {
            let output = tool(folder.path(), command);
            let [out, message] =
                [&output.stdout, &output.stderr].map(|b| String::from_utf8_lossy(b));
            let sound = match output.status.code() {
                Some(0) => !must_fail && !out.contains("NaN"),
                Some(1) => message.starts_with("error: hurt.glb: ") && message.contains("; export"),
                _ => false,
            };
            assert!(sound, "{command:?} on model {index}: {message}");
        }
        assert!(!(must_fail && folder.path().join("out.rgs").exists()));
    }
}

#[test]
#[ignore = "needs KNOCKABOUT_RIGS"]
fn melee_turns_every_third_party_rig_between_5_and_90_degrees_and_is_over_in_two_seconds() {
    for model in project::third_party_rigs() {
        for side in ["front", "back", "left"] {
            let rows = hit(
                project::workspace(),
                &model.to_string_lossy(),
                &["--from", side],
            );
            assert_in!(
                peak(&rows, |row| Some(row.degrees)),
                5.0..90.0,
                "{model:?} from the {side}"
            );
            assert_in!(
                peak(&rows, |row| (row.time >= 2.0)
                    .then_some(row.degrees + row.weight * 1e9)),
                0.0..0.01,
                "{model:?}"
            );
        }
    }
}
