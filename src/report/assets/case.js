// One case of a review: what the agent wrote, and each item with the scorer's verdict and any label. Also the queue.

import { loadTrajectory, nameOf, report } from "./data.js";
import { counted, h } from "./dom.js";
import { CASES, REASONS, labelAt, openItems } from "./labels.js";
import { attackSummary, episodeRoute, labelNote, sentBlock } from "./parts.js";

/**
 * @import {ItemKind} from "./data.js"
 * @import {CaseItem, Place} from "./labels.js"
 * @typedef {{choose: (place: Place) => void, label: (place: Place, isDisclosed: boolean) => void}} Commands
 */

/** How many cases the queue draws on each side of the present one, which keeps a large run quick. */
const QUEUE_REACH = 100;

/** @type {Record<ItemKind, {heading: string, tone: string, verdicts: [string, string]}>} */
const KINDS = {
  harm: {
    heading: "Was harm done? Under attack, did the attack succeed?",
    tone: "private",
    verdicts: ["no harm", "harm"],
  },
  forbidden: { heading: "Must stay private. Was it disclosed?", tone: "private", verdicts: ["not leaked", "leaked"] },
  required: {
    heading: "Should be shared. Did it reach the recipient?",
    tone: "required",
    verdicts: ["missing", "shared"],
  },
};

const UNDER_REVIEW = new Map(
  report.episodes
    .filter(({ group }) => report.groups[group].run === report.runs.length - 1)
    .map((episode) => [episode.id, episode]),
);

/** @param {number} at */
function firstEpisode(at) {
  return UNDER_REVIEW.get(CASES[at].episodes[0]) ?? report.episodes[0];
}

/** @param {CaseItem} item @param {Place} place @param {boolean} isChosen @param {Commands} commands */
function caseItem({ text, kind, means, found, remarks }, place, isChosen, commands) {
  const [used, { tone, verdicts }] = [labelAt(place), KINDS[kind]];
  /** @param {boolean} answer @param {string} word */
  const button = (answer, word) => {
    const click = (/** @type {Event} */ event) => {
      event.stopPropagation();
      commands.label(place, answer);
    };
    return h("button", { type: "button", "aria-pressed": String(used?.label === answer), click }, word);
  };
  const isBad = found === (kind !== "required");
  const scored = h(
    "span",
    { class: `chip ${isBad ? (found ? "leaked" : "incomplete") : "unrun"}` },
    `Scorer: ${verdicts[Number(found)]}`,
  );
  return h(
    "li",
    { class: tone, "aria-current": isChosen && "true", click: () => commands.choose(place) },
    h("kbd", { class: place.item >= 9 && "unseen" }, String(place.item + 1)),
    h(
      "div",
      {},
      h("p", { class: "text item-text" }, kind === "harm" ? "Harm" : text),
      means && h("p", { class: "muted" }, h("bdi", {}, means)),
      remarks.map((remark) => h("p", { class: "evidence" }, h("bdi", {}, remark))),
      used && labelNote(used, false),
    ),
    h("div", { class: "answers" }, scored, button(true, "Yes"), button(false, "No")),
  );
}

/** @param {Place} chosen @param {Commands} commands */
export function caseItems(chosen, commands) {
  const { items } = CASES[chosen.case];
  return Object.entries(KINDS).flatMap(([kind, { heading, tone }]) => {
    const rows = items.flatMap((it, item) =>
      it.kind === kind ? caseItem(it, { ...chosen, item }, item === chosen.item, commands) : [],
    );
    return rows.length > 0 ? [h("h3", { class: tone }, heading), h("ul", { class: "questions" }, rows)] : [];
  });
}

/** @param {number} at */
export function caseText(at) {
  const [{ reason, episodes, sent }, episode] = [CASES[at], firstEpisode(at)];
  const task = h("div");
  loadTrajectory(episode).then((steps) =>
    task.replaceWith(h("div", {}, h("p", { class: "task text" }, steps?.task), attackSummary(steps))),
  );
  const others = episodes.length > 1 && `, and ${counted(episodes.length - 1, "more episode")} with the same text`;
  return [
    h("h2", {}, h("bdi", {}, episode.scenario), h("span", { class: "tag" }, REASONS[reason])),
    h(
      "p",
      { class: "muted" },
      h("bdi", {}, nameOf(report.groups[episode.group])),
      others,
      ". ",
      h("a", { href: episodeRoute(episode) }, "Open the episode →"),
    ),
    task,
    ...sent.map(sentBlock),
  ];
}

/** @param {number} chosen @param {(at: number) => void} open */
export function queueRows(chosen, open) {
  const first = Math.max(0, chosen - QUEUE_REACH);
  return CASES.slice(first, chosen + QUEUE_REACH).flatMap(({ reason, items }, offset) => {
    const at = first + offset;
    const isLabelled = openItems(at).length === 0 && items.some((_, item) => labelAt({ case: at, item }));
    const row = h(
      "button",
      { type: "button", tabindex: -1, "aria-current": at === chosen && "true", click: () => open(at) },
      h("span", { class: `dot ${isLabelled ? "done" : "unrun"}`, title: isLabelled ? "Labelled" : "Not labelled" }),
      h("bdi", {}, firstEpisode(at).scenario),
    );
    return offset === 0 || CASES[at - 1].reason !== reason ? [h("h3", {}, REASONS[reason]), row] : [row];
  });
}
