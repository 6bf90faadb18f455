import re

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.contrib.staticfiles import finders
from django.utils.http import urlsafe_base64_decode
from django_tasks_db.models import DBTaskResult
from PIL import Image

from accounts.notices.delivery import notify
from accounts.notices.models import Subscription
from accounts.notices.push.subscriptions import MOST_DEVICES, service_of
from combat.automation.notices.sweep import announce
from config import settings as real_settings
from tests.accounts.notices.discord import skip_the_wait
from tests.combat.tables import foe


@pytest.fixture
def phone(alder, api_for, push_service):
    return push_service.device(api_for(alder))


def test_a_turn_arrives_once_as_an_alert_that_opens_it(table, push_service, run_tasks):
    phone = push_service.device(table.gm.api)
    table.add(foe("Lurker"), hidden=True)
    table.ash.step("end_turn")
    table.bea.step("end_turn")
    for _ in range(2):
        announce(table.id)
        run_tasks()
    (alert,) = [alert for alert in phone.alerts if "turn" in alert["body"]]
    assert (alert["body"], alert["url"]) == ("Your turn in The Ford.", f"{table.url}#turn")
    assert "Lurker" in table.gm.user.notices.get(waiting=True).text and "Lurker" not in str(phone.alerts)


def test_an_alert_is_signed_with_the_key_that_browsers_are_given(alder, api_for, phone, push_service, run_tasks):
    given = api_for(alder).get("/api/alerts/").json()["key"]
    notify([alder], "🐉" * 5_000, "/")
    run_tasks()
    ((headers, _),) = phone.pushes
    token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", headers["Authorization"]).groups()
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(given))
    assert key == given and jwt.decode(token, public, ["ES256"], audience=push_service.origin)["sub"].startswith(
        "mailto:"
    )
    assert headers["Content-Encoding"] == "aes128gcm" and int(headers["TTL"]) and phone.alerts[0]["body"][0] == "🐉"


@pytest.mark.parametrize("status", [404, 410])
def test_a_dead_subscription_is_dropped_and_email_goes_instead(alder, phone, run_tasks, mailoutbox, status):
    phone.status = status
    notify([alder], "Hello.", "/")
    run_tasks()
    assert not Subscription.objects.exists() and len(mailoutbox) == 1


def test_a_busy_service_is_tried_again_and_a_redirect_is_not_followed(alder, phone, run_tasks, settings):
    settings.EMAIL_ENABLED, phone.status = False, 503
    notify([alder], "Hello.", "/")
    run_tasks()
    phone.status = 307
    skip_the_wait()
    run_tasks()
    assert len(phone.pushes) == 2 and not DBTaskResult.objects.filter(status="READY").exists()


def test_nothing_goes_to_a_service_that_is_no_longer_listed(alder, api_for, phone, run_tasks, settings):
    settings.PUSH_SERVICES = []
    notify([alder], "Hello.", "/")
    run_tasks()
    assert not phone.pushes and api_for(alder).post("/api/alerts/", phone.subscription).status_code == 400


@pytest.mark.parametrize(
    ("endpoint", "known"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:B-c_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA=", True),
        ("https://web.push.apple.com/QGuQ", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=BQ%2bA", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
    ],
)
def test_only_the_browsers_own_services_are_known(settings, endpoint, known):
    """The check alone: nothing is stored or sent."""
    settings.PUSH_SERVICES = real_settings.PUSH_SERVICES
    assert bool(service_of(endpoint)) == known


@pytest.mark.parametrize("keys", [{"p256dh": "AAAA"}, {"p256dh": "é"}, {"auth": "AAAA"}])
def test_keys_that_could_encrypt_nothing_are_refused(alder, api_for, push_service, keys):
    asked = push_service.device().subscription
    assert api_for(alder).post("/api/alerts/", asked | {"keys": asked["keys"] | keys}).status_code == 400


def test_a_browser_gets_only_its_latest_users_alerts_and_none_once_they_sign_out(alder, birch, client_for, phone):
    browser = client_for(birch)
    browser.post("/api/alerts/", phone.subscription, content_type="application/json")
    client_for(birch).post("/accounts/logout/")
    assert Subscription.objects.get().user == birch
    browser.post("/accounts/logout/")
    assert not Subscription.objects.exists()


def test_a_new_password_stops_the_browsers_that_it_signs_out(alder, client_for, push_service):
    alder.set_password("a long lantern")
    alder.save()
    browser, kept = client_for(alder), push_service.device().subscription
    for client, asked in ((browser, kept), (client_for(alder), push_service.device().subscription)):
        client.post("/api/alerts/", asked, content_type="application/json")
    new = dict.fromkeys(["password1", "password2"], "another tall lantern")
    browser.post("/accounts/password/change/", {"oldpassword": "a long lantern", **new})
    assert [each.endpoint for each in Subscription.objects.all()] == [kept["endpoint"]]
    browser.post("/accounts/logout/")
    assert not Subscription.objects.exists()


def test_devices_are_bounded_and_only_their_owner_stops_them(alder, birch, api_for, client_for, push_service):
    api = api_for(alder)
    *_, newest = [push_service.device(api) for _ in range(MOST_DEVICES + 1)]
    for client, left in ((api_for(birch), MOST_DEVICES), (api, MOST_DEVICES - 1)):
        client.post("/api/alerts/stop/", {"endpoint": newest.subscription["endpoint"]})
        assert Subscription.objects.count() == left
    client_for(alder).post("/settings/notices/stop-alerts/")
    assert not Subscription.objects.exists()


def test_the_manifest_has_what_installing_needs(client_for):
    manifest = client_for(None).get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["display"], manifest["start_url"]) == ("Turnpost", "standalone", "/")
    found = [Image.open(finders.find(icon["src"].removeprefix("/static/"))).size for icon in manifest["icons"]]
    assert found == [(192, 192), (512, 512)]
