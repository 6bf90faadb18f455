"""A page of the builder as HTML, in slots, so that the live check can send only those that changed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Any

from django.utils.html import escape
from django.utils.safestring import SafeString
from msgspec.structs import replace

from characters import stored_sheets
from characters.builder.binding import TICKS, Typo
from characters.builder.form import FINISH, claimant, form_of, is_shut, key_of, page_named, page_showing, walk
from characters.charts import draw_chart
from characters.models import UNNAMED, Draft
from core.fragments import draw
from rules.fields import Choice, Field
from rules.forms import Edits, Group, Item
from rules.problems import Problem
from rules.system import Sheets

# More buttons than this are folded into a menu.
FEW = 4
# Drop-down lists whose choices are no longer than this can share a line on a phone.
SHORT = 10
# `core/field.html` draws up to this many choices as radio buttons.
RADIOS = 5
UNCHOSEN = Choice("", "Choose…")
TYPED = ("text", "prose", "number")


def _with_its_value(asked: Field) -> Field:
    """A browser would swap a value that is not on offer for the first that is, and nobody would have chosen it."""
    if asked.kind not in ("one", "many"):
        return asked
    offered = {choice.value for choice in asked.choices} | ({""} if asked.kind == "many" else set())
    strays = tuple(Choice(value, value or UNCHOSEN.label) for value in asked.picked if value not in offered)
    choices = strays + asked.choices
    # Radio buttons can simply all be off.
    if len(choices) <= RADIOS and UNCHOSEN in choices:
        choices = tuple(choice for choice in choices if choice != UNCHOSEN)
    return asked if choices == asked.choices else replace(asked, choices=choices)


class Layout:
    """`slots` holds the HTML inside each element that can change. Two layouts of one `shape` have the same slots."""

    def __init__(
        self, ruleset: str, sheets: Sheets[Any], text: str, page_id: str, opened: str, typos: tuple[Typo, ...]
    ) -> None:
        self.ruleset = ruleset
        sheet = stored_sheets.load(sheets, text)
        self.page = page_named(sheets, sheet, page_id)
        self.pages = [*sheets.pages(sheet), FINISH]
        self.items = form_of(sheets, sheet, self.page)
        self.problems = [(problem, page_showing(self.pages, problem)) for problem in sheets.check(sheet).problems]
        self.opened = opened
        self.shown = list(walk(self.items, opened))
        self.fields = {item.name: item for item in self.shown if isinstance(item, Field)}
        # The place in `shown` of the innermost item at each path.
        self.places = {item.path: place for place, item in enumerate(self.shown) if isinstance(item, Group)}
        self.places |= {item.name: place for place, item in enumerate(self.shown) if isinstance(item, Field)}
        self.places.pop("", None)
        self.typos = {typo.name: typo for typo in typos}
        self._beside = self._place_problems()
        self.slots: dict[str, str] = {
            "sheet-name": escape(sheet.name.strip() or UNNAMED),
            "totals": draw("characters/parts/figures.html", figures=tuple(sheets.outline(sheet).figures)),
            "page-problems": self._problems(None),
            **dict(self._tab_slots()),
        }
        self.shape: list[object] = [self.page.id, self.pages]
        for place, item in enumerate(self.shown):
            self._fill_slots(place, item)

    def _place_problems(self) -> dict[int | None, list[Problem]]:
        beside = defaultdict(list)
        for typo in self.typos.values():
            beside[self.places.get(typo.name)].append(Problem("error", typo.name, f"Not saved. {typo.message}"))
        for problem, page in self.problems:
            path = claimant(problem.path, self.places)
            if page == self.page or path in self.fields:
                beside[self.places.get(path)].append(problem)
        return beside

    def _problems(self, place: int | None) -> str:
        problems = tuple(self._beside.get(place, ()))
        return draw("characters/parts/problems.html", problems=problems, ruleset=self.ruleset) if problems else ""

    def _tab_slots(self) -> Iterator[tuple[str, str]]:
        errors = Counter(page for problem, page in self.problems if problem.severity == "error")
        for place, page in enumerate(self.pages):
            count = errors.total() if page is FINISH else errors[page]
            yield f"tab-{place}", draw("characters/builder/count.html", count=count)

    def _fill_slots(self, place: int, item: Item) -> None:
        if isinstance(item, Field):
            self.shape.append((item.name, item.kind))
            asked = replace(item, value=self.typos[item.name].typed) if item.name in self.typos else item
            self.slots[f"field-{place}"] = draw("core/field.html", field=_with_its_value(asked))
            self.slots[f"notes-{place}"] = self._problems(place)
        elif isinstance(item, Group):
            shut = is_shut(item, self.opened)
            self.shape.append((item.path, item.removable, item.movable, item.folded, len(item.items) * (not shut)))
            self.slots[f"title-{place}"] = draw("characters/builder/title.html", title=item.title, badge=item.badge)
            help_text = "" if shut else item.help
            words = draw("characters/builder/words.html", sentence=item.sentence, help=help_text)
            self.slots[f"notes-{place}"] = words + self._problems(place)
            self.slots[f"chart-{place}"] = draw_chart(item.chart) if item.chart and not shut else ""
        else:
            self.shape.append((item.label, item.tiles, len(item.edits) > FEW))
            buttons = tuple((key_of(item, edit), replace(edit, value=None)) for edit in item.edits)
            self.slots[f"edits-{place}"] = draw("characters/builder/buttons.html", buttons=buttons)

    def body(self, at: str = "") -> SafeString:
        """The whole form. The item nearest to the path `at` is marked as the place to scroll to."""
        here = self.places.get(claimant(at, self.places))
        return SafeString("".join(self._draw(self.items, iter(range(len(self.shown))), 2, here)))

    def _slot(self, name: str, tag: str = "div", more: str = "") -> str:
        return f'<{tag} id="{name}"{more}>{self.slots[name]}</{tag}>'

    def _draw(self, items: Sequence[Item], places: Iterator[int], level: int, here: int | None) -> Iterator[str]:
        paths = {item.path for item in items if isinstance(item, Group)}
        for item in items:
            place = next(places)
            mark = ' id="here" tabindex="-1"' if place == here else ""
            if isinstance(item, Field):
                short = " short" * all(len(choice.label + choice.hint) <= SHORT for choice in item.choices)
                yield f'<div class="ask {item.kind}{short}"{mark}>{self._slot(f"field-{place}")}'
                if item.kind in ("flag", "many"):
                    yield f'<input type="hidden" name="{TICKS}" value="{escape(item.name)}">'
                yield self._slot(f"notes-{place}", more=' class="notes"') + "</div>"
            elif isinstance(item, Group):
                shut = is_shut(item, self.opened)
                kind = "group shut" if shut or not item.items else "group"
                yield f'<div class="{kind}" role="group" aria-labelledby="title-{place}"{mark}><div class="head">'
                yield self._slot(f"title-{place}", f"h{min(level, 6)}" if item.title else "span")
                yield self._tools(item, place, paths, shut=shut)
                yield "</div>" + self._slot(f"notes-{place}", more=' class="notes"')
                if not shut:
                    inner = self._draw(item.items, places, level + bool(item.title), here)
                    yield f'<div class="items">{"".join(inner)}</div>'
                yield self._slot(f"chart-{place}") + "</div>"
            else:
                yield self._menu(item, place)

    def _tools(self, group: Group, place: int, siblings: set[str], *, shut: bool) -> str:
        outer, _, step = group.path.rpartition(".")
        moves = group.movable and step.isdecimal()
        return draw(
            "characters/builder/tools.html",
            path=group.path,
            place=place,
            fold=("open" if shut else "shut") if group.folded and (group.items or not shut) else "",
            up=moves and step != "0",
            down=moves and f"{outer}.{int(step) + 1}" in siblings,
            remove=group.removable,
        )

    def _menu(self, edits: Edits, place: int) -> str:
        label = escape(edits.label)
        buttons = self._slot(f"edits-{place}", more=f' class="buttons" role="group" aria-label="{label}"')
        if len(edits.edits) > FEW and not edits.tiles:
            return f'<details class="edits menu"><summary>{label}</summary>{buttons}</details>'
        caption = f'<p aria-hidden="true">{label}</p>' if label and len(edits.edits) > 1 else ""
        return f'<div class="edits{" tiles" * edits.tiles}">{caption}{buttons}</div>'

    def changes_since(self, before: "Layout", touched: set[str], flagged: Iterable[str]) -> dict[str, str]:
        """The slots to replace on a page that shows `before`, which has this shape, and typos in `flagged` fields."""
        changed = {name: html for name, html in self.slots.items() if before.slots[name] != html}
        for name in self.fields.keys() & flagged:
            slot = f"notes-{self.places[name]}"
            changed[slot] = self.slots[slot]
        for name in self.fields.keys() & touched:
            # The page already shows what was typed or picked in it.
            asked = self.fields[name]
            if asked.kind in TYPED or replace(before.fields[name], value=asked.value) == asked:
                changed.pop(f"field-{self.places[name]}", None)
        return changed


# One live check's result is the next one's starting point, so the latest are kept.
_recent = lru_cache(maxsize=32)(Layout)


def lay_out(draft: Draft, page_id: str, opened: str, typos: tuple[Typo, ...] = ()) -> Layout:
    return _recent(draft.ruleset, draft.sheets, draft.sheet, page_id, opened, typos)
