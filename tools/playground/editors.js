// The two editors: highlighting, marks for problems, loops that can be clicked, and completion.

import {
  acceptCompletion, autocompletion, insertCompletionText, startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching, indentService, StreamLanguage, syntaxHighlighting,
} from "@codemirror/language";
import { lintKeymap, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration, EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder,
} from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { rangeAt } from "./places.js";
/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */
/** @import { Diagnostic } from "@codemirror/lint" */
/** @import { Extension } from "@codemirror/state" */
/** @import { Catalog, Inspection, Loop } from "./engine.js" */

const LONGEST_WORD = 200;

/** Colours by the form of each word, so it needs no list of ops.
 * @param {[RegExp, string | null][]} tokens */
function language(tokens) {
  return StreamLanguage.define({
    languageData: { commentTokens: { line: "//" } },
    token(stream) {
      const found = tokens.find(([pattern]) => stream.match(pattern));
      if (!found) stream.next();
      return found?.[1] ?? null;
    },
  });
}

/** @type {[RegExp, string][]} */
const SHARED_TOKENS = [
  [/^\/\/.*/, "comment"],
  [/^"(?:[^"\\]|\\.)*"?/, "string"],
  [/^%[\w$.]+/, "variableName"],
  [/^[@^][\w$.]+/, "labelName"],
];
const MLIR = language([
  ...SHARED_TOKENS,
  [/^(?:[#!][\w$.]+|\w+(?=<)|(?:\d+x|\?x)*(?:index|[su]?i\d+|b?f\d+)\b)/, "typeName"],
  [/^(?:0x[\da-f]+|\d+\.?\d*(?:e[-+]?\d+)?)/i, "number"],
  [/^(?:\w+\.[\w.]+|(?:module|return|call|else)\b)/, "keyword"],
  [/^\w+/, null],
]);
const STEPS = language([
  ...SHARED_TOKENS, [/^--[\w-]+/, "typeName"], [/^-?\d+/, "number"], [/^[\w-]+/, "keyword"]]);

/** A new line is indented as the one before, and further after a `{`. */
const indentation = indentService.of((context, at) => {
  const before = context.lineAt(at, -1);
  return context.lineIndent(before.from, -1) + (before.text.trimEnd().endsWith("{") ? 2 : 0);
});

export class Editor {
  /** @param {HTMLElement} parent @param {string} label @param {Extension} extensions
   * @param {(text: string) => void} onEdit */
  constructor(parent, label, extensions, onEdit) {
    this.extensions = [
      extensions, EditorView.lineWrapping, lineNumbers(), history(), highlightSpecialChars(), bracketMatching(),
      syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (docChanged) onEdit(state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent });
  }

  get text() {
    return this.view.state.doc;
  }

  /** Starts afresh, with nothing to undo. @param {string} doc */
  open(doc) {
    this.view.setState(EditorState.create({ doc, extensions: this.extensions }));
  }

  /** As if the user had typed it. @param {{from: number, to: number}} range @param {string} insert */
  replace({ from, to }, insert) {
    this.view.dispatch({
      changes: { from, to, insert }, selection: { anchor: from + insert.length }, scrollIntoView: true,
    });
  }

  /** @param {Diagnostic[]} marks */
  mark(marks) {
    this.view.dispatch(setDiagnostics(this.view.state, marks));
  }

  /** @param {number} anchor */
  goTo(anchor) {
    this.view.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.view.focus();
  }
}

/** @type {import("@codemirror/state").StateEffectType<Loop[]>} */
export const setLoops = StateEffect.define();

/** Underlines `affine.for %i`, for each loop that minir has found. */
const loopMarks = StateField.define({
  create: () => Decoration.none,
  provide: (field) => EditorView.decorations.from(field),
  update(marks, { effects, changes, newDoc }) {
    const loops = effects.find((effect) => effect.is(setLoops))?.value;
    if (!loops) return marks.map(changes);
    return Decoration.set(/** @type {Loop[]} */ (loops).flatMap(({ name, place }) => {
      const range = place && rangeAt(newDoc, place, /^"?[\w.]+"?( %[\w$.]+)?/);
      const attributes = { "data-loop": name, title: `Steps for ${name}` };
      return range && range.from < range.to
        ? Decoration.mark({ class: "loop", attributes }).range(range.from, range.to) : [];
    }), true);
  },
});

/** @param {(name: string, line: number) => void} onLoop @returns {Extension} */
export function forProgram(onLoop) {
  const clicks = EditorView.domEventHandlers({
    click({ target }, view) {
      const loop = target instanceof Element && target.closest("[data-loop]");
      if (loop instanceof HTMLElement && view.state.selection.main.empty)
        onLoop(loop.dataset.loop ?? "", view.state.doc.lineAt(view.posAtDOM(loop)).number);
    },
  });
  return [MLIR, indentation, loopMarks, clicks, placeholder("A program, in MLIR's text")];
}

/** @param {EditorView} view @param {Completion} step @param {number} from @param {number} to */
function goOnToArguments(view, { label }, from, to) {
  view.dispatch(insertCompletionText(view.state, `${label} `, from, to));
  startCompletion(view);
}

/** @param {Promise<Catalog>} catalog
 * @param {(script: string) => Promise<Inspection>} inspect Of the program after these steps.
 * @returns {Extension} */
export function forSteps(catalog, inspect) {
  /** @param {string} typed The step, up to the word that is being typed.
   * @param {string} earlier The script before it. @returns {Promise<Completion[]>} */
  async function choices(typed, earlier) {
    const { steps, passes } = await catalog;
    const [, name] = /^(?:@[^:]*:\s*)?([\w-]*)/.exec(typed) ?? [];
    if (!name)
      return [
        ...steps.map(({ name, usage, summary }) =>
          ({ label: name, detail: usage, info: summary, boost: 1, apply: goOnToArguments })),
        ...passes.map(({ name, summary }) => ({ label: `--${name}`, info: summary })),
      ];
    const pass = passes.find((each) => `--${each.name}` === name);
    if (pass)
      return pass.options.map(({ name, summary, standsAlone }) =>
        ({ label: standsAlone ? name : `${name}=`, info: summary }));
    const { loops, values } = await inspect(earlier);
    const usage = steps.find((step) => step.name === name)?.usage ?? "";
    return [
      ...loops.map(({ name, place }, index) => ({
        label: name, detail: place ? `loop of line ${place[0]}` : "loop", boost: 99 - index })),
      ...values.filter((label) => loops.every(({ name }) => name !== label))
        .map((label) => ({ label })),
      ...[...new Set(usage.match(/(?<![%\w])(?!or\b)[a-z]+/g))].map((label) => ({ label, boost: -1 })),
    ];
  }

  /** @param {CompletionContext} context */
  async function complete({ state, pos, explicit }) {
    const line = state.doc.lineAt(pos), before = line.text.slice(0, pos - line.from);
    const step = before.slice(before.lastIndexOf(";") + 1).trimStart();
    const [word] = /%[\w$.@#]*$|[\w-]*$/.exec(step.slice(-LONGEST_WORD)) ?? [""];
    if (before.includes("//") || /^\d/.test(word) || !(word || explicit || step.endsWith("=")))
      return null;
    const options = await choices(step.slice(0, step.length - word.length),
      state.sliceDoc(0, pos - step.length)).catch(() => []);  // The typing has gone on.
    // What is typed in full needs no list, and Enter then starts a new line.
    if (!explicit && options.some(({ label }) => label === word && word.startsWith("%"))) return null;
    return { from: pos - word.length, options };
  }

  return [
    STEPS, autocompletion({ override: [complete], icons: false }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
    placeholder("One on a line, such as: unroll %i 2"),
  ];
}
