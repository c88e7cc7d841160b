"""All that programs may rely on, one fact a line. Run it to add new facts to surface.txt."""

import ast
import inspect
import re
from enum import Enum
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import get_args, get_origin, get_type_hints

import msgspec
from typer.main import get_command

from tests.running import ROOT
from tuxarena import gametypes
from tuxarena.catalog import GAMES
from tuxarena.cli.main import make_app
from tuxarena.host.admin.messages import USAGE
from tuxarena.host.config.model import Config, RoomConfig
from tuxarena.protocol.codec import client_messages, server_messages
from tuxarena.protocol.messages import Hello
from tuxarena.protocol.rooms import RoomListing

PROMISED = Path(__file__).with_name("surface.txt")
PACKAGES = (
    "bots",
    "bots.mice",
    "bots.tactics",
    "formats",
    "gametypes",
    "lockstep",
    "training",
    "training.tactics",
)
SPECIAL_METHODS = {"__call__", "__contains__", "__getitem__", "__iter__", "__len__"}
NOT_CONSTRUCTED = {gametypes.Entity, gametypes.GameWorld, gametypes.Player, gametypes.Team}
"""Users are given these, so their constructors are internal."""
INTERNAL = re.compile(
    r"Snapshot\..*|mice Code\.label|xtux (Entity|Me)\.is_player"
    r"|xtux Kind\.(?!(name|health|speed|touchdamage|weapon)$).*"
)
"""Members whose names the docs use, but for something else."""


def surface():
    return {*python_names(), *commands(), *wire_fields(), *host_keys()}


def promised():
    return set(PROMISED.read_text(encoding="utf-8").splitlines())


def broken(promises, facts):
    """The promised lines that no longer hold."""
    return sorted(old for old in promises - facts if not any(_extends(new, old) for new in facts))


def _extends(new, old):
    """Whether a signature is the old one, with only optional parameters added at its end."""
    if old.startswith("command admin "):  # A time is told by its form, so it can come anywhere.
        return new.replace(" [TIME]", "") in (old, f"{old} [REASON]")
    if not (old.startswith(("python ", "member ")) and old.endswith(")")):
        return False
    start = old[:-1] if old.endswith("()") else f"{old[:-1]}, "
    if not new.startswith(start):
        return False
    # A default such as <factory> is not Python, and a first parameter lets a lone "/" parse.
    added = re.sub(r"=<[^>]*>", "=...", new.removeprefix(start))
    keywords_only = "*, " if re.search(r"[( ]\*", old) else ""
    found = ast.parse(f"def _(_, {keywords_only}{added}: ...").body[0].args
    all_optional = len(found.defaults) == len(found.args) - 1 and all(found.kw_defaults)
    return all_optional and not (found.posonlyargs or found.vararg or found.kwarg)


def exported():
    for package in PACKAGES:
        module = import_module(f"tuxarena.{package}")
        for name in module.__all__:
            yield package, name, getattr(module, name)


def words_in_the_docs_code():
    pages = [ROOT / "README.md", *ROOT.glob("docs/*.md")]
    text = "".join(page.read_text(encoding="utf-8") for page in pages)
    code = re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL)
    return set(re.findall(r"\w+", " ".join(code)))


def python_names():
    """What is exported, and the documented members of every class that it leads to."""
    documented, waiting, seen = words_in_the_docs_code() | SPECIAL_METHODS, [], set()
    for package, name, value in exported():
        yield f"python tuxarena.{package}.{name}{_signature(value)}"
        waiting += _our_classes(value)
    while waiting:
        if (class_ := waiting.pop()) in seen:
            continue
        seen.add(class_)
        # The module of a class is internal, but classes of different games share names.
        game = next((f"{game} " for game in GAMES if game in class_.__module__), "")
        for name, value in _members(class_).items():
            member = f"{game}{class_.__name__}.{name}"
            hidden = name.startswith("_") and name not in SPECIAL_METHODS
            if name in documented and not hidden and not INTERNAL.fullmatch(member):
                detail = _signature(value) if inspect.isfunction(value) else ""
                yield f"member {member}{detail}"
                waiting += _our_classes(value)


def _members(class_):
    """Methods as functions, and fields and properties as their types."""
    members = {}
    for base in filter(_is_ours, reversed(class_.__mro__)):
        members |= vars(base) | inspect.get_annotations(base)
        if inspect.isfunction(init := vars(base).get("__init__")):
            members |= dict.fromkeys(_assigned_by(init))
    for name, value in members.items():
        if isinstance(value, property | cached_property):
            members[name] = inspect.get_annotations(getattr(value, "fget", None) or value.func).get(
                "return"
            )
    return members


def _assigned_by(init):
    written_by_hand = init.__code__.co_filename.endswith(".py")
    return re.findall(r"self\.(\w+)[:=, ]", inspect.getsource(init)) if written_by_hand else []


def _is_ours(value):
    return isinstance(value, type) and value.__module__.startswith("tuxarena.")


def _our_classes(value):
    if inspect.isfunction(value):
        return _our_classes(get_type_hints(value).get("return"))
    inner = (found for each in get_args(value) for found in _our_classes(each))
    return [*filter(_is_ours, [get_origin(value) or value]), *inner]


def _signature(value):
    if isinstance(value, type) and (
        issubclass(value, Enum | Exception) or value in NOT_CONSTRUCTED
    ):
        return ""
    if not (inspect.isfunction(value) or isinstance(value, type)):
        return ""
    bare = [
        each.replace(annotation=each.empty, default=_plain(each.default))
        for each in inspect.signature(value).parameters.values()
    ]
    return str(inspect.Signature(bare))


def _plain(default):
    """Some objects print their address, which differs between runs."""
    return ... if " at 0x" in repr(default) else default


def commands():
    for name, command in get_command(make_app([])).commands.items():
        for parameter in command.params:
            takes_value = not getattr(parameter, "is_flag", False)
            for flag in (*parameter.opts, *parameter.secondary_opts):
                yield f"command {name} {flag}{' VALUE' * (takes_value and flag[0] == '-')}"
    for name, (arguments, _) in USAGE.items():
        yield f"command admin {name} {arguments}".rstrip()


def wire_fields():
    for game in GAMES:
        sides = {"up": {"hello": Hello, **client_messages(game)}, "down": server_messages(game)}
        for side, messages in sides.items():
            for kind, message in messages.items():
                yield from _fields(f"wire {game} {side} {kind}", msgspec.inspect.type_info(message))


def host_keys():
    for name, keys in (
        ("config", Config),
        ("config rooms", RoomConfig),
        ("http /rooms", RoomListing),
    ):
        yield from (f"{name} {field.encode_name}" for field in msgspec.structs.fields(keys))


def _fields(path, info):
    yield f"{path}: {_shape(info)}"
    for struct in _structs(info):
        in_array = getattr(struct, "array_like", isinstance(struct, msgspec.inspect.NamedTupleType))
        for place, field in enumerate(struct.fields):
            step = f"[{place}]{field.encode_name}" if in_array else f".{field.encode_name}"
            yield from _fields(path + step, field.type)


def _parts(info):
    single = (getattr(info, name, None) for name in ("type", "item_type", "value_type"))
    return [*filter(None, single), *getattr(info, "types", ()), *getattr(info, "item_types", ())]


def _structs(info):
    if hasattr(info, "fields"):
        return [info]
    return [struct for part in _parts(info) for struct in _structs(part)]


def _shape(info):
    kind = type(info).__name__.removesuffix("Type").lower()
    if isinstance(info, msgspec.inspect.EnumType):
        return f"{kind}({' '.join(str(each.value) for each in info.cls)})"
    parts = " ".join(map(_shape, _parts(info)))
    return f"{kind}({parts})" if parts else kind


if __name__ == "__main__":
    lines = sorted(promised() | surface())
    PROMISED.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
