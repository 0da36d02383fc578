//! When the library reads a file.

use fyrox::{
    asset::io::{FsResourceIo, PathIter, ResourceIo, ResourceIoFuture},
    core::{io::FileError, parking_lot::Mutex},
};
use game::Gait;
use hit_react::{Role, shipped};
use std::{
    ffi::OsStr,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    thread::sleep,
    time::Duration,
};
use tests::{actors::*, *};

/// The disk, and each question that was put to it about a file of ours.
#[derive(Default)]
struct Disk(Mutex<Vec<(Access, String)>>);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Access {
    Read,
    LookFor,
}

impl Disk {
    fn note<'a>(&self, access: Access, path: &'a Path) -> &'a Path {
        let ours = ["hitreact", "bonedata", "physanim", "constraints"];
        if path
            .extension()
            .is_some_and(|own| ours.iter().any(|&kind| own == kind))
        {
            let name = path.file_name().unwrap().display().to_string();
            self.0.lock().push((access, name));
        }
        path
    }

    fn take(&self) -> Vec<(Access, String)> {
        std::mem::take(&mut self.0.lock())
    }
}

type Answer<'a, T> = ResourceIoFuture<'a, Result<T, FileError>>;

impl ResourceIo for Disk {
    fn load_file<'a>(&'a self, path: &'a Path) -> Answer<'a, Vec<u8>> {
        FsResourceIo.load_file(self.note(Access::Read, path))
    }

    fn exists<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.exists(self.note(Access::LookFor, path))
    }

    fn exists_sync(&self, path: &Path) -> bool {
        FsResourceIo.exists_sync(self.note(Access::LookFor, path))
    }

    fn is_file<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.is_file(self.note(Access::LookFor, path))
    }

    fn is_dir<'a>(&'a self, path: &'a Path) -> ResourceIoFuture<'a, bool> {
        FsResourceIo.is_dir(path)
    }

    fn can_write(&self) -> bool {
        FsResourceIo.can_write()
    }

    fn can_read_directories(&self) -> bool {
        FsResourceIo.can_read_directories()
    }

    fn write_file<'a>(&'a self, path: &'a Path, data: Vec<u8>) -> Answer<'a, ()> {
        FsResourceIo.write_file(path, data)
    }

    fn write_file_sync(&self, path: &Path, data: &[u8]) -> Result<(), FileError> {
        FsResourceIo.write_file_sync(path, data)
    }

    fn create_dir_all_sync(&self, path: &Path) -> Result<(), FileError> {
        FsResourceIo.create_dir_all_sync(path)
    }

    fn move_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Answer<'a, ()> {
        FsResourceIo.move_file(from, to)
    }

    fn copy_file<'a>(&'a self, from: &'a Path, to: &'a Path) -> Answer<'a, ()> {
        FsResourceIo.copy_file(from, to)
    }

    fn delete_file<'a>(&'a self, path: &'a Path) -> Answer<'a, ()> {
        FsResourceIo.delete_file(path)
    }

    fn delete_file_sync(&self, path: &Path) -> Result<(), FileError> {
        FsResourceIo.delete_file_sync(path)
    }

    fn canonicalize_path<'a>(&'a self, path: &'a Path) -> Result<PathBuf, FileError> {
        FsResourceIo.canonicalize_path(path)
    }

    fn read_directory<'a>(&'a self, path: &'a Path) -> Answer<'a, PathIter> {
        FsResourceIo.read_directory(path)
    }

    fn walk_directory<'a>(&'a self, path: &'a Path, depth: usize) -> Answer<'a, PathIter> {
        FsResourceIo.walk_directory(path, depth)
    }

    fn is_valid_file_name(&self, name: &OsStr) -> bool {
        FsResourceIo.is_valid_file_name(name)
    }
}

/// Longer than a change to a file takes to count.
const PAUSE: Duration = Duration::from_millis(300);

/// A started robot, on a disk that has nothing noted yet.
fn robot_on_a_disk() -> (Stage, Handle<Node>, Arc<Disk>) {
    let disk = Arc::new(Disk::default());
    let mut stage = Stage::on(disk.clone());
    let robot = stage.robot(Vec3::zeros(), Gait::Idle);
    stage.run(0.1);
    disk.take();
    (stage, robot, disk)
}

#[test]
fn only_the_first_use_of_a_profile_reads_its_files() {
    let (mut stage, robot, disk) = robot_on_a_disk();
    let hit = punch("twitch", "chest", 2.0).bone_data("no_arms");
    stage.hit(robot, &hit).unwrap();
    let mut reads = disk.take();
    reads.retain(|(access, _)| *access == Access::Read);
    let mut files: Vec<_> = reads.into_iter().map(|(_, file)| file).collect();
    files.sort();
    let expected = [
        "no_arms.bonedata",
        "ringing.physanim",
        "tight.constraints",
        "twitch.hitreact",
    ];
    assert_eq!(files, expected);

    // With another skeleton, for which the profile is resolved again.
    let giant = stage.robot(v(8.0, 0.0, 0.0), Gait::Idle);
    stage.graph_mut()[giant].set_uniform_scale(2.0);
    for character in [robot, giant, robot] {
        sleep(PAUSE);
        stage.run(1.0);
        stage.hit(character, &hit).unwrap();
    }
    assert_eq!(disk.take(), []);
}

/// Puts the project's profiles back for the next test, also after a failure.
struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        let from = project::workspace().join(shipped::FOLDER);
        project::copy_folder(&from, shipped::FOLDER.as_ref());
    }
}

#[test]
fn a_shipped_profile_gives_way_once_the_project_has_its_own() {
    let own = Path::new(shipped::FOLDER).join("shot.hitreact");
    for has_folder in [true, false] {
        let (mut stage, robot, disk) = robot_on_a_disk();
        let _restore = Restore;
        if has_folder {
            fs::remove_file(&own).unwrap();
        } else {
            fs::remove_dir_all(shipped::FOLDER).unwrap();
        }
        let mut weight = || {
            sleep(PAUSE);
            stage.hit(robot, &punch("shot", "chest", 1.0)).unwrap();
            stage.peak(2.0, |stage| stage.weight(robot, Role::Chest))
        };
        assert_in!(weight(), 0.3..=1.0);
        disk.take();
        assert_in!(weight(), 0.3..=1.0);
        assert_eq!(disk.take(), [], "a shipped file is looked for only once");

        fs::create_dir_all(shipped::FOLDER).unwrap();
        fs::write(&own, "(bone_blend_rate: 99, max_blend_weight: 0.15)").unwrap();
        assert_in!(weight(), 0.14..0.16, "with a folder: {has_folder}");
    }
}
