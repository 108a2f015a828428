"""The check of each kind of claim that a line can make. Each gives a `Finding`.

| Module         | The claim                         | For example                           |
|----------------|-----------------------------------|---------------------------------------|
| `numbers`      | A number is true of earlier ones  | `2.917/0.5833`, then `5.00`           |
| `expressions`  | A fair move gives an expression   | `x^3 e^x`, then `3 ln x + x`          |
| `links`        | A value carries on a chain        | `(x + 1)^2`, then `= x^2 + 2x + 1`    |
| `equations`    | An equation keeps the solutions   | `x + y = 5, x - y = 1`, then `2x = 6` |
| `inequalities` | An inequality has the same ones   | `-2x < 6`, then `x > -3`              |
| `zeros`        | An expression is set to zero      | `3 ln x - x`, then `3/x = 1`          |
| `against_key`  | A statement is true of the key    | `9(1-θ) = 4θ`, on the first line      |

`statements` picks the earlier lines that an equation or an inequality is held against. `decimals`
allows for rounding, and `lookalikes` tells which wrong move gives an equation.
"""
