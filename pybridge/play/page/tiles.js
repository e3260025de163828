// The sliding tiles. A click is a sentence too, and Prolog makes every move.

import { button, html, isShortcut } from "../../core/page/dom.js";
import { View } from "./view.js";
import { same } from "./work.js";

/**
 * @typedef {object} Game
 * @property {{start?: string, board: unknown, history?: string[]} | null} state  The
 *   server's, to be sent back.
 * @property {number[][]} board
 * @property {boolean} solved  Whether moves have solved it, as against Reset or Undo.
 * @property {string[][]} log  Each a sentence and its reply.
 */

const MOST_LOGGED = 40;
const MOST_SHOWN = 4000;
// The kinds of reply that change the board otherwise than by the player's moves.
const LEAPS = ["shuffled", "reset", "solved", "undone"];

/** @type {Game} */
const FIRST = {
  state: null,
  // biome-ignore format: one line is easier to read
  board: [[1, 2, 3], [4, 5, 6], [7, 8, 0]],
  solved: false,
  log: [],
};

/** @extends {View<Game>} */
export class Tiles extends View {
  #tiles = [1, 2, 3, 4, 5, 6, 7, 8].map((tile) =>
    button(`${tile}`, () => this.#tell(`Move ${tile}.`), { "data-once": true }),
  );
  #field = html("div", { class: "slider", role: "group", "aria-label": "Tiles" });
  #input = this.part("input");
  #log = this.part(".log");
  /** Sentences that wait for the one before. @type {string[]} */
  #queue = [];

  constructor() {
    super("tiles", FIRST);
    this.#field.append(...this.#tiles);
    this.#field.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow") || isShortcut(event)) return;
      event.preventDefault();
      this.#tell(`Move ${event.key.slice("Arrow".length).toLowerCase()}.`);
    });
    this.element.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#input.value.trim()) this.#tell(this.#input.value);
      this.#input.value = "";
    });
    this.arrange(html("div", { class: "stage" }, this.#field), {
      tell: ({ textContent }) => this.#tell(`${textContent}.`),
    });
  }

  /** @param {number[][]} board */
  open(board) {
    this.replace({ ...FIRST, board, state: { board } }, "Opened the board.");
  }

  puzzle() {
    const { state, board } = this.work.now;
    return state?.start ?? board.flat().join("");
  }

  undo() {
    if (this.asking.doing) this.#tell("Undo.");
    else super.undo();
  }

  async judge() {
    if (this.work.now.solved) this.solved();
  }

  reset() {
    const { board, solved, log } = this.work.now;
    this.#recall();
    this.#tiles.forEach((tile, index) => {
      const at = board.flat().indexOf(index + 1);
      const [x, y] = [at % 3, Math.floor(at / 3)];
      tile.style.translate = `${100 * x}% ${100 * y}%`;
      tile.ariaLabel = `${index + 1}, at ${x + 1},${y + 1}`;
    });
    this.#field.classList.toggle("solved", solved);
    const [last, ...earlier] = log.toReversed().map(([said, reply]) => {
      // Pictures and tables keep their columns, and scroll.
      const lines = reply.includes("  ");
      const texts = [
        html("p", { class: "quiet" }, said),
        html("p", { class: lines && "lines", tabindex: lines && 0 }, reply),
      ];
      return html("div", {}, ...texts);
    });
    if (last) this.reply.replaceChildren(html("div", { class: "card" }, last));
    this.#log.replaceChildren(...earlier);
    this.#log.hidden = earlier.length === 0;
  }

  /** The server's state may reach further back than the saved steps of Undo. */
  #recall() {
    const { state, log } = this.work.now;
    const digits = state?.history?.at(-1);
    if (!digits) return;
    this.work.recall({
      state: { ...state, board: digits, history: state?.history?.slice(0, -1) },
      board: [0, 3, 6].map((at) => [...digits.slice(at, at + 3)].map(Number)),
      solved: false,
      log: [...log.slice(-MOST_LOGGED), ["Undo.", "Undid the last change."]],
    });
  }

  /** @param {string} sentence */
  async #tell(sentence) {
    if (this.asking.stopped) this.#queue = [];
    const queue = this.#queue;
    if (queue.push(sentence) > 1) return;
    for (; queue.length; queue.shift()) {
      const body = { state: this.work.now.state, said: queue[0] };
      const turn = await this.asking.ask("tiles/say", body, "Thinking");
      if (!turn) {
        // What was not obeyed can be said again.
        this.#input.value ||= queue.join(" ");
        queue.length = 0;
        return;
      }
      this.#record(queue[0], turn);
    }
  }

  /**
   * @param {string} said
   * @param {Game & {replies: string[], kinds: string[]}} turn
   */
  #record(said, { state, board, solved, replies, kinds }) {
    const { now, past } = this.work;
    // There is one Undo, whether it is pressed or said.
    if (/^(undone|nothing_to_undo)$/.test(`${kinds}`) && past.length) {
      return this.work.undo();
    }
    const entry = [said, replies.join("\n")].map((text) =>
      text.length > MOST_SHOWN ? `${text.slice(0, MOST_SHOWN)}…` : text,
    );
    // Dropping old entries by the dozen keeps most steps of Undo small.
    const kept =
      now.log.length < 2 * MOST_LOGGED ? now.log : now.log.slice(MOST_LOGGED);
    const game = { state, board, solved: now.solved, log: [...kept, entry] };
    if (same(board, now.board)) return this.work.amend(game);
    const leap = kinds.findLast((kind) => LEAPS.includes(kind));
    game.solved = solved && (!leap || leap === "solved");
    if (leap) this.replace(game, "");
    else this.work.set(game);
  }
}
