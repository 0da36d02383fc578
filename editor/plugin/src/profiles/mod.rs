//! The profile panel. It shows what is on disk and writes each edit there, also during Play, and
//! a running game takes the file up by itself.

mod file;
mod form;
mod inspector_sync;
mod plot;
mod settle;

pub use file::{Tunable, add_shipped};
pub use inspector_sync::InspectorSync;

use crate::{
    edited::{self, Change},
    pickers::Known,
    widgets::{self, Choice, Dock, Side, clicked, say, ui},
};
use file::Rewrite;
use form::{Form, Note};
use fyrox::{core::pool::Handle, graph::SceneGraph};
use fyrox_ui::{UiNode, button::Button, message::UiMessage, text::Text, widget::WidgetMessage};
use fyroxed_base::{
    Editor,
    asset::item::{AssetItem, AssetItemMessage},
    message::Message,
};
use knockabout_check::{advice, bones};
use knockabout_support::FileError;
use plot::{Plot, PlotMessage};
use std::{
    path::Path,
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant},
};

/// How often the open file is read, for what a text editor does to it.
const POLL: Duration = Duration::from_millis(250);
const NO_FILES: &str = "This project has no profiles. Press Add shipped files, or create one with the asset browser's + button.";

/// The chosen file, as it was last read.
struct Open {
    path: String,
    bytes: Vec<u8>,
    contents: Result<Tunable, FileError>,
    /// Why the last edit was not saved.
    refusal: Option<Note>,
}

impl Open {
    fn read(path: &str) -> Self {
        let (file, bytes) = (Path::new(path), std::fs::read(path));
        let contents = match &bytes {
            Ok(bytes) => Tunable::parse(file, bytes),
            Err(error) => Err(FileError::new(file, format!("cannot be read ({error})"))),
        };
        Self {
            path: path.into(),
            bytes: bytes.unwrap_or_default(),
            contents,
            refusal: None,
        }
    }
}

pub struct Panel {
    dock: Dock,
    files: Choice<String>,
    /// Undo, Redo and Add shipped files.
    buttons: [Handle<Button>; 3],
    plot: Handle<UiNode>,
    summary: Handle<Text>,
    fault: Handle<Text>,
    form: Form,
    open: Option<Open>,
    /// A file that was clicked in the asset browser.
    wanted: Option<String>,
    /// `None` if what is shown is out of date.
    looked: Option<Instant>,
    /// Where commands say why they could not change a file.
    faults: (Sender<String>, Receiver<String>),
    /// Why the last change, undo or redo did nothing. It is shown until the next.
    complaint: String,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let ctx = &mut ui(editor).build_ctx();
        let (files, form) = (Choice::new(ctx, &[]), Form::new(ctx));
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
        let (plot, summary, fault) = (
            Plot::build(ctx),
            widgets::label(ctx, ""),
            widgets::warning(ctx),
        );
        let head = [
            widgets::named(
                ctx,
                "File",
                "The file to edit. Each change is saved at once.",
                files.widget,
            ),
            widgets::row(ctx, &buttons.map(Handle::to_base)),
            fault.to_base(),
            plot,
            summary.to_base(),
        ];
        let (head, body) = (
            widgets::column(ctx, &head),
            widgets::scrolling(ctx, form.inspector.to_base()),
        );
        let content = widgets::head_and_body(ctx, head, body);
        Self {
            dock: Dock::new(editor, "Knockabout Profiles", Side::Right, content),
            files,
            buttons,
            plot,
            summary,
            fault,
            form,
            open: None,
            wanted: None,
            looked: None,
            faults: channel(),
            complaint: String::new(),
        }
    }

    pub fn inspector_sync(&self) -> InspectorSync {
        InspectorSync::new(self.faults.0.clone())
    }

    /// Sends an undo or a redo, unless it would change the scene, which is not this panel's.
    fn step(&mut self, message: Message, editor: &Editor) {
        self.looked = None;
        self.complaint.clear();
        if edited::edits(&message, editor) {
            self.complaint = "The next step is a change to the scene; use the Edit menu.".into();
        } else {
            editor.message_sender.send(message);
        }
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        self.dock.handle(message, editor);
        let [undo, redo, add] = self.buttons.map(|button| clicked(message, button));
        if self.files.handle(message) {
            self.looked = None;
            self.complaint.clear();
        } else if undo {
            self.step(Message::UndoCurrentSceneCommand, editor);
        } else if redo {
            self.step(Message::RedoCurrentSceneCommand, editor);
        } else if add {
            match add_shipped(&editor.engine.resource_manager) {
                Ok(_) => editor.message_sender.send(Message::ForceSync),
                Err(fault) => say(ui(editor), self.fault, fault),
            }
        } else if let Some(AssetItemMessage::Select(true)) = message.data() {
            let item = ui(editor).try_get_of_type::<AssetItem>(message.destination());
            if let Some(item) = item
                .ok()
                .filter(|item| Tunable::kind_of(&item.path).is_some())
            {
                self.wanted = Some(file::typed(&item.path));
                self.dock.open(editor);
            }
        } else if message.is_from(self.plot) || message.is_from(self.form.inspector) {
            self.edit(message, editor);
        }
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
        (self.looked, open.refusal) = (None, None);
        self.complaint.clear();
        match edited.text() {
            Ok(_) if edited == *before => {}
            Ok(text) => {
                editor.message_sender.do_command(Rewrite {
                    resources: editor.engine.resource_manager.clone(),
                    path: open.path.clone().into(),
                    from: std::mem::replace(&mut open.bytes, text.clone().into_bytes()),
                    to: text.into_bytes(),
                    faults: self.faults.0.clone(),
                });
                open.contents = Ok(edited);
            }
            Err(fault) => open.refusal = Some((field, format!("Not saved: {fault}"))),
        }
        Some(())
    }

    pub fn update(&mut self, editor: &mut Editor, change: Change, known: &Known) {
        let is_open = self.dock.is_open(editor);
        if let Some(fault) = self.faults.1.try_iter().last() {
            (self.complaint, self.looked) = (format!("Not changed: {fault}."), None);
        }
        if change > Change::None || !is_open {
            self.looked = None;
        }
        let is_fresh = self.looked.is_some_and(|looked| looked.elapsed() < POLL);
        if !is_open || (is_fresh && self.wanted.is_none()) {
            return;
        }
        let mut is_stale = self.looked.replace(Instant::now()).is_none();
        let files = known.files.iter().map(|file| (file.clone(), file.clone()));
        self.files.offer(ui(editor), files.collect(), |file| {
            file.ends_with("melee.hitreact")
        });
        if let Some(wanted) = self.wanted.take() {
            self.files.choose(ui(editor), &wanted);
        }
        let now = self.files.chosen().map(|path| Open::read(path));
        let identity = |open: &Option<Open>| {
            open.as_ref()
                .map(|open| (open.path.clone(), open.bytes.clone()))
        };
        if identity(&now) != identity(&self.open) {
            (self.open, is_stale) = (now, true);
            if let Some(open) = &self.open {
                Tunable::reload(&editor.engine.resource_manager, Path::new(&open.path));
            }
        }
        if is_stale {
            self.show(editor, known);
        }
    }

    fn show(&mut self, editor: &mut Editor, known: &Known) {
        let (mut contents, mut fault) = (None, self.complaint.clone());
        match &mut self.open {
            Some(Open {
                contents: Ok(tunable),
                refusal,
                ..
            }) => {
                let notes: Vec<_> = refusal
                    .iter()
                    .cloned()
                    .chain(notes(tunable, known))
                    .collect();
                self.form.show(editor, tunable.reflected(), &notes);
                contents = Some(&*tunable);
            }
            Some(Open {
                contents: Err(error),
                ..
            }) => {
                fault = format!("{error}\nIt is left as it is. Mend it in a text editor.");
            }
            None => {}
        }
        let profile = contents.and_then(Tunable::profile);
        let envelope = profile.map(|profile| {
            let (total, asked, peak) = (
                profile.total_time(),
                profile.max_blend_weight,
                advice::peak(profile),
            );
            format!(
                "Total {total:.2} s. Weight asked (blue) {asked:.2}, reached (orange) {peak:.2}."
            )
        });
        let ui = ui(editor);
        ui.send(self.plot, PlotMessage::Show(profile.cloned()));
        ui.send(self.plot, WidgetMessage::Visibility(profile.is_some()));
        ui.send(
            self.form.inspector,
            WidgetMessage::Visibility(contents.is_some()),
        );
        let hint = self.files.chosen().is_none().then(|| NO_FILES.to_owned());
        say(ui, self.summary, envelope.or(hint).unwrap_or_default());
        say(ui, self.fault, fault);
    }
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
