import { byId, element } from "./dom.js";
import { area, date, placeName } from "./french.js";
import { facts, highlighted } from "./reading.js";
import { timeline } from "./timeline.js";

const TYPING_PAUSE_MS = 150;
const NO_TRIP = {
  NOT_TRIP: "Je ne vois pas de demande de trajet dans cette phrase.",
  NOT_FRENCH: "Je ne comprends que le français.",
};
const FAILURES = {
  413: "Ce texte est trop long.",
  422: "Le service n'a pas pu lire cette demande.",
  503: "Les horaires n'ont pas pu être chargés. Réessayez plus tard.",
};
const now = new URLSearchParams(location.search).get("now");

let trip = null;
let current = new AbortController();
let typing;

/** Start an exchange with the service and cancel the one before, so that a late answer never shows. */
async function exchange(work) {
  clearTimeout(typing);
  current.abort();
  const { signal } = (current = new AbortController());
  async function call(path, body) {
    const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ ...body, now }) };
    const response = await fetch(path, { signal, ...(body && post) });
    const answer = response.ok && (await response.json());
    signal.throwIfAborted();
    if (!response.ok) throw Object.assign(new Error(response.statusText), { status: response.status });
    return answer;
  }
  try {
    await work(call);
  } catch (error) {
    if (!signal.aborted) say(error.french ?? FAILURES[error.status] ?? "Le service ne répond pas. Réessayez.");
  }
}

function read({ search }) {
  const text = byId("text").value;
  return exchange(async (call) => {
    if (!text.trim()) return show(null);
    const result = await call("parse", { text }).catch((error) => {
      if (error.name !== "AbortError") show(null);
      throw error;
    });
    byId("reply").value = "";
    show(result);
    if (search) await proceed(call);
  });
}

function answer(turn) {
  return exchange(async (call) => {
    const before = trip;
    const after = await call("complete", { trip, ...turn });
    byId("reply").value = "";
    show(after);
    if (!trip.ready && JSON.stringify(trip) === JSON.stringify(before)) say("Je n'ai pas compris votre réponse.");
    await proceed(call);
  });
}

/** Put the keyboard on the question, or else find the trains. */
async function proceed(call) {
  if (trip.intent !== "TRIP") return;
  if (!trip.ready) return (byId("choices").firstElementChild ?? byId("reply")).focus();
  say("Recherche des trains…");
  const routes = await call("route", { trip }).catch(async (error) => {
    const period = error.status === 422 && (await call("health")).timetable;
    if (period) error.french = `Les horaires vont du ${date(period.first_day)} au ${date(period.last_day)}.`;
    throw error;
  });
  const hasReturn = trip.return_when && routes.journeys.length;
  say("");
  byId("journeys").replaceChildren(
    ...timeline("Aller", routes.journeys),
    ...(hasReturn ? timeline("Retour", routes.return_journeys) : []),
  );
}

function show(result) {
  const hadFocus = byId("choices").contains(document.activeElement);
  trip = result;
  say(NO_TRIP[trip?.intent] ?? "");
  byId("journeys").replaceChildren();
  byId("reading").hidden = !trip;
  byId("dialogue").hidden = trip?.intent !== "TRIP";
  if (!trip) return;
  byId("sentence").replaceChildren(highlighted(trip));
  byId("trip").replaceChildren(...facts(trip));
  byId("dialogue").classList.toggle("asking", !trip.ready);
  byId("question").textContent = (trip.question ?? "Un changement ?").replace(/ (?=[?:»])|(?<=«) /g, "\u00a0");
  byId("reply").placeholder = trip.ready ? "Plutôt demain…" : "Votre réponse";
  byId("choices").replaceChildren(...choices());
  // The button that was pressed is gone. The heading keeps the place without opening a phone's keyboard.
  if (hadFocus) byId("question").focus({ preventScroll: true });
}

function choices() {
  if (trip.missing !== "confirmation") {
    return trip.choices.map((choice) =>
      choice.status === "resolved"
        ? button({ choice }, placeName(choice), area(choice))
        : button({ choice }, choice.text),
    );
  }
  const asksWhichField = trip.doubts.some(({ kind }) => kind === "which_end" || kind === "what_to_change");
  const fields = trip.choices.length ? ["Le départ", "L'arrivée"] : ["Le départ", "L'arrivée", "La date"];
  return (asksWhichField ? fields : ["Oui", "Non"]).map((reply) => button({ reply }, reply));
}

function button(turn, name, detail) {
  const node = element("button", "", name, detail && " ", detail && element("small", "", detail));
  node.addEventListener("click", () => answer(turn));
  return node;
}

function say(message) {
  byId("notice").textContent = message;
}

byId("text").addEventListener("input", () => {
  clearTimeout(typing);
  current.abort();
  typing = setTimeout(read, TYPING_PAUSE_MS, { search: false });
});
byId("request").addEventListener("submit", (event) => {
  event.preventDefault();
  read({ search: true });
});
byId("answer").addEventListener("submit", (event) => {
  event.preventDefault();
  if (byId("reply").value.trim()) answer({ reply: byId("reply").value });
});
for (const example of byId("examples").children) {
  example.addEventListener("click", () => {
    byId("text").value = example.textContent;
    read({ search: true });
  });
}
