"""Writing for forums and Discord, so that users' text stays text and their addresses still work."""

import re

MARKDOWN = "markdown"

# The tag that stops a forum from reading BBCode and smileys, where it has one, and what calls for that tag.
_NO_PARSE = {
    "xenforo": ("PLAIN", re.compile(r"\[|(?<!\w)[:;]\S")),
    "smf": ("nobbc", re.compile(r"\[|(?<!\w)(?:[:;]\S|8\)|\?\?\?|\^-\^|[OC]:-\))")),
}
# Elsewhere, brackets become their full-width twins, which look alike and mean nothing to any parser.
_TWINS = str.maketrans("[]", "［］")
_SUM_OF_EIGHT = re.compile(r"(?<!\w)8\)")
_INDENTS = re.compile(r"^[ \t]+", re.MULTILINE)
_MARKDOWN_SIGNS = re.compile(r"[\\`*_~|<>\[\]#&]")
_MARKDOWN_LINE_STARTS = re.compile(r"^( ?\d*)((?<=\d)[.)](?![a-z])|(?<!\d)[-+=])", re.MULTILINE)
_LIVE_IN_LINK_TEXT = re.compile(r"[\\`*_~|<>\[\]]|&#?\w+;|://")
_HOST = r"(?:[A-Za-z0-9-]+\.)+[a-z]{2,}\b"
_TAIL = r"\S*[^\s.,;:!?'\"”’…)\]<>*|`\\@]"
# An address, and the punctuation that follows it before the next space.
_ADDRESS = re.compile(
    rf"""
    (?P<address>
        (?i:https?://){_TAIL}
        | (?<![\w@.+-])(?P<bare>
            {_HOST}(?::\d+)?/{_TAIL}
            | (?i:www)\.{_HOST}[?\#]{_TAIL}
            | [A-Za-z0-9]+(?:[._+-][A-Za-z0-9]+)*@(?!everyone|here){_HOST}
        )
    )
    (?P<after>\S*)
    """,
    re.VERBOSE,
)
# One with no scheme may be read as words, where `_` and `@` are live except inside a word, and `&` can start an entity.
_LIVE_IN_BARE_ADDRESS = re.compile(r"(?<![^\W_])_|_(?![^\W_])|(?<![\w/])@|(?<=&)#|(?<=\w);")
_LIVE_IN_ADDRESS = re.compile(r"[\\`*|<>\[\]\"]|~(?=~)|@(?=everyone|here)")
# An `@` in a path or in an email address calls nobody.
_MENTION = re.compile(r"@(?=everyone|here)|(?<![\w/])@|(?<=\w)@(?![\w-]+\.\w)")


def _unping(text: str) -> str:
    """A zero-width space keeps `@everyone`, `@name` and `<@123>` from calling anyone."""
    return _MENTION.sub("@\u200b", text)


def escape(text: str, flavour: str) -> str:
    """`flavour` is "markdown" or a forum's name, as in a profile. Any other is taken as plain BBCode."""
    if flavour == MARKDOWN:
        text = _INDENTS.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))
    parts, place = [], 0
    for found in _ADDRESS.finditer(text):
        address, after = _percent_encode(found["address"], _LIVE_IN_ADDRESS), _escape_words(found["after"], flavour)
        if found["bare"]:
            address = _percent_encode(address, _LIVE_IN_BARE_ADDRESS)
        # Whatever touches an address is read as part of it, so escapes keep their distance.
        gap = " " * (after != found["after"])
        parts += [_escape_words(text[place : found.start()], flavour), address, gap, after]
        place = found.end()
    text = "".join(parts) + _escape_words(text[place:], flavour)
    return _MARKDOWN_LINE_STARTS.sub(r"\1\\\2", text) if flavour == MARKDOWN else text


def _percent_encode(address: str, live: re.Pattern[str]) -> str:
    return live.sub(lambda sign: f"%{ord(sign[0]):02X}", address)


def _escape_words(text: str, flavour: str) -> str:
    text = _unping(text)
    if flavour == MARKDOWN:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)
    if flavour not in _NO_PARSE:
        # Plain BBCode may be pasted into SMF, where a sum that ends `= 8)` would show a smiley.
        return _SUM_OF_EIGHT.sub("8\u200b)", text.translate(_TWINS))
    tag, live = _NO_PARSE[flavour]
    if tag.casefold() in text.casefold():
        text = text.translate(_TWINS)
    return f"[{tag}]{text}[/{tag}]" if live.search(text) else text


def _one_line(text: str) -> str:
    return " ".join(text.split())


def bold(text: str, flavour: str) -> str:
    words = escape(_one_line(text), flavour)
    return words and (f"**{words}**" if flavour == MARKDOWN else f"[b]{words}[/b]")


def italic(text: str, flavour: str) -> str:
    words = escape(_one_line(text), flavour)
    return words and (f"*{words}*" if flavour == MARKDOWN else f"[i]{words}[/i]")


def link(text: str, url: str, flavour: str) -> str:
    """`url` is one of the site's own addresses, never a user's."""
    text = _one_line(text)
    if flavour != MARKDOWN:
        return f"[url={url}]{escape(text, flavour)}[/url]"
    # Discord shows a backslash in a link's text as typed, so text that needs one stands beside its link.
    if _LIVE_IN_LINK_TEXT.search(text):
        return f"{escape(text, flavour)} ([link]({url}))"
    return f"[{_unping(text)}]({url})"
