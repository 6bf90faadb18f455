"""The form that sets up a rehearsal."""

from collections.abc import Mapping
from typing import Annotated, Any

from django import forms
from msgspec import Meta

from combat.analysis.lineup import Candidate, Candidates, Days, Opener, RehearsalSetup
from rules import limits
from rules.parsing import parse
from rules.problems import Refusal

# Each enemy on offer has a box, named with this and its id.
COUNT = "count."
NUMBER_BOX = forms.TextInput({"inputmode": "numeric"})
Percent = Annotated[int, Meta(ge=5, le=95)]
HowMany = Annotated[int, Meta(ge=0, le=limits.COMBATANTS)]


class RehearsalForm(forms.Form):
    """Numbers are text here, and `parse` reads them as it does for the API. The service checks who is picked."""

    lineup = forms.CharField(required=False)
    party = forms.Field(required=False, widget=forms.CheckboxSelectMultiple)
    first = forms.CharField(required=False, empty_value="party")
    chance = forms.CharField(
        label="Suggest the enemy HP that gives the party this chance",
        help_text="A percentage from 5 to 95. Leave it empty for no suggestion.",
        required=False,
        widget=NUMBER_BOX,
    )
    days_a_round = forms.CharField(
        label="Days a round", help_text="Leave it empty for a post a day.", required=False, widget=NUMBER_BOX
    )
    seed = forms.CharField(
        label="Seed",
        help_text="The same fight and seed give the same result. Leave it empty for new dice.",
        required=False,
        widget=NUMBER_BOX,
    )

    @staticmethod
    def initial_for(candidates: Candidates, like: RehearsalSetup | None, first: Opener) -> dict[str, Any]:
        """As an earlier rehearsal was asked for, or else with those who are in the encounter."""
        party = [each.id for each in candidates.party if each.count]
        counts = {each.id: each.count for each in candidates.enemies if each.count}
        initial = {
            "lineup": "standing" if (like.as_it_stands if like else party and counts) else "picked",
            "first": (like and like.first) or first,
        }
        if like:
            initial |= {"seed": str(like.seed), "days_a_round": str(like.days_a_round)}
            initial["chance"] = str(round(like.chance * 100)) if like.chance else ""
        if like and not like.as_it_stands:
            party, counts = list(like.party or ()), {band.enemy: band.count for band in like.enemies or ()}
        return {**initial, "party": party, **{COUNT + id: str(count) for id, count in counts.items()}}

    def setup(self) -> RehearsalSetup:
        percent = self.number("chance", Percent, "The party's chance")
        asked: dict[str, Any] = {
            "first": self.cleaned_data["first"],
            "chance": percent and percent / 100,
            "seed": self.number("seed", limits.Count, "Seed"),
            "days_a_round": self.number("days_a_round", Days, "Days a round"),
        }
        if self.cleaned_data["lineup"] != "standing":
            boxes = [name for name in self.data if name.startswith(COUNT)]
            counts = {name.removeprefix(COUNT): self.number(name, HowMany, "How many enemies") for name in boxes}
            asked["party"] = self.cleaned_data["party"]
            asked["enemies"] = [{"enemy": id, "count": count} for id, count in counts.items() if count]
        setup: RehearsalSetup = parse(asked, RehearsalSetup)
        return setup

    def number(self, name: str, kind: Any, label: str) -> int | None:
        text = self.data.get(name, "").strip().removesuffix("%")
        try:
            return parse(text, kind) if text else None
        except Refusal as refusal:
            raise Refusal(f"{label}: {refusal}", name) from None

    def group_by_source(self, candidates: Candidates) -> dict[str, Any]:
        """The party and the enemies on offer, each with what its box holds."""
        picked = set(self["party"].value())
        counts: Mapping[str, Any] = self.data if self.is_bound else self.initial
        party: dict[str, list[tuple[Candidate, bool]]] = {}
        enemies: dict[str, list[tuple[Candidate, str]]] = {}
        for each in candidates.party:
            party.setdefault(each.source, []).append((each, each.id in picked))
        for each in candidates.enemies:
            enemies.setdefault(each.source, []).append((each, counts.get(COUNT + each.id, "")))
        return {"party": party.items(), "enemies": enemies.items()}
