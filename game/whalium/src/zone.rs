//! A volume that sends props home.

use knockabout_support::prelude::*;
use rapier3d::parry::shape::SharedShape;
use strum_macros::{AsRefStr, EnumString, VariantNames};

/// The form of a zone.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Visit,
    Reflect,
    TypeUuidProvider,
    AsRefStr,
    EnumString,
    VariantNames,
)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b31")]
#[visit(optional)]
#[non_exhaustive]
pub enum ZoneShape {
    /// A box of the zone's size.
    #[default]
    Box,
    /// A sphere as wide as the largest side of the zone's size.
    Sphere,
}

/// Resets every prop that touches it, however fast, and whether it simulates or not.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "9b1e44a2-37c8-4d6e-8f15-6c2a0e7d3b30")]
#[visit(optional)]
pub struct ResetZone {
    /// A box or a sphere, about this node.
    pub shape: InheritableVariable<ZoneShape>,
    /// Its full width, height and depth, in metres. The node's scale multiplies them.
    #[reflect(min_value = 0.001, step = 0.1)]
    pub size: InheritableVariable<Vector3<f32>>,
    /// Props with `travel_between_streaming_levels` pass, so a doorway can keep all others in.
    pub spares_travellers: InheritableVariable<bool>,
    /// A character passes while it is on its feet, and is reset only once it is down.
    pub spares_standing: InheritableVariable<bool>,
    #[reflect(hidden)]
    #[visit(skip)]
    pub(crate) director: Transient<Handle<Node>>,
}

impl Default for ResetZone {
    fn default() -> Self {
        Self::new(ZoneShape::Box, Vector3::repeat(2.0))
    }
}

impl ResetZone {
    /// A zone `size` metres across.
    pub fn new(shape: ZoneShape, size: Vector3<f32>) -> Self {
        Self {
            shape: shape.into(),
            size: size.into(),
            spares_travellers: false.into(),
            spares_standing: false.into(),
            director: Transient::default(),
        }
    }

    /// Whether a point in the world is inside, with this script on `node`.
    pub fn contains(&self, graph: &Graph, node: Handle<Node>, point: Vector3<f32>) -> bool {
        let volume = self.volume(graph, node);
        let local = volume.pose.inverse_transform_point(&point.into()).coords;
        match volume.shape {
            ZoneShape::Box => local.abs() <= volume.half_size,
            ZoneShape::Sphere => local.norm() <= volume.half_size.max(),
        }
    }

    /// Its shape and place in the world.
    #[doc(hidden)]
    pub fn volume(&self, graph: &Graph, node: Handle<Node>) -> Volume {
        let frame = Frame::of(graph, node);
        // Whatever the size and the scale, the shape must be one that the physics can work with.
        let usable = |side: f32| {
            Some(side.abs() / 2.0)
                .filter(|&half| half > 5e-4)
                .map_or(5e-4, |half| half.min(1e6))
        };
        let half_size = self.size.component_mul(&frame.scales()).map(usable);
        Volume {
            shape: *self.shape,
            half_size,
            pose: frame.pose(),
        }
    }
}

/// A zone in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Volume {
    shape: ZoneShape,
    half_size: Vector3<f32>,
    /// Its centre and its turn.
    pub pose: Pose,
}

impl Volume {
    /// Its shape, about its centre.
    pub fn solid(&self) -> Solid {
        Solid::from_shape(match self.shape {
            ZoneShape::Box => {
                SharedShape::cuboid(self.half_size.x, self.half_size.y, self.half_size.z)
            }
            ZoneShape::Sphere => SharedShape::ball(self.half_size.max()),
        })
    }

    pub(crate) fn same_shape(&self, other: &Self) -> bool {
        self.shape == other.shape && (self.half_size - other.half_size).amax() < 1e-4
    }
}
