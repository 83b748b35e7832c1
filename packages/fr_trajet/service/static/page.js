import { pushAddress } from "./address.js";
import { call, explain } from "./api.js";
import { focusBox, openBox } from "./box.js";
import { Conversation } from "./conversation.js";
import { byId, element, hasMouse, onPress } from "./dom.js";
import { date, endsOf, typeset } from "./french.js";
import { showChoices, showMessages, showPending } from "./messages.js";
import { timelines } from "./timeline.js";
import { tripCard } from "./trip.js";

const MAX_CHARACTERS = 10_000;
const NO_TIMETABLE = "Les horaires n’ont pas pu être chargés, et je ne peux pas chercher de train. Réessayez plus tard.";

const conversation = new Conversation(show);
let shown;

function show() {
  const { exchanges, waiting, last } = conversation;
  showMessages(exchanges);
  showPending(waiting);
  byId("examples").hidden = exchanges.length + waiting.length > 0;
  byId("restart").hidden = !exchanges.length;
  byId("results").ariaBusy = waiting.length > 0;
  if (last?.current !== shown) showAnswer((shown = last?.current));
  scrollToLatest();
}

function showAnswer(answer) {
  const { turn, no_timetable: noTimetable } = answer ?? {};
  const trip = turn?.trip;
  const hadFocus = document.activeElement;
  showChoices(turn, press);
  byId("trip").hidden = !trip;
  byId("trip").replaceChildren(...(trip ? tripCard(turn, press) : []));
  const lack = trip?.ready && (noTimetable ? NO_TIMETABLE : turn.reason?.french);
  byId("journeys").replaceChildren(...(turn ? timelines(turn, press) : []), lack ? element("p", "lack", typeset(lack)) : "");
  byId("results").scrollTop = 0;
  if (noTimetable && trip?.ready) warn(NO_TIMETABLE);
  byId("text").placeholder = !trip ? "De Nantes à Lyon demain" : turn.question ? "Votre réponse" : "Plus tard, on est 3…";
  document.title = trip?.ready ? `${endsOf(trip)} · Trajet` : "Trajet";
  // The button that was pressed is gone. On a phone, the box would open the keyboard over the answer.
  if (!hadFocus.isConnected || hadFocus.closest("[hidden]")) {
    const twin = hadFocus.closest(".pages") && byId(hadFocus.id);
    (twin ?? byId(hasMouse() ? "text" : "scroller")).focus({ preventScroll: true });
  }
}

/** On a wide screen the messages scroll by themselves. On a narrow one, the trip and its trains follow the last. */
function scrollToLatest() {
  const scroller = byId("scroller");
  const latest = byId("pending").firstElementChild ?? byId("messages").lastElementChild;
  if (getComputedStyle(scroller).overflowY === "auto") {
    scroller.scrollTop = scroller.scrollHeight;
    [...document.querySelectorAll(".chosen")].at(-1)?.scrollIntoView({ block: "nearest" });
  } else if (byId("pending").firstElementChild) {
    latest.scrollIntoView({ block: "nearest" });
  } else {
    latest?.lastElementChild.scrollIntoView();
  }
}

function warn(message) {
  byId("notice").textContent = message;
}

async function take(kind, value) {
  warn("");
  try {
    await conversation.take(kind, value);
    return true;
  } catch (error) {
    warn(explain(error));
    return false;
  }
}

/** A button answers what is on screen, so it does nothing while that is about to change. */
function press(kind, value, event) {
  if (conversation.waiting.length) return;
  if (event.detail && hasMouse()) focusBox();
  take(kind, value);
}

function send(text) {
  if (Array.from(text).length <= MAX_CHARACTERS) return take("say", text);
  warn(explain({ status: 413 }));
  return false;
}

function restore() {
  warn("");
  conversation.restore().catch((error) => {
    warn(error.status === 422 ? "Je n’ai pas pu reprendre toute la conversation de ce lien." : explain(error));
  });
}

async function describeTimetable() {
  await call("chat", {}); // The service now fetches its timetable, while the traveller types.
  const { timetable, publishers } = await call("health");
  if (timetable) byId("days").textContent = `Trains du ${date(timetable.first_day)} au ${date(timetable.last_day)}.`;
  for (const credit of document.querySelectorAll("[data-publisher]")) {
    credit.hidden = !publishers.includes(credit.dataset.publisher);
  }
}

openBox(send);
for (const example of byId("examples").querySelectorAll("button")) {
  onPress(example, (event) => press("say", example.lastElementChild.textContent, event));
}
onPress(byId("restart"), () => {
  pushAddress([]);
  restore();
  focusBox();
});
// The draft's highlights take room from the messages.
new ResizeObserver(([{ target }]) => (target.scrollTop = target.scrollHeight)).observe(byId("scroller"));
history.scrollRestoration = "manual";
addEventListener("popstate", restore);
if (location.hash) restore();
describeTimetable().catch(() => {});
