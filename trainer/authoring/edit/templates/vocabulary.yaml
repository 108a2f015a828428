# After each edit, `trainer check` finds what is wrong, and `trainer preview` shows a card.
id: vocabulary
title: Vocabulary
tags: [spanish]
cards:
  # A text card is marked by spelling. Case and spacing do not count; accents do.
  - id: bookshop
    type: text
    question: the bookshop
    answer: la librería
    reversed: true  # also asks "la librería", with its own schedule
    accept: [librería]
    mistakes:
      - id: false-friend
        answer: la biblioteca
        feedback: That is the library.

  # Each number in a cloze card is asked by itself. After a second :: comes a hint.
  - id: ser-estar
    type: cloze
    question: Madrid {{c1::es::ser or estar}} la capital, y {{c2::está::ser or estar}} en el centro.

  # Choices are shuffled. List several answers if several are right.
  - id: feminine
    type: choice
    question: Which of these nouns are feminine?
    choices: [mano, día, foto, mapa]
    answer: [mano, foto]

  # Variables may hold words, so one card can drill a pattern.
  - id: ar-verbs
    type: text
    vars:
      stem: choice("habl", "cant", "trabaj", "compr")
      person: randint(1, 4)
      pronoun: '["yo", "tú", "nosotros", "ellas"][person]'
      ending: '["o", "as", "amos", "an"][person]'
    question: Put *<<stem>>ar* in the present tense, after *<<pronoun>>*.
    answer: <<stem>><<ending>>
    accept:
      - <<pronoun>> <<stem>><<ending>>
