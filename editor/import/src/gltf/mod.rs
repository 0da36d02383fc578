//! Rewrites a glTF or VRM model as one `.glb` that the engine's importer reads correctly.

mod accessors;
mod clips;
mod compressed;
mod extensions;
mod images;
mod meshes;
mod nodes;
mod package;
mod vrm;

use crate::{Source, Unreadable};
use package::Package;
use std::path::Path;

pub fn mend(source: &mut Source) -> Result<(), Unreadable> {
    let folder = source.path.parent().unwrap_or(Path::new("."));
    let (mut package, blob) = Package::parse(&source.bytes)?;
    let is_binary = blob.is_some();
    extensions::sort_out(&mut package)?;
    clips::drop_pointers(&mut package);
    images::add_missing(&mut package);
    package.validate()?;
    nodes::check_limits(&package)?;
    package.gather(blob, folder)?;
    accessors::check(&package)?;

    let bones = vrm::bones(&package);
    let shown = nodes::shown(&package);
    nodes::name(&mut package, &bones, &shown);
    source.bone_map = vrm::roles(&package, &bones);
    nodes::keep_only(&mut package, &shown);
    accessors::unpack(&mut package)?;
    clips::mend(&mut package)?;
    meshes::mend(&mut package)?;
    images::embed(&mut package, folder);
    let is_vrm = source
        .path
        .extension()
        .is_some_and(|e| e.eq_ignore_ascii_case("vrm"));
    package.note(
        is_vrm.into(),
        "the file ending .vrm, which the engine does not open",
    );

    if !(is_binary && package.mended.is_empty() && package.is_self_contained) {
        source.bytes = package.write_glb()?;
    }
    (source.mended, source.dropped) = (package.mended, package.dropped);
    Ok(())
}
