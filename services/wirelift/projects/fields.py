"""A three-way merge of one message, field by field."""

from typing import Any, TypeVar

from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.message import Message

# One writer's mode with another's value would be a size that neither meant, and so on.
_WHOLES = ("Sizing", "Box", "Original", "Conflict", "NamedIcon")
_Message = TypeVar("_Message", bound=Message)


def merged(base: _Message, winner: _Message, loser: _Message) -> _Message:
    """With the changes of both. Where both changed one field, the winner's stands."""
    if winner == base:
        return loser
    if loser == base or base.DESCRIPTOR.name in _WHOLES:
        return winner
    values = {}
    for field in base.DESCRIPTOR.fields:
        old, won, lost = (_value(message, field) for message in (base, winner, loser))
        if old != won != lost != old and _is_divisible(field, won, lost):
            values[field.name] = merged(getattr(base, field.name), won, lost)
        else:
            values[field.name] = lost if won == old else won
    return type(base)(**values)


def _value(message: Message, field: Any) -> Any:
    """An absent message stands for an empty one, unless its presence says something."""
    value = getattr(message, field.name)
    if field.is_repeated:
        return list(value)
    is_optional = field.containing_oneof or field.name in ("anchor", "box")
    return None if is_optional and not message.HasField(field.name) else value


def _is_divisible(field: Any, *values: Any) -> bool:
    is_message = field.type == FieldDescriptor.TYPE_MESSAGE and not field.is_repeated
    return is_message and all(value is not None for value in values)
