//! A pearl's way out and back. It is no rigid body, so it neither bounces nor disturbs what it hits.

use super::{Pearl, PearlState};
use fyrox::{
    core::{pool::Handle, visitor::prelude::*},
    graph::SceneGraph,
    scene::{collider::Collider, graph::Graph, node::Node, rigidbody::RigidBody},
};
use knockabout_support::{
    query::{self, Met},
    script::sane,
    space::{self, Frame, Place, Quat, Vec3, is_finite, lineage, point},
};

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

fn launch_velocity(pearl: &Pearl, direction: Vec3) -> Option<Vec3> {
    let direction = direction.try_normalize(1e-9).filter(is_finite)?;
    Some(direction * sane(*pearl.throw_speed, 0.1, 200.0, 16.0))
}

/// One step along the exact parabola, so that the arc is the same at any tick rate.
fn step(
    pearl: &Pearl,
    graph: &Graph,
    node: Handle<Node>,
    (position, velocity): (&mut Vec3, &mut Vec3),
    dt: f32,
) -> Option<Met> {
    let gravity = *graph.physics.gravity;
    let motion = *velocity * dt + gravity * (0.5 * dt * dt);
    let owner = lineage(graph, node).find(|&above| graph[above].is_rigid_body());
    let accept = |collider: &Collider| {
        owner.is_none_or(|owner| !space::is_under(graph, collider.parent(), owner))
    };
    let met = query::sweep_ball(
        graph,
        *position,
        sane(*pearl.ball_radius, 0.005, 5.0, 0.08),
        motion,
        &accept,
    );
    *position += motion * met.map_or(1.0, |met| met.touch.time);
    *velocity += gravity * dt;
    met
}

fn longest_flight(pearl: &Pearl) -> f32 {
    sane(*pearl.max_flight_time, 0.1, 600.0, 5.0)
}

pub fn trace(
    pearl: &Pearl,
    graph: &Graph,
    node: Handle<Node>,
    direction: Vec3,
    mut visit: impl FnMut(Vec3),
) -> Option<Vec3> {
    let (mut position, mut velocity) = (
        Frame::of(graph, node).position(),
        launch_velocity(pearl, direction)?,
    );
    (0..(longest_flight(pearl) * 30.0) as usize).find_map(|_| {
        visit(position);
        step(
            pearl,
            graph,
            node,
            (&mut position, &mut velocity),
            1.0 / 30.0,
        )
        .map(|_| position)
    })
}

impl Flight {
    /// The velocity of the spot that it is stuck to.
    pub fn carried(&self, graph: &Graph) -> Vec3 {
        let body = graph.try_get_node(self.anchor).ok();
        body.and_then(|node| node.cast::<RigidBody>())
            .map_or_else(Vec3::zeros, |body| {
                body.lin_vel()
                    + body
                        .ang_vel()
                        .cross(&(self.position - body.global_position()))
            })
    }

    pub fn throw(&mut self, pearl: &Pearl, graph: &Graph, node: Handle<Node>, direction: Vec3) {
        if let (PearlState::Stowed, Some(velocity)) =
            (self.state, launch_velocity(pearl, direction))
        {
            let (position, stowed) = (
                Frame::of(graph, node).position(),
                Place::of(graph[node].local_transform()),
            );
            *self = Self {
                state: PearlState::Flying,
                position,
                velocity,
                stowed,
                ..Self::default()
            };
        }
    }

    pub fn recall(&mut self) {
        if self.state != PearlState::Stowed {
            (self.state, self.anchor) = (PearlState::Returning, Handle::NONE);
        }
    }

    pub fn advance(&mut self, pearl: &Pearl, graph: &mut Graph, node: Handle<Node>, dt: f32) {
        match self.state {
            PearlState::Stowed => return,
            PearlState::Flying => self.fly(pearl, graph, node, dt),
            PearlState::Stuck
                if graph
                    .try_get_node(self.anchor)
                    .is_ok_and(|anchor| anchor.is_globally_enabled()) =>
            {
                let anchor = Frame::of(graph, self.anchor).pose();
                (self.position, self.normal) = (
                    point(&anchor, self.offset),
                    anchor.rotation * self.local_normal,
                );
            }
            PearlState::Stuck => self.recall(),
            PearlState::Returning => {
                let home = Frame::above(graph, node)
                    .matrix
                    .transform_point(&self.stowed.position.into())
                    .coords;
                let stride = sane(*pearl.recall_speed, 0.1, 1000.0, 30.0) * dt;
                if (home - self.position).norm() <= stride {
                    self.state = PearlState::Stowed;
                    return self.stowed.apply(&mut graph[node]);
                }
                self.position += (home - self.position).cap_magnitude(stride);
            }
        }
        space::place(graph, node, &space::pose(self.position, Quat::identity()));
    }

    fn fly(&mut self, pearl: &Pearl, graph: &Graph, node: Handle<Node>, dt: f32) {
        self.time += dt;
        if let Some(met) = step(
            pearl,
            graph,
            node,
            (&mut self.position, &mut self.velocity),
            dt,
        ) {
            let inverse = Frame::of(graph, met.body).pose().inverse();
            (self.state, self.anchor, self.normal) =
                (PearlState::Stuck, met.body, met.touch.normal);
            (self.offset, self.local_normal) = (
                point(&inverse, self.position),
                inverse.rotation * self.normal,
            );
        } else if self.time > longest_flight(pearl) {
            self.recall();
        }
    }
}
