// The drawn balance. It shows what it is given, and knows no rules.

import { coin } from "./coin.js";
import { fill, h, set, stamp, unbroken } from "./dom.js";
import { spoken } from "./readings.js";

export const SIDES = ["left", "right"];
export const MOST_DRAWN = 18;

const EMPTY = { words: "", coins: [] };
const BASES = [0, 1, 2, 3, 4, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 6, 6]; // the bottom row, by count
const NESTED = 0.87; // the height of a row that rests in the hollows of the one below

/** Coins stacked as a pyramid, in units of a coin's width. */
function pile(coins) {
  const count = coins.length;
  const base = BASES[count];
  let [row, width, place] = [0, base, 0];
  for (const [index, element] of coins.entries()) {
    if (place === width) [row, width, place] = [row + 1, width - 1, 0];
    const unused = Math.max(0, width - (count - index + place));
    const x = place++ + Math.floor(unused / 2) - (width - 1) / 2;
    set(element, { "--x": x, "--y": row * NESTED, "--size": `${Math.min(8.4, 36 / base)}cqw` });
  }
  return coins;
}

function load(pan, marks) {
  if (pan.coins) return pile(pan.coins.map((one) => coin(one, marks[one.id])));
  const heap = Array.from({ length: MOST_DRAWN }, () => h("span.coin"));
  return [pile(heap), h("span.heap", {}, pan.count)];
}

export class Balance {
  constructor(holder) {
    this.drawing = stamp("balance-drawing");
    this.pans = {};
    this.labels = {};
    for (const side of SIDES) {
      this.pans[side] = this.drawing.appendChild(set(stamp("pan-drawing"), { "data-side": side }));
      this.labels[side] = h("p");
    }
    this.sign = h("b");
    const { left, right } = this.labels;
    const labels = h("div.pan-labels", { "aria-hidden": true }, left, this.sign, right);
    fill(holder, h("div.scale", {}, this.drawing, labels));
    this.show({});
  }

  /** Show two pans and, if there is one, the outcome. `marks` maps coins to their marks. */
  show({ left = EMPTY, right = EMPTY, outcome = null, shown }, marks = {}) {
    for (const [side, pan] of Object.entries({ left, right })) {
      fill(this.pans[side].querySelector(".load"), load(pan, marks));
      fill(this.labels[side], unbroken(pan.words || (side === "left" ? "Left pan" : "Right pan")));
      this.labels[side].classList.toggle("vacant", !pan.words);
    }
    this.sign.textContent = outcome ? shown.sign : "";
    const label = `A balance. ${spoken({ left, right, outcome, shown })}`;
    set(this.drawing, { "data-outcome": outcome, "aria-label": label });
    set(this.drawing, { "data-lean": outcome && String(shown.lean), "data-words": shown?.words });
  }

  /** The half of the balance that a point of the screen is in, if any. */
  sideAt(x, y) {
    const box = this.drawing.parentElement.getBoundingClientRect();
    if (x < box.left || x > box.right || y < box.top || y > box.bottom) return null;
    return x < box.left + box.width / 2 ? "left" : "right";
  }

  aimAt(target) {
    for (const side of SIDES) this.pans[side].classList.toggle("target", side === target);
  }
}
