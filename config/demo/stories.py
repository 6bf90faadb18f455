"""The demo's encounters."""

from django.contrib.auth.models import User
from django.db import transaction

from config.accounts.roles import appoint
from config.demo.company import Production, submit_example
from rules.registry import game_of, games

LIBRARY = "command-1.4"


def tell_library(gm: User, moderator: User, player: User, friend: User) -> None:
    """The main fight. It stops with the demo player to act and attacks coming in."""
    play = Production(gm, moderator, "Closing Time at the Drowned Library", LIBRARY)
    play.cast(player, "Tamsin Tallow")
    play.cast(friend, "Brother Anvil")
    play.cast(friend, "Juniper Dew")
    play.add("The Overdue Librarian")
    play.add("Tin Sentry", 2)
    play.add("Inkblot", hidden=True)
    play.step("", "objective", objective="Return the Almanac before the tide does")
    play.step(
        "",
        "post",
        text="The water is up to the second shelf. Something tall unfolds from behind the returns desk and holds out "
        "a hand for the book.\n\n*“Two hundred and six years late,”* it says.",
    )
    play.step("", "start_fight")
    play.turn("Brother Anvil", "Anvil wades to the front and plants his feet. “We have come to renew it.”")
    play.turn(
        "Tamsin Tallow", "Tamsin pinches the wick behind her ear alight. Old paper, she thinks. *Lovely* and dry."
    )
    play.turn(
        "Juniper Dew", "Juniper sets the teapot on a floating atlas, where it will be safe, and rolls up her sleeves."
    )
    play.turn("Tin Sentry 1")
    play.turn("Tin Sentry 2")
    play.step("Inkblot", "end_turn")
    play.step("The Overdue Librarian", "settle")
    play.step("The Overdue Librarian", "command", "Tamsin Tallow", name="Late Fees")
    play.step("The Overdue Librarian", "raid", "Brother Anvil")
    play.step(
        "The Overdue Librarian",
        "end_turn",
        text="It licks a finger, turns a page of its ledger, and finds Tamsin's name. "
        "The stamp comes down like a portcullis.",
    )


def tell_edition(gm: User, moderator: User, player: User, ruleset: str) -> None:
    play = Production(gm, moderator, f"The Toll Bridge ({games()[ruleset].name.split()[-1]})", ruleset)
    play.cast(player, "Vesper Quill")
    play.add("Toll Toad")
    play.step("", "start_fight")
    play.turn("Vesper Quill", "“A penny each way,” says the toad. Vesper offers it the point instead.")


def tell_mill(gm: User, moderator: User, player: User, friend: User) -> None:
    play = Production(gm, moderator, "Trouble at the Mill", "aimhack")
    play.cast(player, "Brunna Kettlehelm")
    play.cast(friend, "Quill Underbough")
    play.add("Toll Bandit")
    play.add("Ditch Newt", 2)
    play.step("", "post", text="The wheel has stopped, and the miller is not the one counting the sacks.")
    play.step("", "start_fight")
    play.turn("Quill Underbough", "Quill says a short word with a great many consonants in it.")


def tell_stairs(gm: User, moderator: User, player: User) -> None:
    play = Production(gm, moderator, "The Stair That Was Not There Yesterday", "duality")
    play.cast(player, "Odile Nightjar")
    play.step("", "post", text="The landing has one door too many. Odile closes her eyes and takes the extra one.")
    play.step("", "travel", "Odile Nightjar", world="dreaming")
    play.step("", "reward", "Odile Nightjar", tippers=2)
    play.step("", "ask", "Odile Nightjar", focus="ego", margin=2, situational=1, purpose="slipping past the Usher")


@transaction.atomic
def fill_site() -> None:
    gm, moderator, player, friend = (
        User.objects.create_user(f"demo-{role}") for role in ("gm", "moderator", "player", "friend")
    )
    appoint(moderator)
    tell_library(gm, moderator, player, friend)
    tell_mill(gm, moderator, player, friend)
    tell_stairs(gm, moderator, player)
    for game in games().values():
        if game.family == game_of(LIBRARY).family and game.id != LIBRARY:
            tell_edition(gm, moderator, player, game.id)
    submit_example(friend, LIBRARY, "Old Marrow")
