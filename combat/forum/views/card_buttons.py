"""The buttons for status cards, which a post's page and the Share page both have."""

from django.http import HttpRequest

from combat.access import Seat
from combat.forum import status_cards
from rules.problems import Refusal


def act_on_cards(request: HttpRequest, seat: Seat, post_id: str = "") -> str:
    """What was done, in words."""
    match request.POST.get("do"):
        case "card":
            status_cards.make_card(seat, status_cards.AskedCard(post_id))
            return "The status card is ready."
        case "revoke":
            status_cards.revoke_card(seat, request.POST.get("card", ""))
            return "The status card is taken down."
        case "revoke_all":
            status_cards.revoke_all_cards(seat)
            return "Every status card is taken down."
    raise Refusal("Choose what to do.")


def way_back(request: HttpRequest) -> str:
    """To the same page, at a card that has just been made."""
    return request.get_full_path() + ("#cards" if request.POST["do"] == "card" else "")
