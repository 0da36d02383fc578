//! Which characters share a skeleton. No game can see that, so no scenario can.

use crate::{
    HitReact,
    scene::{character::Memory, ragdoll::Skeletons},
    skeleton::Skeleton,
};
use fyrox::scene::{
    collider::{ColliderBuilder, ColliderShape},
    pivot::PivotBuilder,
    ragdoll::{Limb, RagdollBuilder},
    rigidbody::RigidBodyBuilder,
};
use knockabout_support::prelude::*;
use std::sync::Arc;

/// Adds a chain of three bones with a ragdoll, and returns its root.
fn add_character(graph: &mut Graph) -> Handle<Node> {
    let named = |name: &str| BaseBuilder::new().with_name(name);
    let root = PivotBuilder::new(named("Character")).build(graph).to_base();
    let ragdoll = RagdollBuilder::new(named("Ragdoll")).build(graph);
    graph.link_nodes(ragdoll, root);
    let (mut limbs, mut parent) = (Vec::new(), root);
    for name in ["pelvis", "chest", "head"] {
        let bone: Handle<Node> = PivotBuilder::new(named(name)).build(graph).to_base();
        graph[bone].set_position(Vec3::new(0.01, 0.5, 0.03));
        graph[bone].set_rotation(Quat::from_euler_angles(0.1, 0.2, -0.1));
        graph.link_nodes(bone, parent);
        let shape = ColliderBuilder::new(named(&format!("{name} shape")));
        let shape = shape.with_shape(ColliderShape::ball(0.2)).build(graph);
        let body = RigidBodyBuilder::new(named(&format!("{name} limb")).with_child(shape));
        let body = body.with_mass(10.0).build(graph);
        Place::from(pose_of(graph, bone)).apply(&mut graph[body]);
        graph.link_nodes(body, ragdoll);
        limbs.push((bone, body));
        parent = bone;
    }
    let above = |child: Option<Limb>, (bone, physical_bone)| {
        Some(Limb {
            bone,
            physical_bone,
            children: child.into_iter().collect(),
        })
    };
    *graph[ragdoll].root_limb = limbs.into_iter().rev().fold(None, above).unwrap();
    root
}

/// Whether a character gets the skeleton of a plain one, after `change` to its root or below.
fn shares_after(change: impl FnOnce(&mut Graph, Handle<Node>)) -> bool {
    let (mut graph, mut skeletons) = (Graph::new(), Skeletons::default());
    let characters = [(); 2].map(|()| add_character(&mut graph));
    change(&mut graph, characters[1]);
    let [plain, changed]: [Arc<Skeleton>; 2] = characters.map(|root| {
        let (script, mut memory) = (HitReact::default(), Memory::default());
        let setup = script.setup(root);
        let ragdoll = memory.find_ragdoll(&graph, &setup).unwrap();
        let body = memory.read_body(&graph, &setup, ragdoll, &mut skeletons);
        body.unwrap().skeleton
    });
    Arc::ptr_eq(&plain, &changed)
}

#[test]
fn like_characters_share_a_skeleton_wherever_they_stand_and_face() {
    for (metres, degrees) in [(0.0, 0.0), (3.0, 90.0), (-40.0, 180.0), (5000.0, 217.3_f32)] {
        let place = |graph: &mut Graph, root: Handle<Node>| {
            graph[root].set_position(Vec3::new(1.0, 0.1, -0.7) * metres);
            graph[root].set_rotation(Quat::from_scaled_axis(Vec3::y() * degrees.to_radians()));
        };
        assert!(shares_after(place), "at {metres} m, turned by {degrees}°");
    }
}

#[test]
fn a_character_with_another_mass_shape_or_size_has_its_own_skeleton() {
    assert!(!shares_after(|graph, root| {
        let limb = graph.find_by_name(root, "head limb").unwrap().0;
        graph[limb].as_rigid_body_mut().set_mass(10.1);
    }));
    assert!(!shares_after(|graph, root| {
        let shape = graph.find_by_name(root, "head shape").unwrap().0;
        graph[shape].set_position(Vec3::x() * 0.01);
    }));
    assert!(!shares_after(|graph, root| {
        graph[root].set_uniform_scale(1.1);
    }));
}
