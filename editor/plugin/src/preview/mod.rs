//! The preview panel: hits a copy of the selected character, and never touches the edited scene.

mod sandbox;
mod view;

use crate::{
    profiles::Tunable,
    scene::Edited,
    widgets::{self, Choice, Dock, clicked, ui},
};
use fyrox::core::{algebra::Vector2, pool::Handle};
use fyrox_ui::{
    button::Button,
    message::{MouseButton, UiMessage},
    text::{Text, TextMessage},
    widget::WidgetMessage,
};
use fyroxed_base::Editor;
use knockabout_support::space::Vec3;
use sandbox::{Aim, Cast, Sandbox};
use view::View;

/// The blow of a click or a button, in m/s.
const PUNCH: f32 = 4.0;
/// A drag of this many pixels adds 1 m/s.
const PIXELS_PER_SPEED: f32 = 20.0;
/// Each pace, with the editor's ticks for each tick of the preview. 0 is never.
const PACES: [(&str, u32); 4] = [
    ("Full speed", 1),
    ("Half speed", 2),
    ("Quarter speed", 4),
    ("Paused", 0),
];
/// Each way to fire, with the hits that it gives and the ticks between them.
const FIRE: [(&str, u32, u32); 3] = [
    ("Single hit", 1, 0),
    ("Burst of five", 5, 6),
    ("Repeat", u32::MAX, 60),
];
const NOTHING: &str = "(nothing)";
const HELP: &str = "Click a limb, or drag from it. Drag elsewhere to orbit.";

/// The hits that are still to come.
struct Volley {
    aim: Aim,
    velocity: Vec3,
    fells: bool,
    left: u32,
    every: u32,
    /// In ticks of the preview.
    due_in: u32,
}

enum Drag {
    Orbit(Vector2<f32>),
    Blow(Aim, Vector2<f32>),
}

pub struct Panel {
    dock: Dock,
    view: View,
    /// The profile, the one to compare it with, and the clip.
    lists: [Choice; 3],
    pace: Choice,
    fire: Choice,
    /// Take selected, Hit, Knock down and Step.
    buttons: [Handle<Button>; 4],
    status: Handle<Text>,
    cast: Option<Cast>,
    sandbox: Option<Sandbox>,
    volley: Option<Volley>,
    drag: Option<Drag>,
    ticks: u32,
    steps: u32,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let view = View::new(&mut editor.engine);
        let ctx = &mut ui(editor).build_ctx();
        let lists = [(); 3].map(|()| Choice::new(ctx, Vec::new(), None));
        let pace = Choice::new(ctx, PACES.map(|pace| pace.0.into()).into(), Some(0));
        let fire = Choice::new(ctx, FIRE.map(|fire| fire.0.into()).into(), Some(0));
        let buttons = [
            (
                "Take selected",
                "Starts again, with a fresh copy of the selected character.",
            ),
            ("Hit chest", "Hits the chest from where you look, at 4 m/s."),
            ("Knock down", "Fells the character, which then gets up."),
            ("Step", "Runs one tick while it is paused."),
        ]
        .map(|(text, tip)| widgets::button(ctx, text, tip));
        let status = widgets::label(ctx, "");
        let rows = [
            lists[0].beside(ctx, "Profile"),
            lists[1].beside(ctx, "Compare with"),
            lists[2].beside(ctx, "Clip"),
            widgets::row(ctx, &[fire.widget.to_base(), pace.widget.to_base()]),
            widgets::row(ctx, &buttons.map(Handle::to_base)),
            status.to_base(),
        ];
        let head = widgets::column(ctx, &rows);
        let content = widgets::head_and_body(ctx, head, view.image.to_base());
        let dock = Dock::new(
            editor,
            "Knockabout Preview",
            [435.0, 90.0, 410.0, 600.0],
            content,
        );
        Self {
            dock,
            view,
            lists,
            pace,
            fire,
            buttons,
            status,
            cast: None,
            sandbox: None,
            volley: None,
            drag: None,
            ticks: 0,
            steps: 0,
        }
    }

    pub fn is_running(&self) -> bool {
        self.sandbox.is_some()
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        let [take, hit, fell, step] = self.buttons.map(|button| clicked(message, button));
        let [_, compared, clip] = self.lists.each_mut().map(|list| list.handle(message));
        self.pace.handle(message);
        self.steps += u32::from(step);
        if self.dock.handle(message, editor) || take {
            self.take_selected(editor);
        } else if compared || clip {
            self.restart(editor);
        } else if self.fire.handle(message) {
            self.volley = None;
        } else if hit || fell {
            if let Some(aim) = self
                .sandbox
                .as_ref()
                .and_then(|sandbox| sandbox.chest(&editor.engine))
            {
                self.load(aim, self.view.rotation() * Vec3::z() * PUNCH, fell);
            }
        } else if let Some(event) = message.data_from(self.view.image) {
            self.mouse(event, editor);
        }
    }

    fn take_selected(&mut self, editor: &mut Editor) {
        self.cast =
            Edited::of(editor).and_then(|edited| Cast::of(edited.graph, edited.character()?));
        let shipped = hit_react::shipped::files()
            .map(|(name, _)| format!("{}/{name}", hit_react::shipped::FOLDER));
        let paths = Tunable::paths()
            .into_iter()
            .chain(shipped)
            .filter(|path| path.ends_with(".hitreact"));
        let bare = |path: &str| {
            Some(
                path.strip_prefix("data/profiles/")?
                    .strip_suffix(".hitreact")?
                    .to_owned(),
            )
            .filter(|name| !name.contains(['.', '/']))
        };
        let mut profiles: Vec<_> = paths.map(|path| bare(&path).unwrap_or(path)).collect();
        profiles.sort();
        profiles.dedup();
        let ui = ui(editor);
        self.lists[0].offer(ui, profiles.clone(), "melee");
        profiles.insert(0, NOTHING.into());
        self.lists[1].offer(ui, profiles, NOTHING);
        self.lists[2].offer(
            ui,
            self.cast.as_ref().map(Cast::clips).unwrap_or_default(),
            "idle",
        );
        let said = if self.cast.is_some() {
            HELP
        } else {
            "Select a character that has HitReact and a ragdoll, and press Take selected."
        };
        ui.send(self.status, TextMessage::Text(said.into()));
        self.restart(editor);
    }

    fn profiles(&self) -> Vec<&str> {
        self.lists[..2]
            .iter()
            .filter_map(Choice::chosen)
            .filter(|&name| name != NOTHING)
            .collect()
    }

    fn stop(&mut self, editor: &mut Editor) {
        (self.volley, self.drag) = (None, None);
        if let Some(sandbox) = self.sandbox.take() {
            sandbox.remove(&mut editor.engine);
        }
    }

    fn restart(&mut self, editor: &mut Editor) {
        self.stop(editor);
        let (count, clip) = (self.profiles().len() as u8, self.lists[2].chosen());
        self.sandbox = self.cast.as_ref().map(|cast| {
            Sandbox::new(
                &mut editor.engine,
                self.view.scene,
                cast,
                count.max(1),
                clip,
            )
        });
    }

    fn load(&mut self, aim: Aim, velocity: Vec3, fells: bool) {
        let chosen = FIRE
            .into_iter()
            .find(|fire| Some(fire.0) == self.fire.chosen() && !fells);
        let (_, left, every) = chosen.unwrap_or(FIRE[0]);
        self.volley = Some(Volley {
            aim,
            velocity,
            fells,
            left,
            every,
            due_in: 0,
        });
    }

    fn mouse(&mut self, event: &WidgetMessage, editor: &mut Editor) {
        match *event {
            WidgetMessage::MouseDown { pos, button } => {
                let (origin, direction) = self.view.ray(&editor.engine, pos);
                let sandbox = self
                    .sandbox
                    .as_ref()
                    .filter(|_| button == MouseButton::Left);
                let aim =
                    sandbox.and_then(|sandbox| sandbox.pick(&editor.engine, origin, direction));
                self.drag = Some(aim.map_or(Drag::Orbit(pos), |aim| Drag::Blow(aim, pos)));
                ui(editor).capture_mouse(self.view.image);
            }
            WidgetMessage::MouseMove { pos, .. } => {
                if let Some(Drag::Orbit(last)) = &mut self.drag {
                    let (moved, angles) = (
                        (pos - std::mem::replace(last, pos)) * 0.01,
                        &mut self.view.angles,
                    );
                    (angles.x, angles.y) =
                        (angles.x - moved.x, (angles.y + moved.y).clamp(-0.3, 1.5));
                }
            }
            WidgetMessage::MouseUp { pos, .. } => {
                ui(editor).release_mouse_capture();
                if let Some(Drag::Blow(aim, from)) = self.drag.take() {
                    let pulled = (pos - from) / PIXELS_PER_SPEED;
                    let velocity = if pulled.norm() < 0.3 {
                        self.view.ray(&editor.engine, pos).1 * PUNCH
                    } else {
                        self.view.rotation() * Vec3::new(-pulled.x, -pulled.y, 0.0)
                    };
                    self.load(aim, velocity, false);
                }
            }
            WidgetMessage::MouseWheel { amount, .. } => {
                self.view.distance =
                    (self.view.distance * (1.0 - 0.1 * amount.signum())).clamp(0.3, 10.0);
            }
            _ => {}
        }
    }

    fn fire_due_hit(&mut self, editor: &mut Editor) {
        let (Some(sandbox), Some(mut volley)) = (&self.sandbox, self.volley.take()) else {
            return;
        };
        if volley.due_in == 0 {
            let results = sandbox.hit(
                &mut editor.engine,
                &volley.aim,
                volley.velocity,
                &self.profiles(),
                volley.fells,
            );
            let said = match results.iter().find_map(|(_, result)| result.as_ref().err()) {
                Some(refusal) => format!("Refused: {refusal}"),
                None => format!(
                    "Struck {} at {:.1} m/s.",
                    results.first().map_or("nothing", |result| &result.0),
                    volley.velocity.norm()
                ),
            };
            ui(editor).send(self.status, TextMessage::Text(said));
            (volley.left, volley.due_in) = (volley.left - 1, volley.every);
        }
        volley.due_in = volley.due_in.saturating_sub(1);
        self.volley = (volley.left > 0).then_some(volley);
    }

    pub fn update(&mut self, editor: &mut Editor) {
        let is_open = self.dock.is_open(editor);
        editor.engine.scenes[self.view.scene]
            .enabled
            .set_value_silent(is_open);
        if !is_open {
            return self.stop(editor);
        }
        if self.sandbox.is_none() && self.cast.is_some() {
            self.restart(editor);
        }
        self.ticks = self.ticks.wrapping_add(1);
        let pace = PACES
            .iter()
            .find(|pace| Some(pace.0) == self.pace.chosen())
            .map_or(1, |pace| pace.1);
        let advance = self.ticks.checked_rem(pace) == Some(0) || self.steps > 0;
        self.steps = self.steps.saturating_sub(1);
        if advance {
            self.fire_due_hit(editor);
        }
        let lines = self
            .sandbox
            .as_ref()
            .map(|sandbox| sandbox.follow(&mut editor.engine, advance));
        let height = self.cast.as_ref().map_or(1.8, |cast| cast.height);
        self.view
            .update(&mut editor.engine, height, lines.unwrap_or_default());
    }
}
