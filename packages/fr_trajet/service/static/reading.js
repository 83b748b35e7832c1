import { element } from "./dom.js";

export const LABELS = {
  DEPARTURE: "Départ",
  ARRIVAL: "Arrivée",
  VIA: "Étape",
  AVOID: "À éviter",
  DATE: "Date",
  PARTY: "Voyageurs",
  WISH: "Souhait",
  PER: "Personne",
  LOC: "Lieu",
};

export function highlighted(text, entities) {
  const characters = Array.from(text); // Offsets count code points, and JavaScript's strings do not.
  const fragment = new DocumentFragment();
  let position = 0;
  for (const { label, start, end } of entities) {
    const mark = element("mark", label.toLowerCase(), characters.slice(start, end).join(""));
    mark.dataset.label = LABELS[label] ?? label;
    fragment.append(characters.slice(position, start).join(""), mark);
    position = end;
  }
  fragment.append(characters.slice(position).join(""));
  return fragment;
}
