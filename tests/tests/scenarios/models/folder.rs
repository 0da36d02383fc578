//! A project to rig models in.

use crate::tool::tool;
use fyrox::{
    core::futures::executor::block_on,
    resource::model::{Model, ModelResourceExtension},
    scene::{Scene, graph::Graph},
};
use knockabout_support::documents::atomic;
use std::{
    fs,
    path::{Path, PathBuf},
};
use tests::*;

/// What a run of the tool said.
#[derive(Debug)]
pub struct Said {
    pub code: i32,
    pub out: String,
    pub error: String,
}

/// A project of its own.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn with(name: &str, bytes: &[u8]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write(name, bytes);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) {
        atomic::write(&self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn run(&self, arguments: &[&str]) -> Said {
        let output = tool(self.0.path(), arguments);
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        let code = output.status.code().expect("it is not killed");
        Said { code, out, error }
    }

    /// Rigs a model as `data/hero.rgs`, which must work.
    #[track_caller]
    pub fn rig(&self, model: &str, more: &[&str]) -> Said {
        let said = self.run(&[&["rig", model, "-o", "data/hero.rgs"], more].concat());
        assert_eq!(said.code, 0, "{model}: {said:?}");
        said
    }

    /// Runs `work` on a scene file with its resources, as an editor with the game's scripts would have it.
    pub fn open<T>(&self, name: &str, work: impl FnOnce(&Stage, &mut Scene) -> T) -> T {
        // The engine reads only under its own project, and knows files by their ids alone.
        let stage = Stage::void();
        let own = tempfile::tempdir_in(project::enter().join("data")).unwrap();
        project::copy_folder(&self.path("data"), own.path());
        stage.register(&Path::new("data").join(own.path().file_name().unwrap()));
        work(
            &stage,
            &mut stage.headless.load_bytes(&self.read(name)).unwrap(),
        )
    }

    /// Writes `data/level.rgs`, with an instance of `data/hero.rgs` and what `add` adds.
    pub fn write_level(&self, add: impl FnOnce(&mut Graph)) {
        let meta = String::from_utf8(self.read("data/hero.rgs.meta")).unwrap();
        let level = self.open("data/hero.rgs", |stage, _| {
            let id = meta.split('"').nth(1).unwrap().parse().unwrap();
            let path = stage
                .headless
                .engine
                .resource_manager
                .uuid_to_resource_path(id)
                .unwrap();
            let prefab = block_on(
                stage
                    .headless
                    .engine
                    .resource_manager
                    .request::<Model>(path),
            );
            let mut level = Scene::new();
            prefab.unwrap().instantiate(&mut level);
            add(&mut level.graph);
            atomic::scene_text(&mut level).unwrap()
        });
        self.write("data/level.rgs", level.as_bytes());
    }

    pub fn edit(&self, name: &str, edit: impl FnOnce(&mut Scene)) {
        let text = self.open(name, |_, scene| {
            edit(scene);
            atomic::scene_text(scene).unwrap()
        });
        self.write(name, text.as_bytes());
    }
}
