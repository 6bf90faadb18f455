"""The community's lists on a large site. `fill_lists` runs inside the site's own shell."""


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


def fill_inboxes(users):
    """What piles up for everyone: 25 notices, 5 drafts, 5 free rolls, a sign-in and a Discord login each."""
    from allauth.socialaccount.models import SocialAccount

    from accounts.drafts.models import Draft
    from accounts.notices.models import Notice
    from combat.forum.free_rolls import AskedRoll, roll_freely
    from tests.benchmarks.arena import sign_in
    from tests.benchmarks.prose import prose

    Notice.objects.bulk_create(
        Notice(user=user, text=prose(12), address="/", key=number, topic=number, read=number > 2, to_send=False)
        for number in range(25)
        for user in users
    )
    Draft.objects.bulk_create(
        Draft(user=user, key=f"/rolls/#{number}", text=prose()) for number in range(5) for user in users
    )
    SocialAccount.objects.bulk_create(SocialAccount(user=user, provider="discord", uid=user.pk) for user in users[2:])
    for user in users:
        sign_in(user)
        for _ in range(5):
            roll_freely(user, AskedRoll("2d6"), "")
