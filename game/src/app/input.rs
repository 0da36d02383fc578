//! Gives each event to the menu or to the player.

use super::{App, window_size};
use crate::{
    Driver, Player, controls,
    prelude::*,
    store::{Input, Store},
    ui::{
        pages::{Facts, Page},
        sheet::Painting,
    },
};
use fyrox::{
    event::{Event, WindowEvent},
    keyboard::KeyCode,
    plugin::PluginContext,
};

impl App {
    pub fn handle(&mut self, event: &Event<()>, context: &mut PluginContext) -> GameResult {
        let window_event = match event {
            Event::WindowEvent { event, .. } => Some(event),
            _ => None,
        };
        match window_event {
            Some(WindowEvent::Focused(focused)) => self.cursor.is_focused = *focused,
            Some(event)
                if controls::input_of(event).is_some_and(|(_, state)| state.is_pressed()) =>
            {
                self.cursor.note_press()
            }
            _ => {}
        }
        if self.menu.root().is_some() {
            let Store {
                settings,
                save,
                notices,
            } = &mut self.store;
            let facts = Facts {
                save: &save.value,
                rooms: &self.playthrough.rooms,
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
        if escapes || (window_event == Some(&WindowEvent::Focused(false)) && self.cursor.is_held())
        {
            self.menu.open(Page::Pause);
        }
        let Ok(scene) = context.scenes.try_get_mut(self.playthrough.scene) else {
            return Ok(());
        };
        let (graph, playthrough) = (&mut scene.graph, &mut self.playthrough);
        let situation = playthrough.situation(graph);
        if let Ok(player) = graph.try_get_script_of_mut::<Player>(playthrough.player) {
            if self.menu.root().is_some() {
                self.controls.let_go(&mut player.intents);
            } else if !piloted
                // The mouse is heard even while another window has it.
                && (self.cursor.is_held() || window_event.is_some())
                && let Some(unbound) = self.controls.handle(event, &self.store.settings.value, &mut player.intents, situation)
                && let Some(range) = &mut playthrough.range
            {
                range.press(unbound, graph, playthrough.player);
            }
        }
        Ok(())
    }
}
