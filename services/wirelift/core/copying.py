"""`dataclasses.replace` without its checks, which took a third of the time to structure a screen.

It skips `__post_init__` too, so the changes must be ones that can't make a value wrong.
"""

from typing import TYPE_CHECKING, Any

__all__ = ["replace"]

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(original: Any, /, **changes: Any) -> Any:
        copy = object.__new__(type(original))
        copy.__dict__.update(original.__dict__, **changes)
        return copy
