import { pushAddress, stepsInAddress } from "./address.js";
import { call, fixedNow, present } from "./api.js";

const isSame = (one, other) => ["kind", "value", "at"].every((key) => one?.[key] === other?.[key]);

/** The steps taken, each with the service's answer. They run in order, and `onChange` hears of each. */
export class Conversation {
  exchanges = [];
  waiting = [];
  #queue = Promise.resolve();
  #current = new AbortController();

  constructor(onChange) {
    this.onChange = onChange;
  }

  get last() {
    return this.exchanges.at(-1);
  }

  /** Rejects if the service fails or refuses, and then nothing has changed. */
  take(kind, value) {
    return this.#enqueue({ kind, value: String(value) }, async (step, signal) => {
      if (!fixedNow) step.at = present();
      this.exchanges.push(await this.#exchange(step, this.last, signal));
      pushAddress(this.exchanges.map((exchange) => exchange.step));
    });
  }

  /** Go to the conversation in the address: after a reload, Back, or a shared link. */
  restore() {
    this.#current.abort();
    this.#current = new AbortController();
    this.waiting = [];
    const steps = stepsInAddress();
    const firstOther = this.exchanges.findIndex(({ step }, index) => !isSame(step, steps[index]));
    if (firstOther >= 0) this.exchanges.length = firstOther;
    if (!steps.length) return Promise.resolve(this.onChange());
    return this.#enqueue({ kind: "restore" }, async (_, signal) => {
      for (const step of steps.slice(this.exchanges.length)) {
        this.exchanges.push(await this.#exchange(step, this.last, signal));
      }
      // Some of the trains may have left since.
      if (!fixedNow) this.last.current = await call("chat", { state: this.last.answer.state, now: present() }, signal);
    });
  }

  #enqueue(step, work) {
    const { signal } = this.#current;
    this.waiting.push(step);
    this.onChange();
    const done = this.#queue.then(async () => {
      try {
        signal.throwIfAborted();
        await work(step, signal);
      } catch (error) {
        if (!signal.aborted) throw error;
      } finally {
        this.waiting = this.waiting.filter((other) => other !== step);
        if (!signal.aborted) this.onChange();
      }
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  async #exchange(step, previous, signal) {
    const before = previous?.current;
    const body = { state: before?.state, now: step.at ?? present(), ...requestOf(step, before?.turn) };
    const answer = await call("chat", body, signal);
    return { step, before: before?.turn, answer, current: answer };
  }
}

function requestOf({ kind, value }, turn) {
  const back = kind.endsWith("-back");
  const index = /^\d+$/.test(value) ? Number(value) : -1; // The service refuses what a damaged link asks for.
  if (kind === "say") return { message: value };
  if (kind === "choose") return { choice: turn?.trip?.choices[index] ?? {} };
  if (kind === "part") return { part: index };
  return kind.startsWith("page") ? { page: value, back } : { pick: index, back };
}
