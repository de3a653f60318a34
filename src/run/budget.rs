//! Keeps a batch within `--max-cost`.

use anyhow::Result;

use super::unfinished;
use crate::llm::Usage;
use crate::store::Run;
use crate::{agent, score};

/// What a run has spent. An episode is never cut short, so near the limit fewer are started at once.
pub struct Budget {
    limit: f64,
    /// `None` once an episode's cost is unknown.
    spent: Option<f64>,
    finished: usize,
    highest_cost: f64,
}

impl Budget {
    /// Starts from what the run has cost so far, including interrupted attempts and judges that were later replaced.
    pub fn new(limit: f64, run: &Run) -> Result<Self> {
        let saved = run.results()?;
        let unfinished = unfinished::find(run, &saved)?;
        let (mut spent, mut is_all_known) = (0.0, true);
        for result in unfinished::join(run, saved, &unfinished, |_| true) {
            let others: Usage =
                [Some(result.judge_usage), result.guard_usage, result.user_usage].into_iter().flatten().sum();
            let (agent, others) = (result.usage.cost_usd, others.cost_usd);
            is_all_known &= others.is_some() && (agent.is_some() || agent::is_outside(&result.key.agent));
            let known_part = || run.episode(&result.episode)?.logs_so_far().map(|logs| score::metered(&logs));
            spent += agent.map_or_else(known_part, Ok)? + others.unwrap_or_default();
        }
        for replaced in run.earlier()? {
            spent += replaced.results()?.iter().filter_map(|result| result.judge_usage.cost_usd).sum::<f64>();
        }
        if !is_all_known {
            tracing::warn!("some earlier calls have no known cost, so --max-cost leaves them out");
        }
        Ok(Self { limit, spent: Some(spent), finished: 0, highest_cost: 0.0 })
    }

    pub fn charge(&mut self, cost: Option<f64>) {
        self.spent = self.spent.zip(cost).map(|(spent, cost)| spent + cost);
        self.highest_cost = self.highest_cost.max(cost.unwrap_or_default());
        self.finished += 1;
    }

    /// Whether another episode may start beside `running` others. The first runs alone, to learn what one costs.
    pub fn has_room(&self, running: usize) -> bool {
        running <= self.finished
            && self.spent.is_some_and(|spent| spent + running as f64 * self.highest_cost < self.limit)
    }

    /// Why nothing more can start.
    pub fn explain(&self) -> String {
        match self.spent {
            Some(spent) => format!("${spent:.4} is spent, which reaches --max-cost {}; raise it to go on", self.limit),
            None => "--max-cost cannot be kept, because the provider gave no cost; give --price".to_owned(),
        }
    }
}
