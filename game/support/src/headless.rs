//! The real engine with no window, stepped by hand.

use fyrox::{
    asset::{io::ResourceIo, manager::ResourceManager},
    core::{
        futures::executor::block_on,
        log::{Log, LogMessage, MessageKind},
        pool::Handle,
        task::TaskPool,
        visitor::{Visitor, error::VisitError},
    },
    engine::{
        ApplicationLoopController, Engine, EngineInitParams, SerializationContext,
        error::EngineError,
    },
    gui::constructor::new_widget_constructor_container,
    plugin::PluginRegistrationContext,
    scene::{Scene, SceneLoader},
};
use std::{
    cell::Cell,
    path::Path,
    sync::{Arc, mpsc},
};

/// An engine that runs scripts, animation and physics, but no plugin callbacks.
pub struct Headless {
    /// The engine itself.
    pub engine: Engine,
    log: mpsc::Receiver<LogMessage>,
}

impl Headless {
    /// Starts an engine on the files of `io`. The log leaves stdout; see [`Self::take_log`].
    pub fn new(
        io: Arc<dyn ResourceIo>,
        register: impl FnOnce(&PluginRegistrationContext),
    ) -> Result<Self, EngineError> {
        Log::enable_writing_to_stdout(false);
        Log::set_log_info(false);
        let (listener, log) = mpsc::channel();
        Log::add_listener(listener);
        let task_pool = Arc::new(TaskPool::new());
        let engine = Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: Arc::new(SerializationContext::new()),
            widget_constructors: Arc::new(new_widget_constructor_container()),
            dyn_type_constructors: Default::default(),
            resource_manager: ResourceManager::new(io, task_pool.clone()),
            task_pool,
        })?;
        register(&PluginRegistrationContext {
            serialization_context: &engine.serialization_context,
            widget_constructors: &engine.widget_constructors,
            dyn_type_constructors: &engine.dyn_type_constructors,
            resource_manager: &engine.resource_manager,
        });
        engine.resource_manager.update_or_load_registry();
        Ok(Self { engine, log })
    }

    /// Reads a scene file and everything it uses.
    pub fn load(&self, path: &Path) -> Result<Scene, VisitError> {
        let bytes = block_on(self.engine.resource_manager.resource_io().load_file(path))?;
        self.load_bytes(&bytes)
    }

    /// Reads a scene from the contents of a file.
    pub fn load_bytes(&self, bytes: &[u8]) -> Result<Scene, VisitError> {
        let loader = SceneLoader::load(
            "Scene",
            self.engine.serialization_context.clone(),
            self.engine.dyn_type_constructors.clone(),
            self.engine.resource_manager.clone(),
            &mut Visitor::load_from_memory(bytes)?,
            None,
        )?;
        Ok(block_on(loader.finish()))
    }

    /// Adds a scene, whose scripts start in the next tick.
    pub fn add(&mut self, scene: Scene) -> Handle<Scene> {
        // Scripts wait for whatever is loading now, which would make their first tick a race.
        let resources = self.engine.resource_manager.state().resources();
        for resource in resources
            .into_iter()
            .filter(|resource| resource.is_loading())
        {
            drop(block_on(resource));
        }
        let handle = self.engine.scenes.add(scene);
        self.engine.register_scripted_scene(handle);
        handle
    }

    /// Runs one tick of `dt` seconds.
    pub fn tick(&mut self, dt: f32) {
        let running = Cell::new(true);
        let controller = ApplicationLoopController::Headless { running: &running };
        self.engine
            .update(dt, controller, &mut 0.0, Default::default());
    }

    /// The warnings and errors logged since the last call.
    pub fn take_log(&self) -> impl Iterator<Item = LogMessage> + '_ {
        self.log
            .try_iter()
            .filter(|message| message.kind != MessageKind::Information)
    }
}
