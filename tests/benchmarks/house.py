"""House rules and the moderators' lists on a large site. `fill_site` runs inside the site's own shell."""


def fill_site(moderator):
    """Every list is longer than its page. It gives the values for the routes' parameters."""
    from django.contrib.auth.models import User

    from accounts.signup import invitations
    from accounts.signup.models import Application
    from characters import drafts
    from characters.house_rules import versions
    from characters.house_rules.models import HouseDraft
    from rules.registry import game_of
    from tests.rules.command.house.random_rules import random_rules

    waiting = User.objects.bulk_create(User(username=f"applicant{number}", is_active=False) for number in range(30))
    Application.objects.bulk_create(Application(user=user, note="From the forum.") for user in waiting)
    for number in range(30):
        invitations.invite(moderator, invitations.NewInvitation(f"Newcomer {number}"))
    rules = random_rules(0)
    sheet = rules.sheet()
    published = [versions.publish(moderator, "command-1.4", sheet) for _ in range(25)]
    draft = drafts.create(HouseDraft, moderator, game_of("command-1.4"), sheet)
    return {"house_id": published[-1].id, "house_draft_id": draft.id}
