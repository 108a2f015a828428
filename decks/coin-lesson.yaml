id: coin
title: MAP for a coin
order: 3
lessons:
  - id: coin
    title: The coin
    description: From ten flips to the MAP estimate, one picture at a time.
    requires: [bayes/map-hypothesis]
    cards: [coin]
    steps:
      - id: candidates
        title: How biased is this coin?
        text: |
          You flip a bent coin ten times:

          > H  T  H  H  T  H  H  H  T  H

          Seven heads. What is its chance of heads? Call that unknown $\theta$ (theta). Every point
          on the line below is a candidate, and we must pick one.

          "0.7" is tempting. But had you flipped just once and seen heads, the same rule would say
          that the coin *never* shows tails. We can do better, by also using what we believed
          before the first flip.
        picture:
          variable: theta
          markers:
            - {label: always tails, colour: muted, at: 0}
            - {label: a fair coin, colour: other, at: 1/2}
            - {label: always heads, colour: muted, at: 1}

      - id: likelihood
        title: The data votes
        vars: &flips {n: 10, k: 7}
        text: |
          Ask each candidate: *if you were true, how likely is what I saw?* Each head has chance
          $\theta$ and each tail $1-\theta$. Chances multiply, so a run with $k$ heads in $n$ flips
          scores $\theta^k(1-\theta)^{n-k}$. This height is the **likelihood**. It peaks at the
          share of heads, $k/n$, which is the maximum-likelihood estimate, or **MLE**. Move it with
          the arrow keys.
        sliders:
          - {name: n, label: flips $n$, from: 1, to: 200}
          - {name: k, label: heads $k$, from: 0, to: n}
        picture:
          variable: theta
          equal_height: true
          curves:
            - {label: likelihood, colour: data, formula: theta^k (1 - theta)^(n - k)}
          markers:
            - {label: MLE <<k / n>>, colour: data, at: k / n}

      - id: orders
        title: Your turn to count the orders
        text: |
          Often you know how many heads there were, but not their order. Then multiply by the number
          of orders, the **binomial coefficient**. In it, $n!$ means
          $n \times (n-1) \times \cdots \times 1$, and $0! = 1$.

          $$\binom{n}{k} = \frac{n!}{k!\,(n-k)!} \qquad \text{likelihood} = \binom{n}{k}\theta^k(1-\theta)^{n-k}$$
        type: math
        question: How many orders have 7 heads in 10 flips? You can type `!`.
        answer: 120
        mistakes:
          - id: ordered-tails
            answer: 720
            feedback: Divide by 3! as well, since the tails are all alike.
        hints:
          - Put $n = 10$ and $k = 7$ into the formula.
        solution: $10!/(7!\,3!) = 120$, so our likelihood is $120\,\theta^7(1-\theta)^3$.

      - id: prior
        title: Your belief votes too
        vars: {a: 3, b: 2}
        text: |
          Before any flip, the bend made you suspect heads. Draw that as a height too: the
          **prior**. $\text{Beta}(a, b)$ has the likelihood's own form,
          $\theta^{a-1}(1-\theta)^{b-1}$, so the two will multiply easily. It is as if you had seen
          $a-1$ heads and $b-1$ tails, its **pseudo-flips**. So its peak, or **mode**, is at
          $(a-1)/(a+b-2)$. Ours is $\text{Beta}(3, 2)$. Raise $a$ and $b$ to be more stubborn.
        sliders:
          - &a {name: a, label: prior $a$, from: 1, to: 50}
          - &b {name: b, label: prior $b$, from: 1, to: 50}
        picture:
          variable: theta
          curves:
            - label: prior
              colour: belief
              shade: [0, 1]
              formula: (a + b - 1) binomial(a + b - 2, a - 1) theta^(a - 1) (1 - theta)^(b - 1)
          markers:
            - label: <<if(a + b > 2, "peak", "flat, mean")>> <<if(a + b > 2, (a - 1) / (a + b - 2), 1/2)>>
              colour: belief
              at: if(a + b > 2, (a - 1) / (a + b - 2), 1/2)

      - id: area
        title: Area is probability
        vars: {t: 0.5}
        text: |
          The height of such a curve is a **density**: the area over a stretch is the chance that
          $\theta$ is in it. So the whole area must be 1, and we divide the shape by its own area,
          $B(a, b) = (a-1)!\,(b-1)!/(a+b-1)!$. Ours is $2!\,1!/4! = 1/12$, which gives
          $12\,\theta^2(1-\theta)$. The sign $\propto$, **proportional to**, means "equal but for
          such a constant factor".
        sliders:
          - {name: t, label: shade from, from: 0, to: 0.9, step: 0.1}
        picture:
          variable: theta
          curves:
            - {label: 'Beta(3, 2)', colour: belief, formula: 12 theta^2 (1 - theta), shade: [t, 1]}
          caption: The chance that $\theta$ is above <<t>> is **<<1 - 4 t^3 + 3 t^4 | percent 0>>**.

      - id: multiply
        title: Bayes multiplies the votes
        vars: {b: 9, mode: 9 / (b + 11)}
        text: |
          A good candidate must fit the data *and* be believable, so multiply the two heights. That
          is Bayes' theorem, and the product is the **posterior**. Its peak is the **MAP** estimate,
          written $\hat\theta_{\text{MAP}}$. Here a friend who expects tails tugs against our 7
          heads. Slide $b$ down to 2 for our own prior.
        sliders:
          - {name: b, label: prior $b$, from: 2, to: 30}
        picture:
          variable: theta
          equal_height: true
          curves:
            - {label: 'prior Beta(3, <<b>>)', colour: belief, formula: theta^2 (1 - theta)^(b - 1)}
            - {label: likelihood, colour: data, formula: theta^7 (1 - theta)^3}
            - {label: posterior, colour: posterior, formula: theta^9 (1 - theta)^(b + 2)}
          markers:
            - {label: MAP <<mode | decimal 2>>, colour: posterior, at: mode}

      - id: exponents
        title: Your turn to multiply
        text: |
          Our likelihood is $120\,\theta^7(1-\theta)^3$, and our prior is $12\,\theta^2(1-\theta)$.
        type: math
        symbols: {theta: '(0, 1)'}
        up_to: factor
        question: Multiply them, ignoring the numbers in front. Type `theta` for $\theta$.
        answer: theta^9 (1 - theta)^4
        mistakes:
          - id: multiplied-exponents
            answer: theta^14 (1 - theta)^3
            feedback: When powers are multiplied, their exponents add.
          - id: ignored-prior
            answer: theta^7 (1 - theta)^3
            feedback: That is the likelihood alone. Multiply it by the prior.
        hints:
          - Exponents add, so $\theta^7 \cdot \theta^2 = \theta^9$.
          - Type something like `theta^9 (1 - theta)^…`
        solution: The prior adds its imagined flips to yours, giving $\text{Beta}(10, 5)$.
        picture:
          table:
            - ['', Heads, Tails]
            - [Seen, 7, 3]
            - [Imagined by the prior, 2, 1]
            - ['**Together**', '**9**', '**4**']

      - id: update
        title: The posterior is a Beta too
        vars: {times: 1, a: 3 + 7 times, b: 2 + 3 times}
        text: |
          Add the heads to the Beta's first **parameter**, $a$, and the tails to $b$, and you have
          the posterior. It serves as the prior for the next flips. Its **mean**, where it would
          balance, is $a/(a+b)$, and that is the chance that the next flip lands heads. Its width
          shows how unsure you still are, which the peak alone does not.
        sliders:
          - {name: times, label: heads, from: 1, to: 20, text: <<7 times>> of <<10 times>>}
        picture:
          variable: theta
          equal_height: true
          curves:
            - {label: 'prior Beta(3, 2)', colour: belief, formula: theta^2 (1 - theta)}
            - label: posterior Beta(<<a>>, <<b>>)
              colour: posterior
              formula: theta^(a - 1) (1 - theta)^(b - 1)
          markers:
            - {label: mean <<a / (a + b)>>, colour: other, at: a / (a + b)}

      - id: constants
        title: Constants can go
        vars: {c: 0.5}
        text: |
          In full, posterior = likelihood × prior ÷ $P(x)$. The **evidence** $P(x)$ is the overall
          chance of the data $x$. It can be hard to find, but it has no $\theta$ in it, so it only
          stretches the curve, as 120 and 12 do. Try to move the peak by stretching. You cannot, so
          we keep only $\theta^9(1-\theta)^4$.
        sliders:
          - {name: c, label: stretch by, from: 0.1, to: 1.5, step: 0.1}
        picture:
          variable: theta
          heights: [0, 5]
          curves:
            - {label: <<c>> × posterior, colour: other, formula: 10010 c theta^9 (1 - theta)^4}
            - {label: posterior, colour: posterior, formula: 10010 theta^9 (1 - theta)^4}
          markers:
            - {label: both peaks, colour: posterior, at: 9/13}

      - id: logs
        title: Logs make it easy
        text: |
          The **logarithm** $\log u$ is the power of $e \approx 2.718$ that gives $u$. A bigger
          number always has a bigger log, so a curve and its log peak at the same $\theta$. And
          since exponents add, logs turn products into sums, and bring powers down in front. This is
          the **log-posterior**:

          $$\log\left(\theta^9(1-\theta)^4\right) = 9\log\theta + 4\log(1-\theta)$$
        picture:
          variable: theta
          heights: [-4, 3.5]
          curves:
            - {label: its log, colour: other, formula: log(10010) + 9 log(theta) + 4 log(1 - theta)}
            - {label: posterior, colour: posterior, formula: 10010 theta^9 (1 - theta)^4}
          markers:
            - {label: both peaks, colour: posterior, at: 9/13}
          caption: A constant factor only adds a constant to the log, so that can go too.

      - id: slopes
        title: Four rules for slopes
        text: |
          At the top of a smooth hill, the ground is level. So to find a peak, find where the slope
          is zero. The formula for a curve's slope is its **derivative**, and to find it is to
          **differentiate**. These rules are all that we need.

          A sum is done term by term, which is why logs help. They also spare a computer from
          multiplying many tiny chances, whose product would round to 0, or *underflow*.
        picture:
          table:
            - [Curve, Derivative, Because]
            - [$\log\theta$, $1/\theta$, 'it rises, ever more gently']
            - [$\log(1-\theta)$, $-1/(1-\theta)$, it is the mirror image]
            - [$9\log\theta$, $9/\theta$, a number in front stays there]
            - [a constant, 0, it is level]

      - id: climb
        title: Climb to the top
        vars: {t: 0.4, slope: 9/t - 4/(1 - t)}
        text: |
          The log-posterior is the dome $9\log\theta + 4\log(1-\theta)$, with slope
          $9/\theta - 4/(1-\theta)$. Heads pull to the right, and tails to the left. Walk along it
          with → and ←, until the pulls cancel and the straight line that touches it, the
          **tangent**, lies flat.
        sliders:
          - {name: t, label: $\theta$, from: 0.3, to: 0.94, step: 0.02, text: <<t | decimal 2>>}
        picture:
          variable: theta
          from: 0.2
          heights: [-15, -7]
          curves:
            - &dome
              label: log-posterior
              colour: posterior
              formula: 9 log(theta) + 4 log(1 - theta)
              tangent: t
          caption: >-
            The slope is **$<<slope | decimal 1>>$**:
            <<if(abs(slope) < 1, "almost flat. The top is very near.",
            if(slope > 0, "uphill is to the right.", "uphill is to the left."))>>

      - id: root
        title: Your turn to find the peak
        vars: {t: 9/13}
        type: math
        subject: theta
        question: The top is where the slope is zero. Solve $9/\theta - 4/(1-\theta) = 0$.
        answer: t
        mistakes:
          - id: ignored-prior
            answer: 7/10
            feedback: That is the MLE. The prior pulls the peak a little to its left.
          - id: tails-for-heads
            answer: 4/13
            feedback: That is the share of tails. The 9 belongs to $\theta$.
        hints:
          - Move one term across, then clear the fractions to get $9(1-\theta) = 4\theta$.
        solution: From $9(1-\theta) = 4\theta$ we get $9 = 13\theta$. That is the MAP estimate.
        picture:
          variable: theta
          from: 0.65
          to: 0.73
          heights: [-8.08, -8.01]
          curves: [*dome]
          markers:
            - {label: MAP 9/13, colour: posterior, at: t}
            - {label: MLE 7/10, colour: data, at: 7/10}
          response: root
          caption: The top of the dome, close up.

      - id: working
        title: Your turn to do it all
        text: |
          You can type working, one line at a time, and each line is checked. The moves are always
          the same: multiply, take the log, differentiate, set the slope to zero, and solve.
        type: math
        subject: theta
        question: |
          A new coin has the posterior $\theta^5(1-\theta)^2$, up to a constant factor. Type its
          log, and carry on until you have $\theta$.
        answer: 5/7
        hints:
          - The log is `5 log(theta) + 2 log(1 - theta)`.
          - Next comes `5/theta - 2/(1 - theta) = 0`.
        solution: |
          $5/\theta - 2/(1-\theta) = 0$ gives $5(1-\theta) = 2\theta$. In the same way,
          $\theta^r(1-\theta)^s$ always peaks at $r/(r+s)$.

      - id: flat
        title: A flat prior leaves the MLE
        vars:
          <<: *flips
          a: 1
          b: 1
          mode: (k + a - 1) / (n + a + b - 2)
        text: |
          In general the MAP is $(k+a-1)/(n+a+b-2)$: heads over flips, counting the imagined ones.
          $\text{Beta}(1, 1)$ is flat and imagines none, so the posterior lies on the likelihood,
          and **MAP equals MLE**. Raise $b$ to pull them apart.
        sliders: [*b, *a]
        picture: &three-curves
          variable: theta
          equal_height: true
          curves:
            - {label: prior, colour: belief, formula: theta^(a - 1) (1 - theta)^(b - 1)}
            - {label: likelihood, colour: data, formula: theta^k (1 - theta)^(n - k)}
            - label: posterior
              colour: posterior
              formula: theta^(k + a - 1) (1 - theta)^(n - k + b - 1)
          markers:
            - {label: MAP <<mode>> (<<mode | decimal 3>>), colour: posterior, at: mode}
            - {label: MLE <<k / n>> (<<k / n | decimal 3>>), colour: data, at: k / n}

      - id: weight
        title: Every flip has one vote
        vars: {n: 10, mode: (0.7 n + 2) / (n + 3)}
        text: |
          Our MAP pools <<n>> real flips, of which 0.7 are heads, with 3 pseudo-flips, of which 2/3
          are. So it is a **weighted average** of the MLE and the prior's mode. The MLE's weight is
          the share of the flips that are real, $n/(n+a+b-2)$.

          $$\frac{<<n>>}{<<n + 3>>} \times 0.7 + \frac{3}{<<n + 3>>} \times \frac{2}{3} = <<mode | decimal 3>>$$
        sliders:
          - {name: n, label: flips $n$, from: 10, to: 100, step: 10}
        picture:
          bars:
            - {label: real flips, colour: data, value: n}
            - {label: pseudo-flips, colour: belief, value: 3}

      - id: edge
        title: A peak at the edge
        vars: {a: 1}
        text: |
          Four flips, all tails, and the prior $\text{Beta}(1, 2)$ imagines no heads either. The
          posterior $(1-\theta)^5$ only falls, so the slope of its log is never zero. Its highest
          point is on the **boundary**, at 0. All heads and $b = 1$ would put it at 1. Raise $a$ to
          bring the peak inside.
        sliders:
          - {name: a, label: prior $a$, from: 1, to: 6}
        picture:
          variable: theta
          equal_height: true
          curves:
            - {label: posterior, colour: posterior, formula: theta^(a - 1) (1 - theta)^5}
          markers:
            - {label: MAP <<(a - 1) / (a + 4)>>, colour: posterior, at: (a - 1) / (a + 4)}

      - id: more-data
        title: Data wins in the end
        vars: {xbar: 2}
        text: |
          The recipe is not only for coins. Take noisy readings of an unknown $\mu$ (mu), with a
          wide bell around 0 as your prior. After $n$ readings with average $\bar{x}$, the MAP here
          is $\bar{x} \cdot 4n/(4n+1)$, as the next lesson derives. As $n$ grows, the posterior
          narrows onto $\bar{x}$ and the prior is forgotten.
        sliders:
          - {name: xbar, label: 'mean $\bar{x}$', from: -1, to: 3, step: 0.25}
        picture:
          variable: mu
          from: -2
          to: 4
          equal_height: true
          curves:
            - {label: prior, colour: belief, formula: exp(-mu^2 / 8)}
            - label: $n = 1$, MAP $<<4 xbar / 5 | decimal 2>>$
              colour: posterior
              formula: exp(-5 (mu - 4 xbar / 5)^2 / 8)
            - label: $n = 5$, MAP $<<20 xbar / 21 | decimal 2>>$
              colour: posterior
              formula: exp(-21 (mu - 20 xbar / 21)^2 / 8)
            - label: $n = 50$, MAP $<<200 xbar / 201 | decimal 2>>$
              colour: posterior
              formula: exp(-201 (mu - 200 xbar / 201)^2 / 8)
          markers:
            - {label: 'MLE $\bar{x} = <<xbar | decimal>>$', colour: data, at: xbar}

      - id: summary
        title: The whole story
        vars:
          <<: *flips
          a: 3
          b: 8
          mode: (k + a - 1) / (n + a + b - 2)
        text: |
          Multiply, drop the constants, take logs, set the slope to zero. The MAP lands between the
          prior's peak and the MLE, nearer the one with more flips behind it. It is all yours now:
          can you make the prior win?
        sliders:
          - {name: n, label: flips $n$, from: 1, to: 200}
          - {name: k, label: heads $k$, from: 0, to: n}
          - *a
          - *b
        picture:
          <<: *three-curves
          caption: >-
            Real flips against imagined ones: **<<n>> to <<a + b - 2>>**.
            <<if(n > a + b - 2, "The data pulls harder.",
            if(n < a + b - 2, "The prior pulls harder.", "It is a tie."))>>

      - id: retell
        title: Now you tell it
        text: |
          Explaining is the best test of understanding. Say it aloud, or type it, before you look.
        question: |
          A friend sees 7 heads in 10 flips and says that the chance of heads must be 0.7. How do
          you get from there to the MAP estimate?
        answer: |
          1. Score each $\theta$ by how well it fits the flips: the **likelihood**.
          2. Multiply by how believable it was before: the **prior**.
          3. Drop the constants and take logs. Neither moves the peak.
          4. Set the slope to zero. With $\text{Beta}(3, 2)$ that gives 9/13.
          5. Your friend's 0.7 is the **MLE**, which is MAP with a flat prior. With more flips, the two
             draw together.
