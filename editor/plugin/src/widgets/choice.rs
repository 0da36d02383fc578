//! A drop-down list that holds values.

use super::{dropdown, spaced};
use fyrox::core::pool::Handle;
use fyrox_ui::{
    BuildContext, UiNode, UserInterface,
    dropdown_list::{DropdownList, DropdownListMessage},
    message::UiMessage,
    stack_panel::StackPanelBuilder,
    utils::{make_dropdown_list_option, make_simple_tooltip},
    widget::WidgetMessage,
};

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

    /// For a list with no name beside it.
    pub fn with_tip(self, ctx: &mut BuildContext, tip: &str) -> Self {
        let tip = make_simple_tooltip(ctx, tip);
        ctx[self.widget].set_tooltip(Some(tip));
        self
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
        let index = self.options.iter().position(|option| option.1 == *value);
        if let Some(index) = index.filter(|&index| index != self.chosen) {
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
