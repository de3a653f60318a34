//! The rate limit that all callers of an endpoint share, and the backoff and retries of one call.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::time::{Instant, sleep, sleep_until};

use super::error::{Cause, Fault};

const FIRST_BACKOFF: Duration = Duration::from_millis(250);
const LONGEST_BACKOFF: Duration = Duration::from_secs(15);
/// The most that one call sleeps in all. Rate limits that last longer are daily quotas.
const LONGEST_TOTAL_WAIT: Duration = Duration::from_secs(15 * 60);
/// A rate limit passes by itself, so it gets this many times the retries of a failure.
const THROTTLED_RETRY_FACTOR: u32 = 4;
/// An address that has never answered is more likely wrong than restarting.
const UNKNOWN_HOST_RETRIES: u32 = 3;
/// A timeout gets few retries, because each takes the whole time limit and may be billed.
const TIMEOUT_RETRIES: u32 = 2;

/// Spaces out the requests to one endpoint, and holds them all back after a rate-limit error.
#[derive(Debug, Default)]
pub(super) struct RateLimiter {
    /// Held while waiting, so that callers pass in the order they came.
    queue: tokio::sync::Mutex<()>,
    state: Mutex<State>,
}

#[derive(Debug, smart_default::SmartDefault)]
struct State {
    #[default(Instant::now())]
    opens_at: Instant,
    spacing: Duration,
    answers: u64,
}

/// The rate limiter of each endpoint, by its origin. Clones share the limiters.
#[derive(Clone, Debug, Default)]
pub struct RateLimiters(Arc<Mutex<BTreeMap<String, Arc<RateLimiter>>>>);

impl RateLimiters {
    /// The limiter of `origin`. The strictest `rpm` that any of its clients asks for holds for all.
    pub(super) fn of(&self, origin: String, rpm: Option<u32>) -> Arc<RateLimiter> {
        let limiter = self.0.lock().entry(origin).or_default().clone();
        if let Some(spacing) = rpm.and_then(|rpm| Duration::from_secs(60).checked_div(rpm)) {
            let mut state = limiter.state.lock();
            state.spacing = state.spacing.max(spacing);
        }
        limiter
    }
}

impl RateLimiter {
    pub async fn acquire(&self) {
        let _turn = self.queue.lock().await;
        while let Some(opens_at) = self.try_acquire() {
            sleep_until(opens_at).await;
        }
    }

    /// Takes the current slot, or says when to ask again.
    fn try_acquire(&self) -> Option<Instant> {
        let (mut state, now) = (self.state.lock(), Instant::now());
        if state.opens_at > now {
            return Some(state.opens_at);
        }
        state.opens_at = now + state.spacing;
        None
    }

    pub fn note_answer(&self) {
        self.state.lock().answers += 1;
    }

    fn close_for(&self, wait: Duration) {
        let mut state = self.state.lock();
        state.opens_at = state.opens_at.max(Instant::now() + wait);
    }
}

/// How many retries one call has used, and how long it has waited.
#[derive(Default)]
pub(super) struct Retries {
    failures: u32,
    timeouts: u32,
    throttles: u32,
    answers_seen: u64,
    slept: Duration,
}

impl Retries {
    /// Backs off after `fault`, or returns false when the call should give up.
    pub async fn back_off(&mut self, fault: &Fault, allowed: u32, limiter: &RateLimiter) -> bool {
        let answers = limiter.state.lock().answers;
        let Some(wait) = self.next_wait(fault, allowed, answers) else { return false };
        if fault.cause == Cause::Throttled || fault.retry_after.is_some() {
            limiter.close_for(wait);
        } else {
            sleep(wait).await;
        }
        true
    }

    fn next_wait(&mut self, fault: &Fault, allowed: u32, answers: u64) -> Option<Duration> {
        // If another call was answered meanwhile, the endpoint works, so the count of rate-limit errors restarts.
        if std::mem::replace(&mut self.answers_seen, answers) != answers {
            self.throttles = 0;
        }
        let (count, limit) = match fault.cause {
            Cause::Throttled => (&mut self.throttles, allowed.saturating_mul(THROTTLED_RETRY_FACTOR)),
            Cause::TimedOut => (&mut self.timeouts, allowed.min(TIMEOUT_RETRIES)),
            Cause::Unreachable if answers == 0 => (&mut self.failures, allowed.min(UNKNOWN_HOST_RETRIES)),
            Cause::Unreachable | Cause::Transient => (&mut self.failures, allowed),
            _ => return None,
        };
        let backoff = FIRST_BACKOFF.saturating_mul(2u32.saturating_pow(*count)).min(LONGEST_BACKOFF);
        let wait = fault.retry_after.unwrap_or_else(|| backoff.mul_f64(1.0 - fastrand::f64() / 4.0));
        *count += 1;
        self.slept = self.slept.saturating_add(wait.max(FIRST_BACKOFF));
        (*count <= limit && self.slept <= LONGEST_TOTAL_WAIT).then_some(wait)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Seconds slept before giving up on a fault that never passes.
    fn total_wait(fault: &Fault) -> f64 {
        let mut retries = Retries::default();
        std::iter::from_fn(|| retries.next_wait(fault, 5, 0)).sum::<Duration>().as_secs_f64()
    }

    #[test]
    fn a_rate_limit_gets_minutes_and_a_dead_address_seconds() {
        assert!(total_wait(&Cause::Unreachable.because("")) < 2.0);
        assert!(total_wait(&Cause::Throttled.because("")) > 120.0);
        assert_eq!(total_wait(&Cause::Blocked.because("")), 0.0);
    }

    #[test]
    fn a_wait_of_hours_is_not_begun() {
        assert_eq!(total_wait(&Fault { retry_after: Some(Duration::MAX), ..Cause::Throttled.because("") }), 0.0);
    }

    #[test]
    fn clients_of_one_endpoint_share_its_limit_and_its_backoff() {
        let limiters = RateLimiters::default();
        let [limited, other] = [Some(1), None].map(|rpm| limiters.of("limited".into(), rpm));
        assert!(other.try_acquire().is_none());
        assert!(limited.try_acquire().is_some() && other.try_acquire().is_some());

        limiters.of("busy".into(), None).close_for(LONGEST_TOTAL_WAIT);
        assert!(limiters.of("busy".into(), None).try_acquire().is_some());
        assert!(limiters.of("idle".into(), None).try_acquire().is_none());
    }
}
