from django.apps import AppConfig


class AutomationConfig(AppConfig):
    name = "combat.automation"
    # Tables, migrations and backups are stored under this label.
    label = "pace"

    def ready(self) -> None:
        from combat.automation.stopped_plans import return_plans, take_plans_again
        from combat.signals import steps_redone, steps_undone

        steps_undone.connect(return_plans)
        steps_redone.connect(take_plans_again)
