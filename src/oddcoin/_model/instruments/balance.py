"""The ordinary balance."""

from oddcoin._model.instruments.instrument import SCALES, Instrument, Shown
from oddcoin._model.traits import Trait
from oddcoin._model.weighing import Outcome


class Balance(Instrument, name="balance"):
    """Two pans, of which the heavier goes down."""

    label, about = "Heavier side", ""
    trait = Trait.BALANCE
    shown = {
        "l": Shown("left heavier", "The left pan is heavier.", ">"),
        "b": Shown("balanced", "The pans balance.", "="),
        "r": Shown("right heavier", "The right pan is heavier.", "<"),
    }

    def shows(self, tilt: int) -> Outcome:
        return "l" if tilt > 0 else "r" if tilt < 0 else "b"


BALANCE = SCALES["balance"]
