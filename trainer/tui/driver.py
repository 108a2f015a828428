"""Textual's driver for Linux and macOS, changed so that an input method's text arrives whole."""

from textual.drivers.linux_driver import LinuxDriver

TEXT_AS_TEXT = "\x1b[=1u"
"""Of the kitty keyboard protocol, keep only the codes for keys such as Esc and Shift+Enter."""


class PlainTextDriver(LinuxDriver):
    """Textual asks for text as codes too, and then garbles any of more than four characters."""

    def start_application_mode(self) -> None:
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self.write(TEXT_AS_TEXT)
        self.flush()
