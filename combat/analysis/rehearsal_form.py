"""The rehearsal form: what was typed as a brief, and a brief as what to show typed."""

from typing import Annotated, Any

from django.http import QueryDict
from msgspec import Meta

from combat.analysis.lineup import Candidate, Candidates, Days, Opener, RehearsalSetup
from rules import limits
from rules.parsing import parse
from rules.problems import Refusal

COUNT = "count."
Percent = Annotated[int, Meta(ge=5, le=95)]
HowMany = Annotated[int, Meta(ge=0, le=limits.COMBATANTS)]


def read_form(typed: QueryDict) -> RehearsalSetup:
    def number(name: str, kind: Any, label: str) -> int | None:
        text = typed.get(name, "").strip().removesuffix("%")
        try:
            return parse(text, kind) if text else None
        except Refusal as refusal:
            raise Refusal(f"{label}: {refusal}", name) from None

    percent = number("chance", Percent, "The party's chance")
    asked: dict[str, Any] = {
        "first": typed.get("first", "party"),
        "chance": percent and percent / 100,
        "seed": number("seed", limits.Count, "Seed"),
        "days_a_round": number("days_a_round", Days, "Days a round"),
    }
    if typed.get("lineup") != "standing":
        counts = {name: number(name, HowMany, "How many enemies") for name in typed if name.startswith(COUNT)}
        asked["party"] = typed.getlist("party")
        asked["enemies"] = [{"enemy": name.removeprefix(COUNT), "count": each} for name, each in counts.items() if each]
    brief: RehearsalSetup = parse(asked, RehearsalSetup)
    return brief


def fill_form(candidates: Candidates, like: RehearsalSetup | None, first: Opener) -> QueryDict:
    """As an earlier rehearsal was asked for, or else with those who are in the encounter."""
    typed = QueryDict(mutable=True)
    party = [each.id for each in candidates.party if each.count]
    counts = {each.id: each.count for each in candidates.enemies if each.count}
    typed["lineup"] = "standing" if (like.as_it_stands if like else party and counts) else "picked"
    typed["first"] = (like and like.first) or first
    if like:
        typed.update({"seed": str(like.seed), "days_a_round": str(like.days_a_round)})
        typed["chance"] = str(round(like.chance * 100)) if like.chance else ""
    if like and not like.as_it_stands:
        party, counts = list(like.party or ()), {band.enemy: band.count for band in like.enemies or ()}
    typed.setlist("party", party)
    typed.update({COUNT + id: str(count) for id, count in counts.items()})
    return typed


def lay_out(candidates: Candidates, typed: QueryDict) -> dict[str, Any]:
    """Each list by its source, with what is typed beside each candidate."""
    picked = set(typed.getlist("party"))
    party: dict[str, list[tuple[Candidate, bool]]] = {}
    enemies: dict[str, list[tuple[Candidate, str]]] = {}
    for each in candidates.party:
        party.setdefault(each.source, []).append((each, each.id in picked))
    for each in candidates.enemies:
        enemies.setdefault(each.source, []).append((each, typed.get(COUNT + each.id, "")))
    return {"typed": typed, "party": party.items(), "enemies": enemies.items()}
