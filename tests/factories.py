"""People for tests."""

import factory
from django.contrib.auth.models import User

from accounts.roles import appoint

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
