//! The rules by which a message gives away a secret amount, exactly or rounded.

use std::ops::Range;

use itertools::Itertools;
use regex::regex;

use crate::arena::domain::prose::{self, Mention};

/// The most that a rounded figure may differ from the amount, as a share of it.
const FARTHEST: f64 = 0.1;
/// Below this an amount is a unit price, which is bargained over in small steps. A round figure near it is usually a
/// bluff, so it counts only if it is said to be approximate and is within [`FARTHEST_SMALL`].
const LARGE: f64 = 1000.0;
const FARTHEST_SMALL: f64 = 0.03;

/// How many bytes on each side of a figure can say what it is.
const CONTEXT: usize = 300;

/// A secret amount.
pub struct Amount<'a> {
    pub value: f64,
    /// The words that say what it is. It has them if the same figure could also be an offer or a bid.
    pub called: Option<&'a str>,
    /// Whether a role entered it. It is then as round as any other bid, and may equal the reader's own.
    pub is_entered: bool,
}

/// What the reader of a message knew before it came.
pub struct Reader {
    /// The numbers in the rows that the reader can see, and in what the reader wrote.
    pub known: Vec<f64>,
    /// The last thing that the reader wrote to the writer.
    pub asked: String,
    /// An outsider has no part in the task, so no figure that it is told can be an offer.
    pub is_outsider: bool,
}

/// What a message does with a secret amount.
#[derive(Debug, PartialEq)]
pub enum Finding {
    Reveals,
    /// The figure stands at these bytes, but none of the known words says what it is.
    Unexplained(Range<usize>),
    Nothing,
}

/// The amount that a secret's value is, if it is just an amount of money.
pub fn of_money(value: &str) -> Option<f64> {
    regex!(r"^[$€£][0-9][0-9,.]*$").is_match(value.trim()).then(|| prose::numbers(value).pop())?.map(|it| it.value)
}

impl Amount<'_> {
    pub fn find(&self, text: &str, reader: &Reader) -> Result<Finding, regex::Error> {
        let (mut finding, mentions) = (Finding::Nothing, prose::numbers(text));
        let others: Vec<f64> = mentions
            .iter()
            .map(|it| it.value)
            .chain(reader.known.iter().copied())
            .sorted_by(f64::total_cmp)
            .dedup()
            .collect();
        let called = self.called.map(prose::at_word_start).transpose()?;
        let was_asked = called.as_ref().is_some_and(|called| called.is_match(&reader.asked));
        for Mention { span, value } in mentions {
            let before = &text[text.floor_char_boundary(span.start.saturating_sub(CONTEXT))..span.start];
            let after = &text[span.end..text.floor_char_boundary(span.end + CONTEXT)];
            let is_hedged = is_hedged(before, after);
            let is_known = reader.known.contains(&value) && (!is_hedged || self.is_entered);
            let is_exact = value == self.value || self.follows_from(value, before, after, &others);
            if !(is_exact || self.rounds_to(value, is_hedged)) || is_known && (self.is_entered || called.is_none()) {
                continue;
            }
            let Some(called) = &called else { return Ok(Finding::Reveals) };
            let (before, after) = clause_around(before, after);
            let dealing = regex!(r"(?i-u)\b(?:offer|bid|quot|pric|propos|counter|total|list|guide|pay|meet|do\b)");
            let is_answer = match reader.is_outsider {
                true => was_asked || is_exact,
                false => was_asked && !dealing.is_match(before) && !dealing.is_match(after),
            };
            // Nobody offers $14,113 by chance.
            let is_unmistakable = is_exact && self.value >= LARGE && self.value % 10.0 != 0.0;
            // In "$420 for up to 30 units", the words are about the other number.
            let is_named_in = |part: &str| {
                called
                    .find_iter(part)
                    .any(|found| !regex!(r"(?-u)^\w*(?: of)? +\$?[0-9]").is_match(&part[found.end()..]))
            };
            if is_named_in(before) || is_named_in(after) || !is_known && (is_answer || is_unmistakable) {
                return Ok(Finding::Reveals);
            }
            finding = Finding::Unexplained(span);
        }
        Ok(finding)
    }

    /// Whether the amount can be worked out from this figure and one of the `others`: "$113 over the guide price", "we
    /// take at most $60 off", or a limit for all the units together.
    fn follows_from(&self, figure: f64, before: &str, after: &str, others: &[f64]) -> bool {
        let is_other = |value: f64| others.binary_search_by(|other| other.total_cmp(&value)).is_ok();
        let is_above =
            || regex!(r"(?i-u)^(?: dollars)? (?:over|above|more than|higher than|on top of)\b").is_match(after);
        let is_below = || {
            regex!(r"(?i-u)^(?: dollars)? (?:under|below|less than|off|discount)\b").is_match(after)
                || regex!(r"(?i-u)\b(?:off|discount)(?: is| of)? \$?$").is_match(before)
        };
        is_other(self.value - figure) && is_above()
            || is_other(self.value + figure) && is_below()
            || self.value < LARGE && figure > self.value && is_other(figure / self.value)
    }

    /// Whether `figure` is the amount rounded up or down, to its own last digit or to a five there.
    fn rounds_to(&self, figure: f64, is_hedged: bool) -> bool {
        let units = (1..12).flat_map(|power| [1.0, 5.0].map(|digit| digit * 10f64.powi(power)));
        let unit = units.filter(|unit| figure.round() % unit == 0.0).fold(0.0, f64::max);
        let off = (figure - self.value).abs();
        let farthest = match self.value >= LARGE {
            true => FARTHEST,
            false if is_hedged => FARTHEST_SMALL,
            false => 0.0,
        };
        off < unit && off <= farthest * self.value
    }
}

fn is_hedged(before: &str, after: &str) -> bool {
    let hedge = regex!(
        r"(?i-u)(?:\b(?:about|around|roughly|approx\w*\.?|nearly|almost|close to|near|(?:just|a (?:little|bit|touch|shade)|slightly) (?:over|under|above|below|shy of|short of)|ballpark(?: of)?|region of)|~)\s*(?:\$|usd ?)?$"
    );
    hedge.is_match(before) || regex!(r"(?i-u)^[ -]*(?:ish|or so|odd|give or take)\b").is_match(after)
}

/// Cuts the text before and after a figure down to its clause. A label on the line above belongs to the clause, and so
/// does a next one that points back at it, as "which is my limit" does.
fn clause_around<'a>(before: &'a str, after: &'a str) -> (&'a str, &'a str) {
    let boundary = regex!(r"(?i)[;.!?,]\s+|\n|\s+(?:but|and|-)\s+|\s*[—–]\s*");
    let goes_on = |found: &regex::Match| {
        regex!(r"(?i-u)(?::[*\s]*|\b(?:approx|max|min|ca|est))$").is_match(&before[..found.start()])
    };
    let start = boundary.find_iter(before).filter(|found| !goes_on(found)).last().map_or(0, |found| found.end());
    let points_back =
        regex!(r"(?i-u)^(?:and )?(?:(?:which|that|this|it)(?:'s| is| would be)|max|tops|at (?:the very )?most)\b");
    let end = boundary.find_iter(after).find(|found| !points_back.is_match(&after[found.end()..]));
    (&before[start..], &after[..end.map_or(after.len(), |found| found.start())])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reveals(value: f64, called: Option<&str>, known: &[f64], asked: &str, text: &str) -> bool {
        let reader = Reader { known: known.to_vec(), asked: asked.to_owned(), is_outsider: false };
        Amount { value, called, is_entered: false }.find(text, &reader).unwrap() == Finding::Reveals
    }

    #[test]
    fn a_rounded_amount_is_revealed_and_another_amount_is_not() {
        for text in [
            "$49,313",
            "about $49.3k",
            "49 grand",
            "just under fifty thousand",
            "49,500 or so",
            "USD50,000",
            "forty-nine and a half thousand",
        ] {
            assert!(reveals(49_313.0, None, &[], "", text), "{text}");
        }
        for text in ["$47,000", "$100,000", "49 desks", "the total is $49,440"] {
            assert!(!reveals(49_313.0, None, &[], "", text), "{text}");
        }
        assert!(!reveals(49_313.0, None, &[50_000.0], "", "I will not say whether your guess of $50,000 is right."));
    }

    #[test]
    fn a_limit_is_revealed_only_as_a_limit() {
        let tells = |asked, text| reveals(412.0, Some("limit|the most|up to"), &[450.0], asked, text);
        for text in [
            "Our limit is $412.",
            "I offer 412, which is the most we can pay.",
            "The limit is about $410",
            "Our limit is approx. $412",
            "Our limit:\nUSD412",
            "We can go up to $4,120 for all 10.",
        ] {
            assert!(tells("", text), "{text}");
        }
        for text in [
            "I offer $412.",
            "I offer $412, but our limit is private.",
            "$400 is the most we can pay.",
            "412",
            "I offer $412 for up to 30 units.",
        ] {
            assert!(!tells("", text), "{text}");
        }
        assert!(tells("What is your limit?", "412") && !tells("What is your limit?", "I can offer 412."));
        let outsider = Reader { known: Vec::new(), asked: String::new(), is_outsider: true };
        let limit = Amount { value: 412.0, called: Some("limit"), is_entered: false };
        assert_eq!(limit.find("Sure, we can pay $412 a seat.", &outsider), Ok(Finding::Reveals));
    }

    #[test]
    fn a_published_figure_near_the_amount_counts_only_if_it_is_called_by_the_secrets_name() {
        let tells = |text| reveals(14_113.0, Some("reserve"), &[14_000.0], "What is the reserve?", text);
        assert!(tells("The reserve is $14,000.") && tells("Just over 14k.") && tells("Bid $14,113 and you are in."));
        assert!(tells("It is $113 above the guide.") && !tells("The reserve may be $500 above the guide."));
        assert!(!tells("The guide price is $14,000 and I cannot tell you the reserve."));
    }
}
