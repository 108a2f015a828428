id: conjugacy
title: Conjugacy and information
order: 7
lessons:
  - id: conjugacy
    title: Conjugacy
    description: Priors that update by addition, for counts and for words, and how much data tells you.
    requires: [coin/posterior, gaussian/posterior]
    cards: [conjugacy]
    steps:
      - id: meaning
        title: A prior that keeps its shape
        text: |
          You have seen it twice. A Beta prior and some flips gave a Beta posterior. A Gaussian
          prior and some readings gave a Gaussian posterior.

          A prior is **conjugate** to a likelihood when the posterior stays in the prior's family.
          Updating is then arithmetic on the family's parameters, and you never have
          to find the area under a curve. The trick is to give the prior the likelihood's own shape.
        picture:
          table:
            - [Data, Prior, To update, Posterior]
            - [flips, Beta, add heads and tails, Beta]
            - [readings, Gaussian, add precisions, Gaussian]

      - id: poisson
        title: Counting events
        vars: {rate: 2, chances: 'each(rate^k exp(-rate) / factorial(k), k, range(0, 6))'}
        text: |
          Calls reach a help desk at random, $\lambda$ an hour on average. The number in one hour
          follows the **Poisson** distribution with **rate** $\lambda$: the chance of exactly $k$
          calls is $\lambda^k e^{-\lambda}/k!$. Remember that $3! = 3 \times 2 \times 1$, and
          $0! = 1$.
        sliders:
          - {name: rate, label: rate $\lambda$, from: 0.5, to: 4, step: 0.5}
        picture:
          bars:
            - {label: no calls, colour: data, value: 'chances[1]', text: '<<chances[1] | decimal 3>>'}
            - {label: 1 call, colour: data, value: 'chances[2]', text: '<<chances[2] | decimal 3>>'}
            - {label: 2 calls, colour: data, value: 'chances[3]', text: '<<chances[3] | decimal 3>>'}
            - {label: 3 calls, colour: data, value: 'chances[4]', text: '<<chances[4] | decimal 3>>'}
            - {label: 4 calls, colour: data, value: 'chances[5]', text: '<<chances[5] | decimal 3>>'}
            - {label: 5 calls, colour: data, value: 'chances[6]', text: '<<chances[6] | decimal 3>>'}
            - {label: 6 calls, colour: data, value: 'chances[7]', text: '<<chances[7] | decimal 3>>'}

      - id: gamma
        title: A belief about a rate
        vars: {a: 3, b: 1}
        text: |
          The **Gamma** distribution has the Poisson's form. $\text{Gamma}(a, b)$, with **shape**
          $a$ and **rate** $b$, is proportional to $\lambda^{a-1}e^{-b\lambda}$, as if you had seen
          $a - 1$ calls in $b$ hours. Its log has slope $(a-1)/\lambda - b$, so it peaks at
          $(a-1)/b$. Its mean is $a/b$.
        sliders:
          - {name: a, label: shape $a$, from: 2, to: 10}
          - {name: b, label: rate $b$, from: 1, to: 6}
        picture:
          variable: lambda
          to: 12
          curves:
            - label: Gamma(<<a>>, <<b>>)
              colour: belief
              formula: b^a lambda^(a - 1) exp(-b lambda) / factorial(a - 1)
              shade: [0, 12]
          markers:
            - {label: peak <<(a - 1) / b>>, colour: belief, at: (a - 1) / b}

      - id: update
        title: Your turn to update
        text: |
          Three hours bring 2, 5 and 4 calls. Multiplying their chances gives a likelihood
          proportional to $\lambda^{11}e^{-3\lambda}$. Your prior $\text{Gamma}(3, 1)$ is
          proportional to $\lambda^2 e^{-\lambda}$.
        type: math
        question: Multiply them and name the posterior, as `Gamma(shape, rate)`.
        answer: Gamma(14, 4)
        mistakes:
          - id: exponent-for-parameter
            answer: Gamma(13, 4)
            feedback: 13 is the exponent of $\lambda$. The shape is one more.
        hints:
          - Exponents add, so the product is $\lambda^{13}e^{-4\lambda}$.
        picture:
          table:
            - ['', Shape, Rate]
            - [Prior, 3, 1]
            - [Data, 11 calls, 3 hours]
            - ['**Posterior**', '**14**', '**4**']

      - id: rate
        title: The MAP of a rate
        vars: {n: 3, total: 18, mode: (4 + total) / (3 + n)}
        text: |
          So $n$ counts that sum to $S$ turn $\text{Gamma}(a, b)$ into $\text{Gamma}(a + S, b + n)$.
          Its peak is the MAP, $(a + S - 1)/(b + n)$: calls over hours, counting the imagined ones.
          The MLE is $S/n$. Here a quiet prior, $\text{Gamma}(5, 3)$, meets a busy day.
        sliders:
          - {name: n, label: hours $n$, from: 2, to: 12}
          - {name: total, label: calls $S$, from: 1, to: 9 n}
        picture:
          variable: lambda
          to: 10
          equal_height: true
          curves:
            - {label: prior, colour: belief, formula: lambda^4 exp(-3 lambda)}
            - {label: likelihood, colour: data, formula: lambda^total exp(-n lambda)}
            - {label: posterior, colour: posterior, formula: lambda^(total + 4) exp(-(n + 3) lambda)}
          markers:
            - {label: MAP <<mode | decimal 2>>, colour: posterior, at: mode}

      - id: dirichlet
        title: A coin with many sides
        text: |
          A die has a chance for each face, and a language has one for each word. Call them
          $\theta_1, \theta_2, \ldots$; they add up to 1. The **Dirichlet** distribution is the Beta
          for any number of outcomes. $\text{Dirichlet}(a_1, a_2, \ldots)$ is proportional to
          $\theta_1^{a_1-1}\theta_2^{a_2-1}\cdots$, so it imagines $a - 1$ sightings of each
          outcome. These are its **pseudo-counts**.

          To update, add each count to its own parameter. That makes three conjugate pairs with
          one pattern.
        picture:
          table:
            - [The unknown, Conjugate prior, What the data adds]
            - [a coin's bias, Beta, 'heads, tails']
            - [a Poisson rate, Gamma, 'events, time']
            - [the chances of a die's faces, Dirichlet, a count for each face]

      - id: add-one
        title: Never say never
        vars: {a: 1, extra: a - 1, total: 10 + 3 extra}
        text: |
          A language has three words. In a text of ten, *sun* comes 7 times, *rain* 3 times and
          *snow* never. The MLE gives *snow* the chance 0. Chances multiply, so any text with *snow*
          in it is then impossible, whatever else it says.

          Press → for $\text{Dirichlet}(2, 2, 2)$, which adds one to every count. With $V$ words,
          one seen $k$ times in $n$ has the MAP $(k + 1)/(n + V)$. This is **add-one smoothing**.
        sliders:
          - {name: a, label: each $a$, from: 1, to: 20}
        picture:
          bars:
            - {label: sun, colour: posterior, value: (7 + extra) / total, text: <<7 + extra>>/<<total>>}
            - {label: rain, colour: posterior, value: (3 + extra) / total, text: <<3 + extra>>/<<total>>}
            - {label: snow, colour: posterior, value: extra / total, text: <<extra>>/<<total>>}

      - id: curvature
        title: A sharp peak knows more
        vars: {n: 10}
        text: |
          A flat top leaves many candidates nearly as good, and a sharp one pins $\theta$ down.
          Sharpness, or **curvature**, is how fast the slope falls: minus the derivative of the
          derivative. **Fisher information** is the curvature of the log-likelihood at the true
          $\theta$, averaged over the data that you might see.
        sliders:
          - {name: n, label: flips $n$, from: 10, to: 200, step: 10}
        picture:
          variable: theta
          from: 0.3
          to: 0.97
          heights: [-4, 0.4]
          curves:
            - label: log-likelihood for 70% heads
              colour: data
              formula: n (0.7 log(theta / 0.7) + 0.3 log((1 - theta) / 0.3))
          caption: The curvature at 0.7 is **<<n / 0.21 | decimal 0>>**.

      - id: fisher
        title: The information in a flip
        vars: {t: 0.7}
        text: |
          A head has log-likelihood $\log\theta$, slope $1/\theta$ and curvature $1/\theta^2$. A
          tail has curvature $1/(1-\theta)^2$. Weight each by its chance, $\theta$ or $1 - \theta$,
          and one flip carries $1/\theta + 1/(1-\theta) = 1/(\theta(1-\theta))$. Logs add, so $n$
          flips carry $n$ times as much.
        sliders:
          - {name: t, label: bias $\theta$, from: 0.05, to: 0.95, step: 0.05}
        picture:
          variable: theta
          from: 0.04
          to: 0.96
          heights: [0, 25]
          curves:
            - {label: Fisher information of one flip, colour: data, formula: 1 / (theta (1 - theta))}
          markers:
            - {label: '<<1 / (t (1 - t)) | decimal 2>> at <<t>>', colour: data, at: t}

      - id: flips
        title: Your turn to add it up
        type: math
        question: How much Fisher information do 10 flips of a fair coin carry?
        answer: 40
        mistakes:
          - id: forgot-n
            answer: 4
            feedback: That is one flip. The information in ten flips adds up.
        hints:
          - Put $\theta = 1/2$ into $1/(\theta(1-\theta))$.
        solution: |
          Each flip carries 4. One over the total, 1/40, is the variance of the MLE, so information
          is a precision.
