//! Skinned characters of the kinds that users bring, built in code.

use crate::{Handle, Node, Quat, SceneGraph, Vec3, stage::at, v};
use fyrox::{
    core::{
        algebra::{Matrix4, Vector4},
        math::TriangleDefinition,
    },
    scene::{
        base::BaseBuilder,
        graph::Graph,
        mesh::{
            MeshBuilder,
            buffer::{TriangleBuffer, VertexBuffer},
            surface::{SurfaceBuilder, SurfaceData, SurfaceResource},
            vertex::AnimatedVertex,
        },
        pivot::PivotBuilder,
    },
};
use knockabout_support::scene::space::{self, pose};

/// A bone in metres, with a tube of skin from its joint to its end if it has a radius.
#[derive(Clone)]
pub struct Bone {
    pub name: String,
    pub parent: String,
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
}

#[derive(Clone, Default)]
pub struct Skeleton {
    pub bones: Vec<Bone>,
    /// The scale of the armature node. The character is life-size all the same.
    pub armature_scale: Option<f32>,
    /// Whether the bones' turns are in pre- and post-rotations, as FBX has them.
    pub pre_rotations: bool,
    /// Turns, in the world, that make the default pose differ from the bind pose.
    pub posed: Vec<(String, Quat)>,
}

impl Skeleton {
    /// Adds a bone. One with `Left` in its name gets a mirror image.
    pub fn bone(
        mut self,
        name: &str,
        parent: &str,
        from: [f32; 3],
        to: [f32; 3],
        radius: f32,
    ) -> Self {
        let bone = Bone {
            name: name.into(),
            parent: parent.into(),
            from: from.into(),
            to: to.into(),
            radius,
        };
        let flip = |point: Vec3| v(-point.x, point.y, point.z);
        let right = Bone {
            name: name.replace("Left", "Right"),
            parent: parent.replace("Left", "Right"),
            from: flip(bone.from),
            to: flip(bone.to),
            radius,
        };
        self.bones.push(bone);
        self.bones.extend(name.contains("Left").then_some(right));
        self
    }

    /// A person 1.8 m tall in a T pose, with the names that the stock wizard knows.
    pub fn person() -> Self {
        Self::default()
            .bone("Root", "", [0.0; 3], [0.0, 0.1, 0.0], 0.0)
            .bone("Hips", "Root", [0.0, 0.98, 0.0], [0.0, 1.08, 0.0], 0.15)
            .bone("Spine", "Hips", [0.0, 1.08, 0.0], [0.0, 1.2, 0.0], 0.13)
            .bone("Spine1", "Spine", [0.0, 1.2, 0.0], [0.0, 1.33, 0.0], 0.14)
            .bone("Spine2", "Spine1", [0.0, 1.33, 0.0], [0.0, 1.5, 0.0], 0.16)
            .bone("Neck", "Spine2", [0.0, 1.5, 0.0], [0.0, 1.59, 0.0], 0.05)
            .bone("Head", "Neck", [0.0, 1.59, 0.0], [0.0, 1.8, 0.0], 0.1)
            .bone(
                "LeftShoulder",
                "Spine2",
                [0.04, 1.45, 0.0],
                [0.19, 1.45, 0.0],
                0.05,
            )
            .bone(
                "LeftArm",
                "LeftShoulder",
                [0.19, 1.45, 0.0],
                [0.48, 1.45, 0.0],
                0.05,
            )
            .bone(
                "LeftForeArm",
                "LeftArm",
                [0.48, 1.45, 0.0],
                [0.74, 1.45, 0.0],
                0.04,
            )
            .bone(
                "LeftHand",
                "LeftForeArm",
                [0.74, 1.45, 0.0],
                [0.83, 1.45, 0.0],
                0.035,
            )
            .bone(
                "LeftFinger",
                "LeftHand",
                [0.83, 1.45, 0.0],
                [0.92, 1.45, 0.0],
                0.025,
            )
            .bone(
                "LeftUpLeg",
                "Hips",
                [0.09, 0.93, 0.0],
                [0.09, 0.5, 0.01],
                0.075,
            )
            .bone(
                "LeftLeg",
                "LeftUpLeg",
                [0.09, 0.5, 0.01],
                [0.09, 0.09, 0.0],
                0.055,
            )
            .bone(
                "LeftFoot",
                "LeftLeg",
                [0.09, 0.09, 0.0],
                [0.09, 0.04, 0.12],
                0.04,
            )
            .bone(
                "LeftToe",
                "LeftFoot",
                [0.09, 0.04, 0.12],
                [0.09, 0.035, 0.2],
                0.033,
            )
    }

    pub fn toy() -> Self {
        Self::default()
            .bone("Hips", "", [0.0, 0.12, 0.0], [0.0, 0.16, 0.0], 0.05)
            .bone("Body", "Hips", [0.0, 0.16, 0.0], [0.0, 0.25, 0.0], 0.055)
            .bone("Head", "Body", [0.0, 0.25, 0.0], [0.0, 0.35, 0.0], 0.055)
            .bone(
                "LeftArm",
                "Body",
                [0.06, 0.23, 0.0],
                [0.15, 0.16, 0.0],
                0.018,
            )
            .bone(
                "LeftLeg",
                "Hips",
                [0.03, 0.12, 0.0],
                [0.03, 0.0, 0.0],
                0.022,
            )
    }

    pub fn animal() -> Self {
        Self::default()
            .bone("Hips", "", [0.0, 0.6, -0.3], [0.0, 0.6, -0.1], 0.13)
            .bone("Spine", "Hips", [0.0, 0.6, -0.1], [0.0, 0.6, 0.1], 0.13)
            .bone("Ribs", "Spine", [0.0, 0.6, 0.1], [0.0, 0.62, 0.35], 0.15)
            .bone("Neck", "Ribs", [0.0, 0.65, 0.35], [0.0, 0.8, 0.48], 0.07)
            .bone("Head", "Neck", [0.0, 0.8, 0.48], [0.0, 0.78, 0.72], 0.08)
            .bone(
                "Tail1",
                "Hips",
                [0.0, 0.62, -0.35],
                [0.0, 0.55, -0.55],
                0.035,
            )
            .bone(
                "Tail2",
                "Tail1",
                [0.0, 0.55, -0.55],
                [0.0, 0.45, -0.75],
                0.03,
            )
            .bone(
                "LeftFront1",
                "Ribs",
                [0.1, 0.55, 0.28],
                [0.1, 0.32, 0.26],
                0.045,
            )
            .bone(
                "LeftFront2",
                "LeftFront1",
                [0.1, 0.32, 0.26],
                [0.1, 0.1, 0.28],
                0.035,
            )
            .bone(
                "LeftFront3",
                "LeftFront2",
                [0.1, 0.1, 0.28],
                [0.1, 0.015, 0.33],
                0.03,
            )
            .bone(
                "LeftHind1",
                "Hips",
                [0.1, 0.56, -0.28],
                [0.1, 0.33, -0.22],
                0.06,
            )
            .bone(
                "LeftHind2",
                "LeftHind1",
                [0.1, 0.33, -0.22],
                [0.1, 0.13, -0.34],
                0.04,
            )
            .bone(
                "LeftHind3",
                "LeftHind2",
                [0.1, 0.13, -0.34],
                [0.1, 0.015, -0.3],
                0.03,
            )
    }

    /// Gives a bone, and its mirror image, another parent.
    pub fn hung(mut self, name: &str, parent: &str) -> Self {
        for side in ["Left", "Right"] {
            let bone = self
                .bones
                .iter_mut()
                .find(|bone| bone.name == name.replace("Left", side));
            bone.unwrap().parent = parent.replace("Left", side);
        }
        self
    }

    pub fn mapped(mut self, place: impl Fn(Vec3) -> Vec3) -> Self {
        let scale = place(Vec3::x()).norm();
        self.bones.iter_mut().for_each(|b| {
            (b.from, b.to, b.radius) = (place(b.from), place(b.to), b.radius * scale)
        });
        self
    }

    /// Adds the character, with its bones renamed. Returns its root, and its bones in order.
    pub fn build(
        &self,
        graph: &mut Graph,
        position: Vec3,
        rename: impl Fn(usize, &str) -> String,
    ) -> (Handle<Node>, Vec<Handle<Node>>) {
        let root: Handle<Node> = PivotBuilder::new(at("Character", Vec3::zeros()))
            .build(graph)
            .to_base();
        let armature: Handle<Node> = PivotBuilder::new(at("Armature", Vec3::zeros()))
            .build(graph)
            .to_base();
        let scale = self.armature_scale.unwrap_or(1.0);
        graph[armature].set_uniform_scale(scale);
        graph.link_nodes(armature, root);
        let bound = |bone: &Bone| {
            pose(
                bone.from,
                Quat::rotation_between(&Vec3::y(), &(bone.to - bone.from))
                    .unwrap_or(Quat::from_scaled_axis(Vec3::z() * std::f32::consts::PI)),
            )
        };
        let nodes = self.bones.iter().enumerate().map(|(index, bone)| {
            let unbind = (bound(bone).to_homogeneous() * Matrix4::new_scaling(scale))
                .try_inverse()
                .unwrap();
            PivotBuilder::new(
                BaseBuilder::new()
                    .with_name(rename(index, &bone.name))
                    .with_inv_bind_pose_transform(unbind),
            )
            .build(graph)
            .to_base()
        });
        let nodes: Vec<Handle<Node>> = nodes.collect();
        let node_of = |name: &str| {
            self.bones
                .iter()
                .position(|bone| bone.name == name)
                .map_or(armature, |index| nodes[index])
        };
        for (bone, &node) in self.bones.iter().zip(&nodes) {
            graph.link_nodes(node, node_of(&bone.parent));
            if self.pre_rotations {
                let local = graph[node].local_transform_mut();
                local
                    .set_pre_rotation(Quat::from_euler_angles(0.7, -1.1, 0.4))
                    .set_post_rotation(Quat::from_euler_angles(-0.5, 0.3, 1.2));
            }
        }
        for node in graph
            .traverse_handle_iter(armature)
            .skip(1)
            .collect::<Vec<_>>()
        {
            space::place(
                graph,
                node,
                &bound(&self.bones[nodes.iter().position(|&other| other == node).unwrap()]),
            );
        }
        for (name, turn) in &self.posed {
            let now = space::Frame::of(graph, node_of(name)).pose();
            space::place(
                graph,
                node_of(name),
                &pose(now.translation.vector, turn * now.rotation),
            );
        }
        let surface = SurfaceBuilder::new(SurfaceResource::new_embedded(self.skin(bound)))
            .with_bones(nodes.clone())
            .build();
        let mesh = MeshBuilder::new(at("Skin", Vec3::zeros()))
            .with_surfaces(vec![surface])
            .build(graph);
        graph.link_nodes(mesh, root);
        graph[root].set_position(position);
        graph.update_hierarchical_data();
        (root, nodes)
    }

    fn skin(&self, bound: impl Fn(&Bone) -> space::Pose) -> SurfaceData {
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for (index, bone) in self
            .bones
            .iter()
            .enumerate()
            .filter(|(_, bone)| bone.radius > 0.0)
        {
            let first = vertices.len() as u32;
            for (ring, spoke) in
                (0..5_u32).flat_map(|ring| (0..8_u32).map(move |spoke| (ring, spoke)))
            {
                let (sin, cos) = (spoke as f32 * std::f32::consts::FRAC_PI_4).sin_cos();
                let local = v(
                    sin * bone.radius,
                    (bone.to - bone.from).norm() * ring as f32 / 4.0,
                    cos * bone.radius,
                );
                let position = space::point(&bound(bone), local);
                vertices.push(AnimatedVertex {
                    position,
                    bone_weights: Vector4::x().into(),
                    bone_indices: [index as u8, 0, 0, 0],
                    ..Default::default()
                });
                let [a, b] = [spoke, (spoke + 1) % 8].map(|spoke| first + ring * 8 + spoke);
                triangles.extend(
                    [[a, b, b + 8], [a, b + 8, a + 8]]
                        .map(TriangleDefinition)
                        .into_iter()
                        .filter(|_| ring < 4),
                );
            }
        }
        SurfaceData::new(
            VertexBuffer::new(vertices.len(), vertices).unwrap(),
            TriangleBuffer::new(triangles),
        )
    }
}
