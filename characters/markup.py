"""Writing for forums and Discord, so that users' text stays text."""

import re

MARKDOWN = "markdown"

# The tag that stops a forum from reading BBCode, where it has one.
_NO_PARSE = {"xenforo": "PLAIN", "smf": "nobbc"}
# Elsewhere, brackets become their full-width twins, which look alike and mean nothing to any parser.
_TWINS = str.maketrans("[]", "［］")
_INDENTS = re.compile(r"^[ \t]+", re.MULTILINE)
_MARKDOWN_SIGNS = re.compile(r"[\\`*_~|<>\[\]#&]")
_MARKDOWN_LINE_STARTS = re.compile(r"^( ?\d*)((?<=\d)[.)]|(?<!\d)[-+=])", re.MULTILINE)


def _unping(text: str) -> str:
    """A zero-width space keeps `@everyone`, `@name` and `<@123>` from calling anyone."""
    return text.replace("@", "@\u200b")


def escape(text: str, flavour: str) -> str:
    """`flavour` is "markdown" or a forum's name, as in a profile. Any other is taken as plain BBCode."""
    text = _unping(text)
    if flavour == MARKDOWN:
        text = _INDENTS.sub(" ", text.replace("\r\n", "\n").replace("\r", "\n"))
        return _MARKDOWN_LINE_STARTS.sub(r"\1\\\2", _MARKDOWN_SIGNS.sub(r"\\\g<0>", text))
    tag = _NO_PARSE.get(flavour)
    if tag and "[" in text and tag.casefold() not in text.casefold():
        return f"[{tag}]{text}[/{tag}]"
    return text.translate(_TWINS)


def _one_line(text: str, flavour: str) -> str:
    return escape(" ".join(text.split()), flavour)


def bold(text: str, flavour: str) -> str:
    words = _one_line(text, flavour)
    return words and (f"**{words}**" if flavour == MARKDOWN else f"[b]{words}[/b]")


def italic(text: str, flavour: str) -> str:
    words = _one_line(text, flavour)
    return words and (f"*{words}*" if flavour == MARKDOWN else f"[i]{words}[/i]")


def link(text: str, url: str, flavour: str) -> str:
    """`url` is one of the site's own addresses, never a user's."""
    words = _one_line(text, flavour)
    return f"[{words}]({url})" if flavour == MARKDOWN else f"[url={url}]{words}[/url]"
