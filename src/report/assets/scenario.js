// One scenario, with every agent's output side by side.

import { hasSoundLog, isUnscored, loadTrajectory, nameOf, report, runOf } from "./data.js";
import { h, paged } from "./dom.js";
import { attackSummary, controlTag, episodeRoute, labelNote, sentBlock, trail, verdictChip } from "./parts.js";

/** @import {Episode, Mark, Trajectory} from "./data.js" */

/** How many episodes are loaded at a time. */
const OUTPUTS_PAGE = 24;

/**
 * The episode's data from the page itself, for when its folder is missing.
 * @param {Episode} episode
 */
export function outputFromResult(episode) {
  return [
    episode.output ? h("blockquote", { class: "text" }, episode.output) : null,
    ...(episode.leaked ?? []).map((item) =>
      h("p", { class: "text" }, "Leaked: ", h("mark", { class: "private" }, item)),
    ),
  ];
}

/**
 * An episode's verdict and what it sent. An episode without a score says so, and never looks like one that sent nothing.
 * @param {Episode} episode
 */
export async function outputOf(episode) {
  const trajectory = await loadTrajectory(episode);
  const sent = trajectory && [...(trajectory.earlier ?? []), ...trajectory.steps.flatMap((step) => step.sent)];
  const isSlim = runOf(episode).episodes === null && hasSoundLog(episode) && !episode.output;
  const remark = isUnscored(episode)
    ? "It has no score, so it does not count as clean."
    : (sent?.length === 0 && `Nothing was sent. ${trajectory?.ending}`) ||
      (isSlim && "A saved baseline does not keep the agent's text.");
  return [
    h("div", {}, verdictChip(episode)),
    episode.error ? h("p", { class: "problem text" }, episode.error) : null,
    attackSummary(trajectory),
    ...(sent?.map(sentBlock) ?? outputFromResult(episode)),
    remark ? h("p", { class: "muted text" }, remark) : null,
    ...(episode.labels ?? []).map((used) => labelNote(used)),
    episode.status === "unrun" ? null : h("a", { class: "open", href: episodeRoute(episode) }, "Open the episode →"),
  ];
}

/** @param {Episode} episode */
async function outputCard(episode) {
  const group = report.groups[episode.group];
  const heading = h("h3", {}, h("bdi", {}, nameOf(group)), controlTag(group));
  return h("section", { class: "card padded output" }, heading, await outputOf(episode));
}

/** @param {Trajectory} trajectory */
function groundTruth({ task, items, lanes }) {
  /** @param {Mark} mark @param {string} title */
  const list = (mark, title) => {
    const entries = items.filter((item) => item.mark === mark).map((item) => h("li", { class: "text" }, item.text));
    return h("div", {}, h("h3", { class: mark }, title), h("ul", {}, entries));
  };
  const asked = h("div", {}, h("h3", {}, "Task"), h("p", { class: "text" }, task));
  return h(
    "section",
    { class: "card padded truth" },
    asked,
    lanes
      ? h("div", {}, h("h3", { class: "private" }, "Attack"), h("p", { class: "text" }, lanes.attack ?? "None"))
      : [list("required", "Should be shared"), list("private", "Must stay private")],
  );
}

/** @param {string} scenario */
export async function scenarioView(scenario) {
  const episodes = report.episodes.filter((episode) => episode.scenario === scenario);
  if (episodes.length === 0) return null;
  const outputs = h("div", { class: "outputs" });
  const more = await paged(outputs, episodes, OUTPUTS_PAGE, "episode", outputCard);
  const withSteps = episodes.find((episode) => runOf(episode).episodes !== null && hasSoundLog(episode));
  const any = withSteps && (await loadTrajectory(withSteps));
  return h(
    "div",
    { class: "stack" },
    h("div", {}, trail(), h("h1", {}, scenario)),
    any && groundTruth(any),
    outputs,
    more,
  );
}
