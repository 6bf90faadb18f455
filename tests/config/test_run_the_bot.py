"""The bot in the API's manual works as it is printed."""

import re
import subprocess
import sys
from pathlib import Path

from tests.config.crowd import Crowd

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_bot_strikes_and_ends_its_turn_once(crowded_site):
    (bot,) = re.findall(r"```python\n(.*?)```", MANUAL.read_text(), re.DOTALL)
    crowd = Crowd(crowded_site, joined=0, order="sides")
    robot = crowd.players[-1]
    robot.ok("POST", "members/", {"invite": crowd.invite})
    golem = crowd.gm.ok("POST", "combatants/", {"sheet": {"name": "Golem"}, "side": "heroes"})["id"]
    crowd.gm.ok("PUT", f"combatants/{golem}/player/", {"user": robot.ok("GET", "/api/me/")["name"]})
    crowd.gm.step("end_turn", actor=crowd.orc)
    for _ in range(2):
        command = [sys.executable, "-c", bot, f"http://127.0.0.1:{crowded_site.port}", robot.token]
        subprocess.run(command, env={"NO_PROXY": "*"}, check=True, timeout=120)
    own = [(step["do"], step["text"]) for step in crowd.gm.log() if step["actor"] == golem]
    assert own == [("settle", ""), ("strike", ""), ("end_turn", "*Beep.*")]
