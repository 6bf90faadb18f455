"""A page of the builder as HTML, in slots, so that the live check can send only those that changed."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import Any

from django.utils.safestring import SafeString
from msgspec.structs import replace

from characters import stored_sheets
from characters.builder.binding import TICKS, Typo
from characters.builder.boxes import FEW, boxes_of
from characters.builder.form import FINISH, claimant, form_of, is_shut, key_of, page_named, page_showing, walk
from characters.charts import draw_chart
from characters.models import UNNAMED, EditableSheet
from core.fragments import draw, render_fragment
from rules.fields import Choice, Field
from rules.forms import Echo, Edits, Group, Item
from rules.problems import Problem
from rules.system import Sheets

# `core/field.jinja` draws up to this many choices as radio buttons.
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
    """`slots` holds what is inside each element that can change. Two layouts of one `shape` have the same slots."""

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
            "sheet-name": sheet.name.strip() or UNNAMED,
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
            found = errors.total() if page is FINISH else errors[page]
            yield f"tab-{place}", draw("characters/builder/error_count.jinja", errors=found)

    def _fill_slots(self, place: int, item: Item) -> None:
        if isinstance(item, Field):
            self.shape.append((item.name, item.kind))
            asked = replace(item, value=self.typos[item.name].typed) if item.name in self.typos else item
            self.slots[f"field-{place}"] = draw("core/field.jinja", field=_with_its_value(asked))
            self.slots[f"notes-{place}"] = self._problems(place)
        elif isinstance(item, Group):
            shut = is_shut(item, self.opened)
            self.shape.append((item.path, item.removable, item.movable, item.folded, len(item.items) * (not shut)))
            self.slots[f"title-{place}"] = draw("characters/builder/title.jinja", title=item.title, badge=item.badge)
            self.slots[f"notes-{place}"] = draw(
                "characters/builder/group_notes.jinja",
                help="" if shut else item.help,
                sentence=item.sentence,
                problems=self._problems(place),
            )
            self.slots[f"chart-{place}"] = draw_chart(item.chart) if item.chart and not shut else ""
        else:
            self.shape.append((item.label, item.tiles, len(item.edits) > FEW))
            buttons = tuple((key_of(item, edit), replace(edit, value=None)) for edit in item.edits)
            self.slots[f"edits-{place}"] = draw(
                "characters/builder/buttons.jinja", buttons=buttons, tiles=item.tiles, echo=item.echo
            )

    def echoes(self, sheets: Sheets[Any], sheet: Any) -> Iterator[tuple[Group, Echo]]:
        """All that was read from the player's words, on every page, each with the entry that it is about."""
        for page in self.pages:
            for group in walk(form_of(sheets, sheet, page)):
                if isinstance(group, Group):
                    yield from ((group, item.echo) for item in group.items if isinstance(item, Edits) and item.echo)

    def body(self, at: str = "") -> SafeString:
        """The whole form. The item nearest to the path `at` is marked as the place to scroll to."""
        here = self.places.get(claimant(at, self.places))
        boxes = boxes_of(self.items, self.opened, count())
        return render_fragment("characters/builder/items.jinja", boxes=boxes, slots=self.slots, here=here, ticks=TICKS)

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


def lay_out(draft: EditableSheet, page_id: str, opened: str, typos: tuple[Typo, ...] = ()) -> Layout:
    return _recent(draft.ruleset, draft.sheets, stored_sheets.text_of(draft), page_id, opened, typos)
