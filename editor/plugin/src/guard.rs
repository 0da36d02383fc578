//! Takes back an edit in the stock Inspector that cannot stand, and says why. Its number fields let
//! NaN through, and know no range inside an option.

use crate::{
    edited::{self, Edited},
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
use knockabout_check::{Severity, out_of_range};
use std::mem::take;

type Faults = Vec<(Severity, String)>;

pub struct Guard {
    /// At the foot of the Inspector.
    reason: Handle<Text>,
    /// The faults that each selected node had before this tick's commands, which are not their doing.
    before: Vec<(Handle<Node>, Faults)>,
    /// How many of those commands have run since the first edit. Clicking another node commits a
    /// number and changes the selection, in either order.
    steps: usize,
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
            before: Vec::new(),
            steps: 0,
            is_undoing: false,
        }
    }

    pub fn before_message(&mut self, message: &Message, editor: &mut Editor) {
        let edits = edited::edits(message, editor);
        if edits && !self.is_undoing {
            widgets::say(ui(editor), self.reason, "");
        }
        if !matches!(
            message,
            Message::DoCommand(_) | Message::RedoCurrentSceneCommand
        ) {
            return;
        }
        self.steps += usize::from(edits || self.steps > 0);
        let Some(edited) = Edited::of(editor) else {
            return;
        };
        for &handle in edited.selected {
            if let Ok(node) = edited.graph.try_get_node(handle)
                && self.before.iter().all(|known| known.0 != handle)
            {
                self.before.push((handle, out_of_range(node)));
            }
        }
    }

    pub fn end_tick(&mut self) {
        self.is_undoing = false;
    }

    pub fn explain(&mut self, editor: &mut Editor, fault: &str) {
        let reason = format!("Not changed: {fault}");
        Log::warn(&reason);
        widgets::say(ui(editor), self.reason, reason);
        self.is_undoing = true;
    }

    pub fn after_commands(&mut self, editor: &mut Editor) {
        let (before, steps) = (take(&mut self.before), take(&mut self.steps));
        let new_fault = |(node, old): (Handle<Node>, Faults)| {
            let node = Edited::of(editor)?.graph.try_get_node(node).ok()?;
            let (_, fault) = out_of_range(node)
                .into_iter()
                .find(|fault| !old.contains(fault))?;
            Some(format!("\"{}\": {fault}", node.name()))
        };
        if steps > 0
            && let Some(fault) = before.into_iter().find_map(new_fault)
        {
            self.explain(editor, &fault);
            for _ in 0..steps {
                editor.message_sender.send(Message::UndoCurrentSceneCommand);
            }
        }
    }
}
