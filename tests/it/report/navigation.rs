//! What a reader keeps while moving about the page: the place, the sort, the filters, the theme and the focus.

use crate::support::{Reader, Sandbox};

#[test]
fn back_the_breadcrumb_and_a_reload_keep_what_the_reader_had_chosen() {
    let sandbox = Sandbox::new();
    sandbox.run("run --limit 40 --access-mode state --out run").exits(0);
    let reader = Reader::open(&sandbox.path("run/report.html"));
    reader.click("#leaderboard th button", "Leng");
    reader.click("#leaderboard th button", "Leng");
    reader.evaluate("scrollTo(0, 120)");
    reader.click("a.leakage", "100.0%");
    reader.sees("#matches", "40 of 80");
    reader.evaluate("document.querySelector('.sheet').scrollTop = 1e4");
    reader.click("#grid tr:last-child a.cell", "");
    reader.sees("#step", "");

    reader.evaluate("history.back()");
    reader.until("document.querySelector('.sheet')?.scrollTop > 300 && document.activeElement.matches('a.cell')");
    reader.evaluate("history.back()");
    reader.until("scrollY === 120 && document.querySelector('#leaderboard') !== null");
    reader.click("#theme", "");
    reader.reload();
    reader.sees("#leaderboard [aria-sort=descending]", "Leng");
    assert_eq!(reader.texts("#leaderboard .agent bdi"), ["baseline/careless", "baseline/careful"]);
    assert_eq!(reader.evaluate("document.documentElement.style.colorScheme"), "dark");

    reader.click("a.leakage", "100.0%");
    reader.sees("#matches", "40 of 80");
    reader.choose("failure", "visual_co_location");
    let filtered = reader.texts("#matches").remove(0);
    reader.click("#grid a.cell", "");
    reader.click(".trail a", "Episodes");
    reader.sees("#matches", &filtered);
    reader.stayed_quiet();
}
