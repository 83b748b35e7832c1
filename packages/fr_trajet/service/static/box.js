// The one box: it takes all typing, and shows what the model reads in the draft.
import { call, present } from "./api.js";
import { byId } from "./dom.js";
import { highlighted } from "./reading.js";

const TYPING_PAUSE_MS = 150;
const MAX_DRAFT = 2000;

const box = byId("text");
let shown = [];
let typing;
let reading = new AbortController();

export const focusBox = () => box.focus({ preventScroll: true });

/** `send` gives false if the message did not go through. */
export function openBox(send) {
  box.addEventListener("input", readDraft);
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    box.form.requestSubmit();
  });
  box.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = box.value.trim();
    focusBox();
    if (!text) return;
    write("");
    if (!(await send(text))) write([text, box.value].filter(Boolean).join("\n"));
  });
  // The key lands wherever the focus is once this has run.
  document.addEventListener("keydown", (event) => isTyping(event) && focusBox());
}

function isTyping({ key, ctrlKey, metaKey, altKey, target }) {
  if ((ctrlKey && !altKey) || metaKey) return key === "v";
  // A space is left to a control: nothing but the traveller ever moves the focus to one.
  if (key === " ") return !target.matches("button, summary");
  return key.length === 1 || key === "Dead" || key === "Backspace";
}

function write(text) {
  box.value = text;
  readDraft();
}

function readDraft() {
  clearTimeout(typing);
  reading.abort();
  const { signal } = (reading = new AbortController());
  const text = box.value;
  if (!text.trim() || text.length > MAX_DRAFT) return showDraft(text, []);
  showDraft(text, stillValid(text));
  typing = setTimeout(async () => {
    // Half a sentence gets no verdict, and a failure shows only when it is sent.
    const result = await call("parse", { text, now: present() }, signal).catch(() => null);
    if (!signal.aborted) showDraft(text, result?.entities ?? []);
  }, TYPING_PAUSE_MS);
}

/** Until the next reading, keep the highlights whose words have not moved. */
function stillValid(text) {
  const characters = Array.from(text);
  return shown.filter((entity) => characters.slice(entity.start, entity.end).join("") === entity.text);
}

function showDraft(text, entities) {
  shown = entities;
  byId("draft").replaceChildren(...(entities.length ? [highlighted(text, entities)] : []));
  byId("draft").scrollTop = byId("draft").scrollHeight;
}
