// Keeps the user's work in the browser, with its undo and redo.

const PREFIX = "prolog-puzzles:";
// Browsers allow about five million characters for everything.
const MOST_SAVED = 300_000;
const MOST_UNDONE = 2000;

/** @param {string} key */
export function load(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    document.querySelector("#unsaved")?.removeAttribute("hidden");
  }
}

/**
 * The last of the states, as many as are worth saving.
 * @param {string[]} states
 */
function latest(states) {
  let size = 0;
  const tooOld = states.findLastIndex((state) => {
    size += state.length;
    return size > MOST_SAVED;
  });
  return states.slice(tooOld + 1);
}

/** @template State */
export class Work {
  /** Earlier and undone states, as JSON. @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  #key;
  #onChange;

  /**
   * @param {string} key
   * @param {State} first
   * @param {() => void} onChange
   */
  constructor(key, first, onChange) {
    this.#key = key;
    this.#onChange = onChange;
    this.now = first;
    this.#restore();
    // Another tab has moved on. Following it, this one cannot overwrite its work.
    addEventListener("storage", (event) => {
      if (event.key !== PREFIX + key) return;
      this.#restore();
      onChange();
    });
  }

  /**
   * @param {State} state
   * @param {boolean} amends  Whether Undo takes it back with the change before.
   */
  set(state, amends = false) {
    const before = JSON.stringify(this.now);
    if (JSON.stringify(state) === before) return;
    if (!amends && this.now) this.past = [...this.past.slice(-MOST_UNDONE), before];
    this.future = [];
    this.#become(state);
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * @param {string[]} from
   * @param {string[]} to
   */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push(JSON.stringify(this.now));
    this.#become(JSON.parse(state));
  }

  /** @param {State} now */
  #become(now) {
    this.now = now;
    save(this.#key, { now, past: latest(this.past), future: latest(this.future) });
    this.#onChange();
  }

  #restore() {
    const saved = load(this.#key);
    if (saved?.now)
      [this.now, this.past, this.future] = [saved.now, saved.past, saved.future];
  }
}
