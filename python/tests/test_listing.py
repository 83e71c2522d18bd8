"""Holds the package's names to their listing, so that a change to them is a visible decision."""

import dataclasses
import importlib
import inspect
import os
import pkgutil
from pathlib import Path

import starboard

LISTING = Path(__file__).parents[2] / "api" / "python.txt"


def arguments(function):
    signature = inspect.signature(function)
    plain = [
        it.replace(annotation=it.empty) for it in signature.parameters.values() if it.name != "self"
    ]
    return str(inspect.Signature(plain))


def describe(name, thing):
    if not inspect.isclass(thing):
        yield name + (arguments(thing) if callable(thing) else "")
        return
    if dataclasses.is_dataclass(thing):
        members = [field.name for field in dataclasses.fields(thing)]
        yield f"class {name}: {', '.join(members)}"
    else:
        members = getattr(thing, "_fields", ())
        yield f"class {name}" + ("" if thing is starboard.Position else arguments(thing))
    for member, value in sorted(vars(thing).items()):
        if not member.startswith("_") and member not in members:
            yield from describe(f"{name}.{member}", value)


def test_the_names_are_as_listed():
    others = [it.name for it in pkgutil.iter_modules(starboard.__path__) if it.name[0] != "_"]
    modules = [starboard, *(importlib.import_module(f"starboard.{name}") for name in others)]
    listing = "".join(
        f"{line}\n"
        for module in modules
        for name in module.__all__
        for line in describe(f"{module.__name__}.{name}", getattr(module, name))
    )
    if os.environ.get("UPDATE_EXPECT"):
        LISTING.write_text(listing)
    assert listing == LISTING.read_text()
