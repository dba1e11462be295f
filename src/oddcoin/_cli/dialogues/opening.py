"""Where a `guide` or `play` session starts: afresh, from a saved session, or from a plain log."""

from collections.abc import Callable
from typing import TypeVar

from oddcoin._cli.dialogues.dialogue import ending_unsolved, refuse_overwriting
from oddcoin._cli.options import Options, make_puzzle
from oddcoin._cli.progress import ProgressLine
from oddcoin._model.errors import InputError
from oddcoin._model.puzzles.rules import Rules
from oddcoin._model.result import Progress
from oddcoin._model.weighing import Reading
from oddcoin._notation.read.log_reader import log_size_limit, read_log
from oddcoin._notation.text.files import check_writable
from oddcoin._notation.text.source import Named, text_of
from oddcoin._notation.write.log_header import read_header
from oddcoin._session.saved import resume
from oddcoin._session.state import Session

_S = TypeVar("_S", bound=Session)


def open_session(
    kind: type[_S],
    start: Callable[[Rules, tuple[Reading, ...], Callable[[Progress], None]], _S],
    source: str | None,
    options: Options,
    *,
    other_choices: bool,
    save: str | None,
    saved: str | None,
    time_limit: float | None,
) -> _S:
    """The session that the arguments ask for. `other_choices` says if any more were made."""
    if save is not None:
        check_writable(save)
        refuse_overwriting(save, [saved])
    if "-" in (source, saved):
        raise InputError("Standard input holds the moves, so name a file in place of '-'.")
    text = None if saved is None else text_of(Named(saved), log_size_limit).warned()
    with ending_unsolved(), ProgressLine("looking for a strategy") as line:
        if text is None or (header := read_header(text)) is None:
            puzzle = make_puzzle(source, options)
            return start(
                puzzle, () if text is None else read_log(text, puzzle).readings, line.report
            )
        if options or other_choices or source is not None:
            raise InputError("A saved session holds its whole puzzle, so give only --resume FILE.")
        session = resume(text, time_limit=time_limit)
    if not isinstance(session, kind):
        raise InputError(f"'{saved}' was saved by 'oddcoin {header.session}'; resume it there.")
    return session
