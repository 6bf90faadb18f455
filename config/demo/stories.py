"""The demo's encounters."""

from django.contrib.auth.models import User
from django.db import transaction

from accounts.notices.inbox import mark_read
from accounts.roles import appoint
from combat.automation.jobs import sweep
from combat.models import Encounter
from config.demo.scripts import Production, submit_example
from rules.command.set_ups import BOSS
from rules.common.state import Settings
from rules.registry import game_of, games

LIBRARY, DOCK = "command-1.4", "command-1.3"


def tell_seraph(gm: User, moderator: User, player: User, friend: User) -> None:
    """The main fight. It stops in round 3, during a wind-up, with the demo player and the GM's ally both to act."""
    tamsin, anvil, moth, seraph = "Tamsin Tallow", "Brother Anvil", "Lantern Moth", BOSS.name
    play = Production(gm, moderator, BOSS.name, LIBRARY)
    play.cast(player, tamsin)
    play.cast(friend, anvil)
    play.add(moth, side="heroes")
    play.use(BOSS)
    play.advertise("Somebody threw a stone at the east window, and the window has come down to ask who.")
    play.step("", "post", text="She steps down over the altar rail, and every colour in the nave comes with her.")
    play.step("", "start_fight")
    play.step("", "round", number=2)
    play.step("", "adjust", seraph, hp=105, reason="the first round was played in the thread")
    # The first round's hazard has come at one of them.
    play.step(anvil, "settle")
    play.step(anvil, "strike", seraph)
    play.step(anvil, "end_turn", text="Anvil tries a fist on her hem. It rings like a wine glass.")
    play.step(tamsin, "settle")
    play.step(tamsin, "raid", seraph)
    play.step(tamsin, "end_turn", text="“Mind the lantern,” Tamsin calls. “She keeps *looking* at it.”")
    play.step(moth, "end_turn")
    play.step("", "improvise", tamsin, name="Blue Shard", amount=5, source=play.ids[seraph])
    play.step(seraph, "settle")
    play.step(seraph, "strike", anvil)
    play.step(
        seraph,
        "end_turn",
        text="The Seraph sweeps one wing across the pews, and then lifts both hands. "
        "The sunlight in the nave begins to slide towards her.",
    )


def tell_library(gm: User, moderator: User, player: User, friend: User) -> None:
    """Whatever the dice do, it stops with the demo player to act and two attacks coming in."""
    tamsin, anvil, juniper, librarian = "Tamsin Tallow", "Brother Anvil", "Juniper Dew", "The Overdue Librarian"
    play = Production(gm, moderator, "Closing Time at the Drowned Library", LIBRARY, Settings(duration=2))
    play.cast(player, tamsin)
    play.cast(friend, anvil)
    play.cast(friend, juniper)
    play.add(librarian)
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
    play.step(anvil, "strike", librarian)
    play.step(anvil, "command", anvil, name="Stand Fast")
    play.step(anvil, "end_turn", text="Anvil wades to the front and plants his feet. “We have come to renew it.”")
    play.step(tamsin, "command", librarian, name="Kindle")
    play.step(tamsin, "raid", librarian)
    play.step(tamsin, "end_turn", text="Tamsin pinches her wick alight. Old paper, she thinks. *Lovely* and dry.")
    play.step(juniper, "strike", "Tin Sentry 1")
    play.step(juniper, "end_turn", text="Juniper sets the teapot on a floating atlas and rolls up her sleeves.")

    for sentry, target in (("Tin Sentry 1", tamsin), ("Tin Sentry 2", juniper)):
        play.step(sentry, "strike", target)
        play.step(sentry, "end_turn")
    play.step("Inkblot", "end_turn")
    play.step(librarian, "settle")
    play.step(librarian, "command", juniper, name="Late Fees")
    play.step(librarian, "strike", anvil)
    play.step(librarian, "command", tamsin, anvil, name="Paper Cuts")
    play.step(
        librarian,
        "end_turn",
        text="It licks a finger, turns a page of its ledger, and finds Juniper's name. "
        "The stamp comes down like a portcullis, and the pages fly.",
    )

    play.step("", "adjust", "Tin Sentry 2", condition="slow", turns=3, reason="the tide has got into its knees")
    play.step(juniper, "settle")
    play.step(juniper, "command", juniper, tamsin, name="Tea for Everyone")
    play.step(juniper, "raid", librarian)
    play.step(
        juniper,
        "end_turn",
        text="Juniper shakes the loose pages from her hair and pours two cups. The saucer she throws.\n\n"
        "“Tamsin,” she says, very softly, for this is a library. “*Duck.*”",
    )


def tell_dock(gm: User, moderator: User, friend: User) -> None:
    """A boss and six minions, who wait for the demo GM to play them all in one post."""
    play = Production(gm, moderator, "High Tide in the Dry Dock", DOCK)
    play.cast(friend, "Captain Odile Gale")
    play.cast(friend, "Vesper Quill")
    play.add("Admiral Undertow")
    play.add("Soot Sprite", 6)
    play.advertise("A ship that has never seen the sea is being boarded. There is room for one more.", recruiting=True)
    play.step("", "post", text="The funnel coughs six times, and each cough has eyes. Then the Admiral comes aboard.")
    play.step("", "start_fight", first="foes")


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
    play.advertise("A short job for new adventurers, at about three posts a week.")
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
    # It has waited the longest, which puts it at the top of the home page.
    tell_seraph(gm, moderator, player, friend)
    tell_library(gm, moderator, player, friend)
    tell_dock(gm, moderator, friend)
    tell_mill(gm, moderator, player, friend)
    tell_stairs(gm, moderator, player)
    for game in games().values():
        if game.family == game_of(LIBRARY).family and game.id not in (LIBRARY, DOCK):
            tell_edition(gm, moderator, player, game.id)
    # Nobody needs telling of what went on before they arrived.
    for id in Encounter.objects.values_list("id", flat=True):
        sweep(id)
    for user in (gm, moderator, player, friend):
        mark_read(user)
    submit_example(friend, LIBRARY, "Old Marrow")
