"""Building msgspec's type information while a worker still has one thread.

msgspec describes a type at its first use, and puts the description on the class before filling it in. A second thread
that decodes the same type just then reads a null pointer, and the process dies. Once built, it is only read.
"""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from pkgutil import walk_packages

import msgspec

import rules
from rules.registry import games
from rules.storage import codec_of


def structs(base: type = msgspec.Struct) -> Iterator[type]:
    for kind in base.__subclasses__():
        yield kind
        yield from structs(kind)


def build_decoders() -> None:
    """Call it once the views are imported, since it finds only the structs that exist."""
    for module in walk_packages(rules.__path__, "rules."):  # a game imports some of its parts at first use
        import_module(module.name)
    for game in games().values():
        codec_of(game.fights)  # a generic struct is described anew for each parameter
    for kind in structs():
        with suppress(TypeError):  # one that is only ever encoded may be impossible to decode
            msgspec.json.Decoder(kind)
