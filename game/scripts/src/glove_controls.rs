//! From keys and the mouse to the intents of a glove and its pearls.

use crate::{
    aim_pearl,
    button::{Button, Held, loses_focus},
};
use fyrox::{
    event::{ElementState, Event, MouseScrollDelta, WindowEvent},
    gui::message::KeyCode,
};
use knockabout_support::prelude::*;
use whalium::{Glove, GloveIntent, Pearl, PearlIntent, PearlKind, PearlState};

/// A touchpad scrolls this many pixels for a notch of the wheel.
const NOTCH: f32 = 50.0;

/// Steers a Glove, and the pearls under its wearer, by keys and the mouse. Put it on the glove's node.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "6c1d8e37-4b92-4f5a-9d60-2e7a3c5b8f10")]
#[visit(optional)]
pub struct GloveControls {
    /// Hold it to pull in the prop that is aimed at.
    pub pull: InheritableVariable<Button>,
    /// Hold it to charge, and let go to throw. With an empty hand it pushes.
    pub throw: InheritableVariable<Button>,
    /// Lets go of what is held.
    pub drop: InheritableVariable<Button>,
    /// Hold it to turn what is held.
    pub turn: InheritableVariable<Button>,
    /// Throws the pulling pearl, or recalls it.
    pub pulling_pearl: InheritableVariable<Button>,
    /// Throws the pushing pearl, or recalls it.
    pub pushing_pearl: InheritableVariable<Button>,
    /// How fast a held prop turns, in degrees per second.
    #[reflect(min_value = -3600.0, max_value = 3600.0, step = 10.0)]
    pub turn_speed: InheritableVariable<f32>,
    /// How far a notch of the wheel moves a held prop, in metres. At 0 the wheel is left alone.
    #[reflect(min_value = -10.0, max_value = 10.0, step = 0.1)]
    pub wheel_reach: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    held: Transient<Held>,
}

impl Default for GloveControls {
    fn default() -> Self {
        let key = |key| Button::from(key).into();
        Self {
            pull: Button::RightMouse.into(),
            throw: Button::LeftMouse.into(),
            drop: key(KeyCode::KeyF),
            turn: key(KeyCode::KeyR),
            pulling_pearl: key(KeyCode::KeyQ),
            pushing_pearl: key(KeyCode::KeyE),
            turn_speed: 100.0.into(),
            wheel_reach: 0.3.into(),
            held: Transient::default(),
        }
    }
}

/// What is wrong with a node for the script, with the fix.
pub fn fault(node: &Node) -> Option<&'static str> {
    let fault = "its node has no Glove script; add one, or move this to the glove's node";
    (!node.has_script::<Glove>()).then_some(fault)
}

/// Throws the wearer's pearls of a kind where the glove on `node` points, or recalls them.
fn toggle_pearls(graph: &mut Graph, node: Handle<Node>, kind: PearlKind) {
    let glove = graph.try_get_script_of::<Glove>(node).ok();
    let wearer = glove.and_then(|glove| glove.wearer(graph, node));
    let owner = wearer.map_or(node, Handle::to_base);
    for pearl in graph.traverse_handle_iter(owner).collect::<Vec<_>>() {
        let script = graph[pearl].try_get_script::<Pearl>();
        let intents = match script.filter(|own| *own.kind == kind).map(Pearl::state) {
            Some(PearlState::Stowed) => {
                let way = aim_pearl(graph, owner, node, pearl);
                vec![PearlIntent::Throw(way), PearlIntent::Activate]
            }
            Some(_) => vec![PearlIntent::Recall],
            None => continue,
        };
        if let Some(script) = graph[pearl].try_get_script_mut::<Pearl>() {
            intents.into_iter().for_each(|intent| script.send(intent));
        }
    }
}

impl GloveControls {
    fn intent(&self, glove: &Glove, button: &Button, state: ElementState) -> Option<GloveIntent> {
        let is_holding = glove.held().next().is_some();
        Some(match state {
            ElementState::Pressed if *button == *self.pull => GloveIntent::StartPull,
            ElementState::Released if *button == *self.pull => GloveIntent::StopPull,
            ElementState::Pressed if *button == *self.throw && is_holding => {
                GloveIntent::StartCharge
            }
            ElementState::Pressed if *button == *self.throw => GloveIntent::Push,
            ElementState::Released if *button == *self.throw => GloveIntent::Throw,
            ElementState::Pressed if *button == *self.drop => GloveIntent::Drop,
            _ => return None,
        })
    }

    fn reach(&self, event: &Event<()>) -> Option<GloveIntent> {
        let Event::WindowEvent {
            event: WindowEvent::MouseWheel { delta, .. },
            ..
        } = event
        else {
            return None;
        };
        let notches = match delta {
            MouseScrollDelta::LineDelta(_, notches) => *notches,
            MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / NOTCH,
        };
        Some(GloveIntent::Reach(
            notches * ranges::clamped(self, |s| &s.wheel_reach),
        ))
    }
}

impl ScriptTrait for GloveControls {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if let Some(fault) = fault(&ctx.scene.graph[ctx.handle]) {
            script::report("GloveControls", &ctx.scene.graph, ctx.handle, fault);
        }
        Ok(())
    }

    fn on_os_event(&mut self, event: &Event<()>, ctx: &mut ScriptContext) -> GameResult {
        let (graph, change) = (&mut ctx.scene.graph, self.held.follow(event));
        let Ok(glove) = graph.try_get_script_of_mut::<Glove>(ctx.handle) else {
            return Ok(());
        };
        if loses_focus(event) {
            glove.send(GloveIntent::StopPull);
            glove.send(GloveIntent::CancelCharge);
        }
        let pressed = change
            .as_ref()
            .and_then(|(button, state)| self.intent(glove, button, *state));
        if let Some(intent) = pressed.or_else(|| self.reach(event)) {
            glove.send(intent);
        }
        for (button, kind) in [
            (&self.pulling_pearl, PearlKind::Pull),
            (&self.pushing_pearl, PearlKind::Push),
        ] {
            if change
                .as_ref()
                .is_some_and(|change| change.0 == **button && change.1.is_pressed())
            {
                toggle_pearls(graph, ctx.handle, kind);
            }
        }
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        if self.held.has(&self.turn)
            && let Ok(glove) = ctx.scene.graph.try_get_script_of_mut::<Glove>(ctx.handle)
        {
            let angle = ranges::clamped(self, |s| &s.turn_speed).to_radians() * ctx.dt;
            glove.send(GloveIntent::Turn(Quat::new(Vec3::y() * angle)));
        }
        Ok(())
    }
}
