// Walking a strategy outcome by outcome.

import { go, params } from "./address.js";
import { Balance } from "./balance.js";
import { coin } from "./coin.js";
import { $, announce, calm, fill, h, set, unbroken } from "./dom.js";
import { brief, outcomeLabel, readingItem, spoken } from "./readings.js";

const TILT = 650; // milliseconds for which an outcome shows before the next weighing

const balance = new Balance($("walk-balance"));
let timer = null;
let shown = null;

const path = () => params().path ?? "";

$("walk-back").addEventListener("click", () => go({ path: path().slice(0, -1) }));
$("walk-restart").addEventListener("click", () => go({ path: "" }));

function outcomeButton(shape) {
  const { outcome } = shape;
  const onclick = () => shown.branches[outcome] && go({ path: shown.path + outcome });
  return h("button", { onclick, "data-outcome": outcome }, outcomeLabel(shape), h("small"));
}

function showOutcomes({ outcomes, branches }) {
  const holder = $("walk-outcomes");
  const key = JSON.stringify(outcomes); // the buttons stay while the scale does, and keep the focus
  if (holder.dataset.key !== key) fill(set(holder, { "data-key": key }), outcomes.map(outcomeButton));
  for (const button of holder.children) {
    const branch = branches[button.dataset.outcome];
    set(button, { "aria-disabled": !branch });
    button.lastChild.textContent = branch ? (branch.leaves ?? "") : "cannot happen";
  }
}

/** The labels under the balance are cut short, so large pans are listed in full as well. */
function showWhole(whole) {
  const pan = (title, words) => h("p", {}, h("b", {}, title), " ", h("bdi", {}, unbroken(words)));
  $("walk-whole").hidden = !whole;
  fill($("walk-whole").lastChild, whole && [pan("Left:", whole.left), pan("Right:", whole.right)]);
}

function showBalance(place, stepped) {
  const last = place.trail.at(-1);
  const marks = Object.fromEntries((place.coins ?? []).map(({ id, mark }) => [id, mark]));
  clearTimeout(timer);
  if (!place.weighing) return balance.show(last ?? {}, marks);
  if (!stepped || calm()) return balance.show(place.weighing);
  balance.show(last);
  timer = setTimeout(() => balance.show(place.weighing), TILT);
}

/** Show the place that the outcomes `to` lead to, in a strategy of `most` weighings. */
export function showWalk(place, to, most) {
  const stepped = Boolean(to) && shown?.path === to.slice(0, -1);
  const moved = shown !== null && shown.path !== to;
  const hadFocus = $("walk-outcomes").contains(document.activeElement);
  shown = { ...place, path: to };
  const title = place.weighing ? `Weighing ${to.length + 1} of at most ${most}` : "The answer";
  $("walk-title").textContent = title;
  for (const id of ["walk-back", "walk-restart"]) set($(id), { "aria-disabled": !to });
  showBalance(place, stepped);
  showWhole(place.whole);
  $("walk-outcomes").hidden = !place.weighing;
  $("walk-answer").hidden = Boolean(place.weighing);
  if (place.weighing) {
    showOutcomes(place);
  } else {
    const coins = place.coins.slice(0, 6).map((one) => coin(one, one.mark));
    fill($("walk-answer"), h("span.row", { "aria-hidden": true }, coins), h("span.words", {}, place.answer));
    if (hadFocus) $("walk-title").focus({ preventScroll: true });
  }
  fill($("walk-trail"), place.trail.map((reading) => readingItem(brief(reading))));
  const next = place.weighing ? spoken(place.weighing) : `${place.answer}.`;
  if (moved) announce(`${stepped ? `${place.trail.at(-1).shown.words}. ` : ""}${title}: ${next}`);
}
