//! The names that can be picked: the project's files, and one character's bones and clips.

use super::picker::{Picker, PickerMessage};
use crate::{
    edited::Edited,
    profiles::{self, Tunable},
    widgets::ui,
};
use fyrox::{asset::manager::ResourceManager, core::pool::Handle, scene::node::Node};
use fyrox_ui::{UserInterface, message::UiMessage};
use fyroxed_base::Editor;
use hit_react::{Role, shipped};
use knockabout_check::bones::Bones;
use knockabout_support::{documents::resource::project_path, scene::clips};
use std::sync::Arc;

/// What a text names.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    /// A role or a bone.
    #[default]
    Bone,
    /// One of the character's clips, or none.
    Clip,
    /// A file with this extension.
    File(&'static str),
    /// A scene's file.
    Scene,
}

#[derive(Debug, PartialEq)]
pub struct Character {
    pub node: Handle<Node>,
    pub name: String,
    /// Or why its script would not start.
    pub bones: Result<Bones, String>,
    pub clips: Vec<String>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Known {
    /// The one that was selected last, or else the scene's first.
    pub character: Option<Character>,
    /// The project's tunable files, from its root.
    pub files: Vec<String>,
    /// Its scenes.
    pub scenes: Vec<String>,
}

impl Known {
    /// Looks at the editor again, and tells every picker of a difference.
    pub fn refresh(self: &mut Arc<Self>, editor: &mut Editor) {
        let last = self
            .character
            .as_ref()
            .map_or(Handle::NONE, |character| character.node);
        let character = Edited::of(editor).and_then(|edited| {
            let (graph, (node, script)) = (edited.graph, edited.character(last)?);
            Some(Character {
                node,
                name: graph[node].name_owned(),
                bones: Bones::of(graph, node, script),
                clips: clips::names(graph, node)
                    .into_iter()
                    .map(String::from)
                    .collect(),
            })
        });
        let now = Self {
            character,
            files: Tunable::paths(&editor.engine.resource_manager),
            scenes: scenes(&editor.engine.resource_manager),
        };
        if now != **self {
            *self = Arc::new(now);
            let ui = ui(editor);
            for picker in ui.nodes().iter().filter_map(|node| node.cast::<Picker>()) {
                ui.send(picker.handle, PickerMessage::Offer(self.clone()));
            }
        }
    }

    /// Gives a new picker its options.
    pub fn answer(self: &Arc<Self>, message: &UiMessage, ui: &UserInterface) {
        if let Some(PickerMessage::Built) = message.data() {
            ui.send(message.destination(), PickerMessage::Offer(self.clone()));
        }
    }

    pub fn bones(&self) -> Option<&Bones> {
        self.character.as_ref()?.bones.as_ref().ok()
    }

    /// The project's files of one kind, and the shipped ones that stand in for missing ones.
    pub fn files_of(&self, extension: &str) -> Vec<String> {
        let shipped = shipped::files().map(|(name, _)| format!("{}/{name}", shipped::FOLDER));
        let mut files: Vec<_> = self.files.iter().cloned().chain(shipped).collect();
        files.retain(|file| {
            file.rsplit('.')
                .next()
                .is_some_and(|own| own.eq_ignore_ascii_case(extension))
        });
        files.sort();
        files.dedup();
        files
    }

    /// Each option's text and value.
    pub fn options(&self, kind: Kind) -> Vec<(String, String)> {
        match kind {
            Kind::Bone => {
                let role = |role: Role| {
                    let text = match self
                        .bones()
                        .map(|bones| bones.roles.iter().find(|own| own.0 == role))
                    {
                        Some(Some((_, bone))) if bone != role.name() => format!("{role} ({bone})"),
                        Some(None) => format!("{role} (not on this rig)"),
                        _ => role.to_string(),
                    };
                    (text, role.to_string())
                };
                let tree = self.bones().into_iter().flat_map(|bones| &bones.tree);
                let tree = tree.map(|(bone, depth)| {
                    (format!("{}\u{b7} {bone}", " ".repeat(*depth)), bone.clone())
                });
                Role::all().map(role).chain(tree).collect()
            }
            Kind::Clip => {
                let clips = self.character.iter().flat_map(|character| &character.clips);
                let none = ("(no clip)".to_owned(), String::new());
                [none]
                    .into_iter()
                    .chain(clips.map(|clip| (clip.clone(), clip.clone())))
                    .collect()
            }
            Kind::File(extension) => {
                let files = self.files_of(extension).into_iter();
                files
                    .map(|file| (short_name(&file).to_owned(), file))
                    .collect()
            }
            Kind::Scene => {
                // The name comes first, since a narrow list cuts the end off.
                let option = |file: &String| {
                    let (folder, name) = file.rsplit_once('/').unwrap_or((".", file));
                    (format!("{name} in {folder}"), file.clone())
                };
                let none = ("(no file)".to_owned(), String::new());
                [none]
                    .into_iter()
                    .chain(self.scenes.iter().map(option))
                    .collect()
            }
        }
    }

    /// Whether a name is known not to resolve. With no character, any bone or clip may.
    pub fn lacks(&self, kind: Kind, name: &str) -> bool {
        let name = name.trim();
        match kind {
            Kind::Bone => self
                .bones()
                .is_some_and(|bones| bones.fault(name).is_some()),
            Kind::Clip => self.character.as_ref().is_some_and(|character| {
                !name.is_empty() && !character.clips.iter().any(|clip| clip == name)
            }),
            Kind::Scene => !project_path(name).is_ok_and(|path| path.is_file()),
            Kind::File(extension) => !project_path(&shipped::path_of(name, extension))
                .is_ok_and(|path| path.is_file() || shipped::text_of(&path).is_some()),
        }
    }
}

fn scenes(resources: &ResourceManager) -> Vec<String> {
    let registry = resources.state().resource_registry.clone();
    let registry = registry.lock();
    let paths = registry
        .inner()
        .values()
        .filter(|path| path.extension().is_some_and(|own| own == "rgs"));
    let mut scenes: Vec<_> = paths.map(|path| profiles::typed(path)).collect();
    scenes.sort();
    scenes
}

/// A file as a hit would name it: one in the usual folder needs neither that nor its extension.
pub fn short_name(file: &str) -> &str {
    let inside = file
        .strip_prefix(shipped::FOLDER)
        .and_then(|rest| rest.strip_prefix('/'));
    let stem = inside.and_then(|name| Some(name.rsplit_once('.')?.0));
    stem.filter(|stem| !stem.contains(['.', '/']))
        .unwrap_or(file)
}
