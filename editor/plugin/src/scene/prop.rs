//! The steps that make a prop, reshape it, and rest it on the floor.

use super::{
    commands::Reparent,
    set_up::{Work, meshes},
    shapes::{Cloud, Shape},
};
use fyrox::scene::{
    collider::{ColliderBuilder, ColliderShape},
    rigidbody::RigidBodyBuilder,
};
use fyroxed_base::{command::Command, scene::commands::graph::DeleteSubGraphCommand};
use knockabout_check::ground::Ground;
use knockabout_support::prelude::*;
use whalium::Whalium;

/// The body of the prop that a node is, or is a part of. A character is none.
pub fn prop_at(graph: &Graph, node: Handle<Node>) -> Option<Handle<Node>> {
    let body = lineage(graph, node).find(|&above| graph[above].is_rigid_body())?;
    let is_plain = |script: &Whalium| script.governed_body(graph, body) == Some(body.to_variant());
    graph[body]
        .try_get_script()
        .is_some_and(is_plain)
        .then_some(body)
}

/// The body that carries a node's meshes and no others, as a level's does.
pub fn own_body(graph: &Graph, node: Handle<Node>) -> Result<Option<Handle<Node>>, String> {
    let nearest = lineage(graph, node).find(|&above| graph[above].is_rigid_body());
    let mut owners = [node].into_iter().chain(nearest).map(|owner| &graph[owner]);
    if let Some(prop) = owners.find(|owner| owner.has_script::<Whalium>()) {
        return Err(format!("\"{}\" is a prop already.", prop.name()));
    }
    let count = |top| meshes(graph, top).count();
    Ok(nearest.filter(|&body| match count(node) {
        0 => body == node || body == graph[node].parent(),
        selected => selected == count(body),
    }))
}

pub fn add_collider(
    graph: &mut Graph,
    body: Handle<Node>,
    name: &str,
    (shape, at): (ColliderShape, Vec3),
) -> Handle<Node> {
    let collider = ColliderBuilder::new(BaseBuilder::new().with_name(format!("{name} shape")))
        .with_shape(shape)
        .with_friction(0.6)
        .build(graph);
    graph[collider].set_position(at);
    graph.link_nodes(collider, body);
    collider.to_base()
}

/// How far a solid must rise to rest on what is under it, in metres. `own` is its body, if it has one.
fn rise(graph: &Graph, own: Handle<Node>, solid: &Solid, pose: &Pose) -> Option<f32> {
    let (ground, centre, bottom) = (
        Ground::of(graph, |_| true),
        point(pose, solid.centre),
        solid.bottom(pose),
    );
    // From its top, since it may be half sunk. Each ray also finds its own underside there.
    let gap = |offset: Vec3| {
        let column = Vec3::new(centre.x + offset.x, bottom - 1.0, centre.z + offset.z);
        let underside = solid
            .ray(pose, column, Vec3::y(), 1.0 + 2.0 * solid.radius)?
            .point
            .y;
        let (_, floor) = ground.below(
            Vec3::new(column.x, 2.0 * centre.y - bottom + 0.01, column.z),
            own,
        )?;
        Some(floor - underside)
    };
    let steps = (-6..=6_i8).map(|step| f32::from(step) / 6.0 * solid.radius);
    let grid = steps
        .clone()
        .flat_map(|x| steps.clone().map(move |z| Vec3::new(x, 0.0, z)));
    grid.filter_map(gap).reduce(f32::max)
}

impl Work<'_> {
    /// The meshes under `top`, in its own frame.
    pub fn cloud(&self, top: Handle<Node>) -> Result<Cloud, String> {
        let graph = &self.scene.graph;
        let cloud = Cloud::of(graph, top, &pose_of(graph, top)).filter(|_| top != self.root);
        cloud.ok_or(format!(
            "\"{}\" has no mesh, or is the root; select a mesh or a body.",
            graph[top].name()
        ))
    }

    pub fn prop(&mut self, node: Handle<Node>) -> Result<String, String> {
        let own = own_body(&self.scene.graph, node)?;
        let top = own.unwrap_or(node);
        let (name, mut pose) = (
            self.scene.graph[top].name_owned(),
            pose_of(&self.scene.graph, top),
        );
        if let Some(body) = own.filter(|body| {
            shape::solids(&self.scene.graph, body.to_variant())
                .next()
                .is_some()
        }) {
            self.attach(body, Whalium::default());
            return Ok(format!("\"{name}\" is a Light prop."));
        }
        let (cloud, graph) = (self.cloud(top)?, &mut self.scene.graph);
        let body = own.unwrap_or_else(|| {
            let base = BaseBuilder::new().with_name(format!("{name} prop"));
            let body = RigidBodyBuilder::new(base).build(graph).to_base();
            graph.link_nodes(body, graph[node].parent());
            space::place(graph, body, &pose);
            body
        });
        let fitted = cloud.colliders(cloud.best()).into_iter();
        let colliders: Vec<_> = fitted
            .map(|fitted| add_collider(graph, body, &name, fitted))
            .collect();
        let rise = rise(graph, body, &Solid::of(graph, body.to_variant()), &pose);
        pose.translation.y += rise.unwrap_or(0.0);
        if own.is_some() {
            colliders
                .into_iter()
                .for_each(|collider| self.add(collider));
            self.put(body, &pose);
        } else {
            let under = self.move_under(node, body);
            space::place(&mut self.scene.graph, body, &pose);
            self.add(body);
            self.commands.push(under);
        }
        self.attach(body, Whalium::default());
        let rests = if rise.is_some() {
            ", resting on the floor"
        } else {
            ""
        };
        Ok(format!(
            "\"{name}\" is a Light prop, with a fitted {}{rests}.",
            cloud.best().name()
        ))
    }

    /// The command that puts a node under a new body, as the two stand now.
    pub fn move_under(&self, node: Handle<Node>, body: Handle<Node>) -> Command {
        let graph = &self.scene.graph;
        let mut local = graph[node].local_transform().clone();
        let (position, rotation) = Frame::of(graph, body).localise(&local, &pose_of(graph, node));
        local.set_position(position).set_rotation(rotation);
        Command::new(Reparent {
            node,
            parent: body,
            local,
        })
    }

    /// Moves a node that is in the scene to a pose in the world.
    fn put(&mut self, node: Handle<Node>, pose: &Pose) {
        let graph = &self.scene.graph;
        let (parent, mut local) = (graph[node].parent(), graph[node].local_transform().clone());
        local.set_position(Frame::of(graph, parent).localise(&local, pose).0);
        self.commands.push(Command::new(Reparent {
            node,
            parent,
            local,
        }));
    }

    fn selected_prop(&mut self, node: Handle<Node>) -> Result<(Handle<Node>, String), String> {
        let graph = &self.scene.graph;
        let body = prop_at(graph, node).ok_or(format!("\"{}\" is no prop.", graph[node].name()))?;
        self.results.push(body);
        Ok((body, graph[body].name_owned()))
    }

    pub fn rest(&mut self, node: Handle<Node>) -> Result<String, String> {
        let ((body, name), graph) = (self.selected_prop(node)?, &self.scene.graph);
        let mut pose = pose_of(graph, body);
        let rise = rise(graph, body, &Solid::of(graph, body.to_variant()), &pose);
        pose.translation.y += rise.ok_or(format!("No collider is under \"{name}\"."))?;
        self.put(body, &pose);
        Ok(format!("\"{name}\" rests on the floor."))
    }

    pub fn reshape(&mut self, node: Handle<Node>, shape: Shape) -> Result<String, String> {
        let (body, name) = self.selected_prop(node)?;
        let (cloud, graph) = (self.cloud(body)?, &mut self.scene.graph);
        let old: Vec<_> = shape::solids(graph, body.to_variant())
            .map(|(handle, _)| handle)
            .collect();
        if old
            .iter()
            .any(|&collider| graph[collider].resource().is_some())
        {
            return Err(format!(
                "The shape of \"{name}\" is its prefab's; open that to change it."
            ));
        }
        for (shape, at) in cloud.colliders(shape) {
            let graph = &mut self.scene.graph;
            let collider = match old.first() {
                // Its friction and its groups stay.
                Some(&first) => shape::copy_collider(&graph[first], graph[first].name(), 1.0)
                    .with_shape(shape)
                    .build(graph)
                    .to_base(),
                None => add_collider(graph, body, &name, (shape, at)),
            };
            graph.link_nodes(collider, body);
            Place::from(Pose::from(at)).apply(&mut graph[collider]);
            self.add(collider);
        }
        let removals = old
            .into_iter()
            .map(|collider| DeleteSubGraphCommand::new(collider.to_base()));
        self.commands.extend(removals.map(Command::new));
        Ok(format!("\"{name}\" has a fitted {}.", shape.name()))
    }
}
