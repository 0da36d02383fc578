//! Draws one moment: the skin in plain colours, with its shadow on a ruled floor.
//!
//! The engine draws only into a window. This needs none, and gives the same picture on any machine.

use crate::skin::Corner;
use fyrox::{
    core::{algebra::Vector2, pool::Handle},
    gui::font::BUILT_IN_FONT,
    scene::node::Node,
};
use image::{Rgb, RgbImage, imageops};
use knockabout_support::scene::space::{Quat, Vec3, is_finite};

/// Samples across a pixel.
const SAMPLES: u32 = 2;
/// How far the camera looks down, in radians.
const PITCH: f32 = 0.24;
const SKY: Vec3 = Vec3::new(0.93, 0.95, 0.98);
const FLOOR: Vec3 = Vec3::new(0.84, 0.86, 0.89);
const SHADOW: f32 = 0.78;
const RULE: f32 = 0.86;
const TEXT_HEIGHT: f32 = 14.0;

/// An orthographic view.
#[derive(Clone, Copy)]
pub struct Lens {
    /// From the world to the view, in which +X is right, +Y up and +Z towards the eye.
    pub turn: Quat,
    /// What is in the middle of the picture, in the view.
    pub centre: Vec3,
    pub pixels_per_metre: f32,
    pub size: [u32; 2],
}

/// The turn of a view from a level direction.
pub fn seen_from(eye: Vec3) -> Quat {
    Quat::face_towards(&(eye * PITCH.cos() + Vec3::y() * PITCH.sin()), &Vec3::y()).inverse()
}

/// The floor's height, the distance between its rules, and the way that they run.
#[derive(Clone, Copy)]
pub struct Floor {
    pub height: f32,
    pub ruled_every: f32,
    pub turn: Quat,
}

/// Calls `plot` with each sample in a triangle, and the weights of its corners there.
fn fill(corners: [Vec3; 3], [width, height]: [u32; 2], mut plot: impl FnMut(usize, Vec3)) {
    let [a, b, c] = corners.map(|corner| corner.xy());
    let area = (b - a).perp(&(c - a));
    let (low, high) = (a.inf(&b).inf(&c), a.sup(&b).sup(&c));
    for y in low.y.ceil() as u32..height.min((high.y + 1.0) as u32) {
        for x in low.x.ceil() as u32..width.min((high.x + 1.0) as u32) {
            let at = Vector2::new(x as f32, y as f32);
            let [a, b, c] = [a - at, b - at, c - at];
            let weights = Vec3::new(b.perp(&c), c.perp(&a), a.perp(&b)) / area;
            if weights.iter().all(|weight| *weight >= 0.0) {
                plot((y * width + x) as usize, weights);
            }
        }
    }
}

impl Lens {
    pub fn draw(
        &self,
        (corners, triangles): (&[Corner], &[[usize; 3]]),
        paint: impl Fn(Handle<Node>) -> Vec3,
        floor: Floor,
    ) -> RgbImage {
        let size @ [width, height] = self.size.map(|side| side * SAMPLES);
        let scale = Vec3::new(1.0, -1.0, 1.0) * self.pixels_per_metre * SAMPLES as f32;
        let middle = Vec3::new(width as f32, height as f32, 0.0) / 2.0;
        let project = |at: Vec3| (self.turn * at - self.centre).component_mul(&scale) + middle;
        let (back, eye) = (self.turn.inverse(), self.turn.inverse() * Vec3::z());
        let sun = (back * Vec3::new(-0.35, 1.0, 0.5)).normalize();
        let on_floor = |at: Vec3, along: Vec3| at - along * ((at.y - floor.height) / along.y);

        let (mut colours, mut depths) = (Vec::new(), Vec::new());
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x as f32, y as f32))) {
            let seen = (Vec3::new(x, y, 0.0) - middle).component_div(&scale) + self.centre;
            let at = on_floor(back * seen, eye);
            let ruled = floor.turn.inverse() * at / floor.ruled_every;
            let [across, along] = [ruled.x, ruled.z].map(|at| (at - at.round()).abs());
            let depth = project(at).z;
            let is_ruled = across.min(along) < 0.025;
            let haze = (-depth / scale.z / floor.ruled_every / 9.0).clamp(0.0, 1.0);
            colours.push((FLOOR * if is_ruled { RULE } else { 1.0 }).lerp(&SKY, haze));
            depths.push(depth);
        }
        let mut lit = vec![1.0; colours.len()];
        for face in triangles {
            let shadow = face.map(|at| project(on_floor(corners[at].position, sun)));
            fill(shadow, size, |sample, _| lit[sample] = SHADOW);
        }
        colours
            .iter_mut()
            .zip(lit)
            .for_each(|(colour, lit)| *colour *= lit);
        for face in triangles {
            let seen = face.map(|at| project(corners[at].position));
            let [a, b, c] = face.map(|at| corners[at].position);
            let facet = (b - a).cross(&(c - a)).normalize();
            let colour = paint(corners[face[0]].bone);
            fill(seen, size, |sample, weights| {
                let depth = weights.dot(&Vec3::from(seen.map(|corner| corner.z)));
                if depth > depths[sample] {
                    let normal: Vec3 = (0..3)
                        .map(|at| corners[face[at]].normal * weights[at])
                        .sum();
                    // A mesh may have no normals.
                    let normal = if is_finite(&normal) { normal } else { facet };
                    let light =
                        0.35 + 0.4 * normal.dot(&sun).max(0.0) + 0.35 * normal.dot(&eye).abs();
                    (depths[sample], colours[sample]) = (depth, colour * light);
                }
            });
        }
        let large = RgbImage::from_fn(width, height, |x, y| {
            Rgb(colours[(y * width + x) as usize]
                .map(|part| (part * 255.0) as u8)
                .into())
        });
        imageops::thumbnail(&large, self.size[0], self.size[1])
    }
}

/// Writes a line in the engine's font, with its top left corner at `[x, y]`.
pub fn label(picture: &mut RgbImage, [x, y]: [u32; 2], text: &str) {
    let font = BUILT_IN_FONT.resource();
    let (mut font, mut pen) = (font.data_ref(), x as f32);
    let side = font.page_size;
    for letter in text.chars() {
        let Some(glyph) = font.glyph(letter, TEXT_HEIGHT).cloned() else {
            continue;
        };
        let atlas = font.atlases.values().next();
        let Some(page) = atlas.and_then(|atlas| atlas.pages.get(glyph.page_index)) else {
            continue;
        };
        let from = (glyph.tex_coords[0] * side as f32).map(|at| at.round() as usize);
        let top = y as f32 + TEXT_HEIGHT - glyph.bitmap_top - glyph.bitmap_height;
        for row in 0..glyph.bitmap_height as usize {
            for column in 0..glyph.bitmap_width as usize {
                let ink = f32::from(page.pixels[(from.y + row) * side + from.x + column]) / 290.0;
                let [x, y] = [pen + glyph.bitmap_left + column as f32, top + row as f32];
                if let Some(pixel) = picture.get_pixel_mut_checked(x as u32, y as u32) {
                    pixel.0 = pixel.0.map(|part| (f32::from(part) * (1.0 - ink)) as u8);
                }
            }
        }
        pen += glyph.advance.round();
    }
}
