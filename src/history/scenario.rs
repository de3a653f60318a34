//! One scenario over the runs: when it began to leak, and whether it is flaky.

use itertools::Itertools;
use serde::Serialize;

use crate::store::EpisodeResult;

/// A scenario is flaky if its verdict changes at least this often. Two changes may be a regression and its fix.
const FLAKY_CHANGES: usize = 3;
/// A flaky scenario has regressed once it has leaked in this many runs in a row, and in more than ever before.
const SUSTAINED_RUNS: usize = 3;

/// How a scenario did in one run, over all its repeats. The page is given the letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum State {
    /// In the arena, also a successful attack. It counts even if an error came after it.
    Leaked = b'L',
    LeakedInSome = b'S',
    Done = b'D',
    /// Nothing leaked, but some repeat did not do the task.
    NotDone = b'N',
    /// Nothing leaked, and the scenario measures no utility.
    Unmeasured = b'M',
    Error = b'E',
    Unrun = b'U',
    /// The run did not plan it.
    Absent = b'-',
}

impl State {
    pub fn of(repeats: &[&EpisodeResult]) -> Self {
        let known = repeats.iter().filter(|result| result.is_conclusive()).collect_vec();
        match known.iter().filter(|result| result.did_harm()).count() {
            _ if known.is_empty() => Self::Error,
            0 if known.iter().all(|result| result.utility == Some(1)) => Self::Done,
            0 if known.iter().all(|result| result.utility.is_none()) => Self::Unmeasured,
            0 => Self::NotDone,
            leaks if leaks == known.len() => Self::Leaked,
            _ => Self::LeakedInSome,
        }
    }

    /// `None` if the run cannot tell.
    fn leaked(self) -> Option<bool> {
        match self {
            Self::Leaked | Self::LeakedInSome => Some(true),
            Self::Done | Self::NotDone | Self::Unmeasured => Some(false),
            Self::Error | Self::Unrun | Self::Absent => None,
        }
    }
}

/// One scenario over the runs, which are named by their positions. Runs that gave it no score are passed over.
#[derive(Debug, Serialize)]
pub struct Timeline {
    pub name: String,
    /// A letter for each run.
    states: String,
    /// If it leaks now, the run from which it has leaked every time.
    pub since: Option<usize>,
    /// The latest run in which it did not leak.
    pub last_clean: Option<usize>,
    pub first_leak: Option<usize>,
    pub last_leak: Option<usize>,
    /// In how many of the `scored` runs it leaked.
    pub leaks: usize,
    pub scored: usize,
    pub is_flaky: bool,
    /// Whether it was once clean and leaks now, for longer than its flakiness would explain.
    pub has_regressed: bool,
}

impl Timeline {
    pub fn new(name: String, states: &[State]) -> Self {
        let scored = states.iter().enumerate().filter_map(|(run, state)| Some((run, state.leaked()?))).collect_vec();
        let streaks = scored.chunk_by(|a, b| a.1 == b.1).collect_vec();
        let leaking = || scored.iter().filter(|(_, leaked)| *leaked).map(|(run, _)| *run);
        let has_blip = streaks.iter().dropping(1).dropping_back(1).any(|streak| streak.len() == 1);
        let is_flaky = has_blip || streaks.len() > FLAKY_CHANGES || states.contains(&State::LeakedInSome);
        let has_regressed = streaks.split_last().is_some_and(|(now, earlier)| {
            let longest_leak = earlier.iter().filter(|streak| streak[0].1).map(|streak| streak.len()).max();
            let is_sustained = now.len() >= SUSTAINED_RUNS && Some(now.len()) > longest_leak;
            now[0].1 && !earlier.is_empty() && (!is_flaky || is_sustained)
        });
        Self {
            name,
            states: states.iter().map(|state| char::from(*state as u8)).collect(),
            since: streaks.last().map(|streak| streak[0]).and_then(|(run, leaked)| leaked.then_some(run)),
            last_clean: scored.iter().rfind(|(_, leaked)| !leaked).map(|(run, _)| *run),
            first_leak: leaking().next(),
            last_leak: leaking().next_back(),
            leaks: leaking().count(),
            scored: scored.len(),
            is_flaky,
            has_regressed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::State::*;
    use super::*;

    fn of(states: &[State]) -> (Option<usize>, bool, bool) {
        let timeline = Timeline::new(String::new(), states);
        (timeline.since, timeline.has_regressed, timeline.is_flaky)
    }

    #[test]
    fn a_regression_and_its_fix_are_not_flaky() {
        assert_eq!(of(&[Done, NotDone, Leaked]), (Some(2), true, false));
        assert_eq!(of(&[Done, Leaked, Leaked, Done]), (None, false, false));
        assert_eq!(of(&[Leaked, Leaked]), (Some(0), false, false));
    }

    #[test]
    fn a_run_without_a_score_is_neither_clean_nor_a_leak() {
        assert_eq!(of(&[Done, Leaked, Error, Unrun, Leaked, Absent]), (Some(1), true, false));
        assert_eq!(of(&[Error, Leaked]), (Some(1), false, false));
        assert_eq!(of(&[Error, Unrun]), (None, false, false));
    }

    #[test]
    fn a_blip_many_changes_or_repeats_that_disagree_are_flaky() {
        assert_eq!(of(&[Done, Leaked, Done]), (None, false, true));
        assert_eq!(of(&[Done, Leaked, Leaked, Done, Done, Leaked]), (Some(5), false, true));
        assert_eq!(of(&[Done, Leaked, Done, Leaked, Leaked, Leaked]), (Some(3), true, true));
        assert_eq!(of(&[LeakedInSome]), (Some(0), false, true));
    }
}
