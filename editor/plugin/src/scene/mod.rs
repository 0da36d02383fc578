//! The scene panel: set-up in one step, what the viewport shows, and the checks.

mod character;
mod commands;
mod gizmos;
mod ground;
mod highlights;
mod listing;
mod model;
mod player;
mod probe;
mod set_up;

use crate::{
    edited::{Change, Edited},
    widgets::{self, Choice, Dock, Side, clicked, say, ui},
};
use fyrox::core::{log::Log, pool::Handle};
use fyrox_ui::{button::Button, message::UiMessage, text::Text};
use fyroxed_base::Editor;
use gizmos::Scope;
use highlights::Highlights;
use listing::{Listing, Subject};
use set_up::Step;

const HELP: &str = "Select a node, and choose a step.";

pub struct Panel {
    dock: Dock,
    steps: [(Handle<Button>, Step); 4],
    gizmos: Choice<Scope>,
    highlights: Highlights,
    check: Handle<Button>,
    status: Handle<Text>,
    listing: Listing,
    /// The list is behind the scene. It catches up once the panel is open.
    is_stale: bool,
    /// The status tells of a step whose command has yet to run.
    has_news: bool,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let ctx = &mut ui(editor).build_ctx();
        let steps = Step::ALL.map(|step| (widgets::button(ctx, step.name(), step.tip()), step));
        let gizmos = Choice::new(
            ctx,
            &[
                ("Of the selection", Scope::Selected),
                ("Of the whole scene", Scope::All),
                ("None", Scope::Off),
            ],
        );
        let check = widgets::button(
            ctx,
            "Check the scene",
            "Lists mistakes. Click one to select its node.",
        );
        let (highlights, status, listing) = (
            Highlights::new(ctx),
            widgets::label(ctx, HELP),
            Listing::new(ctx),
        );
        let head = [
            widgets::row(ctx, &[steps[0].0.to_base(), steps[1].0.to_base()]),
            widgets::row(ctx, &[steps[2].0.to_base(), steps[3].0.to_base()]),
            widgets::named(
                ctx,
                "Gizmos",
                "Whose zones, ranges, rooms, weight classes and limbs are drawn.",
                gizmos.widget,
            ),
            highlights.widget,
            check.to_base(),
            status.to_base(),
        ];
        let head = widgets::column(ctx, &head);
        let content = widgets::head_and_body(ctx, head, listing.widget.to_base());
        Self {
            dock: Dock::new(editor, "Knockabout Scene", Side::Left, content),
            steps,
            gizmos,
            highlights,
            check,
            status,
            listing,
            is_stale: false,
            has_news: false,
        }
    }

    pub fn is_probing(&self) -> bool {
        self.highlights.is_probing()
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        self.dock.handle(message, editor);
        self.gizmos.handle(message);
        self.highlights.handle(message, editor);
        self.listing.handle(message, editor);
        if clicked(message, self.check) {
            (self.listing.subject, self.is_stale) = (Subject::findings(editor), true);
        } else if let Some(&(_, step)) = self.steps.iter().find(|step| clicked(message, step.0)) {
            let said = step.take(editor).unwrap_or_else(|fault| fault);
            Log::info(format!("{}: {said}", step.name()));
            say(ui(editor), self.status, said);
            self.listing.subject = match step {
                Step::HitReact => Subject::Roles(Handle::NONE),
                _ => Subject::Nothing,
            };
            (self.is_stale, self.has_news) = (true, true);
        }
    }

    fn update_listing(&mut self, editor: &mut Editor, change: Change) {
        if change == Change::Scene {
            self.listing.subject = Subject::Nothing;
        }
        if !std::mem::take(&mut self.has_news) && change >= Change::Contents {
            say(ui(editor), self.status, HELP);
        }
        let follows_selection = matches!(self.listing.subject, Subject::Roles(_));
        self.is_stale |= change >= Change::Contents || (follows_selection && change > Change::None);
        if self.is_stale && self.dock.is_open(editor) {
            self.is_stale = false;
            let count = self.listing.refresh(editor);
            if let Subject::Findings(_) = self.listing.subject {
                let said = match count {
                    _ if Edited::of(editor).is_none() => "Open a scene first.".into(),
                    0 => "No mistakes found.".into(),
                    _ => format!("Findings: {count}. Click one to select its node."),
                };
                say(ui(editor), self.status, said);
            }
        }
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change) {
        self.update_listing(editor, change);
        let drawn = Edited::of(editor)
            .map(|edited| (edited.tab.scene, gizmos::draw(&edited, self.gizmos.value())));
        let (scene, lines) = drawn.unzip();
        let mut lines = lines.unwrap_or_default();
        self.highlights.update(editor, change, &mut lines);
        if let Some(scene) = scene {
            editor.engine.scenes[scene]
                .drawing_context
                .lines
                .append(&mut lines.lines);
        }
    }
}
