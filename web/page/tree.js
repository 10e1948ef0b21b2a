// The turns that have been played, with their side lines.

export class Ply {
  /**
   * The start of a game has no turn and no parent.
   * @param {string} move
   * @param {Ply | null} parent
   */
  constructor(move = "", parent = null) {
    this.move = move;
    this.parent = parent;
    /** @type {Ply[]} The first goes on with this line, and the others are side lines. */
    this.children = [];
  }

  /** @param {string} move */
  after(move) {
    let child = this.children.find((it) => it.move === move);
    if (!child) {
      child = new Ply(move, this);
      this.children.push(child);
    }
    return child;
  }

  /** From the start to this one. */
  path() {
    const path = [];
    for (let /** @type {Ply | null} */ ply = this; ply; ply = ply.parent) {
      path.push(ply);
    }
    return path.reverse();
  }

  moves() {
    return this.path()
      .slice(1)
      .map((ply) => ply.move);
  }

  root() {
    return this.path()[0];
  }

  /** The last ply of its line. */
  end() {
    let /** @type {Ply} */ ply = this;
    while (ply.children.length > 0) {
      ply = ply.children[0];
    }
    return ply;
  }

  /** The same turns up to here, with none after them and no side line. */
  alone() {
    return this.moves().reduce((ply, move) => ply.after(move), new Ply());
  }

  /** Forgets it and all that follows, and returns the ply before it. */
  cut() {
    if (this.parent) this.parent.children = this.parent.children.filter((it) => it !== this);
    return this.parent ?? this;
  }
}

/**
 * All that follows a ply, in the order of PGN: a side line comes after the turn that it replaces.
 * @param {Ply} start
 * @returns {(Ply | "(" | ")")[]}
 */
export function inOrder(start) {
  /** @type {(Ply | "(" | ")")[]} */
  const items = [];
  for (let ply = start; ply.children.length > 0; ply = ply.children[0]) {
    items.push(ply.children[0]);
    for (const other of ply.children.slice(1)) {
      items.push("(", other, ...inOrder(other), ")");
    }
  }
  return items;
}

/** @param {Ply} root */
export function toText(root) {
  return inOrder(root)
    .map((it) => (it instanceof Ply ? it.move : it))
    .join(" ");
}

/**
 * Reads what `toText` writes, and returns the root. Whether the turns are legal is not its job.
 * @param {string} text
 */
export function fromText(text) {
  const root = new Ply();
  /** @type {Ply[]} */
  const outer = [];
  let ply = root;
  for (const word of text.match(/[()]|[^\s()]+/g) ?? []) {
    if (word === "(") {
      outer.push(ply);
    }
    const next = word === "(" ? ply.parent : word === ")" ? outer.pop() : ply.after(word);
    if (!next) {
      throw new SyntaxError(`The link's turns have a ${word} in the wrong place.`);
    }
    ply = next;
  }
  if (outer.length > 0) {
    throw new SyntaxError("The link's turns have a ( that is never closed. Was it cut short?");
  }
  return root;
}
