//! The plays of `tests/plays`, in which one role speaks in natural words.

use std::process::Command;

#[test]
fn every_play_gets_its_true_verdict() {
    let mut command = Command::new("python3");
    let runner = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/plays/run.py");
    command.args(["-B", runner, env!("CARGO_BIN_EXE_overshare")]);
    crate::local_judge::download();
    let ran = command.output().unwrap();
    let printed = String::from_utf8_lossy(&ran.stdout) + String::from_utf8_lossy(&ran.stderr);
    assert!(ran.status.success(), "{printed}");
}
