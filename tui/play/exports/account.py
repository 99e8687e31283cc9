"""What the GM's Roll20 account can use, which decides the formats that the export screen offers."""

from collections.abc import Callable

from config.settings import Settings, save_setting
from hexmarch.exports.catalogue import Account
from tui.base_screen import Shell
from tui.dialogs.form import Field, Form, Values

_INSTALLED = {"": "Not installed", "yes": "Installed"}


def usable(settings: Settings) -> set[Account]:
    has = {Account.PRO: settings.roll20_pro, Account.VTTES: settings.vttes, Account.BETTER20: settings.better20}
    return {account for account in Account if has.get(account, True)}


def ask_about_account(shell: Shell, changed: Callable[[], None]) -> None:
    settings = shell.settings
    fields = [
        Field("roll20_pro", "Account", _shown(settings.roll20_pro), {"": "Free or Plus", "yes": "Pro or Elite"}),
        Field("vttes", "VTTES", _shown(settings.vttes), _INSTALLED),
        Field("better20", "betteR20", _shown(settings.better20), _INSTALLED),
    ]

    def save(values: Values) -> None:
        for field in fields:
            if values[field.id] != field.value:
                save_setting(field.id, bool(values[field.id]))
        shell.use_settings()
        changed()

    shell.open(Form("Your Roll20 account and extensions", fields, save))


def _shown(is_on: bool) -> str:
    return "yes" if is_on else ""
