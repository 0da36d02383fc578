//! The file that a run would replace.

use super::record::{self, Record};
use crate::{Failure, files::Files, foreign::Regions, open};
use fyrox::core::{Uuid, visitor::Visitor};
use hit_react::HitReact;
use knockabout_import::{Source, disk};
use knockabout_support::{FileError, prelude::*};
use std::{fmt::Display, io::ErrorKind, path::Path};

/// A prefab that an earlier run wrote. None of its resources is loaded, so nothing in it has changed.
pub struct Prefab {
    pub scene: Scene,
    /// The instance of the model.
    pub model: Handle<Node>,
    pub record: Option<Record>,
}

#[derive(Default)]
pub struct Earlier {
    /// The file, if there is one.
    pub bytes: Option<Vec<u8>>,
    /// What to keep the edits of.
    pub prefab: Option<Prefab>,
    /// The CRC-32 of the copy of the model that was written with it.
    pub copy: Option<u32>,
    /// The game's own scripts in it.
    pub foreign: Regions,
}

pub fn cannot_keep(output: &Path, why: impl Display) -> FileError {
    let fix = "add --force to start afresh, which keeps this file as a .bak";
    FileError::new(
        output,
        format!("your edits cannot be kept, since {why}; {fix}"),
    )
}

fn instance_of(graph: &Graph, ids: &[Uuid]) -> Option<Handle<Node>> {
    let is_it = |node: &&Node| {
        node.is_resource_instance_root()
            && node
                .resource()
                .is_some_and(|model| ids.contains(&model.resource_uuid()))
    };
    graph.linear_iter().find(is_it).map(|node| node.handle())
}

/// Release 0.1 left no record. Its prefab has the script on its root, over the model or its copy.
fn of_first_release(graph: &Graph, output: &Path, source: &Source) -> Option<Handle<Node>> {
    let models = [
        output.with_extension("model.glb"),
        output.with_extension("model.fbx"),
        source.path.clone(),
    ];
    let ids: Vec<_> = models
        .iter()
        .filter_map(|model| disk::id_of(model))
        .collect();
    instance_of(graph, &ids).filter(|_| graph[graph.get_root()].has_script::<HitReact>())
}

impl Earlier {
    /// Refuses a file that `rig` did not write, `force` or not.
    pub fn read(output: &Path, source: &Source, force: bool) -> Result<Self, Failure> {
        let bytes = match std::fs::read(output) {
            Ok(bytes) if !bytes.is_empty() => bytes,
            Err(error) if error.kind() != ErrorKind::NotFound => {
                return Err(FileError::new(
                    output,
                    format!("cannot be written ({error}); choose another --output"),
                )
                .into());
            }
            _ => return Ok(Self::default()),
        };
        let not_ours = || {
            FileError::new(
                output,
                "was not written by `rig`, and is left alone; choose another --output",
            )
        };
        let (engine, scene) = open::importing(output, || {
            let engine = open::engine(Files::default(), [bytes.clone()])?;
            let scene = engine.load_bytes(&bytes);
            Ok::<_, Failure>((engine, scene))
        })?;
        let mut earlier = Self::default();
        let prefab = match scene {
            Ok(scene) => match Record::stored(&scene.graph) {
                Ok(None) => {
                    let model =
                        of_first_release(&scene.graph, output, source).ok_or_else(not_ours)?;
                    Ok(Prefab {
                        scene,
                        model,
                        record: None,
                    })
                }
                Ok(Some(record)) => {
                    earlier.copy = record.copy;
                    let model = instance_of(&scene.graph, &[record.model])
                        .ok_or("its model has been taken out of it".into());
                    model.map(|model| Prefab {
                        scene,
                        model,
                        record: Some(record),
                    })
                }
                Err(why) => Err(why),
            },
            Err(error) if String::from_utf8_lossy(&bytes).contains(record::PROPERTY) => {
                Err(format!("it does not load ({error})"))
            }
            Err(_) => return Err(not_ours().into()),
        };
        if !force {
            earlier.prefab = Some(prefab.map_err(|why| cannot_keep(output, why))?);
            let text = Visitor::load_from_memory(&bytes)?.save_ascii_to_string();
            let foreign = Regions::of(&text, &engine.engine.serialization_context);
            earlier.foreign = foreign.map_err(|why| cannot_keep(output, why))?;
        }
        earlier.bytes = Some(bytes);
        Ok(earlier)
    }
}
