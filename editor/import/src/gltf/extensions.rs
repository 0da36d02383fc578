//! Which extensions are read, which are dropped, and which stop the import.

use super::{
    compressed,
    package::{Package, items, remove},
};
use crate::Unreadable;
use serde_json::json;

/// The engine reads this one itself.
const KNOWN: &str = "KHR_materials_emissive_strength";
/// What these say is put into the copy.
const APPLIED: [&str; 4] = [
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "VRM",
    "VRMC_vrm",
];
/// Those whose names hold one of these leave the body and its motion alone.
const ONLY_LOOKS: [&str; 8] = [
    "_materials_",
    "_texture_",
    "_lights_",
    "_xmp",
    "_visibility",
    "_animation_pointer",
    "_lod",
    "VRMC_",
];

pub fn sort_out(package: &mut Package) -> Result<(), Unreadable> {
    let [required, used] = ["extensionsRequired", "extensionsUsed"].map(|list| {
        let list = remove(&mut package.root, list).unwrap_or_default();
        let names = items(&list)
            .iter()
            .filter_map(|name| name.as_str().map(String::from));
        names.collect::<Vec<_>>()
    });
    let is_read =
        |name: &str| name == KNOWN || APPLIED.contains(&name) || compressed::NAMES.contains(&name);
    let is_look = |name: &str| ONLY_LOOKS.iter().any(|part| name.contains(part));
    if let Some(name) = required
        .iter()
        .find(|name| !is_read(name) && !is_look(name))
    {
        return Err(match name.as_str() {
            "KHR_draco_mesh_compression" => Unreadable::new(
                "its meshes are compressed with Draco",
                "export it with compression off, or with meshopt",
            ),
            _ => Unreadable::new(
                format!("it needs the extension {name}"),
                "export it without that",
            ),
        });
    }
    let refused = required.iter().filter(|name| *name != KNOWN).count();
    package.note(
        refused,
        "required extensions, which the engine would refuse",
    );
    let dropped: Vec<_> = used
        .iter()
        .map(String::as_str)
        .filter(|name| !is_read(name) && is_look(name))
        .collect();
    if !dropped.is_empty() {
        let names = dropped.join(", ");
        package.dropped.push(format!(
            "dropped, since the engine does not show it: {names}"
        ));
    }
    if used.iter().any(|name| name == KNOWN) {
        package.root["extensionsUsed"] = json!([KNOWN]);
    }
    Ok(())
}
