"""An encounter's members, as one of them sees them."""

from django.urls import reverse
from msgspec import Struct

from combat.access import Seat


class SeenMember(Struct):
    """`plays` and `stands_in` map combatants' ids to their names."""

    name: str
    gm: bool
    plays: dict[str, str]
    stands_in: dict[str, str]


def see_members(seat: Seat) -> list[SeenMember]:
    """Nobody, for a spectator."""
    if not seat.member:
        return []
    ledger = seat.encounter.ledger
    cast = [one for one in seat.scene.state.present() if seat.viewer.sees(one)]
    return [
        SeenMember(
            name,
            gm,
            {one.id: one.name for one in cast if ledger.players.get(one.id) == user},
            {one.id: one.name for one in cast if ledger.stand_ins.get(one.id) == user},
        )
        for user, name, gm in seat.encounter.members.order_by("-gm", "id").values_list("user", "user__username", "gm")
    ]


def invite_address(seat: Seat) -> str:
    seat.require_gm()
    return reverse("invite", args=[seat.encounter.id, seat.encounter.invite])
