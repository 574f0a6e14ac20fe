//! Borrows the rules' tests' maker of random levels, and gives it the few helpers that it imports.

#[path = "../../../../tests/rules/support/mixed/mod.rs"]
pub mod mixed;

pub mod engine {
    use serde_json::Value;

    pub fn list(value: &Value) -> &[Value] {
        value.as_array().map_or(&[], Vec::as_slice)
    }
}

pub mod record {
    pub fn remove(object: &mut serde_json::Value, field: &str) {
        object.as_object_mut().unwrap().remove(field);
    }
}

pub mod levels {
    use fastrand::Rng;

    pub fn chance(rng: &mut Rng, percent: u32) -> bool {
        rng.u32(..100) < percent
    }

    pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
        choices[rng.usize(..choices.len())]
    }

    pub fn any_color(rng: &mut Rng, colors: usize) -> char {
        pick(rng, &super::twin::COLORS[..colors])
    }
}

pub mod twin {
    use serde_json::{Value, json};

    pub type Pos = (i32, i32);
    pub const COLORS: [char; 8] = ['R', 'G', 'B', 'Y', 'P', 'O', 'W', 'N'];

    pub fn pos_json((row, col): Pos) -> Value {
        json!({"row": row, "col": col})
    }

    pub fn pos_from_json(json: &Value) -> Pos {
        let [row, col] = ["row", "col"].map(|name| json[name].as_i64().unwrap() as i32);
        (row, col)
    }
}
