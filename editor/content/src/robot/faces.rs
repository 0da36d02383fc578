//! What the screen of the robot's head shows when it is not smiling.

use crate::{
    art::{self, Art, Finish},
    geometry::Geometry,
    kit,
    prefabs::rooted_at,
};
use fyrox::{
    core::{color::Color, pool::Handle},
    scene::Scene,
};
use game::Face;
use strum::IntoEnumIterator;

/// Just before the smile, from the head's bone, in metres.
const SCREEN: [f32; 3] = [0.0, 0.155, 0.2];

#[rustfmt::skip]
fn picture(face: Face) -> (Color, [&'static str; 9]) {
    match face {
        Face::Hurt => (Color::opaque(255, 110, 90), [
            "##...........##",
            ".###.......###.",
            "...###...###...",
            ".###.......###.",
            "##...........##",
            "...............",
            "...#########...",
            "...#.#.#.#.#...",
            "...#########...",
        ]),
        Face::Alarmed => (art::GOLD, [
            "..###.....###..",
            ".#...#...#...#.",
            ".#.#.#...#.#.#.",
            ".#...#...#...#.",
            "..###.....###..",
            "...............",
            "......###......",
            "......#.#......",
            "......###......",
        ]),
        Face::Dazed => (art::ICE, [
            ".#...#...#...#.",
            "..#.#.....#.#..",
            "...#.......#...",
            "..#.#.....#.#..",
            ".#...#...#...#.",
            "...............",
            "...............",
            "....##..##.....",
            "......##..##...",
        ]),
        _ => (art::LIME, [
            "...............",
            "..###.....###..",
            ".##.##...##.##.",
            ".#...#...#...#.",
            "...............",
            "...#########...",
            "...#########...",
            "....#######....",
            "......###......",
        ]),
    }
}

pub fn prefab(art: &Art) -> Scene {
    let mut scene = Scene::new();
    let root = kit::pivot(&mut scene.graph, Handle::NONE, "Faces", [0.0; 3]);
    for face in Face::iter() {
        let (colour, rows) = picture(face);
        let parts = [
            (
                Finish::Glowing(colour),
                Geometry::picture(&rows, 0.0195)
                    .moved(SCREEN)
                    .moved([0.0, 0.0, 0.003]),
            ),
            (
                Finish::Plain(art::INK),
                Geometry::boxes([([0.0, 0.0, -0.01], [0.31, 0.19, 0.02])]).moved(SCREEN),
            ),
        ];
        art.model(&mut scene.graph, root, face.as_ref(), parts);
    }
    rooted_at(scene, root)
}
