//! A room that is loaded while the player is near.

use crate::prop::Whalium;
use fyrox::{
    fxhash::FxHashSet,
    resource::model::{Model, ModelResourceExtension},
};
use knockabout_support::{
    documents::{fetch, resource},
    prelude::*,
};
use std::path::PathBuf;

/// Loads a prefab under this node in the background as the player comes near, and unloads it again.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b60")]
#[visit(optional)]
pub struct StreamedRoom {
    /// The room's .rgs file, from the project's root. It is a path so that it loads only when needed.
    pub prefab: InheritableVariable<String>,
    /// Whose position decides. Unassigned is the scene's first glove.
    pub follow: InheritableVariable<Handle<Node>>,
    /// The middle of the room's volume, in metres from this node.
    pub centre: InheritableVariable<Vector3<f32>>,
    /// The volume's full width, height and depth, in metres.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub size: InheritableVariable<Vector3<f32>>,
    /// It starts to load within this many metres of its volume.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub load_distance: InheritableVariable<f32>,
    /// It unloads beyond this many metres. Keep it above Load Distance, so that it does not flicker.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub unload_distance: InheritableVariable<f32>,
    /// A clear spot on the floor, in metres from this node, for props that have nowhere else to go.
    pub arrival: InheritableVariable<Vector3<f32>>,
    /// For tests and replays: it appears exactly this many ticks after it starts to load, waiting
    /// for the disk if it must. None appears when it is ready.
    pub appear_after_ticks: InheritableVariable<Option<u32>>,
    #[reflect(hidden)]
    pub(crate) instance: Handle<Node>,
    /// The nodes of the prefab that have travelled on, and must not appear again.
    #[reflect(hidden)]
    departed: Vec<Handle<Node>>,
    /// It has switched the physics off until it has loaded.
    #[reflect(hidden)]
    holds_physics: bool,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) live: Transient<Live>,
}

#[derive(Default)]
pub struct Live {
    pub director: Handle<Node>,
    load: Load,
    wants_restart: bool,
}

#[derive(Default)]
enum Load {
    #[default]
    Idle,
    Running {
        model: Resource<Model>,
        ticks: u32,
    },
    /// Reported once, and tried again only after the player has been away.
    Failed,
}

impl Default for StreamedRoom {
    fn default() -> Self {
        Self {
            prefab: Default::default(),
            follow: Default::default(),
            centre: Vector3::new(0.0, 3.0, 0.0).into(),
            size: Vector3::new(20.0, 10.0, 20.0).into(),
            load_distance: 10.0.into(),
            unload_distance: 15.0.into(),
            arrival: Vector3::zeros().into(),
            appear_after_ticks: None.into(),
            instance: Handle::NONE,
            departed: Vec::new(),
            holds_physics: false,
            live: Transient::default(),
        }
    }
}

impl StreamedRoom {
    /// Whether the prefab is in the scene.
    pub fn is_loaded(&self) -> bool {
        self.instance.is_some()
    }

    /// Replaces the room with a fresh one. Its travellers stay as they are.
    pub fn restart(&mut self) {
        self.live.wants_restart = true;
    }

    /// The arrival point in the world, with this script on `node`.
    pub fn arrival_in_world(&self, graph: &Graph, node: Handle<Node>) -> Vector3<f32> {
        point(&pose_of(graph, node), *self.arrival)
    }

    /// How far a point in the world is from the room's volume, in metres: 0 inside.
    pub fn distance_to(&self, graph: &Graph, node: Handle<Node>, to: Vector3<f32>) -> f32 {
        let local = point(&pose_of(graph, node).inverse(), to) - *self.centre;
        (local.abs() - self.size.abs() / 2.0)
            .sup(&Vector3::zeros())
            .norm()
    }

    /// The scene file that `prefab` names, or what is wrong with it.
    pub(crate) fn prefab_path(&self, resources: &ResourceManager) -> Result<PathBuf, String> {
        let path =
            resource::project_path(&self.prefab).map_err(|error| format!("`prefab` {error}"))?;
        // Off a disk, only the load can tell.
        let may_exist =
            || !fetch::is_on_disk(resources) || resources.resource_io().exists_sync(&path);
        if resource::can_load::<Model>(resources, &path) && may_exist() {
            return Ok(path);
        }
        let typed = &*self.prefab;
        Err(format!(
            "`prefab` \"{typed}\" is no scene file; give its path from the project's root"
        ))
    }

    /// Whether what it follows, at `distance` metres from its volume, has left it behind.
    pub(crate) fn is_too_far(&self, distance: f32) -> bool {
        distance > self.unload_distance.max(*self.load_distance)
    }

    /// If it is `too_far` or has to restart, gives up its instance, which the caller must remove.
    pub(crate) fn unload_if(&mut self, too_far: bool) -> Option<Handle<Node>> {
        (std::mem::take(&mut self.live.wants_restart) || too_far).then_some(())?;
        self.live.load = Load::Idle;
        self.is_loaded().then(|| std::mem::take(&mut self.instance))
    }

    /// Remembers those of the `travellers` that came with the room's own prefab.
    pub(crate) fn note_departed(
        &mut self,
        graph: &Graph,
        prefab: Option<Resource<Model>>,
        travellers: &[Handle<Node>],
    ) {
        let natives = travellers
            .iter()
            .map(|&node| &graph[node])
            .filter(|node| node.resource() == prefab);
        let originals = natives.map(|node| node.original_handle_in_resource());
        self.departed
            .extend(originals.filter(|node| node.is_some()));
    }

    /// Goes on loading, if it is near enough or has begun. True in the tick when it appears.
    pub(crate) fn load_if_near(
        &mut self,
        scene: &mut Scene,
        node: Handle<Node>,
        resources: &ResourceManager,
        distance: f32,
    ) -> bool {
        let wanted =
            distance <= *self.load_distance || matches!(self.live.load, Load::Running { .. });
        if !wanted || self.is_loaded() {
            return false;
        }
        if let Err(fault) = self.load(scene, node, resources, distance == 0.0) {
            script::report("StreamedRoom", &scene.graph, node, fault);
            self.live.load = Load::Failed;
        }
        self.is_loaded()
    }

    /// Off a disk nothing can wait for a file, so the physics waits while the player is in a room that has not come.
    pub(crate) fn hold_physics(&mut self, graph: &mut Graph, is_inside: bool) {
        let must = is_inside && matches!(self.live.load, Load::Running { .. });
        if must && *graph.physics.enabled || !must && self.holds_physics {
            (*graph.physics.enabled, self.holds_physics) = (!must, must);
        }
    }

    /// A player who is already inside would fall, so then it waits for the file.
    fn load(
        &mut self,
        scene: &mut Scene,
        node: Handle<Node>,
        resources: &ResourceManager,
        inside: bool,
    ) -> Result<(), String> {
        if let Load::Idle = self.live.load {
            let model = resources.request(self.prefab_path(resources)?);
            self.live.load = Load::Running { model, ticks: 0 };
        }
        let Load::Running { model, ticks } = &mut self.live.load else {
            return Ok(());
        };
        *ticks += 1;
        if !inside
            && self
                .appear_after_ticks
                .map_or(model.is_loading(), |wait| *ticks <= wait)
        {
            return Ok(());
        }
        let Some(model) = fetch::wait_if_on_disk(resources, model.clone()) else {
            return Ok(());
        };
        let model = model.map_err(|error| {
            format!(
                "`prefab` \"{}\" did not load ({error}); check the path, or save it again",
                *self.prefab
            )
        })?;
        self.live.load = Load::Idle;
        self.instance = model.instantiate(scene);
        scene.graph.link_nodes(self.instance, node);
        self.remove_departed(&mut scene.graph);
        Ok(())
    }

    pub(crate) fn remove_departed(&self, graph: &mut Graph) {
        let instance = graph.try_get_node(self.instance).ok();
        let Some(instance) = instance.filter(|_| !self.departed.is_empty()) else {
            return;
        };
        let departed: FxHashSet<_> = self.departed.iter().collect();
        let twins = graph
            .traverse_iter(self.instance)
            .filter(|&(handle, node)| {
                handle != self.instance
                    && departed.contains(&node.original_handle_in_resource())
                    && node.resource() == instance.resource()
            });
        for twin in twins.map(|(handle, _)| handle).collect::<Vec<_>>() {
            if let Ok(node) = graph.try_get_node_mut(twin) {
                node.try_get_scripts_mut::<Whalium>()
                    .for_each(|script| *script.required = false);
                graph.remove_node(twin);
            }
        }
    }
}
