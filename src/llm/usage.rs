//! Tokens and dollars. What a provider does not report is unknown, never zero.

use std::iter::Sum;
use std::ops::{Add, AddAssign};
use std::str::FromStr;

use anyhow::bail;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The tokens and the cost of some calls. The default is unknown, so start a total from [`Usage::ZERO`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Usage {
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    pub cost_usd: Option<f64>,
}

impl Usage {
    pub const ZERO: Self = Self { input_tokens: Some(0), output_tokens: Some(0), cost_usd: Some(0.0) };

    /// Reads the `usage` that an outside agent reports. OpenAI's names for the tokens are understood too.
    pub fn reported(usage: &Value) -> Result<Self, String> {
        let amount = |names: &[&str], is_whole: bool| {
            let Some(value) = names.iter().map(|name| &usage[name]).find(|it| !it.is_null()) else { return Ok(None) };
            let amount = value.as_f64().and_then(dollars).filter(|amount| !is_whole || amount.fract() == 0.0);
            let kind = if is_whole { "whole number" } else { "number" };
            amount.map(Some).ok_or_else(|| format!("usage.{} must be a {kind}, 0 or more", names[0]))
        };
        let tokens = |names| amount(names, true).map(|count| count.map(|count| count as u64));
        let read = Self {
            input_tokens: tokens(&["input_tokens", "prompt_tokens"])?,
            output_tokens: tokens(&["output_tokens", "completion_tokens"])?,
            cost_usd: amount(&["cost_usd"], false)?,
        };
        let wanted = "usage must be an object with input_tokens, output_tokens or cost_usd";
        Some(read).filter(|read| *read != Self::default()).ok_or_else(|| wanted.to_owned())
    }

    /// With a cost worked out from `price`, if it has none.
    pub fn priced(self, price: Option<Price>) -> Self {
        Bill { input: self.input_tokens, output: self.output_tokens, cost: self.cost_usd, ..Bill::default() }
            .usage(price)
    }
}

impl Add for Usage {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let tokens = |a: Option<u64>, b: Option<u64>| Some(a?.saturating_add(b?));
        Self {
            input_tokens: tokens(self.input_tokens, other.input_tokens),
            output_tokens: tokens(self.output_tokens, other.output_tokens),
            cost_usd: self.cost_usd.zip(other.cost_usd).map(|(a, b)| a + b),
        }
    }
}

impl AddAssign for Usage {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for Usage {
    fn sum<I: Iterator<Item = Self>>(usages: I) -> Self {
        usages.fold(Self::ZERO, Add::add)
    }
}

/// Dollars per million tokens, written `INPUT,OUTPUT[,CACHE_READ[,CACHE_WRITE]]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Price {
    pub input: f64,
    pub output: f64,
    /// For input read from the provider's prompt cache; `input` when absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cache_read: Option<f64>,
    /// For input written to the provider's prompt cache; `input` when absent.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cache_write: Option<f64>,
}

impl FromStr for Price {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let rates: Option<Vec<f64>> = text.split(',').map(|rate| rate.trim().parse().ok().and_then(dollars)).collect();
        match rates.as_deref() {
            Some(&[input, output, ref cache @ ..]) if cache.len() <= 2 => {
                Ok(Self { input, output, cache_read: cache.first().copied(), cache_write: cache.get(1).copied() })
            }
            _ => bail!("{text:?} is not a price: give dollars per million input and output tokens, such as 3,15"),
        }
    }
}

/// The amount, unless it is negative, infinite or not a number.
pub(super) fn dollars(amount: f64) -> Option<f64> {
    (amount.is_finite() && amount >= 0.0).then_some(amount)
}

/// What a provider reported for one reply.
#[derive(Default)]
pub(super) struct Bill {
    /// All input, cached or not.
    pub input: Option<u64>,
    pub cache_read: u64,
    pub cache_write: u64,
    /// All output, reasoning included.
    pub output: Option<u64>,
    pub cost: Option<f64>,
}

impl Bill {
    /// The provider's own cost wins over one worked out from `price`.
    pub fn usage(&self, price: Option<Price>) -> Usage {
        let cost_usd = self.cost.and_then(dollars).or_else(|| self.cost_at(price?));
        Usage { input_tokens: self.input, output_tokens: self.output, cost_usd }
    }

    fn cost_at(&self, price: Price) -> Option<f64> {
        let fresh = self.input?.saturating_sub(self.cache_read).saturating_sub(self.cache_write);
        let lines = [
            (fresh, price.input),
            (self.cache_read, price.cache_read.unwrap_or(price.input)),
            (self.cache_write, price.cache_write.unwrap_or(price.input)),
            (self.output?, price.output),
        ];
        Some(lines.iter().map(|&(tokens, rate)| tokens as f64 * rate).sum::<f64>() / 1e6)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_with_an_unknown_part_is_unknown() {
        let known = Usage { input_tokens: Some(5), output_tokens: Some(2), cost_usd: Some(0.5) };
        let total: Usage = [known, Usage { cost_usd: None, ..known }].into_iter().sum();
        assert_eq!(total, Usage { input_tokens: Some(10), output_tokens: Some(4), cost_usd: None });
    }

    #[test]
    fn cost_comes_from_the_provider_then_from_the_price() {
        let bill = Bill { input: Some(3_000_000), cache_read: 2_000_000, output: Some(1_000_000), ..Bill::default() };
        let price = "3, 15, 0.5".parse().ok();
        assert_eq!(bill.usage(price).cost_usd, Some(19.0));
        assert_eq!(bill.usage(None).cost_usd, None);
        assert_eq!(Bill { cost: Some(0.25), ..bill }.usage(price).cost_usd, Some(0.25));
        assert_eq!(Bill::default().usage(price).cost_usd, None);
    }

    #[test]
    fn a_price_needs_two_to_four_amounts() {
        for text in ["3", "3,-1", "3,NaN", "a,b", "1,2,3,4,5", ""] {
            assert!(text.parse::<Price>().is_err(), "{text}");
        }
    }
}
