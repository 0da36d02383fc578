//! One widget that covers the window, and is painted anew for each frame.
//!
//! It is laid out in units of which the window is at least 720 high and 1,000 wide, so that it
//! looks the same at any size.

use crate::prelude::*;
use fyrox::{
    core::math::Rect,
    gui::{
        Control, UiNode, UserInterface,
        brush::Brush,
        define_widget_deref,
        draw::{CommandTexture, Draw, DrawingContext},
        font::{BUILT_IN_BOLD, BUILT_IN_FONT},
        formatted_text::{FormattedText, FormattedTextBuilder, WrapMode},
        message::UiMessage,
        widget::{Widget, WidgetBuilder},
    },
};

pub type Point = Vector2<f32>;

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    Plain,
    Bold,
}

/// Words that have been measured, and are ready to be put somewhere.
#[derive(Clone, Debug)]
pub struct Words {
    text: Box<FormattedText>,
    pub size: Point,
}

#[derive(Clone, Debug)]
enum Mark {
    Panel(Rect<f32>, f32, Color),
    Arc(Point, f32, f32, f32, Color),
    Words(Point, Words),
}

#[derive(Clone, Debug, Default)]
pub struct Painting {
    /// Pixels for each unit.
    pub scale: f32,
    /// Of the window, in units.
    pub size: Point,
    marks: Vec<Mark>,
}

impl Painting {
    pub fn new(pixels: Point) -> Self {
        let scale = (pixels.y / 720.0).min(pixels.x / 1000.0).max(0.1);
        Self {
            scale,
            size: pixels / scale,
            marks: Vec::new(),
        }
    }

    pub fn panel(&mut self, rect: Rect<f32>, radius: f32, colour: Color) {
        self.marks.push(Mark::Panel(rect, radius, colour));
    }

    pub fn disc(&mut self, centre: Point, radius: f32, colour: Color) {
        self.panel(
            Rect::new(
                centre.x - radius,
                centre.y - radius,
                2.0 * radius,
                2.0 * radius,
            ),
            radius,
            colour,
        );
    }

    /// A `share` of a ring, clockwise from the top.
    pub fn ring(&mut self, centre: Point, radius: f32, thickness: f32, share: f32, colour: Color) {
        if share > 0.01 {
            self.marks
                .push(Mark::Arc(centre, radius, thickness, share, colour));
        }
    }

    /// Measures a text, wrapped to `width`.
    pub fn wrapped(
        &self,
        text: &str,
        size: f32,
        weight: Weight,
        colour: Color,
        width: f32,
    ) -> Words {
        let font = if weight == Weight::Bold {
            &BUILT_IN_BOLD
        } else {
            &BUILT_IN_FONT
        };
        let mut text = FormattedTextBuilder::new(font.resource())
            .with_text(text.into())
            .with_font_size((size * self.scale).round().into())
            .with_brush(Brush::Solid(colour))
            .with_wrap(WrapMode::Word)
            .with_constraint(Point::new(width * self.scale, f32::INFINITY))
            .build();
        let height = text.measure_and_arrange().y;
        let width = text
            .get_lines()
            .iter()
            .map(|line| line.width)
            .fold(0.0, f32::max);
        Words {
            text: Box::new(text),
            size: Point::new(width, height) / self.scale,
        }
    }

    pub fn words(&self, text: &str, size: f32, weight: Weight, colour: Color) -> Words {
        self.wrapped(text, size, weight, colour, self.size.x - 80.0)
    }

    /// Puts words at a point, which is at `anchor` in them: (0, 0) is their top left and (1, 1) their bottom right.
    pub fn put(&mut self, words: Words, at: Point, anchor: [f32; 2]) {
        let corner = at - words.size.component_mul(&Point::from(anchor));
        self.marks.push(Mark::Words(corner, words));
    }
}

#[derive(Clone, Debug, Default, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7cd0")]
#[reflect(derived_type = "UiNode")]
pub struct Sheet {
    widget: Widget,
    #[reflect(hidden)]
    #[visit(skip)]
    pub painting: Painting,
}

define_widget_deref!(Sheet);

impl Sheet {
    pub fn add(ui: &mut UserInterface) -> Handle<Self> {
        let ctx = &mut ui.build_ctx();
        let widget = WidgetBuilder::new()
            .with_width(16384.0)
            .with_height(16384.0)
            .build(ctx);
        ctx.add(Self {
            widget,
            painting: Painting::default(),
        })
    }
}

impl Control for Sheet {
    fn draw(&self, context: &mut DrawingContext) {
        let scale = self.painting.scale;
        let clip = Rect::new(
            0.0,
            0.0,
            self.painting.size.x * scale,
            self.painting.size.y * scale,
        );
        for mark in &self.painting.marks {
            let colour = match mark {
                Mark::Words(corner, words) => {
                    context.draw_text(
                        clip,
                        (corner * scale).map(f32::round),
                        &self.material,
                        &words.text,
                    );
                    continue;
                }
                Mark::Panel(rect, radius, colour) => {
                    let rect = Rect {
                        position: rect.position * scale,
                        size: rect.size * scale,
                    };
                    context.push_rounded_rect_filled(&rect, radius * scale, 8);
                    colour
                }
                Mark::Arc(centre, radius, thickness, share, colour) => {
                    // Not the engine's `push_arc`, which never ends on a whole circle.
                    let at = |step: u8, out: f32| {
                        let (sin, cos) =
                            (f32::from(step) / 40.0 * share * std::f32::consts::TAU).sin_cos();
                        (centre + Point::new(sin, -cos) * (radius + out * thickness)) * scale
                    };
                    for step in 0..40 {
                        context.push_triangle_filled([
                            at(step, -0.5),
                            at(step, 0.5),
                            at(step + 1, 0.5),
                        ]);
                        context.push_triangle_filled([
                            at(step, -0.5),
                            at(step + 1, 0.5),
                            at(step + 1, -0.5),
                        ]);
                    }
                    colour
                }
            };
            context.commit(
                clip,
                Brush::Solid(*colour),
                CommandTexture::None,
                &self.material,
                None,
            );
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}
