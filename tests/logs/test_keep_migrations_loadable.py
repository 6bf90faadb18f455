"""Every later version loads every migration, so whatever one imports can never move."""

import grimp

OURS = ("accounts", "characters", "combat", "community", "config", "core", "rules")
# Fields' defaults, and what migrations draw and index prose with, and pack steps with.
FIXED = {
    "core.folding",
    "core.ids",
    "combat.packing",
    "combat.models",
    "combat.prose",
    "combat.search.words",
    "core.site",
    "accounts.signup.models",
}


def test_migrations_import_only_modules_that_stay_where_they_are():
    graph = grimp.build_graph(*OURS, cache_dir=None)
    migrations = [module for module in graph.modules if ".migrations." in module]
    assert {name for module in migrations for name in graph.find_modules_directly_imported_by(module)} == FIXED
