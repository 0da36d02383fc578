//! A scratch copy of the project, and the workspace's own programs.

use fyrox::walkdir::WalkDir;
use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    sync::{Mutex, OnceLock},
};

pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The folder that cargo builds programs into.
fn build_folder() -> PathBuf {
    env::current_exe()
        .unwrap()
        .ancestors()
        .nth(2)
        .unwrap()
        .to_owned()
}

pub fn copy_folder(from: &Path, to: &Path) {
    for entry in WalkDir::new(from)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file())
    {
        let copy = to.join(entry.path().strip_prefix(from).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::write(copy, fs::read(entry.path()).unwrap()).unwrap();
    }
}

/// A new copy of `data`, in a folder that is kept for a look after a failure.
pub fn fresh(name: &str) -> PathBuf {
    let folder = build_folder().join("test-projects").join(name);
    drop(fs::remove_dir_all(&folder));
    copy_folder(&workspace().join("data"), &folder.join("data"));
    folder
}

static ROOT: OnceLock<PathBuf> = OnceLock::new();

/// Like [`enter`], for a program that may run beside the tests. The copy goes when it is dropped.
pub fn enter_temporary() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&workspace().join("data"), &folder.path().join("data"));
    env::set_current_dir(&folder).unwrap();
    ROOT.set(folder.path().to_owned()).unwrap();
    folder
}

/// Moves this process into a copy of its own, since the engine works in the current directory.
pub fn enter() -> &'static Path {
    ROOT.get_or_init(|| {
        // Processes that run at once, under nextest or `tests/quick`, each need their own.
        let root = fresh(&match env::var("KNOCKABOUT_TEST_LANE") {
            _ if env::var_os("NEXTEST").is_some() => format!("stage-{}", std::process::id()),
            Ok(lane) => format!("stage-{lane}"),
            Err(_) => "stage".into(),
        });
        env::set_current_dir(&root).unwrap();
        root
    })
}

/// Writes a file for one test, and returns its path from the project's root.
pub fn scratch_file(name: &str, text: &str) -> String {
    let path = format!("scratch/{name}");
    knockabout_support::documents::atomic::write(&enter().join(&path), text.as_bytes()).unwrap();
    path
}

/// Some build scripts watch the variables that cargo gave this test, and would run again.
pub fn without_cargo_variables(command: &mut Command) -> &mut Command {
    for (name, _) in env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        command.env_remove(name);
    }
    command
}

/// One of the workspace's programs, built if it is out of date.
pub fn program(package: &str) -> Command {
    static BUILT: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut built = BUILT.lock().unwrap();
    if !built.iter().any(|known| known == package) {
        let mut cargo = Command::new(env!("CARGO"));
        let status = without_cargo_variables(&mut cargo)
            .args(["build", "--quiet", "--package", package])
            .current_dir(workspace())
            .status();
        assert!(status.unwrap().success(), "{package} does not build");
        built.push(package.into());
    }
    Command::new(build_folder().join(package))
}

/// The models under `KNOCKABOUT_RIGS`: other people's characters, which are no part of the project.
pub fn third_party_rigs() -> Vec<PathBuf> {
    let folder = env::var("KNOCKABOUT_RIGS").expect("set KNOCKABOUT_RIGS to a folder of models");
    let files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path());
    let models: Vec<_> = files
        .filter(|file| {
            file.extension()
                .is_some_and(|e| ["glb", "gltf", "vrm", "fbx"].iter().any(|kind| e == *kind))
        })
        .collect();
    assert!(!models.is_empty(), "KNOCKABOUT_RIGS holds no model");
    models
}
