//! Applies the settings to the window, the renderer and a scene.

use crate::{
    Player,
    effects::Effects,
    playthrough::Playthrough,
    prelude::*,
    store::{Quality, Settings},
};
use fyrox::{
    engine::InitializedGraphicsContext,
    renderer::QualitySettings,
    scene::camera::{Camera, Projection},
    window::Fullscreen,
};

fn quality(quality: Quality) -> QualitySettings {
    let mut settings = match quality {
        Quality::Low => QualitySettings::low(),
        Quality::Medium => QualitySettings::medium(),
        _ => QualitySettings::high(),
    };
    settings.csm_settings.enabled = quality != Quality::Low;
    settings.hdr_settings.bloom_settings.use_bloom = quality == Quality::High;
    // The art has no use for these, and they cost the most.
    QualitySettings {
        use_ssao: false,
        use_parallax_mapping: false,
        light_scatter_enabled: false,
        ..settings
    }
}

pub fn apply_to_window(
    settings: &Settings,
    graphics: &mut InitializedGraphicsContext,
) -> GameResult {
    if graphics.window.fullscreen().is_some() != settings.full_screen {
        graphics
            .window
            .set_fullscreen(settings.full_screen.then_some(Fullscreen::Borderless(None)));
    }
    let quality = quality(settings.quality);
    if graphics.renderer.get_quality_settings() != quality {
        graphics.renderer.set_quality_settings(&quality)?;
    }
    Ok(())
}

pub fn apply_to_scene(settings: &Settings, graph: &mut Graph, playthrough: &Playthrough) {
    if let Ok(effects) = graph.try_get_script_of_mut::<Effects>(playthrough.progress) {
        effects.follow(settings);
    }
    // Loudness is heard on a curve.
    graph
        .sound_context
        .state()
        .bus_graph_mut()
        .primary_bus_mut()
        .set_gain(settings.volume.powi(2));
    let camera = graph
        .try_get_script_of::<Player>(playthrough.player)
        .map(|player| *player.camera);
    if let Ok(camera) = graph.try_get_mut_of_type::<Camera>(camera.unwrap_or_default())
        && let Projection::Perspective(projection) = camera.projection_mut()
    {
        projection.fov = settings.field_of_view.to_radians();
    }
}
