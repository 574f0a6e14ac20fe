//! Reading and writing JSON in which what is absent, zero or empty means the same.

use serde_json::{Value, json};

pub fn list(field: &Value) -> &[Value] {
    field.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(field: &Value) -> Option<String> {
    field.as_str().map(str::to_owned)
}

pub fn positive(field: &Value) -> Option<u64> {
    field.as_u64().filter(|&number| number > 0)
}

/// The character of a grid at a position, if the grid is there.
pub fn character(grid: &Value, (row, col): (i32, i32)) -> Option<char> {
    grid[row as usize].as_str()?.chars().nth(col as usize)
}

pub fn set_unless_empty(object: &mut Value, name: &str, list: Value) {
    if list != json!([]) {
        object[name] = list;
    }
}

pub fn without_nulls(mut object: Value) -> Value {
    object.as_object_mut().unwrap().retain(|_, value| !value.is_null());
    object
}
