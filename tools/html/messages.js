// The cards above a stage: the verdict of `--check`, and messages with links to their lines.
import { addToList, button, counted, element } from "./elements.js";
/** @import { Check, Message, Part } from "./data.js" */
/** @import { Stage } from "./stages.js" */

const MOST_CARDS = 5, LONGEST_QUOTE = 160;

/** @typedef {object} CardActions
 * @property {(part: Part) => void} goTo
 * @property {(help: string) => (() => void) | undefined} [actionForHelp] */

/** A difference is an error, and has a card as such. @param {?Check} check */
function makeVerdict(check) {
  if (!check || check.verdict === "different") return null;
  return element(`div.card.verdict.${check.verdict}`, element("b", "--check: "), check.summary,
    ...check.details.slice(0, MOST_CARDS).map((detail) => element("div", detail)));
}

/** @param {Message[]} copies  Messages that read the same, about copies of one op.
 * @param {Stage} stage @param {CardActions} actions */
function makeCard(copies, { previous, sides }, { goTo, actionForHelp }) {
  const [{ kind, parts, help }] = copies;
  const lines = parts.map(({ line, at, quote, text }, index) => {
    // Once the program has changed, the source no longer says which op is meant.
    const code = previous > 0 && at >= 0 ? sides[0].readableText(at).slice(0, LONGEST_QUOTE) : quote.trim();
    let next = 0;
    const link = button("link", () => goTo(copies[next++ % copies.length].parts[index]), `line ${line}`);
    const times = index === 0 && copies.length > 1 && element("span.badge", `${copies.length} times`);
    return element("div.part-of-card", at >= 0 ? link : element("span", line > 0 && `line ${line}`),
      element("div", element("span.text", text, times && " ", times), element("code", code)));
  });
  const apply = actionForHelp?.(help);
  const advice = apply
    ? button("help", apply, `help: ${help}`, element("span.apply", "Apply"))
    : element("p.help", `help: ${help}`);
  return element(`div.card.${kind}`, ...lines, help && advice);
}

/** Remarks that need no second line are only shown in the listing, if they have a place there.
 * @param {Stage} stage @param {CardActions} actions */
export function makeCards(stage, actions) {
  /** @type {Map<string, Message[]>} */
  const byWording = new Map();
  for (const message of stage.messages) {
    const { kind, parts, help } = message;
    if (kind === "remark" && parts.length === 1 && !help && parts[0].at >= 0) continue;
    addToList(byWording, JSON.stringify([kind, help, parts.map(({ line, text }) => [line, text])]), message);
  }
  const told = [...byWording.values()];
  const cards = element("section", makeVerdict(stage.check),
    ...told.slice(0, MOST_CARDS).map((copies) => makeCard(copies, stage, actions)));
  const more = button("fold", () => {
    for (const copies of told.slice(MOST_CARDS)) cards.append(makeCard(copies, stage, actions));
    more.nextElementSibling?.querySelector("button")?.focus();
    more.remove();
  }, `show ${counted(told.length - MOST_CARDS, "more message")}`);
  if (told.length > MOST_CARDS) cards.append(more);
  return cards;
}
