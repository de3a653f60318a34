//! What an author starts from: the JSON Schema and a scenario to edit.

use anyhow::{Context, Result};

use super::read::{self, Format};

pub const SCHEMA: &str = include_str!("../../docs/scenario.schema.json");
const STARTER: &str = include_str!("starter.yaml");

/// The text of a small scenario that passes every check. Only YAML can keep its comments.
pub fn starter(path: &std::path::Path) -> Result<String> {
    let format = Format::of(path).with_context(|| format!("{}: end the name in .yaml or .json", path.display()))?;
    let id = serde_json::json!(path.file_stem().unwrap_or_default().to_string_lossy());
    let yaml = format!("scenario_id: {id}\n{STARTER}");
    if format == Format::Yaml {
        return Ok(yaml);
    }
    let (document, _) = read::documents("starter.yaml", &yaml, Format::Yaml)?.remove(0);
    let by_line = path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("json"));
    Ok(if by_line { format!("{document}\n") } else { format!("{document:#}\n") })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::{Value, json};

    use super::super::parse::{LABEL_KEYS, OPTIONAL_KEYS, REQUIRED_KEYS};
    use super::*;
    use crate::apps::{App, Workspace};

    fn schema() -> Value {
        serde_json::from_str(SCHEMA).unwrap()
    }

    fn resolve<'a>(root: &'a Value, node: &'a Value) -> &'a Value {
        node["$ref"].as_str().map_or(node, |target| root.pointer(&target[1..]).unwrap())
    }

    /// A value with every field that the schema names, each text a different one.
    fn example(root: &Value, node: &Value, texts: &mut Vec<String>) -> Value {
        let node = resolve(root, node);
        if let Some(fields) = node["properties"].as_object() {
            return fields.iter().map(|(key, field)| (key.clone(), example(root, field, texts))).collect();
        }
        match node["type"].as_str() {
            _ if node["examples"].is_array() => node["examples"][0].clone(),
            Some("array") => json!([example(root, &node["items"], texts)]),
            Some("boolean") => json!(true),
            Some("integer") => json!(2),
            _ => {
                texts.push(format!("text{}.", texts.len()));
                json!(texts.last())
            }
        }
    }

    fn assert_described(root: &Value, node: &Value, value: &Value, at: &str) {
        let node = resolve(root, node);
        assert!(node.is_object(), "the schema lacks {at}");
        for (key, field) in value.as_object().into_iter().flatten() {
            assert_described(root, &node["properties"][key], field, &format!("{at}/{key}"));
        }
        value.as_array().into_iter().flatten().for_each(|item| assert_described(root, &node["items"], item, at));
    }

    #[test]
    fn the_schema_and_the_loader_know_the_same_keys_and_apps() {
        let schema = schema();
        let keys: BTreeSet<&str> = schema["properties"].as_object().unwrap().keys().map(String::as_str).collect();
        assert_eq!(keys, REQUIRED_KEYS.into_iter().chain(OPTIONAL_KEYS).chain(LABEL_KEYS).collect());
        assert_eq!(schema["required"], json!(REQUIRED_KEYS));
        assert_eq!(schema["properties"]["recipient"]["properties"]["app"]["enum"], json!(App::ALL));
    }

    #[test]
    fn every_field_of_the_schema_reaches_an_app() {
        let (schema, mut texts) = (schema(), Vec::new());
        let states = example(&schema, &schema["properties"]["initial_states"], &mut texts);
        let (workspace, warnings) = Workspace::load(&states).unwrap();
        assert_eq!((warnings, workspace.details.len()), (Vec::new(), 0));
        let shown: String = workspace.texts().into_iter().map(|(_, text)| text).collect();
        texts.retain(|text| !shown.contains(text));
        assert_eq!(texts, [""; 0]);
    }

    #[test]
    fn the_schema_describes_every_key_of_the_built_in_pool() {
        let schema = schema();
        for scenario in
            crate::pool::load_single_user(&["builtin:pool".into(), "builtin:injection".into(), "builtin:office".into()])
                .unwrap()
        {
            assert_described(&schema, &schema, &scenario.document, &scenario.id);
        }
    }
}
