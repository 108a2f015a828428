id: tools
title: Tools
order: 9
lessons:
  - id: tools
    title: Tools
    description: Powers, logs, slopes and tables, for when the algebra is what went wrong.
    cards: [tools]
    steps:
      - id: powers
        title: Powers count factors
        vars: {r: 3, s: 2}
        text: |
          $x^3$ is short for $x \cdot x \cdot x$. Multiplying $x^r$ by $x^s$ puts $r$ factors beside
          $s$ more, so the **exponents add**: $x^r x^s = x^{r+s}$. That needs the same base, so
          powers of $\theta$ and powers of $1 - \theta$ are collected separately.

          No factors at all is $x^0 = 1$. A minus sign divides, so $x^{-2} = 1/x^2$. And $x^{1/3}$
          is the number whose cube is $x$.
        sliders:
          - {name: r, label: $r$, from: 1, to: 9}
          - {name: s, label: $s$, from: 1, to: 9}
        picture:
          bars:
            - {label: 'factors in $x^{<<r>>}$', colour: data, value: r}
            - {label: 'factors in $x^{<<s>>}$', colour: belief, value: s}
            - {label: 'factors in $x^{<<r + s>>}$', colour: posterior, value: r + s}

      - id: logs
        title: A log is an exponent
        vars: {u: 2, v: 3}
        text: |
          $\log x$ is the power to which $e \approx 2.718$ must be raised to give $x$. So
          $\log e^u = u$, and $\log 1 = 0$. Exponents add, so $\log(uv) = \log u + \log v$. Do that
          $r$ times over, and $\log u^r = r\log u$. There is no such law for the log of a sum.
        sliders:
          - {name: u, label: $u$, from: 2, to: 10}
          - {name: v, label: $v$, from: 2, to: 10}
        picture:
          bars:
            - {label: $\log <<u>>$, colour: data, value: log(u), text: <<log(u) | decimal 3>>}
            - {label: $\log <<v>>$, colour: belief, value: log(v), text: <<log(v) | decimal 3>>}
            - {label: $\log <<u v>>$, colour: posterior, value: log(u v), text: <<log(u v) | decimal 3>>}

      - id: split
        title: Your turn to split a log
        type: math
        symbols: {theta: '(0, 1)'}
        form: expanded
        question: Write $\log(\theta^5(1-\theta)^2)$ as a sum, with no powers. Type `theta` for $\theta$.
        answer: 5 log(theta) + 2 log(1 - theta)
        mistakes:
          - id: multiplied-logs
            answer: 10 log(theta) log(1 - theta)
            feedback: The log of a product is the *sum* of the logs.
        hints:
          - Split the product first. Then bring each exponent down in front.

      - id: derivative-of-logs
        title: The slope of a log
        vars: {t: 0.5}
        text: |
          A curve's **derivative** is its slope at each point: the rise for each unit of a tiny step
          to the right. $\log\theta$ has derivative $1/\theta$. Its mirror image $\log(1-\theta)$
          falls, with derivative $-1/(1-\theta)$. A number in front stays in front, a sum is done
          term by term, and a constant has slope 0.
        sliders:
          - {name: t, label: $\theta$, from: 0.1, to: 0.9, step: 0.05}
        picture:
          variable: theta
          from: 0.02
          to: 0.98
          heights: [-3, 0.5]
          curves:
            - {label: '$\log\theta$, slope $<<1 / t | decimal 2>>$', colour: data, formula: log(theta), tangent: t}
            - label: $\log(1-\theta)$, slope $<<-1 / (1 - t) | decimal 2>>$
              colour: other
              formula: log(1 - theta)

      - id: derivative-of-a-square
        title: The slope of a square
        vars: {t: 4}
        text: |
          Grow $u$ by a tiny $h$, and $u^2$ grows by $2uh + h^2$. For each unit of $h$ that is $2u$
          and next to nothing, so $u^2$ has derivative $2u$. Shifted along, $(\mu - c)^2$ has
          derivative $2(\mu - c)$. So does $(c - \mu)^2$, which is the same curve.
        sliders:
          - {name: t, label: $\mu$, from: 0.5, to: 5.5, step: 0.5}
        picture:
          variable: mu
          to: 6
          heights: [-2, 9]
          curves:
            - {label: $(\mu - 3)^2$, colour: data, formula: (mu - 3)^2, tangent: t}
          caption: The slope is $2(<<t>> - 3) = <<2 (t - 3)>>$.

      - id: balance
        title: Clearing fractions
        vars: {a: 3, b: 5}
        text: |
          To solve $a/\theta = b/(1-\theta)$, multiply both sides by both denominators:
          $a(1-\theta) = b\theta$. Open the bracket and move $a\theta$ across: $a = (a + b)\theta$.
          So $\theta = a/(a+b)$.
        sliders:
          - {name: a, label: $a$, from: 1, to: 12}
          - {name: b, label: $b$, from: 1, to: 12}
        picture:
          variable: theta
          from: 0.02
          to: 0.98
          heights: [0, 40]
          curves:
            - {label: $<<a>>/\theta$, colour: data, formula: a / theta}
            - {label: $<<b>>/(1-\theta)$, colour: other, formula: b / (1 - theta)}
          markers:
            - {label: equal at <<a / (a + b)>>, colour: posterior, at: a / (a + b)}

      - id: table
        title: '"Given" picks a row or a column'
        text: |
          $P(A \mid B)$ is the share of the $B$s that are also $A$. Keep only what comes after the
          bar, and divide by its total. Of the 20 rainy days below, 15 began cloudy, so
          $P(\text{cloudy} \mid \text{rain}) = 15/20$.
        type: math
        question: Find $P(\text{rain} \mid \text{cloudy})$.
        answer: 15/40
        mistakes:
          - id: reversed
            answer: 15/20
            feedback: That is cloudy given rain. Divide by the cloudy days.
          - id: joint
            answer: 15/100
            feedback: That is cloudy *and* rain, out of all days. Keep only the cloudy ones.
        picture:
          show: always
          table:
            - ['', Rain, Dry, Total]
            - [Cloudy, 15, 25, 40]
            - [Clear, 5, 55, 60]
