"""Weigh, undo, save and resume in any order, against the naive model."""

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from session import naive
from sweeps import so_many

from oddcoin import CustomPuzzle, InputError, Puzzle
from oddcoin._session.game import Game
from oddcoin._session.guide import Guide
from oddcoin._session.saved import resume

NAMES = ["old penny", "1", "v", "Ω<", '"#']
PUZZLES = st.sampled_from(
    [
        Puzzle(5),
        Puzzle(4, spare=1),
        Puzzle(4, fakes=(0, 2), weight="light"),
        Puzzle(3, lies=1, weight="heavy"),
        Puzzle(5, goal="direction"),
        Puzzle(5, fakes=2, weight="light", goal="one-fake"),
        Puzzle(5, pan_limit=1),
        Puzzle(4, fixed=True),
        Puzzle(3, fixed=True, lies=1, weight="light"),
        CustomPuzzle(NAMES, [{coin: 1} for coin in NAMES]),
    ]
)
SETTINGS = settings(
    max_examples=so_many(35, 60), stateful_step_count=15, derandomize=True, deadline=None
)


class Machine(RuleBasedStateMachine):
    """The model is a list of states, each the readings so far and the weighings planned."""

    def begin(self, session):
        self.session, self.puzzle = session, session.puzzle
        self.states = [((), ())]
        self.save()

    @rule()
    def undo(self):
        if len(self.states) == 1:
            with pytest.raises(InputError, match="nothing to undo"):
                self.session.undo()
        else:
            self.session = self.session.undo()
            self.states.pop()

    @rule()
    def save(self):
        self.saved = self.session.to_log(), self.states.copy(), self.session

    @rule()
    def resume(self):
        text, states, session = self.saved
        self.session, self.states = resume(text), states.copy()
        assert self.session == session

    def cases(self):
        return naive.cases_after(self.puzzle, self.states[-1][0])

    @invariant()
    def knows_what_the_model_knows(self):
        scenarios = [scenario for scenario, _ in self.cases()]
        assert self.session.history == self.states[-1][0]
        assert sorted(self.session.knowledge.scenarios(100)) == sorted(scenarios) != []
        marks = {(1, 1): "unknown", (1, 0): "heavy", (0, 1): "light", (0, 0): "genuine"}
        for coin in range(1, self.puzzle.all_coins + 1):
            offsets = {scenario.offset(coin) for scenario in scenarios}
            assert coin in self.session.marks[marks[1 in offsets, -1 in offsets]]


class GameMachine(Machine):
    @initialize(puzzle=PUZZLES, budget=st.integers(1, 4), seed=st.none() | st.integers(0, 99))
    def start(self, puzzle, budget, seed):
        self.budget = budget
        self.begin(Game(puzzle, budget, seed=seed))
        self.fake = self.session.fake

    @rule(data=st.data())
    def weigh(self, data):
        weighing = data.draw(st.sampled_from(naive.legal_weighings(self.puzzle)))
        history, planned = self.states[-1]
        if len(history) == self.budget:
            with pytest.raises(InputError, match="No weighing is left"):
                self.session.weigh(weighing)
            return
        self.session = self.session.weigh(weighing)
        planned += (weighing,)
        if not self.puzzle.fixed or len(planned) == self.budget:
            outcomes = [outcome for _, outcome in self.session.history[len(history) :]]
            history, planned = history + tuple(zip(planned, outcomes, strict=True)), ()
        self.states.append((history, planned))

    @rule(data=st.data())
    def answer(self, data):
        scenario = data.draw(st.sampled_from(list(self.puzzle.scenarios())))
        answer = next(self.puzzle.answers(scenario))
        verdict = self.session.answer(answer)
        assert verdict.proved == (answer in naive.proved(self.puzzle, self.cases()))
        if not verdict.proved:
            assert verdict.counterexample in dict(self.cases())
            assert answer not in self.puzzle.answers(verdict.counterexample)

    @invariant()
    def keeps_its_budget_and_its_fake(self):
        history, planned = self.states[-1]
        assert self.session.planned == planned
        assert self.session.left == self.budget - len(history) - len(planned)
        assert self.session.fake == self.fake
        assert self.fake is None or self.fake in dict(self.cases())


class GuideMachine(Machine):
    @initialize(puzzle=PUZZLES)
    def start(self, puzzle):
        self.begin(Guide(puzzle))
        self.asked = {}

    @rule(outcome=st.sampled_from("lbr"))
    def record(self, outcome):
        weighing = self.session.weighing
        if weighing is None or not naive.narrowed(self.cases(), weighing, outcome):
            with pytest.raises(InputError, match=r"impossible|answer is known"):
                self.session.record(outcome)
        else:
            self.session = self.session.record(outcome)
            self.states.append(((*self.states[-1][0], (weighing, outcome)), ()))

    @invariant()
    def follows_one_strategy_to_a_proved_answer(self):
        guide, proved = self.session, naive.proved(self.puzzle, self.cases())
        assert self.asked.setdefault(guide.history, guide.weighing) == guide.weighing
        assert guide.answer in (proved or {None})
        assert (guide.weighing is None) == bool(proved)
        assert len(guide.history) + (not proved) <= guide.weighings


GameMachine.TestCase.settings = GuideMachine.TestCase.settings = SETTINGS
TestGame = GameMachine.TestCase
TestGuide = GuideMachine.TestCase
