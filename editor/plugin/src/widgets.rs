//! The few kinds of widget that the panels are made of, in the editor's own look.

use fyrox::core::{Uuid, algebra::Vector2, log::Log, pool::Handle, reflect::Reflect};
use fyrox_ui::{
    BuildContext, Orientation, Thickness, UiNode, UserInterface,
    button::{Button, ButtonBuilder, ButtonMessage},
    dock::DockingManagerMessage,
    dropdown_list::{DropdownList, DropdownListBuilder, DropdownListMessage},
    formatted_text::WrapMode,
    grid::{Column, GridBuilder, Row},
    inspector::{
        Inspector, InspectorBuilder, InspectorContext, InspectorContextArgs, InspectorMessage,
        PropertyAction,
    },
    menu::{MenuItem, MenuItemMessage},
    message::UiMessage,
    scroll_viewer::ScrollViewerBuilder,
    stack_panel::StackPanelBuilder,
    text::{Text, TextBuilder},
    utils::{make_dropdown_list_option, make_simple_tooltip},
    widget::WidgetBuilder,
    window::{Window, WindowAlignment, WindowBuilder, WindowMessage, WindowTitle},
};
use fyroxed_base::{Editor, menu::create_menu_item};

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

/// A dockable window, with its item under Utils.
pub struct Dock {
    window: Handle<Window>,
    item: Handle<MenuItem>,
    /// Where it first opens, in pixels.
    corner: Option<Vector2<f32>>,
}

impl Dock {
    pub fn new(
        editor: &mut Editor,
        title: &str,
        [x, y, width, height]: [f32; 4],
        content: Handle<UiNode>,
    ) -> Self {
        let menu = editor.menu.utils_menu.menu;
        let ctx = &mut ui(editor).build_ctx();
        // A saved layout finds the window by its name.
        let window = WindowBuilder::new(
            WidgetBuilder::new()
                .with_name(title)
                .with_width(width)
                .with_height(height),
        )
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
            corner: Some(Vector2::new(x, y)),
        }
    }

    /// Opens the window if its item was chosen, and says so.
    pub fn handle(&mut self, message: &UiMessage, editor: &mut Editor) -> bool {
        let chosen = message.destination() == self.item
            && matches!(message.data(), Some(MenuItemMessage::Click));
        if chosen {
            let (manager, ui) = (editor.docking_manager, ui(editor));
            let alignment = self
                .corner
                .take()
                .map_or(WindowAlignment::None, WindowAlignment::Position);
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
        chosen
    }

    pub fn is_open(&self, editor: &Editor) -> bool {
        editor.engine.user_interfaces.first()[self.window].is_globally_visible()
    }
}

/// A drop-down list of texts.
pub struct Choice {
    pub widget: Handle<DropdownList>,
    options: Vec<String>,
    chosen: Option<usize>,
}

impl Choice {
    pub fn new(ctx: &mut BuildContext, options: Vec<String>, chosen: Option<usize>) -> Self {
        let items = options
            .iter()
            .map(|text| make_dropdown_list_option(ctx, text))
            .collect();
        let widget = DropdownListBuilder::new(spaced().with_height(24.0))
            .with_items(items)
            .with_opt_selected(chosen)
            .with_close_on_selection(true)
            .build(ctx);
        Self {
            widget,
            options,
            chosen,
        }
    }

    pub fn beside(&self, ctx: &mut BuildContext, name: &str) -> Handle<UiNode> {
        let name: Handle<UiNode> = label(ctx, name).to_base();
        ctx[name].set_vertical_alignment(fyrox_ui::VerticalAlignment::Center);
        row(ctx, &[name, self.widget.to_base()])
    }

    pub fn chosen(&self) -> Option<&str> {
        self.options.get(self.chosen?).map(String::as_str)
    }

    /// Replaces the options. The choice stays if it can, or else is the first that is `preferred`.
    pub fn offer(&mut self, ui: &mut UserInterface, options: Vec<String>, preferred: &str) {
        let kept = options
            .iter()
            .position(|option| Some(option.as_str()) == self.chosen());
        let liked = || {
            options
                .iter()
                .position(|option| option.to_lowercase().contains(preferred))
        };
        self.chosen = kept.or_else(liked).or((!options.is_empty()).then_some(0));
        let items = options
            .iter()
            .map(|text| make_dropdown_list_option(&mut ui.build_ctx(), text))
            .collect();
        ui.send_sync(self.widget, DropdownListMessage::Selection(None));
        ui.send_sync(self.widget, DropdownListMessage::Items(items));
        ui.send_sync(self.widget, DropdownListMessage::Selection(self.chosen));
        self.options = options;
    }

    /// True if the user chose another option.
    pub fn handle(&mut self, message: &UiMessage) -> bool {
        match message.data_from(self.widget) {
            Some(&DropdownListMessage::Selection(Some(index))) => {
                self.chosen.replace(index) != Some(index)
            }
            _ => false,
        }
    }
}

/// The editor's own Inspector, for a value of ours. Unlike the stock one, it stays live during Play.
pub struct Form(pub Handle<Inspector>);

impl Form {
    pub fn new(editor: &mut Editor, object: &dyn Reflect) -> Self {
        let form = Self(InspectorBuilder::new(spaced()).build(&mut ui(editor).build_ctx()));
        form.rebuild(editor, object);
        form
    }

    pub fn rebuild(&self, editor: &mut Editor, object: &dyn Reflect) {
        let definition_container = editor.property_editors.clone();
        let context = InspectorContext::from_object(InspectorContextArgs {
            object,
            ctx: &mut ui(editor).build_ctx(),
            definition_container,
            environment: None,
            layer_index: 0,
            generate_property_string_values: false,
            filter: Default::default(),
            name_column_width: 180.0,
            base_path: String::new(),
            has_parent_object: false,
        });
        ui(editor).send(self.0, InspectorMessage::Context(context));
    }

    /// Shows new values, keeping the focus and what is unfolded if it can.
    pub fn show(&self, editor: &mut Editor, object: &dyn Reflect) {
        let context = ui(editor)[self.0].context().clone();
        if context
            .sync(
                object,
                ui(editor),
                0,
                false,
                Default::default(),
                String::new(),
            )
            .is_err()
        {
            self.rebuild(editor, object);
        }
    }

    /// Applies the user's edit to `object`. True if there was one.
    pub fn handle(&self, message: &UiMessage, object: &mut dyn Reflect) -> bool {
        let Some(InspectorMessage::PropertyChanged(edit)) = message.data_from(self.0) else {
            return false;
        };
        PropertyAction::from_field_action(&edit.action).apply(
            &edit.path(),
            object,
            &mut |result| Log::verify(result),
        );
        true
    }
}
