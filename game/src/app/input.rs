//! Gives each event to the menu or to the player.

use super::{App, window_size};
use crate::{
    Driver, Player, controls,
    pad::{self, Control, PadEvent},
    prelude::*,
    store::{Input, Settings, Store},
    ui::{
        menu::Menu,
        names::Device,
        pages::{Facts, Order, Page},
        sheet::Painting,
    },
};
use fyrox::{
    event::{Event, WindowEvent},
    keyboard::KeyCode,
    plugin::PluginContext,
};

impl App {
    /// Lets the menu take an event, and does what that orders.
    fn ask_menu(
        &mut self,
        context: &mut PluginContext,
        ask: impl FnOnce(&mut Menu, &Facts, &mut Settings) -> Option<Order>,
    ) -> GameResult {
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
        let order = ask(&mut self.menu, &facts, &mut settings.value);
        order.map_or(Ok(()), |order| self.obey(order, context))
    }

    pub(super) fn pause(&mut self, context: &mut PluginContext) {
        self.menu.open(Page::Pause);
        if let Ok(scene) = context.scenes.try_get_mut(self.playthrough.scene)
            && let Ok(player) = scene
                .graph
                .try_get_script_of_mut::<Player>(self.playthrough.player)
        {
            self.controls.let_go(&mut player.intents);
        }
    }

    /// A pad is heard whichever window has the focus, so its presses are left out while another has.
    pub fn handle_pad(&mut self, context: &mut PluginContext) -> GameResult {
        for event in pad::poll().into_iter().chain(self.launch.take_pad_events()) {
            let changes = self.pad.follow(event);
            if self.cursor.is_away() {
                continue;
            }
            if event == PadEvent::Unplugged {
                if self.device == Device::Pad && self.menu.root().is_none() {
                    self.pause(context);
                }
            } else if !changes.is_empty() || self.pad.sticks() != [Vector2::zeros(); 2] {
                self.device = Device::Pad;
            }
            for (control, state) in changes {
                match (self.menu.root(), control, state.is_pressed()) {
                    (Some(_), _, true) => self.ask_menu(context, |menu, facts, settings| {
                        menu.press(control, facts, settings)
                    })?,
                    (None, Control::Start, true) => self.pause(context),
                    (None, Control::Bound(button), _) if self.launch.driver != Driver::Pilot => {
                        let graph = &mut context.scenes.try_get_mut(self.playthrough.scene).ok();
                        if let Some(Scene { graph, .. }) = graph
                            && let Some(action) = self.store.settings.value.buttons.action(button)
                            && let situation = self.playthrough.situation(graph)
                            && let Ok(player) =
                                graph.try_get_script_of_mut::<Player>(self.playthrough.player)
                        {
                            self.controls
                                .act(action, state, &mut player.intents, situation);
                        }
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    pub fn handle(&mut self, event: &Event<()>, context: &mut PluginContext) -> GameResult {
        let window_event = match event {
            Event::WindowEvent { event, .. } => Some(event),
            _ => None,
        };
        match window_event {
            Some(WindowEvent::Focused(focused)) => self.cursor.note_focus(*focused),
            Some(event)
                if controls::input_of(event).is_some_and(|(_, state)| state.is_pressed()) =>
            {
                self.device = Device::Keyboard;
                self.cursor.note_press()
            }
            _ => {}
        }
        if self.menu.root().is_some() {
            let scale = Painting::new(window_size(context)).scale;
            return self.ask_menu(context, |menu, facts, settings| {
                menu.handle(window_event?, scale, facts, settings)
            });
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
            self.pause(context);
            return Ok(());
        }
        let Ok(scene) = context.scenes.try_get_mut(self.playthrough.scene) else {
            return Ok(());
        };
        let (graph, playthrough) = (&mut scene.graph, &mut self.playthrough);
        let situation = playthrough.situation(graph);
        if let Ok(player) = graph.try_get_script_of_mut::<Player>(playthrough.player)
            && !piloted
            // The mouse is heard even while another window has it.
            && (self.cursor.is_held() || window_event.is_some())
            && let Some(unbound) = self.controls.handle(event, &self.store.settings.value, &mut player.intents, situation)
            && let Some(range) = &mut playthrough.range
        {
            range.press(unbound, graph, playthrough.player);
        }
        Ok(())
    }
}
