//! The picture of the preview: a lit grid, and a camera that orbits.

use super::lens::{FIELD_OF_VIEW, Lens};
use crate::widgets::sketch::{Pixel, Sketch};
use fyrox::{
    core::{algebra::Vector2, color::Color, pool::Handle},
    engine::Engine,
    material::shader::ShaderResource,
    resource::texture::{TextureResource, TextureResourceExtension},
    scene::{
        Scene,
        base::BaseBuilder,
        camera::{Camera, CameraBuilder, Exposure, PerspectiveProjection, Projection},
        debug::Line,
        light::{BaseLightBuilder, directional::DirectionalLightBuilder},
    },
};
use fyrox_ui::{
    UiNode,
    grid::{Column, GridBuilder, Row},
    image::{Image, ImageBuilder, ImageMessage},
    widget::WidgetBuilder,
};
use knockabout_support::scene::space::{self, Pose, Quat, Vec3};

/// The camera starts before the character and a little to one side, in radians.
pub const FIRST_YAW: f32 = 3.5;

pub struct View {
    pub scene: Handle<Scene>,
    /// Holds the image, and the sketch over it.
    pub widget: Handle<UiNode>,
    pub image: Handle<Image>,
    pub tint: Option<ShaderResource>,
    pub sketch: Handle<Sketch>,
    camera: Handle<Camera>,
    /// Yaw and pitch, in radians.
    angles: Vector2<f32>,
    /// The camera's distance, as a share of the one that shows the whole character.
    distance: f32,
    /// The same for the kind of picture that is not shown: the still one, or the running one.
    other_distance: f32,
    is_still: bool,
    /// What it looks at.
    target: Vec3,
    pose: Pose,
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
        let camera = CameraBuilder::new(BaseBuilder::new().with_name("Knockabout preview"))
            .with_projection(Projection::Perspective(PerspectiveProjection {
                fov: FIELD_OF_VIEW,
                ..Default::default()
            }))
            .with_exposure(Exposure::Manual(1.0))
            .build(graph);
        let light = DirectionalLightBuilder::new(BaseLightBuilder::new(
            BaseBuilder::new().with_cast_shadows(false),
        ))
        .build(graph);
        graph[light].set_rotation(Quat::from_scaled_axis(Vec3::x() * 0.8));
        let ctx = &mut engine.user_interfaces.first_mut().build_ctx();
        let image = ImageBuilder::new(WidgetBuilder::new())
            .with_flip(true)
            .with_keep_aspect_ratio(false)
            .with_sync_with_texture_size(false)
            .build(ctx);
        let sketch = Sketch::build(ctx);
        let widget = GridBuilder::new(
            crate::widgets::spaced()
                .with_child(image)
                .with_child(sketch),
        )
        .add_row(Row::stretch())
        .add_column(Column::stretch())
        .build(ctx);
        Self {
            scene: engine.scenes.add(scene),
            widget: widget.to_base(),
            tint: super::tint::shader(),
            sketch,
            image,
            camera,
            angles: Vector2::new(FIRST_YAW, 0.15),
            distance: 1.0,
            other_distance: 1.0,
            is_still: true,
            target: Vec3::zeros(),
            pose: Pose::identity(),
            size: Vector2::zeros(),
        }
    }

    /// Turns the camera by a move of the mouse, in pixels.
    pub fn orbit(&mut self, moved: Vector2<f32>) {
        self.angles.x -= moved.x * 0.01;
        self.angles.y = (self.angles.y + moved.y * 0.01).clamp(-1.2, 1.5);
    }

    /// Moves the camera by a turn of the wheel.
    pub fn zoom(&mut self, amount: f32) {
        self.distance = (self.distance * (1.0 - 0.15 * amount.signum())).clamp(0.12, 10.0);
    }

    /// Each kind of picture has its own zoom, so that a close look at a limb does not hide a fall.
    pub fn set_still(&mut self, is_still: bool) {
        if std::mem::replace(&mut self.is_still, is_still) != is_still {
            std::mem::swap(&mut self.distance, &mut self.other_distance);
        }
    }

    pub fn rotation(&self) -> Quat {
        Quat::from_scaled_axis(Vec3::y() * self.angles.x)
            * Quat::from_scaled_axis(Vec3::x() * self.angles.y)
    }

    /// Its camera, in a world that `to_picture` takes to the picture's.
    pub fn lens(&self, to_picture: &Pose) -> Lens {
        Lens::new(to_picture.inv_mul(&self.pose), self.size)
    }

    /// Frames a space `room` metres wide and high about `middle`. As it zooms in, it looks more at `focus`.
    /// With `holds_still` it keeps looking where it does, as it must during a drag.
    pub fn update(
        &mut self,
        engine: &mut Engine,
        (middle, room): (Vec3, Pixel),
        focus: Option<Vec3>,
        holds_still: bool,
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
        if !holds_still {
            self.target = middle.lerp(
                &focus.unwrap_or(middle),
                (1.8 * (1.0 - self.distance)).clamp(0.0, 1.0),
            );
        }
        // The field of view is upright, so a narrow picture must stand back to fit the sides.
        let (height, mut lines) = (room.y, Vec::new());
        let distance = self.distance * 0.62 * height.max(room.x * size.y / size.x)
            / (FIELD_OF_VIEW / 2.0).tan();
        self.pose = space::pose(
            self.target - self.rotation() * Vec3::z() * distance,
            self.rotation(),
        );
        space::place(&mut scene.graph, self.camera.to_base(), &self.pose);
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
