//! Doors and drawers: a prop on a hinge or a slider.

use super::{
    commands::{Reparent, SetJoint},
    prop::{add_collider, own_body},
    set_up::Work,
};
use fyrox::scene::{
    collider::ColliderShape,
    joint::{Joint, JointBuilder, JointParams, PrismaticJoint, RevoluteJoint},
    pivot::PivotBuilder,
    rigidbody::RigidBodyBuilder,
};
use fyroxed_base::command::{Command, CommandGroup};
use knockabout_check::ground::Ground;
use knockabout_support::prelude::*;
use std::ops::Range;
use whalium::{Mass, Whalium};

/// The collider is this much smaller than the mesh on each side, in metres, so that it drags on nothing.
const CLEARANCE: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Hinge,
    Slider,
}

/// The box about a moving part, on its body's axes.
#[derive(Clone, Copy)]
struct Slab {
    pose: Pose,
    half: Vec3,
}

impl Slab {
    /// The indices of its thinnest side, of its width, and of the side that is nearest to upright.
    fn sides(&self) -> [usize; 3] {
        let thin = self.half.imin();
        let height = |side| (self.pose * Vec3::ith(side, 1.0)).y.abs() + 1e-3 * self.half[side];
        let [a, b] = [(thin + 1) % 3, (thin + 2) % 3];
        if height(a) > height(b) {
            [thin, b, a]
        } else {
            [thin, a, b]
        }
    }

    /// Each place for the joint, with its name. A joint turns about its X, or slides along it.
    fn mounts(&self, kind: Kind) -> Vec<(String, Pose)> {
        let along = |side, sign: f32, at: Vec3| {
            let across = Vec3::ith((side + 1) % 3, 1.0);
            let axis = Vec3::ith(side, sign);
            self.pose
                * space::pose(
                    at,
                    Quat::from_basis_unchecked(&[axis, across, axis.cross(&across)]),
                )
        };
        let name = |side: usize, sign: f32| {
            format!(
                "{}{}",
                if sign < 0.0 { '-' } else { '+' },
                ["X", "Y", "Z"][side]
            )
        };
        let [thin, wide, tall] = self.sides();
        let edge = |(side, axis), sign: f32| {
            (
                format!("Its {} edge", name(side, sign)),
                along(axis, 1.0, Vec3::ith(side, sign * self.half[side])),
            )
        };
        let way = |side, sign| {
            (
                format!("Along its {}", name(side, sign)),
                along(side, sign, Vec3::zeros()),
            )
        };
        // A sheet slides aside, and a box comes out forwards.
        let ways = if self.half[thin] < 0.15 * self.half[wide] {
            [wide, tall, thin]
        } else {
            [2, 0, 1]
        };
        match kind {
            Kind::Hinge => [(wide, tall), (tall, wide)]
                .into_iter()
                .flat_map(|pair| [-1.0, 1.0].map(|sign| edge(pair, sign)))
                .collect(),
            Kind::Slider => ways
                .into_iter()
                .flat_map(|side| [1.0, -1.0].map(|sign| way(side, sign)))
                .collect(),
        }
    }
}

fn params(kind: Kind, limits: Range<f32>) -> JointParams {
    match kind {
        Kind::Hinge => JointParams::RevoluteJoint(RevoluteJoint {
            limits_enabled: true,
            limits,
        }),
        Kind::Slider => JointParams::PrismaticJoint(PrismaticJoint {
            limits_enabled: true,
            limits,
        }),
    }
}

/// A hinge or a slider in the scene that moves a prop.
pub struct Mechanism {
    pub joint: Handle<Joint>,
    pub kind: Kind,
    /// In radians or metres.
    pub limits: Range<f32>,
    pub body: Handle<RigidBody>,
}

impl Mechanism {
    pub fn of(graph: &Graph, node: &Node) -> Option<Self> {
        let joint = node.cast::<Joint>()?;
        let (kind, is_limited, limits, free) = match joint.params() {
            JointParams::RevoluteJoint(hinge) => (
                Kind::Hinge,
                hinge.limits_enabled,
                &hinge.limits,
                std::f32::consts::PI,
            ),
            JointParams::PrismaticJoint(slider) => {
                (Kind::Slider, slider.limits_enabled, &slider.limits, 1.0)
            }
            _ => return None,
        };
        graph
            .try_get(joint.body2())
            .ok()?
            .try_get_script::<Whalium>()?;
        Some(Self {
            joint: node.handle().to_variant(),
            kind,
            limits: if is_limited {
                limits.clone()
            } else {
                -free..free
            },
            body: joint.body2(),
        })
    }

    /// Those whose joint or body is under `top`, or whose body is above it.
    pub fn about(graph: &Graph, top: Handle<Node>) -> impl Iterator<Item = Self> {
        let all = graph.linear_iter().filter_map(|node| Self::of(graph, node));
        all.filter(move |own| {
            let body: Handle<Node> = own.body.to_base();
            is_under(graph, own.joint.to_base(), top)
                || is_under(graph, body, top)
                || is_under(graph, top, body)
        })
    }

    /// Where its body is, in the world, with the joint at an angle or a distance.
    pub fn pose_at(&self, graph: &Graph, amount: f32) -> Pose {
        let (joint, moved) = (pose_of(graph, self.joint), Vec3::x() * amount);
        let moved = if self.kind == Kind::Hinge {
            Pose::rotation(moved)
        } else {
            moved.into()
        };
        joint * moved * joint.inv_mul(&pose_of(graph, self.body))
    }

    /// Where the joint could be, each with its name, and which of them it is at.
    pub fn mounts(&self, graph: &Graph) -> (Vec<(String, Pose)>, Option<usize>) {
        let (body, joint) = (pose_of(graph, self.body), pose_of(graph, self.joint));
        let solid = Solid::of(graph, self.body);
        let Some(part) = solid.parts.first() else {
            return Default::default();
        };
        let half = part.shape.compute_local_aabb().half_extents().into();
        let mounts = Slab {
            pose: body * part.local,
            half,
        }
        .mounts(self.kind);
        let is_there = |(_, mount): &(String, Pose)| {
            let gap = mount.translation.vector - joint.translation.vector;
            gap.norm() < 0.01 && (mount * Vec3::x()).dot(&(joint * Vec3::x())) > 0.99
        };
        let present = mounts.iter().position(is_there);
        (mounts, present)
    }

    pub fn set_limits(&self, graph: &Graph, limits: Range<f32>) -> Command {
        let mut command = SetJoint::of(graph, self.joint);
        command.params = params(self.kind, limits);
        Command::new(command)
    }

    pub fn remount(&self, graph: &mut Graph, mount: &Pose) -> Command {
        let node: Handle<Node> = self.joint.to_base();
        let before = graph[node].local_transform().clone();
        rotation_guard::place(graph, self.joint, mount);
        let local = std::mem::replace(graph[node].local_transform_mut(), before);
        let command = Command::new(Reparent {
            node,
            parent: graph[node].parent(),
            local,
        });
        Command::new(CommandGroup::from(vec![command]).with_custom_name("Move a joint"))
    }
}

impl Work<'_> {
    /// Puts a mesh under a new body, beside a fixed anchor with the joint, and both under one node.
    pub fn mechanism(&mut self, node: Handle<Node>, kind: Kind) -> Result<String, String> {
        let name = self.scene.graph[node].name_owned();
        if own_body(&self.scene.graph, node)?.is_some() {
            return Err(format!(
                "\"{name}\" has a rigid body already; start from a bare mesh."
            ));
        }
        let (cloud, graph) = (self.cloud(node)?, &mut self.scene.graph);
        let pose = pose_of(graph, node);
        let mut slab = Slab {
            pose: pose * Pose::from(cloud.centre),
            half: cloud.half,
        };
        let [thin, wide, _] = slab.sides();
        slab.half = Vec3::from_fn(|side, _| {
            // As it swings, its corner sweeps beyond its edge.
            let sweep = if kind == Kind::Hinge && side == wide {
                cloud.half[thin]
            } else {
                0.0
            };
            (cloud.half[side] - CLEARANCE - sweep).max(0.8 * cloud.half[side])
        });
        let (noun, mass) = match kind {
            Kind::Hinge => ("hinge", Mass::Medium),
            Kind::Slider => ("slider", Mass::Light),
        };
        let named = |part: &str| BaseBuilder::new().with_name(format!("{name} {part}"));
        let body = RigidBodyBuilder::new(named("prop").with_script(Whalium::with_mass(mass)))
            .with_ang_damping(2.0)
            .with_lin_damping(if kind == Kind::Slider { 4.0 } else { 0.0 })
            .build(graph);
        let anchor = RigidBodyBuilder::new(named("anchor"))
            .with_body_type(RigidBodyType::Static)
            .build(graph);
        let top = PivotBuilder::new(
            named(&format!("on a {noun}"))
                .with_child(body)
                .with_child(anchor),
        )
        .build(graph)
        .to_base();
        graph.link_nodes(top, graph[node].parent());
        rotation_guard::place(graph, top, &pose);
        let half = slab.half;
        add_collider(
            graph,
            body.to_base(),
            &name,
            (ColliderShape::cuboid(half.x, half.y, half.z), cloud.centre),
        );

        // A wall or a cabinet with no hole for it holds it, and lets it through.
        let (ground, solid) = (Ground::fixed(graph), Solid::of(graph, body));
        let deepest = ground
            .about(&solid, &pose)
            .max_by(|a, b| a.1.total_cmp(&b.1));
        let holder = deepest.map_or(anchor, |(collider, _)| {
            graph[collider].parent().to_variant()
        });
        let mount = slab.mounts(kind)[0].1;
        let limits = match kind {
            Kind::Hinge => -90f32.to_radians()..90f32.to_radians(),
            Kind::Slider => {
                0.0..1.6
                    * (pose.rotation.inverse() * (mount * Vec3::x()))
                        .abs()
                        .dot(&cloud.half)
            }
        };
        let joint = JointBuilder::new(named(noun))
            .with_params(params(kind, limits))
            .with_body1(holder)
            .with_body2(body)
            .with_contacts_enabled(false)
            .build(graph);
        graph.link_nodes(joint, anchor);
        rotation_guard::place(graph, joint, &mount);
        let under = self.move_under(node, body.to_base());
        self.add(top);
        self.commands.push(under);
        self.results.push(top);
        Ok(format!(
            "\"{name}\" is on a {noun}. Its axis and its limits are drawn in the viewport."
        ))
    }
}
