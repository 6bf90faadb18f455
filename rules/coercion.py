"""Data as people type it, put into the form that a type expects. What cannot be is refused in a plain sentence."""

import math
import re
from collections.abc import Iterable
from datetime import date
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect as types

from rules.names import capitalised, fold
from rules.problems import Refusal

# A die may be written with its letter, and a large number with commas between its thousands.
WHOLE_NUMBER = re.compile(
    r"(?:1?d\s*(?=\d))?([+-]?(?:\d{1,18}|(?!0)\d{1,3}(?:,\d{3}){1,5}))(?:\.0{1,2})?", re.IGNORECASE
)
# Much of the world writes a comma before the fraction.
FRACTION = re.compile(r"[+-]?(?:\d{1,18}[.,]?|\d{0,18}[.,]\d{1,18})")
FLAGS = {"true": True, "yes": True, "on": True, "1": True, "false": False, "no": False, "off": False, "0": False}
LISTS = (types.ListType, types.VarTupleType, types.SetType, types.FrozenSetType)


def join(path: str, *steps: object) -> str:
    return ".".join(str(step) for step in (path, *steps) if step != "")


@cache
def type_of(kind: Any) -> types.Type:
    return types.type_info(kind)


def coerce(data: Any, kind: types.Type, path: str) -> Any:
    if isinstance(kind, types.Metadata):
        return coerce(data, kind.type, path)
    if isinstance(kind, types.UnionType):
        return coerce_union(data, kind, path)
    if isinstance(kind, types.StructType):
        return coerce_struct(data, [kind], path)
    if isinstance(kind, types.LiteralType):
        return pick(data, kind.values, path)
    if isinstance(kind, types.StrType):
        return coerce_text(data, kind, path)
    if isinstance(kind, types.IntType):
        return coerce_number(data, kind, path)
    if isinstance(kind, types.FloatType):
        return coerce_fraction(data, kind, path)
    if isinstance(kind, types.DateType):
        return coerce_date(data, path)
    if isinstance(kind, types.BoolType):
        flag = FLAGS.get(data.strip().lower()) if isinstance(data, str) else data
        if flag not in (True, False):
            raise mismatch("true or false", data, path)
        return bool(flag)
    if isinstance(kind, LISTS):
        if not isinstance(data, list | tuple):
            raise mismatch("a list", data, path)
        limit_length(len(data), kind, "entries", path)
        return [coerce(item, kind.item_type, join(path, index)) for index, item in enumerate(data)]
    if isinstance(kind, types.DictType):
        if not isinstance(data, dict):
            raise mismatch("a set of named values", data, path)
        limit_length(len(data), kind, "entries", path)
        return {
            coerce(key, kind.key_type, path): coerce(item, kind.value_type, join(path, key))
            for key, item in data.items()
        }
    return data


def coerce_union(data: Any, kind: types.UnionType, path: str) -> Any:
    if kind.includes_none and is_blank(data):
        takes_text = any(isinstance(member, types.StrType) for member in kind.types)
        return data if takes_text else None
    members = [member for member in kind.types if not isinstance(member, types.NoneType)]
    structs = [member for member in members if isinstance(member, types.StructType)]
    if structs and (isinstance(data, dict) or len(structs) == len(members)):
        return coerce_struct(data, structs, path)
    refusals = []
    for member in sorted(members, key=lambda each: unlike(data, each)):
        try:
            return coerce(data, member, path)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def unlike(data: object, kind: types.Type) -> tuple[bool, bool]:
    """The member of the data's own shape goes first, as its refusal names the cause. Text would take a number too."""
    return (
        isinstance(kind, LISTS) != isinstance(data, list | tuple),
        isinstance(kind, types.StrType) != isinstance(data, str),
    )


def coerce_struct(data: Any, kinds: list[types.StructType], path: str) -> Any:
    if isinstance(data, msgspec.Struct) or kinds[0].array_like:
        return data
    if not isinstance(data, dict):
        raise mismatch("a set of named fields", data, path)
    kind, coerced = kinds[0], {}
    tag_field = kind.tag_field
    if tag_field:
        tags = {each.tag: each for each in kinds}
        given = [value for key, value in data.items() if fold(str(key)) == fold(tag_field)]
        if given or len(kinds) > 1:
            coerced[tag_field] = pick(given[0] if given else None, tags, join(path, tag_field))
            kind = tags[coerced[tag_field]]
    fields = {fold(name): field for field in kind.fields for name in (field.name, field.encode_name)}
    seen = set()
    for key, value in data.items():
        folded = fold(str(key))
        field = fields.get(folded)
        if field is None and folded != fold(tag_field or "-"):
            if not kind.forbid_unknown_fields:
                continue
            known = listed(each.encode_name for each in kind.fields)
            advice = f"The fields here are {known}." if known else "Leave it out."
            raise Refusal(f"There is no field {shown(key)}. {advice}", join(path, str(key)[:40]))
        name = field.encode_name if field else str(tag_field)
        if name in seen:
            raise Refusal(f"The field “{name}” is given twice, in two spellings. Keep one.", join(path, name))
        seen.add(name)
        if field and (field.required or not stands_for_default(value, field.type)):
            coerced[name] = coerce(value, field.type, join(path, name))
    for field in kind.fields:
        if field.required and field.encode_name not in coerced:
            raise Refusal(f"The field “{field.encode_name}” is missing. Add it.", join(path, field.encode_name))
    return coerced


def stands_for_default(value: object, kind: types.Type) -> bool:
    """A null where the type has no use for one is a field left out."""
    return value is None and not (isinstance(kind, types.UnionType) and kind.includes_none)


def is_blank(data: object) -> bool:
    return data is None or (isinstance(data, str) and not data.strip())


def pick(data: Any, values: Iterable[Any], path: str) -> Any:
    values = list(values)
    if isinstance(data, str | int) and not isinstance(data, bool):
        if data in values:
            return data
        for value in values:
            if (whole(data) == value) if isinstance(value, int) else (isinstance(data, str) and same(data, value)):
                return value
    cause = "A choice is needed here." if is_blank(data) else f"{capitalised(shown(data))} is not a choice here."
    raise Refusal(f"{cause} Choose from {listed(values)}.", path)


def same(typed: str, value: object) -> bool:
    return fold(typed) == fold(str(value)) and (bool(fold(typed)) or not typed.strip())


def coerce_text(data: Any, kind: types.StrType, path: str) -> str:
    if type(data) is int and whole(data) is not None:
        data = str(data)
    if not isinstance(data, str):
        raise mismatch("text", data, path)
    text: str = data.strip() if kind.max_length is not None and len(data) > kind.max_length else data
    limit_length(len(text), kind, "characters", path)
    return text


def whole(data: object) -> int | None:
    if isinstance(data, str):
        found = WHOLE_NUMBER.fullmatch(data.strip().replace("−", "-"))
        return int(found[1].replace(",", "")) if found else None
    if isinstance(data, bool) or not isinstance(data, int | float) or not abs(data) < 2**63:
        return None
    return int(data) if data == math.floor(data) else None


def coerce_number(data: Any, kind: types.IntType, path: str) -> int:
    low = kind.ge if kind.gt is None else kind.gt + 1
    high = kind.le if kind.lt is None else kind.lt - 1
    number = whole(data)
    if number is None or (low is not None and number < low) or (high is not None and number > high):
        raise mismatch(f"a whole number{bounds(low, high)}", data, path)
    return number


def fraction(data: object) -> float | None:
    # "1,000" is a thousand, but "0,125" has no thousands.
    if isinstance(data, str) and whole(data) is None:
        text = data.strip().replace("−", "-")
        return float(text.replace(",", ".")) if FRACTION.fullmatch(text) else None
    return data if isinstance(data, float) else whole(data)


def coerce_fraction(data: Any, kind: types.FloatType, path: str) -> float:
    number = fraction(data)
    if number is None or (kind.ge is not None and not number >= kind.ge) or (kind.le is not None and number > kind.le):
        raise mismatch(f"a number{bounds(kind.ge, kind.le)}", data, path)
    return number


def bounds(low: float | None, high: float | None) -> str:
    return ("" if low is None else f" from {low:,}") + ("" if high is None else f" up to {high:,}")


def coerce_date(data: Any, path: str) -> date:
    try:
        return date.fromisoformat(str(data).strip())
    except ValueError:
        raise mismatch("a date, written as year-month-day", data, path) from None


def limit_length(length: int, kind: Any, unit: str, path: str) -> None:
    if kind.max_length is not None and length > kind.max_length:
        raise Refusal(f"{subject(path)} has {length:,} {unit}, and the limit is {kind.max_length:,}. Shorten it.", path)
    if kind.min_length is not None and length < kind.min_length:
        raise Refusal(f"{subject(path)} has {length:,} {unit}, and needs at least {kind.min_length:,}.", path)


def mismatch(wanted: str, data: object, path: str) -> Refusal:
    return Refusal(f"{subject(path)} must be {wanted}, not {shown(data)}.", path)


def subject(path: str) -> str:
    *_, last = ["", *(step for step in path.split(".") if not step.isdigit())]
    if not last:
        return "This"
    return f"Each entry of “{last[:40]}”" if path.rpartition(".")[2].isdigit() else f"“{last[:40]}”"


def shown(data: object) -> str:
    if is_blank(data):
        return "a blank"
    if isinstance(data, str):
        return f"“{data[:40]}{'…' * (len(data) > 40)}”"
    if isinstance(data, bool):
        return str(data).lower()
    if isinstance(data, int | float):
        return str(data) if isinstance(data, float) or abs(data) < 2**63 else "a number that large"
    return "a set of fields" if isinstance(data, dict) else "a list"


def listed(values: Iterable[object]) -> str:
    return ", ".join(str(value) for value in values if value != "")
