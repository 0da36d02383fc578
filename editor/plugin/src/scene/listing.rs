//! The list at the foot of the scene panel: the findings of the checks, or a character's roles. It
//! follows the scene, and a click on a row selects its node.

use crate::{
    edited::Edited,
    widgets::{self, ALARM, ui},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyrox_ui::{
    BuildContext,
    border::BorderBuilder,
    brush::Brush,
    decorator::DecoratorBuilder,
    list_view::{ListView, ListViewBuilder, ListViewMessage},
    message::UiMessage,
};
use fyroxed_base::{Editor, message::Message};
use hit_react::rig;
use knockabout_check::{Finding, Severity, scripts};

/// What is listed.
#[derive(Default)]
pub enum Subject {
    #[default]
    Nothing,
    /// Those of the selected character, or else of the one whose roles were listed last.
    Roles(Handle<Node>),
    /// Holds the scripts that were dropped when the file was loaded.
    Findings(Vec<Finding>),
}

impl Subject {
    pub fn findings(editor: &Editor) -> Self {
        let entry = editor.scenes.current_scene_entry_ref();
        let file = entry.path.as_ref();
        let stored = file.and_then(|file| scripts::stored(&std::fs::read(file).ok()?).ok());
        let known = editor
            .engine
            .serialization_context
            .script_constructors
            .map();
        let (stored, edited) = (stored.unwrap_or_default(), Edited::of(editor));
        let is_known = |script: &scripts::Stored| known.contains_key(&script.id);
        let unknown = stored.iter().filter(|script| !is_known(script));
        let unknown = unknown.map(|script| (script, script.dropped(Severity::Error)));
        // After an edit, a script may be missing because it was removed.
        let as_loaded = edited.as_ref().filter(|_| !entry.has_unsaved_changes);
        let unread = as_loaded.map(|edited| scripts::unread(&stored, edited.graph, is_known));
        let dropped = unknown.chain(unread.into_iter().flatten());
        let finding = |(script, finding): (&scripts::Stored, _)| {
            let node = edited
                .as_ref()
                .map(|edited| edited.graph.find_handle_by_name_from_root(&script.node));
            Finding {
                node: node.unwrap_or_default(),
                ..finding
            }
        };
        Self::Findings(dropped.map(finding).collect())
    }
}

#[derive(PartialEq)]
struct Row {
    text: String,
    is_error: bool,
    node: Handle<Node>,
}

pub struct Listing {
    pub widget: Handle<ListView>,
    pub subject: Subject,
    rows: Vec<Row>,
}

impl Listing {
    pub fn new(ctx: &mut BuildContext) -> Self {
        Self {
            widget: ListViewBuilder::new(widgets::spaced()).build(ctx),
            subject: Subject::Nothing,
            rows: Vec::new(),
        }
    }

    pub fn handle(&self, message: &UiMessage, editor: &Editor) {
        if let Some(ListViewMessage::Selection(rows)) = message.data_from(self.widget)
            && let Some(row) = rows.first().and_then(|&row| self.rows.get(row))
            && Edited::of(editor).is_some_and(|edited| edited.graph.is_valid_handle(row.node))
        {
            editor.message_sender.send(Message::SelectObject {
                handle: row.node.into(),
            });
        }
    }

    fn rows(&mut self, editor: &Editor) -> Option<Vec<Row>> {
        let edited = Edited::of(editor)?;
        let graph = edited.graph;
        match &mut self.subject {
            Subject::Nothing => None,
            Subject::Roles(last) => {
                let (node, script) = edited.character(*last)?;
                *last = node;
                let roles = rig::find_roles(graph, node, script).ok()?.into_iter();
                let row = |entry: hit_react::RoleBone| Row {
                    text: format!("{}: {}", entry.role, graph[entry.bone].name()),
                    is_error: false,
                    node: entry.bone,
                };
                Some(roles.map(row).collect())
            }
            Subject::Findings(dropped) => {
                let found = knockabout_check::scene(
                    graph,
                    edited.tab.scene_content_root,
                    &editor.engine.resource_manager,
                );
                let row = |finding: &Finding| Row {
                    text: format!("{}: {}", finding.severity, finding.message),
                    is_error: finding.severity == Severity::Error,
                    node: finding.node,
                };
                Some(dropped.iter().chain(&found).map(row).collect())
            }
        }
    }

    /// Lists its subject as it is now, and returns the number of rows.
    pub fn refresh(&mut self, editor: &mut Editor) -> usize {
        let rows = self.rows(editor).unwrap_or_default();
        if rows != self.rows {
            let ui = ui(editor);
            let item = |row: &Row| {
                let ctx = &mut ui.build_ctx();
                let text = widgets::label(ctx, &row.text);
                if row.is_error {
                    ctx[text].set_foreground(Brush::Solid(ALARM));
                }
                let border = BorderBuilder::new(widgets::spaced().with_child(text));
                DecoratorBuilder::new(border).build(ctx).to_base()
            };
            let items = rows.iter().map(item).collect();
            ui.send_sync(self.widget, ListViewMessage::Selection(Vec::new()));
            ui.send(self.widget, ListViewMessage::Items(items));
            self.rows = rows;
        }
        self.rows.len()
    }
}
