//! A character's level of detail. The renderer works it out for each frame and does not keep it.

use super::settings::Settings;
use fyrox::scene::camera::Camera;
use knockabout_support::prelude::*;

/// How often a scene with no camera is searched again, in seconds.
const SEARCH_INTERVAL: f32 = 1.0;

/// The scene's first enabled camera. A search visits every node, so a crowd shares one.
#[derive(Default)]
pub struct CameraSearch {
    found: Handle<Camera>,
    next_search: f32,
}

impl CameraSearch {
    /// `now` is the scene's time, in seconds.
    pub fn camera<'a>(&mut self, graph: &'a Graph, now: f32) -> Option<&'a Camera> {
        let is_live = |camera: &&Camera| camera.is_enabled() && camera.is_globally_enabled();
        let mut camera = graph.try_get(self.found).ok().filter(is_live);
        if camera.is_none() && (self.found.is_some() || now >= self.next_search) {
            camera = graph.linear_iter().filter_map(Node::cast).find(is_live);
            self.found = camera.map_or(Handle::NONE, |camera| camera.handle().to_variant());
            self.next_search = now + SEARCH_INTERVAL;
        }
        camera
    }
}

/// The node with the character's LOD group, if it has one.
pub fn find_group(graph: &Graph, root: Handle<Node>) -> Handle<Node> {
    graph.find_handle(root, &mut |node| {
        node.lod_group().is_some_and(|g| !g.levels.is_empty())
    })
}

/// 0 is the finest. `None` if nothing observes the scene.
pub fn level(
    graph: &Graph,
    settings: &Settings,
    camera: Option<&Camera>,
    group: Handle<Node>,
    pelvis: Vec3,
) -> Option<u32> {
    let named = graph.try_get_node(settings.lod_observer).ok();
    let camera = named.and_then(Node::cast).or(camera);
    let eye = named
        .map(|node| node.global_position())
        .or(camera.map(|camera| camera.global_position()))?;
    if let (Ok(holder), Some(camera)) = (graph.try_get_node(group), camera)
        && let Some(group) = holder.lod_group()
    {
        let (near, far) = (camera.projection().z_near(), camera.projection().z_far());
        let depth = ((holder.global_position() - eye).norm() - near) / (far - near);
        let passed = group.levels.iter().filter(|level| depth > level.end());
        return Some(passed.count() as u32);
    }
    let is_passed = |&&end: &&f32| (pelvis - eye).norm() > end;
    Some(settings.lod_distances.iter().filter(is_passed).count() as u32)
}
