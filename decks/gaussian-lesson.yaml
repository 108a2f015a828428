id: gaussian
title: MAP for a Gaussian mean
order: 4
lessons:
  - id: gaussian
    title: The Gaussian mean, derived
    description: The coin's recipe again, for noisy measurements. The answer is a weighted average.
    requires: [coin/map]
    cards: [gaussian, self-test]
    steps:
      - id: bell
        title: The bell and its variance
        vars: {centre: 0, var: 4, spread: sqrt(var)}
        text: |
          Readings scatter around the truth in a bell: the **Gaussian**, or **normal**, distribution
          $N(\mu, \sigma^2)$. The **mean** $\mu$ (mu) is its centre, and the **standard deviation**
          $\sigma$ (sigma) its width. The second number, $\sigma^2$, is the **variance**. Up to a
          constant factor, its height at $x$ is $e^{-(x-\mu)^2/(2\sigma^2)}$.
        sliders:
          - {name: var, label: variance $\sigma^2$, values: [0.25, 1, 2.25, 4, 6.25, 9, 16]}
          - {name: centre, label: mean $\mu$, from: -4, to: 4}
        picture:
          from: -10
          to: 10
          curves:
            - label: $N(<<centre>>, <<var>>)$
              colour: data
              formula: exp(-(x - centre)^2 / (2 var)) / sqrt(2 pi var)
              shade: [centre - spread, centre + spread]
          caption: 68% of the area is within $\sigma = <<spread | decimal>>$ of the mean.

      - id: readings
        title: Several readings vote
        vars: {third: 3, xbar: (1 + 2 + third) / 3}
        text: |
          A gauge with noise of variance 1 reads 1, 2 and <<third>>. What is the true value $\mu$?
          Each reading scores the candidates with a bell around itself. The errors are independent,
          so the likelihood is the product of the bells. It peaks at the readings' average, the
          **sample mean** $\bar{x}$ ("x bar"), which is therefore the MLE.
        sliders:
          - {name: third, label: third reading, from: 0, to: 6, step: 0.5}
        picture:
          variable: mu
          from: -2
          to: 8
          equal_height: true
          curves:
            - {label: each reading, colour: muted, formula: exp(-(mu - 1)^2 / 2)}
            - {colour: muted, formula: exp(-(mu - 2)^2 / 2)}
            - {colour: muted, formula: exp(-(mu - third)^2 / 2)}
            - {label: their product, colour: data, formula: exp(-3 (mu - xbar)^2 / 2)}
          markers:
            - {label: '$\bar{x} = <<xbar | decimal 2>>$', colour: data, at: xbar}

      - id: dome
        title: Its log is a dome
        vars: {n: 5}
        text: |
          The log undoes the $e$, and leaves minus the sum of the squared distances
          $(x - \mu)^2/(2\sigma^2)$, one for each reading. A sum of squared distances is least at
          the mean. Multiplied out for $n$ readings, the log-likelihood is a constant plus
          $-n(\bar{x} - \mu)^2/(2\sigma^2)$. Here $\bar{x} = 2$ and $\sigma^2 = 1$.
        sliders:
          - &n {name: n, label: readings $n$, from: 1, to: 50}
        picture:
          variable: mu
          from: -2
          to: 6
          heights: [-8, 1]
          curves:
            - {label: log-likelihood, colour: data, formula: -n (2 - mu)^2 / 2}
          markers:
            - {label: '$\bar{x} = 2$', colour: data, at: 2}
          caption: More readings make a sharper dome.

      - id: log-prior
        title: Your turn to take a log
        text: |
          A belief can be a bell too. The prior $N(\mu_0, \tau^2)$ has mean $\mu_0$ and variance
          $\tau^2$ (tau squared), so its height is proportional to $e^{-(\mu-\mu_0)^2/(2\tau^2)}$.
        type: math
        symbols: &mu {mu: real}
        up_to: constant
        question: Ours is $N(0, 4)$. Write its log, without the constant. Type `mu` for $\mu$.
        answer: -mu^2 / 8
        mistakes:
          - id: squared-the-variance
            answer: -mu^2 / 32
            feedback: The 4 is the variance already, so do not square it.
          - id: forgot-the-half
            answer: -mu^2 / 4
            feedback: The exponent divides by *twice* the variance.
        hints:
          - The log of $e^u$ is $u$. Put $\mu_0 = 0$ and $\tau^2 = 4$ into the exponent.
        picture:
          variable: mu
          from: -6
          to: 6
          curves:
            - &log-prior {label: log-prior, colour: belief, formula: -mu^2 / 8}

      - id: sum
        title: Add the two domes
        vars: {n: 1, mode: 8 n / (4 n + 1)}
        text: |
          Bayes multiplies likelihood by prior, so their logs add. With $\bar{x} = 2$, the
          log-posterior is $-n(2 - \mu)^2/2 - \mu^2/8$ plus a constant. It is a third dome, with its
          top between the other two. This prior is wide, so even one reading takes the top most of
          the way to 2.
        sliders: [*n]
        picture:
          variable: mu
          from: -2
          to: 4
          heights: [-3, 0.3]
          curves:
            - *log-prior
            - {label: log-likelihood, colour: data, formula: -n (2 - mu)^2 / 2}
            - {label: their sum, colour: posterior, formula: -n (2 - mu)^2 / 2 - mu^2 / 8}
          markers:
            - {label: MAP <<mode | decimal 2>>, colour: posterior, at: mode}

      - id: slope
        title: Two pulls
        vars: {t: 1, slope: 5 (2 - t) - t / 4}
        text: |
          A dome $-(c - \mu)^2/2$ has derivative $c - \mu$: it pulls towards its top $c$, and harder
          from further away. So the log-posterior has slope
          $n(\bar{x} - \mu)/\sigma^2 + (\mu_0 - \mu)/\tau^2$. For five readings with mean 2, that is
          $5(2 - \mu) - \mu/4$. Find where the pulls cancel.
        sliders:
          - {name: t, label: $\mu$, from: 0.5, to: 3.5, step: 0.1, text: <<t | decimal 1>>}
        picture:
          variable: mu
          to: 4
          heights: [-8, 1]
          curves:
            - &dome {label: log-posterior, colour: posterior, formula: -5 (2 - mu)^2 / 2 - mu^2 / 8, tangent: t}
          caption: >-
            The data pulls $<<5 (2 - t) | decimal 2>>$ and the prior $<<-t / 4 | decimal 2>>$, so the slope
            is **$<<slope | decimal 2>>$**.

      - id: zero
        title: Your turn to find the top
        vars: {t: 40/21}
        type: math
        subject: mu
        digits: 3
        question: Solve $5(2 - \mu) - \mu/4 = 0$. You can type your working, a line at a time.
        answer: t
        mistakes:
          - id: ignored-prior
            answer: 2
            feedback: That is where the data's pull is zero. The prior still pulls to the left.
        hints:
          - Multiply by 4 to get $20(2 - \mu) = \mu$.
        solution: From $40 - 20\mu = \mu$ we get $40 = 21\mu$.
        picture:
          variable: mu
          from: 1.6
          to: 2.2
          curves: [*dome]
          markers:
            - {label: MAP 40/21, colour: posterior, at: t}
            - {label: MLE 2, colour: data, at: 2}
          response: zero

      - id: precision
        title: An average, weighted by precision
        vars: {n: 5, var0: 4, mode: 2 n / (n + 1 / var0)}
        text: |
          Do the same in symbols. One over a variance is called a **precision**. The data has
          precision $n/\sigma^2$ and the prior $1/\tau^2$, and the MAP is the average of their two
          means with those weights:

          $$\hat\mu_{\text{MAP}} = \frac{(n/\sigma^2)\,\bar{x} + (1/\tau^2)\,\mu_0}{n/\sigma^2 + 1/\tau^2}$$
        sliders:
          - &var0 {name: var0, label: prior $\tau^2$, values: [0.1, 0.25, 0.5, 1, 2, 4, 10, 25, 100]}
          - *n
        picture:
          bars:
            - {label: 'weight on $\bar{x} = 2$', colour: data, value: n}
            - {label: weight on $\mu_0 = 0$, colour: belief, value: 1 / var0}
          caption: The MAP is **<<mode | decimal 3>>**.

      - id: worth
        title: Any prior mean, any noise
        vars: &tug
          n: 4
          var: 4
          mu0: -2
          var0: 1
          precision: n / var + 1 / var0
          mode: (4 n / var + mu0 / var0) / precision
        text: |
          One reading has precision $1/\sigma^2$, so the prior is worth $\sigma^2/\tau^2$ readings,
          all equal to $\mu_0$. Add them to the real ones and take the average, as you did with the
          coin's imagined flips. Here four real readings have mean 4.
        sliders:
          - {name: var, label: noise $\sigma^2$, values: [1, 2, 4, 8, 16]}
          - *var0
          - {name: mu0, label: prior $\mu_0$, from: -4, to: 6}
        picture: &three-curves
          variable: mu
          from: -6
          to: 8
          equal_height: true
          curves:
            - {label: prior, colour: belief, formula: exp(-(mu - mu0)^2 / (2 var0))}
            - {label: likelihood, colour: data, formula: exp(-n (mu - 4)^2 / (2 var))}
            - {label: posterior, colour: posterior, formula: exp(-precision (mu - mode)^2 / 2)}
          markers:
            - {label: MAP $<<mode | decimal 2>>$, colour: posterior, at: mode}
          caption: Real readings against imagined ones, **4 to <<var / var0 | decimal>>**.

      - id: width
        title: Precisions add
        vars: *tug
        text: |
          The log-posterior is a dome of the same kind, so the posterior is a Gaussian too. Its mean
          is its peak, the MAP. Its precision is the sum $n/\sigma^2 + 1/\tau^2$, and its variance
          is one over that. So it is narrower than either curve that made it.
        sliders: [*n]
        picture:
          <<: *three-curves
          caption: >-
            The precision is $<<n / var>> + 1 = <<precision>>$, so the posterior is
            $N(<<mode | decimal 2>>, <<1 / precision>>)$.

      - id: shrinkage
        title: Your turn to close the gap
        text: |
          With $\mu_0 = 0$ the MAP is $c\,\bar{x}$, where the **shrinkage factor**
          $c = n\tau^2/(n\tau^2 + \sigma^2)$ is the data's share of the precision. Ours is
          $4n/(4n+1)$, so the MAP falls short of $\bar{x} = 2$ by $2/(4n+1)$.
        type: math
        subject: n
        question: What is the least whole $n$ that makes this gap 0.01 or less?
        answer: 50
        mistakes:
          - id: rounded-down
            answer: 49
            feedback: That leaves 2/197, just over 0.01. Round up.
        hints:
          - The gap is 0.01 when $4n + 1 = 200$.
        solution: We need $4n + 1 \ge 200$, so $n \ge 49.75$.
        picture:
          bars:
            - {label: gap at $n = 1$, colour: belief, value: 2/5, text: '0.4'}
            - {label: gap at $n = 5$, colour: belief, value: 2/21, text: '0.095'}
            - {label: gap at $n = 50$, colour: belief, value: 2/201, text: '0.00995'}

      - id: limit
        title: The prior is forgotten
        vars: {var0: 0.25, mu0: 0}
        text: |
          The data's weight $n/\sigma^2$ grows with every reading, and the prior's stays fixed. So
          wherever the prior is centred, the MAP **tends to** $\bar{x}$ as $n$ grows without end
          ($n \to \infty$). Widening the prior does the same, because its weight $1/\tau^2$ tends to
          0.
        sliders:
          - *var0
          - {name: mu0, label: prior $\mu_0$, from: 0, to: 4, step: 0.5}
        picture:
          variable: n
          from: 0.01
          to: 50
          heights: [0, 4]
          curves:
            - {label: '$\bar{x} = 2$', colour: data, formula: '2'}
            - label: MAP after $n$ readings
              colour: posterior
              formula: (2 n + mu0 / var0) / (n + 1 / var0)
