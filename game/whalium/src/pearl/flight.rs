//! A pearl's way out and back. It is no rigid body, so it neither bounces nor disturbs what it hits.

use super::{Pearl, PearlState};
use crate::event::PearlEventKind;
use knockabout_support::{prelude::*, scene::query::Met};

#[derive(Clone, Debug, Default, Visit)]
#[visit(optional)]
pub struct Flight {
    pub state: PearlState,
    /// In the world.
    pub position: Vec3,
    /// The outward normal of what it is stuck to.
    pub normal: Vec3,
    pub anchor: Handle<Node>,
    velocity: Vec3,
    time: f32,
    /// Its place and that normal in the anchor's frame.
    offset: Vec3,
    local_normal: Vec3,
    /// Its node's own place under its parent.
    stowed: Place,
}

impl Flight {
    fn thrown(pearl: &Pearl, graph: &Graph, node: Handle<Node>, direction: Vec3) -> Option<Self> {
        let direction = direction.try_normalize(1e-9).filter(is_finite)?;
        Some(Self {
            state: PearlState::Flying,
            position: Frame::of(graph, node).position(),
            velocity: direction * ranges::clamped(pearl, |s| &s.throw_speed),
            stowed: Place::of(graph.try_get_node(node).ok()?.local_transform()),
            ..Self::default()
        })
    }

    /// One step along the exact parabola, so that the arc is the same at any tick rate.
    fn step(&mut self, pearl: &Pearl, graph: &Graph, node: Handle<Node>, dt: f32) -> Option<Met> {
        let gravity = *graph.physics.gravity;
        let motion = self.velocity * dt + gravity * (0.5 * dt * dt);
        let owner = shape::body_above(graph, node).unwrap_or_default();
        let accept = |collider: &Collider| !is_under(graph, collider.parent(), owner.to_base());
        let radius = ranges::clamped(pearl, |s| &s.ball_radius);
        let met = query::sweep_ball(graph, self.position, radius, motion, &accept);
        self.position += motion * met.map_or(1.0, |met| met.touch.time);
        self.velocity += gravity * dt;
        self.time += dt;
        met
    }

    /// The points of a throw, and where it would stick.
    pub fn trace(
        pearl: &Pearl,
        graph: &Graph,
        node: Handle<Node>,
        direction: Vec3,
        mut visit: impl FnMut(Vec3),
    ) -> Option<Vec3> {
        let mut flight = Self::thrown(pearl, graph, node, direction)?;
        (0..(ranges::clamped(pearl, |s| &s.max_flight_time) * 30.0) as usize).find_map(|_| {
            visit(flight.position);
            flight
                .step(pearl, graph, node, 1.0 / 30.0)
                .map(|_| flight.position)
        })
    }

    pub fn throw(
        &mut self,
        pearl: &Pearl,
        graph: &Graph,
        node: Handle<Node>,
        direction: Vec3,
    ) -> Option<PearlEventKind> {
        let thrown = Self::thrown(pearl, graph, node, direction);
        *self = thrown.filter(|_| self.state == PearlState::Stowed)?;
        let velocity = self.velocity;
        Some(PearlEventKind::Thrown { velocity })
    }

    pub fn recall(&mut self) -> Option<PearlEventKind> {
        matches!(self.state, PearlState::Flying | PearlState::Stuck).then(|| {
            (self.state, self.anchor) = (PearlState::Returning, Handle::NONE);
            PearlEventKind::Recalled
        })
    }

    pub fn advance(
        &mut self,
        pearl: &Pearl,
        graph: &mut Graph,
        node: Handle<Node>,
        dt: f32,
    ) -> Option<PearlEventKind> {
        let anchor = graph.try_get_node(self.anchor);
        let is_anchored = anchor.is_ok_and(|anchor| anchor.is_globally_enabled());
        let event = match self.state {
            PearlState::Stowed => return None,
            PearlState::Flying => self.fly(pearl, graph, node, dt),
            PearlState::Stuck if is_anchored => {
                let anchor = pose_of(graph, self.anchor);
                self.position = point(&anchor, self.offset);
                self.normal = anchor.rotation * self.local_normal;
                None
            }
            PearlState::Stuck => self.recall(),
            PearlState::Returning => {
                let home = Frame::above(graph, node).point(self.stowed.position);
                let stride = ranges::clamped(pearl, |s| &s.recall_speed) * dt;
                if (home - self.position).norm() <= stride {
                    self.state = PearlState::Stowed;
                    self.stowed.apply(&mut graph[node]);
                    return Some(PearlEventKind::Returned);
                }
                self.position += (home - self.position).cap_magnitude(stride);
                None
            }
        };
        space::place(graph, node, &self.position.into());
        event
    }

    fn fly(
        &mut self,
        pearl: &Pearl,
        graph: &Graph,
        node: Handle<Node>,
        dt: f32,
    ) -> Option<PearlEventKind> {
        let Some(Met { body, touch, .. }) = self.step(pearl, graph, node, dt) else {
            let is_late = self.time > ranges::clamped(pearl, |s| &s.max_flight_time);
            return is_late.then(|| self.recall())?;
        };
        let inverse = pose_of(graph, body).inverse();
        (self.state, self.anchor, self.normal) = (PearlState::Stuck, body, touch.normal);
        self.offset = point(&inverse, self.position);
        self.local_normal = inverse.rotation * self.normal;
        Some(PearlEventKind::Stuck {
            to: body.to_variant(),
            point: touch.point,
            normal: touch.normal,
        })
    }
}
