//! The picture in the preview panel: a lit grid, and a camera that orbits.

use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    engine::Engine,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, Exposure},
        debug::Line,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
    },
};
use fyrox_ui::image::{Image, ImageBuilder, ImageMessage};
use knockabout_support::space::{Quat, Vec3};

pub struct View {
    pub scene: Handle<Scene>,
    pub image: Handle<Image>,
    camera: Handle<Camera>,
    /// Yaw and pitch, in radians.
    pub angles: Vector2<f32>,
    /// The camera's distance, in heights of the character.
    pub distance: f32,
    size: Vector2<f32>,
}

impl View {
    pub fn new(engine: &mut Engine) -> Self {
        let mut scene = Scene::new();
        scene.set_skybox(None);
        scene.enabled.set_value_and_mark_modified(false);
        let options = &mut *scene.rendering_options;
        options.render_target = Some(TextureResource::new_render_target(1, 1));
        options.clear_color = Some(Color::opaque(52, 56, 64));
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
        Self {
            scene: engine.scenes.add(scene),
            image,
            camera,
            angles: Vector2::new(3.7, 0.15),
            distance: 1.0,
            size: Vector2::zeros(),
        }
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

    /// Frames a character `height` metres tall, and draws `lines` over the grid.
    pub fn update(&mut self, engine: &mut Engine, height: f32, mut lines: Vec<Line>) {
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
        camera
            .set_position((Vec3::y() * 0.5 - self.rotation() * Vec3::z() * self.distance) * height);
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
