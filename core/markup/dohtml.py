"""The HTML inside `[dohtml]`, as BBCode: its words, emphasis, links and pictures, without its layout."""

import re
from html import unescape

import nh3

SAME_NAME = {"b", "strong", "i", "em", "u", "s", "del", "sub", "sup", "h1", "h2", "h3", "h4", "h5", "h6"}
TAGS = {**{name: name for name in SAME_NAME}, "blockquote": "quote", "a": "url", "details": "spoiler"}
# What stands for an element that only parts words.
GAPS = {
    **dict.fromkeys(["div", "p", "li", "tr", "hr", "center", "section", "header", "footer", "dt", "dd"], "\n"),
    **dict.fromkeys(["td", "th", "button", "label", "summary"], " "),
    "br": "\r",
}
CLEANER = nh3.Cleaner(
    tags={*TAGS, *GAPS, "img"},
    clean_content_tags={"script", "style", "title", "template", "iframe", "noscript"},
    attributes={"*": set(), "a": {"href"}, "img": {"src"}},
    url_schemes={"http", "https"},
    link_rel=None,
)
# Parsing takes time by the square of how deep the elements lie.
MOST_TAGS = 3_000
# nh3 writes every element in this one way.
ELEMENT = re.compile(r'<(/?)(\w+)(?: \w+="([^"]*)")?>')
TITLED = re.compile(r"\[spoiler\]\s*<summary>([^<\[\]\n]{1,200})</summary>")


def as_bbcode(html: str) -> str:
    cleaned = re.sub(r"\s+", _space, html)
    cleaned = TITLED.sub(r"[spoiler=\1]", CLEANER.clean(cleaned).replace("<details>", "[spoiler]"))
    lines = (" ".join(line.split()) for line in re.split(r"\n[\n ]*\r?|\r", unescape(ELEMENT.sub(_tag, cleaned))))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _space(space: re.Match[str]) -> str:
    """HTML ignores the layout of its source, but an empty line in the middle of a story means a new paragraph."""
    start, end = space.span()
    between_words = space.string[start - 1 : start] != ">" and space.string[end : end + 1] != "<"
    return "<br><br>" if between_words and space[0].count("\n") > 1 else " "


def _tag(element: re.Match[str]) -> str:
    end, name, address = element.groups(default="")
    address = address.replace("[", "%5B").replace("]", "%5D")
    if name == "img":
        return f"[img]{address}[/img]" if "://" in address else ""
    if name == "a" and not end:
        return f"[url={address if '://' in address else '#'}]"
    return f"[{end}{TAGS[name]}]" if name in TAGS else GAPS[name]
