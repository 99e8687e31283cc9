"""The games that can be played, by the name that a campaign's cover gives."""

from collections.abc import Callable, Iterator, MutableMapping
from functools import cache

from hexmarch.engine.procedures.base import Procedure


@cache
def _verdigras() -> Procedure:
    from hexmarch.engine.procedures.verdigras.procedure import Verdigras

    return Verdigras()


@cache
def _dae() -> Procedure:
    from hexmarch.engine.procedures.dae.procedure import Dae

    return Dae()


class _Games(MutableMapping[str, Procedure]):
    """A game is imported when it is first asked for, so that a campaign does not wait for any but its own."""

    def __init__(self, **loaders: Callable[[], Procedure]) -> None:
        self._loaders = loaders

    def __getitem__(self, name: str) -> Procedure:
        return self._loaders[name]()

    def __setitem__(self, name: str, procedure: Procedure) -> None:
        self._loaders[name] = lambda: procedure

    def __delitem__(self, name: str) -> None:
        del self._loaders[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaders)

    def __len__(self) -> int:
        return len(self._loaders)


PROCEDURES = _Games(verdigras=_verdigras, dae=_dae)


def register(procedure: Procedure) -> None:
    if procedure.name in PROCEDURES:
        raise ValueError(f'There is a game called "{procedure.name}" already.')
    PROCEDURES[procedure.name] = procedure
