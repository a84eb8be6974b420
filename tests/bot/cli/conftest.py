import sys

import pytest

from bot.cli import main as cli


@pytest.fixture
def guesswork(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("GUESSWORK_DATABASE", str(tmp_path / "guesswork.db"))

    def run(*args):
        """What it printed or, if it failed, its one line."""
        monkeypatch.setattr(sys, "argv", ["guesswork", *map(str, args)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        printed = capsys.readouterr()
        run.stderr = printed.err
        return ended.value.code or printed.out

    return run
