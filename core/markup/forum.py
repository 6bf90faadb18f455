"""Writing nested tokens for a forum or Discord. Only our own marks are live; whatever else was typed is escaped."""

import re
from collections.abc import Iterable

from core.markup.escape import MARKDOWN, escape, escape_lines, live_address
from core.markup.flavours import Flavour
from core.markup.tokens import BLOCKS, CELLS, UPLOADED, Close, Open, Picture, Token

Marks = dict[str, tuple[str, str]]


def _tags(**names: str) -> Marks:
    return {kind.replace("_", " "): (f"[{tag}]", f"[/{tag.partition('=')[0]}]") for kind, tag in names.items()}


# What stands before and after the words, by a mark's kind, or its kind and detail. Any other keeps only its words.
IN_WORDS: Marks = {"spoiler": ("(Spoiler) ", ""), "struck": ("(struck out: ", ")"), "ooc": ("(OOC: ", ")")}
BBCODE = IN_WORDS | _tags(bold="b", heading="b", italic="i", underlined="u", colour="color={}")
ALIGNED = _tags(align_center="center", align_left="left", align_right="right")
TABLE = _tags(table="table", row="tr", cell="td")
MARKS: dict[str, Marks] = {
    MARKDOWN: IN_WORDS
    | {"bold": ("**", "**"), "heading": ("**", "**"), "italic": ("*", "*")}
    | {"struck": ("~~", "~~"), "spoiler": ("||", "||")},
    Flavour.PLAIN: BBCODE,
    Flavour.COMMAND: BBCODE | _tags(spoiler="spoiler"),
    Flavour.PHPBB: BBCODE | _tags(size_small="size=85", size_large="size=130", size_huge="size=170"),
    Flavour.GAMERSPLANE: BBCODE | _tags(spoiler="spoiler", struck="s", ooc="ooc", table="table"),
    Flavour.XENFORO: (BBCODE | ALIGNED | TABLE)
    | _tags(spoiler="spoiler", struck="s", header="th", size_small="size=2", size_large="size=5", size_huge="size=6"),
    Flavour.SMF: (BBCODE | ALIGNED | TABLE)
    | _tags(struck="s", header="td", size_small="size=8pt", size_large="size=14pt", size_huge="size=18pt"),
}
# Marks that say the same again when one is inside another, or that Markdown would take for the other's end.
ALIKE = {"bold": "bold", "heading": "bold", "spoiler": "spoiler"}
ON_LINES_OF_THEIR_OWN = BLOCKS - CELLS - {"spoiler", "item", "row"} | {"heading"}
SPARE_LINES = re.compile(r"\n{3,}")


def write_lines(tokens: Iterable[Token], flavour: str, *, separable: bool = False, alone: bool = False) -> list[str]:
    """In Markdown only a spoiler spans lines, and not even that if they must be `separable`.

    Prose that stands `alone`, as its writer's own post, has real quotations, and links that hide their address. Among
    the site's own lines it has neither, so that it cannot pass for one of them.
    """
    text = Writer(flavour, separable, alone).write(tokens)
    text = "\n".join([line.strip() for line in text.splitlines()]).strip()
    return (SPARE_LINES.sub("\n\n", text) if "\n\n\n" in text else text).split("\n")


def as_title(text: str) -> str:
    """For inside a BBCode tag, where no forum has a way to keep text as text."""
    return escape(" ".join(text.split()), Flavour.PLAIN).replace('"', "”")


class Writer:
    def __init__(self, flavour: str, separable: bool, alone: bool) -> None:
        self.flavour, self.separable, self.alone = flavour, separable, alone
        self.marks = MARKS.get(flavour, BBCODE)
        self.text = ""
        # Words that are yet to be escaped. They are escaped together, or `@` and `everyone` would each look harmless.
        self.words = ""
        # For each open mark: what stands before and after its words, if anything does, and the text ahead of it.
        self.outer: list[tuple[Open, tuple[str, str] | None, str]] = []

    def write(self, tokens: Iterable[Token]) -> str:
        latest: Token = Open("paragraph")
        for token in tokens:
            if isinstance(token, str):
                self.words += token
            elif isinstance(token, Open):
                self.open(token, is_first=isinstance(latest, Open) and latest.kind != "spoiler")
            elif isinstance(token, Close):
                self.close()
            else:
                self.add_picture(token)
            latest = token
        return self.escaped()

    def escaped(self) -> str:
        words, self.words = self.words, ""
        if words:
            self.text += escape_lines(words, self.flavour)
        return self.text

    def open(self, mark: Open, is_first: bool) -> None:
        kind = mark.kind
        around = None
        if kind == "paragraph":
            self.words += "" if is_first or mark.resumed else "\n\n"
        else:
            around = self.marks_for(mark)
            self.lead(mark, is_first, around)
        self.outer.append((mark, around, self.escaped() if around else ""))
        if around:
            self.text = ""

    def lead(self, mark: Open, is_first: bool, around: tuple[str, str] | None) -> None:
        kind = mark.kind
        if kind == "item":
            if self.outer and self.outer[-1][0].kind == "numbered":
                number = int(self.outer[-1][0].detail or 1)
                self.outer[-1] = (Open("numbered", str(number + 1)), None, "")
                self.words += f"\n{number}. "
            else:
                self.words += "\n• "
        elif kind == "row":
            self.words += "" if is_first else "\n"
        elif kind in CELLS:
            self.words += "" if is_first or around else " | "
        elif kind == "spoiler" and mark.detail and not (around and around[0].startswith("[spoiler=")):
            self.words += f"({mark.detail}) "
        elif kind in ON_LINES_OF_THEIR_OWN:
            self.words += {"rule": "\n⁂", "quote": "\n" if around else "\n» "}.get(kind, "\n")

    def marks_for(self, mark: Open) -> tuple[str, str] | None:
        kind, detail, in_markdown = mark.kind, mark.detail, self.flavour == MARKDOWN
        if kind in ("link", "quote") and self.alone:
            if kind == "quote":
                return ("> ", "") if in_markdown else ("[quote]", "[/quote]")
            address = live_address(detail, self.flavour)
            return ("[", f"]({address})") if in_markdown else (f"[url={address}]", "[/url]")
        around = self.marks.get(kind) or self.marks.get(f"{kind} {detail}")
        if around is None or (kind in ALIKE and any(ALIKE.get(each.kind) == ALIKE[kind] for each, *_ in self.outer)):
            return None
        if kind == "spoiler" and detail and around[0] == "[spoiler]":
            title = as_title(detail)
            return f'[spoiler="{title}"]' if self.flavour == Flavour.GAMERSPLANE else f"[spoiler={title}]", around[1]
        return (around[0].format(detail), around[1]) if kind == "colour" else around

    def close(self) -> None:
        mark, around, ahead = self.outer.pop()
        kind = mark.kind
        if around:
            inside = self.escaped()
            if kind in CELLS:
                inside = around[0] + inside.strip() + around[1]
            elif self.flavour != MARKDOWN or (kind == "spoiler" and not self.separable):
                inside = _between(inside, *around)
            else:
                lines = (inside.strip() if kind == "quote" else inside).split("\n")
                empty = ">" if kind == "quote" else ""
                inside = "\n".join([_between(line, *around) or empty for line in lines])
            self.text = ahead + inside
        elif kind == "link" and not self.words.endswith(mark.detail):
            self.words += f" ({mark.detail})"
        if kind in ON_LINES_OF_THEIR_OWN:
            self.words += "\n\n" if kind == "quote" and self.flavour == MARKDOWN else "\n"

    def add_picture(self, picture: Picture) -> None:
        if UPLOADED.fullmatch(picture.address):
            # Only its readers here may see it.
            self.words += f"(Picture: {picture.description})" if picture.description else "(A picture.)"
        elif self.flavour == MARKDOWN:
            self.words += f" {picture.description} {picture.address} ".replace("  ", " ")
        else:
            self.text = f"{self.escaped()}[img]{live_address(picture.address, self.flavour)}[/img]"


def _between(text: str, start: str, end: str) -> str:
    """Marks go inside the space around their words, or Markdown would not read them."""
    words = text.strip()
    return text.replace(words, start + words + end, 1) if words else text
