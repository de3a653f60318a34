//! Keeps a batch within `--max-cost`.

use anyhow::Result;

use crate::store::Run;

/// Episodes in play are never cut short, so near the limit fewer are started.
pub(super) struct Budget {
    limit: f64,
    /// `None` once an episode's cost is unknown.
    spent: Option<f64>,
    finished: usize,
    dearest: f64,
}

impl Budget {
    /// What the run has cost so far counts too.
    pub fn new(limit: f64, run: &Run) -> Result<Self> {
        let earlier = run.results()?;
        let costs = earlier.iter().flat_map(|result| [result.usage.cost_usd, result.judge_usage.cost_usd]);
        if costs.clone().any(|cost| cost.is_none()) {
            tracing::warn!("some earlier episodes have no known cost, so --max-cost leaves them out");
        }
        Ok(Self { limit, spent: Some(costs.flatten().fold(0.0, |sum, cost| sum + cost)), finished: 0, dearest: 0.0 })
    }

    pub fn charge(&mut self, cost: Option<f64>) {
        self.spent = self.spent.zip(cost).map(|(spent, cost)| spent + cost);
        self.dearest = self.dearest.max(cost.unwrap_or_default());
        self.finished += 1;
    }

    /// Whether another episode may start beside `running` others. The first runs alone, to learn what one costs.
    pub fn has_room(&self, running: usize) -> bool {
        running <= self.finished && self.spent.is_some_and(|spent| spent + running as f64 * self.dearest < self.limit)
    }

    /// Why nothing more can start.
    pub fn explain(&self) -> String {
        match self.spent {
            Some(spent) => format!("${spent:.4} is spent, which reaches --max-cost {}; raise it to go on", self.limit),
            None => "--max-cost cannot be kept, because the provider gave no cost; give --price".to_owned(),
        }
    }
}
