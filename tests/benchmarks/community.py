"""The community's lists on a large site. `fill_lists` runs inside the site's own shell."""

import json

TIMES = 7
FILTERED = [
    "/directory/?show=recruiting",
    "/directory/?show=following",
    "/roster/?q=member1",
    "/roster/?page=50",
    "/desk/activity/?show=away",
    "/desk/activity/?show=stalled&days=1",
]


def fill_lists(gm, users, usual, veteran):
    """Half of the encounters are listed, and every other list is longer than its page."""
    from accounts.models import Profile
    from characters.models import Book
    from combat.access import seat_at
    from combat.models import Encounter
    from combat.services.sequels import continue_encounter
    from community import models

    entries = models.DirectoryEntry.objects.bulk_create(
        models.DirectoryEntry(encounter_id=id, recruiting=number % 4 == 0, pitch="Mud and tolls. " * 20)
        for number, id in enumerate(Encounter.objects.values_list("id", flat=True))
        if number % 2 == 0 or id == usual.id
    )
    models.Follow.objects.bulk_create(models.Follow(entry=entry, user=gm) for entry in entries[:50])
    models.JoinRequest.objects.bulk_create(models.JoinRequest(entry_id=usual.id, user=user) for user in users[-30:])
    models.CharacterInvitation.objects.bulk_create(
        models.CharacterInvitation(encounter_id=entry.pk, book=veteran) for entry in entries[:30]
    )
    award = {"kind": "award", "status": "waiting", "posts": 5, "note": "Well played.", "author": gm, "encounter": usual}
    models.LedgerEntry.objects.bulk_create(models.LedgerEntry(book=veteran, **award) for _ in range(50))
    models.LastPost.objects.bulk_create(
        (models.LastPost(user=user, day="2020-01-01") for user in users[::2]), ignore_conflicts=True
    )
    Profile.objects.bulk_create(Profile(user=user, away=True) for user in users[-30:])
    held = list(Book.objects.filter(owner__in=users[2:], approved=None).values_list("id", flat=True)[:200])
    Book.objects.filter(id__in=held).update(claim="unclaimed")
    for _ in range(30):
        continue_encounter(seat_at(gm, usual.id), {})


def time_community(people, made, timings):
    """The lists with no filter are among the routes."""
    gm, player, (usual, _) = people["GM"], people["player"], made["encounters"]["8 combatants"]
    for number in range(TIMES):
        for address in FILTERED:
            timings.note(f"GET {address} (GM)", gm.get(address))
        sequel = {"continues": usual, "carry": ["hp", "ip", "cooldown"]}
        timings.note("POST a continued encounter", gm.call("POST", "/api/encounters/", sequel))
        timings.note("PUT a forum count", player.call("PUT", f"/api/books/{made['book']}/posts/", {"posts": 500}))
        book = {"files": [{"text": json.dumps(made["sheet"] | {"name": f"Newcomer {number}"})}]}
        timings.note("POST a veteran's book, to be claimed", gm.call("POST", "/api/desk/unclaimed/", book))
