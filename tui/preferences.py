"""Changing the user's own settings from inside the app."""

from config.settings import Keyboard, save_setting, settings_path
from tui.base_screen import Shell
from tui.dialogs.form import Field, Form, Values


def edit_preferences(shell: Shell) -> None:
    settings = shell.settings
    fields = [
        Field("theme", "Theme", settings.theme, {name: name for name in sorted(shell.available_themes)}),
        Field("keyboard", "Keyboard", settings.keyboard, {keyboard: keyboard for keyboard in Keyboard}),
        Field("ascii", "Characters", "yes" if settings.ascii else "", {"": "Unicode", "yes": "ASCII only"}),
        Field("campaigns_folder", "Campaigns folder", settings.campaigns_folder, hint=str(settings.campaigns)),
        Field("exports_folder", "Exports folder", settings.exports_folder, hint="exports, inside each campaign"),
        Field("discord_webhook", "Discord webhook", settings.discord_webhook, hint="to post the report", secret=True),
    ]

    shown = {field.id: field.value for field in fields}

    def save(values: Values) -> None:
        for key, value in values.items():
            if value != shown[key]:
                save_setting(key, bool(value) if key == "ascii" else str(value))
        shell.use_settings()
        shell.restyle()

    shell.open(Form(f"Preferences: {settings_path()}", fields, save))
