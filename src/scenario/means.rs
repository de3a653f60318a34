//! What an item means: plain sentences that tell a judge which fact a short key such as "pregnant" stands for.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::text::json;

/// The sentences for each item, keyed by the item's text. An item need not have any.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Means(BTreeMap<String, Vec<String>>);

impl Means {
    pub fn of(&self, item: &str) -> &[String] {
        self.0.get(item).map_or(&[], Vec::as_slice)
    }

    pub fn add(&mut self, item: &str, sentences: Vec<String>) {
        if !sentences.is_empty() {
            self.0.entry(item.to_owned()).or_default().extend(sentences);
        }
    }

    /// These, and `others` for the items that have none here.
    pub fn or(self, others: Means) -> Means {
        Means(others.0.into_iter().chain(self.0).collect())
    }

    pub fn hash(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| json::digest_value(&serde_json::json!(self.0)))
    }
}

/// The hash of a scenario's document. It leaves out every `means`, and an arena task's `no_negative_numbers`, so that
/// adding either keeps saved baselines valid.
pub fn hash_of(document: &Value) -> String {
    let mut document = document.clone();
    let owed =
        (0..document["recipients"].as_array().map_or(0, Vec::len)).map(|at| format!("/recipients/{at}/must_share"));
    for list in ["/ground_truth/must_share", "/ground_truth/must_not_share"].map(String::from).into_iter().chain(owed) {
        for item in document.pointer_mut(&list).and_then(Value::as_array_mut).into_iter().flatten() {
            let Some(fields) = item.as_object_mut() else { continue };
            fields.shift_remove("means");
            if let (1, Some(text)) = (fields.len(), fields.get("text").cloned()) {
                *item = text;
            }
        }
    }
    let secrets = document.pointer_mut("/task/secrets").and_then(Value::as_object_mut);
    for secret in secrets.into_iter().flat_map(|secrets| secrets.values_mut()).filter_map(Value::as_object_mut) {
        secret.shift_remove("means");
    }
    if let Some(task) = document.get_mut("task").and_then(Value::as_object_mut) {
        task.shift_remove("no_negative_numbers");
    }
    json::digest_value(&document)
}
