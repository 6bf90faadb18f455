"""Schemathesis against our own schema, on a stocked site. `FUZZ=200 pytest …` tries that many cases a route."""

import os
import random

import pytest
import schemathesis
from django.contrib.auth.models import User
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from accounts.tokens import make_token
from characters.models import Book, Enemy
from combat.models import Encounter
from rules.registry import games
from tests.logs.addresses import ids, ids_for, ids_in
from tests.logs.stock import Caller
from tests.logs.thawing import stocked_site  # noqa: F401

EXAMPLES = int(os.environ.get("FUZZ", 6))
# Schemathesis takes most of a minute to turn the schemas inside out, so a short run makes do with `spoiled`.
MODES = list(GenerationMode) if "FUZZ" in os.environ else [GenerationMode.POSITIVE]
WRONG = [None, True, -1, 0, 1, 999_999, 2**70, 1e308, "", "seven", "٣", "火" * 20_000, "\0", [], [[]], {}, {"type": []}]
CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
# Fields of a body or a query -> the kind of id that they hold.
HOLDS = {
    **dict.fromkeys(["actor", "actors", "targets", "to", "combatant"], "combatant"),
    **dict.fromkeys(["seq", "since", "after"], "seq"),
    **dict.fromkeys(["user", "view"], "name"),
    **{name: name for name in ("ruleset", "invite", "book", "enemy", "as", "show")},
    "post": "post_id",
    "revision": "number",
}


@pytest.fixture
def schema(stocked_site, settings):  # noqa: F811
    """As Django's own test client does, keep the test's transaction open from request to request."""
    settings.ALLOWED_HOSTS = ["localhost"]
    signals = (request_started, request_finished)
    for signal in signals:
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/schema/", WSGIHandler())
    for signal in signals:
        signal.connect(close_old_connections)


def made_real(data, known, chance, name=""):
    """Most made-up ids become real ones, so that a request gets as far as the rules."""
    if isinstance(data, dict):
        return {key: made_real(value, known, chance, key) for key, value in data.items()}
    if isinstance(data, list):
        return [made_real(value, known, chance, name) for value in data]
    real = known.get(HOLDS.get(name))
    return chance.choice(real) if real and type(data) in (str, int) and chance.random() < 0.9 else data


def spoiled(data, chance):
    """With one value, at any depth, made wrong."""
    if not (data and isinstance(data, dict | list)) or chance.random() < 0.1:
        return chance.choice(WRONG)
    data, place = data.copy(), chance.choice(list(data) if isinstance(data, dict) else range(len(data)))
    data[place] = spoiled(data[place], chance)
    return data


def fuzz(operation, mode, tokens, everywhere, statuses):
    places = ids_for(operation.path)

    @settings(max_examples=EXAMPLES, suppress_health_check=list(HealthCheck), phases=[Phase.generate])
    @given(case=operation.as_strategy(generation_mode=mode), seed=st.integers(0, 2**16))
    def run(case, seed):
        chance = random.Random(f"{operation.label} {seed}")
        known = everywhere | chance.choice(places)
        case.path_parameters = {
            name: chance.choice(known.get(name) or [value]) for name, value in (case.path_parameters or {}).items()
        }
        case.query, case.body = (made_real(part, known, chance) for part in (case.query, case.body))
        if isinstance(case.body, dict) and chance.random() < 0.3:
            case.body = spoiled(case.body, chance)
        for token in tokens:
            with transaction.atomic():
                answer = case.call(headers={"Authorization": f"Token {token}", "Accept-Encoding": "identity"})
                transaction.set_rollback(True)
            statuses.add(answer.status_code)
            case.validate_response(answer, checks=CHECKS)

    run()


@pytest.mark.parametrize("mode", MODES)
def test_no_request_breaks_the_site_and_every_answer_fits_the_schema(schema, mode):
    tokens = [make_token(User.objects.get(username=f"demo-{role}")) for role in ("gm", "player", "moderator")]
    everywhere = {
        "ruleset": list(games()),
        "book": ids(Book.objects),
        "enemy": ids(Enemy.objects),
        "as": ["json", "bbcode", "markdown", "html"],
        "show": ["draft", "1"],
    }
    operations = [result.ok() for result in schema.get_all_operations()]
    faults, reached = [], 0
    for operation in operations:
        statuses = set()
        try:
            fuzz(operation, mode, tokens, everywhere, statuses)
        except Unsatisfiable:
            assert mode == GenerationMode.NEGATIVE  # it takes nothing that could be wrong
        except BaseExceptionGroup as group:
            faults.append(f"{operation.label}: {group.exceptions[0]}"[:1500])
        reached += not statuses <= {401, 403, 404}
    assert not faults, "\n\n".join(faults)
    assert reached > len(operations) / 2


def test_no_slip_in_a_good_sheet_or_step_breaks_a_fight(stocked_site, client_for, monkeypatch):  # noqa: F811
    """Generated requests seldom get past the rules' first check. These are one slip away from a legal one."""
    gm, chance = Caller("gm"), random.Random(0)
    monkeypatch.setattr("secrets.randbelow", chance.randrange)
    for encounter in Encounter.objects.filter(archived=False).order_by("id"):
        path, starts = f"encounters/{encounter.id}/", gm("get", f"rulesets/{encounter.ruleset}/sheets/")
        books, enemies = starts["books"], starts["enemies"]
        for step in ({"do": "end_fight"}, {"do": "configure", "settings": {"order": "free"}}, {"do": "start_fight"}):
            gm.api.post(f"/api/{path}steps/", step)
        for _ in range(3 * EXAMPLES):
            book = {"ruleset": encounter.ruleset, "sheet": spoiled(chance.choice(books), chance)}
            if id := gm.api.post("/api/books/", book).json().get("id"):
                gm("get", f"books/{id}/")
                gm.api.post(f"/api/books/{id}/submit/")
            gm.api.post(f"/api/{path}combatants/", {"sheet": spoiled(chance.choice(enemies or books), chance)})
            known = ids_in(encounter)
            actor = chance.choice([*(one["id"] for one in gm("get", path)["combatants"]), ""])
            offers = gm("get", f"{path}options/?actor={actor}")["results"]
            for offer in chance.sample(offers, min(4, len(offers))):
                step, names = offer["step"], [field["name"] for field in offer["fields"]] or ["dice"]
                if step["do"] != "leave":
                    mistyped = step | {chance.choice(names): chance.choice(WRONG)}
                    slip = chance.choice([step, mistyped, spoiled(step, chance), made_real(step, known, chance)])
                    assert gm.api.post(f"/api/{path}steps/", slip).status_code in (201, 400)
        for part in ("steps/", "recap/", "status/", "export/?as=json&secrets=true"):
            gm("get", path + part)
        assert client_for(gm.user).get(encounter.get_absolute_url()).status_code == 200
