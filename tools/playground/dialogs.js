// Menus and questions, each a modal <dialog>.

import { examples, lessons } from "built:contents";
import { button, element } from "../html/elements.js";
import { stepsIn } from "./commands.js";
import { deleteDraft, listDrafts } from "./drafts.js";
import { remedyFor } from "./help.js";
/** @import { Child } from "../html/elements.js" */
/** @import { Draft } from "./drafts.js" */
/** @import { Offer } from "./engine.js" */

/** It goes away once it is closed. @param {string} title @param {...Child} content */
export function showDialog(title, ...content) {
  const dialog = /** @type {HTMLDialogElement} */ (element("dialog",
    element("div.content", ...content),
    element("header", element("h2", title), button("close", () => dialog.close(), "Close"))));
  dialog.ariaLabel = title;
  dialog.onclose = () => dialog.remove();
  dialog.onclick = ({ target }) => {
    if (target === dialog) dialog.close();  // On the backdrop.
  };
  document.body.append(dialog);
  dialog.showModal();
  // The arrows move between the choices.
  dialog.onkeydown = (event) => {
    const choices = [...dialog.querySelectorAll("button.choice")];
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const next = move && choices.at(
      (choices.findIndex((each) => each === event.target) + move) % choices.length);
    if (!(next instanceof HTMLElement)) return;
    event.preventDefault();
    next.focus();
  };
  return dialog;
}

/** A button that closes its dialog first. @param {() => void} action @param {...Child} content */
export function choice(action, ...content) {
  const made = button("choice", () => {
    made.closest("dialog")?.close();
    action();
  }, ...content);
  return made;
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {(page: string) => void} read */
export function showLessons(read) {
  showDialog("Lessons", ...lessons.map(([page, title]) => choice(() => read(page), title)),
    element("h3", "Reference"),
    choice(() => read("playground.md"), "This playground"),
    choice(() => read("passes.md"), "Steps and passes"),
    choice(() => read("ops.md"), "Ops"));
}

/** @param {(path: string) => void} open */
export function showExamples(open) {
  const programs = examples.filter(([path]) => path.endsWith(".mlir"));
  showDialog("Examples", ...programs.map(([path, text]) => {
    const comment = /^(\/\/.*\n)*/.exec(text)?.[0].replace(/\s*\/\/\s*/g, " ") ?? "";
    return choice(() => open(path), element("b", path.slice("examples/".length, -".mlir".length)),
      element("small", comment.trim().split(/(?<=\.) /)[0]));
  }));
}

/** @param {() => void} pickFile @param {() => void} startEmpty @param {(draft: Draft) => void} open */
export function showOpen(pickFile, startEmpty, open) {
  const rows = listDrafts().map((draft) => {
    const { name, steps } = draft.work;
    const remove = button("delete", () => {
      if (!confirm(`Delete these edits to ${name}?`)) return;
      deleteDraft(draft);
      row.remove();
    }, "Delete");
    const time = new Date(draft.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const row = element("div.draft", choice(() => open(draft), element("b", name),
      element("small", [time, ...stepsIn(steps.slice(0, 100))].join(" · "))), remove);
    return row;
  });
  showDialog("Open",
    choice(pickFile, element("b", "A file…"), element("small", "A program, its .steps, or both")),
    choice(startEmpty, element("b", "An empty program")),
    element("h3", "Your edits"), ...rows,
    rows.length === 0 && element("p", "Whatever you edit is kept here, in this browser."));
}

/** @param {string} link */
export function showLink(link) {
  const field = Object.assign(document.createElement("input"),
    { value: link, readOnly: true, ariaLabel: "Link" });
  const note = element("p", "It holds the program, the steps and what you are looking at. ");
  showDialog("Link", field, note);
  field.select();
  navigator.clipboard?.writeText(link).then(() => note.append("It has been copied."), () => {});
}

/** Legal steps first. One that is refused can be taken too, to see why.
 * @param {Offer[]} offers @param {(steps: string) => void} take @returns {HTMLElement[]} */
export function listOffers(offers, take) {
  const rank = (/** @type {Offer} */ { refusal, changes }) =>
    refusal ? (refusal.message.includes("(illegal)") ? 1 : 2) : changes ? 0 : 3;
  return offers.toSorted((a, b) => rank(a) - rank(b)).map(({ step, summary, changes, refusal }) => {
    const [, kind = "refused", reason = refusal?.message] =
      /^cannot .*? \((\w+)\): (.*)/.exec(refusal?.message ?? "") ?? [];
    const verdict = refusal ? `✗ ${kind}` : changes ? "✓ legal" : "✓ no change";
    const advised = refusal && remedyFor(refusal.help)?.steps?.(step, refusal.place?.[0] ?? 0);
    return element(`div.offer.${refusal ? kind : "legal"}`,
      choice(() => take(step), element("code", step), element("span.verdict", verdict),
        element("small", reason ?? summary)),
      advised && choice(() => take(advised), element("span.help", `help: ${refusal.help}`)));
  });
}
