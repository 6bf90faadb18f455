from django.apps import AppConfig


class HouseRulesConfig(AppConfig):
    name = "characters.house_rules"
