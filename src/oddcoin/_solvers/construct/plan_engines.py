"""The engines that build plans with no search over weighings."""

from oddcoin._solvers.construct.correcting import CorrectingCodes
from oddcoin._solvers.construct.plan_rules import PlanRules
from oddcoin._solvers.construct.small_pans import SmallPans
from oddcoin._solvers.engine import Engine

PLAN_ENGINES: tuple[type[Engine], ...] = (PlanRules, CorrectingCodes, SmallPans)
