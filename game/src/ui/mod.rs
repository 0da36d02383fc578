//! The HUD and the menus.

pub mod hud;
pub mod menu;
pub mod names;
pub mod pages;
pub mod sheet;

use crate::{palette, prelude::*};

/// Behind words.
const PANEL: Color = Color::from_rgba(24, 28, 42, 220);
/// Words that matter less.
const DIM: Color = Color::opaque(150, 160, 182);
const TEXT: Color = palette::CREAM;
