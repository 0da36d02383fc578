//! The game in a window: it loads the scene, and joins the controls and the HUD to the player.

use crate::{Exit, FIRST_ROOM, Player, controls::Controls, hud::Hud};
use fyrox::{
    core::{
        algebra::{UnitQuaternion, Vector3},
        log::Log,
        pool::Handle,
        reflect::prelude::*,
        visitor::prelude::*,
    },
    engine::GraphicsContext,
    event::Event,
    graph::SceneGraph,
    gui::UserInterface,
    plugin::{
        Plugin, PluginContext, PluginRegistrationContext, SceneLoaderResult, error::GameResult,
    },
    renderer::QualitySettings,
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder},
        graph::Graph,
        node::Node,
    },
};
use whalium::Glove;

/// After a hitch, no more than this many seconds are caught up.
const MOST_LAG: f32 = 0.15;

/// The game's plugin, for the executor and the editor.
#[derive(Debug, Default, Visit, Reflect)]
#[reflect(non_cloneable)]
#[visit(optional)]
pub struct Game {
    /// Played in place of the first room.
    scene_path: Option<String>,
    scene: Handle<Scene>,
    player: Handle<Node>,
    exit: Handle<Node>,
    #[reflect(hidden)]
    #[visit(skip)]
    controls: Controls,
    #[reflect(hidden)]
    #[visit(skip)]
    hud: (Hud, Handle<UserInterface>),
}

fn glove_of(graph: &Graph, player: Handle<Node>) -> Option<&Glove> {
    graph
        .try_get_script_of(*graph.try_get_script_of::<Player>(player).ok()?.glove)
        .ok()
}

impl Game {
    /// A game that plays the scene at this path from the project's root.
    pub fn playing(scene_path: impl Into<String>) -> Self {
        Self {
            scene_path: Some(scene_path.into()),
            ..Self::default()
        }
    }

    fn begin(&mut self, path: &str, loaded: SceneLoaderResult, context: &mut PluginContext) {
        let mut scene = match loaded {
            Ok(loaded) => loaded.payload,
            Err(error) => {
                Log::err(format!(
                    "{path} cannot be played ({error}); open it in the editor and save it again"
                ));
                return context.loop_controller.exit();
            }
        };
        let graph = &mut scene.graph;
        self.player = graph.find_handle(graph.get_root(), &mut |node| node.has_script::<Player>());
        self.exit = graph.find_handle(graph.get_root(), &mut |node| node.has_script::<Exit>());
        if self.player.is_some() {
            let (hud, ui) = Hud::build();
            self.hud = (hud, context.user_interfaces.add(ui));
        } else if graph.find_component::<Camera>(graph.get_root()).is_none() {
            // The editor's Play button may have been pressed on a prefab.
            let camera = CameraBuilder::new(BaseBuilder::new()).build(graph);
            graph[camera].set_position(Vector3::new(0.0, 1.5, 4.0));
            graph[camera].set_rotation(UnitQuaternion::face_towards(
                &Vector3::new(0.0, -0.15, -1.0),
                &Vector3::y(),
            ));
        }
        self.scene = context.scenes.add(scene);
        Log::info(format!("Playing {path}"));
    }
}

impl Plugin for Game {
    fn register(&self, context: PluginRegistrationContext) -> GameResult {
        crate::register(&context);
        Ok(())
    }

    fn init(&mut self, _: Option<&str>, mut context: PluginContext) -> GameResult {
        let path = self.scene_path.clone().unwrap_or(FIRST_ROOM.into());
        context.load_scene(
            path.clone(),
            false,
            move |loaded, game: &mut Self, context| {
                game.begin(&path, loaded, context);
                Ok(())
            },
        );
        Ok(())
    }

    fn on_graphics_context_initialized(&mut self, context: PluginContext) -> GameResult {
        if let GraphicsContext::Initialized(graphics) = context.graphics_context {
            // The art has no use for these, and they cost the most.
            let quality = QualitySettings {
                use_ssao: false,
                use_parallax_mapping: false,
                light_scatter_enabled: false,
                ..QualitySettings::high()
            };
            graphics.renderer.set_quality_settings(&quality)?;
            self.controls.capture(&graphics.window, true);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, context: PluginContext) -> GameResult {
        if let (GraphicsContext::Initialized(graphics), Ok(scene)) = (
            context.graphics_context,
            context.scenes.try_get_mut(self.scene),
        ) {
            let holding = glove_of(&scene.graph, self.player)
                .is_some_and(|glove| glove.held().next().is_some());
            // A scene with no player must still let go of the mouse.
            let mut unheard = crate::Intents::default();
            let player = scene.graph.try_get_script_of_mut::<Player>(self.player);
            let intents = player.map_or(&mut unheard, |player| &mut player.intents);
            self.controls
                .handle(event, &graphics.window, intents, holding);
        }
        Ok(())
    }

    fn update(&mut self, context: &mut PluginContext) -> GameResult {
        *context.lag = context.lag.min(MOST_LAG);
        let Ok(scene) = context.scenes.try_get_mut(self.scene) else {
            return Ok(());
        };
        if let Ok(player) = scene.graph.try_get_script_of_mut::<Player>(self.player) {
            self.controls.update(&mut player.intents, context.dt);
        }
        if let Ok(ui) = context.user_interfaces.try_get(self.hud.1) {
            let solved = scene
                .graph
                .try_get_script_of::<Exit>(self.exit)
                .is_ok_and(Exit::is_reached);
            self.hud.0.update(
                ui,
                glove_of(&scene.graph, self.player),
                self.controls.captured,
                solved,
            );
        }
        Ok(())
    }
}
