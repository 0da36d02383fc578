//! The scene panel: set-up in one step, what the viewport shows, and the checks.

mod commands;
mod gizmos;
mod highlights;
mod set_up;
pub mod view;

pub use commands::pop_script;

use crate::widgets::{self, Dock, Form, clicked, ui};
use fyrox::{
    core::{log::Log, pool::Handle},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use fyrox_ui::{
    border::BorderBuilder,
    button::Button,
    decorator::DecoratorBuilder,
    list_view::{ListView, ListViewBuilder, ListViewMessage},
    message::UiMessage,
    text::{Text, TextMessage},
};
use fyroxed_base::{Editor, message::Message, scene::GameScene};
use knockabout_check::{Finding, Severity, scripts};
use set_up::Step;
use view::View;
use whalium::OutlinePreview;

/// The scene in the current tab.
pub struct Edited<'a> {
    pub tab: &'a GameScene,
    pub graph: &'a Graph,
    pub selected: &'a [Handle<Node>],
}

impl<'a> Edited<'a> {
    pub fn of(editor: &'a Editor) -> Option<Self> {
        let entry = editor.scenes.current_scene_entry_ref();
        let tab = entry.controller.downcast_ref::<GameScene>()?;
        Some(Self {
            tab,
            graph: &editor.engine.scenes[tab.scene].graph,
            selected: entry
                .selection
                .as_graph()
                .map_or(&[], |selection| selection.nodes()),
        })
    }

    /// The node with the HitReact script that is selected, or is above or else below the selection.
    pub fn character(&self) -> Option<Handle<Node>> {
        let selected = self
            .selected
            .iter()
            .copied()
            .find(|&node| self.graph.is_valid_handle(node))?;
        let mut near = knockabout_support::space::lineage(self.graph, selected)
            .chain(self.graph.traverse_handle_iter(selected));
        near.find(|&node| self.graph[node].has_script::<hit_react::HitReact>())
    }
}

pub struct Panel {
    dock: Dock,
    steps: [(Handle<Button>, Step); 3],
    view: View,
    form: Form,
    check: Handle<Button>,
    status: Handle<Text>,
    list: Handle<ListView>,
    findings: Vec<Finding>,
    outlines: Option<OutlinePreview>,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let view = View::default();
        let form = Form::new(editor, &view);
        let ctx = &mut ui(editor).build_ctx();
        let steps = Step::ALL.map(|step| (widgets::button(ctx, step.name(), step.tip()), step));
        let check = widgets::button(
            ctx,
            "Check the scene",
            "Lists mistakes. Click one to select its node.",
        );
        let status = widgets::label(ctx, "Select a node, and choose a step.");
        let list = ListViewBuilder::new(widgets::spaced()).build(ctx);
        let buttons = widgets::row(ctx, &steps.map(|step| step.0.to_base()));
        let head = widgets::column(
            ctx,
            &[buttons, form.0.to_base(), check.to_base(), status.to_base()],
        );
        let content = widgets::head_and_body(ctx, head, list.to_base());
        let dock = Dock::new(
            editor,
            "Knockabout Scene",
            [10.0, 230.0, 420.0, 440.0],
            content,
        );
        Self {
            dock,
            steps,
            view,
            form,
            check,
            status,
            list,
            findings: Vec::new(),
            outlines: None,
        }
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        self.dock.handle(message, editor);
        if self.form.handle(message, &mut self.view) {
            self.form.show(editor, &self.view);
        } else if clicked(message, self.check) {
            self.run_checks(editor);
        } else if let Some(ListViewMessage::Selection(rows)) = message.data_from(self.list) {
            let node = rows
                .first()
                .and_then(|&row| self.findings.get(row))
                .map(|finding| finding.node);
            if let Some(node) = node.filter(|&node| {
                Edited::of(editor).is_some_and(|edited| edited.graph.is_valid_handle(node))
            }) {
                editor.message_sender.send(Message::SelectObject {
                    handle: node.into(),
                });
            }
        } else if let Some(&(_, step)) = self.steps.iter().find(|step| clicked(message, step.0)) {
            let said = step.take(editor).unwrap_or_else(|fault| fault);
            Log::info(format!("{}: {said}", step.name()));
            ui(editor).send(self.status, TextMessage::Text(said));
        }
    }

    fn run_checks(&mut self, editor: &mut Editor) {
        let Some(edited) = Edited::of(editor) else {
            return ui(editor).send(self.status, TextMessage::Text("Open a scene first.".into()));
        };
        let file = editor.scenes.current_scene_entry_ref().path.as_ref();
        let stored = file.and_then(|file| scripts::stored(&std::fs::read(file).ok()?).ok());
        let known = editor
            .engine
            .serialization_context
            .script_constructors
            .map();
        let dropped = stored
            .iter()
            .flatten()
            .filter(|script| !known.contains_key(&script.id));
        self.findings = dropped
            .map(|script| script.dropped(Severity::Error))
            .collect();
        drop(known);
        self.findings.extend(knockabout_check::scene(
            edited.graph,
            edited.tab.scene_content_root,
            &editor.engine.resource_manager,
        ));

        let ui = ui(editor);
        let rows = self.findings.iter().map(|finding| {
            let ctx = &mut ui.build_ctx();
            let text = widgets::label(ctx, &format!("{}: {}", finding.severity, finding.message));
            DecoratorBuilder::new(BorderBuilder::new(widgets::spaced().with_child(text)))
                .build(ctx)
                .to_base()
        });
        let rows = rows.collect();
        ui.send_sync(self.list, ListViewMessage::Selection(Vec::new()));
        ui.send(self.list, ListViewMessage::Items(rows));
        ui.send(
            self.status,
            TextMessage::Text(format!("Findings: {}", self.findings.len())),
        );
    }

    pub fn update(&mut self, editor: &mut Editor) {
        if self.outlines.is_none() {
            self.outlines = OutlinePreview::new(&mut editor.engine.graphics_context);
        }
        let Some(edited) = Edited::of(editor) else {
            return;
        };
        let mut lines = gizmos::draw(&edited, self.view.gizmos);
        let lit = highlights::lit(&edited, &self.view, &mut lines);
        if let Some(outlines) = &self.outlines {
            outlines.show(edited.tab.scene, edited.graph, lit.iter().copied());
        }
        let (scene, any_lit) = (edited.tab.scene, !lit.is_empty());
        if let Some(selection) = editor.highlighter.as_ref().filter(|_| any_lit) {
            // The editor's own outline would cover ours.
            selection.borrow_mut().nodes_to_highlight.clear();
        }
        editor.engine.scenes[scene]
            .drawing_context
            .lines
            .append(&mut lines.lines);
    }
}
