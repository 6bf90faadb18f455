"""People who use the site through pages and the API. Every request of theirs is timed, under its route."""

import io
import json
import random
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

from django.contrib import messages
from django.contrib.auth.models import User
from django.contrib.messages.storage.cookie import CookieStorage
from django.http import HttpRequest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from PIL import Image

from tests.benchmarks.arena import sign_in
from tests.benchmarks.prose import new_name
from tests.benchmarks.tour.coverage import route_of
from tests.benchmarks.visitor import CSRF, Visitor, parsed

LIVE = {"HX-Request": "true"}


class Person(Visitor):
    """`note` tells apart requests that share a route. `signed_in` is a user, or None for a visitor."""

    def __init__(self, world, role, signed_in=None):
        super().__init__(world.port, *(sign_in(signed_in) if signed_in else ()))
        self.world, self.role, self.user, self.note = world, role, signed_in, ""
        self.name = signed_in.username if signed_in else ""
        self.link = world.link_for(self.link)

    def doing(self, note):
        """It holds for the next request."""
        self.note = note
        return self

    def send(self, method, path, body=None, headers=None, expect=(200,)):
        note, self.note = self.note, ""
        answer = super().send(method, path, body, headers, expect)
        answer.location = answer.getheader("Location", "")
        # A form that is refused may still redirect.
        assert not (errors := errors_in(answer)), (method, path, errors)
        if (answer.status < 400 or expect == (answer.status,)) and "?next=" not in answer.location:
            self.world.record(method, route_of(urlsplit(path).path), note, self.role, answer)
        return answer

    def api(self, method, path, **data):
        return self.call(method, path, data if method in ("POST", "PUT", "PATCH") else None).data

    def post(self, path, live=False, expect=None, **fields):
        # Without a field that differs, the site takes the same form for a double tap and skips the work.
        fields["once"] = new_name()
        headers, expect = LIVE if live else {}, expect or ((200,) if live else (302,))
        if not any(isinstance(value, io.BytesIO) for value in fields.values()):
            return self.submit(path, fields, expect, headers)
        body = encode_multipart(BOUNDARY, fields | {"csrfmiddlewaretoken": CSRF})
        return self.send("POST", path, body, headers | {"Content-Type": MULTIPART_CONTENT}, expect)

    def form(self, path, holding):
        """The form that has a part like `holding`, a CSS selector."""
        return parsed(self.get(path)).select_one(holding).find_parent("form")

    def keep_session(self, answer):
        if session := cookies_of(answer).get("sessionid"):
            self.headers["Cookie"] = f"sessionid={session}; csrftoken={CSRF}"


def newcomer(world, role="newcomer"):
    return Person(world, role, User.objects.create_user(new_name()))


def cookies_of(answer):
    jar = SimpleCookie()
    for name, value in answer.getheaders():
        if name.lower() == "set-cookie":
            jar.load(value)
    return {name: cookie.value for name, cookie in jar.items()}


def errors_in(answer):
    request = HttpRequest()
    request.COOKIES = cookies_of(answer)
    return [str(message) for message in CookieStorage(request) if message.level == messages.ERROR]


def filled(form):
    """What a browser would send if nothing was touched."""
    fields = {}
    for box in form.select("input[name], textarea[name], select[name]"):
        if box.name == "textarea":
            values = [box.text.removeprefix("\n")]
        elif box.name == "select":
            chosen = box.select("option[selected]") or ([] if box.has_attr("multiple") else box.select("option")[:1])
            values = [option.get("value", option.text) for option in chosen]
        elif box.get("type") in ("checkbox", "radio"):
            values = [box.get("value", "on")] if box.has_attr("checked") else []
        else:
            values = [] if box.get("type") == "file" else [box.get("value", "")]
        fields.setdefault(box["name"], []).extend(values)
    return fields


def as_file(content, name):
    file = io.BytesIO(content if isinstance(content, bytes) else json.dumps(content).encode())
    file.name = name
    return file


def picture():
    """One that the site has not seen before."""
    Image.frombytes("RGB", (30, 40), random.randbytes(3600)).resize((900, 1200)).save(file := io.BytesIO(), "JPEG")
    return file.getvalue()
