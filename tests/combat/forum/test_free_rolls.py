import pytest

from tests.combat.forum.cast import AWKWARD
from tests.combat.tables import soup_of, text_of
from tests.factories import UserFactory


@pytest.fixture
def alder(db):
    return UserFactory(username="alder")


@pytest.fixture
def roll(api_for, alder):
    api = api_for(alder)
    return lambda notation, label="", **options: api.post(
        "/api/rolls/", {"notation": notation, "label": label}, **options
    )


@pytest.mark.parametrize(
    ("typed", "read", "bonus"), [("2d8kh1+2", "2d8kh1+2", 2), ("d20 + 6", "1d20+6", 6), ("3D6", "3d6", 0)]
)
def test_a_roll_adds_up_the_dice_that_it_keeps(roll, typed, read, bonus):
    made = roll(typed).json()["roll"]
    assert made["notation"] == read
    assert made["total"] == bonus + sum(value for _, value, used, _ in made["dice"] if used)


def test_a_double_click_rolls_once(client_for, alder):
    browser = client_for(alder)
    for nonce in ("a", "a", "b"):
        browser.post("/rolls/", {"notation": "d20", "label": "Climb", "nonce": nonce})
    lines = soup_of(browser.get("/rolls/").text).select(".free-roll p")
    assert sum(text_of(line).endswith("for Climb") for line in lines) == 2


def test_a_repeated_key_gives_the_first_roll(roll):
    assert roll("9d1000", HTTP_IDEMPOTENCY_KEY="k").json() == roll("9d1000", HTTP_IDEMPOTENCY_KEY="k").json()


def test_fishing_shows_to_anyone_with_the_link(roll, client):
    ids = [roll("d20", f"try {number}").json()["id"] for number in range(1, 8)]
    checked = client.get(f"/api/rolls/{ids[4]}/").json()
    assert [each["label"] for each in checked["before"] + checked["after"]] == [
        "try 2",
        "try 3",
        "try 4",
        "try 6",
        "try 7",
    ]
    page = client.get(f"/rolls/{ids[4]}/").text
    assert "try 4" in page and ids[3] not in page


def test_a_roll_cannot_be_discarded(roll, api_for, alder):
    assert api_for(alder).delete(f"/api/rolls/{roll('d6').json()['id']}/").status_code == 405


@pytest.mark.parametrize(
    ("typed", "cause"), [("2d8k1", "kh or kl"), ("101d6", "at most 100 dice"), ("20", "at least one die")]
)
def test_a_bad_roll_says_why_and_keeps_the_form(client_for, alder, typed, cause):
    answer = client_for(alder).post("/rolls/", {"notation": typed, "label": "Climb"})
    assert answer.status_code == 400 and cause in answer.text
    assert f'value="{typed}"' in answer.text and 'value="Climb"' in answer.text and "No rolls yet" in answer.text


def test_older_rolls_are_a_page_away(roll, api_for, alder):
    for _ in range(21):
        roll("d6")
    first = api_for(alder).get("/api/rolls/").json()
    second = api_for(alder).get("/api/rolls/", {"before": first["older"]}).json()
    assert (len(first["results"]), len(second["results"]), second["older"]) == (20, 1, None)


def test_a_label_stays_text(roll, client):
    made = roll("d6", AWKWARD).json()
    assert "［/b］@\u200beveryone" in made["block"]
    assert "everyone<script>" not in client.get(f"/rolls/{made['id']}/").text
