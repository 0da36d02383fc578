//! The game in a window: it loads scenes, saves, and gives input to the player or to the menu.

use crate::{
    Driver, Ending, Game, Launch, Player,
    autoplay::Pilot,
    controls::{self, Controls},
    display, level,
    outing::Outing,
    prelude::*,
    project::{LEVEL, RANGE},
    range::Range,
    store::{Input, Store},
    ui::{
        hud,
        menu::Menu,
        pages::{Facts, Order, Page},
        sheet::{Painting, Sheet},
    },
};
use fyrox::{
    core::log::Log,
    engine::GraphicsContext,
    event::{Event, WindowEvent},
    gui::UserInterface,
    keyboard::KeyCode,
    plugin::{PluginContext, SceneLoaderResult},
};

/// After a hitch, no more than this many seconds are caught up.
const MOST_LAG: f32 = 0.15;

#[derive(Debug, Default)]
pub struct App {
    launch: Launch,
    store: Store,
    outing: Outing,
    /// Whether the next scene is on its way.
    loading: bool,
    menu: Menu,
    controls: Controls,
    sheet: (Handle<UserInterface>, Handle<Sheet>),
    /// A key or a click counts too, since not every window manager says so.
    focused: bool,
    /// Whether the cursor is ours.
    captured: bool,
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
        let last = level::rooms(&scene.graph).len().max(1) as u32;
        let room = self.launch.room.take().unwrap_or(room.min(last));
        let mut outing = Outing::new(&mut scene, path, room, context.resource_manager)?;
        outing.pilot = (self.launch.driver == Driver::Pilot).then(|| Pilot::new(&mut scene.graph));
        if context.scenes.is_valid_handle(self.outing.scene) {
            context.scenes.remove(self.outing.scene);
        }
        outing.scene = context.scenes.add(scene);
        (self.outing, self.loading) = (outing, false);
        Log::info(format!("Playing {path}"));
        Ok(())
    }

    fn end(&self, ending: Ending, context: &PluginContext) {
        self.launch.end(ending);
        context.loop_controller.exit();
    }

    pub fn apply_settings(&mut self, context: &mut PluginContext) -> GameResult {
        let settings = &self.store.settings.value;
        if let Ok(scene) = context.scenes.try_get_mut(self.outing.scene) {
            display::apply_to_scene(settings, &mut scene.graph, self.outing.player);
        }
        match context.graphics_context {
            GraphicsContext::Initialized(graphics) => display::apply_to_window(settings, graphics),
            GraphicsContext::Uninitialized(_) => Ok(()),
        }
    }

    fn obey(&mut self, order: Order, context: &mut PluginContext) -> GameResult {
        let scene = context.scenes.try_get(self.outing.scene).ok();
        let room = scene.and_then(|scene| Some(self.outing.progress(&scene.graph)?.room()));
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
            Order::Restart => self.load(&self.outing.path.clone(), room.unwrap_or(1), context),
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

    pub fn handle(&mut self, event: &Event<()>, context: &mut PluginContext) -> GameResult {
        let window_event = match event {
            Event::WindowEvent { event, .. } => Some(event),
            _ => None,
        };
        match window_event {
            Some(WindowEvent::Focused(focused)) => self.focused = *focused,
            Some(event) => {
                self.focused |=
                    controls::input_of(event).is_some_and(|(_, state)| state.is_pressed())
            }
            None => {}
        }
        if self.menu.root().is_some() {
            let Store {
                settings,
                save,
                notices,
            } = &mut self.store;
            let facts = Facts {
                save: &save.value,
                rooms: &self.outing.rooms,
                notices,
            };
            let scale = Painting::new(window_size(context)).scale;
            let order = window_event
                .and_then(|event| self.menu.handle(event, scale, &facts, &mut settings.value));
            return order.map_or(Ok(()), |order| self.obey(order, context));
        }
        let piloted = self.launch.driver == Driver::Pilot;
        let escapes = window_event.is_some_and(|event| {
            let repeats = matches!(event, WindowEvent::KeyboardInput { event, .. } if event.repeat);
            !repeats
                && controls::input_of(event).is_some_and(|(input, state)| {
                    input == Input::Key(KeyCode::Escape) && state.is_pressed()
                })
        });
        // A new window says that it has no focus before it has ever had it.
        if escapes || (window_event == Some(&WindowEvent::Focused(false)) && self.captured) {
            self.menu.open(Page::Pause);
        }
        let Ok(scene) = context.scenes.try_get_mut(self.outing.scene) else {
            return Ok(());
        };
        let (graph, outing) = (&mut scene.graph, &mut self.outing);
        let situation = outing.situation(graph);
        if let Ok(player) = graph.try_get_script_of_mut::<Player>(outing.player) {
            if self.menu.root().is_some() {
                self.controls.let_go(&mut player.intents);
            } else if !piloted
                // The mouse is heard even while another window has it.
                && (self.captured || window_event.is_some())
                && let Some(unbound) = self.controls.handle(event, &self.store.settings.value, &mut player.intents, situation)
                && let Some(range) = &mut outing.range
            {
                range.press(unbound, graph, outing.player);
            }
        }
        Ok(())
    }

    /// Counts the time, and saves at each checkpoint.
    fn keep_record(&mut self, graph: &Graph, dt: f32) {
        let Some(progress) = self
            .outing
            .progress(graph)
            .filter(|_| self.outing.range.is_none())
        else {
            return;
        };
        let save = &mut self.store.save.value;
        save.seconds += dt;
        let arrived = std::mem::replace(&mut self.outing.saved, progress.checkpoint())
            != progress.checkpoint();
        if arrived {
            (save.room, save.reached) = (progress.room(), save.reached.max(progress.room()));
            self.store.tell(self.store.save.write().err());
        }
        if progress.is_finished() && self.outing.pilot.is_none() {
            self.menu.open(Page::End);
        }
    }

    /// A scene that is switched off here sits the tick out. `show_scene` switches it on again to be drawn.
    pub fn update(&mut self, context: &mut PluginContext) {
        self.ticks += 1;
        *context.lag = match self.launch.ticks_per_frame {
            Some(most) if self.ticks < most => 3.0 * context.dt,
            Some(_) => 0.0,
            None => context.lag.min(MOST_LAG),
        };
        let playing = self.menu.root().is_none() && !self.loading;
        let wants_cursor = self.menu.root().is_none() && self.launch.driver != Driver::Pilot;
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && self.captured != wants_cursor
            && (self.focused || !wants_cursor)
        {
            self.captured = display::capture(&graphics.window, wants_cursor);
        }
        let (window, dt) = (window_size(context), context.dt);
        let Ok(scene) = context.scenes.try_get_mut(self.outing.scene) else {
            return;
        };
        let graph = &mut scene.graph;
        // The title screen has the room going on behind it.
        let runs =
            (playing || self.menu.root() == Some(Page::Title) || !self.outing.has_begun(graph))
                && self
                    .outing
                    .range
                    .as_mut()
                    .is_none_or(|range| range.runs_this_tick());
        *scene.enabled = runs;
        if !runs {
            self.outing.look_about(graph, window, dt);
        }
        if !playing || !self.outing.has_begun(graph) {
            return;
        }
        self.keep_record(graph, dt);
        if let Some(pilot) = &mut self.outing.pilot {
            if !pilot.steer(graph, dt) {
                let report = pilot.report().clone();
                self.end(Ending::Piloted(report), context);
            }
        } else if let Ok(player) = graph.try_get_script_of_mut::<Player>(self.outing.player) {
            self.controls
                .update(&self.store.settings.value, &mut player.intents, dt);
        }
    }

    pub fn show_scene(&mut self, context: &mut PluginContext) {
        let window = window_size(context);
        self.ticks = 0;
        if let Ok(scene) = context.scenes.try_get_mut(self.outing.scene) {
            *scene.enabled = true;
            if self.menu.root() == Some(Page::Title) {
                self.outing
                    .pose_for_the_title(&mut scene.graph, window, context.elapsed_time);
            }
            self.outing.range.iter_mut().for_each(Range::count_frame);
            if self.launch.driver == Driver::TracedPerson && self.menu.root().is_none() {
                println!("{}", self.outing.trace(&scene.graph).unwrap_or_default());
            }
        }
    }

    pub fn paint(&self, context: &mut PluginContext) {
        let mut painting = Painting::new(window_size(context));
        let (settings, mut ready) = (&self.store.settings.value, !self.loading);
        if let Ok(scene) = context.scenes.try_get(self.outing.scene) {
            let (graph, outing) = (&scene.graph, &self.outing);
            ready &= outing.has_begun(graph);
            if ready
                && self.menu.root().is_none()
                && let (Some(player), Some(progress)) =
                    (outing.player(graph), outing.progress(graph))
            {
                hud::paint(&mut painting, graph, player, progress, &settings.bindings);
                outing
                    .range
                    .iter()
                    .for_each(|range| range.paint(&mut painting));
            }
        }
        if !ready {
            hud::loading(&mut painting);
        }
        let facts = Facts {
            save: &self.store.save.value,
            rooms: &self.outing.rooms,
            notices: &self.store.notices,
        };
        self.menu.paint(&mut painting, &facts, settings);
        if let Ok(ui) = context.user_interfaces.try_get_mut(self.sheet.0) {
            let sheet = &mut ui[self.sheet.1];
            sheet.painting = painting;
            sheet.invalidate_visual();
        }
    }
}
