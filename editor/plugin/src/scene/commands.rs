//! The undoable changes that the editor has no command for.

use crate::copy::pop_script;
use fyrox::{
    core::pool::Handle,
    graph::SceneGraph,
    scene::{
        graph::Graph,
        joint::{Joint, JointParams},
        node::Node,
        ragdoll::Ragdoll,
        rigidbody::RigidBody,
        transform::Transform,
    },
    script::ScriptTrait,
};
use fyroxed_base::{
    command::{CommandContext, CommandTrait},
    scene::commands::GameSceneContext,
};
use knockabout_import::graft;

#[derive(Debug)]
pub struct AttachScript<T> {
    pub node: Handle<Node>,
    pub script: T,
}

impl<T: ScriptTrait + Clone> CommandTrait for AttachScript<T> {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Attach a script".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        context.get_mut::<GameSceneContext>().scene.graph[self.node]
            .add_script(self.script.clone());
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        pop_script(&mut context.get_mut::<GameSceneContext>().scene.graph[self.node]);
    }
}

/// Swaps a node's parent and transform with these. The editor's own command reads global
/// transforms, which a node that was added in the same step does not have yet.
#[derive(Debug)]
pub struct Reparent {
    pub node: Handle<Node>,
    pub parent: Handle<Node>,
    pub local: Transform,
}

impl CommandTrait for Reparent {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Move a node".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        let parent = std::mem::replace(&mut self.parent, graph[self.node].parent());
        // Linking it again would move it to the end of the tree's list.
        if parent != self.parent {
            graph.link_nodes(self.node, parent);
        }
        std::mem::swap(graph[self.node].local_transform_mut(), &mut self.local);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

/// Swaps a ragdoll's `is_active` with this.
#[derive(Debug)]
pub struct SwitchRagdoll {
    pub ragdoll: Handle<Ragdoll>,
    pub active: bool,
}

impl CommandTrait for SwitchRagdoll {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Switch a ragdoll off".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        self.active = graph[self.ragdoll]
            .is_active
            .set_value_and_mark_modified(self.active);
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

/// Makes every reference to the first node of a pair one to the second, and then swaps each pair.
#[derive(Debug)]
pub struct Redirect(pub Vec<[Handle<Node>; 2]>);

impl CommandTrait for Redirect {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Refer to other nodes".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        graft::redirect(graph, self.0.iter().copied());
        self.0.iter_mut().for_each(|pair| pair.reverse());
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}

/// Swaps what a joint joins and allows with these.
#[derive(Debug)]
pub struct SetJoint {
    pub joint: Handle<Joint>,
    pub params: JointParams,
    pub bodies: [Handle<RigidBody>; 2],
}

impl SetJoint {
    /// One that changes nothing yet.
    pub fn of(graph: &Graph, joint: Handle<Joint>) -> Self {
        let node = &graph[joint];
        Self {
            joint,
            params: node.params().clone(),
            bodies: [node.body1(), node.body2()],
        }
    }
}

/// Has the physics make a joint anew. One that is given other bodies stays listed under its old ones,
/// and the physics panics when those are removed.
fn forget_native(graph: &mut Graph, joint: Handle<Node>) {
    let Some((parent, place)) = graph.relative_position(joint, 0) else {
        return;
    };
    let (ticket, node) = graph.take_reserve(joint);
    graph.put_back(ticket, node);
    graph.link_nodes(joint, parent);
    fyrox::graph::SceneGraphNode::set_child_position(&mut graph[parent], joint, place);
}

impl CommandTrait for SetJoint {
    fn name(&mut self, _: &dyn CommandContext) -> String {
        "Change a joint".into()
    }

    fn execute(&mut self, context: &mut dyn CommandContext) {
        let graph = &mut context.get_mut::<GameSceneContext>().scene.graph;
        let new = std::mem::replace(self, Self::of(graph, self.joint));
        let joint = &mut graph[self.joint];
        if new.params != self.params {
            joint.set_params(new.params);
        }
        if new.bodies != self.bodies {
            joint.set_body1(new.bodies[0]);
            joint.set_body2(new.bodies[1]);
            forget_native(graph, self.joint.to_base());
        }
    }

    fn revert(&mut self, context: &mut dyn CommandContext) {
        self.execute(context);
    }
}
