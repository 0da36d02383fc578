//! The game as the engine and the editor know it. [`App`] does the work.

use crate::{Arms, Launch, Pearls, Stroke, TokenKind, app::App, prelude::*};
use fyrox::{
    event::Event,
    gui::inspector::editors::PropertyEditorDefinitionContainer,
    plugin::{Plugin, PluginContext, PluginRegistrationContext},
};
use std::sync::Arc;

/// The game's plugin, for the executor and the editor.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
#[visit(optional)]
pub struct Game {
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) app: App,
}

impl Game {
    /// A game that starts as the command line asks.
    pub fn new(launch: Launch) -> Self {
        Self {
            app: App::new(launch),
        }
    }

    /// A game that plays the scene at this path from the project's root.
    pub fn playing(scene_path: impl Into<String>) -> Self {
        let mut launch = Launch::default();
        launch.scene = Some(scene_path.into());
        Self::new(launch)
    }
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        crate::register(&context);
        Ok(())
    }

    fn register_property_editors(&self, editors: Arc<PropertyEditorDefinitionContainer>) {
        editors.register_inheritable_enum::<Arms, _>();
        editors.register_inheritable_enum::<Pearls, _>();
        editors.register_inheritable_enum::<Stroke, _>();
        editors.register_inheritable_enum::<TokenKind, _>();
    }

    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        self.app.start(&mut context);
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, mut context: PluginContext) -> GameResult {
        self.app.apply_settings(&mut context)
    }

    fn on_os_event(&mut self, event: &Event<()>, mut context: PluginContext) -> GameResult {
        self.app.handle(event, &mut context)
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        let obeyed = self.app.handle_pad(context);
        self.app.update(context);
        // Only the last tick before a frame is seen.
        if *context.lag < 2.0 * context.dt {
            self.app.paint(context);
        }
        obeyed
    }

    fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
        self.app.show_scene(&mut context);
        Ok(())
    }
}
