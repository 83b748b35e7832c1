export const byId = (id) => document.getElementById(id);

/** Strings become text nodes, so nothing that a user types is ever read as markup. */
export function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}
