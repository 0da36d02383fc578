//! The scripts of a game that this tool was not built with.

use crate::files;
use fyrox::{
    core::{Uuid, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::SerializationContext,
    script::{Script, ScriptTrait, constructor::ScriptConstructor},
    walkdir::WalkDir,
};
use knockabout_check::scripts;
use std::path::Path;

/// Stands in for an unknown script, so that the engine keeps those after it.
#[derive(Clone, Debug, Default, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0f3c52b8-6d1e-47a9-b2c4-8e7a9d10f5a1")]
struct Foreign {}

impl Visit for Foreign {
    fn visit(&mut self, _: &str, _: &mut Visitor) -> VisitResult {
        Ok(())
    }
}

impl ScriptTrait for Foreign {}

/// The script types that a scene file uses. A damaged file has none, and is reported when it loads.
pub fn types_in(bytes: &[u8]) -> impl Iterator<Item = Uuid> + use<> {
    scripts::stored(bytes)
        .unwrap_or_default()
        .into_iter()
        .map(|script| script.id)
}

/// Gives each of `types` that is unknown a stand-in.
pub fn stand_in_for(context: &SerializationContext, types: impl IntoIterator<Item = Uuid>) {
    for id in types {
        let constructor = ScriptConstructor {
            constructor: Box::new(|| Script::new(Foreign {})),
            name: id.to_string(),
            source_path: "",
            assembly_name: "",
        };
        // It refuses a type that is known already.
        drop(context.script_constructors.add_custom(id, constructor));
    }
}

/// Whether a script type is one of the libraries'.
pub fn is_ours(context: &SerializationContext, id: Uuid) -> bool {
    let known = context.script_constructors.map();
    known
        .get(&id)
        .is_some_and(|script| !script.assembly_name.is_empty())
}

/// All the Rust source of the project that holds `file`, in lower case.
pub fn sources_of(file: &Path) -> String {
    let walk = |root| {
        WalkDir::new(root)
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !files::is_skipped(entry.file_name()))
    };
    let entries = files::project_of(file).into_iter().flat_map(walk).flatten();
    entries
        .filter(|entry| {
            entry
                .path()
                .extension()
                .is_some_and(|extension| extension == "rs")
        })
        .filter_map(|entry| std::fs::read_to_string(entry.path()).ok())
        .map(|source| source.to_ascii_lowercase())
        .collect()
}
