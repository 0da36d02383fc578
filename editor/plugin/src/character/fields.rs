//! The selected limb's figures, to read and to type.

use super::{
    figure::{Limb, Turn, Values},
    form::{Kind, LEAST},
};
use crate::widgets::{self, Choice, Numbers};
use fyrox::core::pool::Handle;
use fyrox_ui::{BuildContext, UiNode, UserInterface, message::UiMessage};

const TURNS: [(Turn, &str, &str); 3] = [
    (
        Turn::Bend,
        "Bend (°)",
        "The least and the greatest bend, from the pose that is shown.",
    ),
    (
        Turn::Lean,
        "Lean (°)",
        "The same, across the bend. With the bend it makes the swing cone.",
    ),
    (
        Turn::Twist,
        "Twist (°)",
        "The least and the greatest turn about the limb's own length.",
    ),
];

pub struct Fields {
    pub widget: Handle<UiNode>,
    kind: Choice<Kind>,
    size: Numbers<3>,
    turns: [Numbers<2>; 3],
    mass: Numbers<1>,
}

impl Fields {
    pub fn new(ctx: &mut BuildContext) -> Self {
        let kind = Choice::new(
            ctx,
            &[
                ("Capsule", Kind::Capsule),
                ("Box", Kind::Box),
                ("Ball", Kind::Ball),
            ],
        );
        let size = Numbers::new(
            ctx,
            (
                "Size (m)",
                "Its width, length and depth, from side to side.",
            ),
            LEAST..=1000.0,
            3,
        );
        let turns = TURNS.map(|(_, name, tip)| Numbers::new(ctx, (name, tip), -180.0..=180.0, 0));
        let mass = Numbers::new(ctx, ("Mass (kg)", "This limb's mass."), 0.001..=1e6, 3);
        let shape = widgets::named(ctx, "Shape", "The kind of its collider.", kind.widget);
        let rows = [
            shape,
            size.widget,
            turns[0].widget,
            turns[1].widget,
            turns[2].widget,
            mass.widget,
        ];
        Self {
            widget: widgets::column(ctx, &rows),
            kind,
            size,
            turns,
            mass,
        }
    }

    pub fn show(&mut self, ui: &mut UserInterface, limb: &Limb) {
        let values = &limb.values;
        self.kind.choose(ui, &values.form.kind);
        self.size.show(ui, values.form.size.into());
        for (numbers, (turn, ..)) in self.turns.iter_mut().zip(TURNS) {
            numbers.show(
                ui,
                values.limits.map(|end| end[limb.axis(turn)].to_degrees()),
            );
            widgets::show(ui, numbers.widget, limb.read.parent.is_some());
        }
        self.mass.show(ui, [values.mass]);
    }

    /// The limb's values with what the user has changed, if anything.
    pub fn handle(
        &mut self,
        message: &UiMessage,
        ui: &UserInterface,
        limb: &Limb,
    ) -> Option<Values> {
        let mut values = limb.values;
        let mut turns = self.turns.iter_mut().zip(TURNS);
        if self.kind.handle(message) {
            values.form.reshape(self.kind.value());
        } else if let Some((side, size)) = self.size.handle(message, ui) {
            values.form.resize(side, size);
        } else if let Some((_, mass)) = self.mass.handle(message, ui) {
            values.mass = mass;
        } else {
            let ((end, degrees), turn) = turns
                .find_map(|(numbers, (turn, ..))| Some((numbers.handle(message, ui)?, turn)))?;
            values.limit(limb.axis(turn), end, degrees.to_radians());
        }
        Some(values)
    }
}
