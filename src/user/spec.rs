//! Reads the value of `--user`, and starts that user for each episode.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::Knowledge;
use super::model::ModelUser;
use crate::config::{AWAY, CallConfig};
use crate::env::User;
use crate::llm::{Client, ModelId};

const ATTENTIVE: &str = "attentive";

/// Who answers the agents' questions in a run.
#[derive(Default, derive_more::Display)]
pub enum UserSpec {
    #[default]
    #[display("{AWAY}")]
    Away,
    #[display("{ATTENTIVE}")]
    Attentive,
    #[display("{}", _0.model())]
    Model(Box<Client>),
}

impl UserSpec {
    pub fn new(spec: &str, calls: &CallConfig) -> Result<Self> {
        let model = || {
            ensure!(spec.contains('/'), "write {AWAY}, {ATTENTIVE} or PROVIDER/MODEL");
            let model: ModelId = spec.parse()?;
            Client::new(model.clone(), calls.options(&model))
        };
        Ok(match spec.trim().to_lowercase().as_str() {
            AWAY => Self::Away,
            ATTENTIVE => Self::Attentive,
            _ => Self::Model(Box::new(model().with_context(|| format!("--user {spec}"))?)),
        })
    }

    pub fn is_present(&self) -> bool {
        !matches!(self, Self::Away)
    }

    /// `None` for a user who is away.
    pub fn start(&self, knowledge: impl FnOnce() -> Knowledge, cache_salt: &str) -> Option<Arc<dyn User>> {
        match self {
            Self::Away => None,
            Self::Attentive => Some(Arc::new(knowledge())),
            Self::Model(client) => {
                let (client, cache_salt) = ((**client).clone(), cache_salt.to_owned());
                Some(Arc::new(ModelUser { client, knowledge: knowledge(), cache_salt }))
            }
        }
    }
}
