// Screens describe what they show with `h`, and `redraw` makes the page follow. Text only ever becomes text nodes.

/** @typedef {{tag: string, props: Props, children: Child[]}} Described */
/** @typedef {Described | string} Child */
/** @typedef {Child | number | false | null | undefined | Contents} Content */
/** @typedef {{readonly [index: number]: Content, flat: unknown}} Contents */
/** @typedef {{[name: string]: unknown} & {[handler: `on${string}`]: ((event: any) => unknown) | undefined}} Props */

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked", "selected"]);

/** @type {WeakMap<Node, Child>} */
const shown = new WeakMap();
let draw = () => {};
let due = false;

/** The one message at the top of the page. */
export const notice = { text: "", failed: false };

/**
 * @param {string} selector a tag, and any classes after dots
 * @param {(Props | Content)[]} children after any attributes and handlers, of which a changed `key` makes a new element
 * @returns {Described}
 */
export function h(selector, ...children) {
  const props = /** @type {Props} */ (isProps(children[0]) ? children.shift() : {});
  const [tag, ...classes] = selector.split(".");
  const names = [...classes, props.class].filter(Boolean).join(" ");
  // What is left out keeps its place, so that its siblings keep their elements, and with them focus and scrolling.
  const flat = /** @type {any[]} */ (children)
    .flat(8)
    .map((child) => (typeof child === "number" ? `${child}` : child || ""));
  return { tag, props: { ...props, class: names || undefined }, children: flat };
}

/** @param {unknown} first */
const isProps = (first) => first instanceof Object && !Array.isArray(first) && !("children" in first);

/** @param {Element} root @param {() => Content} view */
export function mount(root, view) {
  draw = () => {
    const focused = document.activeElement;
    patchChildren(root, h("div", view()).children);
    if (focused && (!focused.isConnected || focused.matches(":disabled"))) focusLost = true;
    else if (focused !== document.body) focusLost = false;
    if (focusLost) /** @type {HTMLElement?} */ (root.querySelector("[data-focus]"))?.focus({ preventScroll: true });
  };
  redraw();
}
let focusLost = false;

export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/** A view that is described again only when an argument has changed, so that the page passes over it otherwise.
 * @template {unknown[]} Arguments @param {(...given: Arguments) => Content} describe */
export function remembering(describe) {
  /** @type {{given: Arguments, content: Content} | undefined} */
  let last;
  return (/** @type {Arguments} */ ...given) => {
    if (!last?.given.every((each, index) => each === given[index])) last = { given, content: describe(...given) };
    return last.content;
  };
}

/** @param {string} text */
export function tell(text, failed = false) {
  Object.assign(notice, { text, failed });
  redraw();
}

/** Runs a handler, shows its failure, and redraws before and after it waits. @param {() => unknown} work */
export async function attempt(work) {
  try {
    const result = work();
    redraw();
    await result;
  } catch (error) {
    const { name, message } = /** @type {Error} */ (error);
    if (name !== "AbortError") tell(message, true);
    if (name !== "AbortError" && name !== "Refusal") reportError(error);
  }
  redraw();
}

/** @param {Element} parent @param {Child[]} children */
function patchChildren(parent, children) {
  children.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = patch(parent, old, child);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @param {Element} parent @param {Node | undefined} old @param {Child} child @returns {Node} */
function patch(parent, old, child) {
  const before = old && shown.get(old);
  if (old && before === child) return old;
  const node = typeof child === "string" ? new Text(child) : element(parent, old, before, child);
  shown.set(node, child);
  return node;
}

/** @param {Element} parent @param {Node | undefined} old @param {Child | undefined} before @param {Described} child */
function element(parent, old, before, { tag, props, children }) {
  const was = /** @type {Described | undefined} */ (before);
  const kept = was?.tag === tag && was.props.key === props.key;
  const node = /** @type {any} */ (
    kept ? old : document.createElementNS(tag === "svg" ? SVG : parent.namespaceURI, tag)
  );
  const previous = kept ? was.props : {};
  patchChildren(node, children);
  for (const name of Object.keys({ ...previous, ...props })) {
    const value = /** @type {any} */ (props[name]);
    if (value === previous[name] || name === "key") continue;
    if (name.startsWith("on")) node[name] = value && ((/** @type {Event} */ event) => attempt(() => value(event)));
    else if (name === "style") node.style.cssText = value ?? "";
    else if (PROPERTIES.has(name)) setProperty(node, name, value);
    else if (value === undefined || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  return node;
}

/** Writing what a field already holds would move its caret. @param {any} node @param {string} name @param {unknown} value */
function setProperty(node, name, value) {
  if (node.tagName === "OPTION" || `${node[name]}` !== `${value}`) node[name] = value;
}
