"""What a game may offer someone who is making a sheet: reading their words, ideas to start from, and sparring."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from itertools import pairwise
from typing import Any, Literal

from msgspec import Struct

from rules.common.intents import Intent
from rules.common.menu import Option
from rules.common.state import Scene
from rules.forms import Edit, Passage
from rules.limits import NAME_LENGTH
from rules.problems import Problem, Refusal
from rules.reference.search import FILLER, words_of
from rules.system import Game

# Who takes part in a try-out, by id.
SELF, FRIEND, DUMMY = "self", "friend", "dummy"
Described = Literal["command", "provision", "enemy"]


class Understood(Struct):
    """`sentence` says what `command` does. `passages` are the whole text, cut up by what was made of it."""

    command: Any
    unread: Sequence[str]
    sentence: str
    passages: Sequence[Passage]


class Idea(Struct, frozen=True):
    """`edit` adds it to the sheet: its label is the idea, and its hint is what the feature does."""

    id: str
    topic: str
    edit: Edit
    # Other words that someone might search for it by.
    keywords: str = ""


class Sparring(Struct):
    """`sheet` is the one to be tried, less what cannot be played yet. `notes` say what that is."""

    sheet: Any
    friend: Any
    dummy: Any
    notes: list[str]


class Prompt(Struct, frozen=True):
    """Something that the friend or the dummy does on request."""

    id: str
    label: str
    group: str
    steps: tuple[Intent, ...]
    # What has to happen first, and is left out of the log.
    setup: tuple[Intent, ...] = ()


class Workshop(ABC):
    def __init__(self, game: Game) -> None:
        self.game = game

    @abstractmethod
    def read(self, text: str, kind: Described) -> Understood: ...

    @abstractmethod
    def read_enemies(self, text: str) -> list[tuple[Any, list[Problem]]]:
        """The stat blocks in a post, each with what still needs a choice."""

    @abstractmethod
    def ideas(self, sheet: Any) -> Sequence[Idea]:
        """One that the sheet has no room for says so in its edit's reason."""

    @abstractmethod
    def sparring(self, sheet: Any) -> Sparring:
        """It is refused if the sheet cannot be played at all."""

    @abstractmethod
    def prompts(self, scene: Scene[Any]) -> Sequence[Prompt]: ...

    @abstractmethod
    def rules_of(self, sheet: Any) -> dict[Any, str]:
        """Each of the sheet's own rules that can fire, with its sentence."""

    @abstractmethod
    def in_force(self, scene: Scene[Any]) -> list[Any]:
        """Those of the rules that never fire, but hold for a while, and that hold now."""

    @abstractmethod
    def is_worth_trying(self, option: Option) -> bool:
        """False for what only matters between people, such as asking for help."""


def has_workshop(game: Game) -> bool:
    return find_spec(f"rules.{game.family}.workshop") is not None


def workshop_of(game: Game) -> Workshop:
    if not has_workshop(game):
        raise Refusal(f"{game.name} has no commands or styles.", "ruleset")
    workshop: Workshop = import_module(f"rules.{game.family}.workshop").WORKSHOP(game)
    return workshop


def search_ideas(ideas: Sequence[Idea], query: str) -> list[Idea]:
    """Those with the most of the query's words, in any form. Those that have them in their label come first."""
    typed = words_of(re.sub(r"(?i)\bi['’]m\b", "I am", query[:NAME_LENGTH])).split()
    wanted = [stem(word) for word in typed if word not in FILLER]
    if not wanted:
        return list(ideas)

    def score(idea: Idea) -> tuple[int, int]:
        label, rest = words_of(idea.edit.label), words_of(f"{idea.keywords} {idea.topic} {idea.edit.hint}")
        phrases = sum(f" {first} {second}" in label for first, second in pairwise(typed))
        # Keywords in a row are another way to say the label, as "get hit" is for "am hurt".
        phrases += 4 * sum(f" {first} {second}" in words_of(idea.keywords) for first, second in pairwise(typed))
        return sum(f" {word}" in label + rest for word in wanted), phrases + sum(f" {word}" in label for word in wanted)

    scored = sorted(((score(idea), idea) for idea in ideas), key=lambda pair: pair[0], reverse=True)
    return [idea for (found, _), idea in scored if found and found == scored[0][0][0]]


def stem(word: str) -> str:
    """Enough of it to match the start of its other forms: "dodg" for "dodging"."""
    return re.sub(r"(?<=\w{3})(?:ing|ies|(?<!e)ed|es|e|s|y)$", "", word)
