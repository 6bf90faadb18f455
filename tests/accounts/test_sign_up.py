"""Who may make an account: by invitation, by approval, or anyone."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from accounts import first_moderator, roles
from accounts.signup import gate
from accounts.signup.models import Invitation
from combat.models import Encounter
from core.site import save_site
from tests.accounts.discord_login import local_discord_login, way_back
from tests.factories import EncounterFactory, ModeratorFactory, UserFactory

PASSWORD = "seven quiet lanterns"


@pytest.fixture
def moderator(db):
    return ModeratorFactory()


@pytest.fixture
def link(moderator, api_for):
    return api_for(moderator).post("/api/site/invitations/", {"note": "For Wren"}).json()["link"]


def sign_up(client, name="Wren", at="/accounts/signup/", **more):
    return client.post(at, {"username": name, "password1": PASSWORD, "password2": PASSWORD, **more})


def sign_in(client, name="Wren"):
    return client.post("/accounts/login/", {"login": name, "password": PASSWORD})


def is_signed_in(client):
    return "_auth_user_id" in client.session


def exists(name="Wren"):
    return User.objects.filter(username=name).exists()


def test_a_site_is_closed_to_strangers_until_a_moderator_says_otherwise(client_for):
    visitor = client_for(None)
    assert "You need an invitation" in visitor.get("/accounts/signup/").text
    sign_up(visitor)
    assert not exists()
    save_site(signup="open")
    sign_up(visitor)
    assert is_signed_in(visitor)


def test_an_invitation_makes_as_many_accounts_as_it_says(link, client_for):
    first, second = client_for(None), client_for(None)
    assert [each.get(link).url for each in (first, second)] == ["/accounts/signup/"] * 2
    assert sign_up(first, password2="mistyped").status_code == 200
    assert sign_up(first).url == "/"
    sign_up(second, "Moth")
    assert (is_signed_in(first), exists("Moth"), second.get(link).status_code) == (True, False, 404)


@pytest.mark.parametrize("end", ["cancelled", "expired", "maker dismissed"])
def test_an_invitation_that_ends_while_the_form_is_open_makes_no_account(end, link, moderator, client_for):
    visitor = client_for(None)
    visitor.get(link)
    if end == "cancelled":
        client_for(moderator).post(reverse("cancel_site_invitation", args=[Invitation.objects.get().id]))
    elif end == "expired":
        Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    else:
        roles.dismiss(moderator)
    assert "no longer works" in sign_up(visitor).text
    assert not exists()


@pytest.mark.parametrize("signup", ["invited", "approved"])
def test_an_encounters_invite_link_counts_and_leads_back_there(signup, client_for):
    save_site(signup=signup)
    encounter, visitor = EncounterFactory(), client_for(None)
    invite = reverse("invite", args=[encounter.id, encounter.invite])
    assert "take up your invitation" in visitor.get(invite, follow=True).text
    assert sign_up(visitor).url == invite
    assert is_signed_in(visitor)


def test_a_wrong_or_replaced_invite_link_or_any_other_address_does_not_count(client_for):
    encounter, visitor = EncounterFactory(), client_for(None)
    visitor.get(reverse("invite", args=[encounter.id, encounter.invite]), follow=True)
    Encounter.objects.update(invite="renewed")
    for onward in ("", reverse("invite", args=[encounter.id, "guess"]), reverse("join", args=[encounter.id]), "/%00/"):
        sign_up(visitor, next=onward)
    assert not exists()


def test_the_first_moderator_signs_up_and_is_led_to_the_settings(client_for):
    visitor = client_for(None)
    assert sign_up(visitor, at=first_moderator.make_link()).url == "/site/"
    assert visitor.get("/site/").status_code == 200


def test_by_approval_an_account_waits_until_a_moderator_lets_it_in(moderator, client_for, api_for):
    save_site(signup="approved")
    visitor, desk = client_for(None), client_for(moderator)
    assert sign_up(visitor, note="Wren from the forum").url == sign_in(visitor).url == "/accounts/waiting/"
    assert not is_signed_in(visitor)
    assert "Wren from the forum" in desk.get(moderator.notices.get().address).text
    assert "Wren" not in desk.get("/people/").text
    assert api_for(moderator).post("/api/people/Wren/standing/", {"do": "reinstate"}).status_code == 400
    desk.post("/site/sign-ups/", {"do": "approve Wren"})
    sign_in(visitor)
    assert (is_signed_in(visitor), moderator.notices.count()) == (True, 0)


def test_someone_who_waited_is_asked_to_confirm_their_address_once_they_are_in(moderator, client_for, mailoutbox):
    save_site(signup="approved")
    sign_up(client_for(None), email="wren@example.org")
    client_for(moderator).post("/site/sign-ups/", {"do": "approve Wren"})
    sign_in(client_for(None))
    sign_in(client_for(None))
    assert [each.to for each in mailoutbox] == [["wren@example.org"]]


def test_declining_frees_the_name_and_cannot_delete_a_member(moderator, client_for, api_for):
    save_site(signup="approved")
    sign_up(client_for(None))
    member, api = UserFactory(), api_for(moderator)
    assert [each["name"] for each in api.get("/api/site/sign-ups/").json()["results"]] == ["Wren"]
    answers = [api.post(f"/api/site/sign-ups/{name}/", {"do": "decline"}) for name in ("Wren", member.username)]
    assert [each.status_code for each in answers] == [204, 400]
    assert (exists(), exists(member.username)) == (False, True)


def test_someone_who_waits_gets_in_with_a_later_invitation_and_someone_suspended_does_not(link, client_for):
    save_site(signup="approved")
    visitor = client_for(None)
    sign_up(visitor)
    visitor.get(link)
    sign_in(visitor)
    assert is_signed_in(visitor)
    roles.suspend(User.objects.get(username="Wren"))
    Invitation.objects.update(uses_left=1)
    again = client_for(None)
    again.get(link)
    assert sign_in(again).url == reverse("account_inactive")


@pytest.mark.parametrize(
    ("signup", "invited", "active"), [("invited", False, []), ("invited", True, [True]), ("approved", False, [False])]
)
def test_discord_login_passes_the_same_gate(signup, invited, active, link, client_for, monkeypatch):
    save_site(signup=signup)
    with local_discord_login(monkeypatch):
        visitor = client_for(None)
        if invited:
            visitor.get(link)
        visitor.get(way_back(visitor.post("/accounts/discord/login/").url))
        visitor.post(reverse("socialaccount_signup"), {"username": "Wren"})
    assert list(User.objects.filter(username="Wren").values_list("is_active", flat=True)) == active
    assert is_signed_in(visitor) == invited


@pytest.mark.parametrize("path", ["/site/invitations/", "/site/sign-ups/"])
def test_only_moderators_see_invitations_and_sign_ups(path, client_for, api_for):
    member = UserFactory()
    assert (client_for(member).get(path).status_code, api_for(member).get(f"/api{path}").status_code) == (403, 403)


@pytest.mark.parametrize("way", ["open", "invited"])
def test_a_sign_up_that_its_twin_overtakes_is_sent_to_sign_in(way, link, client_for, monkeypatch):
    save_site(signup=way)
    first, second, admit = client_for(None), client_for(None), gate.admit
    for each in (first, second) if way == "invited" else ():
        each.get(link)

    def admit_after_twin(*arguments):
        monkeypatch.setattr(gate, "admit", admit)
        sign_up(first)
        admit(*arguments)

    monkeypatch.setattr(gate, "admit", admit_after_twin)
    answer = sign_up(second)
    assert answer.url.startswith("/accounts/login/") and not is_signed_in(second)
    assert "If you have just signed up with it, sign in" in second.get(answer.url).text
    sign_in(second)
    assert is_signed_in(second)


def test_a_sign_up_that_is_sent_again_after_a_lost_answer_says_to_sign_in(db, client_for):
    save_site(signup="open")
    sign_up(client_for(None))
    assert "If you have just signed up with it, sign in" in sign_up(client_for(None)).text
