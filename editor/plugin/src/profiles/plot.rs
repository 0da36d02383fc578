//! A profile's envelope, the weight that chases it and the turn that came of it, with handles to drag.

use crate::widgets::sketch::{self, Mark, Marks, Pixel};
use fyrox::core::{
    algebra::Vector2, color::Color, pool::Handle, reflect::prelude::*, type_traits::prelude::*,
    visitor::prelude::*,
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
const TURN: Color = Color::opaque(130, 240, 110);
const GRID: Color = Color::opaque(70, 70, 74);
const NUMBER: Color = Color::opaque(190, 190, 195);
/// The room for numbers on each side, and above and below, in pixels.
const INSET: Pixel = Pixel::new(30.0, 20.0);
/// How near a press must be to a handle, in pixels.
const NEAR: f32 = 10.0;
/// The preview's tick, in seconds.
const TICK: f32 = 1.0 / 60.0;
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
    /// The struck limb's turn in the last preview, in degrees after each tick.
    turn: Vec<f32>,
    #[visit(skip)]
    #[reflect(hidden)]
    held: Option<Grip>,
}

define_widget_deref!(Plot);

impl Plot {
    pub fn build(ctx: &mut BuildContext) -> Handle<Self> {
        let widget = crate::widgets::spaced().with_height(130.0).build(ctx);
        ctx.add(Self {
            widget,
            profile: None,
            span: 1.0,
            turn: Vec::new(),
            held: None,
        })
    }

    pub fn set_turn(&mut self, turn: &[f32]) {
        if self.turn != turn {
            self.turn = turn.into();
            self.invalidate_visual();
        }
    }

    fn area(&self) -> Vector2<f32> {
        (self.actual_local_size() - 2.0 * INSET).map(|side| side.max(1.0))
    }

    fn pixel(&self, (time, weight): (f32, f32)) -> Vector2<f32> {
        Vector2::new(time / self.span, 1.0 - weight).component_mul(&self.area()) + INSET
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
        let share = (pixel - INSET).component_div(&self.area());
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

    fn trace(&self, marks: &mut Marks, samples: impl Iterator<Item = (f32, f32)>, colour: Color) {
        let samples = samples.take_while(|sample| sample.0 <= self.span);
        let mut last = self.pixel((0.0, 0.0));
        for next in samples.map(|sample| self.pixel(sample)) {
            marks.push((
                Mark::Line([std::mem::replace(&mut last, next), next], 2.0),
                colour,
            ));
        }
    }

    /// Seconds along the foot, weight up the left, and degrees up the right to `most_turn`.
    fn axes(&self, marks: &mut Marks, most_turn: f32) {
        let words =
            |at: Pixel, anchor, text: String, colour| (Mark::Words(at, anchor, text), colour);
        for share in [0.0, 0.5, 1.0] {
            let (left, right) = (self.pixel((0.0, share)), self.pixel((self.span, share)));
            marks.push((Mark::Line([left, right], 1.0), GRID));
            marks.push(words(
                left - Pixel::x() * 7.0,
                1.0,
                share.to_string(),
                NUMBER,
            ));
            marks.push(words(
                right + Pixel::x() * 3.0,
                0.0,
                format!("{}°", share * most_turn),
                TURN,
            ));
        }
        let step = round_up(self.span / 5.0);
        for time in (0..=5_u8)
            .map(|count| f32::from(count) * step)
            .filter(|&time| time <= self.span)
        {
            let foot = self.pixel((time, 0.0));
            marks.push((Mark::Line([foot, self.pixel((time, 1.0))], 1.0), GRID));
            marks.push(words(
                foot + Pixel::y() * 12.0,
                0.5,
                format!("{} s", (time * 1e3).round() / 1e3),
                NUMBER,
            ));
        }
    }

    fn marks(&self, profile: &Profile) -> Marks {
        let (mut marks, peak) = (Marks::new(), self.turn.iter().copied().fold(0.0, f32::max));
        let most_turn = (peak / 10.0).ceil().max(1.0) * 10.0;
        self.axes(&mut marks, most_turn);
        let asked = advice::chased(profile).map(|(time, _)| (time, profile.target_weight(time)));
        self.trace(&mut marks, asked, ASKED);
        self.trace(&mut marks, advice::chased(profile), REACHED);
        let turns = self
            .turn
            .iter()
            .zip(1..)
            .map(|(turn, tick)| (tick as f32 * TICK, turn / most_turn));
        self.trace(&mut marks, turns, TURN);
        let turn = match self.turn.is_empty() {
            true => "turn: hit a limb".into(),
            false => format!("turn, up to {peak:.0}°"),
        };
        for (share, text, colour) in [
            (0.0, "asked".into(), ASKED),
            (0.3, "reached".into(), REACHED),
            (1.0, turn, TURN),
        ] {
            marks.push((
                Mark::Words(
                    Pixel::new(INSET.x + share * self.area().x, 8.0),
                    share,
                    text,
                ),
                colour,
            ));
        }
        marks.extend(
            self.grips(profile)
                .map(|(_, at)| (Mark::Dot(at, 5.0), GRIP)),
        );
        marks
    }
}

/// The next number that is 1, 2 or 5 times a power of ten.
fn round_up(number: f32) -> f32 {
    let unit = 10f32.powf(number.max(1e-3).log10().floor());
    let mut round = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * unit);
    round.find(|&round| round >= number).unwrap_or(10.0 * unit)
}

impl Control for Plot {
    fn draw(&self, canvas: &mut DrawingContext) {
        canvas.push_rect_filled(&self.bounding_rect(), None);
        let background = Brush::Solid(Color::opaque(28, 28, 30));
        canvas.commit(
            self.clip_bounds(),
            background,
            CommandTexture::None,
            &self.material,
            None,
        );
        if let Some(profile) = &self.profile {
            sketch::draw(&self.widget, canvas, &self.marks(profile));
        }
    }

    fn handle_routed_message(&mut self, ui: &mut UserInterface, message: &mut UiMessage) {
        self.widget.handle_routed_message(ui, message);
        if let Some(PlotMessage::Show(profile)) = message.data_for(self.handle) {
            self.span = profile
                .as_ref()
                .map_or(1.0, |profile| (profile.total_time() * ROOM).max(0.01));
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
                    .filter(|grip| gap(grip) <= NEAR);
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
