"""Reading the story: from the first unread post, with the dice a tap away, and the clocks beside it."""

from playwright.sync_api import expect

from tests.browser.fight_steps import play

PARAGRAPHS = "\n\n".join(["The rain goes on."] * 12)


def test_the_place_is_kept_up_to_the_first_post_that_was_not_seen(transactional_db, table, open_page):
    table.ash.step("post", text="Ash sets out.")
    tales = [table.gm.step("post", text=f"Tale {number}. {PARAGRAPHS}") for number in range(6)]
    page = open_page(table.ash.user, table.url, width=360)
    page.locator("#parts").get_by_role("link", name="Story").click()
    with page.expect_response(lambda answer: answer.url.endswith("/read/") and answer.request.method == "PUT"):
        page.get_by_role("link", name="First unread post").click()
        expect(page.locator("#log .post").first).to_contain_text("Tale 0.")
        expect(page.locator("#log .post").first).to_be_in_viewport()
    assert tales[0]["seq"] <= table.ash.ok("get", "read/")["seq"] <= tales[1]["seq"]

    with page.expect_response(lambda answer: str(tales[-1]["seq"]) in (answer.request.post_data or "")):
        for tale in tales:
            page.locator(f"#p-{tale['post']}").evaluate("post => post.scrollIntoView()")
            page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    expect(page.locator("#parts .count")).to_be_empty()
    page.goto(table.url)
    expect(page.get_by_role("link", name="First unread post")).to_have_count(0)


def test_dice_are_a_tap_away_and_stay_open_as_the_turn_goes_on(transactional_db, table, open_page):
    post = table.bea.step("strike", table.orc, dice=[7, 3])["post"]
    page = open_page(table.ash.user, table.url)
    post = page.locator(f"#p-{post}")
    expect(post.locator(".die").first).to_be_hidden()
    post.get_by_text("Strike → Orc: 7 damage").click()
    expect(post.locator(".die").first).to_be_visible()
    table.bea.step("guard")
    expect(post.get_by_text("Bea Guards")).to_be_visible()


def test_a_link_to_a_folded_post_unfolds_it(transactional_db, table, open_page):
    posts = [table.gm.step("adjust", table.ash.id, hp=hp)["post"] for hp in (20, 10)]
    page = open_page(table.ash.user, f"{table.url}#p-{posts[0]}", width=360)
    expect(page.locator(f"#p-{posts[0]}")).to_be_in_viewport()


def test_the_gm_moves_a_clock_from_the_board(transactional_db, table, open_page, check_accessible):
    table.gm.step("clock", name="The 'tide'", size=4)
    table.gm.step("clock", name="Treachery", size=6, secret=True)
    gm, ash = (open_page(person.user, table.url, width=360) for person in (table.gm, table.ash))
    gm.get_by_label("Your post").fill("The water rises.")
    forward = gm.get_by_role("button", name="move The 'tide' forward")
    forward.click()
    expect(gm.locator("#clocks")).to_contain_text("1/4")
    expect(forward).to_be_in_viewport()
    expect(ash.locator("#clocks")).to_have_text("The 'tide' 1/4")
    expect(ash.locator("#clocks button")).to_have_count(0)
    check_accessible(gm)
    play(gm, "Narrate")
    expect(ash.locator("#log")).to_contain_text("The water rises.")
