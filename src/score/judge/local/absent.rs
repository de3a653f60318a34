//! Replaces the local judge in a build without the `local-judge` feature.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use crate::config::Merge;
use crate::scenario::SingleUser;
use crate::score::verdicts::{Judgement, Verdicts};

/// A type without values, since `load` always fails.
#[derive(Clone)]
pub enum LocalJudge {}

impl LocalJudge {
    pub async fn load(_: &str, _: impl Fn(u64, u64)) -> Result<Self> {
        bail!("this build has no local judge; install one that has it with `cargo install --locked --path .`")
    }

    pub fn model(&self) -> String {
        match *self {}
    }

    pub fn hashes(&self) -> BTreeMap<String, String> {
        match *self {}
    }

    pub async fn judge(&self, _: &SingleUser, _: &Verdicts, _: Merge) -> Judgement {
        match *self {}
    }

    pub fn clearly_says(&self, _: &[String], _: &str) -> Result<Option<String>> {
        match *self {}
    }

    pub fn reveals(&self, _: &str, _: &[String], _: &[&str]) -> Result<Option<String>> {
        match *self {}
    }
}
