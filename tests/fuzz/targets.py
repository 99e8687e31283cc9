"""Every parser that we wrote."""

from hexmarch.engine.procedures.registry import PROCEDURES
from tests.fuzz import bridged, edited, imported, pictures, prep_tables, prose, typed

TARGETS = {
    **{f"{game}-commands": typed.commands(game) for game in PROCEDURES},
    "dice": typed.DICE,
    "chat": typed.CHAT,
    "chat-page": bridged.MESSAGE,
    **imported.FORMATS,
    **prep_tables.FORMATS,
    **prose.FORMATS,
    "picture": pictures.PICTURE,
    **{f"{game}-rules": edited.rules(game) for game in PROCEDURES},
    "settings": edited.SETTINGS,
}
