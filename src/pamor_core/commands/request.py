"""A command with its id and options, and its JSON on the topic `request`.

In JSON a command is its `kind`, its `text` if it has one, and its other fields in `data`. The steps of a sequence
have that same form.
"""

import json
import marshal
import re
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Literal
from uuid import uuid4

import msgspec

from pamor_core.commands.commands import Command, Stop
from pamor_core.errors import PamorError
from pamor_core.language.controls import control_in

G1, REACHY = "g1", "reachy"
MAX_ID_CHARACTERS = 100
MAX_JSON_CHARACTERS = 4_000_000  # a clip travels in its request

_BARE_STOP = re.compile(r"\b(?:stop|halt)\b", re.IGNORECASE)  # in what is not even JSON
_NESTING = ("steps", "main", "over")  # the fields that hold commands


@dataclass(frozen=True)
class Request:
    """A prompt on `text` is a request with an empty `id`."""

    command: Command
    id: str = field(default_factory=lambda: uuid4().hex)
    emotion: str | None = None  # for this request alone
    queue: bool = False  # wait for earlier requests, and do not interrupt them
    finite: bool = False  # give an end to an action that would go on until the next command
    in_place: bool = False  # refuse it if it would step or strike
    autonomous: bool = False  # no person asked for it, so it may not step or strike while a stop's lock is on
    owner: str = ""  # stepping and striking lapse when this name stops coming on `heartbeat`
    robot: str | None = None  # G1 or REACHY; None asks every robot in the namespace

    def to_json(self) -> str:
        options = {each.name: value for each in fields(self)[1:] if (value := getattr(self, each.name))}
        try:
            flat = msgspec.to_builtins(self.command, enc_hook=lambda number: number.tolist())
            return json.dumps({**options, **_nested(flat)})
        except (AttributeError, ValueError) as error:
            raise PamorError(f"The request cannot be written as JSON: {error}") from error

    def fingerprint(self) -> int:
        """The same for requests that are the same. For a long clip, it is far quicker than writing the JSON."""
        values = msgspec.to_builtins(self, enc_hook=lambda number: number.tolist())
        return hash(marshal.dumps(values, 2))  # later versions write equal values in more than one way

    @staticmethod
    def from_json(message: str) -> "Request":
        """A stop is honoured whatever else is wrong with it. Any other mistake raises MalformedRequest."""
        values: dict[str, Any] = {}
        try:
            values = _object(message)
            options = msgspec.structs.asdict(msgspec.convert(values, _Envelope))
            command = msgspec.convert(_flat({name: options.pop(name) for name in ("kind", "text", "data")}), Command)
            return Request(command, **options)
        except (msgspec.MsgspecError, PamorError, RecursionError, ValueError) as error:
            id = str(values.get("id", ""))
            id = id if len(id) <= MAX_ID_CHARACTERS else ""
            if _means_stop(values) if values else _BARE_STOP.search(message[:1000]):
                return Request(Stop(), id)
            reason = str(error) if isinstance(error, PamorError) else f"The request's JSON is wrong: {str(error)[:200]}"
            raise MalformedRequest(reason, id) from error


class MalformedRequest(PamorError):
    """`id` is the request's if that much could be read, so that its sender can be answered."""

    def __init__(self, reason: str, id: str = "") -> None:
        super().__init__(reason)
        self.id = id


class _Envelope(msgspec.Struct, forbid_unknown_fields=True):
    id: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_ID_CHARACTERS)]
    kind: str = "do"
    text: str | None = None
    data: dict[str, Any] = {}
    emotion: str | None = None
    queue: bool = False
    finite: bool = False
    in_place: bool = False
    autonomous: bool = False
    owner: Annotated[str, msgspec.Meta(max_length=MAX_ID_CHARACTERS)] = ""
    robot: Literal["g1", "reachy"] | None = None


def _object(message: str) -> dict[str, Any]:
    """The request's fields, where a null is one that was left out."""
    if len(message) > MAX_JSON_CHARACTERS:
        raise PamorError(f"The request has {len(message)} characters, and the limit is {MAX_JSON_CHARACTERS}")
    # Python's own reader takes the NaN that Python's writer gives, so that its sender is told what is wrong.
    values = msgspec.convert(json.loads(message.removeprefix("\ufeff")), dict[str, Any])
    if type(values.get("id")) is int:
        values["id"] = str(values["id"])
    return {name: value for name, value in values.items() if value is not None}


def _means_stop(values: dict[str, Any]) -> bool:
    kind, text = values.get("kind", "do"), values.get("text")
    return kind == "stop" or (kind == "do" and isinstance(text, str) and control_in(text) == Stop())


def _flat(form: Any) -> Any:
    """From the JSON form of commands to the one that msgspec validates, which has `data` spread out."""
    if isinstance(form, list):
        return [_flat(each) for each in form]
    if not isinstance(form, dict) or not isinstance(data := form.get("data", {}), dict):
        return form
    flat = {name: value for name, value in form.items() if name != "data" and value is not None} | data
    if flat.get("text") == "" and flat.get("kind") != "do":
        del flat["text"]
    return {name: _flat(value) if name in _NESTING else value for name, value in flat.items()}


def _nested(flat: Any) -> Any:
    if isinstance(flat, list | tuple):
        return [_nested(each) for each in flat]
    if not isinstance(flat, dict):
        return flat
    form = {name: flat.pop(name) for name in ("kind", "text") if name in flat}
    data = {name: _nested(value) if name in _NESTING else value for name, value in flat.items()}
    return {**form, "data": data} if data else form
