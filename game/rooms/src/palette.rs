//! The game's few colours, for the art, the sparks and the menus.

use fyrox::core::color::Color;

/// Trim, markings and text.
pub const CREAM: Color = Color::opaque(236, 226, 205);
/// Floors.
pub const SAND: Color = Color::opaque(186, 166, 140);
/// Walls.
pub const SLATE: Color = Color::opaque(104, 122, 148);
/// Frames, dead wires and panels.
pub const INK: Color = Color::opaque(44, 50, 68);
/// Robots, pistons and live wires.
pub const ORANGE: Color = Color::opaque(240, 122, 50);
/// The player, and the way on.
pub const TEAL: Color = Color::opaque(40, 164, 168);
/// Light things.
pub const GOLD: Color = Color::opaque(232, 176, 72);
/// Medium things.
pub const BRICK: Color = Color::opaque(200, 84, 70);
/// Heavy things.
pub const PLUM: Color = Color::opaque(108, 76, 140);
/// Whatever resets a prop.
pub const ROSE: Color = Color::opaque(255, 70, 140);
/// Glass, and frozen props.
pub const ICE: Color = Color::opaque(200, 236, 255);
/// The pulling pearl and its targets.
pub const BLUE: Color = Color::opaque(60, 130, 255);
/// The pushing pearl and its targets.
pub const LIME: Color = Color::opaque(150, 220, 60);
