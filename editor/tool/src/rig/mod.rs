//! `knockabout rig`: writes a prefab that is ready to be hit.

mod earlier;
mod marks;
mod proof;
mod record;
mod refit;
mod renew;

use crate::{
    Failure,
    character::{Character, Shaping},
    files::{self, Files},
    open,
    terminal::{self, say},
};
use earlier::Earlier;
use fyrox::{core::Uuid, graph::SceneGraph};
use hit_react::{HitReact, Role, rig};
use knockabout_import::{
    Format, Source, clips,
    disk::{self, Batch},
};
use knockabout_support::{
    FileError,
    documents::{atomic, names},
    scene::clips::names as clip_names,
};
use record::Record;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// A .glb, .gltf, .vrm or .fbx file. It is never changed
    #[arg(value_parser = crate::path())]
    model: PathBuf,
    /// The prefab to write, in your project's data folder. Your edits to an earlier one are kept
    #[arg(short, long, value_name = "PREFAB.rgs", value_parser = crate::path())]
    output: PathBuf,
    #[command(flatten)]
    shaping: Shaping,
    /// The clip to get up with
    #[arg(long, value_name = "CLIP")]
    get_up: Option<String>,
    /// Start afresh, without your edits to an earlier prefab. That is kept as a .bak file
    #[arg(long)]
    force: bool,
}

/// The file that the prefab takes its model from.
struct Used {
    path: PathBuf,
    id: Uuid,
    is_copy: bool,
}

impl Used {
    /// A model that the project already has is used where it is, so that a new export shows at once.
    fn choose(source: &Source, output: &Path, earlier_copy: Option<u32>) -> Self {
        let project = files::project_of(output);
        let is_in_project = project.is_some() && files::project_of(&source.path) == project;
        let is_copy =
            !(source.mended.is_empty() && is_in_project && disk::id_of(&source.path).is_some());
        let path = match is_copy {
            true => disk::copy_path(source, output, |bytes| {
                Some(crc32fast::hash(bytes)) == earlier_copy
            }),
            false => source.path.clone(),
        };
        let id = disk::id_of(&path).unwrap_or_else(Uuid::new_v4);
        Self { path, id, is_copy }
    }
}

/// The first of `hero.rgs.bak`, `hero.rgs.2.bak` and so on that comes after all that exist.
fn backup_path(output: &Path) -> PathBuf {
    let path = |number: usize| match number {
        1 => fyrox::core::append_extension(output, "bak"),
        _ => fyrox::core::append_extension(output, format!("{number}.bak")),
    };
    let folder = std::path::absolute(output)
        .ok()
        .and_then(|path| path.parent()?.read_dir().ok());
    let numbers = folder.into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name();
        let rest = name
            .to_str()?
            .strip_prefix(output.file_name()?.to_str()?)?
            .strip_suffix(".bak")?;
        rest.strip_prefix('.')
            .map_or(Some(1), |number| number.parse::<usize>().ok())
    });
    path(numbers.max().unwrap_or(0).saturating_add(1))
}

fn set_get_up(character: &mut Character, source: &Source, clip: &str) -> Result<(), FileError> {
    let graph = &mut character.scene.graph;
    let all = clip_names(graph, character.model);
    if !all.contains(&clip) {
        let fix = match &names::nearest(clip, all, 3)[..] {
            [] => "it has none, so leave out --get-up".to_owned(),
            nearest => format!("the nearest are {}", names::quoted(nearest)),
        };
        return Err(FileError::new(
            &source.path,
            format!("has no clip \"{clip}\"; {fix}"),
        ));
    }
    if let Ok(script) = graph.try_get_script_of_mut::<HitReact>(character.node) {
        let knock_down = &mut *script.knock_down;
        (knock_down.face_up_clip, knock_down.face_down_clip) = (clip.into(), clip.into());
    }
    Ok(())
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let output = &options.output;
    if Format::of(output) != Some(Format::Prefab) {
        return Err(FileError::new(output, "is no name for a prefab; end it with .rgs").into());
    }
    let progress = terminal::progress("rigging", None);
    let source = open::read(&options.model)?;
    if source.format == Format::Prefab {
        let fix = "is a prefab already; give the .glb, .gltf, .vrm or .fbx file";
        return Err(FileError::new(&source.path, fix).into());
    }
    let mut earlier = Earlier::read(output, &source, options.force)?;
    let used = Used::choose(&source, output, earlier.copy);

    // An instance finds its model's root by name, and that name is the file's.
    let (files, name) = (
        Files::default(),
        Path::new("data").join(used.path.file_name().unwrap_or_default()),
    );
    files.add_bytes(&disk::meta_of(&name), disk::meta_text(used.id));
    let (_engine, model) = open::load(&source, files, &name)?;
    let mut choices = options.shaping.choices();
    let (mut character, idle) = match earlier.prefab.take() {
        Some(prefab) => (
            renew::renew(prefab, output, (&source, &model), &mut choices)?,
            None,
        ),
        None => {
            let mut character = Character::new(&source, &model, &choices)?;
            marks::mark_new(&mut character);
            let idle = clips::play_idle(&mut character.scene.graph, character.model);
            (character, idle.map(|(_, clip)| clip))
        }
    };
    if let Some(clip) = &options.get_up {
        set_get_up(&mut character, &source, clip)?;
    }
    let copy = used.is_copy.then(|| crc32fast::hash(&source.bytes));
    Record::of(&character, choices, used.id, copy).store(&mut character.scene.graph);
    let text = earlier
        .foreign
        .put_back(&atomic::scene_text(&mut character.scene)?);

    let mut batch = Batch::default();
    if used.is_copy {
        batch.add_resource(&used.path, used.id, source.bytes.clone());
    }
    let backup = earlier.bytes.map(|bytes| {
        let path = backup_path(output);
        batch.add(&path, bytes);
        path
    });
    batch.add_resource(
        output,
        disk::id_of(output).unwrap_or_else(Uuid::new_v4),
        text.into_bytes(),
    );
    let proven = proof::prove(output, &source, &batch)?;
    batch.write()?;

    drop(progress);
    character
        .remarks(&source)
        .into_iter()
        .for_each(terminal::tell);
    if proven.lacks_textures {
        terminal::note(format_args!(
            "the model names texture files that are not found; put them beside {}",
            used.path.display()
        ));
    }
    if let Some(backup) = backup {
        terminal::note(format_args!(
            "the earlier prefab is kept as {}",
            backup.display()
        ));
    }
    report(&character, idle);
    let height = character.plan.as_ref().map_or(0.0, rig::Plan::height);
    let (limbs, mass) = (proven.limbs, proven.mass);
    say(format_args!(
        "wrote {}: {limbs} limbs, {mass:.1} kg, {height:.2} m tall",
        output.display()
    ));
    Ok(())
}

/// Lists the roles and the guesses.
fn report(character: &Character, idle: Option<String>) {
    let graph = &character.scene.graph;
    let Ok(script) = graph.try_get_script_of::<HitReact>(character.node) else {
        return;
    };
    for role in Role::all() {
        let entry = script.roles.iter().rfind(|entry| entry.role == role);
        let bone = entry.and_then(|entry| graph.try_get_node(entry.bone).ok());
        say(format_args!(
            "{:<11} {}",
            role.name(),
            bone.map_or("(none)", |bone| bone.name())
        ));
    }
    let guesses = character.plan.iter().flat_map(rig::Plan::guesses).cloned();
    for guess in guesses.chain(idle.map(|clip| format!("it starts by playing \"{clip}\""))) {
        say(format_args!("guess: {guess}"));
    }
    let has_clip =
        !(script.knock_down.face_up_clip.is_empty() && script.knock_down.face_down_clip.is_empty());
    for clip in clips::get_ups(graph, character.model)
        .into_iter()
        .filter(|_| !has_clip)
    {
        say(format_args!(
            "offer: \"{clip}\" looks like a get-up; to use it, add --get-up \"{clip}\""
        ));
    }
}
