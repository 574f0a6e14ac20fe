//! JSON rewritten as game engines write it.

use std::sync::LazyLock;

use serde_json::{Value, json};

/// A client's classes are made from these, so a new field is covered as soon as it is documented.
static SCHEMAS: LazyLock<Value> = LazyLock::new(|| {
    let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/openapi.yaml"));
    let mut document: Value = yaml_serde::from_str(&text.unwrap()).unwrap();
    document["components"]["schemas"].take()
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Engine {
    /// Every number is a float.
    Godot,
    /// An unset list or object is an empty table, which comes out as the wrong one of `[]` and `{}`.
    Lua,
    /// `JsonUtility` writes every field, set or not.
    Unity,
}

impl Engine {
    pub const ALL: [Self; 3] = [Self::Godot, Self::Lua, Self::Unity];

    /// `schema` is the name of the value's schema in `openapi.yaml`.
    pub fn write(self, schema: &str, value: &Value) -> Value {
        self.rewrite(&SCHEMAS[schema], value)
    }

    fn rewrite(self, schema: &Value, value: &Value) -> Value {
        let schema = resolved(schema);
        match value {
            Value::Number(number) if self == Self::Godot => json!(number.as_f64()),
            Value::Array(items) if items.is_empty() && self == Self::Lua => json!({}),
            Value::Array(items) => {
                items.iter().map(|item| self.rewrite(&schema["items"], item)).collect()
            }
            Value::Object(fields) if fields.is_empty() && self == Self::Lua => json!([]),
            Value::Object(fields) => {
                let Some(known) = schema["properties"].as_object() else { return value.clone() };
                // Where 0 or false has a meaning of its own, a class must leave the field out.
                let means_something = |name: &str, field: &Value| {
                    ["shields", "total", "most_on_board", "layers", "weight"].contains(&name)
                        && field["type"] != "array"
                };
                let unset = (known.iter().filter(|(name, field)| !means_something(name, field)))
                    .filter_map(|(name, field)| Some((name, self.unset(field)?)));
                let set =
                    fields.iter().map(|(name, field)| (name, self.rewrite(&known[name], field)));
                unset.chain(set).collect()
            }
            plain => plain.clone(),
        }
    }

    fn unset(self, schema: &Value) -> Option<Value> {
        Some(match (self, resolved(schema)["type"].as_str()?) {
            (Self::Lua, "array") => json!({}),
            (Self::Lua | Self::Unity, "object") => self.rewrite(schema, &json!({})),
            (Self::Unity, "array") => json!([]),
            (Self::Unity, "string") => json!(""),
            (Self::Unity, "integer") => json!(0),
            (Self::Unity, "boolean") => json!(false),
            _ => return None,
        })
    }
}

fn resolved(schema: &Value) -> &Value {
    schema["$ref"].as_str().map_or(schema, |path| &SCHEMAS[path.rsplit('/').next().unwrap()])
}
