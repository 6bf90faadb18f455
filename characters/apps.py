from django.apps import AppConfig
from django.db.models.signals import post_delete


class CharactersConfig(AppConfig):
    name = "characters"

    def ready(self) -> None:
        from characters.notices import forget_book

        # A signal, since a book also goes when its player's account does.
        post_delete.connect(forget_book, sender=self.get_model("Book"))
