"""A large community, made through the real services. This runs inside the site's own shell."""

from django.contrib.auth.models import User

from accounts.roles import appoint
from characters import approval, drafts
from characters.models import Book, Enemy
from combat.access import Seat, seat_at
from combat.analysis.stored_digests import digest_of
from combat.log import Ask, open_log
from combat.models import Encounter
from combat.prose import Prose, render_prose
from combat.services.combatants import join_with_book
from config.demo.scripts import Production, example
from rules.command.styles.examples import EXAMPLES
from rules.common.intents import Adjust, EndFight, EndTurn, StartFight
from rules.registry import game_of
from rules.storage import plain
from rules.tactics import tactics_of
from tests.benchmarks.arena import PARTY, sign_in
from tests.benchmarks.community import fill_lists
from tests.benchmarks.house import fill_site
from tests.benchmarks.visitor import story
from tests.rules.command.books import cast

GAME = game_of("command-1.4")


def fifty_advancements():
    basic = "hp*6 deck*10 command*12 provision*3 stat:mag mastered_command*2 affinity:ice:dark affinity:slow:stun"
    critical = (
        "!provision_die !mastered_command*2 !style*2 !signature:Nova0 !key_item:Tonic0 !resistance:time "
        "!resistance:dot !hp*2 !provision*3"
    )
    commands = [cast.CINDER | {"name": f"Flare{n}", "flavour": story(300)} for n in range(14)]
    commands += [cast.COMET | {"name": f"Nova{n}", "flavour": story(300)} for n in range(4)]
    return cast.book(
        f"{basic} {critical}",
        tier="advanced",
        posts=500,
        commands=commands,
        provisions=[cast.CORDIAL | {"name": f"Tonic{n}"} for n in range(6)],
        deck=[*(f"Flare{n}" for n in range(9)), "Nova0", "Nova1"],
        style=plain(EXAMPLES[0].style),
    )


def play_on(play, steps):
    """The GM plays everyone sensibly. When one side has fallen, all are healed and they go again."""
    tactics, prose = tactics_of(play.game), render_prose(story(), "markdown")
    with open_log(Seat(Encounter.objects.get(id=play.encounter.id), play.gm, member=True, gm=True)) as log:
        while len(log.appended) < steps:
            state = log.scene.state
            if not state.fighting:
                log.append(Ask(StartFight()))
            elif len({one.side for one in state.present() if not one.down}) < 2:
                log.append(Ask(EndFight()))
                for one in state.present():
                    full = play.game.fights.pools(log.scene, one)[0].maximum
                    log.append(Ask(Adjust(targets=(one.id,), hp=full, reason="A night's rest")))
            else:
                actor = play.game.fights.waiting_on(state)[0].id
                intent = tactics.next_step(log.scene, actor, tactics.sensible_orders(log.scene, actor), log.viewer)
                log.append(Ask(intent, prose=prose if isinstance(intent, EndTurn) else Prose()))
    # As the workers would have, by the time that a real site was this full.
    Encounter.objects.filter(id=play.encounter.id).update(unswept=False)
    digest_of(Encounter.objects.get(id=play.encounter.id))


def fill(scale):
    """2,000 users, 5,000 books, 1,000 encounters and 200,000 steps, times `scale`."""
    users = User.objects.bulk_create(User(username=f"member{n}") for n in range(int(2000 * scale)))
    gm, player = users[:2]
    appoint(gm)
    for number in range(int(1000 * scale) - 1):
        # The two who are timed are each in one encounter out of twenty.
        party = [users[(number * 4 + seat) % len(users)] for seat in range(4)]
        host, party[0] = (gm, player) if number % 20 == 0 else (users[-number], party[0])
        play = Production(host, gm, f"Fight {number}", GAME.id)
        for person, name in zip(party, PARTY, strict=True):
            play.cast(person, name)
        play.add("Admiral Undertow")
        play.add("Bramble Hound", 3)
        play_on(play, 192)
    for number in range(int(1000 * scale) + 3):
        book = drafts.create(Book, users[number % 50], GAME, example(GAME.books, PARTY[number % 4]))
        if number % 5 == 0:
            approval.submit(book)
        enemy = drafts.create(Enemy, users[number % 50], GAME, GAME.npcs.examples()[number % 12], shared=True)

    veteran = drafts.create(Book, player, GAME, fifty_advancements())
    approval.approve(gm, veteran, approval.submit(veteran).number, {})
    horde = Production(gm, gm, "The horde", GAME.id)
    invite = horde.encounter.invite
    combatant = join_with_book(seat_at(player, horde.encounter.id, invite), veteran.id, invite)
    horde.add("Hollow Duellist", 29, side="heroes")
    horde.add("Toll Toad", 35)
    horde.add("Bramble Hound", 32)
    horde.add("Belfry Golem", 3)
    play_on(horde, 1000)
    usual = Encounter.objects.get(title="Fight 0")
    fill_lists(gm, users, usual, veteran)
    return {
        "house": fill_site(gm),
        "gm": sign_in(gm),
        "player": sign_in(player),
        "book": veteran.id,
        "sheet": plain(veteran.parsed),
        "enemy": enemy.id,
        "encounters": {
            "8 combatants": (usual.id, next(iter(usual.ledger.controls(player.pk)))),
            "100 combatants": (horde.encounter.id, combatant),
        },
    }
