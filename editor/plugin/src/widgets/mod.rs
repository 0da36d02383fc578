//! The few kinds of widget that the pages are made of, in the editor's own look.

mod choice;
mod list;
mod numbers;
pub mod sketch;

pub use choice::Choice;
pub use list::{List, ListRow};
pub use numbers::Numbers;

use fyrox::{
    core::{color::Color, pool::Handle},
    graph::SceneGraph,
};
use fyrox_ui::{
    BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
    brush::Brush,
    button::{Button, ButtonBuilder, ButtonMessage},
    check_box::{CheckBox, CheckBoxBuilder, CheckBoxMessage},
    dropdown_list::{DropdownList, DropdownListBuilder, DropdownListMessage},
    formatted_text::WrapMode,
    grid::{Column, GridBuilder, Row},
    message::UiMessage,
    scroll_viewer::ScrollViewerBuilder,
    stack_panel::StackPanelBuilder,
    text::{Text, TextBuilder, TextMessage},
    utils::make_simple_tooltip,
    widget::{WidgetBuilder, WidgetMessage},
};
use fyroxed_base::Editor;

/// The colour of whatever is wrong. It can be read in the dark style and in the light one.
pub const ALARM: Color = Color::opaque(255, 140, 120);

const LONG_LIST: &str = "Knockabout long list";

pub fn ui(editor: &mut Editor) -> &mut UserInterface {
    editor.engine.user_interfaces.first_mut()
}

pub fn spaced() -> WidgetBuilder {
    WidgetBuilder::new().with_margin(Thickness::uniform(2.0))
}

pub fn label(ctx: &mut BuildContext, text: &str) -> Handle<Text> {
    TextBuilder::new(spaced())
        .with_text(text)
        .with_wrap(WrapMode::Word)
        .build(ctx)
}

/// A text in the colour of a warning, which takes no room until [`say`] gives it something.
pub fn warning(ctx: &mut BuildContext) -> Handle<Text> {
    let widget = spaced()
        .with_visibility(false)
        .with_foreground(Brush::Solid(ALARM).into());
    TextBuilder::new(widget)
        .with_wrap(WrapMode::Word)
        .build(ctx)
}

/// Sets a text, and hides it if it is empty.
pub fn say(ui: &UserInterface, widget: Handle<Text>, text: impl Into<String>) {
    let text = text.into();
    ui.send(widget, WidgetMessage::Visibility(!text.is_empty()));
    ui.send(widget, TextMessage::Text(text));
}

/// A widget with its name on its left. The name has the tooltip.
pub fn named(
    ctx: &mut BuildContext,
    name: &str,
    tip: &str,
    widget: Handle<UiNode>,
) -> Handle<UiNode> {
    let name = TextBuilder::new(
        WidgetBuilder::new()
            .with_margin(Thickness {
                left: 6.0,
                top: 3.0,
                ..Thickness::zero()
            })
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_tooltip(make_simple_tooltip(ctx, tip)),
    )
    .with_text(name)
    .build(ctx);
    ctx[widget].set_column(1);
    GridBuilder::new(WidgetBuilder::new().with_child(name).with_child(widget))
        .add_row(Row::auto())
        .add_columns(vec![Column::strict(76.0), Column::stretch()])
        .build(ctx)
        .to_base()
}

/// Gives a long list a width as it opens. With none, its scroll bar would lie outside it.
pub fn fit_long_list(message: &UiMessage, ui: &UserInterface) {
    if let Some(DropdownListMessage::Open) = message.data()
        && let Ok(list) = ui.try_get_of_type::<DropdownList>(message.destination())
        && list.name() == LONG_LIST
    {
        ui.send(
            *list.list_view,
            WidgetMessage::Width(list.actual_local_size().x.max(240.0)),
        );
    }
}

/// A drop-down list that scrolls if it is long.
pub fn dropdown(
    ctx: &mut BuildContext,
    items: Vec<Handle<UiNode>>,
    chosen: Option<usize>,
) -> Handle<DropdownList> {
    let is_long = items.len() > 16;
    let list = DropdownListBuilder::new(WidgetBuilder::new().with_height(24.0))
        .with_items(items)
        .with_opt_selected(chosen)
        .with_close_on_selection(true)
        .build(ctx);
    if is_long {
        // With only a greatest height it would be cut off, and get no scroll bar.
        let view = *ctx[list].list_view;
        ctx[view].set_height(300.0);
        ctx[list].set_name(LONG_LIST);
    }
    list
}

pub fn button(ctx: &mut BuildContext, text: &str, tip: &str) -> Handle<Button> {
    let widget = spaced()
        .with_height(24.0)
        .with_tooltip(make_simple_tooltip(ctx, tip));
    ButtonBuilder::new(widget).with_text(text).build(ctx)
}

pub fn clicked(message: &UiMessage, button: Handle<Button>) -> bool {
    matches!(message.data_from(button), Some(ButtonMessage::Click))
}

/// Widgets side by side, in equal columns.
pub fn row(ctx: &mut BuildContext, cells: &[Handle<UiNode>]) -> Handle<UiNode> {
    for (column, &cell) in cells.iter().enumerate() {
        ctx[cell].set_column(column);
    }
    GridBuilder::new(WidgetBuilder::new().with_children(cells.iter().copied()))
        .add_row(Row::auto())
        .add_columns(vec![Column::stretch(); cells.len()])
        .build(ctx)
        .to_base()
}

pub fn column(ctx: &mut BuildContext, cells: &[Handle<UiNode>]) -> Handle<UiNode> {
    StackPanelBuilder::new(WidgetBuilder::new().with_children(cells.iter().copied()))
        .with_orientation(Orientation::Vertical)
        .build(ctx)
        .to_base()
}

pub fn scrolling(ctx: &mut BuildContext, content: Handle<UiNode>) -> Handle<UiNode> {
    ScrollViewerBuilder::new(WidgetBuilder::new())
        .with_content(content)
        .build(ctx)
        .to_base()
}

/// `head` at its own height, and `body` in the rest.
pub fn head_and_body(
    ctx: &mut BuildContext,
    head: Handle<UiNode>,
    body: Handle<UiNode>,
) -> Handle<UiNode> {
    ctx[body].set_row(1);
    GridBuilder::new(WidgetBuilder::new().with_children([head, body]))
        .add_rows(vec![Row::auto(), Row::stretch()])
        .add_column(Column::stretch())
        .build(ctx)
        .to_base()
}

/// `foot` at its own height, and `body` in the rest.
pub fn body_and_foot(
    ctx: &mut BuildContext,
    body: Handle<UiNode>,
    foot: Handle<UiNode>,
) -> Handle<UiNode> {
    ctx[foot].set_row(1);
    GridBuilder::new(WidgetBuilder::new().with_children([body, foot]))
        .add_rows(vec![Row::stretch(), Row::auto()])
        .add_column(Column::stretch())
        .build(ctx)
        .to_base()
}

/// Shows or hides a widget, if that changes it.
pub fn show(ui: &UserInterface, widget: Handle<UiNode>, is_shown: bool) {
    if ui[widget].visibility() != is_shown {
        ui.send(widget, WidgetMessage::Visibility(is_shown));
    }
}

/// A box to tick, with its text.
pub struct Tick {
    pub widget: Handle<CheckBox>,
    pub is_on: bool,
}

impl Tick {
    pub fn new(ctx: &mut BuildContext, text: &str, tip: &str, is_on: bool) -> Self {
        let text = TextBuilder::new(spaced()).with_text(text).build(ctx);
        let widget = spaced()
            .with_vertical_alignment(VerticalAlignment::Center)
            .with_tooltip(make_simple_tooltip(ctx, tip));
        let widget = CheckBoxBuilder::new(widget).with_content(text);
        Self {
            widget: widget.checked(Some(is_on)).build(ctx),
            is_on,
        }
    }

    /// True if the user has changed it.
    pub fn handle(&mut self, message: &UiMessage) -> bool {
        match message.data_from(self.widget) {
            Some(&CheckBoxMessage::Check(Some(is_on))) => {
                std::mem::replace(&mut self.is_on, is_on) != is_on
            }
            _ => false,
        }
    }
}
