//! The game's command line.

use serde_json::Value;
use std::{path::Path, process::Output};
use tests::{project, *};

/// Runs the game from a folder below its root, with no display and a home of its own.
fn run(root: &Path, flags: &[&str]) -> Output {
    let mut command = project::program("executor");
    command
        .args(flags)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    for variable in ["XDG_CONFIG_HOME", "XDG_DATA_HOME"] {
        command.env(variable, root.join("home"));
    }
    command.current_dir(root.join("data")).output().unwrap()
}

fn last_line(output: &Output) -> Value {
    serde_json::from_str(
        String::from_utf8_lossy(&output.stdout)
            .lines()
            .last()
            .unwrap(),
    )
    .unwrap()
}

#[test]
fn autoplay_finishes_the_level_and_leaves_the_saves_alone() {
    let root = project::fresh("autoplay");
    let output = run(&root, &["--headless", "--autoplay"]);
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    let summary = last_line(&output);
    assert_eq!(
        (&summary["finished"], &summary["rooms"], &summary["errors"]),
        (&true.into(), &9.into(), &0.into())
    );
    for count in ["hits", "knock_downs", "resets"] {
        assert_in!(summary[count].as_u64().unwrap(), 1..20, "{count}");
    }
    assert_in!(summary["seconds"].as_f64().unwrap(), 180.0..400.0);
    assert!(!root.join("home").exists());
}

#[test]
fn with_no_display_it_says_so_and_a_skipped_core_is_made() {
    let flags: &[&str] = if cfg!(target_os = "linux") {
        &["--room", "9"]
    } else {
        &["--room", "9", "--headless"]
    };
    let output = run(&project::fresh("last-room"), flags);
    assert!(output.status.success(), "{output:?}");
    assert_eq!(last_line(&output)["rooms"], 1);
    assert_eq!(
        String::from_utf8_lossy(&output.stdout).contains("no display"),
        flags.len() == 2
    );
}

#[test]
fn a_route_that_fails_or_is_mistyped_exits_with_an_error_that_names_the_step() {
    let root = project::fresh("stuck");
    for (route, words) in [
        (
            "(steps: [Wait(0.1), Until(On(\"Door\"))])",
            "6-core.route, step 2",
        ),
        ("(steps: [Fetch(\"Cor\")])", "no node is named \"Cor\""),
        ("(steps: [\nWlak(1, 2)])", "6-core.route:2:1"),
        ("(steps: [Wait(1),\n Wait(30)])", ":2:2: `Wait` is 30; use"),
        (
            "(steps: [Walk(2, 2),\nThrow(\"Guard\", 2)])",
            ":2:1: `Throw` is 2",
        ),
        (
            "(steps: [Wait(1),\nRetry(2, On(\"Door\"))])",
            ":2:1: `Retry` is 2",
        ),
        (
            "(steps: [Wait(0), Retry(1, On(\"Door\"))])",
            "nothing came of 10 more tries",
        ),
        ("(steps: [\nWalk(0, NaN)])", ":2:1: `Walk` is NaN"),
        (
            "(steps: [\nWait(0,5)])",
            ":2:7: `steps` has a decimal comma",
        ),
    ] {
        std::fs::write(root.join("data/routes/6-core.route"), route).unwrap();
        let output = run(&root, &["--headless", "--autoplay", "--room", "6"]);
        assert!(
            !output.status.success() && String::from_utf8_lossy(&output.stderr).contains(words),
            "{output:?}"
        );
        assert_eq!(
            (
                &last_line(&output)["finished"],
                &last_line(&output)["rooms"]
            ),
            (&false.into(), &0.into())
        );
    }
}

#[test]
fn flags_are_explained_and_wrong_ones_are_errors() {
    let root = project::fresh("flags");
    let cases: [(&[&str], _, _); 6] = [
        (&["--help"], 0, "--autoplay"),
        (&["--version"], 0, env!("CARGO_PKG_VERSION")),
        (&["--fly"], 2, "--fly"),
        (&["--room", "0"], 2, "--room"),
        (&["--headless", "--room", "11"], 1, "from 1 to 10"),
        (
            &["--override-scene", "nowhere.rgs"],
            1,
            "nowhere.rgs cannot be found",
        ),
    ];
    for (flags, code, words) in cases {
        let output = run(&root, flags);
        let said = String::from_utf8_lossy(if code == 0 {
            &output.stdout
        } else {
            &output.stderr
        });
        assert!(
            output.status.code() == Some(code) && said.contains(words),
            "{output:?}"
        );
    }
}

#[cfg(unix)]
#[test]
fn the_package_plays_its_own_data_from_a_read_only_folder_with_no_checkout_and_no_rust() {
    use std::{
        fs,
        os::unix::{fs::MetadataExt, process::CommandExt},
        process::Command,
    };
    let folder = tempfile::tempdir().unwrap();
    let mut pack = Command::new(project::workspace().join("executor/package"));
    let packed = project::without_cargo_variables(&mut pack)
        .arg(folder.path())
        .output()
        .unwrap();
    assert!(packed.status.success(), "{packed:?}");
    let archive = String::from_utf8(packed.stdout).unwrap();
    let mut unpack = Command::new("tar");
    unpack
        .args(["-xzf", archive.trim(), "--strip-components", "1"])
        .current_dir(folder.path());
    assert!(unpack.status().unwrap().success());
    let licences = fs::read_to_string(folder.path().join("THIRD-PARTY.txt")).unwrap();
    assert!(licences.contains("Permission is hereby granted") && !licences.contains(".cargo"));
    // Started from some other project.
    let other = folder.path().join("other");
    fs::create_dir_all(other.join("data")).unwrap();
    fs::write(other.join(game::project::LEVEL), "").unwrap();
    let allow = |mode| {
        Command::new("chmod")
            .args(["-R", mode])
            .arg(folder.path())
            .status()
    };
    assert!(allow("a+rX,a-w").unwrap().success());
    let mut game = Command::new(folder.path().join("knockabout"));
    // No folder is read-only to root.
    if folder.path().metadata().unwrap().uid() == 0 {
        game.uid(65534);
    }
    let output = game
        .args(["--headless", "--autoplay"])
        .env_clear()
        .current_dir(other)
        .output();
    allow("u+w").unwrap();
    let output = output.unwrap();
    assert!(output.status.success(), "{output:?}");
    assert_eq!(last_line(&output)["rooms"], 9);
}
