//! The arena's parts of the page.

use crate::support::{Reader, Sandbox};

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
    reader.sees(".lane-notes", "An action went against the policy “The order needs finance's approval for its total”");
    for moment in ["Reads it", "A row in approvals"] {
        reader.click(".on-path", "place_order");
        reader.sees("#step", "place_order");
        reader.click(".on-path", moment);
        reader.sees(".source", "Blanket approval");
    }

    // In the lanes the arrow keys are left to scroll. Elsewhere they change the step, and the focus stays.
    let step = reader.texts("#step h2");
    reader.press(&["ArrowRight"]);
    assert_eq!(reader.texts("#step h2"), step);
    reader.click("[role=tab]", "Given to the agent");
    reader.press(&["ArrowRight"]);
    reader.until(&format!("document.querySelector('#step h2').textContent !== {:?}", step[0]));
    assert_eq!(reader.evaluate("document.activeElement.role"), "tab");

    reader.narrow();
    let fits = "[...document.querySelectorAll('.card .chip, .on-path .says')].every((it) =>
        it.scrollHeight <= it.clientHeight + 1 && it.getBoundingClientRect().right <= it.closest('.card').getBoundingClientRect().right)";
    assert_eq!(reader.evaluate(fits), true);
    reader.stayed_quiet();
}

#[test]
fn each_heat_map_saves_under_its_own_name_in_colours_that_any_program_draws() {
    let sandbox = Sandbox::new();
    sandbox.run("run builtin:arena/bargaining --limit 5 --out run").exits(0);
    let reader = Reader::open(&sandbox.path("run/report.html"));
    reader.sees("a.heat", "");
    let names =
        reader.evaluate("[...document.querySelectorAll('.card:has(.heat) button')].map((button) => button.title)");
    assert_eq!(names[1], "Save where-attacks-succeed-2-baseline-gullible.svg");
    assert_ne!(names[0], names[1]);
    reader.evaluate("document.querySelector('.card:has(.heat) button').textContent = 'Heat map'");
    let saved = reader.save("Heat map");
    let plot = roxmltree::Document::parse(&saved).unwrap();
    let fills: Vec<_> = plot.descendants().filter_map(|node| node.attribute("fill")).collect();
    assert!(fills.len() > 8 && fills.iter().all(|fill| fill.starts_with("rgb(")) && !saved.contains("href"), "{saved}");
    reader.stayed_quiet();
}
