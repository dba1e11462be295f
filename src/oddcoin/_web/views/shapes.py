"""The model's values as the page draws them. Large numbers go as text, past JavaScript's range."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from oddcoin._model.instruments.instrument import Instrument
from oddcoin._model.puzzles.rules import Rules, scenario_words
from oddcoin._model.result import Progress
from oddcoin._model.scenario import Scenario
from oddcoin._model.weighing import Outcome, Pan, Reading, Weighing
from oddcoin._model.words import Namer, counted
from oddcoin._notation.text.sentence import pan_words
from oddcoin._web.views.limits import MAX_PAN_COINS

Json = dict[str, Any]

_LABEL_RANGES = 24
_SIGNS = {"!=": "\u2260", "<=": "\u2264", ">=": "\u2265"}
# Whatever carries work to the page adds itself here.
progress_listeners: list[Callable[[Json], None]] = []


def coin_shapes(coins: Iterable[int], name: Namer) -> list[Json]:
    """Coins with their names."""
    return [{"id": str(coin), "name": name(coin)} for coin in coins]


def pan_shape(pan: Pan, name: Namer) -> Json:
    """A pan in words, with its coins if they are few enough to draw."""
    return {
        "words": pan_words(pan, name, _LABEL_RANGES),
        "count": counted(len(pan), "coin"),
        "coins": coin_shapes(pan, name) if len(pan) <= MAX_PAN_COINS else None,
    }


def weighing_shape(weighing: Weighing, name: Namer) -> Json:
    """Both pans."""
    return {"left": pan_shape(weighing.left, name), "right": pan_shape(weighing.right, name)}


def outcome_shape(outcome: Outcome, scale: Instrument) -> Json:
    """An outcome, with its words and how to draw it."""
    words, sentence, sign, _ = scale.shown[outcome]
    lean, sign = scale.lean(outcome), _SIGNS.get(sign, sign)
    shown = {"words": words.capitalize(), "sentence": sentence, "sign": sign, "lean": lean}
    return {"outcome": outcome, "shown": shown}


def reading_shapes(readings: Sequence[Reading], scale: Instrument, name: Namer) -> list[Json]:
    """Weighings with their outcomes."""
    return [weighing_shape(pans, name) | outcome_shape(shown, scale) for pans, shown in readings]


def scenario_shape(scenario: Scenario, puzzle: Rules, name: Namer) -> Json:
    """A scenario in words, and the mark of each of its fakes."""
    marks = {str(coin): "heavy" if offset > 0 else "light" for coin, offset in scenario}
    return {
        "words": scenario_words(scenario, puzzle, name),
        "marks": {} if puzzle.absolute else marks,
    }


def report_progress(progress: Progress) -> None:
    """Send the page what a search is doing, and both of its bounds."""
    least, best = progress.lower_bound, progress.weighings
    found = "no strategy yet" if best is None else f"{best:,} will do"
    bounds = f"At least {counted(least, 'weighing')} needed; {found}."
    for listener in progress_listeners:
        listener({"doing": progress.doing, "bounds": bounds})
