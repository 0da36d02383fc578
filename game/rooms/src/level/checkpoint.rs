//! The two ends of a room.

use crate::{EventKind, Pearls, Player, prelude::*};
use whalium::Whalium;

/// The player within `half_size` metres of a node along each axis, if there is one.
pub(super) fn player_near(
    graph: &Graph,
    node: Handle<Node>,
    half_size: Vec3,
) -> Option<Handle<Node>> {
    let (here, mut found) = (position_of(graph, node), None);
    query::nearby(graph, here, half_size, |collider| {
        let body = &graph[collider.parent()];
        if body.has_script::<Player>() && (body.global_position() - here).abs() <= half_size {
            found = Some(collider.parent());
        }
    });
    found
}

/// Where a room begins, and where a player who falls comes back. Put it on a pivot on the floor.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c0a")]
#[visit(optional)]
pub struct Checkpoint {
    /// The player reaches it within a box of this width, height and depth, in metres.
    #[reflect(min_value = 0.0, step = 0.5)]
    pub size: InheritableVariable<Vector3<f32>>,
    /// The pearls that the player has from here on.
    pub pearls: InheritableVariable<Pearls>,
    /// Props that go home whenever the player falls, because the way on needs them there.
    pub returns: InheritableVariable<Vec<Handle<Node>>>,
    /// The .route file that solves the room, for --autoplay, from the project's root.
    pub route: InheritableVariable<String>,
    #[reflect(hidden)]
    reached: bool,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self {
            size: Vec3::new(16.0, 8.0, 4.0).into(),
            pearls: Default::default(),
            returns: Default::default(),
            route: Default::default(),
            reached: false,
        }
    }
}

impl Checkpoint {
    /// Whether the player has been here.
    pub fn is_reached(&self) -> bool {
        self.reached
    }
}

impl ScriptTrait for Checkpoint {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::stay_subscribed::<GameEvent>(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        if !self.reached
            && let Some(player) = player_near(graph, ctx.handle, *self.size / 2.0)
        {
            let here = position_of(graph, ctx.handle);
            let player = graph.try_get_script_of_mut::<Player>(player)?;
            player.return_to(here);
            *player.pearls = *self.pearls;
            self.reached = true;
            EventKind::CheckpointReached.announce(ctx);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let event = message.downcast_ref::<GameEvent>();
        if self.reached && event.is_some_and(|event| event.kind == EventKind::Returned) {
            for &prop in self.returns.iter() {
                if let Ok(prop) = ctx.scene.graph.try_get_script_of_mut::<Whalium>(prop) {
                    prop.request_reset();
                }
            }
        }
        Ok(())
    }
}

/// The place that the player has to reach.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c04")]
#[visit(optional)]
pub struct Exit {
    /// How near is near enough, in metres along each axis.
    #[reflect(min_value = 0.1, max_value = 100.0, step = 0.1)]
    pub radius: InheritableVariable<f32>,
    #[reflect(hidden)]
    reached: bool,
}

impl Default for Exit {
    fn default() -> Self {
        Self {
            radius: 1.0.into(),
            reached: false,
        }
    }
}

impl Exit {
    /// Whether the player has been there.
    pub fn is_reached(&self) -> bool {
        self.reached
    }
}

impl ScriptTrait for Exit {
    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let reach = Vec3::repeat(*self.radius);
        if !self.reached && player_near(&ctx.scene.graph, ctx.handle, reach).is_some() {
            self.reached = true;
            EventKind::ExitReached.announce(ctx);
        }
        Ok(())
    }
}
