//! Which props the viewport outlines.

use super::{
    Edited,
    view::{Lit, State, View},
};
use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
    scene::{debug::SceneDrawingContext, node::Node},
    script::ScriptTrait,
};
use knockabout_support::{
    shape::Solid,
    space::{Frame, Vec3, is_under, point},
};
use whalium::{Glove, Highlight, Pearl, Whalium};

type Shown<'a> = (&'a Whalium, Handle<Node>, Highlight);

/// The settings of the scene's first such script, or else the defaults.
fn settings<T: ScriptTrait + Clone + Default>(edited: &Edited) -> T {
    let first = edited
        .graph
        .linear_iter()
        .find_map(|node| node.try_get_script::<T>());
    first.cloned().unwrap_or_default()
}

/// The middle of a prop and its distance from a point, in metres.
fn locate(edited: &Edited, &(script, node, _): &Shown, from: Vec3) -> Option<(Vec3, f32)> {
    let body = script.governed_body(edited.graph, node)?;
    let (solid, pose) = (
        Solid::of(edited.graph, body),
        Frame::of(edited.graph, body.to_base()).pose(),
    );
    (!solid.parts.is_empty()).then(|| {
        (
            point(&pose, solid.centre),
            (solid.closest_point(&pose, from) - from).norm(),
        )
    })
}

pub fn lit<'a>(
    edited: &Edited<'a>,
    view: &View,
    lines: &mut SceneDrawingContext,
) -> Vec<Shown<'a>> {
    if view.highlight == Lit::Off {
        return Vec::new();
    }
    let graph = edited.graph;
    let state = match (view.highlight, view.state) {
        (Lit::GloveProbe | Lit::PearlProbe, _) | (_, State::InRange) => Highlight::InRange,
        (_, State::Aimed) => Highlight::Aimed,
        (_, State::Held) => Highlight::Held,
    };
    let nodes = graph.traverse_iter(edited.tab.scene_content_root);
    let scripts = nodes.flat_map(|(handle, node)| {
        node.try_get_scripts::<Whalium>()
            .map(move |script| (script, handle, state))
    });
    let mut props: Vec<Shown> = scripts
        .filter(|prop| prop.0.moveability.answers())
        .collect();
    let camera = &graph[edited.tab.camera_controller.camera];
    let (eye, ahead) = (camera.global_position(), camera.look_vector().normalize());
    let reaches = |prop: &Shown, from, range| {
        locate(edited, prop, from).is_some_and(|found| found.1 <= range)
    };
    match view.highlight {
        Lit::Off | Lit::All => {}
        Lit::Selected => props.retain(|prop| {
            edited
                .selected
                .iter()
                .any(|&node| is_under(graph, prop.1, node) || is_under(graph, node, prop.1))
        }),
        Lit::PearlProbe => {
            let (at, radius) = (
                eye + ahead * view.probe_distance,
                *settings::<Pearl>(edited).radius,
            );
            lines.draw_wire_sphere(at, 0.1, 12, Color::WHITE);
            lines.draw_wire_sphere(at, radius, 48, Color::WHITE);
            props.retain(|prop| reaches(prop, at, radius));
        }
        Lit::GloveProbe => {
            let glove = settings::<Glove>(edited);
            props.retain(|prop| reaches(prop, eye, *glove.range));
            let angles = props.iter_mut().filter_map(|prop| {
                Some(((locate(edited, prop, eye)?.0 - eye).angle(&ahead), prop))
            });
            let in_cone = angles.filter(|(angle, _)| angle.to_degrees() <= *glove.cone_degrees);
            if let Some((_, prop)) = in_cone.min_by(|a, b| a.0.total_cmp(&b.0)) {
                prop.2 = Highlight::Aimed;
            }
        }
    }
    props
}
