//! A list of rows of text.

use super::{ALARM, label, spaced};
use fyrox::core::pool::Handle;
use fyrox_ui::{
    BuildContext, UserInterface,
    border::BorderBuilder,
    brush::Brush,
    decorator::DecoratorBuilder,
    list_view::{ListView, ListViewBuilder, ListViewMessage},
    message::UiMessage,
    widget::WidgetBuilder,
};

#[derive(PartialEq)]
pub struct ListRow<T> {
    pub text: String,
    pub is_alarming: bool,
    pub value: T,
}

pub struct List<T> {
    pub widget: Handle<ListView>,
    rows: Vec<ListRow<T>>,
}

impl<T: PartialEq> List<T> {
    pub fn new(ctx: &mut BuildContext) -> Self {
        Self {
            widget: ListViewBuilder::new(spaced()).build(ctx),
            rows: Vec::new(),
        }
    }

    /// The value of the row that the user has clicked.
    pub fn clicked(&self, message: &UiMessage) -> Option<&T> {
        let Some(ListViewMessage::Selection(rows)) = message.data_from(self.widget) else {
            return None;
        };
        Some(&self.rows.get(*rows.first()?)?.value)
    }

    pub fn show(&mut self, ui: &mut UserInterface, rows: Vec<ListRow<T>>) {
        if rows == self.rows {
            return;
        }
        let item = |row: &ListRow<T>| {
            let ctx = &mut ui.build_ctx();
            let text = label(ctx, &row.text);
            if row.is_alarming {
                ctx[text].set_foreground(Brush::Solid(ALARM));
            }
            let border = BorderBuilder::new(WidgetBuilder::new().with_child(text));
            DecoratorBuilder::new(border).build(ctx).to_base()
        };
        let items = rows.iter().map(item).collect();
        ui.send_sync(self.widget, ListViewMessage::Selection(Vec::new()));
        ui.send(self.widget, ListViewMessage::Items(items));
        self.rows = rows;
    }

    /// Marks the row of a value, and scrolls to it.
    pub fn mark(&self, ui: &UserInterface, value: &T) {
        let row = self.rows.iter().position(|row| row.value == *value);
        let list = &ui[self.widget];
        if list.selection.first() != row.as_ref() {
            ui.send_sync(
                self.widget,
                ListViewMessage::Selection(row.into_iter().collect()),
            );
            if let Some(&item) = row.and_then(|row| list.items.get(row)) {
                ui.send(self.widget, ListViewMessage::BringItemIntoView(item));
            }
        }
    }
}
