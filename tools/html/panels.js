// What the tabs of a stage hold: the program, its pictures, and its C.
import { SYNTAX } from "./code.js";
import { element } from "./elements.js";
import { Inspector } from "./inspector.js";
import { Listing } from "./listing.js";
import { makeLifetimes, makeSpaces } from "./pictures.js";
import { Search } from "./search.js";
import { compare } from "./stages.js";
import { Version } from "./version.js";
/** @import { PipelineData } from "./data.js" */
/** @import { Stage } from "./stages.js" */

/** @typedef {{element: HTMLElement, listing?: Listing, search?: Search, inspector?: Inspector}} Panel */
/** @typedef {{query: string, isReadable: boolean, buttonForValue?: Inspector["buttonForValue"]}} Settings
 * They stay from one stage to the next. */
/** @typedef {"program"|"space"|"lifetimes"|"c"} TabName */
/** @typedef {{name: TabName, title: string, hasChanged: boolean, make: () => Panel}} Tab */

/** The bar that stays above a listing.
 * @param {Listing} listing @param {string} alone  The heading of a single side.
 * @param {...(HTMLElement|false)} controls */
function makeToolbar(listing, alone, ...controls) {
  const heads = listing.sides.length > 1 ? ["Before", "After"] : [alone];
  return element("div.toolbar", element("div.controls", ...controls),
    element("div.heads", ...heads.map((head) => element("h3", head))));
}

/** @param {Stage} stage @param {Settings} settings @returns {Panel} */
function makeProgram(stage, settings) {
  const listing = new Listing(stage, stage.messages, SYNTAX.mlir, settings.isReadable);
  const search = new Search(listing, settings);
  const inspector = new Inspector(listing, settings.buttonForValue);
  const box = Object.assign(document.createElement("input"), { type: "checkbox", checked: settings.isReadable });
  box.onchange = () => {
    listing.isReadable = settings.isReadable = box.checked;
    search.update();
  };
  const hasBounds = stage.sides.some((version) =>
    version.texts.some((text, line) => text !== version.readableText(line)));
  const toggle = Object.assign(element("label", box, "Readable bounds"),
    { title: "Show affine_map<(d0) -> (d0 + 8)>(%i) as %i + 8" });
  const toolbar = makeToolbar(listing, stage.index > 0 ? "Unchanged" : "As written",
    search.element, hasBounds && toggle);
  return { listing, search, inspector, element: element("div", toolbar, listing.element, inspector.element) };
}

/** @param {PipelineData} data @param {Stage} stage @param {Settings} settings @returns {Panel} */
function makeC({ c }, { version, previous }, settings) {
  const { text, failure } = c[version];
  if (text === undefined)
    return { element: element("p.card.unchecked", `This program cannot be written as C: ${failure}`) };
  const texts = new Set([c[previous].text ?? text, text]);
  const listing = new Listing(compare([...texts].map(Version.ofText)), [], SYNTAX.c, false);
  const search = new Search(listing, settings);
  const toolbar = makeToolbar(listing, "As minir emit writes it", search.element);
  return { listing, search, element: element("div.c", toolbar, listing.element) };
}

/** The tabs that have something to show.
 * @param {PipelineData} data @param {Stage} stage @param {Settings} settings @returns {Tab[]} */
export function tabsOf(data, stage, settings) {
  const { version, previous } = stage;
  /** @type {(Tab|false)[]} */
  const tabs = [
    { name: "program", title: "Program", hasChanged: version !== previous,
      make: () => makeProgram(stage, settings) },
    stage.pictures.length > 0 &&
      { name: "space", title: "Iteration space", hasChanged: stage.reordered.length > 0,
        make: () => ({ element: makeSpaces(data, stage) }) },
    Boolean(data.lifetimes[version] || data.lifetimes[previous]) &&
      { name: "lifetimes", title: "Lifetimes", hasChanged: data.lifetimes[version] !== data.lifetimes[previous],
        make: () => ({ element: makeLifetimes(data, stage) }) },
    { name: "c", title: "As C", hasChanged: data.c[version].text !== data.c[previous].text,
      make: () => makeC(data, stage, settings) },
  ];
  return tabs.filter((tab) => tab !== false);
}
