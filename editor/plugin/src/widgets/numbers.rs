//! A name, and a few numbers beside it.

use super::{named, row, spaced};
use fyrox::core::pool::Handle;
use fyrox_ui::{
    BuildContext, UiNode, UserInterface,
    message::UiMessage,
    numeric::{NumericUpDown, NumericUpDownBuilder, NumericUpDownMessage},
};
use std::ops::RangeInclusive;

pub struct Numbers<const N: usize> {
    pub widget: Handle<UiNode>,
    pub fields: [Handle<NumericUpDown<f32>>; N],
    shown: [f32; N],
    decimals: usize,
}

impl<const N: usize> Numbers<N> {
    pub fn new(
        ctx: &mut BuildContext,
        (name, tip): (&str, &str),
        range: RangeInclusive<f32>,
        decimals: usize,
    ) -> Self {
        let fields = [(); N].map(|()| {
            NumericUpDownBuilder::new(spaced().with_height(22.0))
                .with_min_value(*range.start())
                .with_max_value(*range.end())
                .with_precision(decimals)
                .with_step([5.0, 0.5, 0.05, 0.005][decimals.min(3)])
                .build(ctx)
        });
        let numbers = row(ctx, &fields.map(Handle::to_base));
        Self {
            widget: named(ctx, name, tip, numbers),
            fields,
            shown: [0.0; N],
            decimals,
        }
    }

    /// Rounded as they are written, so that leaving a field untouched is no edit.
    pub fn show(&mut self, ui: &UserInterface, values: [f32; N]) {
        let unit = 10f32.powi(self.decimals as i32);
        self.shown = values.map(|value| (value * unit).round() / unit + 0.0);
        for (field, value) in self.fields.into_iter().zip(self.shown) {
            ui.send_sync(field, NumericUpDownMessage::Value(value));
        }
    }

    /// Which number the user has changed, and to what. One that is no number is put back.
    pub fn handle(&mut self, message: &UiMessage, ui: &UserInterface) -> Option<(usize, f32)> {
        let index = self
            .fields
            .iter()
            .position(|&field| message.is_from(field))?;
        let &NumericUpDownMessage::<f32>::Value(value) = message.data_from(self.fields[index])?
        else {
            return None;
        };
        if !value.is_finite() {
            self.show(ui, self.shown);
            return None;
        }
        (std::mem::replace(&mut self.shown[index], value) != value).then_some((index, value))
    }
}
