"""Knowledge held as a set of listed scenarios: fast for few coins, and open to any rules."""

from collections.abc import Iterator

from oddcoin._model.knowledge import Knowledge
from oddcoin._model.scenario import Scenario
from oddcoin._model.strategies.strategy import Branch, Strategy
from oddcoin._model.weighing import Weighing
from oddcoin._solvers.effort import Effort
from oddcoin._solvers.exact.space import Moves, Option, Step
from oddcoin._solvers.listed.legal_moves import LegalMoves, ListedMove
from oddcoin._solvers.listed.listing import Listing, bits_of
from oddcoin._solvers.listed.symmetry import Symmetry


class ListedSpace:
    """The `Space` whose states are sets of bits."""

    def __init__(self, knowledge: Knowledge, effort: Effort) -> None:
        self.listing, self._effort = Listing(knowledge, effort.look), effort
        self.symmetry = Symmetry(self.listing, effort)
        self.legal = LegalMoves(self.listing, self.symmetry, effort)
        self.root, self.scale = self.listing.root, self.listing.scale

    def bound(self, state: int) -> int:
        if self.listing.answer(state):
            return 0
        weighings = 1
        while self.listing.load(state, weighings) > self.listing.base**weighings:
            weighings += 1
        return weighings

    def count(self, state: int) -> int:
        return (state >> self.listing.top).bit_count()

    def answers(self, state: int) -> int:
        return self.listing.load(state, 0)

    def bytes_of(self, state: int) -> int:
        return state.bit_length() // 7

    def scenarios(self, state: int, moves: Moves = ()) -> list[Scenario]:
        return [self.listing.scenarios[bit] for bit in bits_of(state >> self.listing.top)]

    def options(self, state: int, weighings: int | None) -> Iterator[Option[int] | None]:
        """Skips a move that leaves too much, leaves the state as it was, or splits as another did.

        What is still needed depends only on the states that a move leaves, not on which outcome
        leads to which.
        """
        listing, load = self.listing, self.listing.load
        ahead = weighings - 1 if weighings else self.bound(state)
        cap = self.listing.base**ahead if weighings else float("inf")
        lied = state << listing.width & listing.full
        seen, idle = set(), self.scale.index(0)
        for batch in self.legal.batches(self.symmetry.partition(state)):
            self._effort.spend(len(batch) * (1 + listing.width // 2000))
            ranked: list[tuple[int, int, int, ListedMove, list[int]]] = []
            for move in batch:
                if load(state & move[1][idle] | lied, ahead) > cap:  # where most moves fail
                    continue
                children, most, sizes = [], 0, 0
                for outcome in move[1]:
                    if (
                        own := load(child := state & outcome | lied, ahead)
                    ) > cap or child == state:
                        break
                    children.append(child)
                    most, sizes = own if own > most else most, sizes + child.bit_count() ** 2
                else:
                    if (key := frozenset(children)) not in seen:
                        seen.add(key)
                        ranked.append((most, sizes, len(ranked), move, children))
            self._effort.spend(3 * len(ranked))
            for *_, move, children in sorted(ranked):
                yield Option(move, [child or None for child in children])
            yield None

    def describe(self, state: int, move: ListedMove) -> str:
        return " against ".join(" ".join(map(str, pan)) for pan in move[0])

    def strategy(self, step: Step) -> Strategy:
        return self._branch(step, {})

    def _branch(self, step: Step, made: dict[int, Branch]) -> Branch:
        if id(step) not in made:
            pans, outcomes = step.move
            children = [
                self._branch(after, made) if after else self.listing.answer(left) if left else None
                for left, after in zip(
                    self.listing.split(step.state, outcomes), step.after, strict=True
                )
            ]
            made[id(step)] = Branch(Weighing.of(*pans), children, self.scale.outcomes)
        return made[id(step)]
