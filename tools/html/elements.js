// Making elements. Text is only ever appended, never parsed, so it cannot turn into markup.

/** @typedef {Node|string|false|null|undefined} Child  What is false or empty is left out. */

/** Makes an element from "tag.class.class".
 * @param {string} selector @param {...Child} children @returns {HTMLElement} */
export function element(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  made.classList.add(...classes);
  for (const child of children) if (child) made.append(child);
  return made;
}

/** @param {string} classes @param {() => void} action @param {...Child} children */
export function button(classes, action, ...children) {
  const made = /** @type {HTMLButtonElement} */ (element(`button.${classes}`, ...children));
  return Object.assign(made, { type: "button", onclick: action });
}

/** @param {ParentNode} parent @param {string} selector @returns {HTMLElement[]} */
export function elementsIn(parent, selector) {
  return /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(selector)]);
}

/** 1,234 @param {number} count */
export function grouped(count) {
  return count.toLocaleString("en");
}

/** "1 line", "1,234 lines" @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Appends to the list that a map holds for a key.
 * @template Key, Item @param {Map<Key, Item[]>} lists @param {Key} key @param {Item} item */
export function addToList(lists, key, item) {
  const list = lists.get(key);
  if (list) list.push(item);
  else lists.set(key, [item]);
}
