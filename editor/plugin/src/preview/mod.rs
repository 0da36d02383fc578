//! The preview: a copy of the selected character, still or with its script running. It never touches
//! the edited scene.

mod cast;
mod controls;
mod lens;
mod puppet;
mod run;
mod sandbox;
mod tint;
mod view;

pub use lens::{Lens, Pointer};
pub use puppet::Still;

use crate::{
    edited::{Change, Edited},
    pickers::{Known, short_name},
    widgets::{
        self, clicked, say,
        sketch::{Mark, Marks, Pixel},
        ui,
    },
};
use cast::Cast;
use controls::{Controls, SINGLE};
use fyrox::core::{color::Color, pool::Handle};
use fyrox_ui::{
    UiNode,
    message::{MouseButton, UiMessage},
    text::Text,
    widget::WidgetMessage,
};
use fyroxed_base::Editor;
use hit_react::Hit;
use knockabout_support::scene::space::{Pose, Vec3, point};
use puppet::Puppet;
use run::{PUNCH, Run};
use sandbox::Sandbox;
use view::View;

/// The push of Shove, in m/s.
const SHOVE: f32 = 7.0;

/// A try of the ragdoll, after which the picture is still again.
#[derive(Clone, Copy, PartialEq)]
pub enum Trial {
    Drop,
    Shove,
}

/// What the page beside it asks for.
pub enum Showing {
    Nothing,
    Still(Still),
    Trial,
    /// The character runs, and each blow is this hit, which has this name.
    Hits(Box<Hit>, String),
}

#[derive(Default)]
enum Stage {
    #[default]
    Empty,
    Still(Puppet),
    /// With the trial that is yet to begin.
    Trial(Run, Option<Trial>),
    /// With the name of the first copy's hit.
    Hits(Run, String),
}

impl Stage {
    fn run(&mut self) -> Option<&mut Run> {
        match self {
            Self::Trial(run, _) | Self::Hits(run, _) => Some(run),
            _ => None,
        }
    }
}

pub struct Preview {
    pub widget: Handle<UiNode>,
    view: View,
    controls: Controls,
    status: Handle<Text>,
    cast: Option<Cast>,
    stage: Stage,
    trial: Option<Trial>,
    /// The cast and the lists are behind the editor.
    behind: Change,
    /// Where the pointer last was, while it turns the camera.
    orbit: Option<Pixel>,
    is_pressed: bool,
    ticks: u32,
    steps: u32,
}

impl Preview {
    pub fn new(editor: &mut Editor) -> Self {
        let view = View::new(&mut editor.engine);
        let ctx = &mut ui(editor).build_ctx();
        let (controls, status) = (Controls::new(ctx), widgets::label(ctx, ""));
        // A height of its own, so that the picture does not move under the pointer as the words change.
        ctx[status].set_min_size(Pixel::new(0.0, 34.0));
        let body = widgets::body_and_foot(ctx, view.widget, status.to_base());
        Self {
            widget: widgets::head_and_body(ctx, controls.widget, body),
            view,
            controls,
            status,
            cast: None,
            stage: Stage::Empty,
            trial: None,
            behind: Change::Scene,
            orbit: None,
            is_pressed: false,
            ticks: 0,
            steps: 0,
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Trial(..) | Stage::Hits(..))
    }

    pub fn is_on_trial(&self) -> bool {
        self.trial.is_some()
    }

    pub fn set_trial(&mut self, trial: Option<Trial>) {
        self.trial = trial;
        if let Stage::Trial(_, next) = &mut self.stage {
            *next = trial;
        }
    }

    /// The still picture's camera, in the edited scene's world.
    pub fn lens(&self) -> Option<Lens> {
        let cast = self
            .cast
            .as_ref()
            .filter(|_| matches!(self.stage, Stage::Still(_)))?;
        Some(self.view.lens(&cast.to_copy))
    }

    /// The turn of the limb that was last struck, in degrees after each tick.
    pub fn turn(&self) -> Option<&[f32]> {
        match &self.stage {
            Stage::Hits(run, _) => Some(&run.turn),
            _ => None,
        }
    }

    /// Returns what the pointer did in the picture, for the page to have first.
    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) -> Option<Pointer> {
        let controls = &mut self.controls;
        controls.pace.handle(message);
        controls.tint.handle(message);
        let [hit, fell, restart, step] = controls.buttons.map(|button| clicked(message, button));
        if controls.compared.handle(message) || controls.clip.handle(message) || restart {
            self.clear(editor);
        } else if step {
            controls.pace.choose(ui(editor), &0);
            self.steps += 1;
        } else if controls.fire.handle(message) {
            self.stage.run()?.cease_fire();
        } else if hit || fell {
            let velocity = self.view.rotation() * Vec3::z() * PUNCH;
            self.stage.run()?.hit_chest(
                &editor.engine,
                velocity,
                hit.then(|| controls.fire.value()),
            );
        }
        let (event, ui) = (message.data_from(self.view.image)?, ui(editor));
        let local = |ui: &fyrox_ui::UserInterface, at| ui[self.view.image].screen_to_local(at);
        match *event {
            WidgetMessage::MouseDown { pos, button } => {
                self.is_pressed = true;
                ui.capture_mouse(self.view.image);
                let at = local(ui, pos);
                Some(if button == MouseButton::Left {
                    Pointer::Down(at)
                } else {
                    Pointer::Orbit(at)
                })
            }
            WidgetMessage::MouseMove { pos, .. } => Some(Pointer::Moved(local(ui, pos))),
            WidgetMessage::MouseUp { .. } => {
                (self.is_pressed, self.orbit) = (false, None);
                ui.release_mouse_capture();
                Some(Pointer::Up)
            }
            WidgetMessage::MouseWheel { amount, .. } => {
                self.view.zoom(amount);
                None
            }
            _ => None,
        }
    }

    /// Takes what the page had no use for.
    pub fn point(&mut self, pointer: Pointer, editor: &mut Editor) {
        let lens = self.view.lens(&Pose::identity());
        let fire = matches!(self.stage, Stage::Hits(..)).then(|| self.controls.fire.value());
        let run = self.stage.run();
        if run.is_some_and(|run| run.point(&mut editor.engine, &lens, pointer, fire)) {
            return;
        }
        match (pointer, &mut self.orbit) {
            (Pointer::Down(at) | Pointer::Orbit(at), _) => self.orbit = Some(at),
            (Pointer::Moved(at), Some(last)) => self.view.orbit(at - std::mem::replace(last, at)),
            _ => {}
        }
    }

    /// Takes the character out of the picture. The next update puts it back.
    fn clear(&mut self, editor: &mut Editor) {
        match std::mem::take(&mut self.stage) {
            Stage::Empty => {}
            Stage::Still(puppet) => puppet.remove(&mut editor.engine.scenes[self.view.scene].graph),
            Stage::Trial(run, _) | Stage::Hits(run, _) => run.sandbox.remove(&mut editor.engine),
        }
    }

    /// Takes up new files, another character, or a change to this one.
    fn catch_up(&mut self, editor: &mut Editor, known: &Known) {
        let behind = std::mem::take(&mut self.behind);
        if behind == Change::None {
            return;
        }
        self.controls.offer(ui(editor), known);
        let character = known.character.as_ref();
        let source = character
            .filter(|own| own.bones.is_ok())
            .map(|own| own.node);
        if behind >= Change::Contents || source != self.cast.as_ref().map(|cast| cast.source) {
            self.clear(editor);
            self.trial = None;
            self.cast = Edited::of(editor).and_then(|edited| Cast::of(edited.graph, source?));
        }
        if let Some((name, Err(fault))) = character.map(|own| (&own.name, &own.bones)) {
            say(
                ui(editor),
                self.status,
                format!("\"{name}\" cannot react: {fault}."),
            );
        }
    }

    fn compared(&self) -> Option<&str> {
        Some(self.controls.compared.chosen()?.as_str()).filter(|path| !path.is_empty())
    }

    /// Puts the character in the picture as it is wanted, unless it is there so.
    fn set_stage(&mut self, editor: &mut Editor, showing: &Showing) -> Option<()> {
        match (&self.stage, showing) {
            (Stage::Still(_), Showing::Still(_)) | (Stage::Hits(..), Showing::Hits(..)) => {
                return None;
            }
            // A second trial starts afresh.
            (Stage::Trial(run, next), Showing::Trial) if next.is_none() || !run.has_been_hit() => {
                return None;
            }
            _ => self.clear(editor),
        }
        let (cast, engine) = (self.cast.as_ref()?, &mut editor.engine);
        let clip = self.controls.clip.chosen().map(String::as_str);
        let mut run = |count| Run::new(Sandbox::new(engine, &self.view, cast, count, clip));
        let (stage, help) = match showing {
            Showing::Nothing => return None,
            Showing::Trial => (Stage::Trial(run(1), self.trial), ""),
            Showing::Hits(..) => (
                Stage::Hits(
                    run(1 + usize::from(self.compared().is_some())),
                    String::new(),
                ),
                "Click a limb, or drag from it, to hit it. Drag elsewhere to orbit.",
            ),
            Showing::Still(_) => (
                Stage::Still(Puppet::new(&mut engine.scenes[self.view.scene].graph, cast)),
                "Click a limb. The wheel zooms in on it. Drag elsewhere to orbit.",
            ),
        };
        self.stage = stage;
        say(ui(editor), self.status, help);
        Some(())
    }

    /// Whether the engine's next tick is one of the preview's.
    fn advances(&mut self) -> bool {
        self.ticks = self.ticks.wrapping_add(1);
        let is_step = self.steps > 0;
        self.steps = self.steps.saturating_sub(1);
        self.ticks.checked_rem(self.controls.pace.value()) == Some(0)
            || is_step
            || self.is_on_trial()
    }

    fn advance(&mut self, editor: &mut Editor, hits: &[Hit], height: f32) -> Option<()> {
        let (advances, engine) = (self.advances(), &mut editor.engine);
        // Also when it is paused, a new character must start before it can be seen and hit.
        let is_starting = self.stage.run()?.sandbox.is_starting(engine);
        if let Stage::Trial(run, next) = &mut self.stage {
            let forward = self.view.rotation() * Vec3::z();
            match next.take_if(|_| !is_starting) {
                Some(Trial::Shove) => run.hit_chest(engine, forward * SHOVE, Some(SINGLE)),
                Some(Trial::Drop) => run.hit_chest(engine, forward * 0.5, None),
                None => self.trial = self.trial.filter(|_| !run.is_over(engine)),
            }
        }
        let is_tinted = self.controls.tint.is_on && !self.is_on_trial();
        let run = self.stage.run()?;
        if is_starting && self.trial == Some(Trial::Drop) {
            run.sandbox.lift(engine, 0.3 * height);
        } else if advances {
            run.tick(engine, hits);
        }
        run.sandbox
            .follow(engine, advances || is_starting, is_tinted);
        say(ui(editor), self.status, run.said.take()?);
        Some(())
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change, known: &Known, showing: Showing) {
        self.behind = self.behind.max(change);
        let is_shown = !matches!(showing, Showing::Nothing);
        editor.engine.scenes[self.view.scene]
            .enabled
            .set_value_silent(is_shown);
        self.trial = self.trial.filter(|_| matches!(showing, Showing::Trial));
        if !is_shown {
            return self.clear(editor);
        }
        self.catch_up(editor, known);
        self.set_stage(editor, &showing);
        self.view.set_still(matches!(showing, Showing::Still(_)));
        widgets::show(
            ui(editor),
            self.controls.widget,
            matches!(showing, Showing::Hits(..)),
        );
        let (mut room, mut focus) = (
            self.cast.as_ref().map_or(Pixel::new(1.0, 1.8), |cast| {
                Pixel::new(cast.width, cast.height)
            }),
            None,
        );
        match (showing, &mut self.stage, &self.cast) {
            (Showing::Still(still), Stage::Still(puppet), Some(cast)) => {
                puppet.pose(
                    &mut editor.engine.scenes[self.view.scene].graph,
                    cast,
                    &still,
                );
                focus = still.focus.map(|focus| point(&cast.to_copy, focus));
            }
            (Showing::Hits(hit, name), Stage::Hits(run, shown), _) => {
                if std::mem::replace(shown, name) != *shown {
                    run.forget_hits();
                }
                let other = self.compared().map(|path| Hit::new(path, ""));
                room.x = (0.8 * room.x).max(0.6 * room.y)
                    + if other.is_some() { 0.7 * room.y } else { 0.0 };
                self.advance(
                    editor,
                    &[*hit].into_iter().chain(other).collect::<Vec<_>>(),
                    room.y,
                );
            }
            _ => {
                room.x = room.x.max(1.2 * room.y);
                self.advance(editor, &[Hit::new("shove", "")], room.y);
            }
        }
        let middle = Vec3::y() * 0.5 * room.y;
        self.view
            .update(&mut editor.engine, (middle, room), focus, self.is_pressed);
    }

    /// Draws the page's marks over the picture, with its own.
    pub fn draw(&self, editor: &mut Editor, mut marks: Marks) {
        let (lens, height) = (
            self.view.lens(&Pose::identity()),
            self.cast.as_ref().map_or(1.8, |cast| cast.height),
        );
        if let Stage::Hits(run, name) = &self.stage {
            marks.extend(run.marks(&editor.engine, &lens, height));
            let names = [name.as_str()]
                .into_iter()
                .chain(self.compared().map(short_name));
            let over = run.sandbox.places().zip(names).filter_map(|(place, name)| {
                Some(Mark::Words(
                    lens.project(place + Vec3::y() * height * 1.05)?,
                    0.5,
                    name.into(),
                ))
            });
            marks.extend(over.map(|mark| (mark, Color::WHITE)));
        }
        ui(editor)[self.view.sketch].set(marks);
    }
}
