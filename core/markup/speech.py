"""Colouring what a character says."""

import re
from collections.abc import Iterable, Iterator

from core.markup.tokens import BLOCKS, PARAGRAPHS, Close, Open, Token

# An opening quotation mark -> those that close it. Single ones are left alone, since they are apostrophes too.
PAIRS = {'"': '"”', "“": '”"', "”": "”", "„": "“”", "«": "»", "»": "«", "「": "」", "『": "』"}
SIGNS = re.compile(r'(["“”„«»「」『』\n])')
# Words inside these are someone else's, or have a look of their own.
NOT_SPEECH = {"quote", "code", "pre", "ooc", "colour", "link"}


def with_speech_in(colour: str, tokens: Iterable[Token]) -> Iterator[Token]:
    """Speech that is not closed ends with its line. The tokens must be nested, and must be nested again."""
    closers, depth, before = "", 0, ""
    for token in tokens:
        if isinstance(token, str) and not depth:
            for piece in filter(None, SIGNS.split(token)):
                if closers and (piece == "\n" or piece in closers):
                    yield from (piece, Close("colour"))
                    closers = ""
                # In `6" tall` it opens nothing.
                elif not closers and piece in PAIRS and not (piece in '"”»' and before.isalnum()):
                    yield from (Open("colour", colour), piece)
                    closers = PAIRS[piece]
                else:
                    yield piece
                before = piece[-1]
            continue
        if isinstance(token, Open | Close):
            if token.kind in NOT_SPEECH:
                depth += 1 if isinstance(token, Open) else -1
            if token.kind in BLOCKS or token.kind in PARAGRAPHS:
                yield from [Close("colour")] if closers else []
                closers = before = ""
        yield token
