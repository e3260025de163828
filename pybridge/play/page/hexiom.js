// Playing Hexiom.

import { button, row } from "../../core/page/dom.js";
import { HexiomBoard } from "./hexiom-board.js";
import { View } from "./view.js";

/** @import { Level, Notes } from "./hexiom-board.js" */

const FIRST_EDGE = 3;

/** @extends {View<Level | null>} */
export class Hexiom extends View {
  #board = new HexiomBoard((first, second) => this.#swap(first, second));
  /** @type {Notes} */
  #notes = {};

  constructor() {
    super("hexiom", null);
    this.arrange(this.#board.element, {
      shuffle: () => this.#shuffle(),
      solve: () => this.#solve(),
      hint: () => this.#hint(),
    });
  }

  /** @param {Level} puzzle  A term does not say where the tiles lie. */
  async open(puzzle) {
    if (!this.work.now) this.making.drop(); // A first level is no longer wanted.
    this.reply.replaceChildren();
    const level = puzzle.layout
      ? puzzle
      : await this.making.ask("hexiom/shuffle", { puzzle }, "Laying out the tiles");
    if (level) this.replace(level, "Opened the level.");
  }

  puzzle() {
    return this.work.now && { ...this.work.now, layout: null };
  }

  reset() {
    this.#notes = {};
    this.#board.release();
    this.#draw({});
  }

  async judge() {
    const puzzle = this.work.now;
    if (!puzzle) return this.making.doing ? undefined : this.make({ edge: FIRST_EDGE });
    if (!puzzle.layout) return this.judged("plain", "Shuffle lays out the tiles.");
    const found = await this.ask(this.judging, "rules", "Checking");
    if (!found) return;
    /** @type {{cell: number[] | null, text: string}[]} */
    const faults = found.faults;
    const unsatisfied = new Set(faults.flatMap(({ cell }) => (cell ? `${cell}` : [])));
    this.#draw({ unsatisfied });
    if (found.solved) {
      this.solved();
    } else {
      const count =
        unsatisfied.size === 1 ? "1 tile is" : `${unsatisfied.size} tiles are`;
      const others = faults.flatMap(({ cell, text }) => (cell ? [] : text));
      this.judged("plain", `${count} not satisfied yet.`, ...others);
    }
  }

  /** @param {Notes} notes */
  #draw(notes) {
    Object.assign(this.#notes, notes);
    if (this.work.now) this.#board.draw(this.work.now, this.#notes);
  }

  /**
   * @param {number[]} first
   * @param {number[]} second
   */
  #swap([x, y], [toX, toY]) {
    const level = structuredClone(this.work.now);
    const rows = level?.layout;
    if (!rows) return;
    [rows[y][x], rows[toY][toX]] = [rows[toY][toX], rows[y][x]];
    this.work.set(level);
  }

  /**
   * @param {string} question
   * @param {string} doing
   */
  #ask(question, doing) {
    this.reply.replaceChildren();
    return this.work.now && this.ask(this.asking, question, doing);
  }

  async #hint() {
    const puzzle = this.work.now;
    const hint = await this.#ask("hint", "Looking for a move");
    if (!hint || !puzzle) return;
    if (!hint.cell) return this.say(hint.rule === "solved" ? "good" : "bad", hint.text);
    this.#draw({
      moved: [`${hint.cell}`, `${hint.other}`],
      reasons: hint.because.map(String),
    });
    const apply = () => {
      this.work.set({ ...puzzle, layout: hint.after });
      this.focus();
    };
    const first = button("Apply", apply, { class: "primary" });
    this.say("plain", row(first, ...this.finder("swap")), hint.text);
  }

  async #solve() {
    const solved = await this.#ask("solve", "Solving");
    if (solved) this.replace(solved, "This is a solution.");
    else if (solved === null && this.work.now) this.say("bad", "No solution exists.");
  }

  async #shuffle() {
    const level = await this.#ask("shuffle", "Shuffling");
    if (level) this.replace(level, "Shuffled.");
  }
}
