"""Turn outside data into typed structs, or refuse it by name."""

from typing import Any

import msgspec

from rules.problems import Refusal


def parse(data: object, kind: Any, path: str = "") -> Any:
    """`path` is where the data sits in the request, for the refusal."""
    try:
        return msgspec.convert(data, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(str(error), path) from error
