import { element } from "./dom.js";
import { area, kilometres, placeName, windowOf } from "./french.js";

const LABELS = {
  DEPARTURE: "Départ",
  ARRIVAL: "Arrivée",
  VIA: "Étape",
  AVOID: "À éviter",
  DATE: "Date",
  PER: "Personne",
  LOC: "Lieu",
};
const MAX_STATIONS = 3;

export function highlighted({ text, entities }) {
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

export function facts(trip) {
  if (trip.intent !== "TRIP") return [];
  return [
    placeFact("DEPARTURE", trip.departure),
    ...trip.via.map((place) => placeFact("VIA", place)),
    placeFact("ARRIVAL", trip.arrival),
    ...trip.avoid.map((place) => placeFact("AVOID", place)),
    trip.when && fact("date", "Aller", ...windowOf(trip.when)),
    trip.return_when && fact("date", "Retour", ...windowOf(trip.return_when)),
  ].filter(Boolean);
}

function placeFact(label, place) {
  const heading = [label.toLowerCase(), LABELS[label]];
  if (!place) return fact(...heading, "À préciser");
  if (place.status !== "resolved") {
    return fact(...heading, place.text, place.status === "unknown" ? "Lieu inconnu" : "À confirmer");
  }
  const names = place.stations.map(({ name, distance_km: km }) => (km ? `${name} (à ${kilometres(km)})` : name));
  const more = names.length > MAX_STATIONS ? `… (${names.length} en tout)` : "";
  const stations = names.length && `${names.length > 1 ? "Gares" : "Gare"} : ${names.slice(0, MAX_STATIONS).join(", ")}`;
  return fact(...heading, placeName(place), area(place), stations && stations + more);
}

function fact(kind, title, value, ...details) {
  const lines = details.filter(Boolean).map((detail) => element("small", "", detail));
  return element("div", kind, element("dt", "", title), element("dd", "", element("strong", "", value), ...lines));
}
