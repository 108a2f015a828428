id: old
cards:
  - id: capital
    type: text
    question: What is the capital of Peru?
    answer: Lima
  - id: share
    type: math
    vars:
      n: randint(11, 40)
      k: randint(1, 10)
    question: A coin shows <<k>> heads in <<n>> flips. What share are heads?
    answer: k / n
    mistakes:
      - {id: tails, answer: (n - k) / n, feedback: That is the share of tails.}
  - id: prime
    type: choice
    question: Which of these is prime?
    choices: [Seven, Eight, Nine]
    answer: Seven
  - id: why
    question: Why does a flat prior give the MLE?
    answer: A constant factor leaves the peak in place.
