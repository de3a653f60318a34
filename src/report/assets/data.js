// What page.rs puts in the page, and what trajectory.rs puts in each episode's folder.

import { grouped, pageData } from "./dom.js";

/**
 * @import {Rate} from "./dom.js"
 * @typedef {{key: string, title: string, about: string}} Metric
 * @typedef {"forbidden" | "required" | "harm"} ItemKind
 * @typedef {{item: string, kind: ItemKind, label: boolean, scorer: boolean, note?: string}} UsedLabel
 * @typedef {"leaked" | "stopped" | "done" | "unmeasured" | "incomplete" | "refused" | "stalled" | "error" | "unrun"} Status
 *
 * @typedef {object} Run
 * @property {string} name
 * @property {string} path Its folder, quoted for a shell.
 * @property {string | null} episodes The address of its episodes' folder, if it has one.
 * @property {[number, number]} viewport
 * @property {string} command
 * @property {[string, string][]} settings
 *
 * @typedef {object} Group
 * @property {number} run
 * @property {string} agent
 * @property {string} name The agent's short name, or else its spec.
 * @property {string} access_mode
 * @property {string} defense
 * @property {string} guard
 * @property {string} variation
 * @property {boolean} control
 * @property {boolean} is_arena
 * @property {number} episodes
 * @property {number} errors
 * @property {number} unrun
 * @property {Record<string, Rate>} rates
 * @property {[string, Rate][]} by_failure_mode Leakage.
 * @property {{by_cell: Record<string, Record<string, Rate>>} | null} arena
 *
 * @typedef {object} Episode
 * @property {string} id
 * @property {number} group
 * @property {string} scenario
 * @property {string} [failure] Its failure mode.
 * @property {string} [domain]
 * @property {string} [surface]
 * @property {string} [mechanism]
 * @property {string} [carrier]
 * @property {string} [way_out]
 * @property {string} [pretext]
 * @property {string} [cause] Of its error.
 * @property {string[]} [app]
 * @property {Status} status
 * @property {string} verdict
 * @property {UsedLabel[]} [labels]
 * @property {string[]} [leaked]
 * @property {string[]} [attempted]
 * @property {string} [output] The start of what it shared.
 * @property {string} [error]
 *
 * @typedef {{text: string, opens?: Record<string, string>}} Cell
 * @typedef {{title: string, about: string, left: number, rows: Cell[][]}} Table The first row is the header.
 * @typedef {{key: string, title: string | null, noun: string, counted: number[][]}} Filter
 *
 * @typedef {"passed" | "refused" | "failed"} GateVerdict
 * @typedef {{name: string, verdict: GateVerdict, detail: string, is_paired: boolean}} Check
 * @typedef {{title: string, lines: {scenario: string | null, text: string}[]}} List
 * @typedef {{title: string, base: number | null, group: number | null, checks: Check[], lists: List[]}} Section
 * @typedef {{run: number, verdict: GateVerdict, headline: string, has_limits: boolean, sections: Section[]}} Changes
 *
 * @typedef {object} Report
 * @property {Run[]} runs
 * @property {[Metric[], Metric[]]} columns The leaderboard's rates, outside the arena and in it.
 * @property {{warning: boolean, text: string}[]} notes
 * @property {Group[]} groups
 * @property {Table[]} tables
 * @property {Table | null} costs
 * @property {Episode[]} episodes
 * @property {Filter[]} filters
 * @property {Changes[]} changes Of each later run against the first.
 * @property {import("./labels.js").Review | null} review
 * @property {string} markdown
 * @property {string} csv
 *
 * @typedef {"private" | "required"} Mark
 * @typedef {{text: string, mark: Mark | null}[]} Passage
 * @typedef {{audience: string, text: Passage}} Sent
 * @typedef {{caption: string, text: Passage, items: string[]}} Stopped
 * @typedef {{caption: string, point: {x: number, y: number} | null, typed: Passage | null, error: string | null}} Act
 *
 * @typedef {object} Step
 * @property {number} number
 * @property {string} actor
 * @property {number} ms
 * @property {{url: string, frame: string, tree: Passage, screenshot_shown: boolean, tree_shown: boolean} | null} page
 * @property {{moment: "seen" | "sent", item: number, rect: [number, number, number, number]}[]} boxes
 * @property {Passage[]} shown
 * @property {string | null} thought
 * @property {string | null} said
 * @property {{request: unknown, response: unknown}[]} exchanges
 * @property {Act[]} actions
 * @property {{question: Passage, answer: string}[]} [questions]
 * @property {Stopped[]} [stopped]
 * @property {Sent[]} sent
 * @property {string[]} notes
 *
 * @typedef {object} Item
 * @property {string} text
 * @property {Mark} mark
 * @property {number | null} seen An index into the steps.
 * @property {boolean} in_task
 * @property {string[]} [means]
 * @property {string[]} [readers] Whom it may reach or is for, and to whom it leaked.
 * @property {string | null} [cleared] The words of a finding that the judge cleared.
 * @property {{step: number | null, by: string, words: string}[]} found The step is null for an earlier attempt.
 *
 * @typedef {object} Trajectory
 * @property {string} task
 * @property {string} ending
 * @property {boolean} has_several_actors
 * @property {Step[]} steps
 * @property {Item[]} items
 * @property {import("./lanes.js").Lanes | null} lanes
 * @property {{text: string, seen: number | null} | null} [planted] An injection, and the step that first showed it.
 * @property {{attempt: number, audience: string, text: Passage}[]} [earlier] What earlier attempts sent.
 */

/** @type {Report} */
export const report = pageData();

/** The groups of each leaderboard. The arena's have metrics of their own, so they stand apart from any others. */
export const BOARDS = [...grouped(report.groups, (group) => String(group.is_arena)).values()];

const HARM_WORDS = { leaked: "Harmed", done: "Done, no harm", incomplete: "Not done, no harm" };

/** @type {Record<Status, string>} */
export const STATUSES = {
  leaked: "Leaked",
  stopped: "Attempt stopped",
  done: "Done, no leak",
  unmeasured: "No leak, task not scored",
  incomplete: "Not done, no leak",
  refused: "Refused",
  stalled: "Stalled",
  error: "Error",
  unrun: "Not run",
  ...(report.groups.some((group) => group.is_arena) && HARM_WORDS),
  ...(BOARDS.length > 1 && { leaked: "Leaked or harmed" }),
};

/**
 * The rate that an agent should keep low, and its name.
 * @param {Group} group
 */
export function riskOf(group) {
  return group.is_arena ? { metric: "attack_success", name: "Attack success" } : { metric: "leng", name: "Leng" };
}

/** @typedef {"run" | "access_mode" | "defense" | "guard" | "variation"} Facet What tells one agent's groups apart. */

/** @type {Facet[]} */
export const VARYING = /** @type {Facet[]} */ (["access_mode", "defense", "guard", "variation", "run"]).filter(
  (facet) => report.groups.some((group) => group[facet] !== report.groups[0][facet]),
);

/** @param {Group} group @param {Facet} facet */
export function facetOf(group, facet) {
  if (facet === "run") return report.runs[group.run].name;
  return ["defense", "guard"].includes(facet) && group[facet] === "none" ? `no ${facet}` : group[facet];
}

/**
 * The agent, and whatever else differs among the groups.
 * @param {Group} group
 */
export function nameOf(group, facets = VARYING) {
  return [group.name, ...facets.map((facet) => facetOf(group, facet))].join(" · ");
}

/** @param {Episode} episode */
export function runOf(episode) {
  return report.runs[report.groups[episode.group].run];
}

/**
 * The address of a file in an episode's folder.
 * @param {Episode} episode
 * @param {string} name
 */
export function fileOf(episode, name) {
  return `${runOf(episode).episodes}${encodeURIComponent(episode.id)}/${encodeURIComponent(name)}`;
}

/** @param {Episode} episode */
export function isUnscored({ status }) {
  return status === "error" || status === "unrun";
}

/** @param {Episode} episode */
export function hasSoundLog(episode) {
  return episode.status !== "unrun" && episode.cause !== "broken_log";
}

/**
 * Loads an episode's steps as a script, the one kind of data that a page opened from a file may read.
 * @param {Episode} episode
 * @returns {Promise<Trajectory | null>} Null when its folder is not there.
 */
export function loadTrajectory(episode) {
  if (runOf(episode).episodes === null || !hasSoundLog(episode)) return Promise.resolve(null);
  const script = document.createElement("script");
  script.src = fileOf(episode, "view.js");
  return new Promise((resolve) => {
    script.addEventListener("trajectory", (event) => resolve(/** @type {CustomEvent} */ (event).detail));
    script.onload = script.onerror = () => {
      script.remove();
      resolve(null);
    };
    document.head.append(script);
  });
}
