"""A cached property for objects that are made anew in every tick."""

from functools import cached_property
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    lazy = cached_property
else:

    class lazy(cached_property):  # noqa: N801
        """Without the lock that Python 3.11 takes, which costs more than most parts of a view."""

        def __get__(self, instance: object, owner: type | None = None) -> object:
            if instance is None:
                return self
            value = self.func(instance)
            setattr(instance, self.attrname, value)
            return value
