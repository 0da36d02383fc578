//! The game in a window: it loads scenes, and does what the menu orders.

mod cursor;
mod frame;
mod input;
mod shake;
mod tick;

use crate::{
    Driver, Ending, Game, Launch, RoomChain,
    autoplay::Pilot,
    controls::Controls,
    display,
    pad::Pad,
    playthrough::Playthrough,
    prelude::*,
    project::{LEVEL, RANGE},
    store::Store,
    ui::{
        menu::Menu,
        names::Device,
        pages::{Order, Page},
        sheet::Sheet,
    },
};
use fyrox::{
    core::log::Log,
    engine::GraphicsContext,
    gui::UserInterface,
    plugin::{PluginContext, SceneLoaderResult},
};
use knockabout_support::Interpolation;

#[derive(Debug, Default)]
pub struct App {
    launch: Launch,
    store: Store,
    playthrough: Playthrough,
    /// Whether the next scene is on its way.
    loading: bool,
    menu: Menu,
    controls: Controls,
    pad: Pad,
    /// The one that was last used, which the prompts name.
    device: Device,
    sheet: (Handle<UserInterface>, Handle<Sheet>),
    cursor: cursor::Cursor,
    shake: shake::Shake,
    interpolation: Interpolation,
    /// Whether the libraries have their files.
    has_files: bool,
    /// Since the last frame.
    ticks: u32,
}

fn window_size(context: &PluginContext) -> Vector2<f32> {
    let GraphicsContext::Initialized(graphics) = &context.graphics_context else {
        return Vector2::repeat(1.0);
    };
    let size = graphics.window.inner_size();
    Vector2::new(size.width.max(1) as f32, size.height.max(1) as f32)
}

impl App {
    pub fn new(launch: Launch) -> Self {
        Self {
            launch,
            ..Self::default()
        }
    }

    pub fn start(&mut self, context: &mut PluginContext) {
        let own_game = self.launch.scene.is_none() && self.launch.driver != Driver::Pilot;
        self.store = if own_game {
            Store::with_save()
        } else {
            Store::without_save()
        };
        let mut ui = UserInterface::new(window_size(context));
        let sheet = Sheet::add(&mut ui);
        self.sheet = (context.user_interfaces.add(ui), sheet);
        if own_game && self.launch.room.is_none() {
            self.menu.open(Page::Title);
        }
        let room = self.launch.room.unwrap_or(self.store.save.value.room);
        self.load(&self.home(), room, context);
    }

    /// The scene that the title screen leads to.
    fn home(&self) -> String {
        self.launch.scene.clone().unwrap_or(LEVEL.into())
    }

    fn load(&mut self, path: &str, room: u32, context: &mut PluginContext) {
        self.loading = true;
        let path = path.to_owned();
        context.load_scene(
            path.clone(),
            false,
            move |loaded, game: &mut Game, context| {
                if let Err(fault) = game.app.begin(&path, room, loaded, context) {
                    game.app.end(Ending::Failed(fault), context);
                }
                game.app.apply_settings(context)
            },
        );
    }

    fn begin(
        &mut self,
        path: &str,
        room: u32,
        loaded: SceneLoaderResult,
        context: &mut PluginContext,
    ) -> Result<(), String> {
        let unreadable = |error| {
            format!("{path} cannot be played ({error}); open it in the editor and save it again")
        };
        let mut scene = loaded.map_err(unreadable)?.payload;
        // A save may come from a longer level. A room that the command line names must exist.
        let last = RoomChain::in_order(&scene.graph).len().max(1) as u32;
        let room = self.launch.room.take().unwrap_or(room.min(last));
        let mut playthrough = Playthrough::new(&mut scene, path, room, context.resource_manager)?;
        playthrough.pilot =
            (self.launch.driver == Driver::Pilot).then(|| Pilot::new(&mut scene.graph));
        if context.scenes.is_valid_handle(self.playthrough.scene) {
            context.scenes.remove(self.playthrough.scene);
        }
        playthrough.scene = context.scenes.add(scene);
        (self.playthrough, self.loading) = (playthrough, false);
        self.shake = Default::default();
        Log::info(format!("Playing {path}"));
        Ok(())
    }

    fn end(&self, ending: Ending, context: &PluginContext) {
        self.launch.end(ending);
        context.loop_controller.exit();
    }

    pub fn apply_settings(&mut self, context: &mut PluginContext) -> GameResult {
        let settings = &self.store.settings.value;
        if let Ok(scene) = context.scenes.try_get_mut(self.playthrough.scene) {
            display::apply_to_scene(settings, &mut scene.graph, &self.playthrough);
        }
        match context.graphics_context {
            GraphicsContext::Initialized(graphics) => display::apply_to_window(settings, graphics),
            GraphicsContext::Uninitialized(_) => Ok(()),
        }
    }

    fn obey(&mut self, order: Order, context: &mut PluginContext) -> GameResult {
        let scene = context.scenes.try_get(self.playthrough.scene).ok();
        let room = scene.and_then(|scene| Some(self.playthrough.progress(&scene.graph)?.room()));
        match order {
            Order::SettingsChanged => {
                self.store.tell(self.store.settings.write().err());
                return self.apply_settings(context);
            }
            Order::Resume => {}
            Order::Restart if self.loading => {}
            Order::NewGame => {
                self.store.save.value.seconds = 0.0;
                self.load(&self.home(), 1, context);
            }
            Order::Restart => self.load(&self.playthrough.path.clone(), room.unwrap_or(1), context),
            Order::Room(room) => self.load(&self.home(), room, context),
            Order::Range => self.load(RANGE, 1, context),
            Order::Title => {
                self.load(&self.home(), self.store.save.value.room, context);
                self.menu.open(Page::Title);
                return Ok(());
            }
            Order::Quit => context.loop_controller.exit(),
        }
        self.menu.close();
        Ok(())
    }
}
