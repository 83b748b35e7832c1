// The trip as it now stands.
import { button, element } from "./dom.js";
import { area, clock, count, day, endsOf, kilometres, placeName, typeset, windowOf } from "./french.js";
import { LABELS } from "./reading.js";

const MAX_STATIONS = 2;
const CARDS = { avantage: "carte Avantage", liberte: "carte Liberté", max: "abonnement Max", other: "carte de réduction" };
const BELONGINGS = { bike: "vélo", pet: "animal", wheelchair: "fauteuil roulant" };
const BRANDS = { tgv: "TGV", inoui: "TGV INOUI", ouigo: "OUIGO", ter: "TER", intercites: "Intercités", coach: "car" };
const PICKS = { first: "le premier", last: "le dernier", fastest: "le plus rapide", cheapest: "le moins cher" };
const MODES = { train: "en train", coach: "en car", plane: "en avion", car: "en voiture", boat: "en bateau" };

export function tripCard({ trip, parts, part, part_count: total, board, all_chosen: picks }, press) {
  const title = element("h2", "", total > 1 ? `Trajet ${part} sur ${total}` : "Votre trajet");
  title.id = "trip-title";
  const facts = [
    board !== "arrivals" && placeFact("DEPARTURE", trip.departure),
    ...trip.via.map((place) => placeFact("VIA", place)),
    board !== "departures" && placeFact("ARRIVAL", trip.arrival),
    ...trip.avoid.map((place) => placeFact("AVOID", place)),
    timeFact(trip, "when", trip.return_when || trip.wishes.round_trip ? "Aller" : "Date"),
    timeFact(trip, "return_when", "Retour"),
    listFact("party", "Voyageurs", partyOf(trip.party)),
    listFact("wish", "Souhaits", wishesOf(trip.wishes)),
    listFact("unread", "Non pris en compte", trip.unread.map(({ text }) => typeset(`« ${text} »`))),
    listFact("picks", picks.length > 1 ? "Trains choisis" : "Train choisi", picks.map(pickName)),
  ];
  const tabs = parts.map((each, index) => partButton(each, index + 1 === part, (event) => press("part", index, event)));
  return [title, element("div", "parts", ...tabs), element("dl", "", ...facts)];
}

function partButton(trip, isAtHand, action) {
  const days = trip.when && element("small", "", windowOf(trip.when)[0]);
  const node = button("", isAtHand ? () => {} : action, element("strong", "", endsOf(trip)), " ", days);
  if (isAtHand) node.ariaCurrent = "step";
  return node;
}

const pickName = ({ departure, legs }) => `${day(departure)}, ${clock(departure)} : ${legs[0].from.name} → ${legs.at(-1).to.name}`;

function placeFact(label, place) {
  const [kind, title] = [label.toLowerCase(), LABELS[label]];
  if (!place) return fact(`${kind} open`, title, "À préciser");
  if (place.status !== "resolved") {
    return fact(`${kind} open`, title, place.text, place.status === "unknown" ? "Lieu inconnu" : "À confirmer");
  }
  const node = fact(kind, title, placeName(place), area(place));
  const names = place.stations.map(({ name, distance_km: km }) => (km ? `${name} (à ${kilometres(km)})` : name));
  const stations = names.length > MAX_STATIONS ? count(names.length, "gare") : `${names.length > 1 ? "Gares" : "Gare"} : ${names.join(", ")}`;
  if (names.some((name) => name !== placeName(place))) node.lastChild.append(element("small", "stations", stations));
  return node;
}

function timeFact(trip, field, title) {
  if (trip[field]) return fact("date", title, ...windowOf(trip[field]));
  const isAsked = trip.missing === field || trip.doubts.some((doubt) => doubt.field === field);
  return isAsked && fact("date open", title, "À préciser");
}

function partyOf({ size, children, cards, brings }) {
  const people = [size && count(size, "personne"), children && count(children, "enfant")].filter(Boolean).join(", dont ");
  return [people, ...cards.map((card) => CARDS[card]), ...brings.map((thing) => BELONGINGS[thing])];
}

function wishesOf({ travel_class: travelClass, max_changes: changes, pick, night, round_trip: roundTrip, mode, only, exclude }) {
  const brands = (codes, word) => codes.map((code) => BRANDS[code]).join(` ${word} `);
  return [
    changes !== null && (changes ? `${count(changes, "correspondance")} au plus` : "direct"),
    travelClass && `${travelClass === 1 ? "1re" : "2de"} classe`,
    PICKS[pick],
    night && "de nuit",
    roundTrip && "aller-retour",
    MODES[mode],
    only.length && `${brands(only, "ou")} seulement`,
    exclude.length && `sans ${brands(exclude, "ni")}`,
  ];
}

function listFact(kind, title, items) {
  const tags = items.filter(Boolean).map((item) => element("li", "", item));
  return tags.length && element("div", kind, element("dt", "", title), element("dd", "", element("ul", "", ...tags)));
}

function fact(kind, title, value, ...details) {
  const lines = details.filter(Boolean).map((detail) => element("small", "", detail));
  return element("div", kind, element("dt", "", title), element("dd", "", element("strong", "", value), ...lines));
}
