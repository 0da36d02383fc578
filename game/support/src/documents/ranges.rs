//! The range of a number stands once, in its field's `#[reflect(min_value, max_value)]`. The
//! Inspector, the check of a file or a scene, and the running script all take it from there.

use super::Problem;
use fyrox::core::{algebra::Vector3, reflect::prelude::*};
use std::{any::Any, fmt, ops::RangeInclusive, ptr};

const UNLIMITED: RangeInclusive<f32> = f32::NEG_INFINITY..=f32::INFINITY;

fn declared(field: &FieldRef, outer: &RangeInclusive<f32>) -> RangeInclusive<f32> {
    let low = field.min_value.map_or(*outer.start(), |low| low as f32);
    low..=field.max_value.map_or(*outer.end(), |high| high as f32)
}

/// A number of `owner`, brought into its field's range. NaN gives the field's default.
pub fn clamped<T: Reflect + Default>(owner: &T, field: fn(&T) -> &f32) -> f32 {
    // The field is found by its address, which costs no search by name.
    let holds_it = |candidate: &&FieldRef| {
        let start = ptr::from_ref(candidate.value).addr();
        (start..start + size_of_val(candidate.value)).contains(&ptr::from_ref(field(owner)).addr())
    };
    let mut range = UNLIMITED;
    owner.fields_ref(&mut |all| {
        if let Some(found) = all.iter().find(holds_it) {
            range = declared(found, &UNLIMITED);
        }
    });
    within(*field(owner), &range).unwrap_or_else(|| *field(&T::default()))
}

/// A copy of a plain group of settings, with each number [`clamped`].
pub fn all_clamped<T: Reflect + Default + Copy>(settings: &T) -> T {
    let (mut copy, default) = (*settings, T::default());
    default.fields_ref(&mut |defaults| {
        copy.fields_mut(&mut |fields| {
            for (field, default) in fields.iter_mut().zip(defaults) {
                let range = declared(default, &UNLIMITED);
                let default = default.value.field_value_as_any_ref().downcast_ref();
                let clamp = |number| within(number, &range).unwrap_or(*default.unwrap_or(&0.0));
                let value = field.value.field_value_as_any_mut();
                if let Some(number) = value.downcast_mut::<f32>() {
                    *number = clamp(*number);
                } else if let Some(count) = value.downcast_mut::<u32>() {
                    *count = clamp(*count as f32) as u32;
                } else if let Some(vector) = value.downcast_mut::<Vector3<f32>>() {
                    *vector = vector.map(clamp);
                }
            }
        });
    });
    copy
}

fn within(number: f32, range: &RangeInclusive<f32>) -> Option<f32> {
    (!number.is_nan()).then(|| number.clamp(*range.start(), *range.end()))
}

/// Takes a field's path, its value and its range.
pub type Visit<'a> = dyn FnMut(&str, &dyn Any, &RangeInclusive<f32>) + 'a;

/// Calls `visit` for each field. The items of a list and the value of an option have their field's
/// range. Resources are not entered.
pub fn walk(object: &dyn Reflect, visit: &mut Visit) {
    descend(object, "", &UNLIMITED, visit);
}

fn descend(object: &dyn Reflect, path: &str, range: &RangeInclusive<f32>, visit: &mut Visit) {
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
            let dot = if path.is_empty() { "" } else { "." };
            let path = format!("{path}{dot}{}", field.name);
            let value = field.value.field_value_as_reflect();
            descend(value, &path, &declared(field, range), visit);
        }
    });
}

/// A number that is outside its field's range, or is not finite.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OutOfRange {
    /// The field's path, such as `hold.offset`.
    pub path: String,
    /// The number.
    pub value: f32,
    /// What the field allows.
    pub range: RangeInclusive<f32>,
}

/// Every such number in `object`.
pub fn out_of_range(object: &dyn Reflect) -> Vec<OutOfRange> {
    let mut found = Vec::new();
    walk(object, &mut |path, value, range| {
        let numbers = (value.downcast_ref::<f32>().map(|&number| vec![number]))
            .or_else(|| Some(vec![*value.downcast_ref::<u32>()? as f32]))
            .or_else(|| Some(vec![f32::from(*value.downcast_ref::<u8>()?)]))
            .or_else(|| Some(value.downcast_ref::<Vector3<f32>>()?.as_slice().to_vec()));
        let is_bad = |number: &f32| !(range.contains(number) && number.is_finite());
        if let Some(value) = numbers.into_iter().flatten().find(is_bad) {
            // The engine names an enum's field `Variant@0`.
            let names: Vec<_> = path.split('.').filter(|name| !name.contains('@')).collect();
            found.push(OutOfRange {
                path: names.join("."),
                value,
                range: range.clone(),
            });
        }
    });
    found
}

/// Refuses the first number of a document that is out of range.
pub fn check(document: &dyn Reflect) -> Result<(), Problem> {
    out_of_range(document).first().map_or(Ok(()), |bad| {
        let field = bad.path.rsplit('.').next().unwrap_or_default();
        Err(Problem::out_of_range(field, bad.value, &bad.range))
    })
}

impl fmt::Display for OutOfRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Problem::out_of_range(&self.path, self.value, &self.range).fmt(f)
    }
}
