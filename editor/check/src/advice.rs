//! What a profile really does, and the settings that are valid but work against each other.

use hit_react::Profile;

/// How many parts a reaction is cut into.
const SAMPLES: usize = 240;

/// A bone's weight through one reaction and as long again: the time in seconds, and the weight.
pub fn chased(profile: &Profile) -> impl Iterator<Item = (f32, f32)> + '_ {
    let dt = profile.total_time() / SAMPLES as f32;
    let share = 1.0 - (-profile.bone_blend_rate * dt).exp();
    (1..=2 * SAMPLES).scan(0.0, move |weight, step| {
        *weight += (profile.target_weight((step as f32 - 0.5) * dt) - *weight) * share;
        Some((step as f32 * dt, *weight))
    })
}

/// The greatest weight that a bone reaches.
pub fn peak(profile: &Profile) -> f32 {
    chased(profile).map(|sample| sample.1).fold(0.0, f32::max)
}

/// Each field that deserves a warning, with a phrase that follows its name.
pub fn warnings(profile: &Profile) -> Vec<(&'static str, String)> {
    let mut warnings = Vec::new();
    let (peak, asked) = (peak(profile), profile.max_blend_weight);
    if peak < asked / 2.0 {
        let fault = format!(
            "is so low that the weight reaches {peak:.2} of the {asked} asked for; raise it, or hold for longer"
        );
        warnings.push(("bone_blend_rate", fault));
    }
    let scalars = &profile.subsequent_impulse_scalars;
    if let Some(hidden) = scalars
        .iter()
        .rfind(|scalar| scalar.elapsed_time <= profile.cooldown)
    {
        let fault = format!(
            "outlasts the repeat scalar at {} s, which then never applies; shorten it",
            hidden.elapsed_time
        );
        warnings.push(("cooldown", fault));
    }
    let remaps = &profile.remap_simulated_bones;
    let same = |a: &str, b: &str| a.trim().eq_ignore_ascii_case(b.trim());
    let looping = remaps.iter().find(|first| {
        let chain = std::iter::successors(Some(*first), |last| {
            remaps.iter().find(|next| same(&next.from, &last.to))
        });
        chain
            .take(remaps.len())
            .any(|remap| same(&remap.to, &first.from))
    });
    if let Some(remap) = looping {
        let fault = format!(
            "loops back to \"{}\"; only one step is followed, so remove an entry",
            remap.from
        );
        warnings.push(("remap_simulated_bones", fault));
    }
    warnings
}
