import io
import sys

from bot.cli.terminal import print_any_name


def test_a_windows_console_prints_any_name(monkeypatch):
    monkeypatch.setattr(sys, "stdout", console := io.TextIOWrapper(io.BytesIO(), "cp1252", write_through=True))
    print_any_name()
    print("Íñigo and 李", end="")
    assert console.buffer.getvalue().decode("cp1252") == "Íñigo and ?"
