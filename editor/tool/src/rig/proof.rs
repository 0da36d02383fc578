//! Loads the files that are about to be written, as a game would.

use crate::{Failure, files, open};
use fyrox::{core::log::MessageKind, scene::Scene};
use hit_react::{HitReact, check::Survey};
use knockabout_import::{Format, Source, disk::Batch};
use knockabout_support::FileError;
use std::path::Path;

/// What the engine says, as a mere warning, of a prefab that does not match its model.
const MISMATCHES: [&str; 3] = [
    "Unable to find original",
    "Restoring integrity",
    "will be deleted",
];

pub struct Proven {
    pub limbs: usize,
    /// In kilograms.
    pub mass: f32,
    pub lacks_textures: bool,
}

pub fn prove(output: &Path, source: &Source, batch: &Batch) -> Result<Proven, Failure> {
    let refuse = |cause: &str| {
        let cause = cause.split_whitespace().collect::<Vec<_>>().join(" ");
        let fault = format!(
            "gives a prefab that does not load, so nothing is written: {cause}; export it again with that mended"
        );
        FileError::new(&source.path, fault)
    };
    let files = files::about(output);
    for (path, bytes) in batch.files() {
        files.add_bytes(&files::in_engine(output, path), bytes.clone());
    }
    let (mut engine, prefab) = open::load_as_it_is(
        &source.path,
        files,
        &files::in_engine(output, output),
        knockabout_scripts::register,
    )?;
    let mut scene = Scene::new();
    let root = open::instantiate(&source.path, &prefab, &mut scene);
    let node = scene
        .graph
        .find_first_by_script::<HitReact>(root)
        .map(|(node, _)| node);
    let node = node.ok_or_else(|| refuse("its script is lost"))?;
    let script = scene
        .graph
        .try_get_script_of(node)
        .map_err(|error| refuse(&error.to_string()))?;
    let survey =
        Survey::of(&scene.graph, node, script).map_err(|error| refuse(&error.to_string()))?;
    let (limbs, mass) = (survey.limb_count(), survey.mass());
    engine.add(scene);
    (0..2).for_each(|_| engine.tick(1.0 / 60.0));

    let mut lacks_textures = false;
    for message in engine.take_log() {
        let is_texture =
            source.format == Format::Fbx && message.content.to_lowercase().contains("texture");
        lacks_textures |= is_texture;
        let is_fault = message.kind == MessageKind::Error
            || MISMATCHES
                .iter()
                .any(|words| message.content.contains(words));
        if is_fault && !is_texture {
            return Err(refuse(&message.content).into());
        }
    }
    Ok(Proven {
        limbs,
        mass,
        lacks_textures,
    })
}
