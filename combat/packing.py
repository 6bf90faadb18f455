"""A step's state and events as they are stored: one zstandard frame, whose dictionary is a near step's whole text.

That near step is its base. A base is packed with no dictionary, so any step is read from two rows at most.
A migration packs with this module too, so another layout needs another module.
"""

from functools import cached_property
from typing import NamedTuple

from zstandard import DICT_TYPE_RAWCONTENT, ZstdCompressionDict, ZstdCompressor, ZstdDecompressor

# Below this level, zstandard misses most of a large dictionary.
LEVEL = 3
# About twice the bytes by which each step drifts further from its base.
DRIFT = 100


class Contents(NamedTuple):
    """As JSON."""

    state: str
    events: str


class Base:
    """A step that is packed whole."""

    def __init__(self, seq: int, packed: bytes) -> None:
        self.seq, self.packed = seq, packed

    @cached_property
    def dictionary(self) -> ZstdCompressionDict:
        return ZstdCompressionDict(ZstdDecompressor().decompress(self.packed), DICT_TYPE_RAWCONTENT)

    @cached_property
    def decompressor(self) -> ZstdDecompressor:
        return ZstdDecompressor(self.dictionary)

    def unpack(self, packed: bytes, events_length: int) -> Contents:
        """Itself, or a step that has it as its base."""
        text = self.decompressor.decompress(packed).decode()
        cut = len(text) - events_length
        return Contents(text[:cut], text[cut:])


class Packing:
    """Packs one encounter's steps in turn. Each must be saved if any later one is, since it may be their base."""

    def __init__(self, base: Base | None = None) -> None:
        self.base = base
        self.compressor: ZstdCompressor | None = None

    def pack(self, seq: int, state: str, events: str) -> tuple[Base, bytes]:
        """The step's base, which may be the step itself, and its frame."""
        text = (state + events).encode()
        if self.base:
            self.compressor = self.compressor or compressor_with(self.base.dictionary)
            packed = self.compressor.compress(text)
            # Steps grow as they drift. By this size, they have together cost as much as a new base does.
            if len(packed) ** 2 <= DRIFT * len(self.base.packed):
                return self.base, packed
        packed = compressor_with(None).compress(text)
        self.base, self.compressor = Base(seq, packed), None
        return self.base, packed


def compressor_with(dictionary: ZstdCompressionDict | None) -> ZstdCompressor:
    # With the checksum, a damaged base is an error and never a wrong state.
    return ZstdCompressor(LEVEL, dictionary, write_checksum=True)
