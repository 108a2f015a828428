id: quiz
title: A quiz on MAP
cards:
  - id: map
    type: math
    points: 2
    vars:
      n: randint(8, 40)
      k: randint(1, n - 1)
      a: randint(2, 8)
      b: randint(2, 8)
      mode: (k + a - 1) / (n + a + b - 2)
      average: (k + a) / (n + a + b)
    require:
      - abs(mode - k/n) > 1/50
      - abs(mode - average) > 1/100
    question: |
      A coin shows <<k>> heads in <<n>> flips, and your prior is Beta(<<a>>, <<b>>).
      Find $\hat\theta_{\text{MAP}}$.
    subject: theta
    answer: mode
    mistakes:
      - id: ignored-prior
        answer: k / n
        feedback: That is the maximum-likelihood estimate. The prior moves it.
      - id: posterior-mean
        answer: average
        feedback: That is the posterior's mean. MAP asks for its peak.
    solution: |
      The posterior is Beta(<<k + a>>, <<n - k + b>>), whose mode is
      $$\frac{<<k + a>> - 1}{<<k + a>> + <<n - k + b>> - 2} = <<mode>>.$$
    examples:
      - given: {n: 10, k: 7, a: 3, b: 2}
        answer: 9/13

  - id: screening
    type: math
    points: 2
    vars:
      ill: 10 randint(2, 90)
      rate: randint(2, 20)
      alarms: (10000 - ill) rate / 100
      positives: ill + alarms
    require:
      - (10000 - ill) rate / 100 = floor((10000 - ill) rate / 100)
    question: |
      Of 10,000 people, <<ill>> are ill. A test finds all of them, and also comes back positive
      for <<rate>>% of the healthy.
    parts:
      - id: count
        question: How many people test positive?
        answer: positives
        mistakes:
          - id: only-false-alarms
            answer: alarms
            feedback: Those are the false alarms. The ill test positive too.
        solution: $<<ill>> + <<rate>>\% \times <<10000 - ill>> = <<positives>>$
      - id: chance
        question: What is the probability that someone who tests positive is ill?
        answer: ill / positives
        mistakes:
          - id: base-rate-neglect
            answer: 1 - rate / 100
            feedback: That describes the test. It ignores how rare the illness is.
        solution: Of the <<positives>> who test positive, <<ill>> are ill.
    examples:
      - given: {ill: 100, rate: 5}
        answer: {count: 595, chance: 20/119}

  - id: dropped
    type: choice
    question: Which factor of Bayes' theorem can be dropped when finding the MAP estimate?
    choices: [The evidence, The likelihood, The prior]
    answer: The evidence

  - id: flat
    question: What does the MAP estimate become when the prior is flat, and why?
    answer: The maximum-likelihood estimate, because a constant prior cannot move the peak.
    ideas:
      - maximum likelihood (MLE)
      - a constant does not move the peak
    points: 2
