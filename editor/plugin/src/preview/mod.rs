//! The preview panel: hits a copy of the selected character, and never touches the edited scene.

mod cast;
mod sandbox;
mod tint;
mod view;

use crate::{
    edited::{Change, Edited},
    pickers::{Kind, Known},
    widgets::{self, Choice, Dock, Side, clicked, say, ui},
};
use cast::Cast;
use fyrox::core::{algebra::Vector2, pool::Handle};
use fyrox_ui::{
    button::Button,
    message::{MouseButton, UiMessage},
    text::Text,
    widget::WidgetMessage,
};
use fyroxed_base::Editor;
use knockabout_support::scene::space::Vec3;
use sandbox::{Aim, Sandbox};
use view::View;

/// The blow of a click or a button, in m/s.
const PUNCH: f32 = 4.0;
/// A drag of this many pixels adds 1 m/s.
const PIXELS_PER_SPEED: f32 = 20.0;
/// How many ticks of the preview a blow's arrow stays for.
const ARROW_TICKS: u32 = 40;
/// Each pace, with the editor's ticks for each tick of the preview. 0 is never.
const PACES: [(&str, u32); 5] = [
    ("Full", 1),
    ("Half", 2),
    ("Quarter", 4),
    ("Tenth", 10),
    ("Paused", 0),
];
const SINGLE: Fire = Fire { hits: 1, every: 0 };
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
const HELP: &str = "Click a limb, or drag from it. Drag elsewhere to orbit.";

#[derive(Clone, Copy, PartialEq)]
struct Fire {
    hits: u32,
    /// In ticks of the preview.
    every: u32,
}

#[derive(Clone, Copy)]
struct Blow {
    aim: Aim,
    /// In m/s.
    velocity: Vec3,
}

/// The hits that are still to come.
struct Volley {
    blow: Blow,
    fells: bool,
    left: Fire,
    /// In ticks of the preview.
    due_in: u32,
}

enum Drag {
    Orbit(Vector2<f32>),
    /// With the place on the screen where it began.
    Blow(Blow, Vector2<f32>),
}

pub struct Panel {
    dock: Dock,
    view: View,
    /// The profile, the one to compare it with, and the clip. An empty name is none.
    lists: [Choice<String>; 3],
    pace: Choice<u32>,
    fire: Choice<Fire>,
    /// Hit chest, Knock down, Step and Restart.
    buttons: [Handle<Button>; 4],
    status: Handle<Text>,
    cast: Option<Cast>,
    sandbox: Option<Sandbox>,
    /// The cast and the lists are behind the editor.
    behind: Change,
    volley: Option<Volley>,
    /// The last blow, and the ticks that its arrow has left.
    arrow: Option<(Blow, u32)>,
    drag: Option<Drag>,
    ticks: u32,
    steps: u32,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let view = View::new(&mut editor.engine);
        let ctx = &mut ui(editor).build_ctx();
        let lists = [(); 3].map(|()| Choice::new(ctx, &[]));
        let (pace, fire) = (Choice::new(ctx, &PACES), Choice::new(ctx, &FIRE));
        let buttons = [
            ("Hit chest", "Hits the chest from where you look, at 4 m/s."),
            ("Knock down", "Fells the character, which then gets up."),
            ("Step", "Pauses, and runs one tick."),
            (
                "Restart",
                "Stands the character up, and starts its clip again.",
            ),
        ]
        .map(|(text, tip)| widgets::button(ctx, text, tip));
        let status = widgets::label(ctx, "");
        let [profile, other, clip, firing, speed] = [
            ("Profile", "The profile of the hits.", lists[0].widget),
            (
                "Compare",
                "A second profile, on a twin that gets the same hits.",
                lists[1].widget,
            ),
            ("Clip", "The animation that plays.", lists[2].widget),
            (
                "Fire",
                "One hit, five 0.1 s apart, or one each second.",
                fire.widget,
            ),
            ("Speed", "How fast the preview runs.", pace.widget),
        ]
        .map(|(name, tip, widget)| widgets::named(ctx, name, tip, widget));
        let rows = [
            widgets::row(ctx, &[profile, other]),
            widgets::row(ctx, &[firing, speed]),
            clip,
            widgets::row(ctx, &buttons.map(Handle::to_base)),
            status.to_base(),
        ];
        let head = widgets::column(ctx, &rows);
        let content = widgets::head_and_body(ctx, head, view.widget);
        Self {
            dock: Dock::new(editor, "Knockabout Preview", Side::Middle, content),
            view,
            lists,
            pace,
            fire,
            buttons,
            status,
            cast: None,
            sandbox: None,
            behind: Change::Scene,
            volley: None,
            arrow: None,
            drag: None,
            ticks: 0,
            steps: 0,
        }
    }

    pub fn is_running(&self) -> bool {
        self.sandbox.is_some()
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        self.dock.handle(message, editor);
        self.pace.handle(message);
        let [hit, fell, step, restart] = self.buttons.map(|button| clicked(message, button));
        let [_, compared, clip] = self.lists.each_mut().map(|list| list.handle(message));
        if compared || clip || restart {
            self.stop(editor);
        } else if step {
            self.pace.choose(ui(editor), &0);
            self.steps += 1;
        } else if self.fire.handle(message) {
            self.volley = None;
        } else if hit || fell {
            if let Some(aim) = self
                .sandbox
                .as_ref()
                .and_then(|sandbox| sandbox.chest(&editor.engine))
            {
                let velocity = self.view.rotation() * Vec3::z() * PUNCH;
                self.load(Blow { aim, velocity }, fell);
            }
        } else if let Some(event) = message.data_from(self.view.image) {
            self.mouse(event, editor);
        }
    }

    /// Takes up new files, another character, or a change to this one.
    fn catch_up(&mut self, editor: &mut Editor, known: &Known) {
        let behind = std::mem::take(&mut self.behind);
        if behind == Change::None {
            return;
        }
        let mut profiles = known.options(Kind::File("hitreact"));
        self.lists[0].offer(ui(editor), profiles.clone(), |name| name == "melee");
        profiles.insert(0, ("(nothing)".into(), String::new()));
        self.lists[1].offer(ui(editor), profiles, |_| false);

        let character = known.character.as_ref();
        let source = character
            .filter(|character| character.bones.is_ok())
            .map(|character| character.node);
        if behind < Change::Contents
            && source.is_some()
            && source == self.cast.as_ref().map(|cast| cast.source)
        {
            return;
        }
        self.stop(editor);
        self.cast = Edited::of(editor).and_then(|edited| Cast::of(edited.graph, source?));
        let mut clips = known.options(Kind::Clip);
        // With no character the list is empty, so that the next one starts on its idle.
        clips.retain(|_| source.is_some());
        self.lists[2].offer(ui(editor), clips, |name| {
            name.to_lowercase().contains("idle")
        });
        let said = match character.map(|character| (&character.name, &character.bones)) {
            Some((_, Ok(_))) => HELP.into(),
            Some((name, Err(fault))) => format!("\"{name}\" cannot react: {fault}."),
            None => "No character here has HitReact. Select one, and press Set up HitReact in the Knockabout Scene panel.".into(),
        };
        say(ui(editor), self.status, said);
    }

    fn profiles(&self) -> Vec<&str> {
        let chosen = self.lists[..2].iter().filter_map(Choice::chosen);
        chosen
            .map(String::as_str)
            .filter(|name| !name.is_empty())
            .collect()
    }

    /// Ends the run. An open panel starts another in its next update.
    fn stop(&mut self, editor: &mut Editor) {
        (self.volley, self.arrow) = (None, None);
        if let Some(sandbox) = self.sandbox.take() {
            sandbox.remove(&mut editor.engine);
        }
        self.drag.take_if(|drag| matches!(drag, Drag::Blow(..)));
    }

    fn load(&mut self, blow: Blow, fells: bool) {
        let left = if fells { SINGLE } else { self.fire.value() };
        self.volley = Some(Volley {
            blow,
            fells,
            left,
            due_in: 0,
        });
        self.arrow = Some((blow, ARROW_TICKS));
    }

    fn mouse(&mut self, event: &WidgetMessage, editor: &mut Editor) {
        match (event, &mut self.drag) {
            (&WidgetMessage::MouseDown { pos, button }, _) => {
                let (origin, direction) = self.view.ray(&editor.engine, pos);
                let sandbox = self
                    .sandbox
                    .as_ref()
                    .filter(|_| button == MouseButton::Left);
                let aim =
                    sandbox.and_then(|sandbox| sandbox.pick(&editor.engine, origin, direction));
                let velocity = direction * PUNCH;
                self.drag = Some(aim.map_or(Drag::Orbit(pos), |aim| {
                    Drag::Blow(Blow { aim, velocity }, pos)
                }));
                ui(editor).capture_mouse(self.view.image);
            }
            (&WidgetMessage::MouseMove { pos, .. }, Some(Drag::Orbit(last))) => {
                self.view.orbit(pos - std::mem::replace(last, pos));
            }
            (&WidgetMessage::MouseMove { pos, .. }, Some(Drag::Blow(blow, from))) => {
                let pulled = (pos - *from) / PIXELS_PER_SPEED;
                // Any less is a click.
                if pulled.norm() > 0.3 {
                    blow.velocity = self.view.rotation() * Vec3::new(-pulled.x, -pulled.y, 0.0);
                    say(
                        ui(editor),
                        self.status,
                        format!("Let go to strike at {:.1} m/s.", pulled.norm()),
                    );
                }
            }
            (WidgetMessage::MouseUp { .. }, _) => {
                ui(editor).release_mouse_capture();
                if let Some(Drag::Blow(blow, _)) = self.drag.take() {
                    self.load(blow, false);
                }
            }
            (&WidgetMessage::MouseWheel { amount, .. }, _) => self.view.zoom(amount),
            _ => {}
        }
    }

    fn fire_due_hit(&mut self, editor: &mut Editor) {
        let (Some(sandbox), Some(mut volley)) = (&self.sandbox, self.volley.take()) else {
            return;
        };
        if volley.due_in == 0 {
            let Blow { aim, velocity } = volley.blow;
            let said = match sandbox.hit(
                &mut editor.engine,
                aim,
                velocity,
                &self.profiles(),
                volley.fells,
            ) {
                Ok(_) if volley.fells => "Knocked down. It gets up once it lies still.".into(),
                Ok(bone) => format!(
                    "Struck {bone} at {:.1} m/s. Violet shows each limb's weight.",
                    velocity.norm()
                ),
                Err(refusal) => format!("Refused: {refusal}"),
            };
            say(ui(editor), self.status, said);
            (volley.left.hits, volley.due_in) = (volley.left.hits - 1, volley.left.every);
            self.arrow = Some((volley.blow, ARROW_TICKS));
        }
        volley.due_in = volley.due_in.saturating_sub(1);
        self.volley = (volley.left.hits > 0).then_some(volley);
    }

    /// Whether the engine's next tick is one of the preview's.
    fn advances(&mut self, editor: &Editor) -> bool {
        self.ticks = self.ticks.wrapping_add(1);
        let is_step = self.steps > 0;
        self.steps = self.steps.saturating_sub(1);
        // Also when it is paused, a new character must start before it can be seen and hit.
        let is_starting = self
            .sandbox
            .as_ref()
            .is_some_and(|sandbox| sandbox.is_starting(&editor.engine));
        self.ticks.checked_rem(self.pace.value()) == Some(0) || is_step || is_starting
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change, known: &Known) {
        self.behind = self.behind.max(change);
        let is_open = self.dock.is_open(editor);
        editor.engine.scenes[self.view.scene]
            .enabled
            .set_value_silent(is_open);
        if !is_open {
            return self.stop(editor);
        }
        self.catch_up(editor, known);
        if let (None, Some(cast)) = (&self.sandbox, &self.cast) {
            let (count, clip) = (self.profiles().len().max(1), self.lists[2].chosen());
            self.sandbox = Some(Sandbox::new(
                &mut editor.engine,
                &self.view,
                cast,
                count,
                clip.map(String::as_str),
            ));
        }
        let advances = self.advances(editor);
        if advances {
            self.arrow = self
                .arrow
                .and_then(|(blow, left)| Some((blow, left.checked_sub(1)?)));
            self.fire_due_hit(editor);
        }
        let (engine, mut arrows, mut names) = (&mut editor.engine, Vec::new(), Vec::new());
        if let Some(sandbox) = &self.sandbox {
            sandbox.follow(engine, advances);
            let blow = match self.drag {
                Some(Drag::Blow(blow, _)) => Some(blow),
                _ => self.arrow.map(|arrow| arrow.0),
            };
            for blow in blow.iter() {
                arrows.extend(
                    sandbox
                        .points(engine, blow.aim)
                        .map(|point| (point, blow.velocity)),
                );
            }
            let profiles = self.lists[..2].iter().map(|list| list.text().to_owned());
            names.extend(sandbox.places().zip(profiles));
        }
        let height = self.cast.as_ref().map_or(1.8, |cast| cast.height);
        self.view.update(engine, height, &arrows, &names);
    }
}
