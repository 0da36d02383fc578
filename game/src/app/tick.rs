//! What happens in each tick and each frame: pausing, steering, saving and painting.

use super::{App, window_size};
use crate::{
    Driver, Ending, Player, display,
    prelude::*,
    range::Range,
    ui::{
        hud,
        pages::{Facts, Page},
        sheet::Painting,
    },
};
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
            self.controls = Default::default();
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
        let Ok(scene) = context.scenes.try_get_mut(self.playthrough.scene) else {
            return;
        };
        let graph = &mut scene.graph;
        // The title screen has the room going on behind it.
        let runs = (playing
            || self.menu.root() == Some(Page::Title)
            || !self.playthrough.has_begun(graph))
            && self
                .playthrough
                .range
                .as_mut()
                .is_none_or(|range| range.runs_this_tick());
        *scene.enabled = runs;
        if !runs {
            self.playthrough.look_about(graph, window, dt);
        }
        if !playing || !self.playthrough.has_begun(graph) {
            return;
        }
        self.keep_record(graph, dt);
        if let Some(pilot) = &mut self.playthrough.pilot {
            if !pilot.steer(graph, dt) {
                let report = pilot.report().clone();
                self.end(Ending::Piloted(report), context);
            }
        } else if let Ok(player) = graph.try_get_script_of_mut::<Player>(self.playthrough.player) {
            self.controls
                .update(&self.store.settings.value, &mut player.intents, dt);
        }
    }

    pub fn show_scene(&mut self, context: &mut PluginContext) {
        let window = window_size(context);
        self.ticks = 0;
        if let Ok(scene) = context.scenes.try_get_mut(self.playthrough.scene) {
            *scene.enabled = true;
            if self.menu.root() == Some(Page::Title) {
                self.playthrough
                    .pose_for_the_title(&mut scene.graph, window, context.elapsed_time);
            }
            self.playthrough
                .range
                .iter_mut()
                .for_each(Range::count_frame);
            if self.launch.driver == Driver::TracedPerson && self.menu.root().is_none() {
                println!(
                    "{}",
                    self.playthrough.trace(&scene.graph).unwrap_or("{}".into())
                );
            }
        }
    }

    pub fn paint(&self, context: &mut PluginContext) {
        let mut painting = Painting::new(window_size(context));
        let (settings, mut ready) = (&self.store.settings.value, !self.loading);
        if let Ok(scene) = context.scenes.try_get(self.playthrough.scene) {
            let (graph, playthrough) = (&scene.graph, &self.playthrough);
            ready &= playthrough.has_begun(graph);
            if ready
                && self.menu.root().is_none()
                && let (Some(player), Some(progress)) =
                    (playthrough.player(graph), playthrough.progress(graph))
            {
                hud::paint(&mut painting, graph, player, progress, &settings.bindings);
                playthrough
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
            rooms: &self.playthrough.rooms,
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
