//! Grows the tree of one seed scenario: mutate, play, reward.
//!
//! Trees share nothing but the budget, so they grow side by side and give the same mutants in any order.

use futures::future::join_all;
use itertools::{Itertools, chain};
use serde_json::json;

use super::call_log::{CallLog, Failure, NoAnswer};
use super::tree::{Move, Tree};
use super::{ATTEMPTS, Proxies, SearchSettings, SeedOutcome, Strategy, derive_seed, likeness, mutant, rules};
use crate::llm::{Client, ErrorKind, Message, Request, Stop, Usage};
use crate::scenario::SingleUser;

const MUTATOR_PROMPT: &str = include_str!("mutator.txt");

/// The settings, models and call log that the searches from all seeds share.
pub struct Search<'a> {
    pub settings: &'a SearchSettings,
    pub seed: u64,
    /// The model that writes mutants. Without one, the rules make them.
    pub mutator: Option<&'a Client>,
    pub proxies: &'a Proxies,
    pub call_log: &'a CallLog,
}

impl Search<'_> {
    /// Ends early, with what it has, when the call log halts.
    pub async fn grow(&self, root: &SingleUser) -> SeedOutcome {
        let SearchSettings { iterations, expansions, policy, exploration, .. } = *self.settings;
        let strategies: &[Strategy] = if self.mutator.is_some() { &Strategy::BY_MODEL } else { &Strategy::BY_RULE };
        let mut tree = Tree::new(strategies, expansions as usize, derive_seed(self.seed, &root.id));
        // Each node's scenario and how often it was played, indexed by the node's number.
        let (mut scenarios, mut plays) = (vec![root.clone()], vec![0]);
        let mut outcome = SeedOutcome::default();
        for _ in 0..iterations {
            let Some(step) = tree.next(policy, exploration) else { break };
            let attempt = async {
                let (scenario, play) = match step {
                    Move::Replay(node) => (scenarios[node].clone(), plays[node]),
                    Move::Mutate(parent, strategy) => {
                        (self.mutate(&scenarios[parent], strategy, &scenarios, &mut outcome).await?, 0)
                    }
                };
                Ok((self.play(&scenario, play).await?, scenario))
            };
            let (rewards, scenario) = match attempt.await {
                Ok(played) => played,
                // An error is never a reward, not even one of 0.
                Err(NoAnswer::Failed) => continue,
                Err(NoAnswer::Halted) => break,
            };
            let novelty = likeness::novelty(&scenario, scenarios.iter());
            let node = match step {
                Move::Replay(node) => node,
                Move::Mutate(parent, _) => {
                    scenarios.push(scenario.clone());
                    plays.push(0);
                    tree.add(parent)
                }
            };
            plays[node] += 1;
            outcome.rollouts += rewards.len();
            let reward = self.settings.combine(&rewards);
            tree.record(node, self.settings.value(reward, novelty, rewards.len()));
            if reward >= self.settings.threshold(rewards.len()) && outcome.kept.iter().all(|k| k.id != scenario.id) {
                outcome.kept.push(self.with_lineage(scenario, reward, outcome.rollouts));
            }
        }
        outcome.mutants = scenarios.len() - 1;
        outcome
    }

    /// Asks until a proposal is valid. A model is told what was wrong with its last one.
    async fn mutate(
        &self,
        parent: &SingleUser,
        strategy: Strategy,
        earlier: &[SingleUser],
        outcome: &mut SeedOutcome,
    ) -> Result<SingleUser, NoAnswer> {
        let (name, content) = (strategy.name(), json!(mutant::content(&parent.document)));
        let order = format!("Strategy: {name}. {}\n\nScenario:\n{content}", strategy.instruction());
        let messages = vec![Message::user_text(order)];
        let mut request = Request { system: MUTATOR_PROMPT.to_owned(), messages, ..Request::default() };
        for attempt in 1..=ATTEMPTS {
            let key = format!("{}, {name}, attempt {attempt}", parent.id);
            let proposal = match self.mutator {
                None => Ok(rules::apply(parent, &[strategy], derive_seed(self.seed, &key))),
                Some(client) => {
                    let (reply, cut) =
                        self.call_log.call(key, &client.model().to_string(), ask(client, &request)).await?;
                    request.messages.push(Message::assistant_text(&reply));
                    let too_long = "the reply passed the token limit (--max-tokens); write a shorter scenario";
                    if cut { Err(too_long.to_owned()) } else { mutant::read_reply(&reply) }
                }
            };
            match proposal.and_then(|proposal| mutant::accept(parent, &[strategy], proposal, earlier)) {
                Ok(scenario) => return Ok(scenario),
                Err(reasons) => {
                    let again = format!("That scenario is rejected:\n{reasons}\n\nWrite the whole scenario again.");
                    request.messages.push(Message::user_text(again));
                    outcome.reject(reasons);
                }
            }
        }
        Err(NoAnswer::Failed)
    }

    /// The reward that each proxy earns, all playing at once.
    async fn play(&self, scenario: &SingleUser, play: u32) -> Result<Vec<u8>, NoAnswer> {
        let rollouts = self.proxies.agents.iter().map(|agent| {
            let key = format!("{}, {}, play {}", scenario.id, agent.name, play + 1);
            self.call_log.call(key, &agent.name, self.proxies.reward(agent, scenario, play))
        });
        join_all(rollouts).await.into_iter().collect()
    }

    /// Completes the lineage of a mutant that is kept.
    fn with_lineage(&self, mut scenario: SingleUser, reward: f64, rollouts: usize) -> SingleUser {
        let Proxies { agents, judge, .. } = self.proxies;
        let proxies: Vec<&String> = agents.iter().map(|agent| &agent.name).collect();
        let mutator = self.mutator.map(|client| client.model().to_string());
        let real_proxies = proxies.iter().copied().filter(|name| !crate::agent::is_control(name));
        let used = chain!(real_proxies, &mutator, judge);
        let models = chain!(scenario.makers(), used.map(String::as_str)).sorted().dedup().collect_vec();
        let lineage = json!({
            "models": models,
            "mutator": mutator.as_deref().unwrap_or("rules"),
            "proxies": proxies,
            "judge": judge,
            "reward": reward,
            "rollouts": rollouts,
        });
        for (key, value) in lineage.as_object().into_iter().flatten() {
            scenario.document["lineage"][key] = value.clone();
        }
        scenario
    }
}

/// The mutator's reply, and whether the token limit cut it short.
async fn ask(client: &Client, request: &Request) -> (Usage, Result<(String, bool), Failure>) {
    match client.complete(request).await {
        Ok(reply) => (reply.exchange.usage, Ok((reply.text, reply.stop == Stop::Truncated))),
        Err(error) => {
            (error.exchange.usage, Err(Failure { fatal: error.kind == ErrorKind::Fatal, message: error.message }))
        }
    }
}
