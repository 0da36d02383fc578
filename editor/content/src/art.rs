//! The palette, the textures, and meshes made from them.

use crate::{Result, geometry::Geometry};
use fyrox::{
    asset::manager::ResourceManager,
    core::{
        algebra::Vector2, color::Color, futures::executor::block_on, math::TriangleDefinition,
        pool::Handle,
    },
    graph::SceneGraph,
    material::{Material, MaterialResource},
    resource::{
        model::{Model, ModelResourceExtension},
        texture::Texture,
    },
    scene::{
        Scene,
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder, RenderPath,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        node::Node,
        transform::TransformBuilder,
    },
};
pub use game::palette::*;
use image::{GrayImage, ImageFormat, Luma};
use knockabout_support::scene::space::Vec3;
use std::cell::RefCell;

pub const WHITE: &str = "data/textures/white.png";
pub const TILE: &str = "data/textures/tile.png";

fn png(image: &GrayImage) -> Result<Vec<u8>> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::DynamicImage::from(image.clone())
        .into_rgb8()
        .write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

/// What glows is this texture times a colour.
pub fn white_png() -> Result<Vec<u8>> {
    png(&GrayImage::from_pixel(4, 4, Luma([255])))
}

/// Four panels with seams, two metres across.
pub fn tile_png() -> Result<Vec<u8>> {
    png(&GrayImage::from_fn(256, 256, |x, y| {
        let seam = [x, y].iter().any(|at| (at + 1) % 128 < 2);
        Luma([if seam {
            205
        } else if (x / 128 + y / 128) % 2 == 0 {
            255
        } else {
            245
        }])
    }))
}

/// A disc with a soft edge.
pub fn dot_png() -> Result<Vec<u8>> {
    png(&GrayImage::from_fn(32, 32, |x, y| {
        let distance = (x as f32 - 15.5).hypot(y as f32 - 15.5);
        Luma([((15.0 - distance) * 80.0).clamp(0.0, 255.0) as u8])
    }))
}

#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Plain(Color),
    Tiled(Color),
    Glowing(Color),
    /// Unlit, and seen through by its colour's alpha.
    Clear(Color),
}

/// A rounded box: its centre and its size, in metres.
pub type Block = ([f32; 3], [f32; 3]);

/// A block from two opposite corners.
pub fn span(low: [f32; 3], high: [f32; 3]) -> Block {
    let (low, high) = (Vec3::from(low), Vec3::from(high));
    (((low + high) / 2.0).into(), (high - low).abs().into())
}

/// The twelve edges of a box, as bars of this thickness inside it.
pub fn edges((centre, size): Block, thickness: f32) -> Vec<Block> {
    let reach = (Vec3::from(size) - Vec3::repeat(thickness)) / 2.0;
    let bar = |index: usize| {
        let axis = index / 4;
        let side = |step: usize| {
            Vec3::ith(
                (axis + step) % 3,
                if index & step == 0 { 1.0 } else { -1.0 },
            )
        };
        let place = Vec3::from(centre) + (side(1) + side(2)).component_mul(&reach);
        let length = Vec3::ith(axis, size[axis] - thickness);
        (place.into(), (Vec3::repeat(thickness) + length).into())
    };
    (0..12).map(bar).collect()
}

pub fn at(name: &str, position: [f32; 3]) -> BaseBuilder {
    let transform = TransformBuilder::new()
        .with_local_position(position.into())
        .build();
    BaseBuilder::new()
        .with_name(name)
        .with_local_transform(transform)
}

pub struct Art {
    pub resources: ResourceManager,
    /// Shared, so that a scene file holds each once.
    materials: RefCell<Vec<(Finish, MaterialResource)>>,
}

impl Art {
    pub fn new(resources: &ResourceManager) -> Self {
        Self {
            resources: resources.clone(),
            materials: RefCell::default(),
        }
    }

    fn material(&self, finish: Finish) -> MaterialResource {
        let mut known = self.materials.borrow_mut();
        if let Some((_, material)) = known.iter().find(|entry| entry.0 == finish) {
            return material.clone();
        }
        let mut material = Material::standard();
        let (Finish::Plain(colour)
        | Finish::Tiled(colour)
        | Finish::Glowing(colour)
        | Finish::Clear(colour)) = finish;
        material.set_property("diffuseColor", colour);
        match finish {
            Finish::Plain(_) | Finish::Clear(_) => {}
            Finish::Tiled(_) => {
                material.bind("diffuseTexture", self.resources.request::<Texture>(TILE));
                material.set_property("texCoordScale", Vector2::repeat(0.5_f32));
            }
            Finish::Glowing(_) => {
                material.bind("emissionTexture", self.resources.request::<Texture>(WHITE));
                material.set_property("emissionStrength", Vec3::repeat(1.6));
            }
        }
        let material = MaterialResource::new_embedded(material);
        known.push((finish, material.clone()));
        material
    }

    /// Adds one mesh of several blocks under `parent`.
    pub fn mesh(
        &self,
        graph: &mut Graph,
        parent: Handle<Node>,
        name: &str,
        finish: Finish,
        radius: f32,
        blocks: &[Block],
    ) -> Handle<Node> {
        let mut geometry = Geometry::default();
        for &(centre, size) in blocks {
            geometry.add_box(
                centre.into(),
                size.into(),
                radius,
                if radius > 0.07 { 3 } else { 1 },
            );
        }
        let vertices = geometry.vertices.iter().map(|vertex| StaticVertex {
            position: vertex.position,
            tex_coord: vertex.uv,
            normal: vertex.normal,
            tangent: vertex.tangent.push(1.0),
        });
        let vertices = VertexBuffer::new(geometry.vertices.len(), vertices.collect())
            .expect("the count is the list's own");
        let triangles = TriangleBuffer::new(
            geometry
                .triangles
                .into_iter()
                .map(TriangleDefinition)
                .collect(),
        );
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::new(
            vertices, triangles,
        )));
        let base = BaseBuilder::new()
            .with_name(name)
            .with_cast_shadows(!matches!(finish, Finish::Glowing(_) | Finish::Clear(_)));
        let path = if let Finish::Clear(_) = finish {
            RenderPath::Forward
        } else {
            RenderPath::Deferred
        };
        let mesh = MeshBuilder::new(base)
            .with_render_path(path)
            .with_surfaces(vec![surface.with_material(self.material(finish)).build()])
            .build(graph);
        graph.link_nodes(mesh, parent);
        mesh.to_base()
    }

    /// Adds an instance of a model or a prefab.
    pub fn instance(
        &self,
        scene: &mut Scene,
        path: &str,
        name: Option<&str>,
        position: [f32; 3],
    ) -> Result<Handle<Node>> {
        let model = block_on(self.resources.request::<Model>(path))
            .map_err(|error| format!("{path}: {error}"))?;
        let instance = model.instantiate(scene);
        // A model's nodes are matched to it by name, so only a prefab's root may be renamed.
        if let Some(name) = name {
            scene.graph[instance].set_name(name);
        }
        scene.graph[instance].set_position(position.into());
        Ok(instance)
    }
}
