import pytest

from trainer.tui.editor import editor_command


@pytest.mark.parametrize("setting", ["code.cmd", "{path}", '"{path}"'])
def test_a_windows_editor_is_found_by_its_name_or_its_path(tmp_path, monkeypatch, setting):
    program = tmp_path / "Program Files" / "code.cmd"
    program.parent.mkdir()
    program.touch(0o755)
    monkeypatch.setenv("PATH", str(program.parent))
    monkeypatch.setenv("VISUAL", setting.format(path=program))
    deck = tmp_path / "deck.yaml"
    command = editor_command(str(deck), 7, windows=True)
    assert command == [str(program), "--wait", "--goto", f"{deck}:7"]
