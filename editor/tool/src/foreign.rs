//! The scripts of a game that this tool was not built with.

use crate::files;
use fyrox::{
    core::{Uuid, reflect::prelude::*, type_traits::prelude::*, visitor::prelude::*},
    engine::SerializationContext,
    script::{Script, ScriptTrait, constructor::ScriptConstructor},
    walkdir::WalkDir,
};
use knockabout_check::scripts;
use std::{
    ops::Range,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering},
    },
};

/// Stands in for an unknown script, so that the engine keeps those after it.
#[derive(Clone, Debug, Default, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0f3c52b8-6d1e-47a9-b2c4-8e7a9d10f5a1")]
struct Foreign {
    /// How many were made before it, which is how many come before it in the first scene to be read.
    place: u32,
}

impl Visit for Foreign {
    fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
        if visitor.is_reading() {
            return Ok(());
        }
        self.place.visit("Place", &mut *visitor.enter_region(name)?)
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
    let made = Arc::new(AtomicU32::new(0));
    for id in types {
        let made = made.clone();
        let constructor = ScriptConstructor {
            constructor: Box::new(move || {
                Script::new(Foreign {
                    place: made.fetch_add(1, Ordering::Relaxed),
                })
            }),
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

/// The unknown scripts of a scene, in order, as the text that they are stored as.
#[derive(Default)]
pub struct Regions(Vec<String>);

/// Where each script whose type `is_wanted` is, in the text of a scene.
fn find_regions(text: &str, is_wanted: impl Fn(Uuid) -> bool) -> Vec<Range<usize>> {
    const TYPE: &str = "[TypeUuid<uuid:";
    let regions = text.match_indices(TYPE).filter_map(|(at, _)| {
        let (id, _) = text[at + TYPE.len()..].split_once('>')?;
        let line = &text[text[..at].rfind('\n')?..at];
        let indent = line.strip_suffix(line.trim_start())?;
        let end = format!("{indent}}}");
        is_wanted(id.parse().ok()?).then(|| Some(at..at + text[at..].find(&end)? + end.len()))?
    });
    regions.collect()
}

impl Regions {
    /// `context` has had stand-ins added for the scene. Says why, if they could not be put back.
    pub fn of(text: &str, context: &SerializationContext) -> Result<Self, &'static str> {
        let is_foreign =
            |id| !is_ours(context, id) && context.script_constructors.map().contains_key(&id);
        let regions: Vec<_> = find_regions(text, is_foreign)
            .into_iter()
            .map(|at| text[at].to_owned())
            .collect();
        // Such data is known by a number, which another save would give to something else.
        let shares_data = |region: &String| {
            region
                .split("Id<u64:")
                .skip(1)
                .any(|id| !id.starts_with("0>"))
        };
        match regions.iter().any(shares_data) {
            true => Err("a script of your game has an embedded resource"),
            false => Ok(Self(regions)),
        }
    }

    /// The text of a scene, with each stand-in replaced by the script that it stood for.
    pub fn put_back(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for at in find_regions(&text, |id| id == Foreign::type_uuid())
            .into_iter()
            .rev()
        {
            let place = text[at.clone()]
                .split_once("Place<u32:")
                .and_then(|(_, rest)| rest.split_once('>')?.0.parse::<usize>().ok());
            if let Some(region) = place.and_then(|place| self.0.get(place)) {
                text.replace_range(at, region);
            }
        }
        text
    }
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
