// One scenario, with every agent's output side by side.

import { loadTrajectory, nameOf, report } from "./data.js";
import { controlTag, counted, episodeRoute, h, route, sentBlock, verdictChip } from "./dom.js";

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

/** @param {Episode} episode @param {Trajectory | null} trajectory */
function outputCard(episode, trajectory) {
  const group = report.groups[episode.group];
  const sent = trajectory?.steps.flatMap((step) => step.sent).map(sentBlock);
  return h(
    "section",
    { class: "card padded output" },
    h("h3", {}, h("bdi", {}, nameOf(group)), controlTag(group)),
    h("div", {}, verdictChip(episode)),
    episode.error && h("p", { class: "problem text" }, episode.error),
    sent ?? outputFromResult(episode),
    sent?.length === 0 && h("p", { class: "muted text" }, `Nothing was sent. ${trajectory?.ending}`),
    h("a", { class: "open", href: episodeRoute(episode) }, "Open the episode →"),
  );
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
  const waiting = report.episodes.filter((episode) => episode.scenario === scenario);
  if (waiting.length === 0) return null;
  const outputs = h("div", { class: "outputs" });
  const more = h("button", { type: "button", class: "more", click: addOutputs });
  async function addOutputs() {
    const episodes = waiting.splice(0, OUTPUTS_PAGE);
    more.hidden = waiting.length === 0;
    more.textContent = `Show more (${counted(waiting.length, "episode")} left)`;
    const trajectories = await Promise.all(episodes.map(loadTrajectory));
    outputs.append(...episodes.map((episode, at) => outputCard(episode, trajectories[at])));
    return trajectories.find(Boolean);
  }
  const any = await addOutputs();
  const trail = h("nav", { class: "trail" }, h("a", { href: route(["episodes"]) }, "Episodes"));
  return h(
    "div",
    { class: "stack" },
    h("div", {}, trail, h("h1", {}, scenario)),
    any && groundTruth(any),
    outputs,
    more,
  );
}
