# Imported by `trainer import`. Edit it freely: importing again keeps your changes.
id: deck
title: Deck
cards:
  - id: '08a8d621864d'
    question: preview
    answer: answer

  - id: b0d8c28c0293
    question: no steps
    answer: answer

  - id: '34f3a4f118b1'
    question: old reset
    answer: answer

  - id: '30f4ac755bfc'
    question: $$What is a \textit{prime} number?$$
    answer: '- 7'
