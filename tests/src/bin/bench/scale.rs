//! What one more required prop costs, in a small scene and in one ten times its size.

use crate::{
    Failure,
    bounds::bounded,
    case::{Case, DT, bytes_in_use, median, ratio},
    figure, scenery,
};
use fyrox::scene::{base::BaseBuilder, graph::Graph, pivot::PivotBuilder};
use tests::{
    SceneGraph, Vec3,
    props::{Prop, add_prop},
    v,
};
use whalium::Whalium;

const PROPS: [usize; 2] = [200, 2000];
const NODES: [usize; 2] = [2000, 20_000];
/// The other nodes hang in groups of this many, as the parts of models do.
const GROUP: usize = 50;
/// A start, a reset or a return takes no more ticks than this.
const TICKS: usize = 4;
const MOST_REPEATS: u16 = 7;
/// What is timed, in the order of [`Run::micros`].
const STAGES: [&str; 4] = ["start", "rest", "reset", "return"];

/// One scene's life.
struct Run {
    /// For each stage, over `TICKS` ticks.
    micros: [f64; STAGES.len()],
    /// The heap that the props' first ticks add.
    bytes: f64,
}

fn add_other_nodes(graph: &mut Graph, count: usize) {
    for _ in 0..count / GROUP {
        let group = PivotBuilder::new(BaseBuilder::new()).build(graph);
        for _ in 1..GROUP {
            let part = PivotBuilder::new(BaseBuilder::new()).build(graph);
            graph.link_nodes(part, group);
        }
    }
}

fn home(index: usize) -> Vec3 {
    v((index % 50) as f32 * 1.5, 0.25, (index / 50) as f32 * 1.5)
}

fn props(case: &Case) -> Vec<Prop> {
    let nodes = case.graph().pair_iter();
    let props = nodes.filter(|(_, node)| node.has_script::<Whalium>());
    props.map(|(handle, _)| handle.to_variant()).collect()
}

fn time(case: &mut Case) -> f64 {
    (0..TICKS).map(|_| case.time_tick(DT)).sum()
}

fn require_all_home(case: &Case, count: usize) -> Result<(), Failure> {
    let heights = props(case)
        .into_iter()
        .map(|prop| case.graph()[prop].global_position().y);
    let home = heights.filter(|height| (height - 0.25).abs() < 0.02);
    case.require(home.count() == count, "every crate is home")
}

fn run(count: usize, nodes: usize) -> Result<Run, Failure> {
    let mut case = Case::new(format!("scale_{count}_{nodes}"), 2, |_, scene| {
        scenery::add_floor(&mut scene.graph);
        add_other_nodes(&mut scene.graph, nodes);
        Ok(None)
    })?;
    for index in 0..count {
        add_prop(case.graph_mut(), home(index), |script| {
            *script.required = true
        });
    }
    let before = bytes_in_use();
    let start = time(&mut case);
    let bytes = bytes_in_use() - before;
    let rest = time(&mut case);

    for prop in props(&case) {
        let body = &mut case.graph_mut()[prop];
        let lifted = body.global_position() + Vec3::y() * 3.0;
        body.set_position(lifted);
        body.try_get_script_mut::<Whalium>()
            .unwrap()
            .request_reset();
    }
    let reset = time(&mut case);
    require_all_home(&case, count)?;

    for prop in props(&case) {
        case.graph_mut().remove_node(prop);
    }
    let comeback = time(&mut case);
    require_all_home(&case, count)?;
    Ok(Run {
        micros: [start, rest, reset, comeback],
        bytes,
    })
}

/// Work in proportion to props times nodes would make each prop cost ten times as much in the large scene.
pub fn measure(repeats: u16) -> Result<(), Failure> {
    let mut each = NODES.map(|_| STAGES.map(|_| Vec::new()));
    let mut kib = 0.0;
    for _ in 0..repeats.min(MOST_REPEATS) {
        for (nodes, each) in NODES.into_iter().zip(&mut each) {
            let (few, many) = (run(PROPS[0], nodes)?, run(PROPS[1], nodes)?);
            for (stage, each) in each.iter_mut().enumerate() {
                each.push((many.micros[stage] - few.micros[stage]) / (PROPS[1] - PROPS[0]) as f64);
            }
            kib = many.bytes / PROPS[1] as f64 / 1024.0;
        }
    }
    let [small, large] = each;
    for (stage, name) in STAGES.iter().enumerate() {
        for (nodes, times) in NODES.iter().zip([&small[stage], &large[stage]]) {
            figure(
                &format!("prop_{name}_{nodes}_nodes_us"),
                median(times.clone()),
            );
        }
        bounded(
            &format!("prop_{name}_growth"),
            ratio(&large[stage], &small[stage]),
        );
    }
    bounded("required_prop_kib", kib);
    Ok(())
}
