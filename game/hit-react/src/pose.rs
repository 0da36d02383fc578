//! Reads the animated pose from the bones, and writes the blended one over it.

use crate::{
    body::{Body, LimbSet, Place},
    lookahead::Trail,
};
use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{graph::Graph, node::Node},
};
use knockabout_support::space::{Frame, Pose, Quat, lineage, renormalised};

/// The world pose of each limb's bone, composed from the local transforms.
#[derive(Debug, Default)]
pub struct Poses {
    frames: Vec<Frame>,
    pub limbs: Vec<Pose>,
}

/// A node on the way from the scene's root to some bones.
#[derive(Debug)]
struct Link {
    node: Handle<Node>,
    /// Its parent's index in the chain.
    parent: Option<u32>,
    leads_to: LimbSet,
}

/// Fills [`Poses`] for one character.
#[derive(Debug, Default)]
pub struct PoseReader {
    /// Parents first.
    chain: Vec<Link>,
    /// Each limb's index in `chain`.
    slots: Vec<u32>,
    /// The limbs that were last read.
    wanted: LimbSet,
}

impl PoseReader {
    /// Takes up the hierarchy as it is now: the character may have been given another parent.
    fn link(&mut self, graph: &Graph, body: &Body) {
        self.chain.clear();
        self.slots.clear();
        for (index, limb) in body.limbs.iter().enumerate() {
            let (way, mut parent): (Vec<_>, _) = (lineage(graph, limb.nodes.bone).collect(), None);
            for &node in way.iter().rev() {
                let known = self.chain.iter().position(|link| link.node == node);
                let slot = known.unwrap_or_else(|| {
                    let leads_to = LimbSet::EMPTY;
                    self.chain.push(Link {
                        node,
                        parent,
                        leads_to,
                    });
                    self.chain.len() - 1
                });
                self.chain[slot].leads_to.insert(index);
                parent = Some(slot as u32);
            }
            self.slots.push(parent.unwrap_or(0));
        }
    }

    fn needed(&self) -> impl Iterator<Item = (usize, &Link)> {
        let links = self.chain.iter().enumerate();
        links.filter(|(_, link)| !(link.leads_to & self.wanted).is_empty())
    }

    fn is_linked(&self, graph: &Graph) -> bool {
        let holds = |(_, link): (_, &Link)| {
            let parent = link
                .parent
                .map_or(Handle::NONE, |p| self.chain[p as usize].node);
            graph
                .try_get_node(link.node)
                .is_ok_and(|node| node.parent() == parent)
        };
        !self.chain.is_empty() && self.needed().all(holds)
    }

    pub fn leave_trail(&self, graph: &Graph, trail: &mut Trail) {
        trail.add(&*self.chain);
        trail.add(&*self.slots);
        for node in self
            .needed()
            .flat_map(|(_, link)| graph.try_get_node(link.node))
        {
            trail.add(node.local_transform());
        }
    }

    /// Every bone must exist. The poses of limbs that are not `wanted` are left as they were.
    pub fn read(&mut self, graph: &Graph, body: &Body, wanted: LimbSet, poses: &mut Poses) {
        self.wanted = wanted;
        if !self.is_linked(graph) {
            self.link(graph, body);
        }
        let Poses { frames, limbs } = poses;
        frames.resize(self.chain.len(), Frame::default());
        limbs.resize(self.slots.len(), Pose::identity());
        for (slot, link) in self.needed() {
            let above = link
                .parent
                .map_or_else(Frame::default, |p| frames[p as usize]);
            frames[slot] = above.child(graph[link.node].local_transform());
        }
        for limb in wanted {
            limbs[limb] = frames[self.slots[limb] as usize].pose();
            limbs[limb].rotation = renormalised(limbs[limb].rotation);
        }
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

    pub fn leave_trail(&self, trail: &mut Trail) {
        trail.add(&*self.bones);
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
