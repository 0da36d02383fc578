//! Writes that leave either the old file or the new one, never half of each.

use fyrox::{core::visitor::Visitor, scene::Scene};
use std::{
    fs,
    io::{self, Write},
    path::Path,
};

/// Replaces `path` with `bytes`, creating its folder if need be.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().filter(|p| !p.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // A plain `File::create` follows the umask, where a temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// The scene as the text of an `.rgs` file, for [`write`]: the engine's own save truncates in place.
pub fn scene_text(scene: &mut Scene) -> io::Result<String> {
    let mut visitor = Visitor::new();
    let saved = scene.save("Scene", &mut visitor);
    saved.map_err(|error| io::Error::other(error.to_string()))?;
    Ok(visitor.save_ascii_to_string())
}
