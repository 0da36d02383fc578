//! Writes files, and remembers what it wrote, so that a designer's edits are never overwritten.

use crate::Result;
use fyrox::{core::Uuid, fxhash::hash64, scene::Scene};
use knockabout_support::documents::atomic;
use std::{collections::BTreeMap, fs, path::Path};

/// A line for each file: the hash of what was written, and its path.
const FILE: &str = "editor/content/written.txt";

#[derive(Clone, Copy, PartialEq)]
pub enum Edits {
    Keep,
    Replace,
}

pub struct Ledger {
    hashes: BTreeMap<String, String>,
    edits: Edits,
}

fn fingerprint(bytes: &[u8]) -> String {
    format!("{:016x}", hash64(bytes))
}

impl Ledger {
    pub fn open(edits: Edits) -> Self {
        let text = fs::read_to_string(FILE).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        Self {
            hashes: lines
                .map(|(hash, path)| (path.into(), hash.into()))
                .collect(),
            edits,
        }
    }

    pub fn write(&mut self, path: &str, bytes: &[u8]) -> Result<()> {
        let edited =
            fs::read(path).is_ok_and(|old| self.hashes.get(path) != Some(&fingerprint(&old)));
        if edited && self.edits == Edits::Keep {
            println!("kept  {path}, which was edited; --force replaces it");
            return Ok(());
        }
        // Scenes know a resource by the id in its .meta, so an existing one must stay.
        let meta = format!("{path}.meta");
        if !Path::new(&meta).exists() {
            atomic::write(
                meta.as_ref(),
                format!("(\n    resource_id: \"{}\",\n)", Uuid::new_v4()).as_bytes(),
            )?;
        }
        atomic::write(path.as_ref(), bytes)?;
        self.hashes.insert(path.into(), fingerprint(bytes));
        let lines: String = self
            .hashes
            .iter()
            .map(|(path, hash)| format!("{hash} {path}\n"))
            .collect();
        atomic::write(FILE.as_ref(), lines.as_bytes())?;
        println!("wrote {path}");
        Ok(())
    }

    pub fn write_scene(&mut self, path: &str, mut scene: Scene) -> Result<()> {
        self.write(path, atomic::scene_text(&mut scene)?.as_bytes())
    }
}
