// Weighings and outcomes as lines of text.

import { h, stamp, unbroken } from "./dom.js";

const LONGEST = 64; // characters

/** `shown` is the server's account of an outcome: its words, sentence, sign and lean. */
export function outcomeLabel({ shown }) {
  const icon = stamp("outcome-drawing");
  icon.dataset.lean = shown.lean;
  return h("span.outcome", {}, icon, shown.words);
}

/** A long weighing cut down to its counts of coins, for where it can be looked up. */
export function brief(reading) {
  const { left, right } = reading;
  if (left.words.length + right.words.length <= LONGEST) return reading;
  return { ...reading, left: { words: left.count }, right: { words: right.count } };
}

export function weighingLabel({ left, right }) {
  const pan = ({ words }) => h("bdi", {}, unbroken(words));
  return h("span.weighing", {}, pan(left), " ", h("i", {}, "v"), " ", pan(right));
}

export function readingItem(reading, ...more) {
  const outcome = reading.outcome ? outcomeLabel(reading) : h("span");
  return h("li", {}, weighingLabel(reading), outcome, more);
}

export function spoken({ left, right, outcome, shown }) {
  const weighing = `${left.words || "Nothing"} against ${right.words || "nothing"}.`;
  return outcome ? `${weighing} ${shown.sentence}` : weighing;
}
