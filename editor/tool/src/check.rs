//! `knockabout check`: finds mistakes in scenes, prefabs and profiles, and changes nothing.

use crate::{
    Failure,
    canonical::Canonical,
    character::Character,
    files::{self, Files},
    foreign, logged, open, terminal,
};
use fyrox::{core::reflect::Reflect, scene::Scene, walkdir::WalkDir};
use hit_react::{BoneData, Constraints, Muscles, Profile, shipped};
use indicatif::ProgressBar;
use knockabout_check::{
    Severity, advice,
    bones::{self, Bones},
    scripts,
};
use knockabout_game_files::{Save, Settings, route::Route};
use knockabout_game_rooms::check as rooms;
use knockabout_import::{disk, fit::Choices};
use knockabout_support::{
    Document, FileError,
    documents::resource::{self, RonResource},
};
use std::{
    fmt::Display,
    path::{Path, PathBuf},
};
use whalium::ProjectSettings;

#[derive(clap::Args)]
pub struct Options {
    /// Scenes, prefabs, profiles, models, or folders of them
    #[arg(required = true, value_name = "PATH", value_parser = crate::path())]
    paths: Vec<PathBuf>,
    /// Write each profile to stdout, as it was understood
    #[arg(long)]
    print: bool,
}

#[derive(Default)]
struct Checker {
    /// The canonical text of each profile.
    understood: String,
    /// Each bone name in a RON file: the file, the field and the name.
    named: Vec<(PathBuf, String, String)>,
    /// The characters of the scenes.
    characters: Vec<Bones>,
    census: rooms::Census,
    progress: Option<ProgressBar>,
    files: usize,
    errors: usize,
    warnings: usize,
}

type Check = fn(&mut Checker, &Path) -> Result<(), Failure>;

fn check_for(file: &Path) -> Option<Check> {
    Some(match file.extension()?.to_ascii_lowercase().to_str()? {
        "rgs" => Checker::scene,
        "hitreact" => Checker::profile,
        "glb" | "gltf" | "vrm" | "fbx" => Checker::model,
        "route" => Checker::plain::<Route>,
        "ron" if file.to_str()?.ends_with("save.ron") => Checker::plain::<Save>,
        "ron" if file.to_str()?.ends_with("settings.ron") && !is_editors(file) => {
            Checker::plain::<Settings>
        }
        "bonedata" => |checker, file| checker.read::<BoneData>(file).map(drop),
        "physanim" => |checker, file| checker.read::<Muscles>(file).map(drop),
        "constraints" => |checker, file| checker.read::<Constraints>(file).map(drop),
        "whalium" => |checker, file| checker.read::<ProjectSettings>(file).map(drop),
        _ => return None,
    })
}

/// The editor keeps its own settings under the same name as the game's, in a project's root.
fn is_editors(file: &Path) -> bool {
    file.with_file_name("Cargo.toml").exists() || file.with_file_name("data").is_dir()
}

impl Checker {
    fn tell(&mut self, severity: Severity, finding: impl Display) {
        match severity {
            Severity::Error => self.errors += 1,
            Severity::Warning => self.warnings += 1,
        }
        let tell = || terminal::tell(format_args!("{severity}: {finding}"));
        self.progress
            .as_ref()
            .map_or_else(tell, |bar| bar.suspend(tell));
    }

    fn path(&mut self, path: &Path) {
        if !path.is_dir() {
            return self.file(path);
        }
        let entries = WalkDir::new(path)
            .sort_by_file_name()
            .follow_links(true)
            .into_iter();
        for entry in entries
            .filter_entry(|entry| entry.depth() == 0 || !files::is_skipped(entry.file_name()))
        {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if check_for(entry.path()).is_some() => self.file(entry.path()),
                Ok(entry) if is_asset(entry.path()) => self.meta(entry.path()),
                Ok(_) => {}
                Err(error) => self.tell(Severity::Error, error),
            }
        }
    }

    fn file(&mut self, file: &Path) {
        self.files += 1;
        self.progress
            .iter()
            .for_each(|bar| bar.set_message(format!("checking {}", file.display())));
        let refuse = |fix| Err(FileError::new(file, fix).into());
        let result = match check_for(file) {
            _ if !file.exists() => refuse("cannot be found; check the path"),
            None => refuse(
                "cannot be checked; give a folder, a model, save.ron, settings.ron, or a .rgs, .hitreact, .bonedata, .physanim, .constraints, .whalium or .route file",
            ),
            Some(check) => check(self, file),
        };
        match result {
            Ok(()) => self.meta(file),
            Err(failure) => self.tell(Severity::Error, failure),
        }
    }

    fn meta(&mut self, file: &Path) {
        let is_resource = !file.extension().is_some_and(|kind| {
            ["route", "ron", "vrm"]
                .iter()
                .any(|other| kind.eq_ignore_ascii_case(other))
        });
        if is_resource && files::project_of(file).is_some() && !disk::meta_of(file).is_file() {
            let fix = "has no .meta file, so each machine gives it another id; restore it, or open the editor once and commit it";
            self.tell(Severity::Warning, FileError::new(file, fix));
        }
    }

    fn read<T: Canonical + Reflect>(&mut self, file: &Path) -> Result<T, Failure> {
        let document = T::from_file(file)?;
        self.understood += &document.canonical()?;
        let named = bones::named_in(&document).into_iter();
        self.named
            .extend(named.map(|(field, name)| (file.to_owned(), field, name)));
        Ok(document)
    }

    /// A file that names no bones.
    fn plain<T: Document>(&mut self, file: &Path) -> Result<(), Failure> {
        self.understood += &T::from_file(file)?.to_ron()?;
        Ok(())
    }

    fn model(&mut self, file: &Path) -> Result<(), Failure> {
        let source = open::read(file)?;
        let name = Path::new("data/checked model").with_extension(source.format.extension());
        let (_engine, model) = open::load(&source, Files::default(), &name)?;
        // A model need not be a character.
        let character = Character::new(&source, &model, &Choices::default());
        for doubt in character.iter().flat_map(Character::doubts) {
            self.tell(Severity::Warning, FileError::new(file, doubt));
        }
        Ok(())
    }

    fn profile(&mut self, file: &Path) -> Result<(), Failure> {
        let profile = self.read::<Profile>(file)?;
        for (field, fault) in advice::warnings(&profile) {
            self.tell(Severity::Warning, FileError::in_field(file, field, fault));
        }
        self.linked::<Muscles>(file, "physical_anim_profile", profile.muscles_file());
        self.linked::<Constraints>(file, "constraint_profile", profile.constraints_file());
        Ok(())
    }

    fn linked<T: RonResource>(&mut self, file: &Path, field: &str, name: Option<&str>) {
        let Some(name) = name else { return };
        let read =
            resource::project_path(&shipped::path_of(name, T::EXTENSIONS[0])).and_then(|path| {
                let own = match files::project_of(file) {
                    Some(root) => root.join(&path),
                    None => files::named_by(file, &path).unwrap_or_else(|| path.clone()),
                };
                let is_shipped = !own.exists() && shipped::text_of(&path).is_some();
                if is_shipped {
                    Ok(())
                } else {
                    T::from_file(&own).map(drop)
                }
            });
        if let Err(error) = read {
            self.tell(
                Severity::Error,
                FileError::in_field(file, field, format!("names {error}")),
            );
        }
    }

    fn scene(&mut self, file: &Path) -> Result<(), Failure> {
        let (source, files, name) = (
            open::read(file)?,
            files::about(file),
            Path::new("data/checked scene.rgs"),
        );
        files.add_bytes(name, source.bytes.clone());
        let (engine, model) =
            open::load_as_it_is(file, files, name, knockabout_game_rooms::register)?;
        // An instance, since the checks ask for resources, which nobody may do with one locked.
        let mut scene = Scene::new();
        let root = open::instantiate(file, &model, &mut scene);
        rooms::settle_blocks(&mut scene.graph, root);
        let logged = logged::findings(
            &engine,
            file,
            name,
            knockabout_check::lacks_resources(&scene.graph),
        )?;
        logged
            .into_iter()
            .for_each(|(severity, finding)| self.tell(severity, finding));
        let (mut findings, characters) =
            knockabout_check::survey(&scene.graph, root, &engine.engine.resource_manager);
        self.characters.extend(characters);
        let mut unknown = scripts::stored(&source.bytes)?;
        unknown.retain(|script| !foreign::is_ours(&engine.engine.serialization_context, script.id));
        if !unknown.is_empty() {
            // With no source to look in, the script may well be the game's own.
            let sources = foreign::sources_of(file);
            let severity = if sources.is_empty() {
                Severity::Warning
            } else {
                Severity::Error
            };
            unknown.retain(|script| !sources.contains(&script.id.to_string()));
            findings.extend(unknown.iter().map(|script| script.dropped(severity)));
        }
        for finding in findings {
            self.tell(finding.severity, FileError::new(file, finding.message));
        }
        let (graph, resources) = (&scene.graph, &engine.engine.resource_manager);
        let cut_off = open::importing(file, || rooms::unreachable_rooms(graph, root, resources));
        self.census.add(graph, file, files::in_engine(file, file));
        // Not of the instance, in which a link to a node that was deleted may name another.
        let broken = rooms::broken_links(&model.data_ref().get_scene().graph);
        for finding in broken.into_iter().chain(cut_off) {
            self.tell(Severity::Error, FileError::new(file, finding));
        }
        Ok(())
    }

    /// Code can use any profile on any character, so a name is doubted only if none has it.
    fn bones_of_nobody(&mut self) {
        for (file, field, name) in std::mem::take(&mut self.named) {
            let faults = self.characters.iter().map(|bones| bones.fault(&name));
            let faults: Vec<_> = faults.collect::<Option<_>>().unwrap_or_default();
            if let Some(fault) = faults.first() {
                let finding = format!("for every character that was checked, `{field}` {fault}");
                self.tell(Severity::Warning, FileError::new(&file, finding));
            }
        }
    }
}

/// Whether scenes refer to a file of this kind by the id in its `.meta`.
fn is_asset(file: &Path) -> bool {
    const KINDS: [&str; 9] = [
        "png", "jpg", "jpeg", "tga", "dds", "wav", "ogg", "material", "shader",
    ];
    file.extension().is_some_and(|extension| {
        KINDS
            .iter()
            .any(|kind| extension.eq_ignore_ascii_case(kind))
    })
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let mut checker = Checker {
        progress: Some(terminal::progress("checking", None)),
        ..Checker::default()
    };
    options.paths.iter().for_each(|path| checker.path(path));
    checker.bones_of_nobody();
    for room in std::mem::take(&mut checker.census).left_out() {
        let fix = "this room cannot be reached, since no level that was checked has it; give it to a StreamedRoom";
        checker.tell(Severity::Warning, FileError::new(room, fix));
    }
    checker.progress = None;
    if options.print {
        checker.understood.lines().for_each(terminal::say);
    }
    let Checker {
        files,
        errors,
        warnings,
        ..
    } = checker;
    let summary = format!("files checked: {files}, errors: {errors}, warnings: {warnings}");
    if errors > 0 {
        return Err(summary.into());
    }
    terminal::tell(summary);
    Ok(())
}
