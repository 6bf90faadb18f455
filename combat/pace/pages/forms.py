"""What these pages share in reading their forms."""

from typing import Any

import msgspec
from django.http import QueryDict

from combat.ledger import Seq
from rules.parsing import parse
from rules.problems import Refusal


def read_carried(value: str) -> dict[str, Any]:
    """A step or an order that the page wrote into one of its own controls."""
    try:
        return msgspec.json.decode(value, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("Choose what to do from the menus.") from None


def read_since(typed: QueryDict) -> int | None:
    since: int | None = parse(typed.get("since") or None, Seq | None, "since")
    return since
