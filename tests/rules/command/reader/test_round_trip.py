"""The sentences that the site writes for a command read back to that command."""

from hypothesis import assume, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules.command import commands as c
from rules.command.behaviour import LOW_ACTIONS, behaviour_of, behaviours_of
from rules.command.descriptions import describe_command, list_properties
from rules.command.editions import EDITIONS
from rules.command.prices import modes
from rules.command.styles.starters import STYLISH_RULES
from rules.command.terms import ROLL_KINDS, STATS
from tests.rules.command.reader.shorthand import read
from tests.rules.command.reader.vocabulary import HOUSE, STYLE


def effects(kind, conditions):
    return st.builds(kind, st.sampled_from(conditions)) | st.builds(kind, roll=st.sampled_from(ROLL_KINDS))


@st.composite
def lists(draw, edition, outer):
    once = [
        st.builds(c.Essential, st.sampled_from(list(edition.actions)), st.booleans()),
        *map(st.just, (c.Lingering(), c.Resonant(), c.Quickening(), c.Overcharged(), c.Overcharged())),
        *[st.just(c.Damaging())] * 4,
        *[st.just(c.Healing())] * 3,
        *[effects(c.Hindering, [*edition.conditions.negative, "Soaked"])] * 2,
        *[effects(c.Empowering, [*edition.conditions.positive, "Slow Dance"])] * 2,
        *(st.just(c.Homebrew(each.name)) for each in edition.homebrew.values()),
        st.builds(c.Stylish, st.lists(st.sampled_from(list(STYLISH_RULES.values())), max_size=2).map(tuple)),
        *([st.builds(c.Commanding, commands(edition, outer=False))] if outer else []),
    ]
    places = draw(st.lists(st.integers(0, len(once) - 1), min_size=1, max_size=6, unique=True))
    properties = [draw(once[place]) for place in places]
    given = [each for each in properties if each.type in ("hindering", "empowering")]
    assume(len(set(given)) == len(given))
    # The Low Roll is a choice only for an action that would have taken the High.
    plain = [replace(each, low=False) if each.type == "essential" else each for each in properties]
    behaviour = behaviour_of(plain, edition)
    return tuple(properties if behaviour.action_die == "HR" and behaviour.action not in LOW_ACTIONS else plain)


@st.composite
def commands(draw, edition, outer=True):
    properties = draw(lists(edition, outer))
    if outer and draw(st.integers(0, 3)) == 0:
        properties += (c.Versatile(draw(lists(edition, outer=False))),)
    command = c.Command("" if outer else draw(st.sampled_from(["Pounce", "Fire Strike", "wolf's bite"])))
    behaviours = behaviours_of(command := replace(command, properties=properties), edition)
    return replace(
        command,
        stat=draw(st.sampled_from(STATS)) if any(each.rolls for each in behaviours) else None,
        element=draw(st.sampled_from([None, *edition.elements])) if any(each.damage for each in behaviours) else None,
    )


CASES = st.sampled_from([*EDITIONS, HOUSE]).flatmap(lambda edition: st.tuples(st.just(edition), commands(edition)))


def read_back(text, edition):
    return read(text, edition, bound=False, style=STYLE)


@settings(max_examples=100)
@given(CASES)
def test_a_books_entry_reads_back_to_the_very_same_command(case):
    edition, command = case
    text = f"{describe_command(command, edition, STYLE)} Properties: {list_properties(command.properties)}."
    reading = read_back(text, edition)
    assert (reading.command, reading.unread) == (command, ())


def does(command, edition):
    """All that its sentence tells: not its order, nor a property that changes nothing, such as Resonant."""
    told = []
    for properties in modes(command):
        each = behaviour_of(properties, edition)
        reach = min(each.overcharged, each.attacks + each.helps)
        grants = [(one.name, does(one, edition)) for one in each.grants]
        told.append(replace(each, types=None, overcharged=reach, grants=grants, hinders=set(each.hinders)))
    return command.stat, command.element, told


@settings(max_examples=100)
@given(CASES)
def test_the_sentence_alone_reads_back_to_a_command_that_does_the_same(case):
    edition, command = case
    text = describe_command(command, edition, STYLE)
    assume("does nothing yet" not in text)
    assert does(read_back(text, edition).command, edition) == does(command, edition)


WORDS = "HR|LR|4+|or|if|Slow|Versatile|Commanding|Stylish|Guard|damage|CP|99|x|gain|Pounce|while it lasts|İ|²"


@settings(max_examples=150)
@given(st.lists(st.sampled_from([*"()[]:;,.|+-\n      ", *WORDS.split("|")]), max_size=30))
def test_any_text_is_read_and_all_of_it_is_shown(pieces):
    text = "".join(pieces)
    reading = read(text)
    assert "".join(each.text for each in reading.passages) == text
    assert reading.command.properties or reading.unread
