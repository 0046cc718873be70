// A pipeline in any element: the list of its stages, and one stage at a time. The page of
// `opt --html` and the playground both call `showPipeline`, and take its style from pipeline.css.
import { button, element } from "./elements.js";
import { makeMeasures } from "./measures.js";
import { makeCards } from "./messages.js";
import { tabsOf } from "./panels.js";
import { makeBadges, readStages, StageList } from "./stages.js";
/** @import { Part, PipelineData } from "./data.js" */
/** @import { Panel, Settings, Tab, TabName } from "./panels.js" */

/** @typedef {object} PipelineOptions
 * @property {number} [stage]  By default the one that failed, or else the first that does something.
 * @property {TabName} [tab]
 * @property {boolean} [heading]  Whether the file's name is shown; by default it is.
 * @property {(stage: number, tab?: TabName) => void} [onChoose]  The reader has chosen either.
 * @property {(help: string) => (() => void) | undefined} [actionForHelp]  Makes a `help:` line a button.
 * @property {Settings["buttonForValue"]} [buttonForValue] */

const HINTS = [
  ["← →", "move between stages"],
  ["/", "searches all lines"],
  ["Tab", "enters the program; arrows and Enter, or a click, choose a value"],
];

class PipelineView {
  stage = 0;
  /** @type {Tab[]} */
  tabs = [];
  /** @type {?Panel} */
  panel = null;

  /** @param {HTMLElement} root @param {PipelineData} data @param {PipelineOptions} options */
  constructor(root, data, options) {
    this.root = root;
    this.data = data;
    this.options = options;
    /** The tab that the reader wants, which not every stage need have. */
    this.tab = options.tab;
    this.settings = {
      query: "", isReadable: root.dataset.bounds !== "printed", buttonForValue: options.buttonForValue,
    };
    this.stages = readStages(data);
    this.list = new StageList(this.stages, data.notRun, (index) => this.choose(index));
    this.article = element("article");
    this.tabBar = element("div.tabs");

    const nav = element("nav",
      options.heading !== false && element("h1", element("small", "minir opt"), data.file.split("/").at(-1)),
      data.isForced && element("p.badge.refusal", "--force: legality was not checked"),
      this.list.element,
      element("dl.hints", ...HINTS.flatMap(([keys, use]) => [element("dt", element("kbd", keys)), element("dd", use)])));
    nav.ariaLabel = "Passes and steps";
    root.classList.add("minir-pipeline");
    root.tabIndex = -1;
    root.onkeydown = (event) => {
      if (!event.defaultPrevented && this.press(event)) event.preventDefault();
    };
    root.replaceChildren(element("div.layout", nav, this.article));
    const first = this.stages[options.stage ?? -1] ?? this.stages.find((stage) => stage.hasFailed) ??
      this.stages.find((stage) => stage.index > 0 && !stage.isIdle) ?? this.stages[0];
    this.show(first.index);
  }

  /** Does nothing if there is no such stage. @param {number} index @param {TabName} [tab] */
  show(index, tab = this.tab) {
    const stage = this.stages[index], { actionForHelp } = this.options;
    if (!stage) return;
    this.stage = index;
    this.tab = tab;
    this.list.mark(index);
    this.tabs = tabsOf(this.data, stage, this.settings);
    this.keepingFocus(() => {
      this.tabBar.replaceChildren(...this.tabs.map((each) => this.makeTabButton(each)));
      this.article.replaceChildren(
        element("h2", element("code", stage.title), makeBadges(stage)),
        makeCards(stage, { goTo: (part) => this.goTo(part), actionForHelp }),
        makeMeasures(this.stages, stage, this.data.cache, (other) => this.choose(other)) ?? "",
        this.tabBar);
      // A refused step has changed no line, but a picture may show why it was refused.
      const showsForce = stage.hasFailed && stage.sides.length === 1 && stage.reordered.length > 0;
      this.showTab(tab ?? (showsForce ? "space" : "program"));
    });
  }

  /** @param {Tab} tab */
  makeTabButton({ name, title, hasChanged }) {
    const dot = Object.assign(element("span.dot"), { role: "img", title: "changed by this stage" });
    return Object.assign(button("tab", () => this.chooseTab(name), title, hasChanged && dot), { name });
  }

  /** To be called before the element is used for something else. */
  close() {
    this.panel?.listing?.watcher.disconnect();
    this.root.dataset.bounds = this.settings.isReadable ? "readable" : "printed";
  }

  /** Keys only reach the view while the focus is in it. @param {() => void} replace */
  keepingFocus(replace) {
    const hadFocus = this.root.contains(document.activeElement);
    replace();
    if (hadFocus && !this.root.contains(document.activeElement)) this.root.focus({ preventScroll: true });
  }

  /** @param {TabName} name */
  showTab(name) {
    const tab = this.tabs.find((each) => each.name === name) ?? this.tabs[0];
    for (const each of this.tabBar.querySelectorAll("button")) each.ariaPressed = `${each.name === tab.name}`;
    this.close();
    this.panel?.element.remove();
    this.panel = tab.make();
    this.panel.element.classList.add("panel");
    this.article.append(this.panel.element);
  }

  /** @param {number} index */
  choose(index) {
    if (!this.stages[index]) return;
    this.show(index);
    this.article.firstElementChild?.scrollIntoView({ block: "nearest" });
    this.options.onChoose?.(this.stage, this.tab);
  }

  /** @param {TabName} name */
  chooseTab(name) {
    this.showTab((this.tab = name));
    this.options.onChoose?.(this.stage, this.tab);
  }

  /** @param {Part} part */
  goTo({ at }) {
    if (!this.panel?.inspector) this.chooseTab("program");
    const listing = this.panel?.listing;
    listing?.reveal(listing.rowOf[0][at]);
  }

  /** @param {KeyboardEvent} event @returns {boolean} Whether the key means something here. */
  press({ key, target, altKey, ctrlKey, metaKey }) {
    const input = this.panel?.search?.input;
    if (key === "Escape") {
      this.panel?.inspector?.clear();
      if (this.panel?.element.contains(document.activeElement)) this.root.focus({ preventScroll: true });
      return false;
    }
    // In the search field, Ctrl+F is the browser's again.
    if (target === input) return false;
    if (input && (key === "/" || (key === "f" && (ctrlKey || metaKey)))) {
      input.focus();
      input.select();
      return true;
    }
    if (altKey || ctrlKey || metaKey || (key !== "ArrowLeft" && key !== "ArrowRight")) return false;
    this.choose(this.stage + (key === "ArrowLeft" ? -1 : 1));
    return true;
  }
}

/** Replaces what `root` holds. The view grows with its content, and leaves scrolling to its host.
 * @param {HTMLElement} root @param {PipelineData} data @param {PipelineOptions} [options]
 * @returns {Pick<PipelineView, "stage"|"show"|"close">} */
export function showPipeline(root, data, options = {}) {
  return new PipelineView(root, data, options);
}
