"""The Command System's help for making a sheet."""

from collections.abc import Sequence
from typing import Any

from rules.command.books.book import Book
from rules.command.books.forum_posts.stat_block import read_stat_blocks
from rules.command.books.sheets import CommandBooks
from rules.command.descriptions import describe_command
from rules.command.fight.intents import AskCover, Invoke
from rules.command.fighter import Npc
from rules.command.reader.reading import Context, read_command
from rules.command.workshop import ideas, sparring
from rules.common.menu import Option
from rules.common.state import Scene
from rules.problems import Problem
from rules.system import Game
from rules.workshop import Described, Idea, Prompt, Sparring, Understood, Workshop


class CommandWorkshop(Workshop):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        assert isinstance(game.books, CommandBooks)
        self.edition = game.books.edition

    def read(self, text: str, kind: Described) -> Understood:
        context = Context(self.edition, "provision" if kind == "provision" else "command", bound=kind != "enemy")
        reading = read_command(text, context)
        sentence = describe_command(reading.command, self.edition)
        return Understood(reading.command, reading.unread, sentence, reading.passages)

    def read_enemies(self, text: str) -> list[tuple[Npc, list[Problem]]]:
        return read_stat_blocks(text, self.edition)

    def ideas(self, sheet: Book | Npc) -> Sequence[Idea]:
        return ideas.ideas_for(sheet, self.edition)

    def sparring(self, sheet: Book | Npc) -> Sparring:
        sheets = self.game.books if isinstance(sheet, Book) else self.game.npcs
        return sparring.sparring_for(sheet, sheets.check(sheet).errors, self.edition)

    def prompts(self, scene: Scene[Any]) -> Sequence[Prompt]:
        return list(sparring.prompts(scene, self.game))

    def rules_of(self, sheet: Book | Npc) -> dict[Any, str]:
        return sparring.rules_of(sheet, self.edition)

    def in_force(self, scene: Scene[Any]) -> list[Any]:
        return sparring.auras_in_force(scene, self.edition)

    def is_worth_trying(self, option: Option) -> bool:
        return not isinstance(option.intent, AskCover | Invoke)


WORKSHOP = CommandWorkshop
