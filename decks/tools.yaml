id: tools
title: Tools
description: The algebra behind the course. You meet these after missing a card that needs them.
order: 9
tags: [remedial]
cards:
  - id: powers
    lesson: tools/powers
    type: math
    vars:
      r: randint(2, 12)
      s: randint(2, 9)
      u: randint(2, 6)
    require:
      - distinct(r + s, r s, r + s + u)
    subject: c
    question: |
      Collect the powers:
      $\theta^{<<r>>}(1-\theta)^{<<u>>} \cdot \theta^{<<s>>} = \theta^c(1-\theta)^{<<u>>}$. What is
      $c$?
    answer: r + s
    mistakes:
      - id: multiplied-exponents
        answer: r s
        feedback: When powers are multiplied, their exponents add.
      - id: mixed-bases
        answer: r + s + u
        feedback: Only powers of the same base combine.
    hints:
      - Count the factors of $\theta$.
    solution: There are <<r>> factors of $\theta$ and then <<s>> more, which makes <<r + s>>.
    examples:
      - given: {r: 7, s: 2, u: 3}
        answer: 9

  - id: logs
    lesson: tools/logs
    type: math
    tags: [logs]
    vars:
      r: randint(2, 6)
      s: randint(2, 6)
      first: randint(2, 9)
      second: randint(2, 9)
    require:
      - distinct(r first + s second, r first s second, first^r + second^s)
    question: If $\log x = <<first>>$ and $\log y = <<second>>$, what is $\log(x^{<<r>>} y^{<<s>>})$?
    answer: r first + s second
    mistakes:
      - id: multiplied-logs
        answer: r first s second
        feedback: The log of a product is the *sum* of the logs.
      - id: power-of-log
        answer: first^r + second^s
        feedback: An exponent comes down in front of the log, and multiplies it.
    hints:
      - $\log(x^r y^s) = r\log x + s\log y$.
    solution: $<<r>>\log x + <<s>>\log y = <<r first>> + <<s second>> = <<r first + s second>>$.
    examples:
      - given: {r: 2, s: 3, first: 5, second: 4}
        answer: 22

  - id: derivative-of-logs
    lesson: tools/derivative-of-logs
    type: math
    tags: [logs]
    symbols: {theta: '(0, 1)'}
    vars:
      r: randint(2, 12)
      s: randint(2, 12)
      c: randint(2, 9)
    question: Find the derivative of $<<r>>\log\theta + <<s>>\log(1-\theta) + <<c>>$.
    answer: r / theta - s / (1 - theta)
    mistakes:
      - id: chain-rule
        answer: r / theta + s / (1 - theta)
        feedback: $\log(1-\theta)$ falls as $\theta$ grows, so its slope has a minus sign.
      - id: kept-constant
        answer: r / theta - s / (1 - theta) + c
        feedback: An added constant lifts the curve without tilting it, so its slope is 0.
    hints:
      - $\log\theta$ has derivative $1/\theta$, and $\log(1-\theta)$ has $-1/(1-\theta)$.
    solution: Term by term, $<<r>>/\theta - <<s>>/(1-\theta) + 0$.
    examples:
      - given: {r: 9, s: 4, c: 2}
        answer: 9/θ − 4/(1−θ)

  - id: derivative-of-a-square
    lesson: tools/derivative-of-a-square
    type: math
    symbols: {mu: real}
    vars:
      r: randint(2, 9)
      c: randint(1, 9)
    question: Find the derivative of $-<<r>>(<<c>> - \mu)^2$. (You can type $\mu$ as `mu`.)
    answer: 2 r (c - mu)
    mistakes:
      - id: chain-rule
        answer: -2 r (c - mu)
        feedback: Check the sign. To the left of <<c>> this dome rises, so its slope is positive.
      - id: forgot-the-two
        answer: r (c - mu)
        feedback: The square brings down a factor of 2.
    hints:
      - $(c - \mu)^2$ has derivative $2(\mu - c)$.
    solution: $-<<r>> \times 2(\mu - <<c>>) = <<2 r>>(<<c>> - \mu)$.
    examples:
      - given: {r: 5, c: 2}
        answer: 10(2 − μ)

  - id: balance
    lesson: tools/balance
    type: math
    subject: theta
    vars:
      a: randint(2, 15)
      b: randint(2, 15)
    require:
      - distinct(a / (a + b), b / (a + b), a / b)
    question: Solve $<<a>>/\theta = <<b>>/(1-\theta)$.
    answer: a / (a + b)
    mistakes:
      - id: swapped
        answer: b / (a + b)
        feedback: That is $1 - \theta$.
      - id: odds
        answer: a / b
        feedback: That is $\theta/(1-\theta)$. Collect the terms in $\theta$ on one side.
    hints:
      - Multiply both sides by $\theta(1-\theta)$.
    solution: $<<a>>(1-\theta) = <<b>>\theta$, so $<<a>> = <<a + b>>\theta$.
    examples:
      - given: {a: 9, b: 4}
        answer: 9/13

  - id: table
    lesson: tools/table
    type: math
    vars:
      both: randint(5, 30)
      only_cloud: randint(5, 40)
      only_rain: randint(2, 15)
      neither: randint(20, 60)
      asked: randint(1, 2)
      cloudy: both + only_cloud
      rainy: both + only_rain
      days: cloudy + only_rain + neither
      kept: if(asked = 1, cloudy, rainy)
      other: if(asked = 1, rainy, cloudy)
    require:
      - distinct(both / cloudy, both / rainy, both / days)
    question: |
      The table counts days. Find <<if(asked = 1, "P(rain | cloudy)", "P(cloudy | rain)")>>.

      | | Rain | Dry |
      |---|---|---|
      | Cloudy | <<both>> | <<only_cloud>> |
      | Clear | <<only_rain>> | <<neither>> |
    answer: both / kept
    mistakes:
      - id: reversed
        answer: both / other
        feedback: That runs the other way. Divide by the total of what comes after the bar.
      - id: joint
        answer: both / days
        feedback: That is cloudy *and* rain, out of all days. "Given" keeps only some of the days.
    hints:
      - Keep only the <<if(asked = 1, "cloudy", "rainy")>> days.
    solution: Of the <<kept>> <<if(asked = 1, "cloudy", "rainy")>> days, <<both>> are both cloudy and rainy.
    examples:
      - given: {both: 15, only_cloud: 25, only_rain: 5, neither: 55, asked: 1}
        answer: 3/8
