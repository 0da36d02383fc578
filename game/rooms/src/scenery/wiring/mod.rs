//! Wires and lamps, made from the links between switches and what they move.

mod path;

use crate::{Door, Lever, PressurePlate, Socket, devices, links, prelude::*};
use fyrox::{
    core::math::aabb::AxisAlignedBoundingBox as Bounds,
    scene::{
        base::BaseBuilder,
        collider::ColliderShape,
        mesh::{
            Mesh, MeshBuilder,
            surface::{CUBE, SurfaceBuilder},
        },
        pivot::PivotBuilder,
    },
};
use path::{Floors, nearest_in};

/// In metres: a wire's thickness, how much of that shows above a floor, and the space between two wires.
const THICKNESS: f32 = 0.12;
const PROUD: f32 = 0.02;
const LANE: f32 = 0.3;
/// The side of a lamp, in metres.
const LAMP: f32 = 0.36;
/// A floor is at least this wide each way, and no higher than this, in metres.
const NARROWEST: f32 = 1.5;
const HIGHEST: f32 = 2.6;

/// One link as it is shown, in the world.
#[doc(hidden)]
pub struct Wire {
    pub switch: Handle<Node>,
    pub corners: Vec<Vec3>,
    pub lamp: Vec3,
}

/// About each box collider of a body.
fn boxes(graph: &Graph, body: Handle<Node>) -> impl Iterator<Item = Bounds> + '_ {
    shape::solids(graph, body.to_variant()).filter_map(|(handle, collider)| {
        let ColliderShape::Cuboid(cuboid) = collider.shape() else {
            return None;
        };
        let own = Bounds::from_min_max(-cuboid.half_extents, cuboid.half_extents);
        Some(own.transform(&Frame::of(graph, handle.to_base()).pose().to_homogeneous()))
    })
}

fn floors(graph: &Graph, room: Handle<Node>) -> Floors {
    let level = position_of(graph, room).y;
    let bodies = graph
        .traverse_iter(room)
        .filter(|(_, node)| is_static(node));
    let is_floor = |slab: &Bounds| {
        (slab.max - slab.min).xz().min() >= NARROWEST
            && slab.min.y < level - 0.5
            && (-0.1..HIGHEST).contains(&(slab.max.y - level))
    };
    Floors(
        bodies
            .flat_map(|(body, _)| boxes(graph, body))
            .filter(is_floor)
            .collect(),
    )
}

fn is_wired(node: &Node) -> bool {
    node.has_script::<PressurePlate>() || node.has_script::<Socket>() || node.has_script::<Lever>()
}

impl Wire {
    /// Those of the room under `room`, with its doors shut.
    pub fn all(graph: &Graph, room: Handle<Node>) -> Vec<Self> {
        let (floors, mut wires) = (floors(graph, room), Vec::new());
        for (mover, node) in graph.traverse_iter(room) {
            let links = links::of(node)
                .into_iter()
                .filter(|link| link.kind == links::Kind::Drive);
            let switches: Vec<_> = links
                .map(|link| link.to)
                .filter(|&to| graph.try_get_node(to).is_ok_and(is_wired))
                .collect();
            if switches.is_empty() {
                continue;
            }
            let mut bounds = Bounds::from_point(position_of(graph, mover));
            boxes(graph, mover).for_each(|part| bounds.add_box(part));
            let size = bounds.max - bounds.min;
            let is_doorway = node.has_script::<Door>() && size.y >= 2.0 && size.z < 1.0;
            for (&switch, index) in switches.iter().zip(0_u8..) {
                let (from, lane) = (position_of(graph, switch), LANE * f32::from(index + 1));
                let mut beside = bounds;
                beside.inflate(Vec3::new(2.0 * lane, 0.0, LANE));
                let end = floors.nearest(nearest_in(&beside, from));
                let mut corners = floors.path(from, end, LANE + lane);
                let lamp = if is_doorway {
                    let x = ((switches.len() - 1) as f32 / 2.0 - f32::from(index)) * 2.0 * LAMP;
                    Vec3::new(
                        bounds.center().x + x,
                        bounds.max.y + LAMP,
                        bounds.min.z - 0.8 * LAMP,
                    )
                } else {
                    *corners.last().unwrap_or(&end)
                };
                if corners.first().is_some_and(|first| from.y > first.y + 1.0) {
                    corners.insert(0, from - Vec3::y() * 0.5);
                }
                wires.push(Self {
                    switch,
                    corners,
                    lamp,
                });
            }
        }
        wires
    }

    /// The centre and the size of each box that it is drawn with.
    pub fn pieces(&self) -> impl Iterator<Item = (Vec3, Vec3)> + '_ {
        let sunk = Vec3::y() * (PROUD - THICKNESS / 2.0);
        let lengths = self.corners.windows(2).map(move |pair| {
            (
                (pair[0] + pair[1]) / 2.0 + sunk,
                (pair[1] - pair[0]).abs() + Vec3::repeat(THICKNESS),
            )
        });
        lengths.chain([(self.lamp, Vec3::repeat(LAMP))])
    }
}

/// Lays a wire from each plate, socket and lever of its room to what that moves, with a lamp at its end.
/// Put it on a pivot at the top of the room.
#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c16")]
#[visit(optional)]
pub struct Wiring {
    /// A hidden mesh, whose material a wire has while its switch is off.
    pub dark: InheritableVariable<Handle<Node>>,
    /// The same for while it is on.
    pub lit: InheritableVariable<Handle<Node>>,
    /// The switch of each wire, and the pivot that holds its meshes.
    #[reflect(hidden)]
    switches: Vec<Handle<Node>>,
    #[reflect(hidden)]
    wires: Vec<Handle<Node>>,
}

impl ScriptTrait for Wiring {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        if !self.wires.is_empty() {
            return Ok(());
        }
        for wire in Wire::all(graph, graph[ctx.handle].parent()) {
            let name = format!("Wire from {}", graph[wire.switch].name());
            let holder = PivotBuilder::new(BaseBuilder::new().with_name(name)).build(graph);
            graph.link_nodes(holder, ctx.handle);
            for (centre, size) in wire.pieces() {
                let mesh = MeshBuilder::new(BaseBuilder::new().with_cast_shadows(false))
                    .with_surfaces(vec![SurfaceBuilder::new(CUBE.resource()).build()])
                    .build(graph);
                graph.link_nodes(mesh, holder);
                space::place(graph, mesh.to_base(), &centre.into());
                graph[mesh].set_scale(size);
            }
            self.switches.push(wire.switch);
            self.wires.push(holder.to_base());
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let graph = &mut ctx.scene.graph;
        for (&switch, &wire) in self.switches.iter().zip(&self.wires) {
            let sample = if devices::is_on(graph, switch) {
                *self.lit
            } else {
                *self.dark
            };
            let Some(surface) = graph.try_get_of_type::<Mesh>(sample)?.surfaces().first() else {
                continue;
            };
            let material = &surface.material().clone();
            for index in 0..graph.try_get_node(wire)?.children().len() {
                let mesh = graph.try_get_mut_of_type::<Mesh>(graph[wire].children()[index])?;
                if mesh
                    .surfaces()
                    .iter()
                    .any(|surface| surface.material() != material)
                {
                    mesh.surfaces_mut()[0].set_material(material.clone());
                }
            }
        }
        Ok(())
    }
}
