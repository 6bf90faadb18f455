"""A reading in a few words, such as `stat=mag element=fire damaging*2 overcharged`."""

from collections import Counter

from rules.command.editions import V1_4
from rules.command.reader.reading import Context, read_command

ROLLED = ("essential", "damaging", "healing", "hindering")


def read(text, edition=V1_4, **context):
    return read_command(text, Context(edition, **context))


def word_for(each):
    if each.type == "versatile":
        return f"versatile({','.join(words_for(each.properties))})"
    if each.type == "commanding":
        name = each.command.name.replace(" ", "_")
        return f"commanding({','.join(filter(None, (name, *words_for(each.command.properties))))})"
    roll = getattr(each, "roll", None)
    detail = getattr(each, "action", "") or getattr(each, "condition", "") or (roll and f"+{roll}")
    return each.kind + (f":{detail}" if detail else "")


def words_for(properties):
    return [word + f"*{times}" * (times > 1) for word, times in Counter(map(word_for, properties)).items()]


def meaning(words):
    """The order matters only for what takes the High Roll."""
    return sorted(words), next((word for word in words if word.startswith(ROLLED)), None)


def gist(reading):
    command = reading.command
    figures = [f"{name}={value}" for name in ("stat", "element") if (value := getattr(command, name))]
    return [
        *figures,
        *["mastered"] * command.mastered,
        *words_for(command.properties),
        *["unsure"] * bool(reading.unread),
    ]
