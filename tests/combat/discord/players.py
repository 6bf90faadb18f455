"""People in Discord: they sign interactions as Discord does, press by labels, and hold each answer to its limits."""

import itertools
import json
import time

from allauth.socialaccount.models import SocialAccount
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.test import Client

from tests.accounts.notices.discord import CHANNEL
from tests.accounts.notices.discord_limits import check_dialog, check_message, controls

KEY = Ed25519PrivateKey.generate()
IDS = itertools.count(10**18)


def signed(interaction, key=KEY, age=0):
    """A request's body and headers."""
    body, stamp = json.dumps(interaction).encode(), str(int(time.time()) - age)
    return body, {"X-Signature-Ed25519": key.sign(stamp.encode() + body).hex(), "X-Signature-Timestamp": stamp}


def post_signed(interaction, key=KEY, age=0):
    body, headers = signed(interaction, key, age)
    client = Client(enforce_csrf_checks=True)
    return client.post("/discord/interactions/", body, content_type="application/json", headers=headers)


class Player:
    """`message` is the last that they saw, `dialog` the one that is open, and `sent` their last interaction."""

    def __init__(self, user=None):
        self.uid, self.channel = str(next(IDS)), {"id": CHANNEL, "type": 0}
        self.message, self.dialog, self.sent, self.answers = {}, None, None, []
        if user:
            SocialAccount.objects.create(user=user, provider="discord", uid=self.uid)

    @property
    def text(self):
        return self.message["content"]

    def interaction(self, kind, data):
        place = {"guild_id": "9", "channel_id": self.channel["id"], "channel": self.channel}
        member = {"user": {"id": self.uid, "username": "dot"}}
        pressed = {} if kind == 2 else {"message": {"id": "1"}}
        return (
            {"id": str(next(IDS)), "application_id": "1", "type": kind, "data": data, "member": member}
            | place
            | pressed
        )

    def deliver(self, interaction):
        response = post_signed(interaction)
        assert response.status_code == 200, response.text
        return response.json()

    def send(self, interaction):
        answer, self.sent, self.dialog = self.deliver(interaction), interaction, None
        self.answers.append(answer)
        if answer["type"] == 9:
            assert interaction["type"] != 5
            check_dialog(answer["data"])
            self.dialog = answer["data"]
        else:
            assert answer["type"] == 4 or (answer["type"] == 7 and "message" in interaction)
            check_message(answer["data"])
            self.message = answer["data"]
        return self

    def command(self, name, **arguments):
        options = [{"name": key, "value": value} for key, value in arguments.items()]
        return self.send(self.interaction(2, {"name": name, "options": options}))

    def presses(self):
        """Each label, with the data that pressing it sends."""
        for part in controls(self.message):
            if part["type"] == 3:
                for entry in part["options"]:
                    yield entry["label"], {"custom_id": part["custom_id"], "values": [entry["value"]]}
            elif "custom_id" in part:
                yield part["label"], {"custom_id": part["custom_id"]}

    def find(self, label):
        return next((data for shown, data in self.presses() if shown.startswith(label)), None)

    def press(self, *labels):
        for label in labels:
            assert self.find(label), (label, self.text, [shown for shown, _ in self.presses()])
            self.send(self.interaction(3, self.find(label)))
        return self

    def page_to(self, label):
        for _ in range(20):
            if not self.find(label):
                self.press("Next page")
        return self

    def write(self, *texts):
        """Boxes beyond `texts` are sent as they came."""
        boxes = controls(self.dialog)
        values = [*texts, *(box.get("value", "") for box in boxes[len(texts) :])]
        filled = [
            {"type": 18, "component": {"type": 4, "custom_id": box["custom_id"], "value": value}}
            for box, value in zip(boxes, values, strict=True)
        ]
        return self.send(self.interaction(5, {"custom_id": self.dialog["custom_id"], "components": filled}))

    def link(self):
        return next(part["url"] for part in controls(self.message) if "url" in part)
