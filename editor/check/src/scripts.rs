//! The scripts that a scene file holds. The engine drops one that it does not know, and every later
//! one on its node, without a word, so only the file can tell.

use crate::{Finding, Severity};
use fyrox::core::{
    Uuid,
    pool::Handle,
    visitor::{Visitor, error::VisitError},
};

/// A script as it is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    /// The name of its node.
    pub node: String,
    /// Its type.
    pub id: Uuid,
}

impl Stored {
    /// The finding for a script whose type is unknown.
    pub fn dropped(&self, severity: Severity) -> Finding {
        let Self { node, id } = self;
        let message = format!(
            "\"{node}\": `scripts` has the unknown type {id}, which is dropped on load with every script after it; register that type before the scene is saved again"
        );
        Finding {
            severity,
            node: Handle::NONE,
            message,
        }
    }
}

/// Lists the scripts in the contents of a scene file, text or binary.
pub fn stored(bytes: &[u8]) -> Result<Vec<Stored>, VisitError> {
    // The visitor keeps its tree to itself, but writes it with a line for each region.
    let text = Visitor::load_from_memory(bytes)?.save_ascii_to_string();
    let mut regions: Vec<(usize, &str)> = Vec::new();
    let mut found = Vec::new();
    for line in text.lines().filter(|line| line.contains('[')) {
        let region = line.trim_start();
        let depth = line.len() - region.len();
        regions.retain(|above| above.0 < depth);
        if let [.., (_, node), (_, list)] = regions[..]
            && list.starts_with("Scripts[")
            && let Some(id) =
                between(region, "TypeUuid<uuid:", ">").and_then(|id| Uuid::parse_str(id).ok())
            && !id.is_nil()
        {
            let name = between(node, "Name<str:\"", "\">");
            found.push(Stored {
                node: name.unwrap_or("(an instance)").to_owned(),
                id,
            });
        }
        regions.push((depth, region));
    }
    Ok(found)
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
