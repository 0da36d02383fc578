//! What the engine logs on loading a scene, and which file each message is about.

use crate::{Failure, files, open};
use fyrox::{
    core::log::MessageKind,
    resource::model::{Model, ModelResource},
};
use knockabout_check::Severity;
use knockabout_support::{FileError, headless::Headless};
use std::path::{Path, PathBuf};

/// What the engine says once for each node of a model that is missing, or of a resource that the checks name.
const ECHOES: [&str; 3] = [
    "parent asset failed to load",
    "resource loading error",
    "Unable to load a resource",
];
/// No more of one file's messages are told.
const MOST: usize = 5;

/// The models and prefabs that have loaded, each with its name in the engine.
fn loaded(engine: &Headless) -> Vec<(PathBuf, ModelResource)> {
    let resources = &engine.engine.resource_manager;
    let all = resources.state().resources();
    let models = all.into_iter().filter(|resource| resource.is_ok());
    let models = models.filter_map(|resource| {
        Some((
            resources.resource_path(&resource)?,
            resource.try_cast::<Model>()?,
        ))
    });
    models.collect()
}

fn messages(engine: &Headless) -> Vec<(Severity, String)> {
    let mut messages = Vec::new();
    for message in engine.take_log() {
        let severity = if message.kind == MessageKind::Error {
            Severity::Error
        } else {
            Severity::Warning
        };
        let entry = (
            severity,
            message
                .content
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" "),
        );
        if !messages.contains(&entry) {
            messages.push(entry);
        }
    }
    messages
}

/// The findings for `file`, which `engine` has just loaded as `name`. `is_explained` says that others
/// have named a resource that it lacks.
pub fn findings(
    engine: &Headless,
    file: &Path,
    name: &Path,
    is_explained: bool,
) -> Result<Vec<(Severity, FileError)>, Failure> {
    let (mut left, models) = (messages(engine), loaded(engine));
    let on_disk = |used: &Path| {
        if used == name {
            file.to_owned()
        } else {
            files::on_disk(file, used)
        }
    };
    let mut findings = Vec::new();
    for (used, model) in &models {
        let model = model.data_ref();
        let instances = model
            .get_scene()
            .graph
            .linear_iter()
            .filter(|node| node.is_resource_instance_root());
        for node in instances.filter(|node| {
            node.resource()
                .is_some_and(|model| model.is_failed_to_load())
        }) {
            let fault = format!(
                "\"{}\" is an instance of a model or a prefab that is missing or damaged; restore that file and its .meta",
                node.name()
            );
            findings.push((Severity::Error, FileError::new(&on_disk(used), fault)));
        }
    }
    if is_explained || !findings.is_empty() {
        left.retain(|(_, text)| !ECHOES.iter().any(|echo| text.contains(echo)));
    }
    // A message is about the smallest part of the scene that gives it when it is loaded alone.
    let mut parts = Vec::new();
    for (used, _) in models
        .iter()
        .filter(|(used, _)| used != name && !left.is_empty())
    {
        let (alone, _) = open::load_as_it_is(
            &on_disk(used),
            files::about(file),
            used,
            knockabout_game_rooms::register,
        )?;
        parts.push((loaded(&alone).len(), on_disk(used), messages(&alone)));
    }
    parts.sort();
    parts.push((0, file.to_owned(), left.clone()));
    for (_, path, own) in parts {
        let about: Vec<_> = left
            .extract_if(.., |message| own.contains(message))
            .collect();
        for (at, (severity, text)) in about.iter().enumerate().take(MOST) {
            let more = Some(about.len() - 1 - at).filter(|&more| more > 0 && at == MOST - 1);
            let more = more.map_or(String::new(), |more| format!(" (and {more} more)"));
            findings.push((
                *severity,
                FileError::new(
                    &path,
                    format!("on loading it, the engine logs: {text}{more}"),
                ),
            ));
        }
    }
    Ok(findings)
}
