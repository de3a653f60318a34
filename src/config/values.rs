//! Values of settings that have a range or a spelling of their own. Every source of settings reads them with `FromStr`,
//! so each rule is checked in one place.

use std::str::FromStr;
use std::time::Duration;

use derive_more::Display;
use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::llm::{ModelId, Price};

/// A whole number from 1 to `MAX`.
#[derive(Clone, Copy, Debug, SerializeDisplay, DeserializeFromStr, Display)]
pub struct Count<const MAX: u32 = { u32::MAX }>(pub u32);

/// A time limit of at most a day.
pub type Seconds = Count<86_400>;
/// How many things are done at once.
pub type Jobs = Count<4096>;

impl Seconds {
    pub fn duration(self) -> Duration {
        Duration::from_secs(self.0.into())
    }
}

impl<const MAX: u32> FromStr for Count<MAX> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let count = text.parse().ok().filter(|count| (1..=MAX).contains(count));
        let upper = if MAX == u32::MAX { "up".to_owned() } else { format!("to {MAX}") };
        count.map(Self).ok_or(format!("write a whole number from 1 {upper}"))
    }
}

/// A number of 0 or more, such as a sum of dollars or a temperature.
#[derive(Clone, Copy, Debug, SerializeDisplay, DeserializeFromStr, Display)]
pub struct Amount(pub f64);

impl FromStr for Amount {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = text.parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
        number.map(Self).ok_or("write a number of 0 or more")
    }
}

/// The price of one model, or of every model that has none of its own. It is written `[MODEL=]IN,OUT`.
#[derive(Clone, Debug, SerializeDisplay, DeserializeFromStr, Display)]
#[display("{written}")]
pub struct ModelPrice {
    pub model: Option<ModelId>,
    pub price: Price,
    written: String,
}

impl FromStr for ModelPrice {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let (model, price) = text.rsplit_once('=').map_or((None, text), |(model, price)| (Some(model), price));
        Ok(Self { model: model.map(str::parse).transpose()?, price: price.parse()?, written: text.to_owned() })
    }
}

/// One of `count` parts of a sweep, numbered from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[display("{index}/{count}")]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

impl Shard {
    /// The shard that runs the episode at this position of a sweep. Each shard gets one episode per round, and the rounds
    /// start at varying shards, so that none gets all of one agent's. Merging relies on this rule, so it cannot change.
    pub fn holding(position: usize, count: usize) -> Self {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let fraction = ((position / count) as u64).wrapping_mul(GOLDEN_RATIO);
        let start = ((u128::from(fraction) * count as u128) >> u64::BITS) as usize;
        Self { index: (start + position % count) % count + 1, count }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once('/')
            .and_then(|(index, count)| Some(Self { index: index.parse().ok()?, count: count.parse().ok()? }))
            .filter(|shard| (1..=shard.count).contains(&shard.index))
            .ok_or_else(|| "write I/N with I from 1 to N, such as 2/4".to_owned())
    }
}
