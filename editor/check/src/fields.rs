//! Walks the fields of any reflected value.

use fyrox::core::{algebra::Vector3, reflect::prelude::*};
use std::{any::Any, ops::RangeInclusive};

/// Takes a field's path, its value and its allowed range.
pub type Visit<'a> = dyn FnMut(&str, &dyn Any, &RangeInclusive<f64>) + 'a;

/// Calls `visit` for each field. The items of a list and
/// the value of an option have their field's range. Resources are not entered.
pub fn walk(object: &dyn Reflect, visit: &mut Visit) {
    descend(object, "", &(f64::MIN..=f64::MAX), visit);
}

fn descend(object: &dyn Reflect, path: &str, range: &RangeInclusive<f64>, visit: &mut Visit) {
    if object.type_name().contains("Resource<") {
        return;
    }
    let mut is_leaf = false;
    object.as_any(&mut |value| {
        visit(path, value, range);
        is_leaf = value.is::<Vector3<f32>>() || value.is::<String>();
    });
    if is_leaf {
        return;
    }
    object.as_array(&mut |list| {
        let items = list
            .into_iter()
            .flat_map(|list| (0..list.reflect_len()).filter_map(|at| list.reflect_index(at)));
        for (index, item) in items.enumerate() {
            descend(item, &format!("{path}[{index}]"), range, visit);
        }
    });
    object.fields_ref(&mut |fields| {
        for field in fields {
            let low = field.min_value.unwrap_or(*range.start());
            let high = field.max_value.unwrap_or(*range.end());
            let dot = if path.is_empty() { "" } else { "." };
            let path = format!("{path}{dot}{}", field.name);
            descend(
                field.value.field_value_as_reflect(),
                &path,
                &(low..=high),
                visit,
            );
        }
    });
}

/// Whether a field with no limit on that side may be infinite.
#[derive(Clone, Copy, PartialEq)]
pub enum Infinity {
    /// As in a game's own scripts, where it may stand for "never".
    Allowed,
    /// As in ours.
    Refused,
}

/// A phrase for each number that is outside its field's range, or is no number.
pub fn out_of_range(object: &dyn Reflect, infinity: Infinity) -> Vec<String> {
    let mut faults = Vec::new();
    walk(object, &mut |path, value, range| {
        let numbers = (value.downcast_ref::<f32>().map(|&number| vec![number]))
            .or_else(|| Some(vec![*value.downcast_ref::<u32>()? as f32]))
            .or_else(|| Some(value.downcast_ref::<Vector3<f32>>()?.as_slice().to_vec()));
        let (low, high) = (*range.start() as f32, *range.end() as f32);
        let is_bad = |number: &f32| {
            !(low..=high).contains(number)
                || (number.is_infinite() && infinity == Infinity::Refused)
        };
        if let Some(number) = numbers.into_iter().flatten().find(is_bad) {
            let fix = match (low.is_finite(), high.is_finite()) {
                (true, true) => format!("a number from {low} to {high}"),
                (true, false) => format!("a number of at least {low}"),
                (false, true) => format!("a number of at most {high}"),
                (false, false) => "a finite number".to_owned(),
            };
            let field = path
                .split('.')
                .filter(|part| !part.contains('@'))
                .collect::<Vec<_>>();
            faults.push(format!("`{}` is {number}; use {fix}", field.join(".")));
        }
    });
    faults
}
