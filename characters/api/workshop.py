"""The API for reading a command's words, for ideas, and for trying a sheet. None of it stores anything."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from characters.api.schemas import Body, SheetToCheck
from core.api import documented
from rules.common.board import Board
from rules.limits import Count, Description, Name
from rules.parsing import parse
from rules.registry import game_of
from rules.system import Game
from rules.try_out import MOST_MOVES, Entry, Move, Tally, replay
from rules.workshop import Described, Understood, search_ideas, workshop_of


class Words(Body):
    """`kind` is "enemy" for an enemy's command, which no budget binds."""

    ruleset: Name
    text: Description
    kind: Described = "command"


class IdeaSearch(SheetToCheck):
    q: Name = ""


class IdeaView(Struct):
    """Append `feature` to the sheet's `style.features`. `reason` says why this sheet has no room for it."""

    idea: str
    topic: str
    sentence: str
    reason: str
    feature: Any


class Ideas(Struct):
    ideas: list[IdeaView]


class SheetToTry(SheetToCheck):
    """A move is a step of the sheet's own, aimed at `self`, `friend` or `dummy`, or else the id of a prompt."""

    moves: Annotated[list[Move], Meta(max_length=MOST_MOVES)] = []
    seed: Count = 0


class Tried(Struct):
    """`log` has the fight's start, then an entry for each move. `prompts` are what can be asked for next, by id."""

    log: list[Entry]
    rules: list[Tally]
    board: Board
    prompts: dict[str, str]
    notes: list[str]


def _sheet_in(asked: SheetToCheck) -> tuple[Game, Any]:
    game = game_of(asked.ruleset)
    return game, parse(asked.sheet, (game.books if asked.kind == "book" else game.npcs).type)


@documented("POST", "Read a command from its words", request=Words, response=Understood)
@api_view(["POST"])
def read_command(request: Request) -> Response:
    words = parse(request.data, Words)
    return Response(workshop_of(game_of(words.ruleset)).read(words.text, words.kind))


@documented("POST", "Search the ideas for a style's features", request=IdeaSearch, response=Ideas)
@api_view(["POST"])
def idea_list(request: Request) -> Response:
    asked = parse(request.data, IdeaSearch)
    game, sheet = _sheet_in(asked)
    found = search_ideas(workshop_of(game).ideas(sheet), asked.q)
    return Response(
        Ideas(
            [IdeaView(each.edit.label, each.topic, each.edit.hint, each.edit.reason, each.edit.value) for each in found]
        )
    )


@documented("POST", "Try a sheet on a dummy", request=SheetToTry, response=Tried)
@api_view(["POST"])
def try_sheet(request: Request) -> Response:
    asked = parse(request.data, SheetToTry)
    try_out = replay(*_sheet_in(asked), asked.kind == "enemy", asked.seed, asked.moves)
    prompts = {each.id: f"{each.group} {each.label}" for each in try_out.prompts()}
    return Response(Tried(try_out.log, try_out.tallies(), try_out.board(), prompts, try_out.notes))
