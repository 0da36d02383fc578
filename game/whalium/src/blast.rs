//! A blast: one push away from a point.

use crate::{
    falloff::Falloff,
    props::{Kind, Prop, Props},
};
use knockabout_support::prelude::*;

/// A surface this close to the centre, in metres, is what the blast is on, and no cover.
const CLEARANCE: f32 = 0.05;
/// The share of the push that acts at the prop's nearest point, and so spins it.
const OFF_CENTRE: f32 = 0.3;

/// A push away from a point, for [`blast`](crate::blast()).
///
/// ```
/// use fyrox::core::algebra::Vector3;
/// use whalium::{Blast, ForceFalloff};
///
/// let grenade = Blast::new(Vector3::zeros(), 6.0, 200.0).falloff(ForceFalloff::Quadratic).with_cover();
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Blast {
    centre: Vec3,
    radius: f32,
    impulse: f32,
    falloff: Falloff,
    max_speed: f32,
    respects_cover: bool,
    by: Option<Handle<Node>>,
}

impl Blast {
    /// It reaches `radius` metres from `centre`, in the world, and gives a prop at the centre
    /// `impulse` newton-seconds.
    pub fn new(centre: Vector3<f32>, radius: f32, impulse: f32) -> Self {
        Self {
            centre,
            radius,
            impulse,
            falloff: Falloff::Linear,
            max_speed: 20.0,
            respects_cover: false,
            by: None,
        }
    }

    /// How it weakens towards the radius. The default is `Linear`.
    pub fn falloff(self, falloff: Falloff) -> Self {
        Self { falloff, ..self }
    }

    /// The most speed that a light prop gains, in m/s. The default is 20.
    pub fn max_speed(self, max_speed: f32) -> Self {
        Self { max_speed, ..self }
    }

    /// Static and kinematic bodies shield the props that they hide from the centre.
    pub fn with_cover(self) -> Self {
        Self {
            respects_cover: true,
            ..self
        }
    }

    /// The node that the props' impacts then name as `thrown_by`.
    pub fn by(self, node: Handle<Node>) -> Self {
        Self {
            by: Some(node),
            ..self
        }
    }

    /// What is wrong with its figures, if anything.
    pub(crate) fn check(&self) -> Result<(), String> {
        if !is_finite(&self.centre) {
            return Err("its `centre` is not finite; give a point in the world".into());
        }
        let figures = [
            ("radius", self.radius, 0.001..=10_000.0),
            ("impulse", self.impulse, 0.0..=1e9),
            ("max_speed", self.max_speed, 0.0..=200.0),
        ];
        let bad = figures
            .into_iter()
            .find(|(_, value, range)| !range.contains(value));
        bad.map_or(Ok(()), |(name, value, range)| {
            let (least, most) = range.into_inner();
            Err(format!(
                "its `{name}` is {value}; use a number from {least} to {most}"
            ))
        })
    }

    fn is_hidden(&self, graph: &Graph, props: &Props, prop: &Prop, nearest: Vec3) -> bool {
        // A frozen barrel is no cover from its own blast.
        let is_source =
            |other: &Prop| (other.closest_point(self.centre) - self.centre).norm() < 1e-4;
        let covers = |collider: &Collider| {
            let body = collider.parent().to_variant();
            shape::is_fixed(graph, collider)
                && props.is_real(graph, collider)
                && body != prop.body
                && !props.get(body).is_some_and(is_source)
        };
        [prop.centre(), nearest].into_iter().all(|from| {
            let end = self.centre + (from - self.centre).cap_magnitude(CLEARANCE);
            query::line(graph, from, end, &covers).is_some()
        })
    }

    /// Pushes the props, and returns their bodies.
    pub(crate) fn deal(&self, graph: &mut Graph, props: &mut Props) -> Vec<Handle<RigidBody>> {
        let mut near = Vec::new();
        props.near(graph, self.centre, self.radius, &mut near);
        // Cover is judged first, since a frozen prop is cover until it thaws.
        near.retain(|&(id, nearest)| {
            graph.is_valid_handle(id)
                && props[id].kind == Kind::Plain
                && !(self.respects_cover && self.is_hidden(graph, props, &props[id], nearest))
        });
        for &(id, nearest) in &near {
            props.disturb(graph, id);
            let prop = &props[id];
            let share = self
                .falloff
                .at((nearest - self.centre).norm() / self.radius);
            let way = (prop.centre() - self.centre)
                .try_normalize(1e-3)
                .unwrap_or(Vec3::y());
            let change = way * (self.impulse * share / prop.mass).min(self.max_speed);
            // The inertia of a ball, for each kilogram.
            let inertia = 0.4 * prop.solid.radius.powi(2);
            let spin = (nearest - prop.centre()).cross(&change) * (OFF_CENTRE / inertia);
            let body = &mut graph[id];
            let before = body.set_lin_vel(body.lin_vel() + change);
            body.set_ang_vel(body.ang_vel() + spin);
            if prop.glove().is_none() {
                props.launch(graph, id, self.by, before);
            }
        }
        near.into_iter().map(|(id, _)| id).collect()
    }
}
