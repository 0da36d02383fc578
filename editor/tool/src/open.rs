//! Opens a model or a prefab from anywhere on disk, in an engine of its own.

use crate::{
    Failure,
    files::{self, Files},
    foreign, terminal,
};
use fyrox::{
    core::{futures::executor::block_on, log::MessageKind, pool::Handle},
    plugin::PluginRegistrationContext,
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{Scene, node::Node},
};
use knockabout_import::{Format, Source, Unreadable};
use knockabout_support::{FileError, headless::Headless};
use std::{fmt::Display, path::Path, sync::Arc};

/// Registers the scripts that an engine is to know.
type Register = fn(&PluginRegistrationContext);

/// Runs `work`, and turns a panic in any thread into a message: the importers panic on damaged files.
pub fn importing<T>(path: &Path, work: impl FnOnce() -> T) -> T {
    let (usual, error) = (
        std::panic::take_hook(),
        damaged(path, "the importer gave up on it"),
    );
    std::panic::set_hook(Box::new(move |_| {
        terminal::tell(format_args!("error: {error}"));
        std::process::exit(1);
    }));
    let result = work();
    std::panic::set_hook(usual);
    result
}

pub fn damaged(path: &Path, cause: impl Display) -> FileError {
    Unreadable::damaged(cause).in_file(path)
}

pub fn read(path: &Path) -> Result<Source, FileError> {
    importing(path, || Source::read(path))
}

/// An engine on `files`, with stand-ins for the scripts of `scenes` that it lacks. What it has to say
/// of the files is left out of its log.
pub fn engine(
    files: Files,
    scenes: impl IntoIterator<Item = Vec<u8>>,
) -> Result<Headless, Failure> {
    engine_with(files, scenes, knockabout_scripts::register)
}

fn engine_with(
    files: Files,
    scenes: impl IntoIterator<Item = Vec<u8>>,
    register: Register,
) -> Result<Headless, Failure> {
    let scripts: Vec<_> = scenes
        .into_iter()
        .flat_map(|scene| foreign::types_in(&scene))
        .collect();
    let engine = Headless::new(Arc::new(files), |context| {
        register(context);
        foreign::stand_in_for(context.serialization_context, scripts);
    });
    let engine = engine.map_err(|error| error.to_string())?;
    engine.take_log().for_each(drop);
    Ok(engine)
}

/// Starts an engine on `files`, and loads the one called `name`, whatever resources it lacks. Errors name `path`.
pub fn load_as_it_is(
    path: &Path,
    files: Files,
    name: &Path,
    register: Register,
) -> Result<(Headless, ModelResource), Failure> {
    importing(path, || {
        let scenes: Vec<_> = files.scenes().collect();
        let engine = engine_with(files, scenes, register)?;
        let model = block_on(engine.engine.resource_manager.request::<Model>(name));
        Ok((engine, model.map_err(|cause| damaged(path, cause))?))
    })
}

/// Loads a source as `name`, and refuses a prefab that lacks a resource.
pub fn load(
    source: &Source,
    files: Files,
    name: &Path,
) -> Result<(Headless, ModelResource), Failure> {
    files.add_bytes(name, source.bytes.clone());
    let (engine, model) = load_as_it_is(&source.path, files, name, knockabout_scripts::register)?;
    let lost = engine.take_log().any(|message| {
        message.kind == MessageKind::Error && message.content.contains("resource loading error")
    });
    if lost && source.format == Format::Prefab {
        let fix = "uses a resource that cannot be found; keep it in its project's data folder, or beside its model, with the .meta files";
        return Err(FileError::new(&source.path, fix).into());
    }
    Ok((engine, model))
}

/// Adds an instance of the model, which came from `path`.
pub fn instantiate(path: &Path, model: &ModelResource, scene: &mut Scene) -> Handle<Node> {
    importing(path, || model.instantiate(scene))
}

/// The files that a source may refer to.
pub fn surroundings(source: &Source) -> Files {
    match source.format {
        Format::Prefab => files::about(&source.path),
        Format::Gltf | Format::Fbx => Files::default(),
    }
}
