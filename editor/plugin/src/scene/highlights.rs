//! The game's own outline in the viewport: its controls, and which props get it.

use super::probe::{Probe, Tool};
use crate::{
    edited::{Change, Edited},
    widgets::{self, Choice, say, ui},
};
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{debug::SceneDrawingContext, node::Node},
};
use fyrox_ui::{BuildContext, UiNode, message::UiMessage, text::Text, widget::WidgetMessage};
use fyroxed_base::Editor;
use knockabout_support::scene::space::{Frame, Pose, is_under};
use whalium::{Highlight, OutlinePreview, Whalium};

#[derive(Clone, Copy, PartialEq)]
enum Lit {
    Off,
    Selected,
    All,
    Probed(Tool),
}

/// A script that is lit: its node, its place among that node's, and its state.
type Shown = (Handle<Node>, usize, Highlight);

pub struct Highlights {
    pub widget: Handle<UiNode>,
    lit: Choice<Lit>,
    state: Choice<Highlight>,
    is_pinned: Choice<bool>,
    /// The rows of `state` and `is_pinned`, of which one is shown.
    rows: [Handle<UiNode>; 2],
    summary: Handle<Text>,
    said: String,
    probe: Option<Probe>,
    pose: Pose,
    outlines: Option<OutlinePreview>,
}

impl Highlights {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let lit = Choice::new(
            ctx,
            &[
                ("No props", Lit::Off),
                ("Selected props", Lit::Selected),
                ("All props", Lit::All),
                ("What a glove lights", Lit::Probed(Tool::Glove)),
                ("What a pearl lights", Lit::Probed(Tool::Pearl)),
            ],
        );
        let state = Choice::new(
            ctx,
            &[
                ("In range", Highlight::InRange),
                ("Aimed at", Highlight::Aimed),
                ("Held", Highlight::Held),
            ],
        );
        let is_pinned = Choice::new(
            ctx,
            &[("Follows the camera", false), ("Stays where it is", true)],
        );
        let first = widgets::named(
            ctx,
            "Highlight",
            "Which props get the game's own outline.",
            lit.widget,
        );
        let rows = [
            widgets::named(
                ctx,
                "State",
                "The state that the outline is shown in.",
                state.widget,
            ),
            widgets::named(
                ctx,
                "Probe",
                "Leave it where it is to look at it from elsewhere.",
                is_pinned.widget,
            ),
        ];
        ctx[rows[1]].set_visibility(false);
        let summary = widgets::label(ctx, "");
        ctx[summary].set_visibility(false);
        Self {
            widget: widgets::column(ctx, &[first, rows[0], rows[1], summary.to_base()]),
            lit,
            state,
            is_pinned,
            rows,
            summary,
            said: String::new(),
            probe: None,
            pose: Pose::identity(),
            outlines: None,
        }
    }

    pub fn is_probing(&self) -> bool {
        self.probe.is_some()
    }

    fn tool(&self) -> Option<Tool> {
        match self.lit.value() {
            Lit::Probed(tool) => Some(tool),
            _ => None,
        }
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        self.state.handle(message);
        self.is_pinned.handle(message);
        if self.lit.handle(message) {
            let probes = self.tool().is_some();
            ui(editor).send(self.rows[0], WidgetMessage::Visibility(!probes));
            ui(editor).send(self.rows[1], WidgetMessage::Visibility(probes));
        }
    }

    /// Runs the probe, if one is chosen. Returns what it lights, and what to say of that.
    fn probe(
        &mut self,
        editor: &mut Editor,
        change: Change,
        lines: &mut SceneDrawingContext,
    ) -> Option<(Vec<Shown>, String)> {
        let tool = self.tool();
        if let Some(stale) = self
            .probe
            .take_if(|probe| change >= Change::Contents || Some(probe.tool) != tool)
        {
            stale.remove(&mut editor.engine);
        }
        let (tool, edited) = (tool?, Edited::of(editor)?);
        if !self.is_pinned.value() {
            self.pose =
                Frame::of(edited.graph, edited.tab.camera_controller.camera.to_base()).pose();
        }
        if self.probe.is_none() {
            let (probe, scene) = Probe::copy(&edited, tool);
            self.probe = Some(probe.start(scene, &mut editor.engine));
        }
        let probe = self.probe.as_ref()?;
        if !probe.aim(&mut editor.engine, &self.pose, lines) {
            return Some((
                Vec::new(),
                "A pearl thrown from here hits nothing. Look at a collider.".into(),
            ));
        }
        let (lit, graph) = (probe.lit(&editor.engine), Edited::of(editor)?.graph);
        let aimed = lit.iter().find(|shown| shown.2 == Highlight::Aimed);
        let aimed = aimed.map(|shown| format!(" It would take \"{}\".", graph[shown.0].name()));
        let said = format!("Props lit: {}.{}", lit.len(), aimed.unwrap_or_default());
        Some((lit, said))
    }

    fn chosen(&self, edited: &Edited) -> Vec<Shown> {
        let (graph, lit) = (edited.graph, self.lit.value());
        if !matches!(lit, Lit::Selected | Lit::All) {
            return Vec::new();
        }
        let is_chosen = |prop| {
            let related =
                |&node: &Handle<Node>| is_under(graph, prop, node) || is_under(graph, node, prop);
            lit == Lit::All || edited.selected.iter().any(related)
        };
        let mut shown = Vec::new();
        for (prop, node) in graph.traverse_iter(edited.tab.scene_content_root) {
            let scripts = node.try_get_scripts::<Whalium>().enumerate();
            let lit = scripts.filter(|(_, script)| script.moveability.answers() && is_chosen(prop));
            shown.extend(lit.map(|(index, _)| (prop, index, self.state.value())));
        }
        shown
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change, lines: &mut SceneDrawingContext) {
        if self.outlines.is_none() {
            self.outlines = OutlinePreview::new(&mut editor.engine.graphics_context);
        }
        let (probed, said) = self.probe(editor, change, lines).unzip();
        let said = said.unwrap_or_default();
        if said != self.said {
            say(ui(editor), self.summary, &said);
            self.said = said;
        }
        let Some(edited) = Edited::of(editor) else {
            return;
        };
        let lit = probed.unwrap_or_else(|| self.chosen(&edited));
        if let Some(selection) = editor.highlighter.as_ref().filter(|_| !lit.is_empty()) {
            // The editor's own outline would cover ours.
            selection.borrow_mut().nodes_to_highlight.clear();
        }
        let scripts = lit.into_iter().filter_map(|(node, index, state)| {
            let script = edited
                .graph
                .try_get_node(node)
                .ok()?
                .try_get_scripts()
                .nth(index)?;
            Some((script, node, state))
        });
        if let Some(outlines) = &self.outlines {
            outlines.show(edited.tab.scene, edited.graph, scripts);
        }
    }
}
