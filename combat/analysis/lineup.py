"""Who can be picked for a rehearsal, and the fight that a GM's picks make."""

from collections import Counter
from typing import Annotated, Any, Literal

from django.utils.text import slugify
from msgspec import Meta, Struct

from characters.bestiary import MENU_LENGTH, SHELVES, enemies_for, find_enemy
from characters.library import approved_books
from combat.access import Seat
from rules import limits
from rules.common.lines import spell_list
from rules.common.state import Scene
from rules.limits import Count, Name, Names
from rules.problems import Refusal
from rules.rehearsal.run import FIGHTS
from rules.rehearsal.stage import Entrant, line_up, party_of

HERE = "In this encounter"
MOST_NAMED = 4
Opener = Literal["party", "enemies"]
Days = Annotated[int, Meta(ge=1, le=365)]


class Band(Struct, forbid_unknown_fields=True):
    enemy: Name
    count: Annotated[int, Meta(ge=1, le=limits.COMBATANTS)] = 1


class RehearsalSetup(Struct, forbid_unknown_fields=True):
    """With neither `party` nor `enemies`, it takes the fight as it stands. `chance` asks for the HP that gives it."""

    party: Names | None = None
    enemies: Annotated[tuple[Band, ...], Meta(max_length=limits.COMBATANTS)] | None = None
    # Who opens a fight that has not begun. By default, whoever would in the encounter.
    first: Opener | None = None
    chance: Annotated[float, Meta(ge=0.05, le=0.95)] | None = None
    seed: Count | None = None
    fights: Annotated[int, Meta(ge=25, le=5 * FIGHTS)] = FIGHTS
    days_a_round: Days | None = None

    @property
    def as_it_stands(self) -> bool:
        return self.party is None and self.enemies is None


class Candidate(Struct):
    """`count` is how many of it the encounter has."""

    id: str
    name: str
    source: str
    summary: str = ""
    count: int = 0


class Candidates(Struct):
    party: list[Candidate]
    enemies: list[Candidate]


def party_on_call(seat: Seat) -> dict[str, tuple[Candidate, Entrant]]:
    game, scene = seat.encounter.game, seat.scene
    side = party_of(scene.state)
    offers = [
        *(
            (Candidate(one.id, one.name, HERE, count=1), Entrant(scene.sheets[one.sheet], one.npc))
            for one in scene.state.present()
            if one.side == side
        ),
        *(
            (
                Candidate(book.id, book.approved.name, "Yours"),
                Entrant(book.approved.parsed, False),
            )
            for book in approved_books(seat.person, game.id)[:MENU_LENGTH]
            if book.approved
        ),
        *(
            (Candidate(f"example~{slugify(sheet.name)}", sheet.name, SHELVES["shipped"]), Entrant(sheet, False))
            for sheet in game.books.examples()
        ),
    ]
    return {candidate.id: (candidate, entrant) for candidate, entrant in offers}


def enemies_here(seat: Seat) -> list[Candidate]:
    """Copies of one sheet are offered as one, under the first one's id."""
    scene, side = seat.scene, party_of(seat.scene.state)
    found: dict[str, Candidate] = {}
    for one in scene.state.present():
        if one.side != side:
            found.setdefault(one.sheet, Candidate(one.id, scene.sheets[one.sheet].name, HERE)).count += 1
    return list(found.values())


def candidates_for(seat: Seat) -> Candidates:
    beasts = enemies_for(seat.person, seat.encounter.ruleset)
    return Candidates(
        [candidate for candidate, _ in party_on_call(seat).values()],
        [*enemies_here(seat), *(Candidate(each.id, each.name, SHELVES[each.source], each.summary) for each in beasts)],
    )


def scene_for(seat: Seat, setup: RehearsalSetup) -> Scene[Any]:
    if setup.as_it_stands:
        return seat.scene
    on_call = party_on_call(seat)
    if not set(setup.party or ()).issubset(on_call):
        raise Refusal("Pick the party from this encounter, your approved characters and the game's examples.", "party")
    party = [on_call[id][1] for id in setup.party or ()]
    enemies = [enemy_for(seat, band) for band in setup.enemies or ()]
    return line_up(seat.encounter.game, seat.scene.state.settings, party, enemies)


def enemy_for(seat: Seat, band: Band) -> Entrant:
    if one := seat.scene.state.combatants.get(band.enemy):
        return Entrant(seat.scene.sheets[one.sheet], one.npc, band.count)
    beast = find_enemy(seat.person, seat.encounter.ruleset, band.enemy)
    if beast is None:
        raise Refusal("Pick the enemies from this encounter and your bestiary.", "enemies")
    if errors := beast.game.npcs.check(sheet := beast.sheet).errors:
        raise Refusal(f"{beast.name} is not ready to fight. {errors[0].message}", "enemies")
    return Entrant(sheet, True, band.count)


def usual_opener(seat: Seat) -> Opener:
    """Who goes first if the GM starts the encounter's fight and does not choose."""
    state = seat.scene.state
    by_sides = state.settings.order == "sides"
    first = next((one for one in state.present() if by_sides or not one.down), None)
    return "enemies" if first and first.side != party_of(state) else "party"


def title_of(scene: Scene[Any]) -> str:
    party = party_of(scene.state)
    camps: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
    for one in scene.state.present():
        camps[one.side != party][scene.sheets[one.sheet].name] += 1
    return " against ".join(map(spell_camp, camps))


def spell_camp(camp: Counter[str]) -> str:
    names = [name if count == 1 else f"{name} × {count}" for name, count in camp.items()]
    rest = sum(list(camp.values())[MOST_NAMED:])
    return spell_list([*names[:MOST_NAMED], *([f"{rest} more"] if rest else [])])


def days_a_round(scene: Scene[Any]) -> int:
    """At a post a day, where those who may act together post on the same day."""
    cast = scene.state.present()
    match scene.state.settings.order:
        case "sides":
            return len({one.side for one in cast})
        case "fixed":
            return sum(place == 0 or not (one.npc and cast[place - 1].npc) for place, one in enumerate(cast))
    return 1
