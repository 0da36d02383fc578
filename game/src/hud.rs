//! The crosshair, and a line that says what the buttons do now.

use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    gui::{
        HorizontalAlignment, Thickness, UserInterface, VerticalAlignment,
        brush::Brush,
        screen::ScreenBuilder,
        text::{Text, TextBuilder, TextMessage},
        widget::WidgetBuilder,
    },
};
use whalium::Glove;

const GOAL: &str = "Weigh the plate down to open the door";
const KEYS: &str =
    "WASD move  ·  Space jump  ·  Q pulling pearl  ·  E pushing pearl  ·  Esc frees the mouse";

#[derive(Debug, Default)]
pub struct Hud {
    goal: Handle<Text>,
    prompt: Handle<Text>,
    shown: (&'static str, &'static str, Option<usize>),
}

impl Hud {
    pub fn build() -> (Self, UserInterface) {
        let mut ui = UserInterface::new(Vector2::new(1280.0, 720.0));
        let mut line = |text: &str, size: f32, place, margin| {
            let widget = WidgetBuilder::new()
                .with_margin(Thickness::uniform(margin))
                .with_foreground(Brush::Solid(Color::WHITE).into());
            TextBuilder::new(widget)
                .with_text(text)
                .with_font_size(size.into())
                .with_shadow(true)
                .with_horizontal_text_alignment(HorizontalAlignment::Center)
                .with_vertical_text_alignment(place)
                .build(&mut ui.build_ctx())
        };
        let goal = line(GOAL, 24.0, VerticalAlignment::Top, 18.0);
        let prompt = line("", 22.0, VerticalAlignment::Bottom, 48.0);
        let fixed = [
            line("+", 26.0, VerticalAlignment::Center, 0.0),
            line(KEYS, 16.0, VerticalAlignment::Bottom, 16.0),
        ];
        let lines = [goal, prompt]
            .into_iter()
            .chain(fixed)
            .fold(WidgetBuilder::new(), WidgetBuilder::with_child);
        ScreenBuilder::new(lines).build(&mut ui.build_ctx());
        (
            Self {
                goal,
                prompt,
                shown: (GOAL, "", None),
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
                "Hold left button: throw  ·  F: drop  ·  R: turn  ·  Wheel: nearer, farther"
            }
            Some(glove) if glove.aimed().is_some() => {
                "Hold right button: pull  ·  Left button: push"
            }
            _ => "",
        };
        let goal = if solved {
            "Room solved. Now go and knock that robot over"
        } else {
            GOAL
        };
        let percent = glove
            .and_then(Glove::charge)
            .map(|charge| (charge * 10.0) as usize * 10);
        if std::mem::replace(&mut self.shown, (goal, prompt, percent)) != self.shown {
            ui.send(self.goal, TextMessage::Text(goal.into()));
            ui.send(
                self.prompt,
                TextMessage::Text(
                    percent.map_or(prompt.into(), |percent| format!("{prompt}: {percent}%")),
                ),
            );
        }
    }
}
