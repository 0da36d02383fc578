//! Takes the libraries out of the engine before it unloads a game's code, which they are part of.
//!
//! The engine saves and drops only the scripts and render passes of the game's own crate, and never a
//! resource loader. So our scripts and passes are passed off as the game's. The constructor of one
//! script carries a [`Farewell`], which the engine drops after the scripts and before the code.

use crate::{
    documents::{fetch::Resources, watch},
    scene::grip,
};
use fyrox::{
    asset::{loader::ResourceLoader, loader::ResourceLoadersContainer, state::ResourceState},
    core::{Uuid, dyntype::DynTypeConstructorContainer, parking_lot::Mutex},
    engine::{Engine, EngineInitParams, SerializationContext},
    gui::constructor::WidgetConstructorContainer,
    plugin::{Plugin, PluginRegistrationContext},
    resource::{gltf::GltfLoader, model::loader::ModelLoader, texture::loader::TextureLoader},
};
use std::{
    any::{Any, TypeId},
    cell::Cell,
    collections::BTreeMap,
    mem::ManuallyDrop,
    rc::Rc,
    sync::Arc,
};

const LIBRARIES: [&str; 4] = [
    "hit-react",
    "knockabout-scripts",
    "knockabout-support",
    "whalium",
];

/// What this copy of the code has registered. A game's library and its editor each have their own.
struct Registered {
    game: Option<TypeId>,
    /// With their extensions.
    resource_types: BTreeMap<Uuid, &'static [&'static str]>,
}

static REGISTERED: Mutex<Registered> = Mutex::new(Registered {
    game: None,
    resource_types: BTreeMap::new(),
});

thread_local! {
    /// It has no destructor, which would keep the code from being unloaded.
    static KEPT: ManuallyDrop<Cell<Option<Rc<dyn Any>>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

/// Lets the game's code be hot reloaded with the libraries in it. Call it once from `Plugin::register`,
/// before or after the libraries' own `register`. It changes nothing in a game that is never reloaded.
pub fn support_hot_reload<G: Plugin>(game: &G, context: &PluginRegistrationContext) {
    grip::register(context.serialization_context);
    REGISTERED.lock().game = Some(TypeId::of::<G>());
    let mut constructors = context.serialization_context.script_constructors.map();
    let Some(carrier) = constructors.get_mut(&grip::script_id()) else {
        return;
    };
    if carrier.assembly_name == game.assembly_name() {
        return;
    }
    let farewell = Farewell {
        resources: context.resource_manager.into(),
        serialization: context.serialization_context.clone(),
        widgets: context.widget_constructors.clone(),
        types: context.dyn_type_constructors.clone(),
    };
    carrier.constructor = Box::new(move || {
        let _dropped_with_the_constructor = &farewell;
        grip::new_script()
    });
    carrier.assembly_name = game.assembly_name();
    drop(constructors);
    adopt_scripts(context.serialization_context);
}

/// What a render pass of type `T` gives as its `source_type_id`.
#[doc(hidden)]
pub fn pass_source<T: 'static>() -> TypeId {
    REGISTERED.lock().game.unwrap_or(TypeId::of::<T>())
}

/// Keeps a render pass until the next reload. As it ends, the engine unloads the code before it drops
/// the renderer, which must then not be the pass's last owner.
#[doc(hidden)]
pub fn keep_pass(pass: Rc<dyn Any>) {
    if REGISTERED.lock().game.is_some() {
        KEPT.with(|kept| kept.set(Some(pass)));
    }
}

/// Gives our scripts to whichever crate the carrier of the [`Farewell`] has been given to.
pub(crate) fn adopt_scripts(context: &SerializationContext) {
    let mut constructors = context.script_constructors.map();
    let owner = constructors.get(&grip::script_id());
    let game = owner.map(|owner| owner.assembly_name);
    if let Some(game) = game.filter(|name| !LIBRARIES.contains(name)) {
        let ours = constructors.values_mut();
        ours.filter(|script| LIBRARIES.contains(&script.assembly_name))
            .for_each(|script| script.assembly_name = game);
    }
}

pub(crate) fn note_resource_type(id: Uuid, extensions: &'static [&'static str]) {
    REGISTERED.lock().resource_types.insert(id, extensions);
}

/// It keeps the constructors that keep it, so only a reload drops it.
struct Farewell {
    resources: Resources,
    serialization: Arc<SerializationContext>,
    widgets: Arc<WidgetConstructorContainer>,
    types: Arc<DynTypeConstructorContainer>,
}

impl Drop for Farewell {
    fn drop(&mut self) {
        let ours = REGISTERED.lock().resource_types.clone();
        watch::stop();
        KEPT.with(|kept| kept.set(None));
        self.empty_resources(&ours);
        self.renew_loaders();
        let state = self.resources.state();
        ours.keys()
            .for_each(|&id| state.constructors_container.remove(id));
    }
}

impl Farewell {
    /// Their data and their errors point into the code. Registering again reads the files again.
    fn empty_resources(&self, ours: &BTreeMap<Uuid, &[&str]>) {
        let known = self.resources.state().resources();
        for resource in known {
            let path = self.resources.resource_path(&resource).unwrap_or_default();
            let has_extension = |&own| path.extension().is_some_and(|found| found == own);
            let has_type = |id| ours.contains_key(&id);
            if ours.values().copied().flatten().any(has_extension)
                || resource.type_uuid_non_blocking().is_some_and(has_type)
            {
                let mut header = resource.lock();
                header.state = ResourceState::Unloaded;
                // Its script has saved its data, and must not find it again by its id.
                if header.kind.is_embedded() {
                    header.uuid = Uuid::new_v4();
                }
            }
        }
    }

    /// No loader can be removed, and one that our code added would be part of that code, so a
    /// passing engine fills an empty list with the engine's own.
    fn renew_loaders(&self) {
        let loaders = self.resources.state().loaders.clone();
        let mut old = std::mem::take(&mut *loaders.lock());
        let swap_constructors = |new| {
            let state = self.resources.state();
            std::mem::replace(&mut *state.constructors_container.map.lock(), new)
        };
        let constructors = swap_constructors(Default::default());
        drop(Engine::new(EngineInitParams {
            graphics_context_params: Default::default(),
            serialization_context: self.serialization.clone(),
            widget_constructors: self.widgets.clone(),
            dyn_type_constructors: self.types.clone(),
            resource_manager: self.resources.clone(),
            task_pool: self.resources.task_pool(),
        }));
        swap_constructors(constructors);
        let new = &mut *loaders.lock();
        keep_options::<TextureLoader>(&mut old, new);
        keep_options::<ModelLoader>(&mut old, new);
        keep_options::<GltfLoader>(&mut old, new);
    }
}

/// The game may have changed a loader's default import options.
fn keep_options<T: ResourceLoader>(
    old: &mut ResourceLoadersContainer,
    new: &mut ResourceLoadersContainer,
) {
    if let (Some(old), Some(new)) = (old.find_mut::<T>(), new.find_mut::<T>()) {
        std::mem::swap(old, new);
    }
}
