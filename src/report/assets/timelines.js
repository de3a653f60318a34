// Each scenario over the runs of a history: when it began to leak, and whether it is flaky.

import { card, counted, grouped, h, paged, route, svg } from "./dom.js";
import { pastRunOf } from "./trend.js";

/** @import {Series, Timeline} from "./trend.js" */

/** How many scenarios are drawn at a time. */
const TIMELINES_PAGE = 30;

/**
 * For each letter of history/scenario.rs: its class, its name, and where its mark begins and ends in a row 16 high.
 * @type {Record<string, [string, string, number, number]>}
 */
const STATES = {
  L: ["leaked", "Leaked", 0, 16],
  S: ["leaked", "Leaked in some repeats", 0, 8],
  D: ["done", "Done, no leak", 12, 16],
  M: ["unmeasured", "No leak, task not scored", 9, 16],
  N: ["incomplete", "Not done, no leak", 9, 16],
  E: ["error", "Error", 4, 12],
  U: ["unrun", "Not run", 7, 9],
};

/** @type {Record<string, [string, (timeline: Timeline) => boolean]>} */
const TIMELINE_FILTERS = {
  all: ["All scenarios", () => true],
  began: ["Began to leak", (it) => it.has_regressed],
  flaky: ["Flaky", (it) => it.is_flaky],
  leaking: ["Leaking now", (it) => it.since !== null],
  fixed: ["No longer leaking", (it) => it.since === null && it.leaks > 0],
};

/** @param {Series} series @param {string} text In the arena, a successful attack counts as a leak does. */
function worded({ is_arena }, text) {
  const inArena = text
    .replace("to leak", "to be harmed")
    .replace("no leak", "no harm")
    .replace(/Leak(ed|ing)/, "Harmed");
  return is_arena ? inArena.replace(/leak(ed|ing)/, "harmed") : text;
}

/** A mark for each run, drawn with one path for each state. @param {string} states */
function strip(states) {
  const paths = [
    ...grouped(
      [...states].map((_, at) => at),
      (at) => states[at],
    ),
  ].flatMap(([letter, runs]) => {
    if (!STATES[letter]) return [];
    const [tone, , top, bottom] = STATES[letter];
    return svg("path", { class: tone, d: runs.map((at) => `M${at + 0.08} ${top}h0.84V${bottom}h-0.84z`).join("") });
  });
  const attributes = {
    class: "strip",
    viewBox: `0 0 ${states.length} 16`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  };
  return svg("svg", { ...attributes, style: `max-width:${states.length * 18}px` }, paths);
}

/** @param {Series} series @param {Timeline} timeline */
function story(series, { since, last_clean, first_leak, last_leak, leaks, scored, has_regressed }) {
  const name = (/** @type {number | null} */ at) => pastRunOf(series.entries[at ?? 0]).name;
  const often = `in ${leaks} of ${counted(scored, "run")}`;
  if (leaks === 0) return [scored > 0 ? worded(series, "Never leaked") : "Never scored", counted(scored, "scored run")];
  if (since === null)
    return [`${worded(series, "Last leaked")} in ${name(last_leak)}`, `${often}, first in ${name(first_leak)}`];
  if (last_clean === null) return [worded(series, "Leaked in every scored run"), `${often}, since ${name(since)}`];
  if (!has_regressed) return [`On and off since ${name(first_leak)}`, `${often}, last clean in ${name(last_clean)}`];
  const isByScorer = series.entries.slice(last_clean + 1, since + 1).some(({ changes }) => changes.scorer.length > 0);
  const remarks = [
    often,
    first_leak !== since && `first in ${name(first_leak)}`,
    last_clean + 1 < since && `last clean in ${name(last_clean)}`,
  ];
  const began = `${worded(series, "Began to leak")} in ${name(since)}${isByScorer ? ", when the scorer changed" : ""}`;
  return [began, remarks.filter(Boolean).join(", ")];
}

/** @param {Series} series @param {Timeline} timeline */
function timelineRow(series, timeline) {
  const { name, states, since, last_leak, is_flaky } = timeline;
  const marks = strip(states);
  /** @param {number} at */
  const aim = (at) => {
    const run = pastRunOf(series.entries[at]);
    link.title = `${run.name}: ${worded(series, STATES[states[at]]?.[1] ?? "Not in this run")}`;
    if (run.report) link.href = run.report + route(["scenario", name]);
    else link.removeAttribute("href");
  };
  /** One link follows the pointer, since a link for each run and scenario would make a long history slow. */
  const follow = (/** @type {Event} */ event) => {
    const { left, width } = marks.getBoundingClientRect();
    const { clientX } = /** @type {PointerEvent} */ (event);
    const share = (clientX - left) / width;
    aim(Math.max(0, Math.min(Math.floor(share * states.length), states.length - 1)));
  };
  const link = h("a", { pointermove: follow, pointerdown: follow }, marks);
  aim(since ?? last_leak ?? states.length - 1);
  const [headline, detail] = story(series, timeline);
  return h(
    "li",
    {},
    h("div", {}, h("bdi", {}, name), is_flaky && h("span", { class: "chip incomplete" }, "flaky")),
    link,
    h("div", {}, h("bdi", {}, headline), h("small", {}, h("bdi", {}, detail))),
  );
}

/** @param {Series} series */
export async function timelinesCard(series) {
  const box = h("div");
  const options = Object.entries(TIMELINE_FILTERS).map(([value, [title, holds]]) =>
    h("option", { value }, `${worded(series, title)} (${series.scenarios.filter(holds).length})`),
  );
  const menu = h("select", { name: "show", "aria-label": "Which scenarios" }, options);
  const search = h("input", {
    type: "search",
    name: "search",
    placeholder: "Search scenarios",
    "aria-label": "Search",
  });
  const refresh = async () => {
    const sought = search.value.trim().toLowerCase();
    const shown = series.scenarios.filter(
      (it) => TIMELINE_FILTERS[menu.value][1](it) && it.name.toLowerCase().includes(sought),
    );
    const list = h("ul", { class: "timelines" });
    const more = await paged(list, shown, TIMELINES_PAGE, "scenario", (timeline) => timelineRow(series, timeline));
    box.replaceChildren(shown.length > 0 ? list : h("p", { class: "empty" }, "No scenario matches."), more);
  };
  await refresh();
  const key = Object.entries(STATES).map(([letter, [, title]]) => h("span", {}, strip(letter), worded(series, title)));
  const about =
    "A mark for each run, oldest first, which opens that run's report. The latest regressions come first, then the flaky scenarios.";
  return card(
    "Scenarios",
    about,
    [],
    h("div", { class: "filters", input: refresh }, search, menu),
    h("div", { class: "key" }, key),
    box,
  );
}
