//! Reads the animated pose from the bones, and writes the blended one over it.

use super::ragdoll::Body;
use crate::motion::posing::Posing;
use knockabout_support::{
    prelude::*,
    scene::space::{pose, renormalised},
};

/// The world pose of each limb's bone, composed from the local transforms.
#[derive(Debug, Default)]
pub struct PoseReader {
    frames: Vec<Frame>,
    poses: Vec<Pose>,
    copy: Vec<Pose>,
}

impl PoseReader {
    /// Gives the pose, and a copy of it to change.
    pub fn read(&mut self, graph: &Graph, body: &Body) -> (&[Pose], &mut [Pose]) {
        self.frames.clear();
        self.poses.clear();
        for limb in &body.tree.limbs {
            let known = limb.parent.map(|at| (body.bone(at), self.frames[at]));
            let frame = frame_below(graph, limb.bone, &known.unwrap_or_default());
            let rotation = renormalised(frame.rotation);
            self.poses.push(pose(frame.position(), rotation));
            self.frames.push(frame);
        }
        self.copy.clone_from(&self.poses);
        (&self.poses, &mut self.copy)
    }
}

/// [`Frame::of`], which stops at a node whose frame is known.
fn frame_below(graph: &Graph, node: Handle<Node>, known: &(Handle<Node>, Frame)) -> Frame {
    match graph.try_get_node(node) {
        _ if node == known.0 => known.1,
        Ok(node) => frame_below(graph, node.parent(), known).child(node.local_transform()),
        Err(_) => Frame::default(),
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
    /// Takes over what was written before this character was copied or saved, and undoes it. Returns
    /// the places that the body's bones had.
    pub fn adopt(&mut self, graph: &mut Graph, body: &Body) -> Vec<Place> {
        let mut places = body.local_places(graph);
        for bone in &mut self.bones {
            let index = body
                .bones
                .iter()
                .position(|&node| graph[node].name() == bone.name);
            bone.node = index.map_or(Handle::NONE, |index| body.bones[index]);
            if let Some(index) = index.filter(|_| bone.live) {
                places[index] = bone.output;
            }
        }
        self.undo(graph);
        self.bones.clear();
        places
    }

    /// Restores each bone's animated place, wherever the animation has not already done so.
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

    /// Puts back what was last written, wherever something else has moved a bone since.
    pub fn hold(&self, graph: &mut Graph) {
        for bone in self.bones.iter().filter(|bone| bone.live) {
            if let Ok(node) = graph.try_get_node_mut(bone.node)
                && Place::of(node.local_transform()) != bone.output
            {
                bone.output.apply(node);
            }
        }
    }

    /// Sets a bone's local position and rotation until the next [`Self::undo`].
    pub fn write(&mut self, graph: &mut Graph, handle: Handle<Node>, output: Place) {
        let Ok(node) = graph.try_get_node_mut(handle) else {
            return;
        };
        let known = self.bones.iter().position(|bone| bone.node == handle);
        let index = known.unwrap_or(self.bones.len());
        self.bones.extend(known.is_none().then(|| Written {
            name: node.name_owned(),
            node: handle,
            ..Written::default()
        }));
        let bone = &mut self.bones[index];
        if !std::mem::replace(&mut bone.live, true) {
            bone.input = Place::of(node.local_transform());
        }
        bone.output = output;
        output.apply(node);
    }

    /// Changes the bones from the `animated` pose to another, in which only some joints differ.
    pub fn write_posing(
        &mut self,
        graph: &mut Graph,
        body: &Body,
        posing: &Posing,
        animated: &[Pose],
    ) {
        let mut moved = posing.turned;
        for limb in body.above_pelvis.into_iter().flat_map(|above| [above, 0]) {
            self.place(graph, body.bone(limb), &posing.poses[limb]);
        }
        for (index, limb) in body.skeleton.limbs.iter().enumerate() {
            if limb.parent.is_some_and(|parent| moved.contains(parent)) {
                moved.insert(index);
            }
            match limb.parent.filter(|_| limb.attached) {
                Some(parent) if posing.turned.contains(index) => {
                    let before = animated[parent].rotation.inverse() * animated[index].rotation;
                    self.turn(
                        graph,
                        body.bone(index),
                        before.inverse() * posing.relative(index),
                    );
                }
                // Its bone does not follow its parent's by itself, so it is carried by hand.
                None if moved.contains(index) => {
                    self.place(graph, body.bone(index), &posing.poses[index]);
                }
                _ => {}
            }
        }
    }

    /// Turns a bone within its own frame.
    fn turn(&mut self, graph: &mut Graph, bone: Handle<Node>, by: Quat) {
        let local = graph[bone].local_transform();
        // The turn is made before the bone's scale, whose signs would reverse it.
        let is_mirrored = mirror::is_mirrored(&graph[bone].global_transform());
        let by = mirror::half_turn(local.scale()).map_or(by, |half| half * by * half.inverse());
        let by = if is_mirrored == (local.scale().product() < 0.0) {
            by
        } else {
            mirror::rotation(&by)
        };
        // The engine's local rotation is pre × rotation × post⁻¹.
        let (mut place, post) = (Place::of(local), **local.post_rotation());
        place.rotation = renormalised(place.rotation * post.inverse() * by * post);
        self.write(graph, bone, place);
    }

    /// Sets every bone of the body, in the order of its list.
    pub fn write_all(&mut self, graph: &mut Graph, body: &Body, places: &[Place]) {
        for (&bone, &place) in body.bones.iter().zip(places) {
            self.write(graph, bone, place);
        }
    }

    /// Puts the limbs' bones at `poses` in the world. One that hangs from its parent limb is only
    /// turned: joints give a little, and bones must not.
    pub fn write_limbs(&mut self, graph: &mut Graph, body: &Body, poses: &[Pose]) {
        if let Some(above) = body.above_pelvis {
            self.place(graph, body.bone(above), &poses[above]);
        }
        let mut frames: Vec<Frame> = Vec::with_capacity(poses.len());
        for (index, (limb, pose)) in body.skeleton.limbs.iter().zip(poses).enumerate() {
            let bone = body.bone(index);
            let known = limb.parent.map(|at| (body.bone(at), frames[at]));
            let above = frame_below(graph, graph[bone].parent(), &known.unwrap_or_default());
            let local = graph[bone].local_transform();
            let (mut position, rotation) = above.localise(local, pose);
            if limb.attached && limb.parent.is_some() {
                position = **local.position();
            }
            self.write(graph, bone, Place { position, rotation });
            frames.push(above.child(graph[bone].local_transform()));
        }
    }

    /// Moves the whole body by a change of the world.
    pub fn carry(&mut self, graph: &mut Graph, body: &Body, by: &Pose) {
        for (index, limb) in body.skeleton.limbs.iter().enumerate() {
            if (limb.parent.is_none() && body.above_pelvis.is_none()) || !limb.attached {
                let pose = by * pose_of(graph, body.bone(index));
                self.place(graph, body.bone(index), &pose);
            }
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
