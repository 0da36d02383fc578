//! The temporary colliders of a fall. The engine neither scales nor mirrors a shape.

use super::{FallContext, memory::LABEL};
use crate::{
    scene::{ragdoll::mirror_collider, solver_groups::Palette},
    skeleton::{Limb, LimbSet},
};
use fyrox::scene::collider::{ColliderBuilder, InteractionGroups};
use knockabout_support::prelude::*;

/// A collider like this one, at `scale` times its size, that adds next to no mass.
pub fn copy(collider: &Collider, name: &str, scale: f32) -> ColliderBuilder {
    shape::copy_collider(collider, name, scale)
        // Not nothing: the body's inertia takes its shape from this.
        .with_density(Some(1.0))
        .with_friction_combine_rule(collider.friction_combine_rule())
        .with_restitution(collider.restitution())
}

/// Limbs that overlap as the fall begins would burst apart, so those pairs pass through each other.
pub fn solver_groups(limbs: &[Limb], bones: &[Pose], palette: Palette) -> Vec<InteractionGroups> {
    let mut ignored = vec![LimbSet::EMPTY; limbs.len()];
    for (a, b) in (0..limbs.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        // A joint already turns off the contacts between its two limbs.
        let is_jointed = limbs[a].parent == Some(b);
        if !is_jointed
            && limbs[a]
                .solid
                .touches(&bones[a], (&limbs[b].solid, &bones[b]))
        {
            ignored[a].insert(b);
            ignored[b].insert(a);
        }
    }
    ignored
        .into_iter()
        .enumerate()
        .map(|(limb, ignored)| palette.groups(limb, ignored))
        .collect()
}

/// The colliders of a limb that were enabled before the fall.
fn authored<'a>(ctx: &'a FallContext, limb: usize) -> impl Iterator<Item = &'a Collider> {
    let colliders = shape::colliders(ctx.graph, ctx.body.tree.limbs[limb].body);
    let states = colliders.zip(&ctx.memory.borrowed[limb].colliders);
    states
        .filter(|(_, enabled)| **enabled)
        .map(|((_, collider), _)| collider)
}

/// Solver groups that a designer has set are kept.
fn chosen(authored: &Collider, dealt: InteractionGroups) -> InteractionGroups {
    Some(authored.solver_groups())
        .filter(|set| *set != Default::default())
        .unwrap_or(dealt)
}

pub fn add(ctx: &mut FallContext, limb: usize, groups: InteractionGroups) {
    let body = ctx.body;
    let copies = authored(ctx, limb)
        .map(|own| copy(own, LABEL, body.scale).with_solver_groups(chosen(own, groups)));
    for copy in copies.collect::<Vec<_>>() {
        let copy = copy.build(ctx.graph);
        if body.skeleton.mirrored {
            mirror_collider(&mut ctx.graph[copy]);
        }
        ctx.graph.link_nodes(copy, body.tree.limbs[limb].body);
        ctx.memory.nodes.colliders.push(copy);
    }
}

/// Gives the limbs new solver groups, since the game has begun to use one of theirs.
pub fn deal_groups(ctx: &mut FallContext, palette: Palette) {
    let body = ctx.body;
    let dealt = solver_groups(
        &body.skeleton.limbs,
        &body.simulated_poses(ctx.graph),
        palette,
    );
    let each = dealt
        .into_iter()
        .enumerate()
        .flat_map(|(limb, dealt)| authored(ctx, limb).map(move |own| chosen(own, dealt)));
    for (groups, &copy) in each
        .collect::<Vec<_>>()
        .into_iter()
        .zip(&ctx.memory.nodes.colliders)
    {
        if let Ok(copy) = ctx.graph.try_get_mut(copy) {
            copy.set_solver_groups(groups);
        }
    }
}
