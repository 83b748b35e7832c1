import { element } from "./dom.js";
import { clock, day, daysBetween, duration, kilometres } from "./french.js";

/** The journeys of one direction, under a heading for each day. */
export function timeline(title, journeys) {
  if (!journeys.length) return [element("p", "notice", `${title} : aucun train trouvé. Essayez un autre moment.`)];
  return journeys.flatMap((journey, index) => {
    const isNewDay = index === 0 || daysBetween(journeys[index - 1].departure, journey.departure) !== 0;
    const heading = isNewDay ? [element("h2", "", `${title}, ${day(journey.departure)}`)] : [];
    return [...heading, card(journey, index === 0)];
  });
}

function card({ departure, arrival, changes, legs, nearest_stations: nearest = [] }, open) {
  const nights = daysBetween(departure, arrival);
  const changesText = changes ? `${changes}\u00a0correspondance${changes > 1 ? "s" : ""}` : "direct";
  const summary = element(
    "summary",
    "",
    element("strong", "", `${clock(departure)} → ${clock(arrival)}`, nights && element("sup", "", `+${nights} j`)),
    bar(legs, departure, arrival),
    element("span", "length", `${duration(departure, arrival)} · ${changesText}`),
  );
  const notes = nearest.map(({ place, name, distance_km: km }) =>
    element("p", "nearest", `${place} n'a pas de train : la gare retenue est ${name}, à ${kilometres(km)}.`),
  );
  const details = element("details", "card journey", summary, element("ol", "", ...legs.map(step)), ...notes);
  details.open = open;
  return details;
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

function step(leg) {
  const vehicle = [leg.brand ?? (leg.mode === "coach" ? "Car" : "Train"), leg.number].filter(Boolean).join(" ");
  const means = leg.mode === "transfer" ? "Changement de gare" : vehicle;
  const call = (time, stop) => element("div", "call", element("time", "", clock(time)), element("span", "", stop.name));
  const ride = element("small", "", `${means} · ${duration(leg.departure, leg.arrival)}`);
  return element("li", leg.mode, call(leg.departure, leg.from), ride, call(leg.arrival, leg.to));
}
