"""Bringing together two texts that grew from one, without dropping the words of either."""

import hashlib
from os.path import commonprefix


def plain_lines(text: str) -> str:
    """A form sends two characters for each line break, and a script sends one."""
    return text.replace("\r\n", "\n")


def digest(text: str) -> str:
    return hashlib.blake2b(plain_lines(text).encode(), digest_size=8).hexdigest()


def merge(base: str, stored: str, sent: str) -> str:
    """`base` is the digest of the text that the sender started from."""
    if digest(stored) == base:
        return sent
    return stored if digest(sent) == base else join(stored, sent)


def join(first: str, second: str) -> str:
    """The lines that both begin and end with stand once. Between them comes all that either has."""
    ours, theirs = plain_lines(first).split("\n"), plain_lines(second).split("\n")
    head = list(commonprefix([ours, theirs]))
    ours, theirs = ours[len(head) :], theirs[len(head) :]
    tail = list(commonprefix([ours[::-1], theirs[::-1]]))[::-1]
    one, other = ("\n".join(lines[: len(lines) - len(tail)]) for lines in (ours, theirs))
    middle = other if one.strip() in other else one if other.strip() in one else f"{one}\n\n{other}"
    return "\n".join([*head, *([middle] if middle else []), *tail])
