"""The check of each kind of claim that a line can make. Each gives a `Finding`.

| Module         | The claim                          | For example                            |
|----------------|------------------------------------|----------------------------------------|
| `numbers`      | A number is true of earlier ones   | `2.917/0.5833`, then `5.00`            |
| `expressions`  | A fair move gives an expression    | `x^3 e^x`, then `3 ln x + x`           |
| `links`        | A value carries on a chain         | `(x + 1)^2`, then `= x^2 + 2x + 1`     |
| `statements`   | A statement follows, in which case it goes to one of the last three         |
| `equations`    | It keeps the solutions             | `x + y = 5, x - y = 1`, then `2x = 6`  |
| `inequalities` | It has the same solutions          | `-2x < 6`, then `x > -3`               |
| `against_key`  | It is true of the key              | `9(1-θ) = 4θ`, on the first line       |
"""
