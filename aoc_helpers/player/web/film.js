// A film as film.py sends it: every frame is a few changes to numbered slots. No rule is here.
export const [CAPTION, DETAIL, LINE, FOCUS, FOCUS_END, SPOKEN] = [0, 1, 2, 3, 4, 5];

export class Film {
  constructor(data) {
    Object.assign(this, data, { words: [], slots: [], values: [], ends: [], overwritten: [], at: 0 });
    this.now = new Int32Array(data.size); // For each slot, the number of its word.
    this.numbers = new Map();
    this.patch(data);
  }

  get last() {
    return this.ends.length - 1;
  }

  text(slot) {
    return this.words[this.now[slot]];
  }

  // Every word that some run of slots ever holds.
  wordsIn(first, last = first) {
    const found = new Set();
    for (let n = 0; n < this.slots.length; n++) if (first <= this.slots[n] && this.slots[n] <= last) found.add(this.values[n]);
    return [...found].map((number) => this.words[number]);
  }

  // Noting what each change overwrites lets it run backwards too.
  seek(frame) {
    const { now, slots, values, overwritten } = this, end = this.ends[frame] ?? 0;
    for (; this.at < end; this.at++) {
      overwritten[this.at] = now[slots[this.at]];
      now[slots[this.at]] = values[this.at];
    }
    for (; this.at > end; this.at--) now[slots[this.at - 1]] = overwritten[this.at - 1];
  }

  // Replace the frames from `since` on.
  patch({ since, words, gaps, values, ends }) {
    this.seek(since - 1);
    const numbers = [];
    for (const [theirs, word] of Object.entries(words)) {
      if (!this.numbers.has(word)) this.numbers.set(word, this.words.push(word) - 1);
      numbers[theirs] = this.numbers.get(word);
    }
    let slot = 0;
    this.slots = this.slots.slice(0, this.at).concat(gaps.map((gap) => (slot += gap)));
    this.values = this.values.slice(0, this.at).concat(values.map((value) => numbers[value]));
    this.ends = this.ends.slice(0, since).concat(ends);
  }
}
