"""The API for the bestiary."""

from msgspec import Struct
from rest_framework.decorators import api_view
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.current_user import caller
from characters import bestiary, book_import, drafts
from characters.api import schemas
from characters.api.shared import replace_sheet
from characters.models import Enemy
from characters.portraits import portrait_url
from core.api import documented
from core.api.paging import PAGED, Listing, listing
from core.site import current_site
from rules.parsing import parse
from rules.problems import Problem, Refusal
from rules.registry import game_of

FILTERS = {"shelf": "`own` (the default), `shared` or `shipped`.", "ruleset": "A ruleset.", "q": "Part of a name."}


class ImportedEnemy(Struct):
    enemy: schemas.EnemyView
    loose_ends: list[Problem]


class ImportedEnemies(Struct):
    enemies: list[ImportedEnemy]


def _view(request: Request, row: Enemy | bestiary.Beast) -> schemas.EnemyView:
    [one] = bestiary.as_beasts([row], caller(request))
    picture = portrait_url(one.portrait)
    return schemas.EnemyView(one.id, one.ruleset, one.name, one.source, one.shared, one.summary, picture, one.sheet)


@documented("GET", "List enemies", response=Listing[schemas.EnemyView], query=FILTERS | PAGED)
@documented("POST", "Save an enemy", request=schemas.in_any_ruleset(Enemy), response=schemas.EnemyView, status=201)
@api_view(["GET", "POST"])
def enemy_list(request: Request) -> Response:
    if request.method == "POST":
        new = parse(request.data, schemas.NewSheet)
        game = game_of(new.ruleset)
        enemy = drafts.create(Enemy, caller(request), game, parse(new.sheet, game.npcs.type))
        return Response(_view(request, enemy), status=201)
    source, ruleset = request.GET.get("shelf") or "own", request.GET.get("ruleset", "")
    if source not in bestiary.SHELVES:
        raise Refusal(f"The shelf must be one of {', '.join(bestiary.SHELVES)}.", "shelf")
    rows = bestiary.shelf(caller(request), source, ruleset and game_of(ruleset).id, request.GET.get("q", ""))
    return Response(listing(request, rows, lambda row: _view(request, row)))


@documented("GET", "Read an enemy", response=schemas.EnemyView)
@documented("PUT", "Change an enemy", request=schemas.ChangedSheet, response=schemas.EnemyView)
@documented("DELETE", "Delete an enemy", status=204)
@api_view(["GET", "PUT", "DELETE"])
def enemy_detail(request: Request, enemy_id: str) -> Response:
    if request.method not in ("PUT", "DELETE"):
        return Response(_view(request, bestiary.visible_enemy(caller(request), enemy_id)))
    enemy = bestiary.own_enemy(caller(request), enemy_id)
    if request.method == "DELETE":
        enemy.delete()
        return Response(status=204)
    replace_sheet(request, enemy)
    return Response(_view(request, enemy))


@documented("POST", "Copy an enemy into your bestiary", response=schemas.EnemyView, status=201)
@api_view(["POST"])
def clone_enemy(request: Request, enemy_id: str) -> Response:
    user = caller(request)
    return Response(_view(request, bestiary.clone(user, bestiary.visible_enemy(user, enemy_id))), status=201)


@documented("POST", "Share an enemy with the site, or stop", request=schemas.Sharing, status=204)
@api_view(["POST"])
def share_enemy(request: Request, enemy_id: str) -> Response:
    bestiary.share(caller(request), enemy_id, shared=parse(request.data, schemas.Sharing).shared)
    return Response(status=204)


@documented(
    "POST", "Import enemies from their stat blocks", request=schemas.Pasted, response=ImportedEnemies, status=201
)
@api_view(["POST"])
def import_enemies(request: Request) -> Response:
    pasted = parse(request.data, schemas.Pasted)
    enemies = book_import.import_enemies(caller(request), pasted.text, pasted.ruleset or current_site().default_ruleset)
    rows = [ImportedEnemy(_view(request, enemy), drafts.loose_ends(enemy)) for enemy in enemies]
    return Response(ImportedEnemies(rows), status=201)


@documented("DELETE", "Clear the list of what an enemy's import left open", status=204)
@api_view(["DELETE"])
def tie_loose_ends(request: Request, enemy_id: str) -> Response:
    drafts.tie_loose_ends(bestiary.own_enemy(caller(request), enemy_id))
    return Response(status=204)
