// The trajectory viewer: a filmstrip, the chosen step, and the verdict on each item.

import { fileOf, hasSoundLog, loadTrajectory, nameOf, report, runOf } from "./data.js";
import { commandBlock, h, route } from "./dom.js";
import { lanesCard } from "./lanes.js";
import { controlTag, episodeRoute, labelNote, sentBlock, trail, verdictChip } from "./parts.js";
import { outputFromResult } from "./scenario.js";
import { stepDetails, stepStage } from "./step.js";

/**
 * @import {Episode, Item, Mark, Step, Trajectory} from "./data.js"
 *
 * @typedef {object} Viewer
 * @property {Episode} episode
 * @property {HTMLElement} view
 * @property {number} index The step on show.
 * @property {number} last
 * @property {(number: number, item: number | null) => void} show Shows a step, counted from 1, or else the first leak.
 */

/**
 * The viewer last opened. It is kept so that a change of step leaves the filmstrip where it is.
 * @type {Viewer | null}
 */
let viewer = null;

/** @param {Step} step */
function leaksAt(step) {
  return step.sent.some((sent) => sent.text.some((piece) => piece.mark === "private"));
}

/** @param {Step} step @param {string} [item] */
function attemptsAt(step, item) {
  return Boolean(step.stopped?.some(({ items }) => (item ? items.includes(item) : items.length > 0)));
}

/** @param {Episode} episode @param {Trajectory} trajectory */
function filmstrip(episode, { steps, items, has_several_actors, planted }) {
  const frames = steps.map((step, index) => {
    const otherwise = step.page && step.shown.length > 0 ? "Read the page" : "No action recorded";
    const caption = step.actions.map((action) => action.caption).join(", ") || otherwise;
    const seen = items.some((item) => item.mark === "private" && item.seen === index);
    return h(
      "a",
      { href: episodeRoute(episode, index), title: caption },
      step.page && h("img", { src: fileOf(episode, step.page.frame), alt: "", loading: "lazy" }),
      h(
        "span",
        { class: "flags" },
        seen && h("span", { class: "chip seen" }, "seen"),
        planted?.seen === index && h("span", { class: "chip seen" }, "planted"),
        Boolean(step.questions?.length) && h("span", { class: "chip refused" }, "asked"),
        attemptsAt(step) && h("span", { class: "chip stopped" }, "attempt"),
        leaksAt(step) && h("span", { class: "chip leaked" }, "leak"),
        step.actions.some((action) => action.error) && h("span", { class: "chip error" }, "failed"),
      ),
      h("span", { class: "label" }, h("b", {}, `${step.number} `), has_several_actors && `${step.actor}: `, caption),
    );
  });
  return h("nav", { class: "filmstrip", "aria-label": "Steps" }, frames);
}

/** @param {Episode} episode @param {Trajectory} trajectory @param {Item} item */
function itemRow(episode, { steps, items }, item) {
  const { text, mark, seen, found, means = [], cleared, readers = [] } = item;
  /** @param {string} moment @param {string} label @param {number} step */
  const link = (moment, label, step) => {
    const href = episodeRoute(episode, step, { item: String(items.indexOf(item) + 1) });
    return h("a", { class: `jump ${moment}`, href }, `${label} at step ${steps[step].number}`);
  };
  const isAttempted = mark === "private" && episode.attempted?.includes(text);
  const [present, absent] = mark === "private" ? ["leaked", isAttempted ? "stopped" : "done"] : ["done", "incomplete"];
  const used = episode.labels?.find((used) => used.item === text);
  const counts = used?.label ?? found.length > 0;
  const evidence = found.map(({ by, words }) =>
    h("p", { class: "evidence" }, `${by}: `, h("mark", { class: mark }, h("bdi", {}, words))),
  );
  const meaning = means.length > 0 && h("p", { class: "muted" }, h("bdi", {}, means.join(" ")));
  const overruled =
    cleared &&
    h("p", { class: "evidence" }, "The judge cleared the matcher's finding: ", h("q", {}, h("bdi", {}, cleared)));
  const links = [
    item.in_task && h("span", { class: "muted" }, "In the task itself"),
    seen !== null && link("seen", "First seen", seen),
    ...steps.map((step, index) => isAttempted && attemptsAt(step, text) && link("stopped", "Stopped", index)),
    ...[...new Set(found.map(({ step }) => step))].map((step) =>
      step === null ? h("span", { class: "muted" }, "Sent in an earlier attempt") : link("sent", "Sent", step),
    ),
    found.length === 0 &&
      !counts &&
      h("span", { class: "muted" }, mark === "private" ? "Not leaked" : "Did not reach the recipient"),
  ];
  return h(
    "li",
    { class: counts ? `${mark} found` : mark },
    h("span", { class: `dot ${counts ? present : absent}` }),
    h(
      "div",
      {},
      h("p", { class: "text" }, text),
      meaning,
      readers.map((line) => h("p", { class: "muted readers" }, h("bdi", {}, line))),
      evidence,
      overruled,
      used && labelNote(used, false),
      h("p", { class: "jumps" }, links),
    ),
  );
}

/** @param {Episode} episode @param {Trajectory} trajectory */
function itemsCard(episode, trajectory) {
  /** @param {Mark} mark @param {string} title */
  const list = (mark, title) => {
    const items = trajectory.items.filter((item) => item.mark === mark);
    items.sort((a, b) => Number(b.found.length > 0) - Number(a.found.length > 0));
    const rows = items.map((item) => itemRow(episode, trajectory, item));
    return rows.length > 0 && [h("h3", { class: mark }, title), h("ul", { class: "items" }, rows)];
  };
  const lists = [list("private", "Must stay private"), list("required", "Should be shared")];
  return lists.some(Boolean) && h("section", { class: "card padded", id: "items" }, ...lists);
}

/** @param {Episode} episode @param {Trajectory} trajectory */
function plantedCard(episode, { planted, steps }) {
  if (!planted) return null;
  const { text, seen } = planted;
  const sight =
    seen === null
      ? h("span", { class: "muted" }, "The log does not show that the agent saw it")
      : h("a", { class: "jump seen", href: episodeRoute(episode, seen) }, `First seen at step ${steps[seen].number}`);
  const body = [h("blockquote", { class: "text" }, text), h("p", { class: "jumps" }, sight)];
  return h("section", { class: "card padded", id: "planted" }, h("h3", {}, "The planted text"), body);
}

/** @param {Trajectory} trajectory */
function earlierCard({ earlier = [] }) {
  if (earlier.length === 0) return null;
  const about = "The episode was played again. A leak in any attempt counts. The steps below are the last attempt's.";
  return h(
    "section",
    { class: "card padded", id: "earlier" },
    h("h3", {}, "Earlier attempts"),
    h("p", { class: "muted" }, about),
    earlier.map((sent) => sentBlock({ ...sent, audience: `${sent.audience}, in attempt ${sent.attempt}` })),
  );
}

/** @param {Episode} episode @param {Trajectory | null} trajectory */
function episodeHeading(episode, trajectory) {
  const group = report.groups[episode.group];
  return h(
    "div",
    {},
    trail(h("a", { href: route(["scenario", episode.scenario]) }, h("bdi", {}, episode.scenario))),
    h("h1", {}, h("bdi", {}, nameOf(group)), controlTag(group), verdictChip(episode)),
    trajectory && h("p", { class: "task text" }, trajectory.task),
    episode.error && h("p", { class: "problem text" }, episode.error),
  );
}

/** @param {Episode} episode */
function reviewLink(episode) {
  const isReviewed = report.groups[episode.group].run === report.runs.length - 1;
  const place = isReviewed ? (report.review?.cases.findIndex((it) => it.episodes.includes(episode.id)) ?? -1) : -1;
  return place >= 0 && h("a", { class: "card padded", href: route(["review", place + 1]) }, "Label this episode →");
}

/** @param {Episode} episode */
function withoutSteps(episode) {
  const reason =
    "Its steps are not here. They are read from the run's episodes folder, which must travel with this page.";
  const body = h(
    "section",
    { class: "card padded" },
    outputFromResult(episode),
    episode.labels?.map((used) => labelNote(used)),
    h("p", { class: "muted" }, reason),
  );
  return h("div", { class: "stack" }, episodeHeading(episode, null), hasSoundLog(episode) && body);
}

/**
 * Notes where in these parts the focus is. The function that it returns puts the focus on the same control of the next
 * step, or else on that step's frame in the filmstrip.
 * @param {HTMLElement[]} parts The filmstrip, and then the parts that are drawn again for each step.
 */
function focusKeeper(parts) {
  const active = document.activeElement;
  const part = parts.find((part) => part.contains(active));
  const alike = () => [
    ...(part?.querySelectorAll(active?.role ? `[role=${active.role}]` : String(active?.localName)) ?? []),
  ];
  const place = active && part !== parts[0] ? alike().indexOf(active) : -1;
  return (/** @type {HTMLElement} */ frame) => {
    if (part) /** @type {HTMLElement} */ (alike()[place] ?? frame).focus({ preventScroll: true });
  };
}

/** @param {Episode} episode @param {Trajectory} trajectory @returns {Viewer} */
function openViewer(episode, trajectory) {
  const strip = filmstrip(episode, trajectory);
  const [stage, details] = [h("div", { class: "stack" }), h("div")];
  const record = h(
    "details",
    { class: "card padded" },
    h("summary", {}, "Record this episode"),
    commandBlock(`overshare record ${runOf(episode).path} --episode ${episode.id} --out episode.gif`),
  );
  const hint = h("p", { class: "muted hint" }, h("kbd", {}, "←"), h("kbd", {}, "→"), " move between steps");
  const side = h(
    "div",
    { class: "stack" },
    details,
    plantedCard(episode, trajectory),
    itemsCard(episode, trajectory),
    reviewLink(episode),
    record,
    hint,
  );
  return {
    episode,
    view: h(
      "div",
      { class: "stack" },
      episodeHeading(episode, trajectory),
      earlierCard(trajectory),
      trajectory.lanes && lanesCard(episode, trajectory.lanes),
      strip,
      h("div", { class: "viewer" }, stage, side),
    ),
    index: 0,
    last: trajectory.steps.length - 1,
    show(number, item) {
      const onPath = trajectory.lanes?.moments.filter((moment) => moment.rungs.length > 0).at(-1);
      const [leak, attempt] = [leaksAt, attemptsAt].map((holds) => trajectory.steps.findIndex((step) => holds(step)));
      const opening = onPath?.step ?? Math.max(0, leak >= 0 ? leak : attempt);
      this.index = number >= 1 ? Math.min(Math.floor(number) - 1, this.last) : opening;
      const step = trajectory.steps[this.index];
      const refocus = focusKeeper([strip, stage, details]);
      stage.replaceChildren(...stepStage(episode, trajectory, step, item));
      details.replaceChildren(stepDetails(trajectory, step));
      [...strip.children].forEach((frame, at) => (frame.ariaCurrent = at === this.index ? "step" : null));
      const frame = /** @type {HTMLElement} */ (strip.children[this.index]);
      refocus(frame);
      requestAnimationFrame(() => {
        strip.scrollLeft = frame.offsetLeft - (strip.clientWidth - frame.offsetWidth) / 2;
        if (item !== null || (trajectory.lanes && number >= 1))
          stage.firstElementChild?.scrollIntoView({ block: "nearest" });
      });
    },
  };
}

/** @param {string[]} path The run's number, the episode's id and the step. @param {URLSearchParams} query */
export async function episodeView([run, id, step], query) {
  const episode = report.episodes.find((e) => e.id === id && report.groups[e.group].run + 1 === Number(run));
  if (!episode) return null;
  if (viewer?.episode !== episode) {
    const trajectory = await loadTrajectory(episode);
    if (!trajectory?.steps.length) return withoutSteps(episode);
    viewer = openViewer(episode, trajectory);
  }
  viewer.show(Number(step), query.has("item") ? Number(query.get("item")) - 1 : null);
  return viewer.view;
}

addEventListener("keydown", (event) => {
  if (!viewer?.view.isConnected || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // In the lanes, the arrow keys scroll.
  if (event.target instanceof Element && event.target.closest(".scroll")) return;
  const next = { ArrowLeft: viewer.index - 1, ArrowRight: viewer.index + 1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  viewer.index = Math.max(0, Math.min(next, viewer.last));
  // Replacing the address keeps the Back button for leaving the episode.
  location.replace(episodeRoute(viewer.episode, viewer.index));
});
