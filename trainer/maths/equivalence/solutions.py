"""The real solutions of an equation in one symbol."""

from trainer.maths.equivalence.cells import Cells
from trainer.maths.equivalence.statements import atoms, holds, normal
from trainer.maths.errors import UndecidedError
from trainer.maths.evaluate.numeric import Evaluator
from trainer.maths.evaluate.points import tree_at
from trainer.maths.syntax.tree import Node, names


def real_solutions(statement: Node, name: str, evaluator: Evaluator) -> list[Node]:
    """In rising order. Raises `UndecidedError` unless they are finitely many, and all are found."""
    statement = normal(statement)
    if names(statement) - {name}:
        raise UndecidedError("its solutions depend on another symbol")
    cells = Cells([atom.args[0] for atom in atoms(statement)], evaluator, with_zeros=True)
    found = [pair for pair in cells.everywhere([name]) if holds(statement, pair[0], evaluator)]
    if not (cells.complete and cells.exhaustive and all(is_root for _, is_root in found)):
        raise UndecidedError("its solutions cannot be listed")
    return [tree_at(point, name) for point, _ in found]
