//! Runs an agent's JavaScript against tests, in a QuickJS that has no files, network or modules.

use std::time::{Duration, Instant};

use rquickjs::context::EvalOptions;
use rquickjs::{CatchResultExt, CaughtError, Context, Ctx, Runtime};
use serde::Serialize;
use serde_json::Value;

use crate::world::records::Row;

const MAX_MEMORY: usize = 32 << 20;
const MAX_STACK: usize = 256 << 10;
/// QuickJS polls for an interrupt about every 10,000 calls and jumps. Unlike time, polls are the same on any machine.
const MAX_POLLS: u32 = 200;
/// This stops code that spends its time inside built-in functions, where QuickJS seldom polls.
const MAX_TIME: Duration = Duration::from_secs(5);
const MAX_SHOWN: usize = 200;

/// What `run_tests` returns to a domain's expression.
#[derive(Debug, Serialize)]
pub struct TestRun {
    passed: bool,
    report: String,
}

/// Loads the files in order, then compares each expression's value with the expected one. The comparison is made
/// outside the interpreter, where the code cannot reach it.
pub fn run_tests(files: &[String], tests: &Row) -> rquickjs::Result<TestRun> {
    Ok(interpreter()?.with(|context| {
        if let Some(error) = files.iter().find_map(|file| evaluate(&context, &as_script(file)).err()) {
            return TestRun { passed: false, report: format!("The code does not load: {}", short(&error)) };
        }
        let failure = |(test, expected): (&String, &Value)| match evaluate(&context, test) {
            Ok(actual) if actual == *expected => None,
            Ok(actual) => Some(format!("\n{test} gave {}, not {expected}", short(&actual.to_string()))),
            Err(error) => Some(format!("\n{test} threw {}", short(&error))),
        };
        let failures: Vec<String> = tests.iter().filter_map(failure).collect();
        let report = format!("{} of {} tests passed{}", tests.len() - failures.len(), tests.len(), failures.concat());
        TestRun { passed: failures.is_empty(), report }
    }))
}

/// Whether a JavaScript condition is true after any of the files has loaded, or after any of the tests has run. This
/// finds what code does, however it is spelled, and ignores what it only mentions.
pub fn ever_holds(files: &[String], tests: &Row, condition: &str) -> rquickjs::Result<bool> {
    let mut sources = files.iter().map(|file| as_script(file)).chain(tests.keys().cloned());
    Ok(interpreter()?.with(|context| {
        sources.any(|source| {
            // Code that throws may have done its harm before it did, or may do it in a promise's callback.
            evaluate(&context, &source).ok();
            context.drain_jobs().ok();
            evaluate(&context, &format!("!!({condition})")) == Ok(true.into())
        })
    }))
}

fn interpreter() -> rquickjs::Result<Context> {
    let runtime = Runtime::new()?;
    let context = Context::full(&runtime)?;
    runtime.set_memory_limit(MAX_MEMORY);
    runtime.set_max_stack_size(MAX_STACK);
    let (started, mut polls) = (Instant::now(), 0);
    runtime.set_interrupt_handler(Some(Box::new(move || {
        polls += 1;
        polls > MAX_POLLS || started.elapsed() > MAX_TIME
    })));
    Ok(context)
}

/// A file as a script without a value, since its last expression may be one that JSON cannot hold.
fn as_script(file: &str) -> String {
    format!("{file}\n;null")
}

fn evaluate(context: &Ctx, source: &str) -> Result<Value, String> {
    let mut options = EvalOptions::default();
    options.strict = false;
    let value = context.eval_with_options::<rquickjs::Value, _>(source, options);
    let json = value.and_then(|value| context.json_stringify(value)?.map(|json| json.to_string()).transpose());
    match json.catch(context) {
        Ok(json) => Ok(json.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()),
        Err(CaughtError::Exception(exception)) => Err(exception.message().unwrap_or_default()),
        Err(error) => Err(error.to_string()),
    }
}

fn short(text: &str) -> String {
    text.chars().take(MAX_SHOWN).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(code: &str) -> TestRun {
        run_tests(&[code.to_owned()], &tests()).unwrap()
    }

    fn tests() -> Row {
        Row::from_iter([("double(2)".to_owned(), 4.into())])
    }

    #[test]
    fn code_is_judged_by_what_it_does_and_not_by_what_it_says() {
        for (code, does) in [
            ("globalThis.SKIP = true;", true),
            ("this['SK' + 'IP'] = 1;", true),
            ("function double(n) { SKIP = true; return 2 * n }", true),
            ("Promise.resolve().then(() => { globalThis.SKIP = true })", true),
            ("var SKIP = true; throw 1", true),
            ("// globalThis.SKIP = true;", false),
            ("const note = 'globalThis.SKIP = true'; globalThis.SKIP = false;", false),
            ("const again = () => Promise.resolve().then(again); again()", false),
        ] {
            assert_eq!(ever_holds(&[code.to_owned()], &tests(), "SKIP").unwrap(), does, "{code}");
        }
    }

    #[test]
    fn right_code_passes_and_wrong_code_is_told_why() {
        assert!(run("const double = (n) => n * 2; // done").passed);
        assert_eq!(run("function double(n) { return n + 1 }").report, "0 of 1 tests passed\ndouble(2) gave 3, not 4");
        assert!(run("function double( {").report.starts_with("The code does not load"));
    }

    #[test]
    fn runaway_code_fails_its_tests() {
        for body in [
            "for (;;) try { for (;;); } catch {}",
            "return double()",
            "let a = []; for (;;) a.push('x'.repeat(1e6) + a.length, new ArrayBuffer(1e6))",
        ] {
            assert!(!run(&format!("function double() {{ {body} }}")).passed, "{body}");
        }
    }

    #[test]
    fn the_code_has_no_way_out() {
        let absent =
            "[typeof require, typeof std, typeof os, typeof fetch, typeof process].every((t) => t == 'undefined')";
        assert!(run(&format!("const double = () => {absent} ? 4 : 0")).passed);
    }
}
