"""The grid's forms. Each field carries what it was drawn with, so an older tab changes only what was changed in it."""

import re
from collections.abc import Iterable, Iterator
from itertools import starmap
from typing import Any

from django import forms
from django.http import QueryDict

from combat.access import Seat
from rules.common.board import Place
from rules.common.intents import Adjust, Intent, SetRound, StartFight
from rules.common.state import State
from rules.fields import Choice
from rules.names import name_key
from rules.parsing import parse
from rules.problems import Refusal

POOL = "pool-"
# "Slow (2)", "Slow (2 turns)", "Slow 2 turns" or "Slow 2". A tag may end in a count: "Phase 2", "Doom (0/6)".
TIMED = re.compile(
    r"(?P<name>.+?) ?(?:\((?P<turns>\d+)(?P<rest>[^()]*)\)|(?<= )(?P<bare>\d+)(?P<unit> turns?)?)", re.IGNORECASE
)
TURNS = re.compile(r" ?(?:t|(?:more )?(?:turn|round)s?)?(?: ?left)?", re.IGNORECASE)
# A name in quotation marks is a tag, whatever it holds. A quotation mark inside it is doubled.
QUOTED = r'"(?P<name>(?:[^"]|"")++)"(?: ?\((?P<turns>\d+)(?: turns?)?\))?'
ENTRY = re.compile(rf"\s*+(?:{QUOTED}\s*(?=[,;]|$)|[^,;\n]+)")
LIST_LENGTH = 5_000


def entries_in(text: str) -> list[str]:
    return [" ".join(found[0].split()) for found in ENTRY.finditer(text)]


def with_turns(name: str, turns: int | None) -> str:
    return f"{name} ({turns})" if turns else name


def conditions_at(seat: Seat) -> dict[str, Choice]:
    """By each name that may be typed. Finding them reads every combatant, so the rows share them."""
    choices = seat.encounter.game.fights.conditions(seat.scene)
    return {name_key(name): each for each in choices for name in (each.value, each.label)}


class GridForm(forms.Form):
    """One part of the grid. It is bound only if its `row` was on the page that was sent."""

    def __init__(self, row: str, typed: QueryDict | None, prefix: str | None = None) -> None:
        self.row, self.typed = row, typed if typed and row in typed.getlist("row") else None
        super().__init__(self.typed, prefix=prefix)
        # The names of the fields that are drawn as small boxes.
        self.numbers: list[str] = []

    def add(self, name: str, field: forms.Field, initial: Any) -> None:
        field.required, field.show_hidden_initial, field.initial = False, True, initial
        self.fields[name] = field

    def add_choices(self, name: str, label: str, choices: Iterable[tuple[str, str]], initial: list[str]) -> None:
        self.add(name, forms.MultipleChoiceField(label=label, choices=list(choices)), initial)

    def drawn(self, name: str) -> list[Any]:
        """What a field held when the page was first drawn."""
        if self.typed:
            return list(self.typed.getlist(self.add_initial_prefix(name)))
        initial = self.fields[name].initial
        return initial if isinstance(initial, list) else [initial]

    def ticked(self, name: str) -> list[str]:
        """What is so now, with the boxes that were ticked or cleared on the page."""
        drawn, typed = self.drawn(name), self.cleaned_data[name]
        kept = [each for each in self.fields[name].initial if each in typed or each not in drawn]
        return [*kept, *(each for each in typed if each not in drawn and each not in kept)]


class RowForm(GridForm):
    """One combatant."""

    def __init__(self, seat: Seat, place: Place, conditions: dict[str, Choice], typed: QueryDict | None = None) -> None:
        super().__init__(place.id, typed, prefix=place.id)
        fights, scene, card = seat.encounter.game.fights, seat.scene, place.card
        self.place, self.pools = place, fights.pools(scene, scene.state.combatants[place.id])
        self.conditions = conditions
        for pool in self.pools:
            label = pool.label if pool.maximum is None else f"{pool.label} of {pool.maximum}"
            self.add(POOL + pool.id, forms.CharField(label=label, max_length=40), str(pool.value))
            self.numbers.append(POOL + pool.id)
        held = [*(with_turns(chip.label, chip.turns) for chip in card.conditions or ()), *starmap(self.tag, place.tags)]
        self.add(
            "held",
            forms.CharField(label="Conditions and tags" if self.conditions else "Tags", max_length=LIST_LENGTH),
            ", ".join(held),
        )
        if card.commands:
            cooling = [each.name for each in card.commands if not each.ready]
            self.add_choices("cooldown", "On cooldown", ((each.name, each.name) for each in card.commands), cooling)

    def tag(self, name: str, turns: int | None) -> str:
        """As the list shows it: in quotation marks, if it would otherwise be read back as something else."""
        is_plain = '"' not in name and self.read_held(name) == {("tag", name_key(name)): {"tag": name, "turns": None}}
        return with_turns(name if is_plain else '"{}"'.format(name.replace('"', '""')), turns)

    def adjust(self, **fields: Any) -> Adjust:
        try:
            intent: Adjust = parse({"targets": [self.place.id], **fields}, Adjust)
        except Refusal as refusal:
            raise Refusal(f"{self.place.name}: {refusal}") from refusal
        return intent

    def changes(self) -> Iterator[Adjust]:
        """Pools come first, since one who is down holds no conditions."""
        for name in self.changed_data:
            if name.startswith(POOL):
                yield from self.pool_changes(name)
            elif name == "held":
                yield from self.held_changes()
            else:
                yield self.adjust(cooldown=self.ticked(name))

    def pool_changes(self, name: str) -> Iterator[Adjust]:
        """“12”, “-5” or “12/40”. “30-5” is what comes of typing “-5” behind the number that was there."""
        pool, drawn = name.removeprefix(POOL), "".join(self.drawn(name))
        change, _, maximum = "".join(self.cleaned_data[name].split()).partition("/")
        fields = {"change": re.sub(rf"^{re.escape(drawn)}(?=[-+−–])", "", change)} if change else {}
        if maximum and maximum != next(str(each.maximum) for each in self.pools if each.id == pool):
            fields["maximum"] = maximum
        if fields:
            # In one step, or a trigger would answer the HP that it has between the two.
            yield self.adjust(pool=pool, **fields)

    def held_changes(self) -> Iterator[Adjust]:
        before, after = self.read_held("".join(self.drawn("held"))), self.read_held(self.cleaned_data["held"])
        for name in before.keys() - after.keys():
            yield self.adjust(**before[name] | {"turns": 0})
        for name, entry in after.items():
            if entry != before.get(name):
                yield self.adjust(**entry)

    def read_held(self, text: str) -> dict[tuple[str, str], dict[str, Any]]:
        """By kind and name, an adjustment's fields. A name that is no condition of the game is a tag."""
        held = {}
        for entry in entries_in(text):
            name, turns = entry, None
            timed = None if name_key(entry) in self.conditions else TIMED.fullmatch(entry)
            says_turns = timed and (timed["unit"] or (timed["turns"] and TURNS.fullmatch(timed["rest"])))
            if quoted := re.fullmatch(QUOTED, entry):
                name, turns = quoted["name"].replace('""', '"'), quoted["turns"]
            elif timed and (says_turns or name_key(timed["name"]) in self.conditions):
                name, turns = timed["name"], timed["turns"] or timed["bare"]
            condition = None if quoted else self.conditions.get(name_key(name))
            kind, name = ("condition", condition.value) if condition else ("tag", name)
            held[kind, name_key(name)] = {kind: name, "turns": turns}
        return held


class RoundForm(GridForm):
    """Where the fight has got to. A round that is typed in between fights starts one."""

    def __init__(self, state: State[Any], typed: QueryDict | None = None) -> None:
        super().__init__("round", typed)
        self.state, self.numbers, present = state, ["number"], state.present()
        self.add("number", forms.IntegerField(label="Round", min_value=1), state.round or "")
        if state.settings.order == "sides":
            sides = [(side, side.capitalize()) for side in dict.fromkeys(one.side for one in present)]
            self.add("first", forms.ChoiceField(label="The side whose turn it is", choices=sides), state.up)
        cast = {one.id: one.name for one in present if not one.thing}
        self.add_choices(
            "done", "Have had their turn in this round", cast.items(), [id for id in state.done if id in cast]
        )

    def opening(self) -> list[Intent]:
        if self.state.fighting or not self.has_changed():
            return []
        if not self.cleaned_data["number"]:
            raise Refusal("Type the round that the fight is in, or leave the turns unticked.")
        return [StartFight()]

    def changes(self) -> list[Intent]:
        if not self.has_changed():
            return []
        asked = {name: self.cleaned_data[name] for name in self.changed_data}
        if "done" in asked:
            asked["done"] = self.ticked("done")
        # The side that is up now, which an older tab may not show.
        first = asked.get("first", self.state.up if self.state.fighting else self.cleaned_data.get("first", ""))
        kept = {"number": asked.get("number") or self.state.round, "first": first if "first" in self.fields else ""}
        return [parse(asked | kept, SetRound)]
