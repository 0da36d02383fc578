//! The Findings page. Its list follows the scene, and a click on a row selects its node.

use crate::{
    edited::{Change, Edited},
    widgets::{self, List, ListRow, clicked, say, ui},
};
use fyrox::{core::pool::Handle, graph::SceneGraph, scene::node::Node};
use fyrox_ui::{BuildContext, UiNode, button::Button, message::UiMessage, text::Text};
use fyroxed_base::{Editor, message::Message};
use knockabout_check::{Finding, Severity, scripts};

const HELP: &str = "Once checked, the list follows your edits.";

/// The scripts that were dropped when the scene's file was loaded.
fn dropped_scripts(editor: &Editor) -> Vec<Finding> {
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
    dropped.map(finding).collect()
}

pub struct Page {
    pub widget: Handle<UiNode>,
    check: Handle<Button>,
    status: Handle<Text>,
    list: List<Handle<Node>>,
    /// `None` until this scene has been checked.
    dropped: Option<Vec<Finding>>,
    /// The list is behind the scene. It catches up once the page is shown.
    is_stale: bool,
}

impl Page {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let check = widgets::button(
            ctx,
            "Check the scene",
            "Lists mistakes. Click one to select its node.",
        );
        let (status, list) = (widgets::label(ctx, HELP), List::new(ctx));
        let head = widgets::column(ctx, &[check.to_base(), status.to_base()]);
        Self {
            widget: widgets::head_and_body(ctx, head, list.widget.to_base()),
            check,
            status,
            list,
            dropped: None,
            is_stale: false,
        }
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &Editor) {
        if clicked(message, self.check) {
            (self.dropped, self.is_stale) = (Some(dropped_scripts(editor)), true);
        } else if let Some(&node) = self.list.clicked(message)
            && Edited::of(editor).is_some_and(|edited| edited.graph.is_valid_handle(node))
        {
            editor.message_sender.send(Message::SelectObject {
                handle: node.into(),
            });
        }
    }

    fn rows(&self, editor: &Editor) -> Result<Vec<ListRow<Handle<Node>>>, &'static str> {
        let dropped = self.dropped.as_ref().ok_or(HELP)?;
        let edited = Edited::of(editor).ok_or("Open a scene first.")?;
        let resources = &editor.engine.resource_manager;
        let found = knockabout_check::scene(edited.graph, edited.tab.scene_content_root, resources);
        let row = |finding: &Finding| ListRow {
            text: format!("{}: {}", finding.severity, finding.message),
            is_alarming: finding.severity == Severity::Error,
            value: finding.node,
        };
        Ok(dropped.iter().chain(&found).map(row).collect())
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change, is_shown: bool) {
        self.dropped.take_if(|_| change == Change::Scene);
        self.is_stale |= change >= Change::Contents;
        if is_shown && std::mem::take(&mut self.is_stale) {
            let rows = self.rows(editor);
            let said = match rows.as_ref().map(Vec::len) {
                Err(&why) => why.into(),
                Ok(0) => "No mistakes found.".into(),
                Ok(count) => format!("Findings: {count}. Click one to select its node."),
            };
            say(ui(editor), self.status, said);
            self.list.show(ui(editor), rows.unwrap_or_default());
        }
    }
}
