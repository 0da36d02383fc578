//! The few kinds of widget that the panels are made of, in the editor's own look.

use fyrox::{
    core::{Uuid, algebra::Vector2, color::Color, pool::Handle},
    graph::SceneGraph,
};
use fyrox_ui::{
    BuildContext, Orientation, Thickness, UiNode, UserInterface, VerticalAlignment,
    brush::Brush,
    button::{Button, ButtonBuilder, ButtonMessage},
    dock::DockingManagerMessage,
    dropdown_list::{DropdownList, DropdownListBuilder, DropdownListMessage},
    formatted_text::WrapMode,
    grid::{Column, GridBuilder, Row},
    menu::{MenuItem, MenuItemMessage},
    message::UiMessage,
    scroll_viewer::ScrollViewerBuilder,
    stack_panel::StackPanelBuilder,
    text::{Text, TextBuilder, TextMessage},
    utils::{make_dropdown_list_option, make_simple_tooltip},
    widget::{WidgetBuilder, WidgetMessage},
    window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::{Editor, menu::create_menu_item};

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
        .add_columns(vec![Column::strict(80.0), Column::stretch()])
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

/// Where a window first opens.
#[derive(Clone, Copy)]
pub enum Side {
    /// Under the top of the World Viewer, so that nodes can still be selected.
    Left,
    Middle,
    Right,
}

/// A dockable window, with its item under Utils.
pub struct Dock {
    window: Handle<Window>,
    item: Handle<MenuItem>,
    /// `None` once it has been placed.
    side: Option<Side>,
}

impl Dock {
    /// In pixels. Three fit side by side in 1280.
    const WIDTH: f32 = 420.0;

    pub fn new(editor: &mut Editor, title: &str, side: Side, content: Handle<UiNode>) -> Self {
        let menu = editor.menu.utils_menu.menu;
        let ctx = &mut ui(editor).build_ctx();
        // A saved layout finds the window by its name.
        let widget = WidgetBuilder::new()
            .with_name(title)
            .with_width(Self::WIDTH)
            .with_height(500.0);
        let window = WindowBuilder::new(widget)
            .open(false)
            .with_title(WindowTitle::text(title))
            .with_tab_label(title)
            .with_content(content)
            .build(ctx);
        let item = create_menu_item(title, Uuid::new_v4(), Vec::new(), ctx);
        ui(editor).send(menu, MenuItemMessage::AddItem(item));
        Self {
            window,
            item,
            side: Some(side),
        }
    }

    /// Opens the window if its item was chosen.
    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) {
        if message.destination() == self.item
            && matches!(message.data(), Some(MenuItemMessage::Click))
        {
            self.open(editor);
        }
    }

    pub fn open(&mut self, editor: &mut Editor) {
        let side = self.side.take();
        if self.is_open(editor) {
            return;
        }
        let (manager, root) = (editor.docking_manager, editor.root_grid);
        let ui = ui(editor);
        let alignment = side.map_or(WindowAlignment::None, |side| {
            let screen = ui[root].actual_local_size();
            let room = (screen.x - Self::WIDTH - 8.0).max(0.0);
            let (x, y) = match side {
                Side::Left => (4.0, screen.y * 0.4),
                Side::Middle => ((room - Self::WIDTH).max(0.0), 82.0),
                Side::Right => (room + 4.0, 82.0),
            };
            ui.send(
                self.window,
                WidgetMessage::Height((screen.y - y - 4.0).clamp(300.0, 860.0)),
            );
            WindowAlignment::Position(Vector2::new(x, y.round()))
        });
        ui.send(
            self.window,
            WindowMessage::Open {
                alignment,
                modal: false,
                focus_content: false,
            },
        );
        ui.send(
            manager,
            DockingManagerMessage::AddFloatingWindow(self.window),
        );
    }

    pub fn is_open(&self, editor: &Editor) -> bool {
        editor.engine.user_interfaces.first()[self.window].is_globally_visible()
    }
}

/// A drop-down list of values, each with its text.
pub struct Choice<T> {
    /// Holds the list, which is replaced when its options change.
    pub widget: Handle<UiNode>,
    list: Handle<DropdownList>,
    options: Vec<(String, T)>,
    chosen: usize,
}

impl<T: Clone + PartialEq> Choice<T> {
    /// The first option is chosen.
    pub fn new(ctx: &mut BuildContext, options: &[(&str, T)]) -> Self {
        let options = options
            .iter()
            .map(|(text, value)| ((*text).into(), value.clone()));
        let mut choice = Self {
            widget: StackPanelBuilder::new(spaced()).build(ctx).to_base(),
            list: Handle::NONE,
            options: options.collect(),
            chosen: 0,
        };
        choice.build_list(ctx);
        choice
    }

    fn build_list(&mut self, ctx: &mut BuildContext) {
        let items = self
            .options
            .iter()
            .map(|option| make_dropdown_list_option(ctx, &option.0));
        let items = items.collect();
        let list = dropdown(ctx, items, self.chosen().map(|_| self.chosen));
        let old = std::mem::replace(&mut self.list, list);
        if old.is_some() {
            ctx.inner().send(old, WidgetMessage::Remove);
        }
        ctx.inner().send(list, WidgetMessage::LinkWith(self.widget));
    }

    /// `None` if there are no options.
    pub fn chosen(&self) -> Option<&T> {
        self.options.get(self.chosen).map(|option| &option.1)
    }

    /// The text of what is chosen.
    pub fn text(&self) -> &str {
        self.options.get(self.chosen).map_or("", |option| &option.0)
    }

    /// Replaces the options. The choice stays if it can, or else is the first that is `liked`.
    pub fn offer(
        &mut self,
        ui: &mut UserInterface,
        options: Vec<(String, T)>,
        liked: impl Fn(&str) -> bool,
    ) {
        if options != self.options {
            let kept = options
                .iter()
                .position(|option| Some(&option.1) == self.chosen());
            let liked = options.iter().position(|option| liked(&option.0));
            (self.chosen, self.options) = (kept.or(liked).unwrap_or(0), options);
            self.build_list(&mut ui.build_ctx());
        }
    }

    /// Chooses `value`, if it is an option.
    pub fn choose(&mut self, ui: &mut UserInterface, value: &T) {
        if let Some(index) = self.options.iter().position(|option| option.1 == *value) {
            self.chosen = index;
            self.build_list(&mut ui.build_ctx());
        }
    }

    /// True if the user chose another option.
    pub fn handle(&mut self, message: &UiMessage) -> bool {
        match message.data_from(self.list) {
            Some(&DropdownListMessage::Selection(Some(index))) => {
                std::mem::replace(&mut self.chosen, index) != index
            }
            _ => false,
        }
    }
}

impl<T: Copy> Choice<T> {
    /// What is chosen in a list whose options never change.
    pub fn value(&self) -> T {
        self.options[self.chosen].1
    }
}
