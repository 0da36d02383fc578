//! Takes back an edit in the stock Inspector that cannot stand, and says why. Its number fields let
//! NaN through, and know no range inside an option.

use crate::{
    edited::Edited,
    widgets::{self, ui},
};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::node::Node,
};
use fyrox_ui::{
    grid::{Grid, GridMessage, Row},
    text::Text,
    widget::WidgetMessage,
};
use fyroxed_base::{Editor, message::Message, plugins::inspector::InspectorPlugin};
use knockabout_check::out_of_range;

pub struct Guard {
    /// At the foot of the Inspector.
    reason: Handle<Text>,
    /// The faults that each selected node had before the command, which are not its doing.
    before: Option<Vec<(Handle<Node>, Vec<String>)>>,
    /// The reason stays through the undo that it caused, and the field's echo of that.
    is_undoing: bool,
}

impl Guard {
    pub fn new(editor: &mut Editor) -> Self {
        let footer = editor.plugins.get::<InspectorPlugin>().footer;
        let ui = ui(editor);
        let (reason, grid) = (widgets::warning(&mut ui.build_ctx()), ui[footer].parent());
        // In a row of its own: the head scrolls out of sight, and an asset's preview fills the footer.
        if let Some(mut rows) = ui[grid]
            .cast::<Grid>()
            .map(|grid| grid.rows.borrow().clone())
        {
            ui[reason].set_row(rows.len());
            rows.push(Row::auto());
            ui.send(grid, GridMessage::Rows(rows));
            ui.send(reason, WidgetMessage::LinkWith(grid));
        }
        Self {
            reason,
            before: None,
            is_undoing: false,
        }
    }

    pub fn before_command(&mut self, editor: &mut Editor, is_undo: bool) {
        if !self.is_undoing {
            widgets::say(ui(editor), self.reason, "");
        }
        let before = Edited::of(editor).map(|edited| {
            let faults = |&node| Some((node, out_of_range(edited.graph.try_get_node(node).ok()?)));
            edited.selected.iter().filter_map(faults).collect()
        });
        self.before = (!is_undo).then(|| before.unwrap_or_default());
    }

    pub fn end_tick(&mut self) {
        self.is_undoing = false;
    }

    /// `refused` is the reason why the command cannot stand in a file, if there is one.
    pub fn after_commands(&mut self, editor: &mut Editor, refused: Option<String>) {
        let Some(before) = self.before.take() else {
            return;
        };
        let new_fault = |(node, old): (Handle<Node>, Vec<String>)| {
            let node = Edited::of(editor)?.graph.try_get_node(node).ok()?;
            let fault = out_of_range(node)
                .into_iter()
                .find(|fault| !old.contains(fault))?;
            Some(format!("\"{}\": {fault}", node.name()))
        };
        if let Some(fault) = refused.or_else(|| before.into_iter().find_map(new_fault)) {
            let reason = format!("Not changed: {fault}");
            Log::warn(&reason);
            widgets::say(ui(editor), self.reason, reason);
            editor.message_sender.send(Message::UndoCurrentSceneCommand);
            self.is_undoing = true;
        }
    }
}
