# After each edit, `trainer check` finds what is wrong, and `trainer preview` shows a card.
id: matrices
title: Matrices
tags: [linear-algebra]
cards:
  # A formula that starts with [ needs quotes, or YAML takes it for a list.
  - id: product
    type: math
    vars:
      A: '[[randint(1, 5), randint(-3, 3)], [randint(-3, 3), randint(1, 5)]]'
      B: '[[randint(1, 5), randint(-3, 3)], [randint(-3, 3), randint(1, 5)]]'
    require:  # draws that break a condition are drawn again
      - A B != B A
    question: |
      Multiply, and type the rows as in `[1, 2; 3, 4]`.

      $$<<A>> <<B>>$$
    answer: A B
    mistakes:
      - id: wrong-order
        answer: B A
        feedback: Take rows from the left matrix and columns from the right one.

  # The first part's answer is a variable, so a slip there is not charged again in the second.
  - id: inverse
    type: math
    vars:
      a: randint(1, 6)
      b: randint(1, 6)
      c: randint(1, 6)
      d: randint(1, 6)
      A: '[[a, b], [c, d]]'
      D: det(A)
    require:
      - D != 0
    question: $$A = <<A>>$$
    parts:
      - id: determinant
        question: Find $\det A$.
        answer: D
        mistakes:
          - id: added
            answer: a d + b c
            feedback: Subtract the second product from the first.
      - id: inverse
        question: Find $A^{-1}$.
        answer: '[[d, -b], [-c, a]] / D'
        hints:
          - Swap the diagonal, negate the rest, and divide by the determinant.
    assert:
      - inverse(A) = [[d, -b], [-c, a]] / D
    examples:
      - given: {a: 2, b: 1, c: 5, d: 3}
        answer: {determinant: 1, inverse: '[3, -1; -5, 2]'}

  # The key is a set, so its members may come in any order.
  - id: eigenvalues
    type: math
    vars:
      p: randint(-5, 5)
      q: randint(1, 5)
      A: '[[p, q], [q, p]]'
    question: Find the eigenvalues of $<<A>>$.
    answer: eigenvalues(A)
