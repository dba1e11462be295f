"""Keeps finished subtrees on disk. A file that is damaged or foreign is just grown again."""

import os
import struct
import sys
from array import array
from contextlib import suppress
from pathlib import Path
from zlib import crc32

from oddcoin._model.errors import InputError
from oddcoin._model.strategies.flat_tree import FlatTree
from oddcoin._solvers.local.subtrees import Grown, Task

# A checksum of the task and of the rest; then weighings, work, width, coins and ends.
_SUM, _HEAD = struct.Struct("<I"), struct.Struct("<5q")


class Checkpoint:
    """A folder with a file for each task."""

    def __init__(self, folder: str) -> None:
        self._folder = Path(folder)

    def _path(self, task: Task) -> Path:
        return self._folder / f"{task.digest()}.subtree"

    def load(self, task: Task) -> Grown | None:
        """What came of a task before, if that was kept."""
        try:
            data = self._path(task).read_bytes()
        except OSError:
            return None
        if data[: _SUM.size] != _checksum(task, body := data[_SUM.size :]):
            return None
        weighings, work, width, coins, ends = _HEAD.unpack_from(body)
        cells = array("i", body[_HEAD.size :])
        tree = FlatTree(cells, width, coins, ends) if cells else None
        return Grown(tree, weighings, work)

    def save(self, task: Task, grown: Grown) -> None:
        """Keep what came of a task, whole or not at all."""
        tree = grown.tree or FlatTree(array("i"), 0, 0, 0)
        body = _HEAD.pack(grown.weighings, grown.work, tree.width, tree.coins, tree.ends)
        body += tree.cells.tobytes()
        draft = self._path(task).with_suffix(f".{os.getpid()}.part")
        try:
            draft.write_bytes(_checksum(task, body) + body)
            draft.replace(self._path(task))
        except OSError as error:
            raise InputError(f"The checkpoint cannot be written: {error.strerror}.") from None
        finally:
            with suppress(OSError):
                draft.unlink()


def _checksum(task: Task, body: bytes) -> bytes:
    return _SUM.pack(crc32(body, crc32(f"1 {sys.byteorder} {task.digest()}".encode())))
