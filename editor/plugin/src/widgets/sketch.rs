//! Lines, dots and words, drawn over a picture or as a plot.

use fyrox::core::{
    algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*,
    type_traits::prelude::*, visitor::prelude::*,
};
use fyrox_ui::{
    BuildContext, Control, UiNode, UserInterface,
    brush::Brush,
    define_widget_deref,
    draw::{CommandTexture, Draw, DrawingContext},
    font::BUILT_IN_FONT,
    formatted_text::FormattedTextBuilder,
    message::UiMessage,
    widget::{Widget, WidgetBuilder},
};

/// From a widget's top left corner, in pixels.
pub type Pixel = Vector2<f32>;

#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    /// Its ends and its width.
    Line([Pixel; 2], f32),
    /// Its middle and its radius.
    Dot(Pixel, f32),
    /// The point is at a share of their width, and halfway down them.
    Words(Pixel, f32, String),
}

pub type Marks = Vec<(Mark, Color)>;

/// Draws marks for a widget, within its bounds.
pub fn draw(widget: &Widget, canvas: &mut DrawingContext, marks: &Marks) {
    let corner = widget.screen_position();
    let size = widget.screen_bounds().size;
    let clip = Rect::new(corner.x, corner.y, size.x, size.y).clip_by(widget.clip_bounds());
    let Some(clip) = *clip else { return };
    for run in marks.chunk_by(|a, b| a.1 == b.1 && !matches!(b.0, Mark::Words(..))) {
        let brush = Brush::Solid(run[0].1);
        for (mark, _) in run {
            match mark {
                Mark::Line([from, to], width) if from != to => canvas.push_line(*from, *to, *width),
                Mark::Line(..) => {}
                Mark::Dot(at, radius) => canvas.push_circle_filled(*at, *radius, 12, run[0].1),
                Mark::Words(at, anchor, words) => {
                    let mut text = FormattedTextBuilder::new(BUILT_IN_FONT.resource())
                        .with_text(words.clone())
                        .with_font_size(12.0.into())
                        .with_brush(brush.clone())
                        .with_shadow(true)
                        .with_constraint(Pixel::repeat(f32::INFINITY))
                        .build();
                    let size = text.measure_and_arrange();
                    let corner = at - Pixel::new(size.x * anchor, size.y / 2.0);
                    canvas.draw_text(clip, corner.map(f32::round), &widget.material, &text);
                }
            }
        }
        canvas.commit(clip, brush, CommandTexture::None, &widget.material, None);
    }
}

/// Lies over another widget, and lets the mouse through.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e3a7f0c4-52b9-4d18-a6f3-1c9d7b2e4a13")]
#[reflect(derived_type = "UiNode")]
pub struct Sketch {
    widget: Widget,
    #[visit(skip)]
    #[reflect(hidden)]
    marks: Marks,
}

define_widget_deref!(Sketch);

impl Sketch {
    pub fn build(ctx: &mut BuildContext) -> Handle<Self> {
        let widget = WidgetBuilder::new()
            .with_hit_test_visibility(false)
            .build(ctx);
        ctx.add(Self {
            widget,
            marks: Vec::new(),
        })
    }

    pub fn set(&mut self, marks: Marks) {
        if marks != self.marks {
            self.marks = marks;
            self.invalidate_visual();
        }
    }
}

impl Control for Sketch {
    fn draw(&self, canvas: &mut DrawingContext) {
        draw(&self.widget, canvas, &self.marks);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
    }
}
