"""The validator and the splitter alone: no request is made."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.notices.discord import CONTENT_LENGTH, length_of, parse_address, split
from rules.problems import Refusal


@pytest.mark.parametrize(
    ("typed", "thread"),
    [
        ("https://discord.com/api/webhooks/12/a-B_c", ""),
        (" HTTPS://Canary.Discord.com/api/v10/webhooks/12/a-B_c/\n", ""),
        ("https://discordapp.com/api/webhooks/12/a-B_c?wait=true&thread_id=34", "34"),
    ],
)
def test_discords_own_addresses_are_accepted(typed, thread):
    assert parse_address(typed) == ("12", "a-B_c", thread)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "http://discord.com/api/webhooks/12/token9",
        "https://example.org/api/webhooks/12/token9",
        "https://discord.com.example.org/api/webhooks/12/token9",
        "https://discord.com@example.org/api/webhooks/12/token9",
        "https://example.org/https://discord.com/api/webhooks/12/token9",
        "https://discord.com:8443/api/webhooks/12/token9",
        "https://discord.com/api/webhooks/12/token9/../../users",
        "https://discord.com/api/webhooks/１２/token9",
        "https://discord.com/api/webhooks/12/token9?thread_id=general",
        "https://discord.com/channels/12/34",
    ],
)
def test_any_other_is_refused_and_not_quoted(typed):
    with pytest.raises(Refusal) as refusal:
        parse_address(typed)
    assert "token9" not in str(refusal.value)


@given(st.lists(st.tuples(st.sampled_from(["a", "🐉", "\\*", "\\🐉", "\n"]), st.integers(1, 2_500)), max_size=5))
def test_long_text_is_split_to_fit_with_nothing_lost(runs):
    text = "".join(piece * times for piece, times in runs)
    pieces = list(split(text))
    assert all(0 < length_of(piece) <= CONTENT_LENGTH and not piece.endswith("\\") for piece in pieces)
    assert "".join(pieces).replace("\n", "") == text.replace("\n", "")
