//! The outline: a render pass that draws whatever the scene says is lit, and keeps no list itself.

mod painter;

use crate::{Highlight, Whalium, world::Director};
use fyrox::{
    core::{color::Color, log::Log, pool::Handle},
    engine::GraphicsContext,
    graphics::error::FrameworkError,
    renderer::{RenderPassStatistics, SceneRenderPass, SceneRenderPassContext},
    scene::{Scene, graph::Graph, node::Node},
};
use painter::Painter;
use std::{any::TypeId, cell::RefCell, rc::Rc};

/// One outline to draw, about the meshes under a node.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Stroke {
    node: Handle<Node>,
    colour: Color,
    width: u8,
}

#[derive(Default)]
enum Readiness {
    #[default]
    Unused,
    Ready(Box<Painter>),
    Broken,
}

#[derive(Default)]
struct Pass {
    painter: Readiness,
    /// For a scene whose scripts do not run.
    preview: Option<(Handle<Scene>, Vec<Stroke>)>,
    strokes: Vec<Stroke>,
}

impl Pass {
    fn paint(
        &mut self,
        ctx: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        if let Readiness::Unused = self.painter {
            self.painter = Readiness::Ready(Box::new(Painter::new(ctx.server)?));
        }
        match &mut self.painter {
            Readiness::Ready(painter) => painter.paint(ctx, &self.strokes),
            _ => Ok(RenderPassStatistics::default()),
        }
    }
}

impl SceneRenderPass for Pass {
    fn on_ldr_render(
        &mut self,
        ctx: SceneRenderPassContext,
    ) -> Result<RenderPassStatistics, FrameworkError> {
        self.strokes.clear();
        match &self.preview {
            Some((scene, strokes)) => self
                .strokes
                .extend(strokes.iter().filter(|_| *scene == ctx.scene_handle)),
            None => {
                let lit = Director::world_of(&ctx.scene.graph)
                    .into_iter()
                    .flat_map(|world| world.lit());
                self.strokes.extend(lit.filter_map(|prop| {
                    let (colour, width) = prop.config.outline.look(prop.shown.highlight?)?;
                    Some(Stroke {
                        node: prop.visual(),
                        colour,
                        width,
                    })
                }));
            }
        }
        if self.strokes.is_empty() || ctx.observer.reflection_probe_data.is_some() {
            return Ok(RenderPassStatistics::default());
        }
        // An error from a pass ends the process, and a game can go on without its outline.
        Ok(self.paint(ctx).unwrap_or_else(|error| {
            Log::err(format!(
                "Whalium's outline cannot be drawn on this graphics driver: {error}"
            ));
            self.painter = Readiness::Broken;
            RenderPassStatistics::default()
        }))
    }

    fn source_type_id(&self) -> TypeId {
        if self.preview.is_some() {
            TypeId::of::<OutlinePreview>()
        } else {
            TypeId::of::<Self>()
        }
    }
}

/// Adds the pass to the renderer, if there is one and it lacks it.
pub fn install(graphics: &mut GraphicsContext) {
    if let GraphicsContext::Initialized(graphics) = graphics {
        let mut passes = graphics.renderer.render_passes().iter();
        if !passes.any(|pass| pass.borrow().source_type_id() == TypeId::of::<Pass>()) {
            graphics
                .renderer
                .add_render_pass(Rc::new(RefCell::new(Pass::default())));
        }
    }
}

/// Draws the game's own outline in a scene whose scripts do not run, such as one being edited.
pub struct OutlinePreview(Rc<RefCell<Pass>>);

impl OutlinePreview {
    /// Adds a pass to the renderer. `None` if there is no window yet.
    pub fn new(graphics: &mut GraphicsContext) -> Option<Self> {
        let GraphicsContext::Initialized(graphics) = graphics else {
            return None;
        };
        let pass = Rc::new(RefCell::new(Pass {
            preview: Some(Default::default()),
            ..Pass::default()
        }));
        graphics.renderer.add_render_pass(pass.clone());
        Some(Self(pass))
    }

    /// Replaces what is drawn: each script, the node that it is on, and the state to show it in.
    /// `Static` props stay dark.
    pub fn show<'a>(
        &self,
        scene: Handle<Scene>,
        graph: &Graph,
        props: impl Iterator<Item = (&'a Whalium, Handle<Node>, Highlight)>,
    ) {
        let strokes = props
            .filter(|(script, ..)| script.moveability.answers())
            .filter_map(|(script, node, state)| {
                let (colour, width) = script.outline.look(state)?;
                let body = script.governed_body(graph, node)?;
                let node = if crate::world::is_limb(graph, node, body) {
                    node
                } else {
                    body.to_base()
                };
                Some(Stroke {
                    node,
                    colour,
                    width,
                })
            });
        self.0.borrow_mut().preview = Some((scene, strokes.collect()));
    }
}
