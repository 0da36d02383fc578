//! Advice that follows the player's progress through a room.

use super::checkpoint::player_near;
use crate::{EventKind, devices, prelude::*};
use whalium::WhaliumEvent;

/// One step of a room. Put each on a pivot under the checkpoint: the first that is not done counts.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0b")]
#[visit(optional)]
pub struct Hint {
    /// Shown at once, so keep it to the controls. An action in braces, such as {Jump} or {PullingPearl}, becomes its key.
    pub text: InheritableVariable<String>,
    /// Says where to look. It comes on the hint key, or after a long time stuck.
    pub nudge: InheritableVariable<String>,
    /// Says what to do. It comes after the nudge, in the same way.
    pub answer: InheritableVariable<String>,
    /// It is done while this switch is on. Unassigned, it is never done.
    pub until: InheritableVariable<Handle<Node>>,
}

impl Hint {
    #[doc(hidden)]
    pub fn current(graph: &Graph, checkpoint: Handle<Node>) -> Option<(Handle<Node>, &Self)> {
        let children = graph.try_get_node(checkpoint).ok()?.children().iter();
        children
            .filter_map(|&child| Some((child, graph[child].try_get_script::<Self>()?)))
            .find(|(_, hint)| !devices::is_on(graph, *hint.until))
    }
}

impl ScriptTrait for Hint {}

/// A switch that comes on when something arrives in a box, and goes off when the player falls or
/// that thing is reset. Put it on a pivot.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0f")]
#[visit(optional)]
pub struct Landmark {
    /// The box's width, height and depth, in metres.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub size: InheritableVariable<Vector3<f32>>,
    /// What has to arrive. Unassigned is the player.
    pub waits_for: InheritableVariable<Handle<Node>>,
    #[reflect(hidden)]
    reached: bool,
}

impl Default for Landmark {
    fn default() -> Self {
        Self {
            size: Vec3::repeat(2.0).into(),
            waits_for: Default::default(),
            reached: false,
        }
    }
}

impl Landmark {
    /// Whether it is on.
    pub fn is_reached(&self) -> bool {
        self.reached
    }
}

impl ScriptTrait for Landmark {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::stay_subscribed::<GameEvent>(ctx);
        scripts::stay_subscribed::<WhaliumEvent>(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, half_size) = (&ctx.scene.graph, *self.size / 2.0);
        self.reached = self.reached
            || match graph.try_get_node(*self.waits_for) {
                Ok(node) => {
                    (node.global_position() - position_of(graph, ctx.handle)).abs() <= half_size
                }
                Err(_) => player_near(graph, ctx.handle, half_size).is_some(),
            };
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        _: &mut ScriptMessageContext,
    ) -> GameResult {
        let undone = match message.downcast_ref::<WhaliumEvent>() {
            Some(event) => {
                event.node == *self.waits_for && matches!(event.kind, whalium::EventKind::Reset(_))
            }
            None => {
                self.waits_for.is_none()
                    && message
                        .downcast_ref::<GameEvent>()
                        .is_some_and(|event| event.kind == EventKind::Returned)
            }
        };
        self.reached &= !undone;
        Ok(())
    }
}
