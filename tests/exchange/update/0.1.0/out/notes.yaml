# Imported by `trainer import`. Edit it freely: importing again keeps your changes.
id: notes
title: notes
cards:
  - id: both-equations-ded1a
    question: Both equations
    answer: |-
      x = 1
      -y = 2

  - id: town-c-ayr-9-ely-4b6e7
    question: |-
      | town | C |
      | --- | --- |
      | Ayr | 9 |
      | Ely | 12 |
    answer: Ely

  - id: capital-of-peru-38b1c
    question: Capital of Peru
    answer: Lima ^q1

  - id: background-color-6f044
    question: background-color
    answer: red

  - id: we-have-which-is-a5ca5
    type: cloze
    question: We have $2 + [3] = 5$, which is {{c1::odd}}.
