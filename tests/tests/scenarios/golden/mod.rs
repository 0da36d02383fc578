//! Motion as it is drawn, against the recordings in `tests/golden`.
//!
//! The other scenarios say what must hold, within wide bounds. These catch any change at all. After
//! a change that is meant, run `./run golden`, and say in the commit why the traces moved.

mod falls;
mod flinches;
mod impacts;
mod props;
mod trace;

use knockabout_support::documents::atomic;
use std::{
    env, fs,
    path::{Path, PathBuf},
};
use tests::project;
use trace::Trace;

/// Set by `./run golden`.
const REWRITE: &str = "KNOCKABOUT_REWRITE_GOLDEN";

fn file_of(folder: &Path, trace: &Trace) -> PathBuf {
    folder.join(format!("{}.csv", trace.name))
}

/// The recordings that belong to no trace.
fn stale_files(folder: &Path, traces: &[Trace]) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries
        .map(|entry| entry.unwrap().path())
        .filter(|file| file.extension().is_some_and(|extension| extension == "csv"))
        .filter(|file| traces.iter().all(|trace| file_of(folder, trace) != *file))
        .collect()
}

fn rewrite(folder: &Path, traces: &[Trace]) {
    for trace in traces {
        atomic::write(&file_of(folder, trace), &trace.to_csv()).unwrap();
    }
    for file in stale_files(folder, traces) {
        fs::remove_file(file).unwrap();
    }
}

/// One line for each recording that differs, is missing or is stale.
fn faults(folder: &Path, traces: &[Trace]) -> Vec<String> {
    let differing = traces.iter().filter_map(|trace| {
        let fault = trace.compare(&file_of(folder, trace)).err()?;
        Some(format!("{}: {fault}", trace.name))
    });
    let stale = stale_files(folder, traces).into_iter();
    differing
        .chain(stale.map(|file| format!("{} belongs to no trace", file.display())))
        .collect()
}

/// One test makes every trace before any is written, so a scene that fails leaves the files alone.
#[test]
fn every_trace_matches_its_recording() {
    let families = [
        flinches::traces(),
        impacts::traces(),
        falls::traces(),
        props::traces(),
    ];
    let traces: Vec<_> = families.into_iter().flatten().collect();
    let folder = project::workspace().join("tests/golden");
    if env::var_os(REWRITE).is_some() {
        rewrite(&folder, &traces);
    }
    let faults = faults(&folder, &traces);
    assert!(
        faults.is_empty(),
        "{}\nIf the change is meant, rewrite the recordings with `./run golden`.",
        faults.join("\n")
    );
}

#[test]
fn a_changed_short_missing_or_stale_recording_is_a_fault() {
    let scratch = tempfile::tempdir().unwrap();
    let (folder, traces) = (scratch.path(), [props::throw()]);
    assert!(faults(folder, &traces)[0].starts_with("throw: cannot read"));
    rewrite(folder, &traces);
    assert!(faults(folder, &traces).is_empty());

    let file = file_of(folder, &traces[0]);
    let text = fs::read_to_string(&file).unwrap();
    let fault_with = |text: &str| {
        fs::write(&file, text).unwrap();
        faults(folder, &traces).concat()
    };
    let first = text.lines().nth(1).unwrap();
    for (column, name, change) in [(3, "y_mm", 0.7), (5, "turn_x_deg", 0.07)] {
        let mut cells: Vec<_> = first.split(',').map(String::from).collect();
        cells[column] = (cells[column].parse::<f64>().unwrap() + change).to_string();
        let fault = fault_with(&text.replacen(first, &cells.join(","), 1));
        let place = format!("throw: at tick 0, {name} of crate");
        assert!(fault.starts_with(&place), "{fault}");
    }
    assert!(fault_with(text.trim_end().rsplit_once('\n').unwrap().0).contains("rows"));

    fs::write(folder.join("old.csv"), "").unwrap();
    assert!(fault_with(&text).ends_with("old.csv belongs to no trace"));
}
