"""Writing nested tokens as HTML."""

import re
from collections.abc import Callable, Iterable
from html import escape

import nh3

from core.markup.looks import ALIGNMENTS, HUES, SIZES, colour_classes
from core.markup.tokens import UPLOADED, WEB_ADDRESS, Close, Open, Picture, Token

# A heading is only bold, so that it takes no place in the page's own outline.
ELEMENTS = {
    "paragraph": ("<p>", "</p>"),
    "heading": ("<p><strong>", "</strong></p>"),
    "quote": ("<blockquote>", "</blockquote>"),
    "list": ("<ul>", "</ul>"),
    "numbered": ('<ol start="{}">', "</ol>"),
    "item": ("<li>", "</li>"),
    "pre": ("<pre>", "</pre>"),
    "rule": ("<hr>", ""),
    "spoiler": ("<details><summary>{}</summary>", "</details>"),
    "link": ('<a href="{}">', "</a>"),
    "bold": ("<strong>", "</strong>"),
    "italic": ("<em>", "</em>"),
    "underlined": ("<u>", "</u>"),
    "struck": ("<s>", "</s>"),
    "code": ("<code>", "</code>"),
    "sub": ("<sub>", "</sub>"),
    "sup": ("<sup>", "</sup>"),
    "ooc": ('<span class="ooc">', "</span>"),
    # A wide one scrolls, which the keyboard must be able to do.
    "table": ('<table tabindex="0"><tbody>', "</tbody></table>"),
    "row": ("<tr>", "</tr>"),
    "cell": ("<td{}>", "</td>"),
    "header": ("<th{}>", "</th>"),
    "align": ("<div{}>", "</div>"),
    "colour": ("<span{}>", "</span>"),
    "size": ("<span{}>", "</span>"),
}
DETAILS = {"spoiler": "Spoiler", "numbered": "1"}
PERCENTAGES = dict(zip(SIZES, (85, 125, 160), strict=True))
ALIGNED = {f"to-{side}" for side in ALIGNMENTS.values()}
IMAGE = re.compile(rf'<img src="{UPLOADED.pattern}" alt="(?P<alt>[^"]*)"[^>]*>')
# A second guard, for HTML with a typed address in it. None of the site's own classes gets through.
CLEANER = nh3.Cleaner(
    tags={"br", "img", *(tag for start, _ in ELEMENTS.values() for tag in re.findall(r"<(\w+)", start))},
    attributes={"a": {"href"}, "ol": {"start"}, "table": {"tabindex"}, "img": {"src", "alt", "width", "height"}},
    allowed_classes={
        "span": {"ooc", "ink", "grey", "muted", *(f"hue-{n}" for n in range(HUES)), *(f"size-{s}" for s in SIZES)},
        "a": {"picture"},
        **dict.fromkeys(["div", "td", "th"], ALIGNED),
    },
    set_tag_attribute_values={"img": {"loading": "lazy"}},
    url_schemes={"http", "https"},
    link_rel="nofollow noopener noreferrer",
)


def write_html(tokens: Iterable[Token], *, portable: bool = False) -> str:
    """`portable` HTML is for a forum, which lacks this site's style sheet and script."""
    parts: list[str] = []
    endings: list[str] = []
    words, latest, linked = "", "", False
    # One link cannot hold another, so these wait for its end.
    offers = ""
    for token in tokens:
        if isinstance(token, str):
            words += token
            continue
        if words:
            parts.append(_words(words, linked))
            words = latest = ""
        if isinstance(token, Open):
            kind = token.kind
            start, end = ("", "") if kind == "paragraph" and latest == "spoiler" else ELEMENTS[kind]
            parts.append(start.format(_filling(token, portable)) if "{" in start else start)
            endings.append(end)
            latest, linked = kind, linked or kind == "link"
        elif isinstance(token, Close):
            parts.append(endings.pop())
            if token.kind == "link":
                parts.append(offers)
                offers, linked = "", False
        elif portable or UPLOADED.fullmatch(token.address):
            parts.append(_image(token))
        elif linked:
            words, offers = "link", f"{offers} {_offer(token)}"
        else:
            parts.append(_offer(token))
    html = "".join(parts) + _words(words, linked=False)
    return CLEANER.clean(html) if not portable and ("<a " in html or "<img " in html) else html


def write_as_typed(text: str) -> str:
    return _words(text, linked=True)


def with_pictures_inside(html: str, data_of: Callable[[str], str]) -> str:
    """For a file that stands alone. `data_of` gives a picture's base64 once, and SVG then repeats it by reference."""

    def embed(found: re.Match[str]) -> str:
        name, width, height, alt = found.groups()
        size, data = f'width="{width}" height="{height}"', data_of(name)
        image = data and f'<defs><image id="i{name}" {size} href="data:image/webp;base64,{data}"/></defs>'
        about = f'role="img" aria-label="{alt}" viewBox="0 0 {width} {height}"'
        return f'<svg {size} {about}>{image}<use href="#i{name}"/></svg>'

    return IMAGE.sub(embed, html)


def _filling(mark: Open, portable: bool) -> str:
    kind, detail = mark.kind, escape(mark.detail)
    if kind in ("link", "spoiler", "numbered") or not detail:
        return detail or DETAILS.get(kind, "")
    if kind == "colour":
        return f' style="color: {detail}"' if portable else f' class="{colour_classes(detail)}"'
    if kind == "size":
        return f' style="font-size: {PERCENTAGES[detail]}%"' if portable else f' class="size-{detail}"'
    return f' style="text-align: {detail}"' if portable else f' class="to-{detail}"'


def _image(picture: Picture) -> str:
    uploaded = UPLOADED.fullmatch(picture.address)
    size = f' width="{uploaded["width"]}" height="{uploaded["height"]}"' if uploaded else ""
    return f'<img src="{escape(picture.address)}" alt="{escape(picture.description or "A picture")}"{size}>'


def _offer(picture: Picture) -> str:
    """Loading it tells its site who is reading, so static/core/prose.js waits for a tap."""
    host = re.split(r"[/\\?#]", picture.address.partition("://")[2])[0].rpartition("@")[2]
    about = f": {picture.description}" if picture.description else ""
    return f'<a class="picture" href="{escape(picture.address)}">{escape(f"Show a picture from {host}{about}")}</a>'


def _words(text: str, linked: bool) -> str:
    if linked or "://" not in text:
        return escape(text, quote=False).replace("\n", "<br>")
    parts, place = [], 0
    for found in WEB_ADDRESS.finditer(text):
        address = found[0].rstrip(".,;:!?'”’]" + ("" if "(" in found[0] else ")"))
        parts += [_words(text[place : found.start()], True), '<a href="{0}">{0}</a>'.format(escape(address))]
        place = found.start() + len(address)
    return "".join(parts) + _words(text[place:], True)
