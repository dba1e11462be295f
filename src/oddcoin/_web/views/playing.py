"""The Play view's work. Each query holds a whole game, which the session layer rebuilds."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from oddcoin._model.errors import InputError
from oddcoin._model.goals.goal import answer_words
from oddcoin._model.instruments.balance import BALANCE
from oddcoin._model.knowledge import Knowledge
from oddcoin._model.limits import MAX_COINS
from oddcoin._model.puzzles.rules import scenario_words
from oddcoin._model.weighing import Weighing
from oddcoin._model.words import counted, listed
from oddcoin._notation.read.typed import read_weighing
from oddcoin._notation.text.sentence import pan_words
from oddcoin._notation.write.log_writer import typeable
from oddcoin._session.coaching.lies import lies_told
from oddcoin._session.demo import demo
from oddcoin._session.game import Game
from oddcoin._web.views.answers import answer_form
from oddcoin._web.views.game_ways import shared_ways
from oddcoin._web.views.limits import MAX_TRAY_COINS
from oddcoin._web.views.moves import read_linked_pan, read_moves, write_moves
from oddcoin._web.views.puzzles import budget_of, is_plain, puzzle_of
from oddcoin._web.views.queries import DemoQuery, GameQuery, number
from oddcoin._web.views.shapes import (
    Json,
    coin_shapes,
    outcome_shape,
    pan_shape,
    reading_shapes,
    scenario_shape,
    weighing_shape,
)

MOST_SCENARIOS_NAMED = 6


def play(query: GameQuery, folder: Path) -> Json:
    """Do what the query's action asks."""
    game = _game(query)
    searches = query.action in ("weigh", "hint", "review") and not is_plain(query, MAX_COINS)
    with shared_ways(game, query, folder) if searches else nullcontext():
        return _ACTIONS[query.action](game, query)


def demonstrate(query: DemoQuery) -> Json:
    """The twelve-coin demonstration, with what each weighing leaves possible."""
    run = demo(fake=query.fake, heavy=query.way == "heavy", shuffle=False)
    steps = reading_shapes(run.history, BALANCE, run.name)
    for done, step in enumerate(steps, 1):
        step["note"] = _possible(Knowledge.of(run.puzzle, run.history[:done]), run.name)
    return {
        "coins": coin_shapes(range(1, run.puzzle.coins + 1), run.name),
        "steps": steps,
        "scenarios": [scenario_shape(run.fake, run.puzzle, run.name)],
        "conclusion": f"Fake coin: {answer_words(run.answer, run.name)}",
    }


def _game(query: GameQuery) -> Game:
    puzzle, budget = puzzle_of(query), budget_of(query)
    if budget is None:
        budget = number(query.budget, "weighings")
    history, planned = read_moves(query.moves, puzzle.all_coins)
    seed = number(query.hidden, "seed")
    return Game(puzzle, budget, seed=seed, history=history, planned=planned)


def _has_tray(game: Game) -> bool:
    return game.puzzle.all_coins <= MAX_TRAY_COINS


def _state(game: Game, answer: str = "") -> Json:
    puzzle, name = game.puzzle, game.puzzle.name
    return {
        "budget": str(game.weighings),
        "left": str(game.left),
        "moves": write_moves(game.history, game.planned),
        "fixed": puzzle.fixed,
        "guessed": game.guessed,
        "history": reading_shapes(game.history, puzzle.instrument, name),
        "planned": [weighing_shape(weighing, name) for weighing in game.planned],
        "coins": _tray(game) if _has_tray(game) else None,
        "marks": {mark: pan_shape(pan, name) for mark, pan in game.marks.items() if pan},
        "possible": _possible(game.knowledge, name),
        "form": answer_form(Knowledge.of(puzzle)),
        "verdict": _verdict(game, answer) if answer else None,
    }


def _tray(game: Game) -> list[Json]:
    puzzle, typed = game.puzzle, typeable(game.puzzle)
    marks = {coin: mark for mark, pan in game.marks.items() for coin in pan}
    coins = range(1, puzzle.all_coins + 1)
    return [
        shape | {"typed": typed(coin), "mark": marks.get(coin), "spare": coin > puzzle.coins}
        for coin, shape in zip(coins, coin_shapes(coins, puzzle.name), strict=True)
    ]


def _possible(knowledge: Knowledge, name: Callable[[int], str]) -> str:
    count = knowledge.count
    remain = f"{counted(count, 'scenario')} {'remains' if count == 1 else 'remain'}"
    if count > MOST_SCENARIOS_NAMED:
        return f"{remain}."
    words = [scenario_words(s, knowledge.puzzle, name) for s in knowledge.scenarios(count)]
    compound = any("," in one or " and " in one for one in words)
    return f"{remain}: {'; or '.join(words) if compound else listed(words, 'or')}."


def _verdict(game: Game, answer: str) -> Json:
    try:
        verdict = game.answer(answer)
    except InputError as error:  # a slip of the pen must not hide the game
        return {"read": False, "proved": False, "words": str(error)}
    return {"read": True, "proved": verdict.proved, "words": verdict.words}


def _weighing(game: Game, query: GameQuery) -> Weighing:
    """The weighing being set up: coins from the tray, or else pans as they were typed."""
    if _has_tray(game):
        return Weighing(
            *(read_linked_pan(pan, game.puzzle.all_coins) for pan in (query.left, query.right))
        )
    if not (query.left and query.right):
        raise InputError("A pan is empty: name coins for both, such as 1-100 and 101-200.")
    return read_weighing(f"{query.left} v {query.right}", game.puzzle)


def _preview(game: Game, query: GameQuery) -> Json:
    try:
        weighing = _weighing(game, query)
        split = game.preview(weighing)
    except InputError as error:  # pans are uneven for most of the time that they are being filled
        return {"objection": str(error)}
    # The bars measure what the line does: sequences of outcomes. Often a scenario takes just one.
    plain = all(split.needs[outcome] == part.scenarios for outcome, part in split.parts.items())
    most = max(split.needs.values())
    limited = split.capacity <= 9 * most
    scale = max(most, split.capacity) if limited else most
    return {
        "weighing": weighing_shape(weighing, game.puzzle.name),
        "measure": None if plain else "Sequences of outcomes needed",
        "parts": {
            outcome: {"size": f"{need:,}", "share": need / scale, "fits": split.parts[outcome].fits}
            | outcome_shape(outcome, game.puzzle.instrument)
            for outcome, need in split.needs.items()
        },
        "limit": split.capacity / scale if limited else None,
        # Plain bars stand for the first sentence.
        "words": split.words.split(". ", 1)[-1] if plain else split.words,
    }


def _hint(game: Game, query: GameQuery) -> Json:
    hint = game.hint()
    shape: Json = {"words": hint.words, "hopeful": hint.sure and hint.winnable is not False}
    if hint.weighing is not None:
        typed = typeable(game.puzzle)
        shape["left"], shape["right"] = (
            ".".join(map(str, pan)) if _has_tray(game) else pan_words(pan, typed)
            for pan in hint.weighing
        )
    return shape


def _review(game: Game, query: GameQuery) -> Json:
    review, lies = game.review(given_up=True), lies_told(game.knowledge, game.fake)
    steps = [
        {
            "leaves": f"{counted(step.scenarios, 'scenario')} remained",
            "winnable": step.winnable,
            "lost": index == review.lost_at,
            "lie": index in lies,
        }
        for index, step in enumerate(review.steps)
    ]
    fake = None if game.fake is None else scenario_words(game.fake, game.puzzle)
    return {"words": review.words, "steps": steps, "fake": fake}


_ACTIONS: dict[str, Callable[[Game, GameQuery], Json]] = {
    "show": lambda game, query: _state(game, query.answer),
    "weigh": lambda game, query: _state(game.weigh(_weighing(game, query))),
    "reveal": lambda game, query: _state(game.reveal()),
    "undo": lambda game, query: _state(game.undo()),
    "save": lambda game, query: {"log": game.to_log()},
    "preview": _preview,
    "hint": _hint,
    "review": _review,
}
