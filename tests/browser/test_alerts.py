"""The browser's own subscribing is replaced, since it would call its maker's push service. The rest is real."""

import json

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from accounts.notices.delivery import notify
from accounts.notices.models import Subscription
from tests.accounts.notices.conftest import push_service  # noqa: F401
from tests.browser.fight_steps import play
from tests.factories import ModeratorFactory

SUBSCRIBING = """
const subscription = { ...%s, unsubscribe: async () => sessionStorage.removeItem("subscribed") };
PushManager.prototype.subscribe = async () => (sessionStorage.subscribed = 1, subscription);
PushManager.prototype.getSubscription = async () => sessionStorage.subscribed ? subscription : null;
"""


@pytest.fixture
def open_phone(open_page, push_service):  # noqa: F811
    def open_(user, path):
        page = open_page(user, "/healthz", width=360, permissions=["notifications"])
        page.device = push_service.device()
        page.add_init_script(SUBSCRIBING % json.dumps(page.device.subscription))
        page.goto(path)
        return page

    return open_


def test_one_tap_after_a_first_turn_brings_alerts_and_caches_nothing(
    open_phone, table, check_accessible, run_tasks, live_server
):
    page = open_phone(table.ash.user, table.url)
    offer = page.get_by_role("button", name="Turn on alerts")
    expect(offer).to_be_hidden()
    play(page, "End turn")
    offer.click()
    expect(page.get_by_text("Alerts are on.")).to_be_visible()
    check_accessible(page)

    notify([table.ash.user], "The kettle is on.", table.url)
    run_tasks()
    (alert,) = page.device.alerts
    tools, registered = page.context.new_cdp_session(page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda event: registered.extend(event["registrations"]))
    tools.send("ServiceWorker.enable")
    while not registered:
        page.evaluate("navigator.serviceWorker.ready")
    message = {"origin": live_server.url, "registrationId": registered[0]["registrationId"], "data": json.dumps(alert)}
    tools.send("ServiceWorker.deliverPushMessage", message)
    shown = page.evaluate("""async () => {
      const worker = await navigator.serviceWorker.ready;
      for (let tries = 0; tries < 300; tries++) {
        const [shown] = await worker.getNotifications();
        if (shown) return [shown.body, shown.data];
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
    }""")
    assert shown == ["The kettle is on.", table.url]
    assert not page.reload().from_service_worker and page.evaluate("caches.keys()") == []
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}

    page.goto("/settings/notices/")
    page.get_by_role("button", name="Turn off on this device").click()
    expect(offer).to_be_visible()
    check_accessible(page)
    assert not Subscription.objects.exists()


def test_an_offer_that_is_declined_is_not_made_again(open_phone, table):
    page = open_phone(table.ash.user, table.url)
    play(page, "End turn")
    page.get_by_role("button", name="No, thanks").click()
    page.reload(wait_until="networkidle")
    assert page.locator("#alerts-offer").count() == 1
    expect(page.locator("#alerts-offer")).to_be_hidden()


def test_the_discord_setup_page_fits_a_phone(open_page, check_accessible):
    page = open_page(ModeratorFactory(), "/desk/discord/", width=360)
    page.get_by_role("link", name="Set up playing in Discord").click()
    page.get_by_role("button", name="Register and check").click()
    expect(page.get_by_text("TURNPOST_DISCORD_BOT_TOKEN is not set.")).to_be_visible()
    check_accessible(page)


def test_alerts_come_back_after_a_sign_in_unless_they_were_turned_off_everywhere(open_phone, table):
    page = open_phone(table.ash.user, "/settings/notices/")
    turn_on, are_on = page.get_by_role("button", name="Turn on alerts"), page.get_by_text("Alerts are on for this")

    def sign_in_again():
        Subscription.objects.all().delete()
        page.context.clear_cookies(name="csrftoken")
        page.reload()

    turn_on.click()
    expect(are_on).to_be_visible()
    table.ash.browser.post(reverse("stop_alerts"))
    sign_in_again()
    expect(turn_on).to_be_visible()
    assert not Subscription.objects.exists()

    turn_on.click()
    expect(are_on).to_be_visible()
    sign_in_again()
    expect(are_on).to_be_visible()
    assert Subscription.objects.count() == 1
