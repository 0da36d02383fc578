//! A scene's ragdolls and floor in rapier alone, with no engine about it.

use crate::case::DT;
use fyrox::scene::{
    collider::{Collider, ColliderShape},
    graph::Graph,
    joint::{Joint, JointParams},
};
use knockabout_support::scene::space::{Pose, pose_of_matrix};
use rapier3d::prelude as rapier;
use std::collections::HashMap;
use tests::{Handle, Node, RigidBody, Vec3};

#[derive(Default)]
pub struct BareRapier {
    pipeline: rapier::PhysicsPipeline,
    parameters: rapier::IntegrationParameters,
    gravity: Vec3,
    islands: rapier::IslandManager,
    broad_phase: rapier::BroadPhaseBvh,
    narrow_phase: rapier::NarrowPhase,
    bodies: rapier::RigidBodySet,
    colliders: rapier::ColliderSet,
    joints: rapier::ImpulseJointSet,
    multibody_joints: rapier::MultibodyJointSet,
    ccd: rapier::CCDSolver,
    copies: HashMap<Handle<RigidBody>, rapier::RigidBodyHandle>,
}

fn pose(graph: &Graph, node: Handle<Node>) -> Pose {
    pose_of_matrix(&graph[node].global_transform())
}

fn shape(collider: &Collider) -> rapier::SharedShape {
    match collider.shape() {
        ColliderShape::Ball(ball) => rapier::SharedShape::ball(ball.radius),
        ColliderShape::Capsule(capsule) => {
            rapier::SharedShape::capsule(capsule.begin.into(), capsule.end.into(), capsule.radius)
        }
        ColliderShape::Cuboid(cuboid) => {
            let half = cuboid.half_extents;
            rapier::SharedShape::cuboid(half.x, half.y, half.z)
        }
        other => panic!("no limb or floor is a {other:?}"),
    }
}

impl BareRapier {
    /// Copies a scene that has not yet run. Every body but the floor is dynamic, and never sleeps.
    pub fn copy_of(graph: &Graph) -> Self {
        let engine = &graph.physics.integration_parameters;
        let mut world = Self {
            gravity: *graph.physics.gravity,
            parameters: rapier::IntegrationParameters {
                dt: DT,
                normalized_allowed_linear_error: engine.allowed_linear_error,
                normalized_max_corrective_velocity: engine.normalized_max_corrective_velocity,
                normalized_prediction_distance: engine.prediction_distance,
                num_solver_iterations: engine.num_solver_iterations,
                num_internal_pgs_iterations: engine.num_internal_pgs_iterations,
                num_internal_stabilization_iterations: engine.num_internal_stabilization_iterations,
                ..Default::default()
            },
            ..Default::default()
        };
        for body in graph.linear_iter().filter_map(|node| node.cast()) {
            world.add_body(graph, body);
        }
        for joint in graph.linear_iter().filter_map(|node| node.cast()) {
            world.add_joint(graph, joint);
        }
        world
    }

    fn add_body(&mut self, graph: &Graph, body: &RigidBody) {
        let builder = match body.name() {
            "Floor" => rapier::RigidBodyBuilder::fixed(),
            _ => rapier::RigidBodyBuilder::dynamic().can_sleep(false),
        };
        let place = pose(graph, body.handle());
        let builder = builder
            .pose(place.into())
            .additional_mass(body.mass())
            .linear_damping(body.lin_damping())
            .angular_damping(body.ang_damping());
        let copy = self.bodies.insert(builder);
        self.copies.insert(body.handle().to_variant(), copy);
        for collider in body
            .children()
            .iter()
            .filter_map(|&child| graph[child].cast::<Collider>())
        {
            let builder = rapier::ColliderBuilder::new(shape(collider))
                .position(place.inv_mul(&pose(graph, collider.handle())).into())
                .friction(collider.friction())
                .friction_combine_rule(collider.friction_combine_rule().into());
            self.colliders
                .insert_with_parent(builder, copy, &mut self.bodies);
        }
    }

    fn add_joint(&mut self, graph: &Graph, joint: &Joint) {
        let JointParams::BallJoint(ball) = joint.params() else {
            panic!("a ragdoll has only ball joints");
        };
        let ends = [joint.body1(), joint.body2()];
        let frames =
            ends.map(|body| pose(graph, body.to_base()).inv_mul(&pose(graph, joint.handle())));
        let mut builder =
            rapier::GenericJointBuilder::new(rapier::JointAxesMask::LOCKED_SPHERICAL_AXES)
                .local_frame1(frames[0].into())
                .local_frame2(frames[1].into())
                .contacts_enabled(joint.is_contacts_enabled());
        for (axis, range) in [
            (rapier::JointAxis::AngX, &ball.x_limits_angles),
            (rapier::JointAxis::AngY, &ball.y_limits_angles),
            (rapier::JointAxis::AngZ, &ball.z_limits_angles),
        ] {
            builder = builder.limits(axis, [range.start, range.end]);
        }
        let [first, second] = ends.map(|body| self.copies[&body]);
        self.joints.insert(first, second, builder, true);
    }

    pub fn step(&mut self) {
        self.pipeline.step(
            self.gravity.into(),
            &self.parameters,
            &mut self.islands,
            &mut self.broad_phase,
            &mut self.narrow_phase,
            &mut self.bodies,
            &mut self.colliders,
            &mut self.joints,
            &mut self.multibody_joints,
            &mut self.ccd,
            &(),
            &(),
        );
    }

    /// The position and velocity of a scene body's copy.
    pub fn motion(&self, body: Handle<RigidBody>) -> (Vec3, Vec3) {
        let copy = &self.bodies[self.copies[&body]];
        (copy.translation().into(), copy.linvel().into())
    }

    pub fn set_velocity(&mut self, body: Handle<RigidBody>, velocity: Vec3) {
        self.bodies[self.copies[&body]].set_linvel(velocity.into(), true);
    }
}
