const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 12;

export const byId = (id) => document.getElementById(id);
export const hasMouse = () => matchMedia("(pointer: fine)").matches;

/** Strings become text nodes, so nothing that a user types is ever read as markup. */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

export const unseen = (text) => element("span", "unseen", text);

export function button(className, action, ...children) {
  const node = element("button", className, ...children);
  onPress(node, action);
  return node;
}

let lastClick = null;

/** The second half of a double click does nothing: by then, another question's button may be under the pointer. */
export function onPress(node, action) {
  node.addEventListener("click", (event) => {
    const before = lastClick;
    lastClick = event.detail ? event : null; // A key's click has no count.
    const isSoon = lastClick && before && event.timeStamp - before.timeStamp < DOUBLE_TAP_MS;
    const isDoubleTap = isSoon && Math.hypot(event.x - before.x, event.y - before.y) < DOUBLE_TAP_PIXELS;
    if (event.detail < 2 && !isDoubleTap) action(event);
  });
}
