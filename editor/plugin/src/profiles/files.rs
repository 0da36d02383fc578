//! Which file is open, and new ones.

use super::file::{self, Tunable};
use crate::{
    pickers::{Known, short_name},
    widgets::{self, Choice, clicked, ui},
};
use fyrox::core::pool::Handle;
use fyrox_ui::{
    BuildContext, UiNode,
    button::Button,
    message::{KeyCode, UiMessage},
    text::TextMessage,
    text_box::{TextBox, TextBoxBuilder, TextCommitMode},
    widget::WidgetMessage,
};
use fyroxed_base::{Editor, message::Message};
use hit_react::shipped;
use std::path::Path;
use whalium::ProjectSettings;

const KINDS: [(&str, &str); 5] = [
    ("Profiles", "hitreact"),
    ("Bone data", "bonedata"),
    ("Muscles", "physanim"),
    ("Joint limits", "constraints"),
    ("Whalium", "whalium"),
];
const LONGEST_NAME: usize = 64;

pub struct Files {
    /// The two lists.
    pub lists: Handle<UiNode>,
    kind: Choice<&'static str>,
    file: Choice<String>,
    /// New and Duplicate.
    pub buttons: [Handle<Button>; 2],
    /// Holds `name` and `answers`, while a file is being named.
    pub naming: Handle<UiNode>,
    name: Handle<TextBox>,
    /// Create and Cancel.
    answers: [Handle<Button>; 2],
    /// The contents of the file that is being named.
    unnamed: Option<Vec<u8>>,
    /// A file to open once it is listed.
    pub wanted: Option<String>,
}

fn extension_of(path: &str) -> Option<&'static str> {
    let own = Path::new(path).extension()?;
    KINDS
        .iter()
        .map(|kind| kind.1)
        .find(|kind| own.eq_ignore_ascii_case(kind))
}

/// The path for a name that was typed, if it is free and a hit can name it so.
fn free_path(name: &str, extension: &str) -> Result<String, String> {
    let name = name.trim();
    let name = name.strip_suffix(&format!(".{extension}")).unwrap_or(name);
    let is_plain = |sign: char| sign.is_alphanumeric() || ['_', '-', ' '].contains(&sign);
    if name.is_empty() || name.len() > LONGEST_NAME || !name.chars().all(is_plain) {
        return Err(format!(
            "\"{name}\" cannot be a file's name; use 1 to {LONGEST_NAME} letters, digits, spaces, _ and -."
        ));
    }
    let (path, file) = (
        shipped::path_of(name, extension),
        format!("{name}.{extension}").to_lowercase(),
    );
    // On Windows and macOS, names that differ only by case are one file.
    let mut beside = std::fs::read_dir(shipped::FOLDER)
        .into_iter()
        .flatten()
        .flatten();
    match beside.any(|other| other.file_name().to_string_lossy().to_lowercase() == file) {
        true => Err(format!("{path} exists already; choose another name.")),
        false => Ok(path),
    }
}

impl Files {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let kind = Choice::new(ctx, &KINDS)
            .with_tip(ctx, "Kind: which files are listed, and what New makes.");
        let file = Choice::new(ctx, &[]).with_tip(
            ctx,
            "File: the one to edit and preview. Each change is saved at once.",
        );
        let [new, duplicate, create, cancel] = [
            ("New", "Makes a file of this kind, with the default values."),
            ("Duplicate", "Makes a copy of this file."),
            ("Create", "Makes the file in data/profiles, and opens it."),
            ("Cancel", "Makes no file."),
        ]
        .map(|(text, tip)| widgets::button(ctx, text, tip));
        let name = TextBoxBuilder::new(widgets::spaced().with_height(24.0))
            .with_text_commit_mode(TextCommitMode::Immediate)
            .with_vertical_text_alignment(fyrox_ui::VerticalAlignment::Center)
            .build(ctx);
        let answers = widgets::row(ctx, &[create.to_base(), cancel.to_base()]);
        let naming = widgets::row(ctx, &[name.to_base(), answers]);
        ctx[naming].set_visibility(false);
        Self {
            lists: widgets::row(ctx, &[kind.widget, file.widget]),
            kind,
            file,
            buttons: [new, duplicate],
            naming,
            name,
            answers: [create, cancel],
            unnamed: None,
            wanted: None,
        }
    }

    pub fn chosen(&self) -> Option<&String> {
        self.file.chosen()
    }

    /// Lists the files of the chosen kind, or of the wanted file's.
    pub fn offer(&mut self, editor: &mut Editor, known: &Known) {
        let wanted = self.wanted.take();
        if let Some(kind) = wanted.as_deref().and_then(extension_of) {
            self.kind.choose(ui(editor), &kind);
        }
        let mut files: Vec<_> = known
            .files
            .iter()
            .chain(&wanted)
            .filter(|file| extension_of(file) == Some(self.kind.value()))
            .collect();
        files.sort();
        files.dedup();
        let files = files
            .into_iter()
            .map(|file| (short_name(file).to_owned(), file.clone()));
        self.file
            .offer(ui(editor), files.collect(), |name| name == "melee");
        wanted
            .into_iter()
            .for_each(|wanted| self.file.choose(ui(editor), &wanted));
    }

    fn create(&mut self, editor: &mut Editor, path: String, bytes: &[u8]) -> Result<(), String> {
        file::create(&editor.engine.resource_manager, Path::new(&path), bytes)?;
        (self.wanted, self.unnamed) = (Some(path), None);
        editor.message_sender.send(Message::ForceSync);
        Ok(())
    }

    /// Asks for a name, with one that is free already typed.
    fn ask(&mut self, editor: &mut Editor, is_copy: bool) -> Result<(), String> {
        let (extension, source) = (
            self.kind.value(),
            self.chosen().filter(|_| is_copy).cloned(),
        );
        let bytes = match &source {
            Some(path) => {
                std::fs::read(path).map_err(|error| format!("{path} cannot be read ({error})."))?
            }
            None if is_copy => return Err("There is no file to duplicate; press New.".into()),
            None => Tunable::kind_of(format!("new.{extension}").as_ref())
                .map_or(Ok(String::new()), |new| new.text())?
                .into(),
        };
        if extension == "whalium" {
            return match Path::new(ProjectSettings::PATH).exists() {
                true => Err(format!(
                    "A project has one such file, {}.",
                    ProjectSettings::PATH
                )),
                false => self.create(editor, ProjectSettings::PATH.into(), &bytes),
            };
        }
        let stem = source
            .as_ref()
            .and_then(|path| Path::new(path).file_stem()?.to_str())
            .unwrap_or("new");
        let mut names = (2..1000).map(|number| format!("{stem}_{number}"));
        let name = names
            .find(|name| free_path(name, extension).is_ok())
            .unwrap_or_default();
        self.unnamed = Some(bytes);
        let ui = ui(editor);
        ui.send(self.naming, WidgetMessage::Visibility(true));
        ui.send(self.name, TextMessage::Text(name));
        ui.send(self.name, WidgetMessage::Focus);
        Ok(())
    }

    /// `None` if the message is not its own, and else why it could not be obeyed, if so.
    pub fn handle(
        &mut self,
        message: &UiMessage,
        editor: &mut Editor,
    ) -> Option<Result<(), String>> {
        let key = |wanted| matches!(message.data_from(self.name), Some(&WidgetMessage::KeyDown(key)) if key == wanted);
        let [new, duplicate] = self.buttons.map(|button| clicked(message, button));
        let [create, cancel] = self.answers.map(|button| clicked(message, button));
        let result = if new || duplicate {
            return Some(self.ask(editor, duplicate));
        } else if create || key(KeyCode::Enter) || key(KeyCode::NumpadEnter) {
            let (bytes, name) = (self.unnamed.clone()?, ui(editor)[self.name].text());
            free_path(&name, self.kind.value()).and_then(|path| self.create(editor, path, &bytes))
        } else if cancel
            || key(KeyCode::Escape)
            || self.kind.handle(message)
            || self.file.handle(message)
        {
            self.unnamed = None;
            Ok(())
        } else {
            return None;
        };
        widgets::show(ui(editor), self.naming, self.unnamed.is_some());
        Some(result)
    }
}
