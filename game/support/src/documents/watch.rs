//! Notices that a file has changed, without reading it. Nothing else knows of the file system.

use fyrox::{
    asset::io::ResourceIo,
    core::{log::Log, parking_lot::Mutex},
};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    collections::BTreeMap,
    path::{self, Path, PathBuf},
    sync::{Arc, mpsc},
};
use web_time::{Duration, Instant};

/// A change counts once the file has been left alone for this long, so that none is read half written.
const SETTLE: Duration = Duration::from_millis(100);

type LastChange = Arc<Mutex<Option<Instant>>>;

static FILES: Mutex<BTreeMap<PathBuf, LastChange>> = Mutex::new(BTreeMap::new());

/// One for the process, since the system allows few.
static WATCHER: Mutex<State> = Mutex::new(State::Unused);

enum State {
    Unused,
    Running {
        watcher: RecommendedWatcher,
        /// Disconnects as the watcher's thread ends.
        alive: mpsc::Receiver<()>,
    },
    Off,
}

/// Whether profiles and settings follow their files as those change. They do unless this turns it off.
///
/// A shipped game calls it before any scene loads, and then no folder is watched and no thread is
/// started. Turning it on again covers the files that are loaded from then on.
pub fn set_live_tuning(on: bool) {
    let mut state = WATCHER.lock();
    let next = match (&*state, on) {
        (State::Running { .. }, true) => return,
        (_, true) => State::Unused,
        (_, false) => State::Off,
    };
    if let State::Running { watcher, alive } = std::mem::replace(&mut *state, next) {
        drop(watcher);
        // A hot reload is about to unload the code that the thread runs.
        let _disconnected = alive.recv_timeout(Duration::from_secs(1));
    }
}

/// Ends the watcher's thread, until a file is next followed.
pub(crate) fn stop() {
    if matches!(*WATCHER.lock(), State::Running { .. }) {
        set_live_tuning(false);
        set_live_tuning(true);
    }
}

fn start() -> State {
    let (life, alive) = mpsc::channel();
    let note = move |event: notify::Result<Event>| {
        let _kept_by_the_thread = &life;
        let changes = event.iter().filter(|event| !event.kind.is_access());
        for changed in changes.flat_map(|event| &event.paths) {
            let files = FILES.lock();
            let affected = files.iter().filter(|(file, _)| file.starts_with(changed));
            affected.for_each(|(_, last)| *last.lock() = Some(Instant::now()));
        }
    };
    match notify::recommended_watcher(note) {
        Ok(watcher) => State::Running { watcher, alive },
        Err(error) => {
            Log::warn(format!(
                "files will not be reloaded as they change: {error}"
            ));
            State::Off
        }
    }
}

/// Follows one file, which need not exist yet. Off a disk, or with live tuning off, none ever changes.
#[derive(Clone, Debug)]
pub struct Watch(Option<Followed>);

#[derive(Clone, Debug)]
struct Followed {
    file: PathBuf,
    last_change: LastChange,
    reported: Option<Instant>,
}

impl Watch {
    /// Starts to follow a file of `io`. Do so before reading it, or a change in between is missed.
    pub fn new(path: &Path, io: &dyn ResourceIo) -> Self {
        if !io.can_read_directories() || matches!(*WATCHER.lock(), State::Off) {
            return Self(None);
        }
        let file = path.canonicalize().or_else(|_| path::absolute(path));
        let file = file.unwrap_or_else(|_| path.to_owned());
        let last_change = FILES.lock().entry(file.clone()).or_default().clone();
        let reported = *last_change.lock();
        watch_nearest_folder(&file);
        Self(Some(Followed {
            file,
            last_change,
            reported,
        }))
    }

    /// Whether the file may have changed since this last returned true.
    pub fn has_changed(&mut self) -> bool {
        let Some(followed) = &mut self.0 else {
            return false;
        };
        let last = *followed.last_change.lock();
        let changed =
            last != followed.reported && last.is_some_and(|time| time.elapsed() >= SETTLE);
        if changed {
            followed.reported = last;
            // The change may have been that its folder was made.
            watch_nearest_folder(&followed.file);
        }
        changed
    }
}

/// Editors save by replacing a file, which would end a watch on the file itself.
fn watch_nearest_folder(file: &Path) {
    let mut state = WATCHER.lock();
    if let State::Unused = *state {
        *state = start();
    }
    let folder = file.ancestors().skip(1).find(|folder| folder.is_dir());
    if let (State::Running { watcher, .. }, Some(folder)) = (&mut *state, folder)
        && let Err(error) = watcher.watch(folder, RecursiveMode::NonRecursive)
    {
        Log::warn(format!(
            "{} will not be reloaded as it changes: {error}",
            file.display()
        ));
    }
}
