//! The model under a character, and its swap for a copy that is mended, upright and of a believable size.

use super::commands::{Redirect, Reparent};
use fyrox::{
    core::{SafeLock, Uuid, futures::executor::block_on},
    resource::model::{Model, ModelResource, ModelResourceExtension},
};
use fyroxed_base::{command::Command, scene::commands::graph::DeleteSubGraphCommand};
use knockabout_import::{
    Format, Source,
    disk::{self, Batch},
    fit::Placing,
    graft::Graft,
};
use knockabout_support::prelude::*;

/// An instance of a model's file.
pub struct Instance {
    pub root: Handle<Node>,
    pub source: Source,
    resource: ModelResource,
}

impl Instance {
    /// The largest at or under `top`, if there is one.
    pub fn find(
        graph: &Graph,
        top: Handle<Node>,
        resources: &ResourceManager,
    ) -> Result<Option<Self>, String> {
        let roots = graph
            .traverse_iter(top)
            .filter(|(_, node)| node.is_resource_instance_root());
        let instances = roots.filter_map(|(root, node)| {
            let resource = node.resource()?;
            let path = resources.resource_path(&resource)?;
            (Format::of(&path)? != Format::Prefab).then_some((root, resource, path))
        });
        let largest = instances.max_by_key(|entry| graph.traverse_iter(entry.0).count());
        let read = largest.map(|(root, resource, path)| {
            let source = Source::read(&path).map_err(|error| format!("{error}."))?;
            Ok(Self {
                root,
                source,
                resource,
            })
        });
        read.transpose()
    }

    /// One that the user has scaled or tipped stays so.
    pub fn placing(&self, graph: &Graph) -> Placing {
        let frame = Frame::of(graph, self.root);
        let is_unscaled = (frame.scales() - Vec3::repeat(1.0)).amax() < 1e-4;
        match is_unscaled && (frame.rotation * Vec3::y()).y > 0.999 {
            true => Placing::Automatic,
            false => Placing::AsItIs,
        }
    }

    /// The model itself, or a mended copy, which is written beside it. With a copy comes what to tell.
    fn sound_model(
        &self,
        resources: &ResourceManager,
    ) -> Result<(ModelResource, Option<String>), String> {
        let source = &self.source;
        if source.mended.is_empty() {
            return Ok((self.resource.clone(), None));
        }
        let path = disk::copy_path(source, &source.path, |_| false);
        let mut batch = Batch::default();
        batch.add_resource(
            &path,
            disk::id_of(&path).unwrap_or_else(Uuid::new_v4),
            source.bytes.clone(),
        );
        batch.write().map_err(|error| format!("{error}."))?;
        let fault = |error: &dyn std::fmt::Display| {
            format!(
                "{} does not load ({error}); rig it with the tool.",
                path.display()
            )
        };
        let registry = resources.state().resource_registry.clone();
        registry
            .safe_lock()
            .modify()
            .read_metadata(path.clone())
            .map_err(|error| fault(&error))?;
        let copy = block_on(resources.request::<Model>(&path)).map_err(|error| fault(&error))?;
        let said = format!(
            "It now uses {}, a copy in which these are mended: {}.",
            path.display(),
            source.mended.join("; ")
        );
        Ok((copy, Some(said)))
    }

    /// Adds an instance of the sound model beside this one, with the user's changes to it.
    pub fn replacement(
        &self,
        scene: &mut Scene,
        resources: &ResourceManager,
    ) -> Result<Replacement, String> {
        let (model, said) = self.sound_model(resources)?;
        let root = model.instantiate(scene);
        let graph = &mut scene.graph;
        graph.link_nodes(root, graph[self.root].parent());
        let graft = Graft::new(graph, self.root, root);
        if let Some(name) = graft.lost.first() {
            let fault = format!(
                "\"{name}\" is not in the model's default scene; take your scripts and nodes off it first."
            );
            graph.remove_node(root);
            return Err(fault);
        }
        let name = graph[self.root].name_owned();
        if Some(name.as_ref()) != self.source.path.file_name() {
            graph[root].set_name(name);
        }
        let moves = graft.added.iter().map(|&[node, parent]| {
            let local = graph[node].local_transform().clone();
            Command::new(Reparent {
                node,
                parent,
                local,
            })
        });
        let mut commands: Vec<_> = moves.collect();
        commands.push(Command::new(Redirect(graft.pairs)));
        commands.push(Command::new(DeleteSubGraphCommand::new(self.root)));
        Ok(Replacement {
            root,
            commands,
            said,
        })
    }
}

pub struct Replacement {
    pub root: Handle<Node>,
    /// They move all that depends on the old instance over to the new one, and remove the old.
    pub commands: Vec<Command>,
    pub said: Option<String>,
}
