//! What the characters of one scene share.

use super::{
    debug::DebugLines, library::Library, lod::CameraSearch, obstacles::Obstacles,
    ragdoll::Skeletons,
};
use crate::motion::solver::Workspace;
use fyrox::core::parking_lot::Mutex;
use knockabout_support::{prelude::*, scene::singleton};
use std::sync::Arc;

/// Each character keeps a pointer to it, since a hit comes with no graph to find it in.
#[derive(Default)]
pub struct Cache {
    pub skeletons: Mutex<Skeletons>,
    pub library: Mutex<Library>,
    pub obstacles: Mutex<Obstacles>,
    pub camera: Mutex<CameraSearch>,
    pub debug_lines: Mutex<DebugLines>,
    pub workspace: Mutex<Workspace>,
}

/// Added by the library when a scene's first character starts. It is not meant to be attached by hand.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "5d0c7c1e-6a54-4f0b-9a43-0b7f1f6d2cf0")]
#[visit(optional)]
pub struct CacheScript {
    #[reflect(hidden)]
    #[visit(skip)]
    cache: Transient<Arc<Cache>>,
}

impl ScriptTrait for CacheScript {}

/// Finds or makes the scene's cache.
pub fn of_scene(graph: &mut Graph) -> Arc<Cache> {
    let node = singleton::find_or_add::<CacheScript>(graph, "HitReact cache");
    let script = graph[node].try_get_script::<CacheScript>();
    script.map_or_else(Arc::default, |script| Arc::clone(&script.cache))
}
