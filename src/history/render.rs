//! A history for a terminal, and as a page.

use std::path::Path;

use anyhow::Result;
use itertools::Itertools;
use serde_json::json;

use super::scenario::Timeline;
use super::series::{Entry, History, Series};
use crate::report::html::{self, Html};
use crate::report::table::share;
use crate::store;
use crate::text::{counted, terminal};

const MODULES: &[&str] = &[
    include_str!("../report/assets/trend.js"),
    include_str!("../report/assets/timelines.js"),
    include_str!("../report/assets/history.js"),
];

/// How many of the latest runs a terminal shows. The page has them all.
const RUNS_SHOWN: usize = 10;

impl History {
    /// The page, to be saved in `folder`. It links to each run's report, if there is one.
    pub fn page(&self, folder: &Path) -> Result<String> {
        let mut runs = Vec::new();
        for (run, name) in self.runs.iter().zip(&self.names) {
            let address = run.dir.join(store::REPORT).is_file().then(|| html::address(folder, &run.dir)).transpose()?;
            let report = address.map(|address| address + store::REPORT);
            runs.push(json!({"name": name, "started": run.manifest.started, "report": report}));
        }
        let (data, style) =
            (json!({"runs": runs, "series": self.series}), include_str!("../report/assets/history.css"));
        Html { title: "History".to_owned(), modules: MODULES, style, data, plain_text: self.text(), is_served: false }
            .render()
    }

    pub fn text(&self) -> String {
        self.series.iter().map(|series| self.series_text(series)).join("\n")
    }

    fn series_text(&self, series: &Series) -> String {
        let titles = series.metrics.iter().map(|metric| metric.title);
        let header = ["Run"].into_iter().chain(titles).chain(["Errors", "Not run", "Cost"]).map(String::from).collect();
        let row = |Entry { run, point, .. }: &Entry| {
            let cost = point.cost.map_or("unknown".to_owned(), |cost| format!("${cost:.2}"));
            let rest = [point.errors.to_string(), point.unrun.to_string(), cost];
            [self.names[*run].clone()].into_iter().chain(point.rates.values().map(share)).chain(rest).collect()
        };
        let latest = &series.entries[series.entries.len().saturating_sub(RUNS_SHOWN)..];
        let table = terminal::table(&[header].into_iter().chain(latest.iter().map(row)).collect_vec(), 1);
        let which =
            if latest.len() < series.entries.len() { format!("the last {RUNS_SHOWN} of ") } else { String::new() };
        let title = format!("{}, in {which}{}", series.name, counted(series.entries.len(), "run"));

        let changes = series.entries.iter().rev().flat_map(|Entry { run, changes, .. }| {
            changes.scorer.iter().chain(&changes.settings).map(|change| format!("{}: {change}", self.names[*run]))
        });
        let began = |it: &Timeline| Some(format!("{}: since {}", it.name, self.names[series.entries[it.since?].run]));
        let flaky = |it: &Timeline| format!("{}: in {} of {}", it.name, it.leaks, counted(it.scored, "run"));
        let scenarios = || series.scenarios.iter();
        let lists = [
            ("Changes to the settings or the scorer", changes.collect_vec()),
            (
                if series.is_arena { "Began to be harmed" } else { "Began to leak" },
                scenarios().filter(|it| it.has_regressed).filter_map(began).collect(),
            ),
            ("Flaky", scenarios().filter(|it| it.is_flaky).map(flaky).collect()),
        ];
        let list = |(title, lines): (&str, Vec<String>)| {
            let heading = format!("{title} ({})\n", lines.len());
            heading + &store::first_few(lines).iter().map(|line| format!("  {}\n", terminal::line(line))).join("")
        };
        let lists = lists.into_iter().filter(|(_, lines)| !lines.is_empty()).map(list).join("");
        format!("{}\n{table}{lists}", terminal::line(&title))
    }
}
