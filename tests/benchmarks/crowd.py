"""A large community, made through the real services. This runs inside the site's own shell."""

import random

from django.contrib.auth.models import User

from accounts.roles import appoint
from characters import approval, drafts
from characters.models import Book, Enemy, Revision
from characters.stored_sheets import data_of
from combat.access import Seat, seat_at
from combat.analysis.stored_digests import digest_of
from combat.log import Ask, open_log
from combat.models import Encounter
from combat.prose import Prose, render_prose
from combat.services.combatants import join_with_book
from config.demo.scripts import Production, example
from rules.command.styles.examples import EXAMPLES
from rules.common.intents import Adjust, EndFight, EndTurn, StartFight
from rules.common.state import Settings
from rules.registry import game_of
from rules.storage import dump, plain
from rules.tactics import tactics_of
from tests.benchmarks.arena import PARTY
from tests.benchmarks.community import fill_inboxes, fill_lists
from tests.benchmarks.house import fill_site
from tests.benchmarks.prose import prose
from tests.rules.command.books import cast

GAME = game_of("command-1.4")


def fifty_advancements():
    basic = "hp*6 deck*10 command*12 provision*3 stat:mag mastered_command*2 affinity:ice:dark affinity:slow:stun"
    critical = (
        "!provision_die !mastered_command*2 !style*2 !signature:Nova0 !key_item:Tonic0 !resistance:time "
        "!resistance:dot !hp*2 !provision*3"
    )
    commands = [cast.CINDER | {"name": f"Flare{n}", "flavour": prose(40)} for n in range(14)]
    commands += [cast.COMET | {"name": f"Nova{n}", "flavour": prose(40)} for n in range(4)]
    return cast.book(
        f"{basic} {critical}",
        tier="advanced",
        posts=500,
        commands=commands,
        provisions=[cast.CORDIAL | {"name": f"Tonic{n}"} for n in range(6)],
        deck=[*(f"Flare{n}" for n in range(9)), "Nova0", "Nova1"],
        style=plain(EXAMPLES[0].style),
    )


def rest(log):
    if log.scene.state.fighting:
        log.append(Ask(EndFight()))
    for one in log.scene.state.present():
        full = log.game.fights.hp_of(log.scene, one).maximum
        log.append(Ask(Adjust(targets=(one.id,), hp=full, reason="A night's rest")))


def play_on(play, steps, posts):
    """The GM plays everyone sensibly. When one side has fallen, all are healed and they go again."""
    tactics = tactics_of(play.game)
    with open_log(Seat(Encounter.objects.get(id=play.encounter.id), play.gm, member=True, gm=True)) as log:
        while len(log.appended) < steps:
            state = log.scene.state
            if not state.fighting:
                log.append(Ask(StartFight()))
            elif len({one.side for one in state.present() if not one.down}) < 2:
                rest(log)
            else:
                actor = play.game.fights.waiting_on(state)[0].id
                intent = tactics.next_step(log.scene, actor, tactics.sensible_orders(log.scene, actor), log.viewer)
                log.append(Ask(intent, prose=random.choice(posts) if isinstance(intent, EndTurn) else Prose()))
        rest(log)
        log.append(Ask(StartFight()))
    # As the workers would have, by the time that a real site was this full.
    Encounter.objects.filter(id=play.encounter.id).update(unswept=False)
    digest_of(Encounter.objects.get(id=play.encounter.id))


def stage_usual(host, moderator, party, title, posts):
    play = Production(host, moderator, title, GAME.id)
    for person, name in zip(party, PARTY, strict=True):
        play.cast(person, name)
    play.add(random.choice(["Admiral Undertow", "The Last Tuesday", "Belfry Golem"]))
    play.add(random.choice(["Bramble Hound", "Toll Toad", "Hollow Duellist"]), 3)
    play_on(play, 182, posts)
    return play.encounter.id


def stage_horde(gm, player, veteran, posts):
    horde = Production(gm, gm, "The horde", GAME.id)
    invite = horde.encounter.invite
    join_with_book(seat_at(player, horde.encounter.id, invite), veteran.id, invite)
    horde.add("Hollow Duellist", 27, side="heroes")
    horde.add("Toll Toad", 33)
    horde.add("Bramble Hound", 32)
    horde.add("Belfry Golem", 3)
    play_on(horde, 1000, posts)
    return horde.encounter.id


def stage_other_game(gm, player, ruleset, settings):
    play = Production(gm, gm, f"A game of {ruleset}", ruleset, settings)
    play.cast(player, hero := random.choice(play.game.books.examples()).name)
    play.add(random.choice(play.game.npcs.examples()).name, 3)
    if play.game.fights.has_turns:
        play.step("", "start_fight")
    for _ in range(50):
        play.step(hero, "post", text=prose())
    return play.encounter.id


def make_sheets_differ():
    """They are copies of a few examples, which would flatter any cache that goes by content."""
    for model, field in ((Revision, "bio"), (Enemy, "notes")):
        rows = list(model.objects.filter(ruleset=GAME.id))
        for row in rows:
            words = prose(20)
            row.sheet = dump(data_of(row) | {field: {"notes": words} if field == "bio" else words})
        model.objects.bulk_update(rows, ["sheet"], batch_size=200)


def fill(scale, seed=0):
    """2,000 users, 5,000 books, 1,000 encounters and 200,000 steps, times `scale`."""
    random.seed(seed)
    users = User.objects.bulk_create(User(username=f"member{n}") for n in range(max(int(2000 * scale), 50)))
    gm, player = users[:2]
    appoint(gm)
    posts = [render_prose(prose(), "markdown") for _ in range(int(480 * scale) + 20)]
    fights = []
    for number in range(max(int(1000 * scale), 1)):
        # The two who are timed are each in one encounter out of twenty.
        party = [users[2 + (number * 4 + seat) % (len(users) - 2)] for seat in range(4)]
        host, party[0] = (gm, player) if number % 20 == 0 else (users[-number], party[0])
        fights.append(stage_usual(host, gm, party, f"Fight {number}", posts))
    for number in range(int(1000 * scale) + 3):
        book = drafts.create(Book, users[number % 50], GAME, example(GAME.books, PARTY[number % 4]))
        if number % 5 == 0:
            approval.submit(book)
        enemy = drafts.create(Enemy, users[number % 50], GAME, random.choice(GAME.npcs.examples()), shared=True)
    make_sheets_differ()

    veteran = drafts.create(Book, player, GAME, fifty_advancements())
    approval.approve(gm, veteran, approval.submit(veteran).number, {})
    encounters = {"8 combatants": fights[0], "96 combatants": stage_horde(gm, player, veteran, posts)}
    for ruleset, settings in (("aimhack", Settings(order="sides")), ("duality", Settings())):
        encounters[ruleset] = stage_other_game(gm, player, ruleset, settings)
    fill_lists(gm, users, Encounter.objects.get(id=fights[0]), veteran)
    fill_inboxes(users)
    return {
        "values": fill_site(gm) | {"book_id": veteran.id, "enemy_id": enemy.id},
        "gm": gm.username,
        "player": player.username,
        "encounters": encounters,
    }
