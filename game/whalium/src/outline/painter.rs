//! Draws the lit meshes into a mask, and then the mask's edge over the frame.

use super::{Stroke, meshes};
use fyrox::{
    asset::untyped::ResourceKind,
    core::{ImmutableString, Uuid, algebra::Vector4, color::Color},
    graphics::{
        error::FrameworkError,
        framebuffer::{Attachment, GpuFrameBuffer},
        gpu_texture::{GpuTextureKind, PixelKind},
        server::GraphicsServer,
    },
    material::{
        Material, MaterialResource,
        shader::{ShaderResource, ShaderResourceExtension},
    },
    renderer::{
        RenderPassStatistics, SceneRenderPassContext,
        bundle::{BundleRenderContext, RenderContext, RenderDataBundleStorage},
        cache::shader::{PropertyGroup, RenderMaterial, RenderPassContainer, binding, property},
        make_viewport_matrix,
    },
    resource::texture::TextureResource,
};

/// Looks and frame sizes that are kept. An editor draws two viewports, and drags through colours.
const KEPT: usize = 8;

/// A colour, a width in pixels, and a mesh's blend shapes.
type Look = (Color, u8, Option<TextureResource>);

pub struct Painter {
    mask_shader: ShaderResource,
    edge: RenderPassContainer,
    materials: Vec<(Look, MaterialResource)>,
    masks: Vec<((usize, usize), GpuFrameBuffer)>,
}

/// The value for `key`, made if need be in place of the oldest.
fn kept<K: PartialEq, V: Clone>(
    cache: &mut Vec<(K, V)>,
    key: K,
    most: usize,
    make: impl FnOnce() -> Result<V, FrameworkError>,
) -> Result<V, FrameworkError> {
    if let Some((_, value)) = cache.iter().find(|entry| entry.0 == key) {
        return Ok(value.clone());
    }
    if cache.len() == most {
        cache.remove(0);
    }
    let value = make()?;
    cache.push((key, value.clone()));
    Ok(value)
}

impl Painter {
    pub fn new(server: &dyn GraphicsServer) -> Result<Self, FrameworkError> {
        let mask = ShaderResource::from_str(
            Uuid::new_v4(),
            include_str!("mask.shader"),
            ResourceKind::Embedded,
        );
        Ok(Self {
            mask_shader: mask.map_err(|error| FrameworkError::Custom(error.to_string()))?,
            edge: RenderPassContainer::from_str(server, include_str!("edge.shader"))?,
            materials: Vec::new(),
            masks: Vec::new(),
        })
    }

    /// A mask as large as the frame is now, so that a resize needs no notice.
    fn mask(&mut self, ctx: &SceneRenderPassContext) -> Result<GpuFrameBuffer, FrameworkError> {
        let GpuTextureKind::Rectangle { width, height } = ctx.depth_texture.kind() else {
            return Err(FrameworkError::Custom(
                "the frame is not a rectangle".into(),
            ));
        };
        kept(&mut self.masks, (width, height), 2, || {
            let target = |name, kind| {
                ctx.server
                    .create_2d_render_target(name, kind, width, height)
            };
            let depth = Attachment::depth_stencil(target("WhaliumDepth", PixelKind::D24S8)?);
            ctx.server.create_frame_buffer(
                Some(depth),
                vec![Attachment::color(target("WhaliumMask", PixelKind::RGBA8)?)],
            )
        })
    }

    fn material(
        &mut self,
        stroke: &Stroke,
        blend_shapes: Option<TextureResource>,
    ) -> Result<MaterialResource, FrameworkError> {
        kept(
            &mut self.materials,
            (stroke.colour, stroke.width, blend_shapes.clone()),
            KEPT,
            || {
                let (rgb, mut material) = (
                    stroke.colour.as_frgb(),
                    Material::from_shader(self.mask_shader.clone()),
                );
                material.set_property(
                    "look",
                    Vector4::new(rgb.x, rgb.y, rgb.z, f32::from(stroke.width + 1) / 255.0),
                );
                material.bind("blendShapes", blend_shapes);
                Ok(MaterialResource::new_embedded(material))
            },
        )
    }

    pub fn paint(
        &mut self,
        ctx: SceneRenderPassContext,
        strokes: &[Stroke],
    ) -> Result<RenderPassStatistics, FrameworkError> {
        let (mask, observer, pass) = (self.mask(&ctx)?, ctx.observer, ImmutableString::new("Mask"));
        let mut lit = RenderDataBundleStorage::new_empty(observer.position.clone());
        for stroke in strokes {
            // Apart, since the engine batches meshes that share a material, whatever their outline.
            let mut own = RenderDataBundleStorage::new_empty(observer.position.clone());
            meshes::collect(
                stroke.node,
                &mut RenderContext {
                    render_mask: observer.render_mask,
                    elapsed_time: ctx.elapsed_time,
                    observer_position: &observer.position,
                    frustum: Some(&observer.frustum),
                    storage: &mut own,
                    graph: &ctx.scene.graph,
                    render_pass_name: &pass,
                    dynamic_surface_cache: ctx.dynamic_surface_cache,
                },
            );
            for bundle in &mut own.bundles {
                bundle.material = self.material(stroke, meshes::blend_shapes(&bundle.data))?;
            }
            lit.bundles.append(&mut own.bundles);
        }
        if lit.bundles.is_empty() {
            return Ok(RenderPassStatistics::default());
        }
        mask.clear(observer.viewport, Some(Color::TRANSPARENT), Some(1.0), None);
        let context = BundleRenderContext {
            texture_cache: ctx.texture_cache,
            render_pass_name: &pass,
            frame_buffer: &mask,
            viewport: observer.viewport,
            uniform_memory_allocator: ctx.uniform_memory_allocator,
            resource_manager: ctx.resource_manager,
            use_pom: false,
            light_position: &Default::default(),
            ambient_light: Color::BLACK,
            scene_depth: Some(ctx.depth_texture),
            renderer_resources: ctx.renderer_resources,
        };
        let mut statistics = lit.render_to_frame_buffer(
            ctx.server,
            ctx.geometry_cache,
            ctx.shader_cache,
            |_| true,
            |_| true,
            context,
        )?;

        let to_clip = make_viewport_matrix(observer.viewport);
        let widest = i32::from(strokes.iter().map(|stroke| stroke.width).max().unwrap_or(0));
        let properties =
            PropertyGroup::from([property("toClip", &to_clip), property("widest", &widest)]);
        let sampled = (
            &mask.color_attachments()[0].texture,
            &ctx.renderer_resources.nearest_clamp_sampler,
        );
        let material =
            RenderMaterial::from([binding("mask", sampled), binding("properties", &properties)]);
        statistics += self.edge.run_pass(
            1,
            &ImmutableString::new("Edge"),
            ctx.framebuffer,
            &ctx.renderer_resources.quad,
            observer.viewport,
            &material,
            ctx.uniform_buffer_cache,
            Default::default(),
            None,
        )?;
        Ok(statistics)
    }
}
