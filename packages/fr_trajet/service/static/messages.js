// The messages so far, and the buttons that answer the open question.
import { button, byId, element, unseen } from "./dom.js";
import { area, clock, placeName, typeset } from "./french.js";
import { highlighted } from "./reading.js";

const drawn = new WeakMap();

/** Messages that are already there stay untouched, so that a screen reader says only the new ones. */
export function showMessages(exchanges) {
  const log = byId("messages");
  const nodes = exchanges.map((exchange) => drawn.get(exchange) ?? drawn.set(exchange, draw(exchange)).get(exchange));
  for (const node of [...log.children]) if (!nodes.includes(node)) node.remove();
  log.append(...nodes.slice(log.children.length));
}

export function showPending(steps) {
  const said = steps.filter(({ kind }) => kind === "say").map(({ value }) => element("p", "said", value));
  byId("pending").replaceChildren(...said, ...(steps.length ? [element("p", "reply thinking", "Je cherche…")] : []));
}

export function showChoices(turn, press) {
  const places = (turn?.replies.length ? [] : (turn?.trip?.choices ?? [])).map((place, index) => {
    const [name, where] = choiceName(place);
    return button("", (event) => press("choose", index, event), name, where && " ", where && element("small", "", where));
  });
  const replies = (turn?.replies ?? []).map((reply) => button("", (event) => press("say", reply, event), reply));
  byId("choices").replaceChildren(...places, ...replies);
}

const choiceName = (place) => (place.status === "resolved" ? [placeName(place), area(place)] : [place.text]);

function draw({ step, before, answer: { turn, entities } }) {
  const said = step.kind === "say" ? highlighted(step.value, entities) : pressed(step, before);
  const reply = element("span", "words", ...sentences(turn));
  return element(
    "div",
    "exchange",
    element("p", "said", unseen("Vous : "), element("span", "words", said)),
    element("p", turn.understood ? "reply" : "reply puzzled", unseen("Trajet : "), reply),
  );
}

/** One to a line, with the question in bold. */
function sentences({ message, question }) {
  const statements = message.slice(0, message.length - (question?.length ?? 0)).split(/(?<=\. )(?=\p{Lu})/u);
  const lines = statements.filter(Boolean).map((sentence) => element("span", "", typeset(sentence)));
  return [...lines, question && element("strong", "", typeset(question))];
}

/** What a button said for the traveller. */
function pressed({ kind, value }, before) {
  const isBack = kind.endsWith("-back");
  if (kind === "choose") return choiceName(before.trip.choices[Number(value)]).filter(Boolean).join(", ");
  if (kind === "part") return `Le trajet ${Number(value) + 1}`;
  if (kind.startsWith("page")) return `${isBack ? "Un retour plus" : "Plus"} ${value === "later" ? "tard" : "tôt"}`;
  const journey = (isBack ? before.return_journeys : before.journeys)[Number(value)];
  return `Le ${isBack ? "retour" : "train"} de ${clock(journey.departure)}`;
}
