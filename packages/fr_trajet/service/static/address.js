// The conversation lives in the address's fragment, which a browser never sends to a server.
// A step is { kind, value, at }. It keeps its time, so that "demain" is the same day for whoever opens the link.
const KINDS = ["say", "choose", "page", "page-back", "pick", "pick-back", "part"];

export function stepsInAddress() {
  const steps = [];
  for (const [kind, value] of new URLSearchParams(location.hash.slice(1))) {
    if (KINDS.includes(kind)) steps.push({ kind, value });
    else if (kind === "at" && steps.length) steps.at(-1).at = value;
  }
  return steps;
}

export function pushAddress(steps) {
  const pairs = steps.flatMap(({ kind, value, at }) => [[kind, value], ...(at ? [["at", at]] : [])]);
  const fragment = pairs.length ? `#${new URLSearchParams(pairs)}` : "";
  history.pushState(null, "", `${location.pathname}${location.search}${fragment}`);
}
