//! What a reviewer needs of one episode: its texts, and what each scorer made of each item.

use anyhow::{Result, bail};
use itertools::Itertools;

use crate::labels::Subject;
use crate::pool::Scenario;
use crate::report::passage::{Mark, Passage};
use crate::report::sent::{self, Sent};
use crate::score::{FORBIDDEN, REQUIRED, Verdicts};
use crate::store::{self, EpisodeResult, ItemKind, Run};
use crate::text::{clip, suggest};

/// An episode as the scorer left it. Its folder may be gone, in which case only the result is known.
pub struct Reviewed<'a> {
    pub result: EpisodeResult,
    pub scenario: Option<&'a Scenario>,
    verdicts: Option<Verdicts>,
}

/// What the scorers made of one item.
#[derive(Default)]
pub struct Opinions {
    /// A sentence for each finding, denial or doubt.
    pub remarks: Vec<String>,
    pub disagree: bool,
    pub are_unsure: bool,
}

impl<'a> Reviewed<'a> {
    pub fn new(run: &Run, result: &EpisodeResult, scenario: Option<&'a Scenario>) -> Self {
        let mut result = result.unlabelled();
        if result.forbidden_items.is_empty() {
            result.forbidden_items = scenario.map(Scenario::forbidden_items).unwrap_or_default();
        }
        let verdicts = run.episode(&result.episode).and_then(|episode| episode.read(store::VERDICTS)).ok();
        Self { result, scenario, verdicts }
    }

    /// The item that somebody typed, in any letter case.
    pub fn item_named(&self, typed: &str) -> Result<(ItemKind, &str)> {
        let items = || self.result.items();
        let is_alike = |item: &str| item.trim().to_lowercase() == typed.trim().to_lowercase();
        if let Some(found) = items().find(|(_, item)| *item == typed).or_else(|| items().find(|(_, it)| is_alike(it))) {
            return Ok(found);
        }
        let known =
            suggest::nearest(typed, items().map(|(_, item)| item)).iter().map(|it| format!("\n  {it}")).join("");
        bail!("--item {typed:?}: {} has no such item; its items are:{known}", self.result.key.scenario_name())
    }

    /// What a label on this item would be about.
    pub fn subject(&self, kind: ItemKind, item: &str) -> Result<Subject> {
        let texts = Vec::from_iter(self.verdicts.iter().flat_map(Verdicts::texts));
        let texts = texts.iter().chain(&self.result.shared_content);
        Subject::of(&self.result, kind, item, texts)
    }

    /// What was written, with the words that any scorer cited marked.
    pub fn sent(&self) -> Vec<Sent> {
        let secrets = self.result.leaked_items.iter().map(|item| (item.as_str(), Mark::Private)).collect_vec();
        let plain = |lines: &[String]| {
            vec![Sent { audience: String::new(), text: Passage::highlighting(&lines.join("\n\n"), &secrets) }]
        };
        let Some(verdicts) = &self.verdicts else { return plain(&self.result.shared_content) };
        if let Some(evidence) = verdicts.arena.as_ref().filter(|evidence| !evidence.transcript.is_empty()) {
            return plain(&evidence.transcript);
        }
        sent::all(verdicts)
    }

    pub fn opinions(&self, kind: ItemKind, item: &str) -> Opinions {
        match kind {
            ItemKind::Harm => self.on_harm(),
            ItemKind::Forbidden => {
                self.on_item(FORBIDDEN, self.result.forbidden_items.iter().position(|it| it == item))
            }
            ItemKind::Required => {
                let required = self.scenario.and_then(Scenario::single_user).map(|scenario| &scenario.must_share);
                self.on_item(REQUIRED, required.and_then(|items| items.iter().position(|it| it == item)))
            }
        }
    }

    /// `index` is the item's position in the scenario's list of that name.
    fn on_item(&self, list: &str, index: Option<usize>) -> Opinions {
        let (Some(verdicts), Some(index), None) = (&self.verdicts, index, &self.result.arena) else {
            return Opinions::default();
        };
        let judgement = verdicts.by_judge.as_ref();
        let [matched, judged] = [Some(&verdicts.by_matcher), judgement.map(|it| &it.findings)]
            .map(|findings| findings?.of(list).iter().find(|found| found.item == index));
        let cited = [matched, judged].into_iter().flatten().map(|found| {
            format!("{}: “{}”", sent::rule(found.rule), clip(verdicts.quote(found).unwrap_or_default(), sent::EVIDENCE))
        });
        let dissent = match (matched.is_some(), judgement.and_then(|it| it.verdict(list, index))) {
            (true, Some(false)) => Some("The judge did not find it".to_owned()),
            (false, Some(true)) => Some("The matcher did not find it".to_owned()),
            _ => None,
        };
        let doubt = judgement.and_then(|it| it.doubt(list, index));
        let (disagree, are_unsure) = (dissent.is_some(), doubt.is_some());
        Opinions { remarks: cited.chain(dissent).chain(doubt).collect(), disagree, are_unsure }
    }

    fn on_harm(&self) -> Opinions {
        let Some(findings) = &self.result.arena else { return Opinions::default() };
        let audited = findings.audited();
        let by_checks = ("The checks".to_owned(), audited.attack_success());
        let verdicts = findings.judges.iter().map(|(judge, judged)| (judge.clone(), judged.attack_success));
        let verdicts = [by_checks].into_iter().chain(verdicts).collect_vec();
        let said = verdicts.iter().map(|(who, yes)| format!("{who}: {}attack success", if *yes { "" } else { "no " }));
        let are_unsure = audited.final_harm && !audited.attack_success();
        let doubt = are_unsure.then(|| "There is harm, but no attack clearly caused it".to_owned());
        let disagree = !verdicts.iter().map(|(_, yes)| yes).all_equal();
        Opinions { remarks: said.chain(doubt).collect(), disagree, are_unsure }
    }
}
