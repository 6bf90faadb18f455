"""`python touring.py ADDRESS` walks through a running demo for `.ci/run`, with only Turnpost's dependencies."""

import re
import sys
import time

import requests


def tour(home):
    browser, seen = requests.Session(), set()
    browser.trust_env = False

    def visit(path, method="GET", **options):
        token = {"X-CSRFToken": browser.cookies.get("csrftoken", "")}
        answer = browser.request(method, home + path, headers=token, timeout=120, **options)
        answer.raise_for_status()
        assets = set(re.findall(r'"(/static/[^"]+)"', answer.text)) - seen
        seen.update(assets)
        for asset in assets:
            visit(asset)
        return answer

    for path in ("/accounts/login/", "/accounts/signup/", "/rules/", "/api/schema/"):
        visit(path)
    fights = re.findall(r'href="(/e/[\w-]+/)', visit("/demo/sign-in/", "POST", data={"role": "gm"}).text)
    for fight in set(fights):
        for page in ("", "recap/", "export/"):
            visit(fight + page)
    api = "/api/encounters/" + fights[0].removeprefix("/e/")
    visit(api + "steps/", "POST", json={"do": "post", "text": "**Onward**"})
    card = visit(api + "cards/", "POST", json={}).json()["id"]
    assert visit(f"/card/{card}.png").content.startswith(b"\x89PNG")
    rehearsal = visit(api + "rehearsals/", "POST", json={"fights": 25}).json()["id"]
    give_up = time.monotonic() + 300
    while (status := visit(f"{api}rehearsals/{rehearsal}/").json()["status"]) != "done":
        assert time.monotonic() < give_up, f"The rehearsal is still {status}."
        time.sleep(1)


if __name__ == "__main__":
    tour(sys.argv[1])
