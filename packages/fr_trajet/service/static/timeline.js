// The journeys on offer, with their buttons.
import { button, element, unseen } from "./dom.js";
import { clock, count, day, daysBetween, duration, minutes, typeset } from "./french.js";

const VEHICLES = { train: "Train", coach: "Car", boat: "Bateau", cable: "Remontée", plane: "Avion", taxi: "Taxi" };
const BOARDS = { departures: "Départs", arrivals: "Arrivées" };

export function timelines(turn, press) {
  const outTitle = BOARDS[turn.board] ?? (turn.trip?.return_when ? "Aller" : "Trains");
  return [
    way(outTitle, turn.journeys, turn.chosen, "", turn.board, press),
    way("Retour", turn.return_journeys, turn.chosen_return, "-back", null, press),
  ].filter(Boolean);
}

/** One direction, with a heading for each day. `suffix` tells the way back's steps from the way out's. */
function way(title, journeys, chosen, suffix, board, press) {
  if (!journeys.length) return null;
  const timeOf = (journey) => (board === "arrivals" ? journey.arrival : journey.departure);
  const turn = (direction, label) => {
    const node = button("quiet", (event) => press(`page${suffix}`, direction, event), label, suffix && unseen(" pour le retour"));
    return Object.assign(node, { id: `${direction}${suffix}` });
  };
  const cards = journeys.flatMap((journey, index) => {
    const isChosen = JSON.stringify(journey.legs) === JSON.stringify(chosen?.legs);
    const pick = !board && pickButton(journey, suffix ? "retour" : "train", isChosen, (event) => press(`pick${suffix}`, index, event));
    const isNewDay = index && daysBetween(timeOf(journeys[index - 1]), timeOf(journey));
    const isOpen = isChosen || (journeys.length === 1 && !board);
    const headline = board ? boardLine(journey, board) : overview(journey);
    return [isNewDay && element("h3", "", day(timeOf(journey))), card(journey, headline, pick, isChosen, isOpen)];
  });
  const heading = element("h2", "", `${title}, ${day(timeOf(journeys[0]))}`);
  const pages = element("div", "pages", turn("earlier", "Plus tôt"), turn("later", "Plus tard"));
  return element("section", "way", element("div", "heading", heading, pages), ...cards);
}

function pickButton({ departure }, noun, isChosen, action) {
  if (isChosen) return element("strong", "pick", "Choisi");
  return button("pick", action, "Choisir", unseen(` le ${noun} de ${clock(departure)}`));
}

function card({ legs, notes }, headline, pick, isChosen, open) {
  const details = element("details", "", element("summary", "", ...headline), element("ol", "", ...legs.flatMap(step)));
  details.open = open;
  const remarks = notes.map(({ code, message }) => element("p", `note ${code}`, typeset(message)));
  return element("div", `card journey${isChosen ? " chosen" : ""}`, details, pick, ...remarks);
}

function overview({ departure, arrival, changes, legs }) {
  const nights = daysBetween(departure, arrival);
  const brands = new Set(legs.filter(({ mode }) => mode !== "transfer").map(vehicle));
  return [
    element("strong", "times", `${clock(departure)} → ${clock(arrival)}`, nights && element("sup", "", `+${nights} j`)),
    element("span", "length", `${duration(departure, arrival)} · ${changes ? count(changes, "correspondance") : "direct"}`),
    bar(legs, departure, arrival),
    element("small", "ends", `${legs[0].from.name} → ${legs.at(-1).to.name} · ${[...brands].join(", ")}`),
  ];
}

/** As in a station: the time, and the train's other end. */
function boardLine({ legs: [leg] }, board) {
  const [time, here, there] = board === "arrivals" ? [leg.arrival, leg.to, leg.from] : [leg.departure, leg.from, leg.to];
  return [
    element("strong", "times", `${clock(time)} ${board === "arrivals" ? "←" : "→"} ${there.name}`),
    element("small", "ends", `${numbered(leg)} · ${here.name}`),
  ];
}

function bar(legs, departure, arrival) {
  const share = (start, end) => `${(100 * (new Date(end) - new Date(start))) / (new Date(arrival) - new Date(departure))}%`;
  const pieces = legs.map((leg) => {
    const piece = element("i", leg.mode);
    Object.assign(piece.style, { left: share(departure, leg.departure), width: share(leg.departure, leg.arrival) });
    return piece;
  });
  return element("span", "bar", ...pieces);
}

const vehicle = ({ brand, mode }) => brand ?? VEHICLES[mode] ?? "Autre transport";
const numbered = (leg) => [vehicle(leg), leg.number].filter(Boolean).join(" ");

function step(leg, index, legs) {
  const length = duration(leg.departure, leg.arrival);
  const link = (text) => element("li", "link", element("small", "", text));
  const wait = leg.wait_minutes ? [link(`Attente : ${minutes(leg.wait_minutes)}`)] : [];
  // The rides around a transfer already name its two stations.
  if (leg.mode === "transfer" && index && index < legs.length - 1) return [...wait, link(`Changement de gare : ${length}`)];
  const means = leg.mode === "transfer" ? "Changement de gare" : numbered(leg);
  const call = (time, stop) => element("div", "call", element("time", "", clock(time)), element("span", "", stop.name));
  const ride = element("small", "", `${means} · ${length}`);
  return [...wait, element("li", leg.mode, call(leg.departure, leg.from), ride, call(leg.arrival, leg.to))];
}
