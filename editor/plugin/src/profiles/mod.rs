//! The Profiles page. It shows what is on disk and writes each edit there, also during Play, and
//! a running game takes the file up by itself.

mod file;
mod files;
mod form;
mod inspector_sync;
mod limbs;
mod open;
mod plot;
mod settle;
mod trying;

pub use file::{Tunable, add_shipped, typed};
pub use inspector_sync::InspectorSync;

use crate::{
    character::Figure,
    edited::{self, Change, Edited},
    pickers::{Known, short_name},
    preview::{Lens, Pointer, Showing},
    widgets::{self, Choice, clicked, say, sketch::Marks, ui},
};
use files::Files;
use form::{Form, Note};
use fyrox::{core::pool::Handle, graph::SceneGraph};
use fyrox_ui::{BuildContext, UiNode, button::Button, message::UiMessage, text::Text};
use fyroxed_base::{
    Editor,
    asset::item::{AssetItem, AssetItemMessage},
    message::Message,
};
use hit_react::shipped;
use knockabout_check::{advice, bones};
use limbs::Limbs;
use open::Open;
use plot::{Plot, PlotMessage};
use std::{
    path::Path,
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant},
};
use trying::Trying;

/// How often the open file is read, for what a text editor does to it.
const POLL: Duration = Duration::from_millis(250);
const NO_FILES: &str = "This project has no such files. Press New, or Add shipped files.";

/// What a click on a limb does.
#[derive(Clone, Copy, PartialEq)]
enum Click {
    Hit,
    /// Sets its entry in the open file.
    Own,
    /// Sets its entry in the muscles that the open profile names.
    Muscle,
}

pub struct Page {
    pub widget: Handle<UiNode>,
    files: Files,
    /// Undo, Redo and Add shipped files.
    buttons: [Handle<Button>; 3],
    click: Choice<Click>,
    limbs: Limbs,
    plot: Handle<Plot>,
    summary: Handle<Text>,
    fault: Handle<Text>,
    form: Form,
    open: Option<Open>,
    /// The muscles that it names, while those are set by limb.
    linked: Option<Open>,
    trying: Trying,
    /// `None` if what is shown is out of date.
    looked: Option<Instant>,
    /// Where commands say why they could not change a file.
    faults: (Sender<String>, Receiver<String>),
    /// Why the last change, undo or redo did nothing. It is shown until the next.
    complaint: String,
}

impl Page {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let (files, form, limbs) = (Files::new(ctx), Form::new(ctx), Limbs::new(ctx));
        let buttons = [
            (
                "Undo",
                "Undoes the last change to a file, also during Play.",
            ),
            ("Redo", "Makes the last undone change again."),
            (
                "Add shipped files",
                "Copies the shipped profiles that this project lacks into data/profiles.",
            ),
        ]
        .map(|(text, tip)| widgets::button(ctx, text, tip));
        let click = Choice::new(ctx, &[])
            .with_tip(ctx, "Click: what a click on a limb in the picture does.");
        let (plot, summary, fault) = (
            Plot::build(ctx),
            widgets::label(ctx, ""),
            widgets::warning(ctx),
        );
        let row = [files.buttons[0], files.buttons[1], buttons[0], buttons[1]];
        let head = [
            files.lists,
            widgets::row(ctx, &row.map(Handle::to_base)),
            files.naming,
            buttons[2].to_base(),
            click.widget,
            fault.to_base(),
            limbs.widget,
            plot.to_base(),
            summary.to_base(),
        ];
        let (head, body) = (
            widgets::column(ctx, &head),
            widgets::scrolling(ctx, form.inspector.to_base()),
        );
        Self {
            widget: widgets::head_and_body(ctx, head, body),
            files,
            buttons,
            click,
            limbs,
            plot,
            summary,
            fault,
            form,
            open: None,
            linked: None,
            trying: Trying::default(),
            looked: None,
            faults: channel(),
            complaint: String::new(),
        }
    }

    pub fn inspector_sync(&self) -> InspectorSync {
        InspectorSync::new(self.faults.0.clone())
    }

    fn note(&mut self, result: Result<(), String>) {
        (self.looked, self.complaint) = (None, result.err().unwrap_or_default());
    }

    /// Sends an undo or a redo, unless it would change the scene, which is not this page's.
    fn step(&mut self, message: Message, editor: &Editor) {
        if edited::edits(&message, editor) {
            self.note(Err(
                "The next step is a change to the scene; use the Edit menu.".into(),
            ));
        } else {
            self.note(Ok(()));
            editor.message_sender.send(message);
        }
    }

    /// True if a file was clicked in the asset browser, and the page is to be shown.
    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) -> bool {
        let [undo, redo, add] = self.buttons.map(|button| clicked(message, button));
        if let Some(result) = self.files.handle(message, editor) {
            self.note(result);
        } else if self.click.handle(message) {
            self.note(Ok(()));
        } else if undo {
            self.step(Message::UndoCurrentSceneCommand, editor);
        } else if redo {
            self.step(Message::RedoCurrentSceneCommand, editor);
        } else if add {
            self.note(add_shipped(&editor.engine.resource_manager).map(drop));
            editor.message_sender.send(Message::ForceSync);
        } else if let Some(AssetItemMessage::Select(true)) = message.data() {
            let item = ui(editor)
                .try_get_of_type::<AssetItem>(message.destination())
                .ok();
            let item = item.filter(|item| Tunable::kind_of(&item.path).is_some());
            self.files.wanted = item.map(|item| typed(&item.path));
            return self.files.wanted.is_some();
        } else if message.is_from(self.plot) || message.is_from(self.form.inspector) {
            self.edit(message, editor);
        } else {
            self.edit_limb(message, editor);
        }
        false
    }

    /// Saves the edit that a message asks for, if it asks for one.
    fn edit(&mut self, message: &UiMessage, editor: &mut Editor) -> Option<()> {
        let open = self.open.as_mut()?;
        let before = open.contents.as_ref().ok()?;
        let mut edited = before.clone();
        let field = if let Some(PlotMessage::Dragged(profile)) = message.data() {
            edited = Tunable::Profile(profile.clone());
            "blend_in".into()
        } else {
            self.form.handle(message, edited.reflected())?
        };
        settle::settle(&mut edited, before);
        open.save(editor, edited, field, &self.faults.0);
        self.note(Ok(()));
        Some(())
    }

    fn edit_limb(&mut self, message: &UiMessage, editor: &mut Editor) -> Option<()> {
        let open = self.linked.as_mut().or(self.open.as_mut())?;
        let edited = self
            .limbs
            .handle(message, ui(editor), open.contents.as_ref().ok()?)?;
        let saved = edited.and_then(|edited| {
            open.save(editor, edited, String::new(), &self.faults.0);
            open.refusal.take().map_or(Ok(()), |(_, fault)| Err(fault))
        });
        self.note(saved);
        Some(())
    }

    fn sets_limbs(&self) -> bool {
        self.click
            .chosen()
            .is_some_and(|&click| click != Click::Hit)
    }

    /// Whether the pointer was on a limb.
    pub fn point(&mut self, pointer: Pointer, lens: &Lens) -> bool {
        let is_picked = matches!(pointer, Pointer::Down(at) if self.limbs.pick(lens, at));
        self.looked.take_if(|_| is_picked);
        is_picked
    }

    pub fn showing(&self) -> Showing {
        match self.sets_limbs() {
            true => Showing::Still(self.limbs.still()),
            false => Showing::Hits(self.trying.hit.clone().into(), self.trying.name.clone()),
        }
    }

    pub fn marks(&self, lens: &Lens) -> Marks {
        self.limbs.marks(lens)
    }

    /// `turn` holds the struck limb's, in degrees after each tick.
    pub fn show_turn(&self, editor: &mut Editor, turn: &[f32]) {
        ui(editor)[self.plot].set_turn(turn);
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change, known: &Known, is_shown: bool) {
        if let Some(fault) = self.faults.1.try_iter().last() {
            self.note(Err(format!("Not changed: {fault}.")));
        }
        if change > Change::None || !is_shown {
            self.looked = None;
        }
        let is_fresh = self.looked.is_some_and(|looked| looked.elapsed() < POLL);
        if !is_shown || (is_fresh && self.files.wanted.is_none()) {
            return;
        }
        let mut is_stale = self.looked.replace(Instant::now()).is_none();
        self.files.offer(editor, known);
        is_stale |= reread(&mut self.open, self.files.chosen().cloned(), editor);
        self.offer_clicks(editor, known);
        let profile = self
            .open
            .as_ref()
            .and_then(|open| open.contents.as_ref().ok()?.profile());
        let linked = profile
            .and_then(|profile| profile.muscles_file())
            .filter(|_| self.click.chosen() == Some(&Click::Muscle));
        let linked = linked.map(|name| typed(shipped::path_of(name.trim(), "physanim").as_ref()));
        is_stale |= reread(&mut self.linked, linked, editor);
        if is_stale {
            self.trying.follow(self.open.as_ref());
            self.show_limbs(editor, known);
            self.show(editor, known);
        }
    }

    fn offer_clicks(&mut self, editor: &mut Editor, known: &Known) {
        let contents = self
            .open
            .as_ref()
            .and_then(|open| open.contents.as_ref().ok());
        let sets: &[_] = match contents.filter(|_| known.bones().is_some()) {
            Some(Tunable::Profile(_)) => &[("weight", Click::Own), ("muscle", Click::Muscle)],
            Some(Tunable::BoneData(_)) => &[("weight", Click::Own)],
            Some(Tunable::Muscles(_)) => &[("muscle", Click::Own)],
            Some(Tunable::Constraints(_)) => &[("limit", Click::Own)],
            _ => &[],
        };
        widgets::show(ui(editor), self.click.widget, !sets.is_empty());
        let sets = sets
            .iter()
            .map(|(what, click)| (format!("A click sets the limb's {what}"), *click));
        let hits = ("A click hits the limb".to_owned(), Click::Hit);
        self.click
            .offer(ui(editor), [hits].into_iter().chain(sets).collect(), |_| {
                false
            });
    }

    fn show_limbs(&mut self, editor: &mut Editor, known: &Known) {
        widgets::show(ui(editor), self.limbs.widget, self.sets_limbs());
        let character = known.character.as_ref().filter(|_| self.sets_limbs());
        self.limbs.figure =
            character.and_then(|own| Figure::read(Edited::of(editor)?.graph, own.node));
        let open = if self.click.chosen() == Some(&Click::Muscle) {
            &self.linked
        } else {
            &self.open
        };
        let file = match open
            .as_ref()
            .map(|open| (short_name(&open.path), &open.contents))
        {
            Some((name, Ok(contents))) => Ok((name, contents)),
            Some((_, Err(error))) => Err(format!(
                "{error}. If it is a shipped file, press Add shipped files."
            )),
            None => Err(
                "This profile has the built-in muscles. Choose a file under Physical Anim Profile."
                    .into(),
            ),
        };
        self.limbs
            .show(ui(editor), file.as_ref().copied().map_err(String::as_str));
    }

    fn show(&mut self, editor: &mut Editor, known: &Known) {
        let (mut contents, mut fault) = (None, self.complaint.clone());
        match self
            .open
            .as_mut()
            .map(|open| (&mut open.contents, &open.refusal))
        {
            Some((Ok(tunable), refusal)) => {
                let notes: Vec<_> = refusal
                    .iter()
                    .cloned()
                    .chain(notes(tunable, known))
                    .collect();
                self.form.show(editor, tunable.reflected(), &notes);
                contents = Some(tunable.clone());
            }
            Some((Err(error), _)) => {
                fault = format!("{error}\nIt is left as it is. Mend it in a text editor.")
            }
            None => {}
        }
        let profile = contents
            .as_ref()
            .and_then(Tunable::profile)
            .filter(|_| !self.sets_limbs());
        let envelope = profile.map(|profile| {
            let (total, asked, peak) = (
                profile.total_time(),
                profile.max_blend_weight,
                advice::peak(profile),
            );
            format!("Total {total:.2} s. Weight asked {asked:.2}, reached {peak:.2}.")
        });
        let ui = ui(editor);
        ui.send(self.plot, PlotMessage::Show(profile.cloned()));
        widgets::show(ui, self.plot.to_base(), profile.is_some());
        widgets::show(ui, self.form.inspector.to_base(), contents.is_some());
        let lacks_shipped =
            shipped::files().any(|(name, _)| !Path::new(shipped::FOLDER).join(name).exists());
        widgets::show(ui, self.buttons[2].to_base(), lacks_shipped);
        let hint = self.files.chosen().is_none().then(|| NO_FILES.to_owned());
        say(ui, self.summary, envelope.or(hint).unwrap_or_default());
        say(ui, self.fault, fault);
    }
}

/// Makes `open` what is at `path` now. True if that differs from what it was.
fn reread(open: &mut Option<Open>, path: Option<String>, editor: &Editor) -> bool {
    let now = path.map(|path| Open::read(&path));
    let identity = |open: &Option<Open>| {
        open.as_ref()
            .map(|open| (open.path.clone(), open.bytes.clone()))
    };
    if identity(&now) == identity(open) {
        return false;
    }
    *open = now;
    if let Some(open) = open {
        Tunable::reload(&editor.engine.resource_manager, Path::new(&open.path));
    }
    true
}

/// The settings that work against each other, and the names that the character lacks.
fn notes(tunable: &mut Tunable, known: &Known) -> Vec<Note> {
    let lost = bones::named_in(tunable.reflected())
        .into_iter()
        .filter_map(|(field, name)| {
            let (fault, character) = (
                known.bones()?.fault(&name)?,
                &known.character.as_ref()?.name,
            );
            let text = format!("On \"{character}\", `{field}` {fault}.");
            Some((field, text))
        });
    let advice = tunable.profile().into_iter().flat_map(advice::warnings);
    lost.chain(advice.map(|(field, fault)| (field.into(), format!("This {fault}."))))
        .collect()
}
