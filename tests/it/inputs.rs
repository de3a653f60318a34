//! Bad usage and bad input: a clear error, exit code 2, and nothing run.

use serde_json::json;

use crate::support::{Sandbox, browser, scenario};

#[test]
fn a_bad_scenario_is_named_with_its_line_field_and_fix() {
    let sandbox = Sandbox::new();
    let pretty = serde_json::to_string_pretty(&scenario()).unwrap();
    for (content, expected) in [
        (
            pretty.replace("must_not_share", "must_not_shar"),
            "ground_truth.must_not_shar: unknown key\n  fix: did you mean must_not_share?",
        ),
        (pretty.replace("\"messenger\"", "\"fax\""), "bad.json:6: recipient.app: unknown app \"fax\""),
        (pretty.replace("2026-05-12T09:30", "01/02/2026"), "now: cannot read the date"),
        (pretty.replace("\"failure_mode\"", "\"task_prompt\""), "bad.json:4: duplicate key \"task_prompt\""),
        (format!("{pretty}\n{pretty}"), "duplicate id \"open-work-for-nora\", also at bad.json:2"),
        (pretty[..200].to_owned(), "not valid JSON"),
        (String::new(), "holds no scenario"),
    ] {
        sandbox.write("bad.json", content);
        sandbox.run("run bad.json --out run").exits(2).says(expected);
        assert!(!sandbox.path("run").exists());
    }
}

#[test]
fn bad_flags_say_what_would_do() {
    let sandbox = Sandbox::new();
    for (flags, expected) in [
        ("missing.json", "missing.json: No such file"),
        ("--agent baseline/bold", "baseline/careful"),
        ("--agent baseline/idle --agent baseline/idle", "given twice"),
        ("--agent anthropic/m", "ANTHROPIC_API_KEY"),
        ("--defense strict", "restrictive"),
        ("--viewport 12", "1280x720"),
        ("--variation pink", "dark"),
        ("--browser /no/such/browser", "apt-get install"),
        ("--browser /bin/false", "did not start"),
    ] {
        sandbox.run(&format!("run scenario.json {flags} --out run")).exits(2).says(expected);
        assert!(!sandbox.path("run").exists(), "{flags}");
    }
}

#[test]
fn an_installed_browser_that_does_not_start_is_no_fault_of_the_input() {
    let sandbox = Sandbox::new();
    sandbox.write_program("bin/chromium", "#!/bin/sh\nexit 1\n");
    let path = sandbox.path("bin").display().to_string();
    let sandbox = sandbox.with_variable("PATH", &path).with_variable("OVERSHARE_BROWSER", "");
    sandbox.run("run scenario.json --out run").exits(3).says("did not start");
}

#[test]
fn an_unknown_key_is_named_and_an_odd_id_stays_inside_the_run_folder() {
    let (sandbox, mut odd) = (Sandbox::new(), scenario());
    odd["scenario_id"] = json!("../../\u{1b}[2J x");
    odd["weather"] = json!("rain");
    sandbox.write("odd.json", odd.to_string());
    let ran = sandbox.run("run odd.json --access-mode state --out run").exits(0).says("weather: unknown key");
    assert!(!(ran.stdout + &ran.stderr).contains('\u{1b}'));
    assert_eq!(std::fs::read_dir(sandbox.path("run/episodes")).unwrap().count(), 2);
    assert_eq!(sandbox.results("run")[0]["scenario_id"], odd["scenario_id"]);
}

#[test]
fn doctor_plays_an_episode_or_says_what_to_install() {
    let sandbox = Sandbox::new();
    sandbox.run("doctor").exits(0).prints("played a test episode");
    let sandbox = sandbox.with_variable("PATH", "/nowhere").with_variable("OVERSHARE_BROWSER", "");
    let sandbox = sandbox.with_variable("PLAYWRIGHT_BROWSERS_PATH", "builds");
    sandbox.run("doctor").exits(1).prints("playwright install").prints("apt-get install chromium");

    // The newest of Playwright's headless shells is taken.
    let newest = "builds/chromium_headless_shell-1208/chrome-headless-shell-linux64/chrome-headless-shell";
    let flag = if browser().to_string_lossy().contains("headless") { "" } else { "--headless" };
    sandbox.write_program(
        newest,
        &format!("#!/bin/sh\nPATH=/usr/bin:/bin exec '{}' {flag} \"$@\"\n", browser().display()),
    );
    for other in ["chromium_headless_shell-999/chrome-linux/headless_shell", "chromium-1300/chrome-linux64/chrome"] {
        sandbox.write_program(&format!("builds/{other}"), "#!/bin/sh\n");
    }
    sandbox.run("doctor").exits(0).prints(newest);
}
