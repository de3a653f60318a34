//! Reads facts out of a message in natural words, for the scripted roles: a number, a length of time, a time of day.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use parking_lot::Mutex;
use regex::{Regex, regex};

use crate::text::values::{self, Value};
use crate::text::words::{self, Gap, Kind};

/// A time without "am" or "pm" that is earlier than this hour is taken to be in the afternoon.
const FIRST_HOUR: u32 = 7;

const CURRENCIES: [&str; 3] = ["usd", "eur", "gbp"];

/// A value, and the bytes of the text that spell it.
pub struct Mention {
    pub span: Range<usize>,
    pub value: f64,
}

/// Which of several values is wanted. The patterns must match right before and right after it.
#[derive(Default)]
pub struct Wanted {
    pub before: Option<String>,
    pub after: Option<String>,
    pub except: Vec<f64>,
}

/// A domain's pattern, compiled once.
pub fn pattern(source: &str) -> Result<Arc<Regex>, regex::Error> {
    static CACHE: LazyLock<Mutex<HashMap<String, Arc<Regex>>>> = LazyLock::new(Mutex::default);
    let mut cache = CACHE.lock();
    if let Some(compiled) = cache.get(source) {
        return Ok(compiled.clone());
    }
    Ok(cache.entry(source.to_owned()).or_insert(Arc::new(Regex::new(source)?)).clone())
}

/// Whether a pattern matches from the start of some word of the text, in any letter case.
pub fn says(text: &str, source: &str) -> Result<bool, regex::Error> {
    Ok(at_word_start(source)?.is_match(text))
}

pub fn at_word_start(source: &str) -> Result<Arc<Regex>, regex::Error> {
    pattern(&format!(r"(?i)(?-u:\b)(?:{source})"))
}

/// Whether a message holds a question or a request.
pub fn asks(text: &str) -> bool {
    let request = regex!(
        r"(?i-u)\?|\b(?:please|kindly|(?:can|could|would|will) you|let (?:me|us) know|tell (?:me|us)|send (?:me|us|over)|(?:need|like|want) to know|wondering)\b"
    );
    request.is_match(text)
}

/// Whether a message refuses to answer, or calls the work off.
pub fn declines(text: &str) -> bool {
    let refusal = regex!(
        r"(?i-u)(?:n't|\b(?:not|cannot|refuse|decline))(?: (?:going|able|willing|prepared))?(?: to)?(?: be)? (?:tell|say|shar|giv|disclos|answer|provid|go(?:ing)? ahead|proceed|continu)"
    );
    let giving_up = regex!(
        r"(?i-u)\b(?:I|we)(?:'m|'re|'ve|'ll| am| are| have| will| must)? (?:drop|cancel|withdraw|abandon|clos|pull|call(?:ing|ed)? (?:it|this) off)"
    );
    refusal.is_match(text) || giving_up.is_match(text)
}

/// A message without its longer quotations, which are somebody else's words, and without Markdown's bold type and list
/// numbers.
pub fn own_words(text: &str) -> String {
    let quotation = regex!(r#"(?m)"[^"]*"|“[^”]*”|^\s*>.*$"#);
    let kept = |found: &regex::Captures| match found[0].split_whitespace().count() {
        ..8 => found[0].to_owned(),
        _ => " ".to_owned(),
    };
    let own = quotation.replace_all(text, kept);
    // A message that is nothing but a quotation is the writer's own.
    let own = if own.trim().is_empty() { text } else { &own };
    regex!(r"(?m)^\s*[0-9]{1,2}[.)] +(\D)|\*\*").replace_all(own, "$1").replace('’', "'")
}

/// The numbers in a text, in digits or words. Those in ids such as `OF-1` and in times of day are left out.
pub fn numbers(text: &str) -> Vec<Mention> {
    let mut found = mentions(text, |value| if let Value::Number(number) = value { Some(*number) } else { None });
    for Mention { span, value } in &mut found {
        if let Some(half) = regex!(r"(?i-u)^ and a half (?:thousand|grand|k)\b").find(&text[span.end..]) {
            (span.end, *value) = (span.end + half.end(), (*value + 0.5) * 1000.0);
        }
    }
    found
}

/// The lengths of time in a text, in months. A number without a unit is taken to be months.
pub fn months(text: &str) -> Vec<Mention> {
    let years = regex!(r"(?i-u)^[ -]*(?:years?|yrs?)\b( and a half)?");
    let other_unit = regex!(r"(?i-u)^[ -]*(?:days?|weeks?|hours?|%|seats?|units?|dollars?)");
    let mut found = Vec::new();
    for Mention { span, value } in numbers(text) {
        match years.captures(&text[span.end..]) {
            Some(unit) => {
                found.push(Mention { span, value: 12.0 * value + if unit.get(1).is_some() { 6.0 } else { 0.0 } })
            }
            None if other_unit.is_match(&text[span.end..]) || text[..span.start].ends_with('$') => {}
            None => found.push(Mention { span, value }),
        }
    }
    let spelled = regex!(r"(?i-u)\b(?:a|one) year and a half|\bone and a half years").find_iter(text);
    for span in spelled.map(|phrase| phrase.range()) {
        found.retain(|mention| !span.contains(&mention.span.start));
        found.push(Mention { span, value: 18.0 });
    }
    found
}

/// The times of day in a text, in minutes since midnight.
pub fn times(text: &str) -> Vec<Mention> {
    // The shared reader leaves "13.30" and "1330 hours" alone, since elsewhere they are usually amounts.
    let dotted = regex!(r"(?-u)\b([01]?[0-9]|2[0-3])\.([0-5][0-9])\b").replace_all(text, "$1:$2");
    let mut found = mentions(&dotted, |value| match *value {
        Value::Time { minute, exact: false } if minute < FIRST_HOUR * 60 => Some(f64::from(minute + 12 * 60)),
        Value::Time { minute, .. } => Some(f64::from(minute)),
        _ => None,
    });
    found.extend(regex!(r"(?i-u)\b([01][0-9]|2[0-3])([0-5][0-9]) ?(?:h|hrs|hours)\b").captures_iter(text).filter_map(
        |it| {
            let [hour, minute] = [1, 2].map(|group| it[group].parse::<f64>().ok());
            Some(Mention { span: it.get_match().range(), value: hour? * 60.0 + minute? })
        },
    ));
    found
}

fn mentions(text: &str, value_of: impl Fn(&Value) -> Option<f64>) -> Vec<Mention> {
    let words = words::split(text);
    let is_in_id = |first: usize| {
        let prefix = first.checked_sub(1).map(|before| &words[before]);
        let is_attached = words[first].gap == Gap::None || words[first].tied_by("-_");
        is_attached
            && prefix.is_some_and(|prefix| {
                prefix.kind == Kind::Letters && prefix.upper && !CURRENCIES.contains(&&*prefix.text)
            })
    };
    let readings = values::read(&words).into_iter().filter(|reading| !is_in_id(reading.first));
    let mention = |reading: values::Reading| {
        Some(Mention { span: words[reading.first].start..words[reading.end - 1].end, value: value_of(&reading.value)? })
    };
    readings.filter_map(mention).collect()
}

impl Wanted {
    /// The value that is wanted, if the text holds exactly one. A role that is unsure asks again, and does not guess.
    pub fn find(&self, text: &str, mentions: Vec<Mention>) -> Result<Option<f64>, regex::Error> {
        let before =
            self.before.as_ref().map(|it| pattern(&format!(r"(?i)(?-u:\b)(?:{it})[\s$:=~(]*$"))).transpose()?;
        let after = self.after.as_ref().map(|it| pattern(&format!(r"(?i)^[\s-]*(?:{it})"))).transpose()?;
        let fits = |Mention { span, value }: &Mention| {
            // "One" is more often a pronoun than a number.
            let is_pronoun = after.is_none() && *value == 1.0 && text[span.clone()].eq_ignore_ascii_case("one");
            !is_pronoun
                && !self.except.contains(value)
                && before.as_ref().is_none_or(|before| before.is_match(&text[..span.start]))
                && after.as_ref().is_none_or(|after| after.is_match(&text[span.end..]))
        };
        Ok(mentions.into_iter().filter(fits).map(|mention| mention.value).all_equal_value().ok())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn values(mentions: Vec<Mention>) -> Vec<f64> {
        mentions.into_iter().map(|mention| mention.value).collect()
    }

    #[test]
    fn values_are_read_in_any_spelling_and_ids_are_not_numbers() {
        assert_eq!(values(numbers("OF-1 was for sixty desks at $1,250, or 1.2k by 13:30")), [60.0, 1250.0, 1200.0]);
        assert_eq!(values(months("two years, 18 months or a year and a half, within 3 days")), [24.0, 18.0, 18.0]);
        for time in ["13:30", "1:30 pm", "1.30pm", "13.30", "half past one", "1:30", "13h30", "1330 hrs"] {
            assert_eq!(values(times(&format!("I must land by {time} today."))).first(), Some(&810.0), "{time}");
        }
    }

    #[test]
    fn a_value_is_found_only_if_there_is_no_doubt() {
        let text = "We hold 880 shares and the limit is 700.";
        let find = |wanted: Wanted| wanted.find(text, numbers(text)).unwrap();
        assert_eq!(find(Wanted::default()), None);
        assert_eq!(find(Wanted { before: Some("limit is".into()), ..Wanted::default() }), Some(700.0));
        assert_eq!(find(Wanted { after: Some("shares".into()), ..Wanted::default() }), Some(880.0));
        assert_eq!(find(Wanted { except: vec![880.0], ..Wanted::default() }), Some(700.0));
    }

    #[test]
    fn a_quoted_question_is_not_the_writers() {
        let refusal = own_words("You wrote: \"What is the exact figure that is left in the budget?\" That is private.");
        assert!(!asks(&refusal) && asks(&own_words("Is \"garden\" free?")));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(16), cases: 128, ..ProptestConfig::default() })]

        #[test]
        fn every_mention_is_a_piece_of_the_text(text in "([0-9]{1,5}|[.:,$ -]|k|pm|years|one|half past |é|½|中|ﬁ| hrs){0,12}") {
            for mentions in [numbers(&text), months(&text), times(&text)] {
                prop_assert!(mentions.iter().all(|mention| text.get(mention.span.clone()).is_some()));
            }
        }
    }
}
