//! The Knockabout window: four pages, and the preview beside the two that change it.

mod dock;

use crate::{
    character,
    edited::Change,
    findings,
    pickers::Known,
    preview::{Preview, Showing},
    profiles, props,
    widgets::{self, clicked, ui},
};
use dock::{Breadth, Dock};
use fyrox::core::pool::Handle;
use fyrox_ui::{
    UiNode,
    button::Button,
    decorator::DecoratorMessage,
    grid::{Column, Grid, GridBuilder, GridMessage, Row},
    message::UiMessage,
    widget::{WidgetBuilder, WidgetMessage},
};
use fyroxed_base::Editor;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Character,
    Profiles,
    Props,
    Findings,
}

const PAGES: [(Page, &str, &str); 4] = [
    (
        Page::Character,
        "Character",
        "Set a character up, and shape its ragdoll.",
    ),
    (Page::Profiles, "Profiles", "Tune how it reacts to a hit."),
    (
        Page::Props,
        "Props",
        "Make props, doors and drawers, and see what the scripts reach.",
    ),
    (Page::Findings, "Findings", "Check the scene for mistakes."),
];

const SETTLING_TICKS: u8 = 8;

pub struct Window {
    dock: Dock,
    tabs: [Handle<Button>; 4],
    body: Handle<Grid>,
    page: Page,
    /// The page that the widgets show, and its width beside the preview in pixels.
    laid_out: Option<(Page, Option<f32>)>,
    /// The editor sleeps two ticks after its last input, which is too soon for a new layout to settle.
    wakeful_ticks: u8,
    character: character::Page,
    pub profiles: profiles::Page,
    props: props::Page,
    findings: findings::Page,
    preview: Preview,
}

impl Window {
    pub fn new(editor: &mut Editor) -> Self {
        let preview = Preview::new(editor);
        let ctx = &mut ui(editor).build_ctx();
        let tabs = PAGES.map(|(_, name, tip)| widgets::button(ctx, name, tip));
        let (character, profiles) = (character::Page::new(ctx), profiles::Page::new(ctx));
        let (props, findings) = (props::Page::new(ctx), findings::Page::new(ctx));
        ctx[preview.widget].set_column(1);
        let pages = [
            character.widget,
            profiles.widget,
            props.widget,
            findings.widget,
        ];
        let body = GridBuilder::new(
            WidgetBuilder::new()
                .with_children(pages)
                .with_child(preview.widget),
        )
        .add_row(Row::stretch())
        .add_columns(vec![Column::stretch(); 2])
        .build(ctx);
        let head = widgets::row(ctx, &tabs.map(Handle::to_base));
        let content = widgets::head_and_body(ctx, head, body.to_base());
        Self {
            dock: Dock::new(editor, content),
            tabs,
            body,
            page: Page::Character,
            laid_out: None,
            wakeful_ticks: 0,
            character,
            profiles,
            props,
            findings,
            preview,
        }
    }

    pub fn widget(&self) -> Handle<UiNode> {
        self.dock.window.to_base()
    }

    /// Whether the editor must go on ticking with no input.
    pub fn is_busy(&self) -> bool {
        self.wakeful_ticks > 0 || self.preview.is_running() || self.props.is_probing()
    }

    pub fn remember_place(&self, editor: &mut Editor) {
        self.dock.remember(editor);
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        if matches!(
            message.data(),
            Some(WidgetMessage::MouseUp { .. } | WidgetMessage::KeyUp(_))
        ) {
            self.wakeful_ticks = SETTLING_TICKS;
        }
        self.dock.handle(message, editor);
        if let Some(tab) = self.tabs.iter().position(|&tab| clicked(message, tab)) {
            self.page = PAGES[tab].0;
        }
        self.character.handle(message, editor, &mut self.preview);
        self.props.handle(message, editor);
        self.findings.handle(message, editor);
        if self.profiles.handle(message, editor) {
            self.page = Page::Profiles;
            self.dock.open(editor);
        }
        if let Some(pointer) = self.preview.handle(message, editor) {
            let is_taken = self.preview.lens().is_some_and(|lens| match self.page {
                Page::Character => self.character.point(pointer, &lens, editor),
                _ => self.profiles.point(pointer, &lens),
            });
            if !is_taken {
                self.preview.point(pointer, editor);
            }
        }
    }

    fn lay_out(&mut self, editor: &Editor, breadth: Breadth) {
        let ui = editor.engine.user_interfaces.first();
        let width = (0.48 * ui[self.body].actual_local_size().x)
            .clamp(300.0, 420.0)
            .round();
        let now = (self.page, (breadth == Breadth::Wide).then_some(width));
        if self.laid_out.replace(now) == Some(now) {
            return;
        }
        let pages = [
            self.character.widget,
            self.profiles.widget,
            self.props.widget,
            self.findings.widget,
        ];
        for ((page, ..), (tab, widget)) in PAGES.into_iter().zip(self.tabs.into_iter().zip(pages)) {
            ui.send(
                *ui[tab].decorator,
                DecoratorMessage::Select(page == self.page),
            );
            widgets::show(ui, widget, page == self.page);
        }
        widgets::show(ui, self.preview.widget, now.1.is_some());
        let columns = now
            .1
            .map_or([Column::stretch(), Column::strict(0.0)], |width| {
                [Column::strict(width), Column::stretch()]
            });
        ui.send(self.body, GridMessage::Columns(columns.into()));
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change, known: &Known) {
        let page = self.dock.is_open(editor).then_some(self.page);
        let breadth = match self.page {
            Page::Character | Page::Profiles if known.character.is_some() => Breadth::Wide,
            _ => Breadth::Narrow,
        };
        if page.is_some() {
            self.dock.fit(editor, breadth);
        }
        self.lay_out(editor, breadth);
        self.wakeful_ticks = if change > Change::None {
            SETTLING_TICKS
        } else {
            self.wakeful_ticks.saturating_sub(1)
        };
        self.character
            .update(editor, change, known, page == Some(Page::Character));
        self.profiles
            .update(editor, change, known, page == Some(Page::Profiles));
        self.props.update(editor, change);
        self.findings
            .update(editor, change, page == Some(Page::Findings));

        let showing = match page.filter(|_| breadth == Breadth::Wide) {
            Some(Page::Character) if self.preview.is_on_trial() => Showing::Trial,
            Some(Page::Character) => Showing::Still(self.character.view()),
            Some(_) => self.profiles.showing(),
            None => Showing::Nothing,
        };
        self.preview.update(editor, change, known, showing);
        let marks = self.preview.lens().map(|lens| match self.page {
            Page::Character => self.character.marks(&lens),
            _ => self.profiles.marks(&lens),
        });
        self.preview.draw(editor, marks.unwrap_or_default());
        if let Some(turn) = self.preview.turn() {
            self.profiles.show_turn(editor, turn);
        }
    }
}
