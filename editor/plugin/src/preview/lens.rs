//! Between the world and the picture's pixels.

use crate::widgets::sketch::{Mark, Pixel};
use fyrox::core::color::Color;
use knockabout_support::scene::space::{Pose, Quat, Vec3};

/// From the top of the picture to its bottom, in radians.
pub const FIELD_OF_VIEW: f32 = 0.7;

/// What the pointer did in the picture.
#[derive(Clone, Copy, Debug)]
pub enum Pointer {
    /// The left button went down.
    Down(Pixel),
    /// Another did.
    Orbit(Pixel),
    Moved(Pixel),
    Up,
}

/// The picture's camera. It looks along its Z, and its X is to the left.
pub struct Lens {
    position: Vec3,
    pub rotation: Quat,
    size: Pixel,
}

impl Lens {
    pub fn new(pose: Pose, size: Pixel) -> Self {
        Self {
            position: pose.translation.vector,
            rotation: pose.rotation,
            size,
        }
    }

    /// In pixels.
    fn focal_length(&self) -> f32 {
        self.size.y / 2.0 / (FIELD_OF_VIEW / 2.0).tan()
    }

    /// `None` behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pixel> {
        let seen = self.rotation.inverse() * (point - self.position);
        (seen.z > 1e-3).then(|| self.size / 2.0 - seen.xy() / seen.z * self.focal_length())
    }

    /// The origin and the direction of the ray through a pixel.
    pub fn ray(&self, pixel: Pixel) -> (Vec3, Vec3) {
        let way = (self.size / 2.0 - pixel).push(self.focal_length());
        (self.position, self.rotation * way.normalize())
    }

    pub fn line(&self, [from, to]: [Vec3; 2], width: f32, colour: Color) -> Option<(Mark, Color)> {
        Some((
            Mark::Line([self.project(from)?, self.project(to)?], width),
            colour,
        ))
    }

    /// Words over a point, which stay inside the picture.
    pub fn caption(&self, at: Pixel, words: String) -> Mark {
        Mark::Words(
            at - Pixel::y() * 15.0,
            (at.x / self.size.x).clamp(0.0, 1.0),
            words,
        )
    }
}
