//! A custom highlight, made from Whalium's events.

use crate::prelude::*;
use whalium::{EventKind, Highlight, WhaliumEvent};

/// Floats a marker over a prop while it is lit. Put it beside `Whalium`.
#[derive(Clone, Debug, Visit, Reflect, TypeUuidProvider, ComponentProvider)]
#[type_uuid(id = "c47a90d3-1f2b-4e85-b6a9-3d5e8f0a7c09")]
#[visit(optional)]
pub struct Marker {
    /// The marker: a hidden mesh. It spins, and swells while the prop is aimed at.
    pub marker: InheritableVariable<Handle<Node>>,
    /// How high over the prop it floats, in metres.
    #[reflect(min_value = 0.0, max_value = 10.0, step = 0.1)]
    pub height: InheritableVariable<f32>,
    #[reflect(hidden)]
    #[visit(skip)]
    lit: Option<Highlight>,
    #[reflect(hidden)]
    #[visit(skip)]
    size: f32,
}

impl Default for Marker {
    fn default() -> Self {
        Self {
            marker: Default::default(),
            height: 0.7.into(),
            lit: None,
            size: 0.0,
        }
    }
}

impl ScriptTrait for Marker {
    fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
        scripts::stay_subscribed::<WhaliumEvent>(ctx);
        Ok(())
    }

    fn on_update(&mut self, ctx: &mut ScriptContext) -> GameResult {
        let (graph, time) = (&mut ctx.scene.graph, ctx.elapsed_time);
        let wanted = match self.lit {
            Some(Highlight::InRange) => 1.0,
            Some(Highlight::Aimed) => 1.5,
            _ => 0.0,
        };
        self.size += (wanted - self.size) * chase(14.0, ctx.dt);
        show(graph, *self.marker, self.size > 0.05);
        if self.size > 0.05 && graph.is_valid_handle(*self.marker) {
            let lift = Vec3::y() * (*self.height + 0.06 * (3.0 * time).sin());
            let on_its_corner = Quat::from_euler_angles(0.785, 0.0, 0.615);
            let spin = Quat::from_scaled_axis(Vec3::y() * 2.0 * time) * on_its_corner;
            // A marker under a tumbling prop is swung round with it in the coming step.
            let tumble = graph
                .try_get_of_type(ctx.handle)
                .map(RigidBody::ang_vel)
                .unwrap_or_default();
            let back = Quat::from_scaled_axis(-tumble * ctx.dt);
            let pose = space::pose(position_of(graph, ctx.handle) + back * lift, back * spin);
            space::place(graph, *self.marker, &pose);
            graph[*self.marker].set_uniform_scale(self.size);
        }
        Ok(())
    }

    fn on_message(
        &mut self,
        message: &mut dyn ScriptMessagePayload,
        ctx: &mut ScriptMessageContext,
    ) -> GameResult {
        let own = message.downcast_ref::<WhaliumEvent>();
        match own
            .filter(|event| event.node == ctx.handle)
            .map(|event| event.kind)
        {
            Some(EventKind::HighlightOn(lit) | EventKind::HighlightChanged(lit)) => {
                self.lit = Some(lit)
            }
            Some(EventKind::HighlightOff) => self.lit = None,
            _ => {}
        }
        Ok(())
    }
}
