// Three slots: the writer fills one, the reader holds one, and each swaps its own with the spare. So neither ever
// waits, and the reader never sees a slot half written. One shared word names the spare, and says if it is unread.

const SLOT = 3;
const UNREAD = 4;

/** The word starts at 0, which makes slot 0 the spare. */
export class SlotWriter {
  slot = 1;
  private readonly word: Int32Array;

  constructor(word: Int32Array) {
    this.word = word;
  }

  /** Offers `slot` to the reader, and moves on to another. */
  publish(): void {
    this.slot = Atomics.exchange(this.word, 0, this.slot | UNREAD) & SLOT;
  }
}

export class SlotReader {
  slot = 2;
  private readonly word: Int32Array;

  constructor(word: Int32Array) {
    this.word = word;
  }

  /** Moves to the latest slot. Returns false, and stays, if there is none newer. */
  take(): boolean {
    if ((Atomics.load(this.word, 0) & UNREAD) === 0) return false;
    this.slot = Atomics.exchange(this.word, 0, this.slot) & SLOT;
    return true;
  }
}
