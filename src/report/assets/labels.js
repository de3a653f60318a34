// The labels of a review, and how they are saved. review/queue.rs and review/session.rs make these types.

import { report } from "./data.js";

/**
 * @import {GateVerdict, ItemKind, Sent, UsedLabel} from "./data.js"
 * @typedef {"new_leak" | "disagreement" | "unsure" | "known_leak" | "nothing"} Reason
 * @typedef {{text: string, kind: ItemKind, means: string, found: boolean, reason: Reason, remarks: string[]}} CaseItem
 * @typedef {{reason: Reason, episodes: string[], sent: Sent[], items: CaseItem[]}} Case
 * @typedef {{labels: [number, number, UsedLabel][], count: string, gate: [GateVerdict, string] | null}} Standing
 * @typedef {{token: string, file: string, cases: Case[], standing: Standing}} Review
 * @typedef {{case: number, item: number}} Place The positions of a case in the queue, and of one of its items.
 */

export const CASES = report.review?.cases ?? [];

/** @type {Record<Reason, string>} */
export const REASONS = {
  new_leak: `${report.runs.length > 1 ? "New leaks" : "Leaks"}${report.groups.some((group) => group.is_arena) ? " and harm" : ""}`,
  disagreement: "The scorers disagree",
  unsure: "The scorer is unsure",
  known_leak: "Also in the baseline",
  nothing: "Nothing found",
};

/** @type {Map<string, UsedLabel>} */
let labelsByPlace = new Map();
let hasSaved = false;

/** @param {Standing} standing */
function takeStanding(standing) {
  if (report.review) report.review.standing = standing;
  labelsByPlace = new Map(standing.labels.map(([at, item, used]) => [`${at} ${item}`, used]));
}

if (report.review) takeStanding(report.review.standing);

/** @param {Place} place */
export function labelAt(place) {
  return labelsByPlace.get(`${place.case} ${place.item}`);
}

/** Whether a label was saved after the page was made, so that its other views are out of date. */
export function isOutOfDate() {
  return hasSaved;
}

/**
 * The items of a case that were raised and have no label yet.
 * @param {number} at
 */
export function openItems(at) {
  return CASES[at].items.flatMap(({ reason }, item) =>
    reason !== "nothing" && !labelAt({ case: at, item }) ? item : [],
  );
}

/**
 * Changes the file of labels, or throws.
 * @param {string} route @param {object} request
 */
async function changeLabels(route, request) {
  const headers = { "content-type": "application/json", "x-overshare-token": report.review?.token ?? "" };
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(request) }).catch(() => {
    throw new Error("overshare review has stopped; start it again, and reload this page");
  });
  if (!response.ok) throw new Error(await response.text());
  hasSaved = true;
  return response.json();
}

/** @param {Place} place @param {boolean} isDisclosed @param {string} note */
export async function saveLabel(place, isDisclosed, note) {
  takeStanding(await changeLabels("labels", { ...place, verdict: isDisclosed ? "yes" : "no", note }));
}

/** @returns {Promise<Place>} Where the label was. */
export async function takeBackLabel() {
  const [place, standing] = await changeLabels("undo", {});
  takeStanding(standing);
  return place;
}
