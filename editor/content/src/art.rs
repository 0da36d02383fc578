//! The palette, the textures, and meshes made from them.

use crate::{Result, geometry::Geometry, paint::Paint};
use fyrox::{
    asset::manager::ResourceManager,
    core::{color::Color, futures::executor::block_on, math::TriangleDefinition, pool::Handle},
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
            surface::{CUBE, Surface, SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::StaticVertex,
        },
        node::Node,
        transform::TransformBuilder,
    },
};
pub use game::palette::*;
use image::{GrayImage, ImageFormat, Luma};
use knockabout_support::scene::space::{Quat, Vec3};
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

/// Four panels with seams, two metres across. Rooms from release 0.1 use it.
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
    Glowing(Color),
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

fn surface(geometry: Geometry) -> SurfaceBuilder {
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
    SurfaceBuilder::new(SurfaceResource::new_embedded(SurfaceData::new(
        vertices, triangles,
    )))
}

/// A file's name as that of a node.
pub fn title(file: &str) -> String {
    let words = file.replace('_', " ");
    words[..1].to_uppercase() + &words[1..]
}

/// Links a node to `parent`, if there is one, and returns it.
pub fn under(node: Handle<Node>, parent: Handle<Node>, graph: &mut Graph) -> Handle<Node> {
    if parent.is_some() {
        graph.link_nodes(node, parent);
    }
    node
}

/// A turn about Y, in degrees. The physics misreads a half turn, so that is a little less.
pub fn yaw(degrees: f32) -> Quat {
    Quat::from_scaled_axis(Vec3::y() * degrees.min(179.8).to_radians())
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
        let (Finish::Plain(colour) | Finish::Glowing(colour)) = finish;
        material.set_property("diffuseColor", colour);
        match finish {
            Finish::Plain(_) => {}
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
        self.model(graph, parent, name, [(finish, geometry)])
    }

    /// Adds one mesh with a surface for each part, under `parent` if there is one.
    pub fn model(
        &self,
        graph: &mut Graph,
        parent: Handle<Node>,
        name: &str,
        parts: impl IntoIterator<Item = (Finish, Geometry)>,
    ) -> Handle<Node> {
        let parts: Vec<_> = parts.into_iter().collect();
        let first = parts.first().map(|part| part.0);
        let base = BaseBuilder::new()
            .with_name(name)
            .with_cast_shadows(matches!(first, Some(Finish::Plain(_))));
        let surfaces = parts.into_iter().map(|(finish, geometry)| {
            surface(geometry)
                .with_material(self.material(finish))
                .build()
        });
        let mesh = MeshBuilder::new(base).with_surfaces(surfaces.collect());
        under(mesh.build(graph).to_base(), parent, graph)
    }

    pub fn painted(&self, paint: Paint) -> Vec<Surface> {
        vec![
            SurfaceBuilder::new(CUBE.resource())
                .with_material(self.resources.request(paint.path()))
                .build(),
        ]
    }

    /// Adds the engine's unit cube, scaled to a block.
    pub fn cube(
        &self,
        graph: &mut Graph,
        parent: Handle<Node>,
        name: &str,
        paint: Paint,
        (centre, size): Block,
    ) -> Handle<Node> {
        let mesh = MeshBuilder::new(at(name, centre).with_cast_shadows(paint.casts_shadows()))
            .with_surfaces(self.painted(paint))
            .with_render_path(if paint.is_clear() {
                RenderPath::Forward
            } else {
                RenderPath::Deferred
            })
            .build(graph);
        graph[mesh].set_scale(size.into());
        under(mesh.to_base(), parent, graph)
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
