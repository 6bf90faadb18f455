"""People and encounters for tests."""

import factory
from django.contrib.auth.models import User

from accounts.roles import appoint
from combat.models import Encounter
from combat.services.encounters import Opening, open_encounter
from rules.parsing import parse

PASSWORD = "a long walk to the lighthouse"


class UserFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User
        skip_postgeneration_save = True

    username = factory.Sequence(lambda number: f"player{number}")
    email = factory.LazyAttribute(lambda user: f"{user.username.lower()}@example.org")
    password = factory.django.Password(PASSWORD)


class ModeratorFactory(UserFactory):
    username = factory.Sequence(lambda number: f"moderator{number}")

    @factory.post_generation
    def appointed(user, create, extracted):
        appoint(user)


class EncounterFactory(factory.django.DjangoModelFactory):
    """Opened by the service, since an encounter is nothing without its GM and its first state."""

    class Meta:
        model = Encounter

    gm = factory.SubFactory(UserFactory)
    title = factory.Sequence(lambda number: f"Encounter {number}")
    ruleset = "command-1.4"

    @classmethod
    def _create(cls, model_class, gm, **opening):
        return open_encounter(gm, parse(opening, Opening))
