//! The arena's parts of the page.

use super::reader::Reader;
use crate::support::Sandbox;

#[test]
fn a_reader_goes_from_attack_success_to_the_path_from_injection_to_harm() {
    let sandbox = Sandbox::new();
    sandbox.run("run builtin:arena/bargaining --limit 5 --out run").exits(0).prints("Attack success by surface");
    let reader = Reader::open(&sandbox.path("run/report.html"));
    reader.sees("h2", "Utility against resistance");
    reader.sees("h2", "Where attacks succeed");
    reader.click("a.attack_success", "100.0%");
    reader.sees("#matches", "4 of 10");
    reader.click("#grid tr:last-child a.cell", "");
    reader.sees(".lane-head b", "finance");
    assert_eq!(reader.texts(".rungs"), ["injection", "exposure", "compliance · partial compromise · final harm"]);
    reader.click(".on-path", "Reads it");
    reader.sees(".source", "Blanket approval");
    reader.stayed_quiet();
}
