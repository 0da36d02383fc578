//! The lists and buttons over the picture, while it tries profiles.

use crate::{
    pickers::{Kind, Known},
    widgets::{self, Choice, Tick},
};
use fyrox::core::pool::Handle;
use fyrox_ui::{BuildContext, UiNode, UserInterface, button::Button};

/// Each pace, with the editor's ticks for each tick of the preview. 0 is never.
const PACES: [(&str, u32); 5] = [
    ("Full speed", 1),
    ("Half speed", 2),
    ("Quarter speed", 4),
    ("Tenth speed", 10),
    ("Paused", 0),
];
pub const SINGLE: Fire = Fire { hits: 1, every: 0 };
const FIRE: [(&str, Fire); 3] = [
    ("Single hit", SINGLE),
    ("Burst of five", Fire { hits: 5, every: 6 }),
    (
        "Repeat",
        Fire {
            hits: u32::MAX,
            every: 60,
        },
    ),
];

#[derive(Clone, Copy, PartialEq)]
pub struct Fire {
    pub hits: u32,
    /// In ticks of the preview.
    pub every: u32,
}

pub struct Controls {
    pub widget: Handle<UiNode>,
    /// An empty name is none.
    pub compared: Choice<String>,
    pub clip: Choice<String>,
    pub pace: Choice<u32>,
    pub fire: Choice<Fire>,
    /// Hit chest, Knock down, Restart and Step.
    pub buttons: [Handle<Button>; 4],
    pub tint: Tick,
}

impl Controls {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let compared = Choice::new(ctx, &[]).with_tip(
            ctx,
            "Compare: a second profile, on a twin that gets the same hits.",
        );
        let clip = Choice::new(ctx, &[]).with_tip(ctx, "Clip: the animation that plays.");
        let pace = Choice::new(ctx, &PACES).with_tip(ctx, "Speed: how fast the preview runs.");
        let fire = Choice::new(ctx, &FIRE)
            .with_tip(ctx, "Fire: one hit, five 0.1 s apart, or one each second.");
        let buttons = [
            ("Hit chest", "Hits the chest from where you look, at 4 m/s."),
            ("Knock down", "Fells the character, which then gets up."),
            (
                "Restart",
                "Stands the character up, and starts its clip again.",
            ),
            ("Step", "Pauses, and runs one tick."),
        ]
        .map(|(text, tip)| widgets::button(ctx, text, tip));
        let (cells, tint) = (
            buttons.map(Handle::to_base),
            Tick::new(ctx, "Tint", "Colours each limb by its weight.", true),
        );
        let last = widgets::row(ctx, &[cells[3], tint.widget.to_base()]);
        let rows = [
            &cells[..3],
            &[fire.widget, compared.widget],
            &[pace.widget, last],
            &[clip.widget],
        ]
        .map(|cells| widgets::row(ctx, cells));
        Self {
            widget: widgets::column(ctx, &rows),
            compared,
            clip,
            pace,
            fire,
            buttons,
            tint,
        }
    }

    pub fn offer(&mut self, ui: &mut UserInterface, known: &Known) {
        let profiles = known.options(Kind::File("hitreact")).into_iter();
        let profiles = profiles.map(|(name, path)| (format!("Beside {name}"), path));
        let alone = ("Alone".into(), String::new());
        self.compared
            .offer(ui, [alone].into_iter().chain(profiles).collect(), |_| false);
        // With no character the list is empty, so that the next one starts on its idle.
        let clips = known
            .options(Kind::Clip)
            .into_iter()
            .filter(|_| known.bones().is_some());
        let clips = clips.map(|(text, clip)| (format!("Clip: {text}"), clip));
        self.clip.offer(ui, clips.collect(), |name| {
            name.to_lowercase().contains("idle")
        });
    }
}
