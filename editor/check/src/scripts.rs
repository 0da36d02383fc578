//! The scripts that a scene file holds. The engine drops one that it does not know or cannot read, and
//! every later one on its node, without a word, so only the file can tell.

use crate::{Finding, Severity};
use fyrox::{
    core::{
        Uuid,
        pool::Handle,
        visitor::{Visitor, error::VisitError},
    },
    scene::graph::Graph,
};

/// A script as it is stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Stored {
    /// The name of its node.
    pub node: String,
    /// Its type.
    pub id: Uuid,
    /// Tells apart nodes of one name.
    list: usize,
}

impl Stored {
    /// The finding for a script whose type is unknown.
    pub fn dropped(&self, severity: Severity) -> Finding {
        let Self { node, id, .. } = self;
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
    let (mut found, mut lists) = (Vec::new(), 0);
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
                list: lists,
            });
        }
        lists += usize::from(region.starts_with("Scripts["));
        regions.push((depth, region));
    }
    Ok(found)
}

/// The scripts of known types that are in a file and not in the graph that was loaded from it, each
/// with its finding. Only the first on a node counts, since the rest went with it.
pub fn unread<'a>(
    stored: &'a [Stored],
    graph: &Graph,
    is_known: impl Fn(&Stored) -> bool,
) -> Vec<(&'a Stored, Finding)> {
    let loaded = |script: &Stored, name: Option<&str>| {
        let nodes = graph
            .linear_iter()
            .filter(|node| name.is_none_or(|name| node.name() == name));
        let scripts = nodes.flat_map(|node| node.scripts());
        scripts.filter(|other| other.id() == script.id).count()
    };
    let is_lost = |script: &&Stored| {
        let is_alike = |other: &&Stored| other.id == script.id;
        let alike = stored.iter().filter(is_alike);
        let namesakes = alike.clone().filter(|other| other.node == script.node);
        loaded(script, None) < alike.count()
            && loaded(script, Some(&script.node)) < namesakes.count()
    };
    let lists = stored.chunk_by(|a, b| a.list == b.list);
    let firsts = lists.filter_map(|list| list.iter().find(is_lost));
    let findings = firsts.filter(|script| is_known(script)).map(|script| {
        let Stored { node, id, .. } = script;
        let message = format!(
            "\"{node}\": `scripts` has one of type {id} that could not be read, and was dropped on load with every script after it; if it has a new field, mark it #[visit(optional)] before the scene is saved again"
        );
        (script, Finding { severity: Severity::Error, node: Handle::NONE, message })
    });
    findings.collect()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}
