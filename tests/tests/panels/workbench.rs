//! The real editor with no window. It runs in a thread of its own, and only when it is told to.

use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    engine::ApplicationLoopController,
    gui::{
        UiNode, UserInterface,
        dropdown_list::DropdownList,
        inspector::Inspector,
        message::{ButtonState, KeyCode, KeyboardModifiers, MouseButton, OsEvent},
        scroll_bar::ScrollBar,
        scroll_viewer::{ScrollViewer, ScrollViewerMessage},
        text::Text,
        text_box::TextBox,
        widget::WidgetMessage,
    },
    scene::{Scene, graph::Graph, pivot::PivotBuilder},
    script::ScriptTrait,
};
use fyroxed_base::{
    Editor, StartupData, asset::item::AssetItem, message::Message, plugin::EditorPlugin,
    scene::GameScene, settings::Settings,
};
use hit_react::{Document, rig::Plan};
use knockabout_editor::KnockaboutPlugin;
use knockabout_support::atomic;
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
pub const SCENE_PANEL: &str = "Knockabout Scene";
pub const PROFILES: &str = "Knockabout Profiles";
pub const PREVIEW: &str = "Knockabout Preview";
/// Only a failing test waits for this many ticks.
const PATIENCE: usize = 1500;

pub type Widget = Handle<UiNode>;
/// `None` asks for a tick.
type Job = Option<Box<dyn FnOnce(&mut Editor) + Send>>;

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

fn text_of(node: &UiNode) -> Option<String> {
    node.cast::<Text>()
        .filter(|_| node.is_globally_visible())
        .map(Text::text)
}

/// A widget and all under it, in the order in which they are shown.
fn under(ui: &UserInterface, top: Widget) -> Vec<&UiNode> {
    let below = ui[top]
        .children()
        .iter()
        .flat_map(|&child| under(ui, child));
    [&ui[top]].into_iter().chain(below).collect()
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
        let (jobs, inbox) = channel();
        let thread = thread::spawn(move || {
            let mut editor = Editor::new(Some(StartupData {
                working_directory: folder,
                scenes: vec![SCENE.into()],
                named_objects: false,
            }));
            editor.add_game_plugin(game::Game::default());
            editor.add_editor_plugin(KnockaboutPlugin::default());
            editor.add_editor_plugin(Driver(inbox));
            editor.run_headless();
        });
        let mut bench = Self {
            editor: Some((jobs, thread)),
            stage,
        };
        bench.with(|editor| {
            let (ui, size) = (
                editor.engine.user_interfaces.first_mut(),
                Vector2::new(1920.0, 1080.0),
            );
            ui.send_many(
                editor.root_grid,
                [WidgetMessage::Width(size.x), WidgetMessage::Height(size.y)],
            );
            ui.update(size, 0.0, &Default::default());
        });
        bench.wait_for_scene(SCENE);
        // The files that were just made have no .meta yet.
        let mut log = bench.stage.take_log();
        log.retain(|said| !said.contains("Unable to load metadata"));
        assert_eq!(log, [""; 0]);
        bench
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
    fn settle(&self) {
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
        ticks.unwrap_or_else(|| panic!("gave up waiting for {what}"))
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

    pub fn root(&self) -> Widget {
        self.ui(|ui| ui.root())
    }

    /// The widgets under `top` that `accept` takes, in the order of the tree.
    pub fn find(
        &self,
        top: Widget,
        accept: impl Fn(&UserInterface, &UiNode) -> bool + Send + 'static,
    ) -> Vec<Widget> {
        self.ui(move |ui| {
            let found = under(ui, top).into_iter().filter(|node| accept(ui, node));
            found.map(|node| node.handle).collect()
        })
    }

    pub fn window(&self, name: &'static str) -> Widget {
        self.find(self.root(), move |_, node| node.name() == name)[0]
    }

    /// Every text that is shown under a widget, one to a line.
    pub fn shown(&self, top: Widget) -> String {
        self.ui(move |ui| {
            let texts = under(ui, top).into_iter().filter_map(text_of);
            texts.collect::<Vec<_>>().join("\n")
        })
    }

    #[track_caller]
    pub fn assert_shows(&self, top: Widget, words: &str) {
        let shown = self.shown(top);
        assert!(shown.contains(words), "{words:?} is not in:\n{shown}");
    }

    /// The first text that is shown under a widget and starts so.
    #[track_caller]
    pub fn text(&self, top: Widget, start: &str) -> Widget {
        let wanted = start.to_owned();
        let found = self.find(top, move |_, node| {
            text_of(node).is_some_and(|text| text.starts_with(&wanted))
        });
        let Some(&first) = found.first() else {
            panic!("{start:?} is not in:\n{}", self.shown(top));
        };
        first
    }

    pub fn mouse(&self, position: Vector2<f32>, state: Option<ButtonState>) {
        self.ui(move |ui| {
            ui.process_os_event(&OsEvent::CursorMoved { position });
            if let Some(state) = state {
                ui.process_os_event(&OsEvent::MouseInput {
                    button: MouseButton::Left,
                    state,
                });
            }
        });
        self.tick(1);
    }

    /// Scrolls to a widget, and clicks its middle.
    pub fn click(&self, widget: Widget) {
        self.ui(move |ui| {
            let viewer =
                ui.find_handle_up(widget, &mut |node| node.cast::<ScrollViewer>().is_some());
            if let Ok(scrolling) = ui.try_get_of_type::<ScrollViewer>(viewer) {
                let top = |widget: Widget| ui[widget].screen_position().y;
                let above =
                    (scrolling.actual_local_size().y - ui[widget].actual_local_size().y) / 2.0;
                ui.send(
                    viewer,
                    ScrollViewerMessage::VerticalScroll(
                        top(widget) - top(scrolling.content) - above,
                    ),
                );
            }
        });
        self.tick(2);
        let middle = self.ui(move |ui| ui[widget].screen_bounds().center());
        self.mouse(middle, Some(ButtonState::Pressed));
        self.mouse(middle, Some(ButtonState::Released));
        self.settle();
    }

    #[track_caller]
    pub fn press(&self, top: Widget, text: &str) {
        self.click(self.text(top, text));
    }

    /// The buttons under a widget that have this tooltip.
    pub fn tipped(&self, top: Widget, tip: &'static str) -> Vec<Widget> {
        self.find(top, move |ui, node| {
            let says = |(_, node): (_, &UiNode)| {
                node.cast::<Text>()
                    .is_some_and(|text| text.text().starts_with(tip))
            };
            node.tooltip()
                .is_some_and(|own| ui.traverse_iter(own.handle()).any(says))
        })
    }

    /// Chooses a panel under Utils, and returns its window.
    pub fn open(&self, title: &'static str) -> Widget {
        self.press(self.root(), "Utils");
        let menu = self.with(|editor| {
            *editor.engine.user_interfaces.first()[editor.menu.utils_menu.menu].items_panel
        });
        self.press(menu.to_base(), title);
        self.find(self.root(), move |_, node| node.name() == title)
            .first()
            .copied()
            .unwrap_or(self.root())
    }

    pub fn close(&self, title: &'static str) {
        let window = self.window(title);
        self.ui(move |ui| ui.send(window, fyrox::gui::window::WindowMessage::Close));
        self.settle();
    }

    /// The row that holds the text `name` and the widget beside it.
    #[track_caller]
    pub fn row(&self, top: Widget, name: &str) -> Widget {
        let name = self.text(top, name);
        self.ui(move |ui| ui[name].parent())
    }

    /// The path and the row of each field in the inspectors under a widget.
    pub fn fields(&self, top: Widget) -> Vec<(String, Widget)> {
        self.ui(move |ui| {
            let inspectors = under(ui, top)
                .into_iter()
                .filter_map(|node| node.cast::<Inspector>());
            let entries = inspectors.flat_map(|inspector| &inspector.context().entries);
            entries
                .map(|entry| (entry.property_path.clone(), entry.property_container))
                .collect()
        })
    }

    /// The row of the last field whose path ends so. A node's scripts come after its own fields.
    #[track_caller]
    pub fn field(&self, top: Widget, end: &str) -> Widget {
        let fields = self.fields(top);
        let found = fields.iter().rfind(|field| field.0.ends_with(end));
        found
            .unwrap_or_else(|| panic!("{end} is not in {fields:?}"))
            .1
    }

    /// Opens the first drop-down list under a widget, and clicks the option that starts so.
    #[track_caller]
    pub fn choose(&self, top: Widget, option: &str) {
        let list = self.find(top, |_, node| node.cast::<DropdownList>().is_some())[0];
        let popup = self.ui(move |ui| *ui[list].cast::<DropdownList>().unwrap().popup);
        self.click(list);
        let is_cut_off = self.ui(move |ui| {
            let bars = under(ui, popup.to_base())
                .into_iter()
                .filter_map(|node| node.cast::<ScrollBar>());
            let right =
                |widget: &fyrox::gui::widget::Widget| widget.screen_bounds().right_top_corner().x;
            let mut needed = bars.filter(|bar| *bar.max > 0.0);
            needed.any(|bar| !bar.is_globally_visible() || right(bar) > right(&ui[popup]))
        });
        assert!(!is_cut_off, "the list with {option} lacks its scroll bar");
        self.press(popup.to_base(), option);
    }

    pub fn text_boxes(&self, top: Widget) -> Vec<Widget> {
        self.find(top, |_, node| node.cast::<TextBox>().is_some())
    }

    /// Types over the text of the first box under a widget, and presses Enter.
    pub fn enter(&self, top: Widget, text: &str) {
        self.click(self.text_boxes(top)[0]);
        let key = |button, control, text: &str| {
            let text = text.to_owned();
            self.ui(move |ui| {
                let modifiers = KeyboardModifiers {
                    control,
                    ..Default::default()
                };
                ui.process_os_event(&OsEvent::KeyboardModifiers(modifiers));
                for (state, text) in [
                    (ButtonState::Pressed, text),
                    (ButtonState::Released, String::new()),
                ] {
                    ui.process_os_event(&OsEvent::KeyboardInput {
                        button,
                        state,
                        text,
                    });
                }
            });
            self.tick(1);
        };
        key(KeyCode::KeyA, true, "");
        key(KeyCode::Unknown, false, text);
        key(KeyCode::Enter, false, "");
        self.settle();
    }

    /// Clicks a file in the asset browser.
    pub fn select_asset(&self, path: &'static str) {
        let (folder, _) = path.rsplit_once('/').unwrap();
        self.send(move |_| Message::SetAssetBrowserCurrentDir(folder.into()));
        let is_it = move |_: &_, node: &UiNode| {
            node.cast::<AssetItem>()
                .is_some_and(|item| item.path.ends_with(path))
        };
        self.until(path, |bench| !bench.find(bench.root(), is_it).is_empty());
        self.settle();
        self.click(self.find(self.root(), is_it)[0]);
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        let (jobs, thread) = self.editor.take().unwrap();
        drop(jobs);
        let ended = thread.join();
        env::set_current_dir(project::enter()).unwrap();
        assert!(ended.is_ok() || thread::panicking());
    }
}
