"""The limits that Discord puts on what it is sent, as assertions."""

import re


def fits(text, most, least=1):
    assert least <= len(text.strip()) and len(text.encode("utf-16-le")) // 2 <= most, (most, text)


def controls(message):
    return [part for row in message.get("components", []) for part in row.get("components") or [row["component"]]]


def check_control(part):
    if "url" in part:
        assert part["style"] == 5 and "custom_id" not in part and re.fullmatch(r"https?://[!-~]{1,500}", part["url"])
    else:
        fits(part["custom_id"], 100)
    if part["type"] == 2:
        fits(part["label"], 80)
    elif part["type"] == 3:
        entries = part["options"]
        assert 1 <= len({entry["value"] for entry in entries}) == len(entries) <= 25
        assert part["min_values"] <= part["max_values"] <= len(entries)
        assert sum(entry.get("default", False) for entry in entries) <= part["max_values"]
        fits(part["placeholder"], 150)
        for entry in entries:
            for text in (entry["label"], entry["value"], entry.get("description", "none")):
                fits(text, 100)
    else:
        assert part["type"] == 4
        fits(part.get("value", ""), 4_000, 0)


def check_controls(message):
    found = controls(message)
    ids = [part["custom_id"] for part in found if "custom_id" in part]
    assert len(message.get("components", [])) <= 5 and len(set(ids)) == len(ids), ids
    for part in found:
        check_control(part)


def check_message(message):
    fits(message["content"], 2_000)
    assert message["allowed_mentions"]["parse"] == []
    if "username" in message:
        fits(message["username"], 80)
        assert not re.search(r"discord|clyde|^everyone$|^here$", message["username"], re.IGNORECASE)
    for row in message.get("components", []):
        kinds = [part["type"] for part in row["components"]]
        assert row["type"] == 1 and (kinds == [3] or (set(kinds) == {2} and len(kinds) <= 5)), kinds
    check_controls(message)


def check_dialog(dialog):
    fits(dialog["title"], 45)
    fits(dialog["custom_id"], 100)
    assert dialog["components"]
    for label in dialog["components"]:
        fits(label["label"], 45)
        fits(label.get("description", "none"), 100)
    check_controls(dialog)
