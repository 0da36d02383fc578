//! What happens before each frame: drawing between ticks, and painting.

use super::{App, window_size};
use crate::{
    Driver,
    prelude::*,
    range::Range,
    ui::{
        hud,
        names::Names,
        pages::{Facts, Page},
        sheet::Painting,
    },
};
use fyrox::plugin::PluginContext;

impl App {
    /// The camera follows the player as drawn, and aims by the mouse as it is now, not as the last tick had it.
    fn drawn_camera(&self, context: &PluginContext) -> Option<(Handle<Node>, space::Pose)> {
        let playthrough = &self.playthrough;
        let graph = &context.scenes.try_get(playthrough.scene).ok()?.graph;
        let player = playthrough.player(graph)?;
        let feet = self
            .interpolation
            .drawn(playthrough.scene, playthrough.player)?
            .column(3)
            .xyz();
        let pose = match self.menu.root() {
            Some(Page::Title) => title_view(feet, context.elapsed_time + *context.lag),
            None if playthrough.pilot.is_none() => {
                let to_come = (1.0 - *context.lag / context.dt).clamp(0.0, 1.0);
                player.camera_at(graph, feet, self.controls.key_turn * to_come)
                    * self.shake.turn(*context.lag)
            }
            _ => return None,
        };
        Some((*player.camera, pose))
    }

    pub fn show_scene(&mut self, context: &mut PluginContext) {
        self.ticks = 0;
        self.interpolation.before_frame(context);
        if let Some((camera, pose)) = self.drawn_camera(context) {
            self.interpolation
                .draw_at(context, self.playthrough.scene, camera, &pose);
        }
        if let Ok(scene) = context.scenes.try_get_mut(self.playthrough.scene) {
            *scene.enabled = true;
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
        let names = Names {
            settings,
            device: self.device,
        };
        if let Ok(scene) = context.scenes.try_get(self.playthrough.scene) {
            let (graph, playthrough) = (&scene.graph, &self.playthrough);
            ready &= playthrough.has_begun(graph);
            if ready
                && self.menu.root().is_none()
                && let (Some(player), Some(progress)) =
                    (playthrough.player(graph), playthrough.progress(graph))
            {
                hud::paint(&mut painting, graph, player, progress, names);
                let advice = playthrough
                    .help
                    .advice(graph, progress.checkpoint(), settings.hints);
                hud::advice(&mut painting, &advice, names);
                playthrough
                    .range
                    .iter()
                    .for_each(|range| range.paint(&mut painting));
            }
        }
        if !ready {
            let percent = context.resource_manager.state().loading_progress();
            hud::loading(&mut painting, percent as f32 / 100.0);
        }
        let facts = Facts {
            save: &self.store.save.value,
            rooms: &self.playthrough.rooms,
            notices: &self.store.notices,
        };
        self.menu.paint(&mut painting, &facts, names);
        if let Ok(ui) = context.user_interfaces.try_get_mut(self.sheet.0) {
            let sheet = &mut ui[self.sheet.1];
            sheet.painting = painting;
            sheet.invalidate_visual();
        }
    }
}

/// From the front, with the robot's face clear of the menu.
fn title_view(feet: Vec3, time: f32) -> space::Pose {
    let sway = (0.25 * time).sin();
    let view = Quat::face_towards(&Vec3::new(0.1 + 0.04 * sway, 0.14, -1.0), &Vec3::y());
    space::pose(feet + Vec3::new(-0.95 - 0.08 * sway, 1.3, 1.85), view)
}
