//! Notices that a file has changed, without reading it.

use fyrox::core::{log::Log, parking_lot::Mutex};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::{
    collections::BTreeMap,
    path::{self, Path, PathBuf},
    sync::{Arc, LazyLock},
};
use web_time::{Duration, Instant};

/// A change counts once the file has been left alone for this long, so that none is read half written.
const SETTLE: Duration = Duration::from_millis(100);

type LastChange = Arc<Mutex<Option<Instant>>>;

static FILES: Mutex<BTreeMap<PathBuf, LastChange>> = Mutex::new(BTreeMap::new());

/// One for the process, since the system allows few.
static WATCHER: LazyLock<Option<Mutex<RecommendedWatcher>>> = LazyLock::new(|| {
    let note = |event: notify::Result<Event>| {
        let changes = event.iter().filter(|event| !event.kind.is_access());
        for changed in changes.flat_map(|event| &event.paths) {
            let files = FILES.lock();
            let affected = files.iter().filter(|(file, _)| file.starts_with(changed));
            affected.for_each(|(_, last)| *last.lock() = Some(Instant::now()));
        }
    };
    let warn = |error: &_| {
        Log::warn(format!(
            "files will not be reloaded as they change: {error}"
        ))
    };
    notify::recommended_watcher(note)
        .inspect_err(warn)
        .ok()
        .map(Mutex::new)
});

/// Follows one file, which need not exist yet.
#[derive(Clone, Debug)]
pub struct Watch {
    file: PathBuf,
    last_change: LastChange,
    reported: Option<Instant>,
}

impl Watch {
    /// Starts to follow a file. Do so before reading it, or a change in between is missed.
    pub fn new(path: &Path) -> Self {
        let file = path.canonicalize().or_else(|_| path::absolute(path));
        let file = file.unwrap_or_else(|_| path.to_owned());
        let last_change = FILES.lock().entry(file.clone()).or_default().clone();
        let reported = *last_change.lock();
        watch_nearest_folder(&file);
        Self {
            file,
            last_change,
            reported,
        }
    }

    /// Whether the file may have changed since this last returned true.
    pub fn has_changed(&mut self) -> bool {
        let last = *self.last_change.lock();
        let changed = last != self.reported && last.is_some_and(|time| time.elapsed() >= SETTLE);
        if changed {
            self.reported = last;
            // The change may have been that its folder was made.
            watch_nearest_folder(&self.file);
        }
        changed
    }
}

/// Editors save by replacing a file, which would end a watch on the file itself.
fn watch_nearest_folder(file: &Path) {
    let folder = file.ancestors().skip(1).find(|folder| folder.is_dir());
    if let (Some(watcher), Some(folder)) = (&*WATCHER, folder)
        && let Err(error) = watcher.lock().watch(folder, RecursiveMode::NonRecursive)
    {
        Log::warn(format!(
            "{} will not be reloaded as it changes: {error}",
            file.display()
        ));
    }
}
