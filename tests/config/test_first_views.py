"""Several people reach a fresh worker at once. Two threads that describe one type to msgspec can crash it."""

UNDESCRIBED = """
import gc, importlib, pkgutil, msgspec
import config.wsgi
from config.decoders import structs

described = {kind for kind in structs() if "StructInfo" in (type(part).__name__ for part in gc.get_referents(kind))}
for package in ("characters", "combat", "config", "rules"):
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, package + "."):
        if not module.name.startswith(("config.operations", "config.management")):  # commands have one thread
            importlib.import_module(module.name)
for kind in set(structs()) - described:
    try:
        msgspec.json.Decoder(kind)
    except TypeError:
        continue
    print(kind)
print(len(described) > 500)
"""


def test_every_struct_is_described_before_the_first_request(new_site):
    assert new_site().python(UNDESCRIBED) == "True"
