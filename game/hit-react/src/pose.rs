//! Reads the animated pose from the bones, and writes the blended one over it.

use crate::body::{Body, Place};
use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use knockabout_support::space::{Frame, Pose, Quat, lineage, renormalised};

/// The world pose of each limb's bone, composed from the local transforms.
#[derive(Debug, Default)]
pub struct Poses {
    /// The nodes from the scene's root to each bone, parents first, each with its parent's index.
    chain: Vec<(Handle<Node>, Option<usize>)>,
    frames: Vec<Frame>,
    /// Each limb's index in `chain`.
    slots: Vec<usize>,
    pub limbs: Vec<Pose>,
}

impl Poses {
    /// Takes up the hierarchy as it is now: the character may have been given another parent.
    fn link(&mut self, graph: &Graph, body: &Body) {
        self.chain.clear();
        self.slots.clear();
        for limb in &body.limbs {
            let mut parent = None;
            for node in lineage(graph, limb.nodes.bone)
                .collect::<Vec<_>>()
                .into_iter()
                .rev()
            {
                let known = self.chain.iter().position(|entry| entry.0 == node);
                parent = known.or_else(|| {
                    self.chain.push((node, parent));
                    Some(self.chain.len() - 1)
                });
            }
            self.slots.push(parent.unwrap_or(0));
        }
    }

    fn compose(&mut self, graph: &Graph) -> Option<()> {
        self.frames.clear();
        for &(handle, parent) in &self.chain {
            let node = graph.try_get_node(handle).ok()?;
            if node.parent() != parent.map_or(Handle::NONE, |p| self.chain[p].0) {
                return None;
            }
            let above = parent.map_or_else(Frame::default, |p| self.frames[p]);
            self.frames.push(above.child(node.local_transform()));
        }
        (!self.chain.is_empty()).then_some(())
    }

    pub fn read(&mut self, graph: &Graph, body: &Body) {
        if self.compose(graph).is_none() {
            self.link(graph, body);
            self.compose(graph);
        }
        self.limbs.clear();
        self.limbs.extend(self.slots.iter().map(|&slot| {
            let mut pose = self.frames[slot].pose();
            pose.rotation = renormalised(pose.rotation);
            pose
        }));
    }
}

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
struct Written {
    /// Finds the bone again in a copy or a save, where the handle means nothing.
    name: String,
    input: Place,
    output: Place,
    /// Whether `output` is on the bone now.
    live: bool,
    #[visit(skip)]
    node: Handle<Node>,
}

/// Writes to bones so that it can be undone.
///
/// A bone with no animation track keeps what a script wrote, and would feed it back each tick.
#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct BoneWriter {
    bones: Vec<Written>,
}

impl BoneWriter {
    /// Takes over what was written before this character was copied or saved.
    pub fn adopt(&mut self, graph: &mut Graph, body: &Body) {
        for bone in &mut self.bones {
            let same = body
                .bones
                .iter()
                .find(|&&node| graph[node].name() == bone.name);
            bone.node = same.copied().unwrap_or_default();
        }
        self.undo(graph);
        self.bones.clear();
    }

    /// Takes back whatever the animation has not overwritten, leaving the animated pose alone.
    pub fn undo(&mut self, graph: &mut Graph) {
        for bone in &mut self.bones {
            if std::mem::take(&mut bone.live)
                && let Ok(node) = graph.try_get_node_mut(bone.node)
            {
                let now = Place::of(node.local_transform());
                if now.rotation == bone.output.rotation {
                    node.set_rotation(bone.input.rotation);
                }
                if now.position == bone.output.position && now.position != bone.input.position {
                    node.set_position(bone.input.position);
                }
            }
        }
    }

    /// Sets a bone's local position and rotation until the next [`Self::undo`].
    pub fn write(&mut self, graph: &mut Graph, handle: Handle<Node>, output: Place) {
        let Ok(node) = graph.try_get_node_mut(handle) else {
            return;
        };
        let index = self
            .bones
            .iter()
            .position(|bone| bone.node == handle)
            .unwrap_or_else(|| {
                self.bones.push(Written {
                    name: node.name_owned(),
                    node: handle,
                    ..Written::default()
                });
                self.bones.len() - 1
            });
        let bone = &mut self.bones[index];
        if !std::mem::replace(&mut bone.live, true) {
            bone.input = Place::of(node.local_transform());
        }
        bone.output = output;
        output.apply(node);
    }

    /// Turns a bone within its own frame.
    pub fn turn(&mut self, graph: &mut Graph, bone: Handle<Node>, by: Quat) {
        if let Ok(node) = graph.try_get_node(bone) {
            let local = node.local_transform();
            // The engine's local rotation is pre × rotation × post⁻¹.
            let post = **local.post_rotation();
            let rotation = renormalised(**local.rotation() * post.inverse() * by * post);
            self.write(
                graph,
                bone,
                Place {
                    position: **local.position(),
                    rotation,
                },
            );
        }
    }

    /// Puts a bone at a pose in the world.
    pub fn place(&mut self, graph: &mut Graph, bone: Handle<Node>, world: &Pose) {
        if let Ok(node) = graph.try_get_node(bone) {
            let (position, rotation) =
                Frame::above(graph, bone).localise(node.local_transform(), world);
            self.write(graph, bone, Place { position, rotation });
        }
    }
}
