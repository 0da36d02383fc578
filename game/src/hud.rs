//! The crosshair, and a line that says what the buttons do now.

use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        BuildContext, HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        border::{Border, BorderBuilder},
        brush::Brush,
        grid::{Column, GridBuilder, Row},
        screen::ScreenBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::{WidgetBuilder, WidgetMessage},
    },
};
use whalium::Glove;

const GOAL: &str = "Weigh the plate down to open the door";
const KEYS: &str =
    "WASD: move     Space: jump     Q: pulling pearl     E: pushing pearl     Esc: free the mouse";
const PANEL: Color = Color::from_rgba(24, 28, 42, 215);

#[derive(Debug, Default)]
struct Label {
    panel: Handle<Border>,
    text: Handle<Text>,
}

#[derive(Debug, Default)]
pub struct Hud {
    goal: Label,
    prompt: Label,
    shown: (&'static str, &'static str, Option<usize>),
}

fn panel(widget: WidgetBuilder, place: VerticalAlignment, colour: Color) -> BorderBuilder {
    let widget = widget
        .with_horizontal_alignment(HorizontalAlignment::Center)
        .with_vertical_alignment(place);
    BorderBuilder::new(
        widget
            .with_background(Brush::Solid(colour).into())
            .with_foreground(Brush::Solid(PANEL).into()),
    )
    .with_corner_radius(4.0.into())
    .with_pad_by_corner_radius(false)
}

impl Label {
    fn build(
        ctx: &mut BuildContext,
        text: &str,
        size: f32,
        place: VerticalAlignment,
        margin: f32,
    ) -> Self {
        let padding = Thickness {
            left: 14.0,
            right: 14.0,
            top: 5.0,
            bottom: 5.0,
        };
        let widget = WidgetBuilder::new()
            .with_margin(padding)
            .with_foreground(Brush::Solid(Color::WHITE).into());
        let text = TextBuilder::new(widget)
            .with_text(text)
            .with_font_size(size.into())
            .build(ctx);
        // Text takes all the room that it is offered, except in a cell that fits itself.
        let fitted = GridBuilder::new(WidgetBuilder::new().with_child(text))
            .add_row(Row::auto())
            .add_column(Column::auto())
            .build(ctx);
        let widget = WidgetBuilder::new()
            .with_margin(Thickness::uniform(margin))
            .with_child(fitted);
        Self {
            panel: panel(widget, place, PANEL).build(ctx),
            text,
        }
    }

    fn show(&self, ui: &UserInterface, text: String) {
        ui.send(self.panel, WidgetMessage::Visibility(!text.is_empty()));
        ui.send(self.text, TextMessage::Text(text));
    }
}

impl Hud {
    pub fn build() -> (Self, UserInterface) {
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        let ctx = &mut ui.build_ctx();
        let goal = Label::build(ctx, GOAL, 22.0, VerticalAlignment::Top, 16.0);
        let prompt = Label::build(ctx, "", 20.0, VerticalAlignment::Bottom, 52.0);
        let keys = Label::build(ctx, KEYS, 16.0, VerticalAlignment::Bottom, 14.0);
        let dot = WidgetBuilder::new().with_width(8.0).with_height(8.0);
        let crosshair = panel(dot, VerticalAlignment::Center, Color::WHITE).build(ctx);
        let panels = [goal.panel, prompt.panel, keys.panel, crosshair];
        ScreenBuilder::new(
            panels
                .into_iter()
                .fold(WidgetBuilder::new(), WidgetBuilder::with_child),
        )
        .build(ctx);
        (
            Self {
                goal,
                prompt,
                shown: Default::default(),
            },
            ui,
        )
    }

    pub fn update(
        &mut self,
        ui: &UserInterface,
        glove: Option<&Glove>,
        captured: bool,
        solved: bool,
    ) {
        let prompt = match glove {
            _ if !captured => "Click to play",
            Some(glove) if glove.charge().is_some() => "Let go to throw",
            Some(glove) if glove.held().next().is_some() => {
                "Hold left button: throw     F: drop     R: turn     Wheel: nearer, farther"
            }
            Some(glove) if glove.aimed().is_some() => {
                "Hold right button: pull     Left button: push"
            }
            _ => "",
        };
        let goal = if solved {
            "Room solved. Can you knock the robot over?"
        } else {
            GOAL
        };
        let percent = glove
            .and_then(Glove::charge)
            .map(|charge| (charge * 10.0) as usize * 10);
        if std::mem::replace(&mut self.shown, (goal, prompt, percent)) != self.shown {
            self.goal.show(ui, goal.into());
            self.prompt.show(
                ui,
                percent.map_or(prompt.into(), |percent| format!("{prompt}: {percent}%")),
            );
        }
    }
}
