//! The character standing still, as it is in the edited scene.

use super::cast::Cast;
use knockabout_support::prelude::*;

/// What a page wants of the still picture. Places are in the edited scene's world.
#[derive(Clone, Copy, Default)]
pub struct Still {
    /// What the wheel zooms in on.
    pub focus: Option<Vec3>,
    /// A bone, and how it has been moved.
    pub moved: Option<(Handle<Node>, Pose)>,
}

pub struct Puppet {
    nodes: Vec<Handle<Node>>,
    /// The bone that is moved, and its own place.
    posed: Option<(Handle<Node>, Place)>,
}

impl Puppet {
    pub fn new(graph: &mut Graph, cast: &Cast) -> Self {
        Self {
            nodes: cast.enter_as_puppet(graph),
            posed: None,
        }
    }

    pub fn remove(self, graph: &mut Graph) {
        graph.remove_node(self.nodes[0]);
    }

    pub fn pose(&mut self, graph: &mut Graph, cast: &Cast, still: &Still) -> Option<()> {
        if let Some((bone, place)) = self.posed.take() {
            place.apply(&mut graph[bone]);
        }
        let (original, moved) = still.moved?;
        let bone = self.nodes[cast.originals.iter().position(|&node| node == original)?];
        self.posed = Some((bone, Place::of(graph[bone].local_transform())));
        let pose = cast.to_copy * moved * cast.to_copy.inverse() * pose_of(graph, bone);
        space::place(graph, bone, &pose);
        Some(())
    }
}
