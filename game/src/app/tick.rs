//! What happens in each tick: pausing, steering and saving.

use super::App;
use crate::{Driver, Ending, Player, Progress, pad, prelude::*, ui::pages::Page};
use fyrox::{engine::GraphicsContext, plugin::PluginContext};

/// After a hitch, no more than this many seconds are caught up.
const MOST_LAG: f32 = 0.15;

impl App {
    /// Counts the time, and saves at each checkpoint.
    fn keep_record(&mut self, graph: &Graph, dt: f32) {
        let Some(progress) = self
            .playthrough
            .progress(graph)
            .filter(|_| self.playthrough.range.is_none())
        else {
            return;
        };
        let save = &mut self.store.save.value;
        save.seconds += dt;
        let arrived = std::mem::replace(&mut self.playthrough.saved, progress.checkpoint())
            != progress.checkpoint();
        if arrived {
            (save.room, save.reached) = (progress.room(), save.reached.max(progress.room()));
            self.store.tell(self.store.save.write().err());
        }
        if progress.is_finished() && self.playthrough.pilot.is_none() {
            self.menu.open(Page::End);
        }
    }

    fn give_hints(&mut self, graph: &Graph, dt: f32) {
        let is_asked = std::mem::take(&mut self.controls.wants_hint);
        let checkpoint = self.playthrough.progress(graph).map(Progress::checkpoint);
        if let Some(checkpoint) = checkpoint.filter(|_| self.store.settings.value.hints) {
            self.playthrough
                .help
                .update(graph, checkpoint, is_asked, dt);
        }
    }

    fn hold_cursor(&mut self, context: &mut PluginContext) {
        let is_wanted = self.menu.root().is_none() && self.launch.driver != Driver::Pilot;
        if let GraphicsContext::Initialized(graphics) = context.graphics_context
            && self.cursor.update(&graphics.window, is_wanted)
        {
            self.pause(context);
        }
    }

    /// A scene that is switched off here sits the tick out. `show_scene` switches it on again to be drawn.
    fn switch_scene(&mut self, context: &mut PluginContext, playing: bool) -> bool {
        let Ok(scene) = context.scenes.try_get_mut(self.playthrough.scene) else {
            return false;
        };
        // The title screen and the last one have the room going on behind them.
        let goes_on = playing
            || matches!(self.menu.root(), Some(Page::Title | Page::End))
            || !self.playthrough.has_begun(&scene.graph);
        let range = self.playthrough.range.as_mut();
        *scene.enabled = self.has_files
            && goes_on
            && !self.shake.stops_the_game()
            && range.is_none_or(|range| range.runs_this_tick());
        *scene.enabled
    }

    pub fn update(&mut self, context: &mut PluginContext) {
        self.ticks += 1;
        *context.lag = match self.launch.ticks_per_frame {
            Some(most) if self.ticks < most => 3.0 * context.dt,
            Some(_) => 0.0,
            None => context.lag.min(MOST_LAG),
        };
        self.has_files = self.has_files
            || hit_react::preload(context.resource_manager)
                & whalium::preload(context.resource_manager);
        self.hold_cursor(context);
        let (playing, dt) = (self.menu.root().is_none() && !self.loading, context.dt);
        self.shake.advance(dt);
        let runs = self.switch_scene(context, playing);
        self.interpolation.before_tick(context);
        let Ok(scene) = context.scenes.try_get_mut(self.playthrough.scene) else {
            return;
        };
        let graph = &mut scene.graph;
        if !runs {
            self.playthrough.look_about(graph, dt);
        }
        if !playing || !self.playthrough.has_begun(graph) {
            return;
        }
        self.keep_record(graph, dt);
        self.give_hints(graph, dt);
        self.shake
            .feel(graph, &self.playthrough, self.store.settings.value.shake);
        if let Some(pilot) = &mut self.playthrough.pilot {
            if !pilot.steer(graph, dt) {
                let report = pilot.report().clone();
                self.end(Ending::Piloted(report), context);
            }
        } else {
            self.steer(graph, dt);
        }
    }

    fn steer(&mut self, graph: &mut Graph, dt: f32) {
        let (settings, node) = (&self.store.settings.value, self.playthrough.player);
        let is_assisted = settings.aim_assist && self.pad.sticks()[1] != Vector2::zeros();
        let target = is_assisted.then(|| pad::target(graph, node)).flatten();
        if let Ok(player) = graph.try_get_script_of_mut::<Player>(node) {
            match self.menu.root() {
                Some(_) => self.controls.let_go(&mut player.intents),
                None => self
                    .controls
                    .update(settings, &self.pad, target, &mut player.intents, dt),
            }
        }
    }
}
