"""Writing for forums and Discord, so that users' text stays text and their addresses still work."""

import html
import re

MARKDOWN = "markdown"
# For the parts of a post template that are HTML. Nobody's forum has it as its flavour.
HTML = "html"

# The tag that stops a forum from reading BBCode and smileys, where it has one, and what calls for that tag.
_NO_PARSE = {
    "xenforo": ("PLAIN", re.compile(r"\[|[:;](?<!\w.)\S")),
    "smf": ("nobbc", re.compile(r"\[|[:;](?<!\w.)\S|8(?<!\w.)\)|\?(?<!\w.)\?\?|\^(?<!\w.)-\^|[OC](?<!\w.):-\)")),
}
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
# Every address has one of these, which are far quicker to look for.
_DOT_IN_HOST = re.compile(r"\.[a-z]{2}")
_SIGN_AT_LINE_START = re.compile(r"\n ?\d*[-+=.)]")
_LINE_ENDS = re.compile("\r\n?|[\v\f\x1c-\x1e\x85\u2028\u2029]")


def _unping(text: str) -> str:
    """A zero-width space keeps `@everyone`, `@name` and `<@123>` from calling anyone."""
    return _MENTION.sub("@\u200b", text) if "@" in text else text


def escape(text: str, flavour: str) -> str:
    """`flavour` is "markdown", "html" or a forum's name, as in a profile. Any other is taken as plain BBCode.

    Exports send every line through here, so each pattern runs only on text that could match it.
    """
    if flavour == HTML:
        return shield_html(html.escape(text)).replace("\n", "<br>")
    if flavour == MARKDOWN:
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if "\t" in text or "  " in text:
            text = _INDENTS.sub(" ", text)
    has_address = "://" in text or (("/" in text or "@" in text or "?" in text or "#" in text) and _has_host(text))
    text = _escape_around_addresses(text, flavour) if has_address else _escape_words(text, flavour)
    if flavour == MARKDOWN and _SIGN_AT_LINE_START.search(f"\n{text}"):
        return _MARKDOWN_LINE_STARTS.sub(r"\1\\\2", text)
    return text


def escape_lines(text: str, flavour: str) -> str:
    """No escape spans two lines, and each way of ending a line becomes a plain line break."""
    if not text.isascii() or not text.replace("\n", "").isprintable():
        text = _LINE_ENDS.sub("\n", text)
    if flavour in _NO_PARSE:
        return "\n".join([escape(line, flavour) for line in text.split("\n")])
    return escape(text, flavour)


def shield_html(markup: str) -> str:
    """HTML that a forum will find no BBCode in, such as the end of its `[dohtml]`."""
    return markup.replace("[", "&#91;").replace("]", "&#93;")


def live_address(address: str, flavour: str) -> str:
    """A user's address, for inside a link's or a picture's own mark."""
    address = _percent_encode(address, _LIVE_IN_ADDRESS)
    return address.replace("(", "%28").replace(")", "%29") if flavour == MARKDOWN else address


def _has_host(text: str) -> bool:
    return _DOT_IN_HOST.search(text) is not None


def _escape_around_addresses(text: str, flavour: str) -> str:
    parts, place = [], 0
    for found in _ADDRESS.finditer(text):
        address, after = _percent_encode(found["address"], _LIVE_IN_ADDRESS), _escape_words(found["after"], flavour)
        if found["bare"]:
            address = _percent_encode(address, _LIVE_IN_BARE_ADDRESS)
        # Whatever touches an address is read as part of it, so escapes keep their distance.
        gap = " " * (after != found["after"])
        parts += [_escape_words(text[place : found.start()], flavour), address, gap, after]
        place = found.end()
    return "".join(parts) + _escape_words(text[place:], flavour)


def _percent_encode(address: str, live: re.Pattern[str]) -> str:
    return live.sub(lambda sign: f"%{ord(sign[0]):02X}", address)


def _escape_words(text: str, flavour: str) -> str:
    text = _unping(text)
    if flavour == MARKDOWN:
        return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text) if _MARKDOWN_SIGNS.search(text) else text
    if flavour not in _NO_PARSE:
        text = _with_twins(text)
        # Plain BBCode may be pasted into SMF, where a sum that ends `= 8)` would show a smiley.
        return _SUM_OF_EIGHT.sub("8\u200b)", text) if "8)" in text else text
    tag, live = _NO_PARSE[flavour]
    if "[" in text and tag.casefold() in text.casefold():
        text = _with_twins(text)
    return f"[{tag}]{text}[/{tag}]" if live.search(text) else text


def _with_twins(text: str) -> str:
    """Full-width brackets look alike, and mean nothing to any parser."""
    return text.replace("[", "［").replace("]", "］")


def _one_line(text: str) -> str:
    return " ".join(text.split())


def bold(text: str, flavour: str) -> str:
    words = escape(_one_line(text), flavour)
    return words and {MARKDOWN: "**{}**", HTML: "<b>{}</b>"}.get(flavour, "[b]{}[/b]").format(words)


def italic(text: str, flavour: str) -> str:
    words = escape(_one_line(text), flavour)
    return words and {MARKDOWN: "*{}*", HTML: "<i>{}</i>"}.get(flavour, "[i]{}[/i]").format(words)


def link(text: str, url: str, flavour: str) -> str:
    """`url` is one of the site's own addresses, never a user's."""
    text = _one_line(text)
    if flavour == HTML:
        return f'<a href="{html.escape(url)}">{escape(text, flavour)}</a>'
    if flavour != MARKDOWN:
        return f"[url={url}]{escape(text, flavour)}[/url]"
    # Discord shows a backslash in a link's text as typed, so text that needs one stands beside its link.
    if _LIVE_IN_LINK_TEXT.search(text):
        return f"{escape(text, flavour)} ([link]({url}))"
    return f"[{_unping(text)}]({url})"
