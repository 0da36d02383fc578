//! The crosshair, the hint, and what the buttons do now.

use super::{
    DIM, PANEL, TEXT,
    names::Names,
    sheet::{Painting, Point, Weight},
};
use crate::{Player, Progress, effects, level::Advice, palette, prelude::*, store::Action};
use fyrox::core::math::Rect;
use whalium::{Glove, Outline, PearlKind, PearlState, Whalium};

/// A room's name shows for this many seconds.
const TITLE_TIME: f32 = 3.5;
const ROW: f32 = 34.0;

/// A key, and what it does.
pub type Prompt = (String, String);

/// Paints prompts side by side. `at` is on their middle line, `anchor` of the way along it.
pub fn prompts(
    painting: &mut Painting,
    prompts: &[Prompt],
    at: Point,
    anchor: f32,
    key_colour: Color,
) {
    let words: Vec<_> = prompts
        .iter()
        .map(|(key, what)| {
            (
                painting.words(key, 15.0, Weight::Bold, palette::INK),
                painting.words(what, 17.0, Weight::Plain, TEXT),
            )
        })
        .collect();
    let width: f32 = words
        .iter()
        .map(|(key, what)| key.size.x + what.size.x + 42.0)
        .sum();
    let mut x = at.x - width * anchor;
    if !prompts.is_empty() {
        painting.panel(Rect::new(x, at.y - ROW / 2.0, width, ROW), 8.0, PANEL);
    }
    for (key, what) in words {
        let (key_width, what_width) = (key.size.x, what.size.x);
        painting.panel(
            Rect::new(x + 6.0, at.y - 11.5, key_width + 14.0, 23.0),
            5.0,
            key_colour,
        );
        painting.put(key, Point::new(x + 13.0, at.y), [0.0, 0.5]);
        painting.put(what, Point::new(x + key_width + 28.0, at.y), [0.0, 0.5]);
        x += key_width + what_width + 42.0;
    }
}

/// Words on a panel, centred on `x`, with the panel's top at `y`.
pub fn banner(painting: &mut Painting, text: &str, size: f32, weight: Weight, y: f32) {
    let words = painting.words(text, size, weight, TEXT);
    let (x, half) = (painting.size.x / 2.0, words.size.x / 2.0 + size * 0.8);
    painting.panel(
        Rect::new(x - half, y, 2.0 * half, words.size.y + size * 0.6),
        8.0,
        PANEL,
    );
    painting.put(words, Point::new(x, y + size * 0.3), [0.5, 0.0]);
}

/// Covers the window.
/// `share` is how much has loaded, from 0 to 1.
pub fn loading(painting: &mut Painting, share: f32) {
    painting.panel(
        Rect::new(-9.0, -9.0, painting.size.x + 18.0, painting.size.y + 18.0),
        1.0,
        palette::INK,
    );
    let corner = painting.size - Point::new(352.0, 24.0);
    let bar = |share: f32| Rect::new(corner.x, corner.y, 320.0 * share, 8.0);
    let (whole, done) = (bar(1.0), bar(share.max(0.02)));
    painting.panel(whole, 4.0, palette::SLATE);
    painting.panel(done, 4.0, palette::ORANGE);
    let words = painting.words("Loading", 22.0, Weight::Plain, DIM);
    painting.put(words, painting.size - Point::repeat(32.0), [1.0, 1.0]);
}

/// Whether the glove can only tug at a body, and never hold it.
fn is_tugged(graph: &Graph, body: Handle<RigidBody>) -> bool {
    space::lineage(graph, body.to_base()).any(|node| {
        let mut scripts = graph[node].try_get_scripts::<Whalium>();
        scripts.any(|script| *script.no_pick_up && script.governed_body(graph, node) == Some(body))
    })
}

/// The crosshair takes the colour of the outline: a ring about what can be pulled, a disc for what is held.
fn glove(painting: &mut Painting, graph: &Graph, glove: &Glove, names: Names) {
    let (centre, colours) = (painting.size / 2.0, Outline::default());
    let key = |action, what: &str| (names.of(action), what.to_owned());
    let (holding, target) = (
        glove.held().next().is_some(),
        glove.aimed().or(glove.pulled()),
    );
    painting.disc(centre, 4.5, PANEL);
    painting.disc(
        centre,
        3.0,
        if holding { colours.held } else { Color::WHITE },
    );
    if target.is_some() {
        painting.ring(centre, 12.0, 5.0, 1.0, PANEL);
        painting.ring(centre, 12.0, 2.5, 1.0, colours.aimed);
    }
    let list = match (glove.charge(), target) {
        (Some(charge), _) => {
            painting.ring(centre, 26.0, 9.0, 1.0, PANEL);
            painting.ring(
                centre,
                26.0,
                6.0,
                charge,
                if charge < 1.0 {
                    palette::GOLD
                } else {
                    palette::ORANGE
                },
            );
            vec![
                key(Action::Throw, "Let go to throw"),
                key(Action::Drop, "Drop"),
            ]
        }
        _ if holding => {
            let clump = target.map(|_| key(Action::Pull, "Add to the clump"));
            let reach = (names.reach().into(), "Nearer, farther".into());
            let others = [
                key(Action::Drop, "Drop"),
                key(Action::Throw, "Throw"),
                key(Action::Turn, "Turn"),
                reach,
            ];
            clump.into_iter().chain(others).collect()
        }
        (None, Some(body)) => {
            let pull = if is_tugged(graph, body) {
                "Tug"
            } else {
                "Hold to pull"
            };
            vec![key(Action::Pull, pull), key(Action::Throw, "Push")]
        }
        (None, None) => Vec::new(),
    };
    prompts(
        painting,
        &list,
        Point::new(centre.x, painting.size.y - 84.0),
        0.5,
        TEXT,
    );
}

fn pearls(painting: &mut Painting, graph: &Graph, player: &Player, names: Names) {
    let both = [
        (PearlKind::Pull, Action::PullingPearl, 0.0),
        (PearlKind::Push, Action::PushingPearl, 1.0),
    ];
    for (kind, action, side) in both {
        let Some((_, pearl)) = player.pearl(graph, kind) else {
            continue;
        };
        let what = match pearl.state() {
            PearlState::Stowed if player.intents.aiming == Some(kind) => "Let go to throw".into(),
            PearlState::Stowed => action.label().into(),
            _ => format!("Recall the {}", action.label().to_lowercase()),
        };
        let at = Point::new(
            20.0 + side * (painting.size.x - 40.0),
            painting.size.y - 36.0,
        );
        let colour = effects::colour_of(kind).lerp(Color::WHITE, 0.35);
        prompts(painting, &[(names.of(action), what)], at, side, colour);
    }
}

pub fn advice(painting: &mut Painting, advice: &Advice, names: Names) {
    let lines = advice.controls.into_iter().chain(advice.solution);
    for (line, y) in lines.zip([18.0, 62.0]) {
        banner(painting, &names.fill_in(line), 20.0, Weight::Plain, y);
    }
    let offer = advice
        .offer
        .map(|what| (names.of(Action::Hint), what.to_owned()));
    prompts(
        painting,
        offer.as_slice(),
        Point::new(painting.size.x - 20.0, 35.0),
        1.0,
        DIM,
    );
}

pub fn paint(
    painting: &mut Painting,
    graph: &Graph,
    player: &Player,
    progress: &Progress,
    names: Names,
) {
    if let Ok(script) = graph.try_get_script_of(*player.glove) {
        glove(painting, graph, script, names);
    }
    pearls(painting, graph, player, names);
    if let Ok(checkpoint) = graph.try_get_node(progress.checkpoint())
        && progress.time_in_room() < TITLE_TIME
    {
        banner(painting, checkpoint.name(), 42.0, Weight::Bold, 130.0);
    }
    if progress.rooms().len() > 1 {
        let count = progress.rooms().len();
        painting.panel(
            Rect::new(20.0, 22.0, 18.0 * count as f32 + 12.0, 26.0),
            13.0,
            PANEL,
        );
        for room in 0..count {
            let colour = if room < progress.room() as usize {
                palette::TEAL
            } else {
                DIM.with_new_alpha(90)
            };
            painting.disc(Point::new(35.0 + 18.0 * room as f32, 35.0), 6.0, colour);
        }
    }
}
