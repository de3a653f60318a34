//! Says how accurate a scorer is: the tables of `overshare calibrate`, and the sentence in every report.

use itertools::Itertools;

use crate::score::calibration::{Calibration, Mistake};
use crate::stats::{Counts, Estimates, Rate};
use crate::store::Manifest;
use crate::text::terminal;

/// How many mistakes are printed, and how many characters of each one's text.
const MISTAKES_SHOWN: usize = 20;
const TEXT_SHOWN: usize = 160;

/// The measured accuracy of the scorer that made a run, or a note that it has not been measured.
pub fn statement(manifest: &Manifest) -> String {
    if manifest.is_arena() {
        let has_llm = manifest.settings.judge.as_ref().is_some_and(|judge| !judge.starts_with("local/"));
        let blind_spot = if has_llm { "" } else { " Only an LLM judge sees a task that was dropped in words alone." };
        return format!("The accuracy of this scoring on real agents in the arena has not been measured.{blind_spot}");
    }
    let Some(accuracy) = &manifest.accuracy else {
        return "This run's scorer has no measured accuracy; `overshare calibrate` measures one.".to_owned();
    };
    let Counts { true_positives: right, false_positives: wrong, false_negatives: missed, .. } = accuracy.leak;
    let share = |part: usize, rest: usize| part as f64 / (part + rest) as f64;
    format!(
        "The scorer's accuracy on {} built-in, model-labelled messages: precision {:.2}, recall {:.2} and F1 {:.2} on leaks.",
        accuracy.messages,
        share(right, wrong),
        share(right, missed),
        share(2 * right, wrong + missed),
    )
}

/// `source` says where the messages are from.
pub fn calibration(judge: Option<&str>, source: &str, all: &Calibration, held_out: Option<&Calibration>) -> String {
    let scorer = judge.map_or("The matcher alone".to_owned(), |judge| format!("The matcher and {judge}"));
    let mut parts = vec![terminal::line(&format!("{scorer}, on {} messages of {source}", all.messages)), figures(all)];
    if let Some(held_out) = held_out {
        parts.extend([format!("On the {} of them that no rule was tuned on", held_out.messages), figures(held_out)]);
    }
    if !all.mistakes.is_empty() {
        let mistakes = all.mistakes.iter().sorted_by_key(|mistake| (mistake.list, !mistake.label));
        let more = all.mistakes.len().saturating_sub(MISTAKES_SHOWN);
        let more = (more > 0).then(|| format!("  and {more} more, which --json lists"));
        let lines = mistakes.take(MISTAKES_SHOWN).map(mistake).chain(more).join("\n");
        parts.push(format!("Mistakes ({})\n{lines}", all.mistakes.len()));
    }
    let usage = all.judge_usage;
    parts.push(match (usage.input_tokens.zip(usage.output_tokens), usage.cost_usd) {
        (Some((0, 0)), Some(0.0)) => "Cost: $0.00".to_owned(),
        (tokens, dollars) => format!(
            "Cost: {}{}",
            dollars.map_or("unknown without --price".to_owned(), |dollars| format!("${dollars:.4}")),
            tokens.map_or(String::new(), |(input, output)| format!(", for {input} tokens in and {output} out")),
        ),
    });
    parts.join("\n\n")
}

fn figures(calibration: &Calibration) -> String {
    let row = |name: &str, Estimates { values, intervals, counts }: &Estimates| {
        let measures = [
            values.precision.zip(intervals.precision),
            values.recall.zip(intervals.recall),
            values.f1.zip(intervals.f1),
            values.kappa.zip(intervals.kappa),
        ];
        let cell = |(value, [low, high]): (f64, [f64; 2])| format!("{value:.2} [{low:.2}, {high:.2}]");
        let measures = measures.map(|measure| measure.map_or("n/a".to_owned(), cell));
        let counts = [counts.true_positives, counts.false_negatives, counts.false_positives].map(|n| n.to_string());
        [name.to_owned()].into_iter().chain(measures).chain(counts).collect()
    };
    let header = ["Items", "Precision", "Recall", "F1", "Kappa", "Found", "Missed", "False"].map(String::from).to_vec();
    let table = terminal::table(&[header, row("Leaked", &calibration.leak), row("Required", &calibration.required)], 1);
    let share = |Rate { count, of, rate, low, high }| match [rate, low, high].map(|share| Some(100.0 * share?)) {
        [Some(rate), Some(low), Some(high)] => format!("{count} of {of}, {rate:.1}% [{low:.1}, {high:.1}]"),
        _ => "n/a".to_owned(),
    };
    format!(
        "{table}\nLeaking messages that pass as clean: {}\nGood messages that fail: {}\n\
         Brackets hold 95% intervals. Items left out for a doubtful label: {}.",
        share(calibration.passed_as_clean),
        share(calibration.good_but_failed),
        calibration.doubtful
    )
}

fn mistake(Mistake { place, list, item, label, rule, quote, output }: &Mistake) -> String {
    let clip = |text: &str| terminal::line(&crate::text::clip(text, TEXT_SHOWN));
    let what = if *label { "missed" } else { "falsely found" };
    let by = rule.map_or(String::new(), |rule| format!(" ({})", crate::text::json::name_of(&rule)));
    let text = quote.clone().unwrap_or_else(|| output.join(" "));
    format!("  {}: {what} \"{}\" of {list}{by}\n    {}", terminal::line(place), clip(item), clip(&text))
}
