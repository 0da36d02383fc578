//! Gives what was just added to a file values that work. The Inspector adds a type's default, which
//! names no bone and is out of order in a sorted list.

use super::file::Tunable;
use fyrox::core::reflect::prelude::*;
use hit_react::{Curve, Profile, shipped};
use knockabout_check::bones;

pub fn settle(now: &mut Tunable, before: &Tunable) {
    let named = bones::named_in(now.reflected());
    if named.len() > bones::named_in(before.clone().reflected()).len() {
        for (path, _) in named.iter().filter(|(_, name)| name.is_empty()) {
            let role = if path.ends_with(".to") {
                "neck"
            } else {
                "head"
            };
            now.reflected()
                .get_resolve_path_mut::<String>(path, &mut |field| {
                    field.into_iter().for_each(|field| role.clone_into(field));
                });
        }
    }
    if let (Tunable::Profile(now), Some(before)) = (now, before.profile()) {
        profile(now, before);
    }
}

fn profile(now: &mut Profile, before: &Profile) {
    let scalars = &mut now.subsequent_impulse_scalars;
    if scalars.len() > before.subsequent_impulse_scalars.len()
        && let [.., last, new] = &mut scalars[..]
        && new.elapsed_time <= last.elapsed_time
    {
        new.elapsed_time = last.elapsed_time + 0.25;
    }
    for (now, before) in [
        (&mut now.blend_in, &before.blend_in),
        (&mut now.blend_out, &before.blend_out),
    ] {
        if let (Curve::Custom(keys), Curve::Custom(old)) = (&mut now.curve, &before.curve)
            && keys.len() > old.len()
            && let Some(new) = keys.last_mut().filter(|new| **new == Default::default())
        {
            // Halfway to the end, where it leaves the curve as it is.
            let last = old.last().copied().unwrap_or_default();
            (new.time, new.value) = (last.time.midpoint(1.0), last.value.midpoint(1.0));
        }
    }
    for (link, usual) in [
        (&mut now.physical_anim_profile, "firm.physanim"),
        (&mut now.constraint_profile, "tight.constraints"),
    ] {
        if let Some(link) = link.as_mut().filter(|link| link.is_empty()) {
            *link = format!("{}/{usual}", shipped::FOLDER);
        }
    }
}
