"""The colour codes that come along with text from a terminal, or from one of Discord's `ansi` blocks."""

import re

# A whole escape sequence, or else one control character that is not white space.
_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|[\x01-\x08\x0e-\x1b\x7f]")


def without_terminal_codes(text: str) -> str:
    return _CODES.sub("", text)
