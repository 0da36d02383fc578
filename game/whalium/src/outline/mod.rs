//! The outline: a render pass that draws whatever the scene says is lit, and keeps no list itself.

mod meshes;
mod painter;

use crate::{
    prop::{Highlight, Whalium},
    props::Prop,
};
use fyrox::{
    core::{color::Color, log::Log, parking_lot::Mutex},
    engine::GraphicsContext,
    graphics::error::FrameworkError,
    renderer::{RenderPassStatistics, Renderer, SceneRenderPass, SceneRenderPassContext},
};
use knockabout_support::{prelude::*, workarounds::hot_reload};
use painter::Painter;
use std::{any::TypeId, cell::RefCell, rc::Rc};

/// One outline to draw, about the meshes under a node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    node: Handle<Node>,
    colour: Color,
    width: u8,
}

impl Stroke {
    /// `None` if the prop's outline is off.
    pub fn new(prop: &Prop, script: &Whalium, state: Highlight) -> Option<Self> {
        let ((colour, width), node) = (script.outline.look(state)?, prop.visual());
        Some(Self {
            node,
            colour,
            width,
        })
    }
}

/// Adds the strokes of a scene's props that are lit.
type ListStrokes = fn(&Graph, &mut Vec<Stroke>);

/// What a pass draws.
enum Source {
    Running(ListStrokes),
    /// A scene whose scripts do not run.
    Preview(Handle<Scene>, Vec<Stroke>),
}

#[derive(Default)]
enum Readiness {
    #[default]
    Unused,
    Ready(Box<Painter>),
    Broken,
}

struct Pass {
    source: Source,
    painter: Readiness,
    strokes: Vec<Stroke>,
}

impl Pass {
    fn add(renderer: &mut Renderer, source: Source) -> Rc<RefCell<Self>> {
        let (painter, strokes) = Default::default();
        let pass = Rc::new(RefCell::new(Self {
            source,
            painter,
            strokes,
        }));
        renderer.add_render_pass(pass.clone());
        pass
    }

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
        match &self.source {
            Source::Running(list) => list(&ctx.scene.graph, &mut self.strokes),
            Source::Preview(scene, strokes) if *scene == ctx.scene_handle => {
                self.strokes.extend(strokes)
            }
            Source::Preview(..) => {}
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
        match self.source {
            Source::Running(_) => hot_reload::pass_source::<Self>(),
            Source::Preview(..) => TypeId::of::<OutlinePreview>(),
        }
    }
}

static INSTALLED: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// Adds the pass to the renderer, if there is one and it lacks it.
pub fn install(graphics: &mut GraphicsContext, list: ListStrokes) {
    if let GraphicsContext::Initialized(graphics) = graphics {
        // The source does not tell it from a game's own passes, so it is known by its address.
        let mut installed = INSTALLED.lock();
        let mut passes = graphics.renderer.render_passes().iter();
        let is_ours = |pass: &Rc<RefCell<dyn SceneRenderPass>>| {
            installed.contains(&Rc::as_ptr(pass).addr())
                && pass.borrow().source_type_id() == hot_reload::pass_source::<Pass>()
        };
        if !passes.any(is_ours) {
            let pass = Pass::add(&mut graphics.renderer, Source::Running(list));
            installed.push(Rc::as_ptr(&pass).addr());
            hot_reload::keep_pass(pass);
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
        let nothing = Source::Preview(Handle::NONE, Vec::new());
        Some(Self(Pass::add(&mut graphics.renderer, nothing)))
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
                Stroke::new(
                    &Prop::new(graph, node, script, |_| None).ok()?,
                    script,
                    state,
                )
            });
        self.0.borrow_mut().source = Source::Preview(scene, strokes.collect());
    }
}
