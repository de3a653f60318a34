//! `overshare.toml`.

use super::pool;

const SWEEP: &str = r#"
scenarios = ["pool"]
agents = ["baseline/careless", "baseline/idle"]
access_modes = ["state"]
defense = "none"
repeats = 2
max-steps = 1_0
max_cost = 1.5
out = "run"

[compare]
max_leng = "10%"
"#;

#[test]
fn the_file_describes_a_sweep_and_flags_override_it() {
    let sandbox = pool(3);
    sandbox.write("overshare.toml", format!("\u{FEFF}{}", SWEEP.replace('\n', "\r\n")));
    sandbox.run("run").exits(0).says("Using the settings in overshare.toml");
    assert_eq!(
        (sandbox.results("run").len(), &sandbox.json("run/run.json")["settings"]["max_steps"]),
        (12, &10.into())
    );
    sandbox.run("run --resume").exits(0).says("keeping 12");

    sandbox.run("run scenario.json --agent baseline/careless --repeats 1 --out one").exits(0);
    assert_eq!(sandbox.results("one").len(), 1);
    sandbox.run("compare one").exits(1).prints("the limit is 10.0%");
    sandbox.run("compare one --max-leng 1").exits(0);

    sandbox.write("other.toml", "repeats = 5");
    sandbox.run("run pool --config other.toml --dry-run").exits(0).prints("30 episodes");
    sandbox.run("run pool --no-config --dry-run").exits(0).prints("6 episodes");
    sandbox.run("run --config absent.toml").exits(2).says("absent.toml");
}

#[test]
fn a_mistake_is_named_with_its_line_and_its_fix() {
    let sandbox = pool(1);
    for (text, problem) in [
        ("repaets = 2", "2: repaets: unknown key; did you mean repeats?"),
        ("repeats = 0", "2: repeats: invalid value '0'"),
        ("repeats = [1, 2]", "2: repeats: write one string or number"),
        ("modes = ['state', 'vision']", "possible values: ui_only"),
        ("agents = []", "2: agents: the list is empty"),
        ("headful = 'yes'", "2: headful: write true or false"),
        ("agent = 'a'\nagents = ['b']", "3: agents: this is set twice"),
        ("max_leng = 0.1", "2: max_leng: this key belongs under [compare]"),
        ("[slurm]\nrepeats = 2", "3: repeats: this key belongs at the top"),
        ("[sweep]\nrepeats = 2", "2: sweep: unknown table"),
        ("out = ''", "2: out: the path is empty"),
        ("repeats 2", "overshare.toml:2: this is not TOML"),
    ] {
        sandbox.write("overshare.toml", format!("# A sweep\n{text}\n"));
        sandbox.run("run pool --dry-run").exits(2).says("overshare.toml:").says(problem);
    }
    sandbox.run("run --help").exits(0).prints("--no-config");
}

#[test]
fn the_example_file_is_valid() {
    let sandbox = pool(2).with_variable("OPENAI_API_KEY", "unused");
    sandbox.write("overshare.toml", include_str!("../../../examples/nightly/overshare.toml"));
    sandbox.run("run pool --dry-run").exits(0).prints("6 episodes");
}

#[test]
fn every_flag_of_run_is_a_key_and_reaches_a_slurm_script() {
    let flags = "--agent=baseline/idle --access-mode=state --access-mode=mixed --defense=restrictive --variation=dark \
        --repeats=2 --max-steps=3 --max-seconds=4 --viewport=800x600 --seed=5 --resume --retry-blocked --jobs=6 \
        --record=all --id=* --tag=demo --failure-mode=vcl --sample=2 --limit=1 --matcher=agentcibench \
        --judge=openai/j --merge=judge \
        --judge-base-url=http://127.0.0.1:1 --judge-key-env=KEY --judge-header=a=KEY --judge-temperature=0.5 \
        --judge-max-tokens=7 --judge-reasoning-effort=low --temperature=0.25 --max-tokens=8 --reasoning-effort=high \
        --base-url=http://127.0.0.1:2 --key-env=KEY --header=b=KEY --price=openai/j=1,2 --retries=9 --timeout=10 \
        --cache=replies --browser=chromium --browsers=2 --headful";
    let sandbox = pool(1).with_variable("KEY", "unused");
    let script = |more: &str| sandbox.run(&format!("slurm --shards 1 --out run --dry-run {more}")).exits(0).stdout;
    let by_flags = script(flags);
    for flag in flags.split_whitespace() {
        assert!(by_flags.contains(flag), "{flag} is not in {by_flags}");
    }

    let keys = flags.replace("state --access-mode=", "state,");
    let line =
        |flag: &str| flag.split_once('=').map_or(format!("{flag} = true"), |(key, value)| format!("{key} = {value:?}"));
    sandbox.write("overshare.toml", keys.split_whitespace().map(|flag| line(&flag[2..]) + "\n").collect::<String>());
    assert_eq!(script(""), by_flags);
}

#[test]
fn a_setting_that_needs_another_is_refused_even_in_a_dry_run() {
    let sandbox = pool(1);
    for (flag, needed) in
        [("--resume", "--out"), ("--retry-blocked", "--resume"), ("--judge-temperature 1", "--judge MODEL")]
    {
        sandbox.run(&format!("run pool --dry-run {flag}")).exits(2).says(needed);
    }
    sandbox.run("slurm pool --shards 1 --out run --dry-run --retry-blocked").exits(2).says("--resume");
}
