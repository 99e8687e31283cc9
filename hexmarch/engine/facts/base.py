"""What every fact is."""

from msgspec import Struct


class BaseFact(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    def words(self) -> str:
        """As the log says it."""
        raise NotImplementedError
