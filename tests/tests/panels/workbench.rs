//! The real editor with no window. It runs in a thread of its own, and only when it is told to.

use fyrox::{
    core::{
        algebra::Vector2, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
        visitor::prelude::*,
    },
    engine::ApplicationLoopController,
    gui::{UiNode, UserInterface, widget::WidgetMessage},
    scene::{Scene, graph::Graph, pivot::PivotBuilder},
    script::ScriptTrait,
};
use fyroxed_base::{
    Editor, StartupData, message::Message, plugin::EditorPlugin, scene::GameScene,
    settings::Settings,
};
use hit_react::{Document, rig::Plan};
use knockabout_editor::KnockaboutPlugin;
use knockabout_support::{documents::atomic, workarounds::scripts};
use std::{
    env, fs,
    path::Path,
    sync::mpsc::{Receiver, Sender, channel},
    thread::{self, JoinHandle},
};
use tests::{stage::at, *};

pub const SCENE: &str = "data/new.rgs";
pub const MELEE: &str = "data/profiles/melee.hitreact";
pub const INSPECTOR: &str = "Inspector";
pub const WINDOW: &str = "Knockabout";
pub const CHARACTER: &str = "Character";
pub const PROFILES: &str = "Profiles";
pub const PROPS: &str = "Props";
pub const FINDINGS: &str = "Findings";
/// Only a failing test waits for this many ticks.
const PATIENCE: usize = 1500;

pub type Widget = Handle<UiNode>;
/// `None` asks for a tick.
type Job = Option<Box<dyn FnOnce(&mut Editor) + Send>>;

/// A game's script that lacks `#[visit(optional)]`. The editor knows it.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "0e6f3b7a-52d1-4c98-a4e0-71b9c3d5f220")]
pub struct Strict {
    needed: f32,
}

impl ScriptTrait for Strict {}

struct Driver(Receiver<Job>);

impl EditorPlugin for Driver {
    fn on_post_update(&mut self, editor: &mut Editor, controller: ApplicationLoopController) {
        loop {
            match self.0.recv() {
                Ok(Some(job)) => job(editor),
                Ok(None) => return,
                Err(_) => return controller.exit(),
            }
        }
    }
}

pub struct Workbench {
    editor: Option<(Sender<Job>, JoinHandle<()>)>,
    /// It holds the turn, hears the log, and loads what the editor saves.
    pub stage: Stage,
}

/// Adds the game's robot model with a ragdoll and the script, and nothing of the game's own.
pub fn add_character(stage: &mut Stage, name: &str, position: Vec3) -> Handle<Node> {
    let model = stage.instance("data/models/robot.glb", Vec3::zeros());
    let graph = stage.graph_mut();
    let robot = PivotBuilder::new(at(name, position).with_child(model))
        .build(graph)
        .to_base();
    let script = Plan::new(graph, robot).unwrap().build(graph, robot);
    graph[robot].add_script(script);
    robot
}

/// The stage's scene as the text of a file, without the stage's own recorder.
pub fn scene_text(stage: &mut Stage) -> String {
    let scene = &mut stage.headless.engine.scenes[stage.scene];
    let recorder = scene.graph[scene.graph.get_root()].children()[0];
    scene.graph.remove_node(recorder);
    atomic::scene_text(scene).unwrap()
}

/// Leaves the working directory a new project that has only imported models.
pub fn keep_only_models() {
    fs::rename("data", "old").unwrap();
    project::copy_folder(Path::new("old/models"), Path::new("data/models"));
}

pub fn read<T: Document>(path: &str) -> T {
    T::from_file(Path::new(path)).unwrap()
}

pub fn graph(editor: &Editor) -> &Graph {
    let tab = editor
        .scenes
        .current_scene_controller_ref()
        .downcast_ref::<GameScene>();
    &editor.engine.scenes[tab.unwrap().scene].graph
}

impl Workbench {
    /// Opens a fresh copy of the project on the scene that `build` makes. It runs in that copy.
    pub fn new(name: &str, build: impl FnOnce(&mut Stage)) -> Self {
        let mut stage = Stage::void();
        let folder = project::fresh(&format!("workbench-{name}"));
        env::set_current_dir(&folder).unwrap();
        build(&mut stage);
        fs::write(SCENE, scene_text(&mut stage)).unwrap();
        let mut settings = Settings::default();
        settings.general.generate_previews = false;
        settings.force_save();
        let mut bench = Self {
            editor: None,
            stage,
        };
        bench.start(Vector2::new(1920.0, 1080.0));
        bench
    }

    /// Ends the editor, and starts it again on a screen of this size.
    pub fn restart(&mut self, size: Vector2<f32>) {
        self.end().unwrap();
        self.start(size);
    }

    fn end(&mut self) -> thread::Result<()> {
        let (jobs, thread) = self.editor.take().unwrap();
        drop(jobs);
        thread.join()
    }

    fn start(&mut self, size: Vector2<f32>) {
        let (folder, (jobs, inbox)) = (env::current_dir().unwrap(), channel());
        let thread = thread::spawn(move || {
            let mut editor = Editor::new(Some(StartupData {
                working_directory: folder,
                scenes: vec![SCENE.into()],
                named_objects: false,
            }));
            editor.add_game_plugin(game::Game::default());
            scripts::register::<Strict>(&editor.engine.serialization_context, "Strict");
            editor.add_editor_plugin(KnockaboutPlugin::default());
            editor.add_editor_plugin(Driver(inbox));
            editor.run_headless();
        });
        self.editor = Some((jobs, thread));
        self.with(move |editor| {
            let ui = editor.engine.user_interfaces.first_mut();
            ui.send_many(
                editor.root_grid,
                [WidgetMessage::Width(size.x), WidgetMessage::Height(size.y)],
            );
            ui.update(size, 0.0, &Default::default());
        });
        self.wait_for_scene(SCENE);
        // The files that were just made have no .meta yet.
        let mut log = self.stage.take_log();
        log.retain(|said| !said.contains("Unable to load metadata"));
        assert_eq!(log, [""; 0]);
    }

    fn give(&self, job: Job) {
        self.editor
            .as_ref()
            .unwrap()
            .0
            .send(job)
            .expect("the editor has ended");
    }

    pub fn with<R: Send + 'static>(
        &self,
        job: impl FnOnce(&mut Editor) -> R + Send + 'static,
    ) -> R {
        let (sender, result) = channel();
        self.give(Some(Box::new(move |editor| drop(sender.send(job(editor))))));
        result.recv().expect("the editor panicked")
    }

    /// Changes the edited scene behind the editor's back.
    pub fn edit(&self, job: impl FnOnce(&mut Graph) + Send + 'static) {
        self.with(|editor| {
            let tab = editor.scenes.current_scene_controller_ref();
            job(&mut editor.engine.scenes[tab.downcast_ref::<GameScene>().unwrap().scene].graph);
        });
    }

    pub fn ui<R: Send + 'static>(
        &self,
        job: impl FnOnce(&mut UserInterface) -> R + Send + 'static,
    ) -> R {
        self.with(|editor| job(editor.engine.user_interfaces.first_mut()))
    }

    pub fn tick(&self, ticks: usize) {
        (0..ticks).for_each(|_| self.give(None));
        self.with(|_| ());
    }

    /// Enough for a message to become a command, and for the panels to show its result.
    pub fn settle(&self) {
        self.tick(4);
    }

    /// Returns the ticks that it took.
    #[track_caller]
    pub fn until(&self, what: &str, mut done: impl FnMut(&Self) -> bool) -> usize {
        let ticks = (0..PATIENCE).find(|_| {
            done(self) || {
                self.tick(1);
                false
            }
        });
        let Some(ticks) = ticks else {
            panic!(
                "gave up waiting for {what}, with this shown:\n{}",
                self.shown(self.root())
            );
        };
        ticks
    }

    pub fn wait_for_scene(&self, path: &'static str) {
        let is_open = move |editor: &mut Editor| {
            editor.scenes.current_scene_entry_ref().path.as_deref() == Some(Path::new(path))
        };
        self.until(path, |bench| bench.with(is_open));
        self.tick(10);
    }

    pub fn send(&self, message: impl FnOnce(&Editor) -> Message + Send + 'static) {
        self.with(|editor| editor.message_sender.send(message(editor)));
        self.settle();
    }

    pub fn undo(&self) {
        self.send(|_| Message::UndoCurrentSceneCommand);
    }

    pub fn redo(&self) {
        self.send(|_| Message::RedoCurrentSceneCommand);
    }

    /// Returns the file's bytes.
    pub fn save(&self) -> Vec<u8> {
        fs::remove_file(SCENE).unwrap();
        self.send(|editor| Message::SaveScene {
            id: editor.scenes.current_scene_entry_ref().id,
            path: SCENE.into(),
        });
        fs::read(SCENE).unwrap()
    }

    /// Saves the scene, and loads it in another engine.
    pub fn saved(&self) -> Scene {
        let bytes = self.save();
        self.stage
            .headless
            .engine
            .resource_manager
            .update_or_load_registry();
        self.stage.headless.load_bytes(&bytes).unwrap()
    }

    /// Saves the scene, closes it and opens it again.
    pub fn reopen(&self) {
        self.save();
        self.send(|editor| Message::CloseScene(editor.scenes.current_scene_entry_ref().id));
        self.send(|_| Message::LoadScene(SCENE.into()));
        self.wait_for_scene(SCENE);
    }

    /// Saves the scene, and starts it on the stage, which then has no recorder.
    pub fn play(&mut self) -> &mut Stage {
        let bytes = self.save();
        self.stage
            .headless
            .engine
            .resource_manager
            .update_or_load_registry();
        self.stage.load(&bytes);
        self.stage.run(0.1);
        &mut self.stage
    }

    /// How many steps there are to undo.
    pub fn steps(&self) -> usize {
        self.with(|editor| {
            editor
                .scenes
                .current_scene_entry_ref()
                .command_stack
                .top
                .map_or(0, |top| top + 1)
        })
    }

    pub fn select(&self, name: &'static str) {
        self.send(move |editor| Message::SelectObject {
            handle: graph(editor).find_by_name_from_root(name).unwrap().0.into(),
        });
    }

    pub fn selected(&self) -> String {
        self.with(|editor| {
            let selection = editor.scenes.current_scene_entry_ref().selection.as_graph();
            graph(editor)[selection.unwrap().nodes()[0]].name_owned()
        })
    }

    /// A copy of the script on a node of the edited scene.
    pub fn script<T: ScriptTrait + Clone>(&self, name: &'static str) -> T {
        self.with(move |editor| {
            let (_, node) = graph(editor).find_by_name_from_root(name).unwrap();
            node.try_get_script::<T>().unwrap().clone()
        })
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        let ended = self.end();
        env::set_current_dir(project::enter()).unwrap();
        assert!(ended.is_ok() || thread::panicking());
    }
}
