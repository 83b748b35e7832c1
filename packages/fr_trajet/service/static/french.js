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
export const placeName = (place) => place.station ?? place.town ?? place.text;
export const area = ({ department, country }) =>
  department ?? (/^[A-Z]{2}$/.test(country) ? COUNTRIES.of(country) : country);

export function duration(start, end) {
  const minutes = Math.round((new Date(end) - new Date(start)) / 60_000);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${String(minutes % 60).padStart(2, "0")}`;
}

/** The days of a window, then its hours. */
export function windowOf({ start, end, mode }) {
  const [from, to] = [clock(start), clock(end)];
  const days = daysBetween(start, end) ? `du ${day(start)} au ${day(end)}` : day(start);
  if (from === "00:00" && to === "23:59") return [days, ""];
  let hours = `entre ${from} et ${to}`;
  if (start === end) hours = `à ${from}`;
  else if (from === "00:00") hours = `avant ${to}`;
  else if (to === "23:59") hours = `après ${from}`;
  return [days, `${mode === "arrive" ? "arrivée" : "départ"} ${hours}`];
}
