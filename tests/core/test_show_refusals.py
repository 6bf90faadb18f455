"""The one way in which pages show a refusal."""

import pytest
from bs4 import BeautifulSoup
from django import forms
from django.contrib.auth.models import AnonymousUser
from django.contrib.messages.storage.cookie import CookieStorage
from django.shortcuts import redirect

from core.refusals import Private, RefusalPages, form_for, render_form, show_refusal
from rules.problems import Forbidden, Problem, Refusal
from tests.factories import UserFactory

TEMPLATES = ["core/fields.html", "core/form_errors.html"]
TYPED = {"title": "Ambush </textarea>", "side": "foes", "version": "3"}


class TitleForm(forms.Form):
    title = forms.CharField(help_text="A few words.")
    side = forms.ChoiceField(choices=[("party", "Party"), ("foes", "Foes")], widget=forms.RadioSelect)
    version = forms.IntegerField(widget=forms.HiddenInput)


def rename(request, template, refusal=None, kind=TitleForm):
    form = form_for(request, kind)
    if form.is_valid():
        with show_refusal(request, form):
            if refusal:
                raise refusal
            return redirect("/done/")
    return render_form(request, template, form, {"ruleset": "command-1.4"})


def parsed(response):
    return BeautifulSoup(response.content, "html.parser")


def alerts(response):
    return [" ".join(alert.text.split()) for alert in parsed(response).select("[role=alert]")]


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_form_that_nothing_refuses(rf, template):
    blank = rename(rf.get("/"), template)
    assert (blank.status_code, alerts(blank)) == (200, [])
    assert rename(rf.post("/", TYPED), template).url == "/done/"


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("path", ["", "title", "side", "version", "commands.0.stat"])
def test_a_refusal_is_shown_once_with_its_rule_wherever_it_points(rf, template, path):
    page = rename(rf.post("/", TYPED), template, Refusal("<b>100%</b> is too much.", path, "dodge"))
    assert (page.status_code, alerts(page)) == (400, ["<b>100%</b> is too much. The rule"])
    assert parsed(page).select_one("[role=alert] a")["href"] == "/rules/command-1.4/dodge/"


def test_what_was_typed_stays_and_a_field_points_at_its_error(rf):
    page = parsed(rename(rf.post("/", TYPED), "core/fields.html", Refusal("That is taken.", "title")))
    title = page.select_one("[name=title]")
    assert (title["value"], page.select_one("[checked]")["value"]) == (TYPED["title"], "foes")
    described = [page.find(id=name).text.strip() for name in title["aria-describedby"].split()]
    assert described == ["A few words.", "That is taken."]


def test_an_error_that_is_drawn_away_from_its_field_names_it(rf):
    page = rename(rf.post("/", {**TYPED, "title": ""}), "core/form_errors.html")
    assert alerts(page) == ["Title: This field is required."]


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_form_with_no_fields_shows_every_problem(rf, template):
    refusal = Refusal([Problem("error", "a", "First."), Problem("error", "b", "Second.")])
    assert alerts(rename(rf.post("/"), template, refusal, forms.Form)) == ["First.", "Second."]


def test_a_lone_buttons_refusal_goes_to_the_next_page(rf):
    request = rf.post("/")
    request._messages = CookieStorage(request)
    with show_refusal(request):
        raise Refusal("Not now.")
    assert [(message.level_tag, message.message) for message in request._messages] == [("error", "Not now.")]


@pytest.mark.django_db
@pytest.mark.parametrize(("error", "status"), [(Refusal("Not now."), 400), (Forbidden("Not now."), 403)])
def test_what_a_view_lets_through_becomes_an_error_page(rf, error, status):
    request = rf.post("/", {"text": "Pip ducks."})
    request.user = UserFactory()
    page = RefusalPages(None).process_exception(request, error)
    assert (page.status_code, "Not now." in page.text, "Pip ducks." in page.text) == (status, True, True)


@pytest.mark.parametrize("error", [Private(), Forbidden("Not you.")])
def test_a_visitor_is_asked_to_sign_in(rf, error):
    request = rf.get("/e/abc/")
    request.user = AnonymousUser()
    assert RefusalPages(None).process_exception(request, error).url == "/accounts/login/?next=/e/abc/"


@pytest.mark.django_db
def test_a_page_with_no_message_leaves_alone_the_one_that_another_tab_is_about_to_show(table, client_for):
    client = client_for(table.ash.user)
    for address in ("/", f"/e/{table.id}/"):
        assert CookieStorage.cookie_name not in client.get(address).cookies
