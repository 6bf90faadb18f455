from django.apps import AppConfig


class ForumConfig(AppConfig):
    name = "combat.forum"
    # Tables, migrations and backups are stored under this label.
    label = "bridge"

    def ready(self) -> None:
        from combat import signals
        from combat.forum import mentions, pictures

        signals.prose_written.connect(pictures.note_uses)
        signals.prose_written.connect(mentions.tell_mentioned)
        signals.steps_undone.connect(mentions.withdraw_mentions)
        signals.steps_redone.connect(mentions.restore_mentions)
        signals.prose_removed.connect(mentions.withdraw_mentions)
