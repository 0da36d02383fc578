//! Drawing between ticks.
//!
//! The renderer reads only each node's world matrix. A frame overwrites those of the nodes that have
//! moved, and the next tick puts them back. No local transform is touched, so the engine sees no change.

mod mix;
mod motion;

use crate::scene::space::Pose;
use fyrox::{
    core::{
        algebra::{Matrix4, Vector2},
        pool::Handle,
    },
    engine::GraphicsContext,
    fxhash::FxHashMap,
    plugin::PluginContext,
    scene::{Scene, node::Node},
};
use motion::Motion;

/// Draws all that moves, in every scene, between where the last two ticks left it.
///
/// The picture is one tick late, and the simulation is not changed. Keep one in your plugin:
///
/// ```
/// # use fyrox::{core::{reflect::prelude::*, visitor::prelude::*}, plugin::{*, error::GameResult}};
/// #[derive(Debug, Default, Visit, Reflect)]
/// #[reflect(non_cloneable)]
/// struct Game {
///     #[visit(skip)]
///     #[reflect(hidden)]
///     interpolation: knockabout_support::Interpolation,
/// }
///
/// impl Plugin for Game {
///     fn update(&mut self, context: &mut PluginContext) -> GameResult {
///         self.interpolation.before_tick(context);
///         Ok(())
///     }
///
///     fn before_rendering(&mut self, mut context: PluginContext) -> GameResult {
///         self.interpolation.before_frame(&mut context);
///         Ok(())
///     }
/// }
/// ```
#[derive(Debug, Default)]
pub struct Interpolation {
    scenes: FxHashMap<Handle<Scene>, Motion>,
}

/// In pixels, as the engine gives it to a scene's cameras.
fn window_size(context: &PluginContext) -> Vector2<f32> {
    let GraphicsContext::Initialized(graphics) = &context.graphics_context else {
        return Vector2::repeat(1.0);
    };
    let size = graphics.window.inner_size();
    Vector2::new(size.width as f32, size.height as f32)
}

impl Interpolation {
    /// Puts every node back where the last tick left it. Call it first in `Plugin::update`.
    ///
    /// A game that slows a scene by switching it off for some ticks does that before the call. The
    /// ticks that the scene sits out are then drawn as part of its last one.
    pub fn before_tick(&mut self, context: &mut PluginContext) {
        let window = window_size(context);
        self.scenes
            .retain(|&scene, _| context.scenes.is_valid_handle(scene));
        for (handle, scene) in context.scenes.pair_iter_mut() {
            let motion = self.scenes.entry(handle).or_default();
            motion.before_tick(scene, window);
        }
    }

    /// Moves every node to where it is drawn. Call it from `Plugin::before_rendering`.
    ///
    /// Until the next tick, `global_transform` gives those places, except for bodies, colliders and joints.
    pub fn before_frame(&mut self, context: &mut PluginContext) {
        let (window, ticks) = (window_size(context), *context.lag / context.dt);
        for (handle, scene) in context.scenes.pair_iter_mut() {
            if let Some(motion) = self.scenes.get_mut(&handle) {
                motion.before_frame(scene, window, ticks);
            }
        }
    }

    /// Where a node, even a body, is drawn in this frame, in world space. `None` before its first frame.
    pub fn drawn(&self, scene: Handle<Scene>, node: Handle<Node>) -> Option<Matrix4<f32>> {
        self.scenes.get(&scene)?.drawn(node)
    }

    /// Draws a node and all below it at `pose` in the world, for this frame alone. Call it after
    /// [`Self::before_frame`], to aim a camera by input that no tick has had yet.
    pub fn draw_at(
        &mut self,
        context: &mut PluginContext,
        scene: Handle<Scene>,
        node: Handle<Node>,
        pose: &Pose,
    ) {
        let window = window_size(context);
        if let (Some(motion), Ok(scene)) = (
            self.scenes.get_mut(&scene),
            context.scenes.try_get_mut(scene),
        ) {
            motion.draw_at(scene, window, node, pose);
        }
    }

    /// Has a node's move in this tick drawn as a jump, with no glide. Call it with a camera's cut or a
    /// short teleport. A sudden move of over half a metre is taken for one unasked.
    pub fn cut(&mut self, scene: Handle<Scene>, node: Handle<Node>) {
        self.scenes.entry(scene).or_default().cut(node);
    }
}
