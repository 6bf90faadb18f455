"""Cutting a text into the parts that are read by themselves. Each keeps its length, so places in it stay true."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

Span = tuple[int, int]

MOST_GRANTED = 4
PRICE = r"(?: ?\(?\+ ?\d\)?)?\]?"
NAME = r"[\"“']?(?P<name>[A-Z][\w'+-]*(?: (?:(?:of|the) ){0,2}[A-Z][\w'+-]*){0,5})[\"”]?"
GRANTS = [
    re.compile(pattern)
    for pattern in (
        r"\b[Gg]ain (?P<name>[^.;\n]{1,100}?) while it lasts",
        rf"(?i:\b(?:temporary|new|the|a) command[,:]? (?:called |named )?){NAME}",
        rf"(?i:\bcommanding{PRICE} ?[:(-] ?){NAME}",
        rf"(?i:\b(?:access to|unlocks?|unlocking) (?:the )?){NAME}(?: command)?",
        rf"(?i:\b(?:grant|gain|give)\w* (?:\w+ )?the ){NAME} (?:temporary )?command",
    )
]
SECOND = re.compile(
    r"\bor instead\b:?|\balternatively\b|\b(?:mode|option|form|version|effect) (?:2|b|two)\b ?[:)-]"
    r"|\bsecond (?:list|mode|option|form) ?:|(?:(?<=[.;] )|(?<=\n))(?:2|b)\)|\(b\)|(?-i:\bOR\b)"
    r"|\bor,? (?:(?:she|he|they|it|you|i|can|may|to|instead) )*"
    r"(?=(?:deal|heal|restor|recover|inflict|grant|give|gain|damag|[hl]r\b|(?-i:Guard|Strike|Raid|Cleanse|Charge)))",
    re.IGNORECASE,
)
# Where the text is about the whole command again.
WHOLE_AGAIN = re.compile(r"\bproperties ?:|[(\[][^()\[\]\n]{0,200}\bversatile\b", re.IGNORECASE)
LAST_FIGURES = re.compile(
    r"(?:^|(?<=[.!\n)] )|(?<=\n))(?:[ci]p\b|stat\b|cost\b|\d+ ?[ci]p\b)[^.\n]{0,80}\.?\s*\Z", re.IGNORECASE
)
COST = re.compile(r"\b[ci]p ?:? ?\d|\d ?[ci]p\b", re.IGNORECASE)
STYLISH = re.compile(
    rf"\bstylish(?P<own>, from the style)?{PRICE} ?(?P<mark>[:(-]) ?(?!\+?\d(?: ?cp)?\))", re.IGNORECASE
)
SENTENCE_END = re.compile(r"[.!?]”?(?=\s|$)|[\n|\]]|$")

# A forum's tags, Markdown's stars, and every space after the first.
MARKUP = re.compile(
    r"\[/?(?:[bius]|colou?r|size|font|center|spoiler)(?:=[^\]]{0,40})?\]|\*{2,}|(?<![\w)] )(?<![\w)])\*|\*(?! ?\d)"
    r"|(?<=[ \t\u00a0])[ \t\u00a0]+",
    re.IGNORECASE,
)


def without_markup(text: str) -> list[int]:
    """The places of the characters that are read. There is one at least, unless the text is empty."""
    skipped = {place for found in MARKUP.finditer(text) for place in range(*found.span())}
    return [place for place in range(len(text)) if place not in skipped] or list(range(len(text)))


@dataclass
class Granted:
    name: str
    mention: Span
    spans: list[Span] = field(default_factory=list)


def only(text: str, spans: Sequence[Span]) -> str:
    kept = ["\n"] * len(text)
    for start, end in spans:
        kept[start:end] = text[start:end]
    return "".join(kept)


def without(text: str, spans: Sequence[Span], blank: str = " ") -> str:
    kept = list(text)
    for start, end in spans:
        kept[start:end] = blank * len(text[start:end])
    return "".join(kept)


def closing(text: str, opening: int) -> int:
    """Where the bracket at `opening` closes, or else its line ends."""
    depth = 0
    for place in range(opening, len(text)):
        depth += (text[place] == "(") - (text[place] == ")")
        if not depth or text[place] == "\n":
            return place
    return len(text)


def bracketed(text: str, name: str) -> Iterator[Span]:
    """What a list of properties puts in brackets after this one, as in "Versatile (Healing × 3)"."""
    for found in islice(re.finditer(rf"\b{name} ?\((?!\+?\d(?: ?cp)?\))", text, re.IGNORECASE), MOST_GRANTED):
        yield found.end(), closing(text, found.end() - 1)


def split_lists(text: str) -> tuple[str, str]:
    """A Versatile command's two lists. The second is empty for any other."""
    spans, marks = list(bracketed(text, "versatile"))[:1], []
    if found := SECOND.search(text):
        inside = next((span for span in spans if span[0] <= found.start() < span[1]), None)
        again = WHOLE_AGAIN.search(text, found.end())
        spans = [span for span in spans if span is not inside]
        spans.append((found.end(), inside[1] if inside else again.start() if again else len(text)))
        marks.append(found.span())
    return without(without(text, marks, "\n"), spans, "\n"), only(text, spans) if spans else ""


def split_granted(text: str, is_name: Callable[[str], bool]) -> tuple[str, list[Granted]]:
    """The temporary commands that it names, each with the stretches that describe it."""
    named: dict[str, Granted] = {}
    names: list[Span] = []
    mentions = sorted((found for each in GRANTS for found in each.finditer(text)), key=lambda each: each.start())
    for found in mentions:
        name = found["name"].rstrip("'")
        if len(named) < MOST_GRANTED and (found.re is GRANTS[0] or is_name(name)):
            named.setdefault(name, Granted(name, found.span("name")))
            names += [] if found[0].lower().startswith("commanding") else [found.span()]
    granted, taken = list(named.values()), []
    heads = {
        each.name: head
        for each in granted
        if (head := re.compile(rf"{re.escape(each.name)}[\"”']? ?[:(-]").search(text, each.mention[0]))
    }
    for name, head in heads.items():
        if head[0].endswith("("):
            end = closing(text, head.end() - 1)
            end = description_end(text, end + 1, heads) if text[end + 1 : end + 3].strip() in (":", "-") else end
        else:
            end = description_end(text, head.end(), heads)
        named[name].spans.append((head.end(), end))
        taken.append((head.start(), end))
    lists = [span for span in bracketed(text, "commanding") if text[span[0] : span[1]].strip("\"“”' ") not in named]
    for place, span in enumerate(lists):
        if place == len(granted):
            granted.append(Granted("", (span[0], span[0])))
        granted[place].spans.append(span)
        taken.append(span)
    names += [found.span() for name in named for found in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text)]
    return without(without(text, taken, "\n"), names), granted


def description_end(text: str, start: int, heads: dict[str, re.Match[str]]) -> int:
    ends = [len(text), *(each.start() for each in heads.values() if each.start() > start)]
    ends += (
        found.start() for found in (WHOLE_AGAIN.search(text, start), re.compile(r"\n").search(text, start)) if found
    )
    # The last figures are the outer command's, unless it has given its own already.
    if (figures := LAST_FIGURES.search(text, start)) and not COST.search(text, 0, start):
        ends.append(figures.start())
    return min(ends)


def split_stylish(text: str, is_list: Callable[[str], bool]) -> tuple[str, list[tuple[Span, bool]]]:
    """What follows each "Stylish:", and whether it only repeats a rule of the style."""
    effects, marks, place = [], [], 0
    while found := STYLISH.search(text, place):
        ending = SENTENCE_END.search(text, found.end())
        assert ending
        end = closing(text, found.start("mark")) if found["mark"] == "(" else ending.start()
        place = max(end, found.end())
        if (words := text[found.end() : end]).strip() and not is_list(words):
            effects.append(((found.end(), end), bool(found["own"])))
            marks += [found.span("own")] if found["own"] else []
    return without(text, [*marks, *(span for span, _ in effects)]), effects
