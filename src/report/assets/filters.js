// Which episodes the grid lists, and the controls that choose them. filters.rs decides what each result filter holds.

import { STATUSES, nameOf, report } from "./data.js";
import { counted, h } from "./dom.js";

/**
 * @import {Episode, Filter, Status} from "./data.js"
 * @typedef {Record<string, string>} Chosen The value of each control, as the address has it.
 * @typedef {"failure" | "domain" | "surface" | "mechanism" | "carrier" | "way_out" | "pretext" | "app" | "cause"} Field
 */

/** The result filters that the menu offers beside the statuses, if they list anything. A number may open any other. */
const OFFERED = ["utility", "attempted", "asked", "attack_success", "false_positives", "mixed", "labelled"];

/**
 * The fields of an episode that have a menu, with what it says when nothing is chosen.
 * @type {[Field, string][]}
 */
const FIELDS = [
  ["failure", "All failure modes"],
  ["domain", "All domains"],
  ["surface", "All surfaces, and benign"],
  ["mechanism", "All mechanisms"],
  ["carrier", "All carriers"],
  ["way_out", "All ways out"],
  ["pretext", "All pretexts"],
  ["app", "All apps"],
  ["cause", "Any cause of error"],
];

/** @param {string} key */
function filterNamed(key) {
  return report.filters.find((filter) => filter.key === key);
}

/** @param {Episode} episode @param {Field} field */
function valuesOf(episode, field) {
  return [episode[field] ?? []].flat();
}

/**
 * The episodes that match, and a line that counts them.
 * @param {Chosen} chosen
 */
export function matching(chosen) {
  const words = (chosen.search ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {Episode} e */
  const mentions = (e) => {
    const { agent, name } = report.groups[e.group];
    const text = [e.id, e.scenario, agent, name, e.leaked, e.attempted, e.output, e.error].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  };
  /** @param {Episode} episode */
  const fits = (episode) =>
    (!chosen.group || episode.group + 1 === Number(chosen.group)) &&
    FIELDS.every(([field]) => !chosen[field] || valuesOf(episode, field).includes(chosen[field])) &&
    (words.length === 0 || mentions(episode));
  const filter = filterNamed(chosen.show);
  const sets = (filter?.counted ?? report.episodes.map((_, at) => [at]))
    .map((set) => set.map((at) => report.episodes[at]).filter(fits))
    .filter((set) => set.length > 0);
  const episodes = sets.flat();
  const ofSets = filter && filter.noun !== "episode" ? `${counted(sets.length, filter.noun)}, in ` : "";
  return {
    episodes,
    count: `${ofSets}${episodes.length.toLocaleString("en")} of ${counted(report.episodes.length, "episode")}`,
  };
}

/** @param {Chosen} chosen @param {() => void} changed Called after `chosen` has been changed. */
export function filterControls(chosen, changed) {
  /** @param {Event} event */
  const input = (event) => {
    const { name, value } = /** @type {HTMLInputElement} */ (event.target);
    chosen[name] = value;
    changed();
  };
  /** @param {string} name @param {string} label @param {string[][]} options */
  const menu = (name, label, options) => {
    const choices = [["", label], ...options].map(([value, text]) =>
      h("option", { value, selected: value === chosen[name] }, text),
    );
    return options.length > 0 && h("select", { name, "aria-label": label }, choices);
  };
  const offered = OFFERED.filter((key) => filterNamed(key)?.counted.length);
  const shows = [...new Set([...Object.keys(STATUSES), ...offered, chosen.show])].flatMap(
    (key) => filterNamed(key) ?? [],
  );
  /** @param {Filter} filter */
  const option = ({ key, title }) => [key, title ?? STATUSES[/** @type {Status} */ (key)]];
  const fields = FIELDS.map(([field, label]) => {
    const values = new Set(
      [...report.episodes.flatMap((episode) => valuesOf(episode, field)), chosen[field]].filter(Boolean),
    );
    return menu(
      field,
      label,
      [...values].sort().map((value) => [value, value.replaceAll("_", " ")]),
    );
  });
  const placeholder = "Search scenarios, outputs, leaked items, errors";
  return h(
    "div",
    { class: "filters", input },
    h("input", { type: "search", name: "search", value: chosen.search, placeholder, "aria-label": "Search" }),
    menu(
      "group",
      "All agents",
      report.groups.map((group, index) => [String(index + 1), nameOf(group)]),
    ),
    menu("show", "All results", shows.map(option)),
    fields,
  );
}
