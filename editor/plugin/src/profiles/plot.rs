//! A profile's envelope and the weight that chases it, with handles to drag.

use fyrox::core::{
    algebra::Vector2, color::Color, math::Rect, pool::Handle, reflect::prelude::*,
    type_traits::prelude::*, visitor::prelude::*,
};
use fyrox_ui::{
    BuildContext, Control, UiNode, UserInterface,
    brush::Brush,
    define_widget_deref,
    draw::{CommandTexture, Draw, DrawingContext},
    message::{MessageData, MouseButton, UiMessage},
    widget::{Widget, WidgetMessage},
};
use hit_react::Profile;
use knockabout_check::advice;

const ASKED: Color = Color::opaque(90, 170, 255);
const REACHED: Color = Color::opaque(255, 170, 60);
const GRIP: Color = Color::opaque(255, 245, 160);
/// In pixels.
const INSET: f32 = 10.0;
/// The plot is this many times as long as the reaction, for the weight's tail.
const ROOM: f32 = 1.3;

#[derive(Clone, Debug, PartialEq)]
pub enum PlotMessage {
    Show(Option<Profile>),
    /// A handle was let go.
    Dragged(Profile),
}

impl MessageData for PlotMessage {}

/// The stage whose end a handle stands for.
#[derive(Clone, Copy, Debug)]
enum Grip {
    In,
    Hold,
    Out,
}

#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "e3a7f0c4-52b9-4d18-a6f3-1c9d7b2e4a10")]
#[reflect(derived_type = "UiNode")]
pub struct Plot {
    widget: Widget,
    profile: Option<Profile>,
    /// The seconds across it, which stay as they are during a drag.
    span: f32,
    #[visit(skip)]
    #[reflect(hidden)]
    held: Option<Grip>,
}

define_widget_deref!(Plot);

impl Plot {
    pub fn build(ctx: &mut BuildContext) -> Handle<UiNode> {
        let widget = crate::widgets::spaced().with_height(130.0).build(ctx);
        ctx.add_node(UiNode::new(Self {
            widget,
            profile: None,
            span: 1.0,
            held: None,
        }))
    }

    fn area(&self) -> Vector2<f32> {
        self.actual_local_size()
            .map(|side| (side - 2.0 * INSET).max(1.0))
    }

    fn pixel(&self, (time, weight): (f32, f32)) -> Vector2<f32> {
        Vector2::new(time / self.span, 1.0 - weight)
            .component_mul(&self.area())
            .add_scalar(INSET)
    }

    fn grips(&self, profile: &Profile) -> [(Grip, Vector2<f32>); 3] {
        let (rise, top) = (profile.blend_in.time, profile.max_blend_weight);
        [
            (Grip::In, self.pixel((rise, top))),
            (
                Grip::Hold,
                self.pixel((rise + profile.blend_hold_time, top)),
            ),
            (Grip::Out, self.pixel((profile.total_time(), 0.0))),
        ]
    }

    fn drag(&mut self, grip: Grip, pixel: Vector2<f32>) {
        let share = pixel.add_scalar(-INSET).component_div(&self.area());
        let Some(profile) = &mut self.profile else {
            return;
        };
        let tidy = |value: f32| (value.max(0.0) * 100.0).round() / 100.0;
        let (time, weight) = (share.x * self.span, tidy((1.0 - share.y).min(1.0)));
        let rise = profile.blend_in.time;
        match grip {
            Grip::In => (profile.blend_in.time, profile.max_blend_weight) = (tidy(time), weight),
            Grip::Hold => {
                (profile.blend_hold_time, profile.max_blend_weight) = (tidy(time - rise), weight)
            }
            Grip::Out => profile.blend_out.time = tidy(time - rise - profile.blend_hold_time),
        }
    }

    fn paint(&self, canvas: &mut DrawingContext, colour: Color) {
        canvas.commit(
            self.clip_bounds(),
            Brush::Solid(colour),
            CommandTexture::None,
            &self.material,
            None,
        );
    }

    fn trace(
        &self,
        canvas: &mut DrawingContext,
        samples: impl Iterator<Item = (f32, f32)>,
        colour: Color,
    ) {
        let mut last = self.pixel((0.0, 0.0));
        for next in samples
            .take_while(|sample| sample.0 <= self.span)
            .map(|sample| self.pixel(sample))
        {
            canvas.push_line(std::mem::replace(&mut last, next), next, 2.0);
        }
        self.paint(canvas, colour);
    }
}

impl Control for Plot {
    fn draw(&self, canvas: &mut DrawingContext) {
        canvas.push_rect_filled(&self.bounding_rect(), None);
        self.paint(canvas, Color::opaque(28, 28, 30));
        let Some(profile) = &self.profile else { return };
        for weight in [0.0, 0.5, 1.0] {
            canvas.push_line(
                self.pixel((0.0, weight)),
                self.pixel((self.span, weight)),
                1.0,
            );
        }
        for (_, at) in self.grips(profile) {
            canvas.push_rect_filled(&Rect::new(at.x, INSET, 1.0, self.area().y), None);
        }
        self.paint(canvas, Color::opaque(70, 70, 74));
        self.trace(
            canvas,
            advice::chased(profile).map(|(time, _)| (time, profile.target_weight(time))),
            ASKED,
        );
        self.trace(canvas, advice::chased(profile), REACHED);
        for (_, at) in self.grips(profile) {
            canvas.push_circle_filled(at, 5.0, 12, GRIP);
        }
        self.paint(canvas, GRIP);
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        if let Some(PlotMessage::Show(profile)) = message.data_for(self.handle) {
            self.span = profile
                .as_ref()
                .map_or(1.0, |profile| profile.total_time() * ROOM);
            // A drag goes on: pressing a dot commits a number that was being typed, and so shows it.
            self.profile = profile.clone();
            self.invalidate_visual();
        }
        match (message.data::<WidgetMessage>(), &self.profile) {
            (
                Some(&WidgetMessage::MouseDown {
                    pos,
                    button: MouseButton::Left,
                }),
                Some(profile),
            ) => {
                let gap = |grip: &(Grip, Vector2<f32>)| (grip.1 - self.screen_to_local(pos)).norm();
                // Where two coincide, the later one is taken: dragging it parts them.
                let near = self
                    .grips(profile)
                    .into_iter()
                    .rev()
                    .filter(|grip| gap(grip) <= INSET);
                self.held = near
                    .min_by(|a, b| gap(a).total_cmp(&gap(b)))
                    .map(|grip| grip.0);
                if self.held.is_some() {
                    ui.capture_mouse(self.handle);
                }
            }
            (Some(&WidgetMessage::MouseMove { pos, .. }), _) => {
                if let Some(grip) = self.held {
                    self.drag(grip, self.screen_to_local(pos));
                    self.invalidate_visual();
                }
            }
            (Some(WidgetMessage::MouseUp { .. }), profile) if self.held.is_some() => {
                ui.release_mouse_capture();
                if let Some(profile) = profile {
                    ui.post(self.handle, PlotMessage::Dragged(profile.clone()));
                }
                self.held = None;
            }
            _ => {}
        }
    }
}
