"""The turns of the rules: a first strategy at once, and then shorter ones by bundles."""

from __future__ import annotations

from oddcoin._solvers.dividing.engines import Bundling, Division
from oddcoin._solvers.standing import Approved, Standing


class RuleTurns:
    """A rule is slow to write out whole, so where a search will soon do as well, it waits."""

    def __init__(self, standing: Standing) -> None:
        self._standing = standing
        self._division = Division(standing) if Division.suits(standing.knowledge) else None
        self._bundling: Bundling | None = None
        self._waiting: Approved | None = None

    def make(self, share: int | None) -> None:
        """Work on the first rule, for a share of work or else until it is made."""
        standing, engine, found = self._standing, self._division, None
        if engine is None:
            return
        standing.doing = "making a rule"
        with standing.effort.share(share):
            found = engine.at_all()
            self._division = None
        if found:
            self._waiting = standing.checked(found.make(), engine.method)
        if self._waiting and Bundling.suits(standing.knowledge):
            self._bundling = Bundling(standing, engine)

    def release(self) -> None:
        """Let the rule count."""
        waiting, self._waiting = self._waiting, None
        self._standing.keep(waiting)

    def shorten(self, turn: int) -> bool:
        """Take a turn with bundles. False if later turns have nothing more to try."""
        standing, engine = self._standing, self._bundling
        if engine is None or standing.weighings is None:
            return False
        failed = max(standing.enough, engine.least) - 1
        while not standing.done and failed + 1 < standing.weighings:
            # The first turn halves the gap. What it leaves is hard, and is taken a step at a time.
            target = standing.weighings - 1 if turn else (failed + standing.weighings) // 2
            standing.doing = f"tying bundles for {target}"
            if not standing.take(engine, engine.within(target, turn)):
                failed = target
        return not standing.done and engine.has_hope(turn)
