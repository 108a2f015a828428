id: posterior
title: More than a peak
order: 8
lessons:
  - id: more-than-a-peak
    title: More than a peak
    description: What the whole posterior can tell you, and the MAP estimate cannot.
    requires: [coin/posterior-mean, gaussian/posterior, diagnosis/odds]
    cards: [posterior]
    steps:
      - id: centres
        title: Three middles
        vars:
          a: 2
          b: 8
          middle: quantile(Beta(a, b), 0.5)
        text: |
          The MAP is the posterior's peak, or **mode**. The **mean** is where the curve would
          balance, and the **median** cuts its area in half. A **skewed** curve has one long tail,
          on the right for $\text{Beta}(a, b)$ when $a < b$. It drags a Beta's median away from the
          mode, and its mean further still.
        sliders:
          - {name: a, label: $a$, from: 2, to: 12}
          - {name: b, label: $b$, from: 2, to: 12}
        picture:
          variable: theta
          equal_height: true
          curves:
            - {colour: posterior, formula: theta^(a - 1) (1 - theta)^(b - 1), shade: [0, middle]}
          markers:
            - {label: mode <<(a - 1) / (a + b - 2) | decimal 3>>, colour: posterior, at: (a - 1) / (a + b - 2)}
            - {label: median <<middle | decimal 3>>, colour: other, at: middle}
            - {label: mean <<a / (a + b) | decimal 3>>, colour: muted, at: a / (a + b)}

      - id: median
        title: Your turn to halve the area
        text: |
          Area under a posterior is probability. Two heads and a flat prior give
          $\text{Beta}(3, 1)$, with its mode at 1. Under $\text{Beta}(a, 1)$, the area to the left
          of $m$ is $m^a$.
        type: math
        subject: m
        question: Find the median $m$. You can type a power, such as `0.2^(1/5)`.
        answer: (1/2)^(1/3)
        mistakes:
          - id: mean-for-median
            answer: 3/4
            feedback: That is the mean. The median has half of the area on each side.
        hints:
          - Solve $m^3 = 1/2$, by raising both sides to the power 1/3.
        picture:
          variable: theta
          curves:
            - {label: 'Beta(3, 1)', colour: posterior, formula: 3 theta^2, shade: [0, (1/2)^(1/3)]}
          response: median

      - id: interval
        title: A credible interval
        vars:
          n: 10
          level: 0.95
          a: 0.7 n + 3
          b: 0.3 n + 2
          low: quantile(Beta(a, b), (1 - level) / 2)
          high: quantile(Beta(a, b), (1 + level) / 2)
        text: |
          To say how sure you are, give a range. Cut 2.5% of the area off each end, and the rest is
          a 95% **credible interval**: given your prior and the data, $\theta$ is inside it with
          probability 95%. This is our coin, with 70% heads. More flips narrow it.
        sliders:
          - {name: n, label: flips $n$, values: [10, 20, 50, 100, 200]}
          - {name: level, label: area kept, values: [0.5, 0.8, 0.9, 0.95, 0.99], text: <<level | percent>>}
        picture:
          variable: theta
          equal_height: true
          curves:
            - {label: posterior, colour: posterior, formula: theta^(a - 1) (1 - theta)^(b - 1), shade: [low, high]}
          caption: >-
            With probability <<level | percent>>, $\theta$ is between **<<low | decimal 2>>** and
            **<<high | decimal 2>>**.

      - id: gaussian-interval
        title: Your turn to give a range
        text: |
          A Gaussian has 95% of its area within 1.96 standard deviations of its mean.
        type: math
        digits: 3
        question: Your posterior is $N(10, 4)$. Where does its 95% credible interval end, on the right?
        answer: 10 + 1.96 * 2
        mistakes:
          - id: variance-for-sd
            answer: 10 + 1.96 * 4
            feedback: The 4 is the variance. The standard deviation is its square root.
        hints:
          - The standard deviation is 2.
        picture:
          variable: mu
          from: 2
          to: 18
          equal_height: true
          curves:
            - {label: 95% from 6.08 to 13.92, colour: posterior, formula: exp(-(mu - 10)^2 / 8), shade: [6.08, 13.92]}
          response: gaussian-interval

      - id: predictive
        title: Predict with every candidate
        vars: {k: 2, a: k + 1}
        text: |
          After <<k>> heads, no tails and a flat prior, the MAP is 1: tails can never happen. That
          is rash. The **posterior predictive** asks every $\theta$, and averages their predictions
          by the posterior.

          For the next flip, that is the posterior's mean, $a/(a+b)$. For two heads running, update
          on the first head before you predict the second, which multiplies that by $(a+1)/(a+b+1)$.
        sliders:
          - {name: k, label: heads seen, from: 2, to: 30}
        picture:
          bars:
            - {label: 'heads, by the MAP alone', colour: muted, value: 1}
            - {label: 'heads, predictive', colour: posterior, value: a / (a + 1), text: <<a / (a + 1)>>}
            - {label: 'two heads, predictive', colour: posterior, value: a / (a + 2), text: <<a / (a + 2)>>}

      - id: bayes-factor
        title: How much did the data say?
        vars: {k: 7, bent: 0.8^k 0.2^(10 - k), fair: 0.5^10}
        text: |
          Is a coin *bent*, with $\theta = 0.8$, or *fair*? Divide the chance of the data under one
          hypothesis by its chance under the other. That ratio is the **Bayes factor**. Above 1 it
          favours the first, and below 1 the second. How much you believed each beforehand plays no
          part.

          For <<k>> heads in 10 flips it is $0.8^{<<k>>} \times 0.2^{<<10 - k>>} / 0.5^{10}$. The
          number of orders is the same above and below, so it cancels.
        sliders:
          - {name: k, label: heads $k$, from: 4, to: 10}
        picture:
          bars:
            - {label: if bent, colour: data, value: bent, text: <<bent | figures 3>>}
            - {label: if fair, colour: other, value: fair, text: <<fair | figures 3>>}
          caption: The Bayes factor for *bent* is **<<bent / fair | figures 3>>**.

      - id: odds
        title: Your turn to update the odds
        text: |
          Divide Bayes' theorem for one hypothesis by the same for the other, and the evidence
          cancels: **posterior odds = prior odds × Bayes factor**. Odds of $u$ to $v$ are the
          probability $u/(u+v)$.
        type: math
        question: The odds of *bent* are 1 to 4, and the Bayes factor is 6. How probable is *bent* now?
        answer: 0.6
        mistakes:
          - id: odds-for-probability
            answer: 1.5
            feedback: Those are the posterior odds, 6 to 4. Turn them into a probability.
          - id: ignored-prior
            answer: 6/7
            feedback: That starts from even odds. Start from 1 to 4.
        hints:
          - The odds become 6 to 4.
        picture:
          table:
            - ['', Bent, Fair]
            - [Prior odds, 1, 4]
            - [Bayes factor, 6, 1]
            - ['**Posterior odds**', '**6**', '**4**']

      - id: change-of-variable
        title: The peak depends on the ruler
        vars: {a: 2, b: 5}
        text: |
          Describe the coin by its **log-odds**, $\log(\theta/(1-\theta))$. That stretches the axis,
          most at the ends. Areas must stay the same, so each height is multiplied by
          $\theta(1-\theta)$. Both exponents grow by 1, and the peak moves from
          $\theta = (a-1)/(a+b-2)$ to $\theta = a/(a+b)$.
        sliders:
          - {name: a, label: $a$, from: 2, to: 30}
          - {name: b, label: $b$, from: 2, to: 30}
        picture:
          variable: theta
          equal_height: true
          curves:
            - {label: per unit of log-odds, colour: other, formula: theta^a (1 - theta)^b}
            - {label: per unit of $\theta$, colour: posterior, formula: theta^(a - 1) (1 - theta)^(b - 1)}
          markers:
            - {label: MAP <<(a - 1) / (a + b - 2)>>, colour: posterior, at: (a - 1) / (a + b - 2)}
            - {label: MAP <<a / (a + b)>>, colour: other, at: a / (a + b)}

      - id: what-stays
        title: What stays put
        text: |
          The belief was the same, and yet the MAP named a different coin. Stretching an axis moves
          a curve's balance point too. But it keeps the candidates in order and keeps every area, so
          the median stays. And a likelihood is a chance of the *data*, which is not rescaled, so
          the MLE stays.

          The MAP is a quick summary, and a good one when the posterior is narrow. When it is wide
          or skewed, give an interval, and predict with the whole curve.
        picture:
          table:
            - [Estimate, After a change of variable]
            - [MAP, may name a different coin]
            - [posterior mean, may name a different coin]
            - [posterior median, names the same coin]
            - [MLE, names the same coin]
