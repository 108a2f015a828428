"""`trainer sit`."""

from pathlib import Path

import click

from trainer.classroom.hand_in.in_progress import SheetInProgress, read_line
from trainer.classroom.hand_in.sheet_data import read_sheet
from trainer.cli.options import PATH, tell
from trainer.tui.terminal import require_terminal


@click.command("sit")
@click.argument("sheet", type=PATH)
@click.option("-o", "--output", type=PATH, metavar="FILE", help="By default, beside the sheet.")
def command(sheet: Path, output: Path | None) -> None:
    """Answer a SHEET from your instructor, and save the file to hand in.

    What you type is kept, so you can leave and come back. Nothing is marked, and nothing is sent.
    """
    data = read_sheet(sheet)
    output = output or sheet.parent
    work = SheetInProgress(data, output / data.file_name if output.is_dir() else output)
    responses = work.earlier_responses()
    require_terminal()
    from trainer.deck.variants.paper import PaperBox
    from trainer.tui.app import TrainerApp
    from trainer.tui.screens.paper.screen import PaperScreen, Responses

    async def hand_in(responses: Responses) -> None:
        work.hand_in(responses)
        app.exit()

    async def read(box: PaperBox, line: str) -> str:
        notation = data.notations.get(box.number)
        return await app.work(read_line, notation, line) if notation else ""

    app: TrainerApp = TrainerApp(
        lambda: PaperScreen(data.paper, responses, changed=work.keep, hand_in=hand_in, read=read)
    )
    app.run()
    if work.handed_in:
        tell(f"Saved. Give this file to your instructor: {work.output}")
    else:
        tell("Not handed in. What you typed is kept: run this again, and press Ctrl+S when done.")
