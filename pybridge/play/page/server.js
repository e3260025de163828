// Asks the server, and notices when it goes and comes back.

import { button, html } from "../../core/page/dom.js";

const PULSE_MS = 2500;
const PATIENCE_MS = 350;

/** The lines whose question found no server. @type {Set<Line>} */
const waiting = new Set();

/** @param {boolean} reached */
function note(reached) {
  document.querySelector("#gone")?.toggleAttribute("hidden", reached);
  if (reached) for (const line of [...waiting]) line.retry();
}

setInterval(async () => {
  if (document.hidden) return;
  const signal = AbortSignal.timeout(4 * PULSE_MS);
  note(await fetch("/api/alive", { signal }).then(Boolean, () => false));
}, PULSE_MS);

/**
 * The server's messages are written to follow a file's name.
 * @param {string} message
 */
export function sentence(message) {
  const capital = /^[a-z]+ /.test(message) ? message[0].toUpperCase() : message[0];
  return capital + message.slice(1) + (/[.?!]$/.test(message) ? "" : ".");
}

/**
 * Asks one question at a time. If that fails or the user cancels it, the line says
 * so and offers to try again, and whoever asked goes on waiting.
 */
export class Line {
  #text = html("p", { role: "status" });
  #cancel = button("Cancel", () => this.interrupt());
  #again = button("Try again", () => this.retry());
  element = html("div", { hidden: true }, this.#text, this.#cancel, this.#again);
  /** What the server is working on, or "". */
  doing = "";
  /** Whether the question has failed or been cancelled. */
  stopped = false;
  retry = () => {};
  #request = new AbortController();
  #timer = 0;
  /** @type {(answer?: unknown) => void} */
  #settle = () => {};

  /**
   * The answer, or undefined if the question was dropped.
   * @param {string} question
   * @param {object} body  A Blob is sent as it is.
   * @param {string} doing  What to say if it takes a while.
   * @returns {Promise<any>}
   */
  ask(question, body, doing) {
    this.drop();
    this.retry = () => this.#send(question, body, doing);
    this.retry();
    return new Promise((resolve) => {
      this.#settle = resolve;
    });
  }

  /** Forgets the question, without a word. */
  drop() {
    this.#rest();
    this.#settle();
  }

  /** @param {string} why  The same input would only be refused again. */
  refuse(why) {
    this.#stop("bad", sentence(why), false);
  }

  /** For when the user cancels. */
  interrupt() {
    if (this.doing) this.#stop("plain", `${this.doing}: cancelled.`, true);
  }

  /**
   * @param {string} question
   * @param {object} body
   * @param {string} doing
   */
  async #send(question, body, doing) {
    this.#rest();
    [this.#request, this.doing] = [new AbortController(), doing];
    const { signal } = this.#request;
    this.#timer = setTimeout(() => this.#show("busy", `${doing}…`), PATIENCE_MS);
    try {
      const response = await fetch(`/api/${question}`, {
        method: "POST",
        body: body instanceof Blob ? body : JSON.stringify(body),
        signal,
      });
      const isJson = response.headers.get("Content-Type")?.includes("json");
      const answer = await (isJson ? response.json() : response.blob());
      if (signal.aborted) return;
      if (response.ok) {
        this.#settle(answer);
        return this.#rest();
      }
      const why = answer.error ?? "the server failed";
      if (response.status < 500) this.refuse(why);
      else this.#stop("warn", sentence(`${doing}: ${why}`), true);
    } catch {
      if (signal.aborted) return;
      waiting.add(this);
      note(false);
    }
  }

  /**
   * @param {string} tone
   * @param {string} text
   * @param {boolean} again
   */
  #stop(tone, text, again) {
    this.#rest();
    this.stopped = true;
    this.#show(`card ${tone}`, text, again);
  }

  /**
   * @param {string} style
   * @param {string} text
   */
  #show(style, text, again = false) {
    Object.assign(this.element, { hidden: false, className: `line ${style}` });
    [this.#cancel.hidden, this.#again.hidden] = [this.stopped, !again];
    this.#text.textContent = text;
  }

  #rest() {
    this.#request.abort();
    clearTimeout(this.#timer);
    waiting.delete(this);
    [this.doing, this.stopped, this.element.hidden] = ["", false, true];
  }
}
