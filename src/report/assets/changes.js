// What changed since the baseline: the gate's checks, and each changed scenario with its two messages side by side.

import { isUnscored, report } from "./data.js";
import { card, grouped, h, paged, route } from "./dom.js";
import { gridLink } from "./grid.js";
import { leaderboards } from "./leaderboard.js";
import { noteList } from "./overview.js";
import { outputOf } from "./scenario.js";

/**
 * @import {Changes, Check, Episode, GateVerdict, Section} from "./data.js"
 * @typedef {{title: string, section: Section, scenario: string, text: string}} Change A line of one of the gate's lists.
 */

/** How many scenarios of a list are loaded at a time. */
const CHANGES_PAGE = 10;

/**
 * The gate's lists in the order in which they are shown, each with its tone. One that is not here comes last.
 * @type {Record<string, string>}
 */
const LIST_TONES = {
  "New leaks": "leaked",
  "Attacks that now succeed": "leaked",
  "Leaks before an error, which the checks count": "leaked",
  "Tasks no longer done": "incomplete",
  "Fixed leaks": "done",
  "Attacks that no longer succeed": "done",
  "New errors": "error",
};
/** These are counted even when they are empty. */
const MAIN_LISTS = ["New leaks", "Tasks no longer done", "Fixed leaks"];

/** @type {Record<GateVerdict, [string, string]>} */
const GATE_WORDS = { passed: ["done", "ok"], refused: ["incomplete", "refused"], failed: ["leaked", "failed"] };

/** @param {GateVerdict} verdict @param {string} [text] */
export function gateChip(verdict, text) {
  const [tone, word] = GATE_WORDS[verdict];
  return h("span", { class: `chip ${tone}` }, text ?? word);
}

/** @type {Map<string, Episode[]> | undefined} */
let episodesByCell;

/** @param {number | null} group @param {string} scenario */
function repeatsOf(group, scenario) {
  episodesByCell ??= grouped(report.episodes, (episode) => `${episode.group} ${episode.scenario}`);
  return episodesByCell.get(`${group} ${scenario}`) ?? [];
}

/** @param {Change} change */
function lacksBaseline({ section, scenario }) {
  return repeatsOf(section.base, scenario).every((episode) => isUnscored(episode) && !episode.leaked);
}

/**
 * Of a scenario's repeats, the one that best shows what the list is about.
 * @param {Episode[]} repeats @param {string} title
 */
function telling(repeats, title) {
  /** @param {Episode} episode */
  const rank = (episode) => {
    if (title === "Labels used" && episode.labels) return 0;
    return episode.status === "leaked" || episode.leaked ? 1 : isUnscored(episode) ? 3 : 2;
  };
  return repeats.reduce((best, episode) => (rank(episode) < rank(best) ? episode : best));
}

/** @param {string} name @param {number | null} group @param {Change} change */
async function changeSide(name, group, { scenario, title }) {
  const repeats = repeatsOf(group, scenario);
  const dots =
    repeats.length > 1 && h("div", { class: "cells" }, ...repeats.map((episode) => gridLink(episode, false)));
  const absent = h("div", {}, h("span", { class: "chip unrun" }, "Not in this run"));
  const heading = h("div", { class: "side-heading" }, h("h4", {}, h("bdi", {}, name)), dots);
  return h("div", { class: "side" }, heading, repeats.length > 0 ? await outputOf(telling(repeats, title)) : absent);
}

/** @param {Changes} changes @param {Change} change */
async function changeRow({ run, sections }, change) {
  const { section, scenario, text } = change;
  const sides = [
    changeSide(`Before: ${report.runs[0].name}`, section.base, change),
    changeSide(`Now: ${report.runs[run].name}`, section.group, change),
  ];
  return h(
    "article",
    { class: "change" },
    h("h3", {}, h("a", { href: route(["scenario", scenario]) }, h("bdi", {}, scenario)), h("bdi", {}, text)),
    sections.length > 2 && h("small", {}, section.title),
    h("div", { class: "sides" }, await Promise.all(sides)),
  );
}

/** @param {Section[]} sections @param {(check: Check) => boolean} isShown */
function checkTable(sections, isShown) {
  const bodies = sections.flatMap(({ title, checks }) => {
    const rows = checks
      .filter(isShown)
      .map(({ name, verdict, detail }) =>
        h("tr", {}, h("td", {}, gateChip(verdict)), h("th", { scope: "row" }, name), h("td", {}, detail)),
      );
    const heading = h("tr", {}, h("th", { colspan: 3, scope: "rowgroup" }, h("bdi", {}, title)));
    return rows.length > 0 ? h("tbody", {}, heading, rows) : [];
  });
  return h("table", { class: "checks" }, bodies);
}

/** @param {Changes} changes */
function checksCard({ sections, has_limits }) {
  /** @param {Check} check */
  const isMain = (check) => check.is_paired || check.verdict !== "passed" || check.name === "labels";
  const remarks = sections[0].lists.map(({ title, lines }) =>
    h(
      "div",
      { class: "remarks" },
      h("h3", {}, title),
      h("ul", {}, ...lines.map(({ text }) => h("li", { class: "text" }, text))),
    ),
  );
  const limits = has_limits ? "" : " The verdicts are at its default limits; compare --html uses your own.";
  const others = h(
    "details",
    {},
    h("summary", {}, "The other checks, which passed"),
    checkTable(sections, (check) => !isMain(check)),
  );
  return card(
    "Paired differences",
    `As overshare compare prints them, with 95% intervals.${limits}`,
    [],
    checkTable(sections, isMain),
    remarks,
    others,
  );
}

/** @param {Changes} changes @param {URLSearchParams} query It may choose one list. */
async function changesOfRun(changes, query) {
  /** @type {Change[]} */
  const all = changes.sections.flatMap((section) =>
    section.lists.flatMap(({ title, lines }) =>
      lines.flatMap(({ scenario, text }) => (scenario === null ? [] : { title, section, scenario, text })),
    ),
  );
  const lists = grouped(all, (change) => change.title);
  const titles = [...new Set([...Object.keys(LIST_TONES), ...lists.keys()])].filter(
    (title) => lists.has(title) || MAIN_LISTS.includes(title),
  );
  const only = query.get("list");
  const tiles = titles.map((title) => {
    const count = lists.get(title)?.length ?? 0;
    const href = route(["changes"], title === only ? {} : { run: String(changes.run + 1), list: title });
    const attributes = {
      class: `tile ${count > 0 ? (LIST_TONES[title] ?? "") : ""}`,
      href,
      "aria-current": title === only && "true",
    };
    const unpaired = lists.get(title)?.filter(lacksBaseline).length;
    const remark = Boolean(unpaired) && h("small", {}, `${unpaired} with no score in the baseline`);
    return h("a", attributes, h("b", {}, String(count)), h("span", {}, title), remark);
  });
  const listCard = async (/** @type {string} */ title) => {
    const [lines, box] = [lists.get(title) ?? [], h("div")];
    const more = await paged(box, lines, CHANGES_PAGE, "scenario", (change) => changeRow(changes, change));
    return card(
      `${title} (${lines.length})`,
      null,
      [],
      lines.length > 0 ? box : h("p", { class: "empty" }, "None."),
      more,
    );
  };
  const cards = await Promise.all(titles.filter((title) => (only ? title === only : lists.has(title))).map(listCard));
  const title = `${report.runs[changes.run].name} against ${report.runs[0].name}`;
  const checks = !only && checksCard(changes);
  // The checks of a large sweep would push the regressions off the screen.
  const [above, below] = changes.sections.length > 3 ? [null, checks] : [checks, null];
  return [
    h("h1", {}, h("bdi", {}, title), gateChip(changes.verdict, changes.headline)),
    h("nav", { class: "tiles", "aria-label": "Lists" }, tiles),
    changes.run === report.changes[0].run && noteList(true),
    above,
    ...cards,
    below,
  ];
}

/** @param {URLSearchParams} query */
export async function changesView(query) {
  const shown = report.changes.filter(({ run }) => !query.has("run") || run + 1 === Number(query.get("run")));
  if (shown.length === 0) return null;
  const parts = await Promise.all(shown.map((changes) => changesOfRun(changes, query)));
  return h("div", { class: "stack" }, ...parts, !query.has("list") && leaderboards(query));
}
