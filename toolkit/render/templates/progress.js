// A player's entries, with the means to undo them. They are kept in the browser, where it allows that.
"use strict";

const STORE = "puzzlesat play 1 "; // the number is the version of what is stored
const MOST_UNDONE = 200;

/** @param {string} key @returns {unknown} */
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(STORE + key) ?? "null");
  } catch {
    return null; // a private window may have no storage
  }
}

/** @param {string} key @param {unknown} value */
function remember(key, value) {
  try {
    localStorage.setItem(STORE + key, JSON.stringify(value));
  } catch {
    // The puzzle can still be played, until the page is closed.
  }
}

class Progress {
  /** @param {Puzzle} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
    const stored = recall(puzzle.id);
    /** @type {Entries[]} What the player has written after each move, the latest last. */
    this.history = Array.isArray(stored) && stored.length ? stored.map((each) => this.sanitised(each)) : [{}];
  }

  /**
   * Without what is given, and what could not have been typed.
   * @param {unknown} entries
   * @returns {Entries}
   */
  sanitised(entries) {
    const { answer, given, keys, wholeNumbers } = this.puzzle;
    /** @param {unknown} value */
    const fits = (value) => typeof value === "string" && (wholeNumbers ? /^\d+$/.test(value) : keys.includes(value));
    const pairs = Object.entries(entries ?? {});
    return Object.fromEntries(pairs.filter(([name, value]) => name in answer && !(name in given) && fits(value)));
  }

  get written() {
    return this.history[this.history.length - 1];
  }

  /** @returns {Entries} */
  get entries() {
    return { ...this.written, ...this.puzzle.given };
  }

  get isSolved() {
    return lackingNames(this.puzzle, this.entries).length === 0;
  }

  /** @param {Entries} changes An empty value rubs the entry out. */
  write(changes) {
    this.move(this.sanitised({ ...this.written, ...changes }));
  }

  clear() {
    this.move({});
  }

  undo() {
    if (this.history.length > 1) this.history.pop();
    remember(this.puzzle.id, this.history);
  }

  /** @param {Entries} written */
  move(written) {
    if (JSON.stringify(written) === JSON.stringify(this.written)) return;
    this.history = [...this.history.slice(-MOST_UNDONE), written];
    remember(this.puzzle.id, this.history);
  }
}
