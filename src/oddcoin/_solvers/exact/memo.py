"""What a search remembers of its states, kept within a size."""

from collections.abc import Callable
from typing import Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")

_MOST_BYTES = 400_000_000
_ENTRY_BYTES = 300


class Memo(Generic[K, V]):
    """When it is full, it keeps only the entries that were `costly`, or else none.

    Forgetting costs time, and never changes what is proved.
    """

    def __init__(self, key_bytes: Callable[[K], int], costly: Callable[[V], bool]) -> None:
        self._key_bytes, self._costly = key_bytes, costly
        self._entries: dict[K, V] = {}
        self._bytes = 0
        self.get = self._entries.get

    def add(self, key: K, entry: V) -> V:
        """Remember an entry, and give it back."""
        if self._bytes > _MOST_BYTES:
            kept = {key: old for key, old in self._entries.items() if self._costly(old)}
            self._entries.clear()
            self._bytes = 0
            if (size := sum(map(self._size, kept))) < _MOST_BYTES // 2:
                self._entries.update(kept)
                self._bytes = size
        self._bytes += self._size(key)
        self._entries[key] = entry
        return entry

    def _size(self, key: K) -> int:
        return _ENTRY_BYTES + self._key_bytes(key)
