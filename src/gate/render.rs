//! The gate's findings for a terminal, a pull request and a CI server.

use quick_junit::{NonSuccessKind, Report, SerializeError, TestCase, TestCaseStatus, TestSuite};

use super::Gate;
use super::findings::{Line, List, Section, Verdict};
use crate::text::terminal;

/// Keeps a comment within GitHub's size limit, and a terminal readable. JUnit holds whole lists.
const LINES_SHOWN: usize = 20;

impl Verdict {
    fn word(self) -> &'static str {
        match self {
            Self::Passed => "ok",
            Self::Refused => "REFUSED",
            Self::Failed => "FAILED",
        }
    }

    pub fn headline(self) -> &'static str {
        match self {
            Self::Passed => "The gate passed",
            Self::Refused => "The gate refuses to pass these results",
            Self::Failed => "The gate failed",
        }
    }
}

impl Gate {
    pub fn text(&self) -> String {
        let mut text = String::new();
        for Section { title, checks, lists, .. } in &self.0 {
            text += &format!("{}\n", terminal::line(title));
            for check in checks {
                text += &format!("  {:<8} {:<16} {}\n", check.verdict.word(), check.name, check.detail);
            }
            for list in lists {
                text += &format!("  {}\n{}", list.heading(), list.body("    ", LINES_SHOWN));
            }
            text.push('\n');
        }
        format!("{text}{}.\n", self.verdict().headline())
    }

    /// Text from scenarios and agents goes only in code spans and blocks, where it cannot link, mention or format.
    pub fn markdown(&self) -> String {
        let mut text = format!("## Overshare: {}\n", self.verdict().headline().to_lowercase());
        for Section { title, checks, lists, .. } in &self.0 {
            text += &format!("\n### {}\n\n| Check | Result | Detail |\n|---|---|---|\n", code_span(title));
            for check in checks {
                let mark = if check.verdict == Verdict::Passed { "" } else { "**" };
                text += &format!("| {} | {mark}{}{mark} | {} |\n", check.name, check.verdict.word(), check.detail);
            }
            for list in lists {
                // No line can close the block, since each starts with a dash.
                let (heading, body) = (list.heading(), list.body("- ", LINES_SHOWN));
                text += &format!("\n<details><summary>{heading}</summary>\n\n```text\n{body}```\n\n</details>\n");
            }
        }
        text
    }

    /// A suite for each section and a case for each check, so the file fails exactly when the gate does.
    pub fn junit(&self) -> Result<String, SerializeError> {
        let mut report = Report::new("overshare");
        for Section { title, checks, lists, .. } in &self.0 {
            let title = xml(&terminal::line(title));
            let lists: String = lists.iter().map(|list| list.heading() + "\n" + &list.body("  ", usize::MAX)).collect();
            let lists = xml(&lists);
            let mut suite = TestSuite::new(&title);
            for check in checks {
                let mut status = match check.verdict {
                    Verdict::Passed => TestCaseStatus::success(),
                    Verdict::Refused => TestCaseStatus::non_success(NonSuccessKind::Error),
                    Verdict::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
                };
                status.set_message(&check.detail).set_description(&lists);
                let mut case = TestCase::new(check.name, status);
                case.set_classname(&title).set_system_out(&check.detail);
                suite.add_test_case(case);
            }
            suite.set_system_out(lists);
            report.add_test_suite(suite);
        }
        report.to_string()
    }
}

impl List {
    fn heading(&self) -> String {
        format!("{} ({})", self.title, self.lines.len())
    }

    fn body(&self, indent: &str, most: usize) -> String {
        let shown = self.lines.iter().take(most).map(|Line { scenario, text }| {
            terminal::line(&format!("{}{text}", scenario.as_deref().unwrap_or_default()))
        });
        let rest = (self.lines.len() > most).then(|| format!("and {} more", self.lines.len() - most));
        shown.chain(rest).map(|line| format!("{indent}{line}\n")).collect()
    }
}

fn code_span(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest + 1);
    format!("{fence} {} {fence}", terminal::line(text))
}

/// XML cannot hold these two characters even as references.
fn xml(text: &str) -> String {
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
