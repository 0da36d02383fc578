//! Opens a model or a prefab from anywhere on disk, and makes a character of it.

use crate::{
    Failure,
    files::{self, Files},
    foreign, mend,
};
use fyrox::{
    core::{futures::executor::block_on, log::MessageKind, pool::Handle},
    resource::model::{Model, ModelResource, ModelResourceExtension},
    scene::{Scene, graph::Graph, node::Node},
};
use hit_react::{
    HitReact,
    rig::{self, Plan},
};
use knockabout_support::{FileError, headless::Headless};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Gltf,
    Fbx,
    Prefab,
}

/// A model's bytes as the engine should get them.
pub struct Source {
    pub path: PathBuf,
    pub format: Format,
    pub bytes: Vec<u8>,
    /// The importer faults that were mended in `bytes`.
    pub mended: Vec<String>,
}

/// Runs `work`, and turns a panic in any thread into a message: the importers panic on damaged files.
fn importing<T>(path: &Path, work: impl FnOnce() -> T) -> T {
    let (usual, error) = (
        std::panic::take_hook(),
        damaged(path, "the importer gave up on it"),
    );
    std::panic::set_hook(Box::new(move |_| {
        eprintln!("error: {error}");
        std::process::exit(1);
    }));
    let result = work();
    std::panic::set_hook(usual);
    result
}

pub fn damaged(path: &Path, cause: impl std::fmt::Display) -> FileError {
    let cause = cause
        .to_string()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    FileError::new(
        path,
        format!("cannot be read as a model: {cause}; export it again"),
    )
}

impl Source {
    pub fn read(path: &Path) -> Result<Self, Failure> {
        let bytes = std::fs::read(path).map_err(|error| {
            FileError::new(path, format!("cannot be read ({error}); check the path"))
        })?;
        let format = match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("glb" | "gltf") => Format::Gltf,
            Some("fbx") => Format::Fbx,
            Some("rgs") => Format::Prefab,
            _ => {
                return Err(FileError::new(
                    path,
                    "is no model; give a .glb, .gltf, .fbx or .rgs file",
                )
                .into());
            }
        };
        if bytes.is_empty() {
            return Err(damaged(path, "it is empty").into());
        }
        let mut source = Self {
            path: path.to_owned(),
            format,
            bytes,
            mended: Vec::new(),
        };
        if format == Format::Gltf {
            let mended = importing(path, || {
                mend::mend(&source.bytes, path.parent().unwrap_or(Path::new(".")))
            });
            let mended = mended.map_err(|cause| damaged(path, cause))?;
            (source.bytes, source.mended) = (mended.glb, mended.notes);
        }
        Ok(source)
    }

    pub fn extension(&self) -> &'static str {
        match self.format {
            Format::Gltf => "glb",
            Format::Fbx => "fbx",
            Format::Prefab => "rgs",
        }
    }

    /// Starts an engine on `files`, and loads this in it as `name`, whatever resources it lacks.
    pub fn load_as_it_is(
        &self,
        files: Files,
        name: &Path,
    ) -> Result<(Headless, ModelResource), Failure> {
        files.add_bytes(name, self.bytes.clone());
        let scripts: Vec<_> = importing(&self.path, || {
            files
                .scenes()
                .flat_map(|scene| foreign::types_in(&scene))
                .collect()
        });
        let engine = Headless::new(Arc::new(files), |context| {
            hit_react::register(context);
            whalium::register(context);
            foreign::stand_in_for(context.serialization_context, scripts);
        });
        let engine = engine.map_err(|error| error.to_string())?;
        let model = importing(&self.path, || {
            block_on(engine.engine.resource_manager.request::<Model>(name))
        });
        let model = model.map_err(|cause| damaged(&self.path, cause))?;
        Ok((engine, model))
    }

    /// Like [`Self::load_as_it_is`], but refuses a prefab that lacks a resource.
    pub fn load(&self, files: Files, name: &Path) -> Result<(Headless, ModelResource), Failure> {
        let (engine, model) = self.load_as_it_is(files, name)?;
        let lost = engine.take_log().any(|message| {
            message.kind == MessageKind::Error && message.content.contains("resource loading error")
        });
        if lost && self.format == Format::Prefab {
            let fix = "uses a resource that cannot be found; keep it in its project's data folder, or beside its model, with the .meta files";
            return Err(FileError::new(&self.path, fix).into());
        }
        Ok((engine, model))
    }

    /// Adds what a prefab may refer to: its project, or else the files about it.
    pub fn add_surroundings(&self, files: &Files) {
        match files::project_of(&self.path).filter(|_| self.format == Format::Prefab) {
            Some(project) => files.add_folder(Path::new("data"), &project.join("data"), usize::MAX),
            None if self.format == Format::Prefab => {
                let folder = std::path::absolute(&self.path)
                    .ok()
                    .and_then(|path| Some(path.parent()?.to_owned()));
                files.add_folder(Path::new("data"), Path::new("data"), usize::MAX);
                files.add_folder(
                    Path::new("data/beside the prefab"),
                    &folder.unwrap_or_default(),
                    1,
                );
            }
            None => {}
        }
    }

    /// A scene with one instance of the model in it.
    pub fn instantiate(&self, model: &ModelResource) -> (Scene, Handle<Node>) {
        let mut scene = Scene::new();
        let instance = importing(&self.path, || model.instantiate(&mut scene));
        (scene, instance)
    }

    pub fn report_mends(&self) {
        self.mended
            .iter()
            .for_each(|note| eprintln!("note: mended in a copy of the model: {note}"));
    }
}

/// A scene with one character in it.
pub struct Character {
    pub scene: Scene,
    /// The node with the script.
    pub node: Handle<Node>,
    /// The ragdoll that was built for it, if it had none.
    pub plan: Option<Plan>,
    pub notes: Vec<String>,
}

impl Character {
    /// `height` is in metres; `None` keeps any size that is believable.
    pub fn new(
        source: &Source,
        model: &ModelResource,
        height: Option<f32>,
    ) -> Result<Self, Failure> {
        let (mut scene, instance) = source.instantiate(model);
        let graph = &mut scene.graph;
        let (root, mut notes, mut plan) = (graph.get_root(), Vec::new(), None);
        let name = source
            .path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        graph[root].set_name(&*name);
        let mut node = graph
            .find_first_by_script::<HitReact>(instance)
            .map_or(root, |(node, _)| node);
        if node == root && rig::find_ragdoll(graph, instance).is_some() {
            node = instance;
            graph[node].add_script(HitReact::default());
        } else if node == root {
            let study = |graph: &Graph| {
                Plan::new(graph, instance)
                    .map_err(|error| FileError::new(&source.path, error.to_string()))
            };
            let mut fitted = study(graph)?;
            let found = fitted.height();
            if let Some(scale) = height
                .map(|height| height / found)
                .or_else(|| rig::believable_scale(found))
            {
                let scaled = **graph[instance].local_transform().scale() * scale;
                graph[instance].set_scale(scaled);
                fitted = study(graph)?;
                notes.push(format!("the model is {found:.2} units tall, so it is scaled by {scale:.4} to {:.2} m; --height sets another", fitted.height()));
            }
            if !fitted.mass().is_normal() {
                return Err(damaged(&source.path, "its skin has vertices that are nowhere").into());
            }
            let script = fitted.build(graph, root);
            graph[root].add_script(script);
            plan = Some(fitted);
        }
        if height.is_some() && plan.is_none() {
            notes.push("--height is ignored, since the character has its own ragdoll; scale it in the editor".into());
        }
        Ok(Self {
            scene,
            node,
            plan,
            notes,
        })
    }
}
