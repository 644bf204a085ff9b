"""Running the command."""

import pytest

from spritefx._cli.commands import main


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    """Writes some files, and returns the lines that report a finding in the first."""
    monkeypatch.chdir(tmp_path)

    def run(files, *options):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, "utf-8")
        status = main(["check", *(options if "." in options else [next(iter(files)), *options])])
        run.output = capsys.readouterr().out.splitlines()
        found = [line for line in run.output if line[0] != " " and ": ok [" not in line]
        assert status == any(": skipped: " not in line for line in found)
        return found

    return run
