//! The capitals that the works' signs are written in, five pixels high.

use crate::{Result, geometry::Geometry};

#[rustfmt::skip]
const LETTERS: &[(char, &str)] = &[
    (' ', ".. .. .. .. .."),
    ('A', ".##. #..# #### #..# #..#"),
    ('B', "###. #..# ###. #..# ###."),
    ('C', ".### #... #... #... .###"),
    ('D', "###. #..# #..# #..# ###."),
    ('E', "#### #... ###. #... ####"),
    ('F', "#### #... ###. #... #..."),
    ('G', ".### #... #.## #..# .###"),
    ('H', "#..# #..# #### #..# #..#"),
    ('I', "### .#. .#. .#. ###"),
    ('K', "#..# #.#. ##.. #.#. #..#"),
    ('L', "#... #... #... #... ####"),
    ('M', "#...# ##.## #.#.# #...# #...#"),
    ('N', "#..# ##.# #.## #..# #..#"),
    ('O', ".##. #..# #..# #..# .##."),
    ('P', "###. #..# ###. #... #..."),
    ('R', "###. #..# ###. #.#. #..#"),
    ('S', ".### #... .##. ...# ###."),
    ('T', "##### ..#.. ..#.. ..#.. ..#.."),
    ('U', "#..# #..# #..# #..# .##."),
    ('W', "#...# #...# #.#.# ##.## #...#"),
    ('Y', "#...# .#.#. ..#.. ..#.. ..#.."),
];

/// A line of text that faces +Z, and its width in metres. `side` is that of a pixel.
pub fn line(text: &str, side: f32) -> Result<(Geometry, f32)> {
    let mut rows = vec![String::from("."); 5];
    for letter in text.chars() {
        let (_, pixels) = LETTERS
            .iter()
            .find(|known| known.0 == letter)
            .ok_or(format!("the signs have no letter {letter:?}"))?;
        for (row, pixels) in rows.iter_mut().zip(pixels.split(' ')) {
            row.extend([pixels, "."]);
        }
    }
    Ok((Geometry::picture(&rows, side), rows[0].len() as f32 * side))
}
