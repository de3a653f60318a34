//! A review in progress. The file of labels is read again for each request, so `git pull` may change it too.

use std::collections::HashMap;

use anyhow::{Context, Result, anyhow, ensure};
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::queue::{self, Case, Item};
use crate::gate::{self, Gate, Limits};
use crate::labels::{Label, LabelFile, Labels, Line, Subject, TOO_OLD, Verdict};
use crate::report::{self, Place, SavedRun};
use crate::store::{ItemKind, UsedLabel};
use crate::summary::LabelCount;
use crate::text::secret;

/// The runs on show, and the cases of the last one.
pub struct Session {
    /// The baseline, if there is one, and then the run under review.
    pub(super) runs: Vec<SavedRun>,
    file: LabelFile,
    limits: Limits,
    cases: Vec<Case>,
    /// Each label that was given, with the lines that it replaced.
    undo: Mutex<Vec<(Position, Vec<Line>)>>,
    /// Only the page that was served knows this, and it sends it with each label.
    pub(super) token: String,
}

/// The positions of a case in the queue, and of one of its items.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Position {
    case: usize,
    item: usize,
}

/// The page's request to label an item.
#[derive(Deserialize)]
pub struct Request {
    #[serde(flatten)]
    place: Position,
    verdict: Verdict,
    note: Option<String>,
}

/// All that labels change on the review's page.
#[derive(Serialize)]
pub struct Standing {
    /// The labels that hold, each with the positions of its case and its item.
    labels: Vec<(usize, usize, UsedLabel)>,
    count: String,
    /// The gate's verdict and its headline, if there is a baseline or an absolute limit.
    gate: Option<(gate::Verdict, &'static str)>,
}

impl Session {
    pub fn new(baseline: Option<SavedRun>, saved: SavedRun, file: LabelFile, limits: Limits) -> Result<Self> {
        let is_too_old = saved.results.iter().any(|it| it.written().is_empty() && !it.shared_content.is_empty());
        ensure!(!is_too_old, "{}: {TOO_OLD}", saved.run.dir.display());
        let labels = Labels::of(&file)?;
        let baseline = baseline.map(|baseline| baseline.labelled(Some(&labels)));
        let cases = queue::of(&saved, baseline.as_ref());
        Ok(Self {
            runs: baseline.into_iter().chain([saved]).collect(),
            file,
            limits,
            cases,
            undo: Mutex::default(),
            token: secret::draw()?,
        })
    }

    /// The report, scored by the labels as they are now.
    pub(super) fn page(&self) -> Result<String> {
        let runs = self.labelled()?;
        let (file, standing) = (self.file.to_string(), self.standing(&runs));
        let review = json!({"token": self.token, "file": file, "cases": self.cases, "standing": standing});
        Ok(report::page(&runs, Some(self.limits), Place::Review(review))?.0)
    }

    /// The label is in the file when this returns.
    pub(super) fn label(&self, Request { place, verdict, note }: Request) -> Result<Standing> {
        let (kind, subject) = self.subject(place)?;
        let label = Label::new(subject.clone(), verdict, note.as_deref())?;
        let mut undo = self.undo.lock();
        Labels::of(&self.file)?.check_holds(&label, kind)?;
        undo.push((place, self.file.set(subject, Some(label))?));
        Ok(self.standing(&self.labelled()?))
    }

    /// Puts back the lines that the last label replaced, and says where that label was.
    pub(super) fn undo(&self) -> Result<(Position, Standing)> {
        let mut undo = self.undo.lock();
        let (place, before) = undo.last().cloned().context("there is nothing to undo")?;
        self.file.replace(self.subject(place)?.1, |_| before)?;
        undo.pop();
        Ok((place, self.standing(&self.labelled()?)))
    }

    fn subject(&self, Position { case, item }: Position) -> Result<(ItemKind, &Subject)> {
        let item = self.cases.get(case).and_then(|case| case.items.get(item)).context("there is no such item")?;
        Ok((item.kind, item.subject.as_ref().map_err(|why| anyhow!("{why}"))?))
    }

    fn labelled(&self) -> Result<Vec<SavedRun>> {
        let labels = Labels::of(&self.file)?;
        Ok(self.runs.iter().map(|run| run.clone().labelled(Some(&labels))).collect())
    }

    fn standing(&self, runs: &[SavedRun]) -> Standing {
        let (saved, baseline) = runs.split_last().expect("a session has a run");
        let used: HashMap<_, _> = saved.results.iter().map(|result| (&result.episode, &result.labels)).collect();
        let mut labels = Vec::new();
        for (position, case) in self.cases.iter().enumerate() {
            let place = |label: &UsedLabel| case.items.iter().position(|item: &Item| item.text == label.item);
            labels.extend(used[&case.episodes[0]].iter().filter_map(|it| Some((position, place(it)?, it.clone()))));
        }
        let has_gate = !baseline.is_empty() || self.limits.has_absolute();
        let verdict =
            has_gate.then(|| Gate::new(baseline.first().map(SavedRun::side), saved.side(), self.limits).verdict());
        Standing {
            labels,
            count: LabelCount::of(&saved.results).to_string(),
            gate: verdict.map(|it| (it, it.headline())),
        }
    }
}
