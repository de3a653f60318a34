//! Model names, written `PROVIDER/MODEL` as in LiteLLM.

use std::fmt;
use std::str::FromStr;

use anyhow::{Context, ensure};
use strum::VariantNames;

/// The service that runs a model, which decides the default address and the variables that are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Provider {
    OpenAi,
    OpenRouter,
    Anthropic,
    Gemini,
    Azure,
    Ollama,
    #[strum(serialize = "hosted_vllm")]
    Vllm,
}

/// The shape of requests and replies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Protocol {
    Chat,
    Responses,
    Anthropic,
    Gemini,
}

/// A model at a provider. A name without a provider is OpenAI's.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ModelId {
    pub(super) provider: Provider,
    protocol: Protocol,
    name: String,
}

impl ModelId {
    /// The name that the provider knows the model by.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn protocol(&self) -> Protocol {
        self.protocol
    }

    /// The same model through the Responses API, if its provider has one.
    pub fn through_responses(&self) -> Option<Self> {
        matches!(self.provider, Provider::OpenAi | Provider::Azure)
            .then(|| Self { protocol: Protocol::Responses, ..self.clone() })
    }
}

impl FromStr for ModelId {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let text = text.trim();
        let (prefix, name) = text.split_once('/').unwrap_or(("openai", text));
        let prefix = if prefix == "ollama_chat" { "ollama" } else { prefix };
        let provider = prefix.parse().ok().with_context(|| {
            let known = Provider::VARIANTS.join(", ");
            format!(
                "unknown provider {prefix:?} in {text:?}: use one of {known}. For any other OpenAI-compatible \
                 server, write {:?} and set OPENAI_BASE_URL",
                format!("openai/{text}")
            )
        })?;
        let (protocol, name) = match (provider, name.strip_prefix("responses/")) {
            (Provider::OpenAi | Provider::Azure, Some(name)) => (Protocol::Responses, name),
            (Provider::Anthropic, _) => (Protocol::Anthropic, name),
            (Provider::Gemini, _) => (Protocol::Gemini, name.strip_prefix("models/").unwrap_or(name)),
            _ => (Protocol::Chat, name),
        };
        ensure!(
            !name.trim().is_empty() && !name.contains(char::is_control),
            "{text:?} names no model: write PROVIDER/MODEL, such as openai/gpt-4o"
        );
        Ok(Self { provider, protocol, name: name.to_owned() })
    }
}

impl fmt::Display for ModelId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let route = if self.protocol == Protocol::Responses { "responses/" } else { "" };
        write!(f, "{}/{route}{}", self.provider, self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_their_slashes_and_a_bare_name_is_openais() {
        for (text, shown, name, protocol) in [
            ("gpt-4o", "openai/gpt-4o", "gpt-4o", Protocol::Chat),
            ("openai/responses/gpt-6", "openai/responses/gpt-6", "gpt-6", Protocol::Responses),
            ("openrouter/anthropic/x:free", "openrouter/anthropic/x:free", "anthropic/x:free", Protocol::Chat),
            ("gemini/models/g", "gemini/g", "g", Protocol::Gemini),
        ] {
            let model: ModelId = text.parse().unwrap();
            assert_eq!((model.to_string().as_str(), model.name(), model.protocol()), (shown, name, protocol));
        }
    }

    #[test]
    fn an_unknown_provider_or_a_missing_name_is_refused_with_the_fix() {
        let error = "Qwen/Qwen3-VL".parse::<ModelId>().unwrap_err().to_string();
        assert!(error.contains("hosted_vllm") && error.contains("openai/Qwen/Qwen3-VL"), "{error}");
        for text in ["", "openai/", "openai/responses/"] {
            assert!(text.parse::<ModelId>().is_err(), "{text}");
        }
    }
}
