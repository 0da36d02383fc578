//! `knockabout rig`: writes a prefab that is ready to be hit.

use crate::{
    Failure,
    character::{Character, Format, Source},
    files::{self, Files, meta_of},
    within,
};
use fyrox::{
    asset::{io::FsResourceIo, metadata::ResourceMetadata},
    core::{Uuid, futures::executor::block_on},
    graph::SceneGraph,
    scene::{
        animation::{AnimationPlayer, absm::prelude::*},
        base::BaseBuilder,
        graph::Graph,
    },
};
use knockabout_support::{FileError, documents::atomic};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Options {
    /// A .glb, .gltf or .fbx file. It is never changed
    #[arg(value_parser = crate::path())]
    model: PathBuf,
    /// The prefab to write, in your project's data folder. An older one is kept as PREFAB.rgs.bak
    #[arg(short, long, value_name = "PREFAB.rgs", value_parser = crate::path())]
    output: PathBuf,
    /// Scale the character to this height, in metres
    #[arg(long, value_parser = within(0.01, 1000.0))]
    height: Option<f32>,
}

/// The `.meta` text for a file, keeping the id that scenes already know it by.
fn meta_text(file: &Path) -> String {
    let known = block_on(ResourceMetadata::load_from_file_async(
        &meta_of(file),
        &FsResourceIo,
    ));
    format!(
        "(\n    resource_id: \"{}\",\n)\n",
        known.map_or_else(|_| Uuid::new_v4(), |meta| meta.resource_id)
    )
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    atomic::write(path, bytes).map_err(|error| {
        FileError::new(
            path,
            format!("cannot be written ({error}); choose another --output"),
        )
    })
}

/// The importer starts every clip at once. A state machine with one state plays just one, and
/// leaves the clips in the model, where editing the player would copy them into the prefab.
fn play_idle(graph: &mut Graph) -> Option<String> {
    let (player, clips) = graph.find_component::<AnimationPlayer>(graph.get_root())?;
    let clips = || clips.animations().pair_iter();
    let idles = clips().filter(|(_, clip)| clip.name().to_lowercase().contains("idle"));
    let (clip, name) = idles
        .min_by_key(|(_, clip)| clip.name().len())
        .or(clips().next())
        .map(|(h, clip)| (h, clip.name().to_owned()))?;
    let mut machine = Machine::new();
    let layer = machine.layers_mut().first_mut()?;
    let pose = layer.add_node(PoseNode::make_play_animation(clip));
    let state = layer.add_state(State::new(&name, pose));
    layer.node_mut(pose).parent_state = state;
    layer.set_entry_state(state);
    AnimationBlendingStateMachineBuilder::new(BaseBuilder::new().with_name("StateMachine"))
        .with_machine(machine)
        .with_animation_player(player.to_variant())
        .build(graph);
    Some(name)
}

pub fn run(options: &Options) -> Result<(), Failure> {
    let Options {
        model,
        output,
        height,
    } = options;
    if !output
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("rgs"))
    {
        return Err(FileError::new(output, "is no name for a prefab; end it with .rgs").into());
    }
    let source = Source::read(model)?;
    if source.format == Format::Prefab {
        return Err(FileError::new(
            model,
            "is a prefab already; give the .glb, .gltf or .fbx file",
        )
        .into());
    }
    // A model that the project already has is used where it is, so that a new export shows at once.
    let project = files::project_of(output);
    let in_place = source.mended.is_empty()
        && meta_of(model).is_file()
        && project.is_some()
        && files::project_of(model) == project;
    let copy = output.with_extension(format!("model.{}", source.extension()));
    let used = if in_place { model } else { &copy };
    let model_meta = meta_text(used);

    // An instance finds its model's root by name, and that name is the file's.
    let (files, name) = (
        Files::default(),
        Path::new("data").join(used.file_name().unwrap_or_default()),
    );
    files.add_bytes(&meta_of(&name), model_meta.clone().into_bytes());
    let (_engine, resource) = source.load(files, &name)?;
    let mut character = Character::new(&source, &resource, *height)?;
    let clip = play_idle(&mut character.scene.graph);
    let text = atomic::scene_text(&mut character.scene)?;

    if !in_place {
        // The id first, or an open editor would give the new file one of its own.
        write(&meta_of(&copy), model_meta.as_bytes())?;
        write(&copy, &source.bytes)?;
    }
    if let Ok(older) = std::fs::read(output) {
        write(&output.with_extension("rgs.bak"), &older)?;
    }
    write(&meta_of(output), meta_text(output).as_bytes())?;
    write(output, text.as_bytes())?;

    source.report_mends();
    character
        .notes
        .iter()
        .for_each(|note| eprintln!("note: {note}"));
    if source.format == Format::Fbx && !in_place {
        eprintln!(
            "note: if the model has texture files, put them beside {}",
            copy.display()
        );
    }
    if let Some(plan) = &character.plan {
        for role in hit_react::Role::all() {
            let bone = plan.roles().iter().find(|entry| entry.role == role);
            println!(
                "{:<11} {}",
                role.name(),
                bone.map_or("(none)", |entry| character.scene.graph[entry.bone].name())
            );
        }
        plan.guesses()
            .iter()
            .for_each(|guess| println!("guess: {guess}"));
        clip.iter()
            .for_each(|clip| println!("guess: it starts by playing \"{clip}\""));
        println!(
            "wrote {}: {} limbs, {:.1} kg, {:.2} m tall",
            output.display(),
            plan.limb_count(),
            plan.mass(),
            plan.height()
        );
    }
    Ok(())
}
