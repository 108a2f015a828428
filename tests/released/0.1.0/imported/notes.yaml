# Imported by `trainer import`. Edit it freely: importing again keeps your changes.
id: notes
title: notes
cards:
  - id: what-is-the-capital-of-4009a
    question: What is the capital of Chile?
    answer: Santiago

  - id: the-capital-of-cuba-is-cb480
    type: cloze
    question: The capital of Cuba is {{c1::Havana}}.
