//! What a prefab remembers of the run that wrote it, as a property of its root.

use crate::character::Character;
use fyrox::{core::Uuid, scene::graph::Graph};
use knockabout_import::fit::Choices;
use knockabout_support::scene::clips;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const PROPERTY: &str = "knockabout rig";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Record {
    version: u32,
    /// The id of the model's file.
    pub model: Uuid,
    /// The CRC-32 of that file, if it is a copy that was written with the prefab.
    pub copy: Option<u32>,
    pub choices: Choices,
    /// The name of each role's bone, as it was fitted.
    pub roles: BTreeMap<String, String>,
    /// The model's clips, in order.
    pub clips: Vec<String>,
}

impl Record {
    pub fn of(character: &Character, choices: Choices, model: Uuid, copy: Option<u32>) -> Self {
        let graph = &character.scene.graph;
        let roles = character.plan.iter().flat_map(|plan| plan.roles());
        Self {
            version: VERSION,
            model,
            copy,
            choices,
            roles: roles
                .map(|entry| (entry.role.name().into(), graph[entry.bone].name_owned()))
                .collect(),
            clips: clips::names(graph, character.model)
                .into_iter()
                .map(String::from)
                .collect(),
        }
    }

    /// A prefab from release 0.1 has none.
    pub fn stored(graph: &Graph) -> Result<Option<Self>, String> {
        let Some(text) = super::marks::text(&graph[graph.get_root()], PROPERTY) else {
            return Ok(None);
        };
        let text = percent_encoding::percent_decode_str(text).decode_utf8_lossy();
        match serde_json::from_str::<Self>(&text) {
            Ok(record) if record.version <= VERSION => Ok(Some(record)),
            Ok(_) => Err("a newer release of the tool wrote it".into()),
            Err(_) => Err(format!(
                "its root's property \"{PROPERTY}\" has been changed"
            )),
        }
    }

    pub fn store(&self, graph: &mut Graph) {
        // A scene file cannot hold every backslash.
        const ESCAPED: &percent_encoding::AsciiSet =
            &percent_encoding::CONTROLS.add(b'\\').add(b'%');
        let text = serde_json::to_string(self).expect("its maps have names as keys");
        let root = graph.get_root();
        super::marks::set_text(
            &mut graph[root],
            PROPERTY,
            percent_encoding::utf8_percent_encode(&text, ESCAPED).to_string(),
        );
    }
}
