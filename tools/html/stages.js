// The stages of a pipeline, what each has changed, and the list from which one is chosen.
import { alignLines } from "./diff.js";
import { button, counted, element, grouped } from "./elements.js";
import { Version } from "./version.js";
/** @import { PipelineData, StageData } from "./data.js" */
/** @import { Comparison } from "./listing.js" */

const VERDICT_NAMES = { same: "✓ same", different: "✗ DIFFERENT", unchecked: "not checked" };

/** @typedef {object} StageFacts
 * @property {number} index
 * @property {number} previous  The version before the stage.
 * @property {StageData["pictures"]} reordered  The pictures of the nests whose order it changes.
 * @property {boolean} isIdle
 * @property {boolean} hasFailed */
/** @typedef {StageData & Comparison & StageFacts} Stage */

/** @param {Version[]} sides  One version, or two. @returns {Comparison} */
export function compare(sides) {
  const [before, after = before] = sides;
  return { sides, rows: alignLines(before.texts, after.texts, [before.kin, after.kin]) };
}

/** @param {PipelineData} data @returns {Stage[]} */
export function readStages(data) {
  const versions = data.versions.map((version) => new Version(version));
  return data.stages.map((stage, index) => {
    const previous = (data.stages[index - 1] ?? stage).version;
    const sides = [...new Set([previous, stage.version])].map((at) => versions[at]);
    const isIdle = index > 0 && sides.length === 1 && stage.messages.length === 0;
    const hasFailed = stage.messages[0]?.kind === "error";
    const reordered = stage.pictures.filter(([before, after]) => before !== after);
    return { ...stage, ...compare(sides), index, previous, reordered, isIdle, hasFailed };
  });
}

/** @param {Stage} stage */
export function makeBadges({ index, rows, sides, messages, check, hasFailed }) {
  const [removed, added] = [0, 1].map((side) =>
    grouped(rows.filter((row) => row.isChanged && row.lines[side] >= 0).length));
  const refusals = messages.filter((message) => message.kind === "refusal").length;
  const hasChanged = sides.length > 1;
  return element("span.badges",
    index === 0 && element("span", counted(rows.length, "line")),
    hasChanged && element("span.removed", `−${removed}`),
    hasChanged && element("span.added", `+${added}`),
    index > 0 && !hasChanged &&
      (hasFailed ? element("span.badge.error", "✗ stopped here") : element("span", "no change")),
    refusals > 0 && element("span.badge.refusal", counted(refusals, "refusal")),
    hasChanged && check && element(`span.badge.${check.verdict}`, VERDICT_NAMES[check.verdict]));
}

export class StageList {
  /** @param {Stage[]} stages @param {string[]} notRun @param {(index: number) => void} choose */
  constructor(stages, notRun, choose) {
    this.links = stages.map((stage) =>
      button("stage", () => choose(stage.index), element("code", stage.title), makeBadges(stage)));
    this.element = element("div.stages");
    for (let start = 0, end; start < stages.length; start = end) {
      for (end = start + 1; stages[start].isIdle && stages[end]?.isIdle;) ++end;
      // A run of idle stages is folded.
      this.element.append(end - start === 1 ? this.links[start] : element("details",
        element("summary", counted(end - start, "idle stage")), element("div", ...this.links.slice(start, end))));
    }
    for (const title of notRun)
      this.element.append(element("div.stage.skipped", element("code", title), element("span.badges", "not run")));
  }

  /** Marks a stage, and scrolls the list, but nothing around it, to that stage. @param {number} index */
  mark(index) {
    const hadFocus = this.links.some((link) => link.matches(":focus"));
    const link = this.links[index];
    for (const each of this.links) each.ariaCurrent = each === link ? "step" : null;
    link.closest("details")?.setAttribute("open", "");
    if (hadFocus) link.focus({ preventScroll: true });
    const inner = link.getBoundingClientRect(), outer = this.element.getBoundingClientRect();
    this.element.scrollBy(
      Math.min(inner.left - outer.left, Math.max(inner.right - outer.right, 0)),
      Math.min(inner.top - outer.top, Math.max(inner.bottom - outer.bottom, 0)));
  }
}
