//! The picture in the preview panel: a lit grid, and a camera that orbits.

use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    engine::Engine,
    material::shader::ShaderResource,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, Exposure},
        debug::Line,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
    },
};
use fyrox_ui::{
    HorizontalAlignment, UiNode,
    brush::Brush,
    canvas::CanvasBuilder,
    grid::{Column, GridBuilder, Row},
    image::{Image, ImageBuilder, ImageMessage},
    text::{Text, TextBuilder, TextMessage},
    widget::{WidgetBuilder, WidgetMessage},
};
use knockabout_support::scene::space::{Quat, Vec3};

/// The camera starts before the character and a little to one side, in radians.
pub const FIRST_YAW: f32 = 3.5;
/// The width of a name, in pixels.
const NAME: f32 = 200.0;
const ARROW: Color = Color::opaque(255, 230, 0);

pub struct View {
    pub scene: Handle<Scene>,
    /// Holds the image, and the names over it.
    pub widget: Handle<UiNode>,
    pub image: Handle<Image>,
    pub tint: Option<ShaderResource>,
    /// Over each of two characters, with what it says.
    names: [(Handle<Text>, String); 2],
    camera: Handle<Camera>,
    /// Yaw and pitch, in radians.
    angles: Vector2<f32>,
    /// The camera's distance, in heights of the character.
    distance: f32,
    size: Vector2<f32>,
}

impl View {
    pub fn new(engine: &mut Engine) -> Self {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        scene.enabled.set_value_and_mark_modified(false);
        let options = &mut *scene.rendering_options;
        options.render_target = Some(TextureResource::new_render_target(1, 1));
        options.clear_color = Some(Color::opaque(12, 14, 18));
        options.environment_lighting_source = fyrox::scene::EnvironmentLightingSource::AmbientColor;
        options.ambient_lighting_color = Color::opaque(150, 150, 150);
        let graph = &mut scene.graph;
        let camera = CameraBuilder::new(BaseBuilder::new())
            .with_exposure(Exposure::Manual(1.0))
            .build(graph);
        let light = DirectionalLightBuilder::new(BaseLightBuilder::new(
            BaseBuilder::new().with_cast_shadows(false),
        ))
        .build(graph);
        graph[light].set_rotation(Quat::from_scaled_axis(Vec3::x() * 0.8));
        let ctx = &mut engine.user_interfaces.first_mut().build_ctx();
        let image = ImageBuilder::new(crate::widgets::spaced())
            .with_flip(true)
            .with_keep_aspect_ratio(false)
            .with_sync_with_texture_size(false)
            .build(ctx);
        let names = [(); 2].map(|()| {
            let widget = WidgetBuilder::new()
                .with_width(NAME)
                .with_hit_test_visibility(false)
                .with_foreground(Brush::Solid(Color::WHITE).into());
            let text = TextBuilder::new(widget)
                .with_horizontal_text_alignment(HorizontalAlignment::Center)
                .with_shadow(true);
            (text.build(ctx), String::new())
        });
        let over = WidgetBuilder::new()
            .with_hit_test_visibility(false)
            .with_children(names.iter().map(|name| name.0.to_base()));
        let over = CanvasBuilder::new(over).build(ctx);
        let widget = GridBuilder::new(WidgetBuilder::new().with_child(image).with_child(over))
            .add_row(Row::stretch())
            .add_column(Column::stretch())
            .build(ctx);
        Self {
            scene: engine.scenes.add(scene),
            widget: widget.to_base(),
            tint: super::tint::shader(),
            names,
            image,
            camera,
            angles: Vector2::new(FIRST_YAW, 0.15),
            distance: 1.0,
            size: Vector2::zeros(),
        }
    }

    /// Turns the camera by a move of the mouse, in pixels.
    pub fn orbit(&mut self, moved: Vector2<f32>) {
        self.angles.x -= moved.x * 0.01;
        self.angles.y = (self.angles.y + moved.y * 0.01).clamp(-0.3, 1.5);
    }

    /// Moves the camera by a turn of the wheel.
    pub fn zoom(&mut self, amount: f32) {
        self.distance = (self.distance * (1.0 - 0.1 * amount.signum())).clamp(0.3, 10.0);
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_scaled_axis(Vec3::y() * self.angles.x)
            * Quat::from_scaled_axis(Vec3::x() * self.angles.y)
    }

    /// The origin and direction of the ray through a point of the screen.
    pub fn ray(&self, engine: &Engine, screen: Vector2<f32>) -> (Vec3, Vec3) {
        let pixel = engine.user_interfaces.first()[self.image].screen_to_local(screen);
        let ray = engine.scenes[self.scene].graph[self.camera].make_ray(pixel, self.size);
        (ray.origin, ray.dir.normalize())
    }

    /// Frames characters `height` metres tall. Each arrow is a point with a velocity, and each name
    /// has the place of its character.
    pub fn update(
        &mut self,
        engine: &mut Engine,
        height: f32,
        arrows: &[(Vec3, Vec3)],
        names: &[(Vec3, String)],
    ) {
        let (ui, scene) = (
            engine.user_interfaces.first(),
            &mut engine.scenes[self.scene],
        );
        let size = ui[self.image].actual_local_size().map(|side| side.max(8.0));
        if std::mem::replace(&mut self.size, size) != size {
            let target = TextureResource::new_render_target(size.x as u32, size.y as u32);
            scene.rendering_options.render_target = Some(target.clone());
            ui.send(self.image, ImageMessage::Texture(Some(target)));
        }
        let camera = &mut scene.graph[self.camera];
        camera.set_rotation(self.rotation());
        // The field of view is upright, so a narrow panel must stand back to fit the sides.
        let wide = names.len().max(1) as f32 * 0.55 * size.y / size.x;
        let distance = self.distance * wide.max(0.9);
        camera.set_position((Vec3::y() * 0.5 - self.rotation() * Vec3::z() * distance) * height);
        for (index, (widget, said)) in self.names.iter_mut().enumerate() {
            let name = names.get(index).filter(|_| names.len() > 1);
            let text = name.map_or("", |name| &name.1);
            if text != said {
                text.clone_into(said);
                ui.send(*widget, TextMessage::Text(said.clone()));
            }
            if let Some(at) =
                name.and_then(|name| camera.project(name.0 + Vec3::y() * height * 1.03, size))
            {
                ui.send(
                    *widget,
                    WidgetMessage::DesiredPosition(at - Vector2::new(NAME / 2.0, 10.0)),
                );
            }
        }
        let mut lines = Vec::new();
        for &(point, velocity) in arrows {
            let shaft = (velocity * 0.06).cap_magnitude(1.0) * height;
            let barb = shaft.cross(&(self.rotation() * Vec3::z())) * 0.12;
            for tail in [shaft, shaft * 0.25 + barb, shaft * 0.25 - barb] {
                lines.push(Line {
                    begin: point - tail,
                    end: point,
                    color: ARROW,
                });
            }
        }
        for step in (-5..=5_i8).map(f32::from) {
            for (across, along) in [(Vec3::x(), Vec3::z()), (Vec3::z(), Vec3::x())] {
                let end = |side: f32| (across * step + along * 5.0 * side) * height / 3.0;
                lines.push(Line {
                    begin: end(-1.0),
                    end: end(1.0),
                    color: Color::opaque(110, 115, 125),
                });
            }
        }
        scene.drawing_context.lines = lines;
    }
}
