//! Lines that show how a room works.

use fyrox::{
    core::{algebra::Matrix4, math::aabb::AxisAlignedBoundingBox as Bounds},
    scene::debug::{Line, SceneDrawingContext},
};
use game::{Checkpoint, Door, Exit, Landmark, Shuttle};
use knockabout_game_rooms::{Wire, links, prelude::*};
use knockabout_support::scene::{draw, shape::Solid};

const LINK: Color = Color::opaque(255, 230, 0);
const WIRE: Color = Color::WHITE;
const BROKEN: Color = Color::RED;
const TRAVEL: Color = Color::opaque(0, 255, 255);
const VOLUME: Color = Color::GREEN;

fn volume(lines: &mut SceneDrawingContext, centre: Vec3, size: Vec3, colour: Color) {
    lines.draw_oob(
        &Bounds::from_min_max(-size / 2.0, size / 2.0),
        Matrix4::new_translation(&centre),
        colour,
    );
}

/// An arch, which clears the floor between its ends.
fn link(lines: &mut SceneDrawingContext, from: Vec3, to: Vec3) {
    let at = |step: u8| {
        let share = f32::from(step) / 16.0;
        from.lerp(&to, share) + Vec3::y() * 6.0 * share * (1.0 - share)
    };
    (0..16).for_each(|step| {
        lines.add_line(Line {
            begin: at(step),
            end: at(step + 1),
            color: LINK,
        })
    });
}

pub fn draw(graph: &Graph, root: Handle<Node>) -> SceneDrawingContext {
    let mut lines = SceneDrawingContext::default();
    for (handle, node) in graph
        .traverse_iter(root)
        .filter(|(_, node)| node.has_scripts_assigned())
    {
        let mut pose = Frame::of(graph, handle).pose();
        let at = pose.translation.vector;
        for own in links::of(node) {
            match (own.fault(graph), own.kind) {
                (Some(_), _) => lines.draw_wire_sphere(at + Vec3::y(), 1.0, 16, BROKEN),
                (None, links::Kind::Drive) => link(&mut lines, position_of(graph, own.to), at),
                (None, _) => {}
            }
        }
        let slides = node.try_get_script().map(|door: &Door| *door.travel);
        if let Some(travel) = slides.or(node
            .try_get_script()
            .map(|shuttle: &Shuttle| *shuttle.travel))
        {
            pose.translation.vector += travel;
            draw::solid(
                &mut lines,
                &Solid::of(graph, handle.to_variant()),
                &pose,
                TRAVEL,
            );
            lines.add_line(Line {
                begin: at,
                end: at + travel,
                color: TRAVEL,
            });
        }
        let sizes = [
            node.try_get_script()
                .map(|checkpoint: &Checkpoint| *checkpoint.size),
            node.try_get_script()
                .map(|landmark: &Landmark| *landmark.size),
            node.try_get_script()
                .map(|exit: &Exit| Vec3::repeat(2.0 * *exit.radius)),
        ];
        sizes
            .into_iter()
            .flatten()
            .for_each(|size| volume(&mut lines, at, size, VOLUME));
    }
    if graph
        .find(root, &mut |node| node.has_script::<game::Wiring>())
        .is_some()
    {
        for (centre, size) in Wire::all(graph, root).iter().flat_map(Wire::pieces) {
            volume(&mut lines, centre, size, WIRE);
        }
    }
    lines
}
