// Keeping edits. A tab's whole state is in its own storage, for a reload. Work that has been edited
// is also a draft in the storage that all tabs share, where it stays until the user deletes it.
// A tab overwrites a draft only if that is as the tab last saw it, and otherwise starts another.

import { stateFrom } from "./state.js";
/** @import { State, Work } from "./state.js" */

/** @typedef {{key: string, time: number, work: Work}} Draft */

const TAB_KEY = "minir tab", DRAFT_PREFIX = "minir draft ";

/** Storage may be blocked or full, and what it holds may be damaged.
 * @template T @param {() => T} use @returns {T | undefined} */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** @param {string} key @returns {Draft | undefined} */
function readDraft(key) {
  const stored = attempt(() => JSON.parse(localStorage.getItem(key) ?? ""));
  return stored ? { key, time: Number(stored.time) || 0, work: stateFrom(stored).work } : undefined;
}

/** The latest first. @returns {Draft[]} */
export function listDrafts() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  return keys.filter((key) => key.startsWith(DRAFT_PREFIX)).flatMap((key) => readDraft(key) ?? [])
    .sort((a, b) => b.time - a.time);
}

/** @param {Draft} draft */
export function deleteDraft({ key }) {
  localStorage.removeItem(key);
}

export class Keeper {
  /** Whether the work holds anything that the user has written. */
  isEdited = false;
  /** The work's draft, as this tab last saw it. */
  #seen = { key: "", time: 0 };

  /** What the tab held before a reload, or else the latest draft. @returns {State | undefined} */
  restore() {
    const tab = attempt(() => JSON.parse(sessionStorage.getItem(TAB_KEY) ?? ""));
    if (tab) {
      this.isEdited = tab.isEdited === true;
      this.#seen = { key: String(tab.seen?.key), time: Number(tab.seen?.time) };
      return stateFrom(tab);
    }
    const [draft] = listDrafts();
    this.begin(draft);
    return draft && stateFrom(draft);
  }

  /** Other work has been opened. @param {Draft} [draft] Where it comes from. */
  begin(draft) {
    this.isEdited = draft !== undefined;
    this.#seen = { key: draft?.key ?? "", time: draft?.time ?? 0 };
  }

  /** @param {State} state @returns {boolean} Whether its edits, if any, are now in a draft. */
  keep(state) {
    const isSafe = !this.isEdited || attempt(() => this.#writeDraft(state.work)) === true;
    attempt(() => {
      // If there is no room for the new state, a reload must not bring back an old one.
      sessionStorage.removeItem(TAB_KEY);
      sessionStorage.setItem(TAB_KEY,
        JSON.stringify({ ...state, isEdited: this.isEdited, seen: this.#seen }));
    });
    return isSafe;
  }

  /** @param {Work} work */
  #writeDraft(work) {
    const stored = readDraft(this.#seen.key), isOurs = stored?.time === this.#seen.time;
    if (isOurs && JSON.stringify(stored.work) === JSON.stringify(work)) return true;
    const key = isOurs ? stored.key : DRAFT_PREFIX + Math.random().toString(36).slice(2);
    const time = Math.max(Date.now(), isOurs ? stored.time + 1 : 0);
    localStorage.setItem(key, JSON.stringify({ time, work }));
    this.#seen = { key, time };
    return true;
  }
}
