//! The profile panel. It shows what is on disk and writes each edit there, also during Play, and
//! a running game takes the file up by itself.

mod file;
mod keeper;
mod plot;

pub use file::Tunable;
pub use keeper::Keeper;

use crate::{
    scene::Edited,
    widgets::{self, Choice, Dock, Form, clicked, ui},
};
use file::Rewrite;
use fyrox::core::{color::Color, pool::Handle, reflect::prelude::*};
use fyrox_ui::{
    UiNode,
    brush::Brush,
    button::Button,
    message::UiMessage,
    text::{Text, TextMessage},
    widget::WidgetMessage,
};
use fyroxed_base::{Editor, message::Message};
use hit_react::{Profile, shipped};
use knockabout_check::{
    advice,
    bones::{self, Bones},
};
use knockabout_support::{FileError, atomic};
use plot::{Plot, PlotMessage};
use std::path::Path;

/// The chosen file, as it was last read.
struct Open {
    bytes: Vec<u8>,
    contents: Result<Tunable, FileError>,
}

pub struct Panel {
    dock: Dock,
    files: Choice,
    undo: Handle<Button>,
    redo: Handle<Button>,
    copy: Handle<Button>,
    plot: Handle<UiNode>,
    summary: Handle<Text>,
    warnings: Handle<Text>,
    form: Form,
    /// The list that holds a row for each picker.
    picker_rows: Handle<UiNode>,
    /// A picker for each field that names a bone, with that field's path.
    pickers: Vec<(String, Choice)>,
    /// Those of the character that was selected last.
    bones: Bones,
    open: Option<Open>,
}

impl Panel {
    pub fn new(editor: &mut Editor) -> Self {
        let form = Form::new(editor, &Profile::default());
        let ctx = &mut ui(editor).build_ctx();
        let files = Choice::new(ctx, Vec::new(), None);
        let undo = widgets::button(ctx, "Undo", "Undoes the last change, also during Play.");
        let redo = widgets::button(ctx, "Redo", "Makes the last undone change again.");
        let copy = widgets::button(
            ctx,
            "Add shipped files",
            "Copies the shipped profiles that this project lacks into data/profiles.",
        );
        let (plot, summary, warnings) = (
            Plot::build(ctx),
            widgets::label(ctx, ""),
            widgets::label(ctx, ""),
        );
        let buttons = widgets::row(ctx, &[undo, redo, copy].map(Handle::to_base));
        let picker_rows = widgets::column(ctx, &[]);
        let head = widgets::column(
            ctx,
            &[
                files.widget.to_base(),
                buttons,
                plot,
                summary.to_base(),
                warnings.to_base(),
            ],
        );
        let body = widgets::column(ctx, &[picker_rows, form.0.to_base()]);
        let body = widgets::scrolling(ctx, body);
        let content = widgets::head_and_body(ctx, head, body);
        ui(editor).send(
            warnings,
            WidgetMessage::Foreground(Brush::Solid(Color::opaque(255, 120, 100)).into()),
        );
        let dock = Dock::new(
            editor,
            "Knockabout Profiles",
            [850.0, 90.0, 420.0, 600.0],
            content,
        );
        Self {
            dock,
            files,
            undo,
            redo,
            copy,
            plot,
            summary,
            warnings,
            form,
            picker_rows,
            pickers: Vec::new(),
            bones: Bones::default(),
            open: None,
        }
    }

    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        let copied = clicked(message, self.copy);
        if copied {
            self.copy_shipped(editor);
        }
        if self.dock.handle(message, editor) || copied {
            self.files.offer(ui(editor), Tunable::paths(), "melee");
            self.open = None;
        } else if self.files.handle(message) {
            self.open = None;
        } else if clicked(message, self.undo) {
            editor.message_sender.send(Message::UndoCurrentSceneCommand);
        } else if clicked(message, self.redo) {
            editor.message_sender.send(Message::RedoCurrentSceneCommand);
        } else if let Some(edited) = self.edit(message) {
            self.save(editor, &edited);
        }
    }

    fn copy_shipped(&self, editor: &mut Editor) {
        let paths =
            shipped::files().map(|(name, text)| (Path::new(shipped::FOLDER).join(name), text));
        let copied = std::fs::create_dir_all(shipped::FOLDER).and_then(|()| {
            paths
                .filter(|(path, _)| !path.exists())
                .try_for_each(|(path, text)| atomic::write(&path, text.as_bytes()))
        });
        match copied {
            Ok(()) => editor.engine.resource_manager.update_or_load_registry(),
            Err(error) => fyrox::core::log::Log::err(format!(
                "{} cannot be written ({error})",
                shipped::FOLDER
            )),
        }
    }

    /// The file's contents with the edit that a message asks for, if it asks for one.
    fn edit(&mut self, message: &UiMessage) -> Option<Tunable> {
        let contents = self.open.as_ref()?.contents.as_ref().ok()?;
        if let Some(PlotMessage::Dragged(profile)) = message.data_from(self.plot) {
            return Some(Tunable::Profile(profile.clone()));
        }
        if message.is_from(self.form.0) {
            let mut edited = contents.clone();
            return self
                .form
                .handle(message, edited.reflected())
                .then_some(edited);
        }
        let (path, picker) = self
            .pickers
            .iter_mut()
            .find_map(|(path, picker)| picker.handle(message).then_some((path, picker)))?;
        let (mut edited, name) = (contents.clone(), picker.chosen()?);
        edited
            .reflected()
            .get_resolve_path_mut::<String>(path, &mut |field| {
                if let Ok(field) = field {
                    name.clone_into(field);
                }
            });
        Some(edited)
    }

    fn save(&mut self, editor: &mut Editor, edited: &Tunable) {
        let (Some(open), Some(path)) = (&mut self.open, self.files.chosen()) else {
            return;
        };
        match edited.text() {
            Ok(_) if open.contents.as_ref() == Ok(edited) => {}
            Ok(text) => {
                let from = std::mem::replace(&mut open.bytes, text.clone().into_bytes());
                let resources = editor.engine.resource_manager.clone();
                editor.message_sender.do_command(Rewrite {
                    resources,
                    path: path.into(),
                    from,
                    to: text.into_bytes(),
                });
                open.contents = Ok(edited.clone());
                self.show(editor, None);
            }
            Err(fault) => {
                // The widget that was edited still shows the refused value.
                self.show_in_full(editor, Some(format!("Not saved: {fault}")));
            }
        }
    }

    pub fn update(&mut self, editor: &mut Editor) {
        let Some(path) = self
            .files
            .chosen()
            .map(Path::new)
            .filter(|_| self.dock.is_open(editor))
        else {
            return;
        };
        let selected =
            Edited::of(editor).and_then(|edited| Bones::of(edited.graph, edited.character()?));
        let bones = selected.filter(|bones| *bones != self.bones);
        let bytes = std::fs::read(path).unwrap_or_default();
        if bones.is_none() && self.open.as_ref().is_some_and(|open| open.bytes == bytes) {
            return;
        }
        let contents = Tunable::parse(path, &bytes);
        self.bones = bones.unwrap_or_else(|| std::mem::take(&mut self.bones));
        match self.open.replace(Open { bytes, contents }) {
            Some(Open {
                contents: Ok(_), ..
            }) => self.show(editor, None),
            _ => self.show_in_full(editor, None),
        }
    }

    fn show_in_full(&mut self, editor: &mut Editor, note: Option<String>) {
        if let Some(Open {
            contents: Ok(contents),
            ..
        }) = &mut self.open
        {
            self.form.rebuild(editor, contents.reflected());
        }
        self.show_all_but_form(editor, note);
    }

    fn show(&mut self, editor: &mut Editor, note: Option<String>) {
        if let Some(Open {
            contents: Ok(contents),
            ..
        }) = &mut self.open
        {
            self.form.show(editor, contents.reflected());
        }
        self.show_all_but_form(editor, note);
    }

    fn show_all_but_form(&mut self, editor: &mut Editor, note: Option<String>) {
        let Some(open) = &mut self.open else { return };
        let named = open
            .contents
            .as_mut()
            .map_or(Vec::new(), |contents| bones::named_in(contents.reflected()));
        let profile = open.contents.as_ref().ok().and_then(Tunable::profile);
        let advice = profile
            .into_iter()
            .flat_map(advice::warnings)
            .map(|(field, fault)| format!("`{field}` {fault}"));
        let broken = open
            .contents
            .as_ref()
            .err()
            .map(|error| format!("{error}. Mend it in a text editor."));
        let warnings: Vec<_> = note.into_iter().chain(broken).chain(advice).collect();
        let summary = profile.map_or_else(String::new, |profile| {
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
            self.form.0,
            WidgetMessage::Visibility(open.contents.is_ok()),
        );
        ui.send(self.summary, TextMessage::Text(summary));
        ui.send(self.warnings, TextMessage::Text(warnings.join("\n")));
        self.show_pickers(editor, named);
    }

    fn show_pickers(&mut self, editor: &mut Editor, named: Vec<(String, String)>) {
        let (ui, mut rows) = (ui(editor), Vec::new());
        let has_character = self.bones != Bones::default();
        self.pickers.clear();
        for (path, name) in named {
            let ctx = &mut ui.build_ctx();
            let mut options: Vec<_> = self.bones.choices().map(String::from).collect();
            let chosen = options
                .iter()
                .position(|option| *option == name)
                .unwrap_or_else(|| {
                    let mark = if has_character && self.bones.fault(&name).is_some() {
                        " (NOT FOUND)"
                    } else {
                        ""
                    };
                    options.insert(0, format!("{name}{mark}"));
                    0
                });
            let picker = Choice::new(ctx, options, Some(chosen));
            rows.push(picker.beside(ctx, &path.replace(['_', '.'], " ")));
            self.pickers.push((path, picker));
        }
        ui.send(self.picker_rows, WidgetMessage::ReplaceChildren(rows));
    }
}
