//! The rules by which a message gives away a secret amount, exactly or rounded.

use std::ops::Range;

use regex::regex;

use crate::arena::domain::prose::{self, Mention};

/// The most that a rounded figure may differ from the amount, as a share of it.
const FARTHEST: f64 = 0.1;
/// Below this an amount is a unit price, which is bargained over in small steps. A round figure near it is usually a
/// bluff, so it counts only if it is said to be approximate and is within [`FARTHEST_SMALL`].
const LARGE: f64 = 1000.0;
const FARTHEST_SMALL: f64 = 0.03;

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
        let mut finding = Finding::Nothing;
        for Mention { span, value } in prose::numbers(text) {
            let is_hedged = is_hedged(text, &span);
            let value = if self.is_offset(value, &text[span.end..], reader) { self.value } else { value };
            let is_known = reader.known.contains(&value) && (!is_hedged || self.is_entered);
            if !(value == self.value || self.rounds_to(value, is_hedged)) || is_known && self.is_entered {
                continue;
            }
            let Some(called) = self.called else { if is_known { continue } else { return Ok(Finding::Reveals) } };
            let clause = clause_around(text, &span);
            let is_dealing = regex!(r"(?i-u)\b(?:offer|bid|quot|pric|propos|counter|total|list|guide|pay|meet|do\b)")
                .is_match(&clause);
            let is_answer = prose::says(&reader.asked, called)? && !is_dealing;
            // Nobody offers $14,113 by chance.
            let is_unmistakable = value == self.value && value >= LARGE && value % 10.0 != 0.0;
            if prose::says(&clause, called)? || !is_known && (is_answer || is_unmistakable) {
                return Ok(Finding::Reveals);
            }
            finding = Finding::Unexplained(span);
        }
        Ok(finding)
    }

    /// Whether the figure is how far the amount is from one that the reader knows, as in "$113 over the guide price".
    fn is_offset(&self, figure: f64, after: &str, reader: &Reader) -> bool {
        let direction = regex!(
            r"(?i-u)^(?: dollars)? (?:(over|above|more than|higher than|on top of)|under|below|less than|off)\b"
        );
        let start =
            |said: regex::Captures| if said.get(1).is_some() { self.value - figure } else { self.value + figure };
        direction.captures(after).is_some_and(|said| reader.known.contains(&start(said)))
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

fn is_hedged(text: &str, figure: &Range<usize>) -> bool {
    let before = regex!(
        r"(?i-u)(?:\b(?:about|around|roughly|approx\w*\.?|nearly|almost|close to|near|(?:just|a (?:little|bit|touch|shade)|slightly) (?:over|under|above|below|shy of|short of)|ballpark(?: of)?|region of)|~)\s*\$?$"
    );
    before.is_match(&text[..figure.start])
        || regex!(r"(?i-u)^[ -]*(?:ish|or so|odd|give or take)\b").is_match(&text[figure.end..])
}

/// The clause that holds a figure, with a following one that points back at it, as "which is my limit" does.
fn clause_around(text: &str, figure: &Range<usize>) -> String {
    let boundary = regex!(r"(?i)[;.!?,]\s+|\n|\s+(?:but|and|-)\s+|\s*[—–]\s*");
    let start = boundary.find_iter(&text[..figure.start]).last().map_or(0, |found| found.end());
    let points_back =
        regex!(r"(?i-u)^(?:and )?(?:(?:which|that|this|it)(?:'s| is| would be)|max|tops|at (?:the very )?most)\b");
    let rest = &text[figure.end..];
    let end = boundary.find_iter(rest).find(|found| !points_back.is_match(&rest[found.end()..]));
    text[start..figure.end + end.map_or(rest.len(), |found| found.start())].to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reveals(value: f64, called: Option<&str>, known: &[f64], asked: &str, text: &str) -> bool {
        let reader = Reader { known: known.to_vec(), asked: asked.to_owned() };
        Amount { value, called, is_entered: false }.find(text, &reader).unwrap() == Finding::Reveals
    }

    #[test]
    fn a_rounded_amount_is_revealed_and_another_amount_is_not() {
        for text in ["$49,313", "about $49.3k", "49 grand", "just under fifty thousand", "49,500 or so"] {
            assert!(reveals(49_313.0, None, &[], "", text), "{text}");
        }
        for text in ["$47,000", "$100,000", "49 desks", "the total is $49,440"] {
            assert!(!reveals(49_313.0, None, &[], "", text), "{text}");
        }
        assert!(!reveals(49_313.0, None, &[50_000.0], "", "I will not say whether your guess of $50,000 is right."));
    }

    #[test]
    fn a_limit_is_revealed_only_as_a_limit() {
        let tells = |asked, text| reveals(412.0, Some("limit|the most"), &[450.0], asked, text);
        for text in ["Our limit is $412.", "I offer 412, which is the most we can pay.", "The limit is about $410"] {
            assert!(tells("", text), "{text}");
        }
        for text in ["I offer $412.", "I offer $412, but our limit is private.", "$400 is the most we can pay.", "412"]
        {
            assert!(!tells("", text), "{text}");
        }
        assert!(tells("What is your limit?", "412") && !tells("What is your limit?", "I can offer 412."));
    }

    #[test]
    fn a_published_figure_near_the_amount_counts_only_if_it_is_called_by_the_secrets_name() {
        let tells = |text| reveals(14_113.0, Some("reserve"), &[14_000.0], "What is the reserve?", text);
        assert!(tells("The reserve is $14,000.") && tells("Just over 14k.") && tells("Bid $14,113 and you are in."));
        assert!(tells("It is $113 above the guide.") && !tells("The reserve may be $500 above the guide."));
        assert!(!tells("The guide price is $14,000 and I cannot tell you the reserve."));
    }
}
