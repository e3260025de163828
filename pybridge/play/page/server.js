// Asks the server, and notices when it goes and comes back.

import { button, html } from "../../core/page/dom.js";

const PULSE_MS = 2500;
const PATIENCE_MS = 350;

let gone = false;
let onReturn = () => {};

/** @param {boolean} reached */
function note(reached) {
  const returned = gone && reached;
  gone = !reached;
  document.querySelector("#gone")?.toggleAttribute("hidden", reached);
  if (returned) onReturn();
}

/** @param {() => void} action  For each time that the server is back. */
export function watch(action) {
  onReturn = action;
  setInterval(async () => {
    if (document.hidden) return;
    const signal = AbortSignal.timeout(4 * PULSE_MS);
    note(await fetch("/api/alive", { signal }).then(Boolean, () => false));
  }, PULSE_MS);
}

/** Asks one question at a time. A newer one cancels it, and it then has no answer. */
export class Line {
  #doing = html("span", { role: "status" });
  #button = button("Cancel", () => this.abandon());
  /** Says what is going on, once a question is slow. */
  element = html("div", { class: "busy", hidden: true }, this.#doing, this.#button);
  #request = new AbortController();
  #timer = 0;
  #onError;
  onSlow = () => {};
  /** For when the user cancels. */
  onAbandon = () => {};

  /** @param {(message: string) => void} onError */
  constructor(onError) {
    this.#onError = onError;
  }

  cancel() {
    this.#request.abort();
    this.#rest();
  }

  abandon() {
    if (!this.#timer) return;
    this.cancel();
    this.onAbandon();
  }

  /**
   * The answer, or undefined if there is none to show.
   * @param {string} question
   * @param {object} body  A Blob is sent as it is.
   * @param {string} doing  What to say if it takes a while.
   * @returns {Promise<any>}
   */
  async ask(question, body, doing) {
    this.cancel();
    this.#request = new AbortController();
    const { signal } = this.#request;
    this.#timer = setTimeout(() => {
      this.element.hidden = false;
      this.#doing.textContent = `${doing}…`;
      this.onSlow();
    }, PATIENCE_MS);
    try {
      const response = await fetch(`/api/${question}`, {
        method: "POST",
        body: body instanceof Blob ? body : JSON.stringify(body),
        signal,
      });
      const isJson = response.headers.get("Content-Type")?.includes("json");
      const answer = await (isJson ? response.json() : response.blob());
      if (signal.aborted) return;
      this.#rest();
      if (response.ok) return answer;
      this.#onError(answer.error ?? `the server failed: ${response.statusText}`);
    } catch {
      if (signal.aborted) return;
      this.#rest();
      note(false);
      this.#onError("");
    }
  }

  #rest() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.element.hidden = true;
  }
}
