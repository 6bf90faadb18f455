from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "characters.house_rules"

    def ready(self) -> None:
        from characters.house_rules import versions
        from rules import registry

        registry.house.game, registry.house.offered = versions.load_game, versions.offered_ids
