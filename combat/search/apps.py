from django.apps import AppConfig


class SearchConfig(AppConfig):
    name = "combat.search"

    def ready(self) -> None:
        from combat import signals
        from combat.search import index

        signals.prose_written.connect(index.add_prose)
        signals.post_grown.connect(index.follow_post)
        signals.prose_removed.connect(index.remove_prose)
        signals.steps_undone.connect(index.remove_prose)
        signals.steps_redone.connect(index.restore_prose)
