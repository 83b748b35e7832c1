// Times are shown as the answer gives them, in the station's own zone, whatever the browser's is.
const DAY = new Intl.DateTimeFormat("fr", { weekday: "long", day: "numeric", month: "long", timeZone: "UTC" });
const DATE = new Intl.DateTimeFormat("fr", { dateStyle: "long", timeZone: "UTC" });
const COUNTRIES = new Intl.DisplayNames("fr", { type: "region" });
const midnight = (time) => new Date(time.slice(0, 10));
const written = (format, time) => format.format(midnight(time)).replace(/(^| )1 /, "$11er ");

export const clock = (time) => time.slice(11, 16);
export const day = (time) => written(DAY, time);
export const date = (time) => written(DATE, time);
export const daysBetween = (start, end) => (midnight(end) - midnight(start)) / 86_400_000;
export const kilometres = (km) => `${km.toLocaleString("fr")} km`;
export const placeName = (place) => place.station ?? place.site ?? place.town ?? place.text;
export const endsOf = (trip) => [trip.departure, trip.arrival].map((place) => (place ? placeName(place) : "…")).join(" → ");
export const area = ({ department, country }) =>
  department ?? (/^[A-Z]{2}$/.test(country) ? COUNTRIES.of(country) : country);
export const count = (number, noun) => `${number}\u00a0${noun}${number > 1 ? "s" : ""}`;
export const minutes = (total) =>
  total < 60 ? `${total} min` : `${Math.floor(total / 60)} h ${String(total % 60).padStart(2, "0")}`;
export const duration = (start, end) => minutes(Math.round((new Date(end) - new Date(start)) / 60_000));
/** No line may start with "?" or "»". */
export const typeset = (text) => text.replace(/ (?=[?!:;»])|(?<=«) /g, "\u00a0");

/** The days of a window, then its hours and its other bound. */
export function windowOf({ start, end, mode, depart_after: after, arrive_by: by }) {
  const [from, to] = [clock(start), clock(end)];
  const days = daysBetween(start, end) ? `du ${day(start)} au ${day(end)}` : day(start);
  let hours = `entre ${from} et ${to}`;
  if (start === end) hours = `à ${from}`;
  else if (from === "00:00") hours = `avant ${to}`;
  else if (to === "23:59") hours = `après ${from}`;
  const isAllDay = from === "00:00" && to === "23:59";
  return [
    days,
    after && `départ après ${clock(after)}`,
    !isAllDay && `${mode === "arrive" ? "arrivée" : "départ"} ${hours}`,
    by && `arrivée avant ${clock(by)}`,
  ];
}
