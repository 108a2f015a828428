id: regularisation
title: Priors as penalties
order: 6
lessons:
  - id: penalties
    title: Priors as penalties
    description: Fitting a line is maximum likelihood. Ridge and lasso are the same fit with a prior.
    requires: [gaussian/map]
    cards: [regularisation]
    steps:
      - id: cost
        title: Turn the dome over
        vars: {var0: 2}
        text: |
          A model predicts with numbers called **weights**, $w$, which are chosen to make a cost
          small. MAP can be told that way: the highest log-posterior is the lowest *minus*
          log-posterior. Minus the log-likelihood is the **loss**, the cost of a poor fit. Minus the
          log-prior is the **penalty**, the cost of an unlikely weight. Adding one is called
          **regularisation**.
        sliders:
          - &var0 {name: var0, label: prior $\tau^2$, values: [0.25, 0.5, 1, 2, 4, 10, 100]}
        picture:
          variable: w
          from: -2
          to: 6
          heights: [0, 6]
          curves:
            - {label: penalty, colour: belief, formula: w^2 / (2 var0)}
            - {label: loss, colour: data, formula: (w - 3)^2 / 2}
            - {label: total cost, colour: posterior, formula: (w - 3)^2 / 2 + w^2 / (2 var0)}
          markers:
            - {label: MAP <<3 var0 / (var0 + 1) | decimal 2>>, colour: posterior, at: 3 var0 / (var0 + 1)}

      - id: least-squares
        title: Least squares is maximum likelihood
        vars: {w: 1, ys: '[2, 3, 7]', squares: 'each((ys[x] - w x)^2, x, range(1, 3))'}
        text: |
          **Linear regression** predicts an output $y$ from an input $x$ by a line, here $y = wx$.
          Suppose that each $y$ misses the line by independent Gaussian noise of one variance,
          $\sigma^2$. Then each point adds $(y - wx)^2/(2\sigma^2)$ to the loss.

          So the MLE makes $\sum (y - wx)^2$ least, where $\sum$ means "add over all the points".
          That is **least squares**. Find the best slope for these three points.
        sliders:
          - {name: w, label: slope $w$, from: 0, to: 4, step: 0.1, text: <<w | decimal 1>>}
        picture:
          bars:
            - {label: 'point (1, 2)', colour: data, value: 'squares[1]'}
            - {label: 'point (2, 3)', colour: data, value: 'squares[2]'}
            - {label: 'point (3, 7)', colour: data, value: 'squares[3]'}
          caption: The squared errors add up to **<<sum(squares) | decimal 2>>**.

      - id: ridge
        title: A Gaussian prior is ridge
        vars: {var0: 0.5, strength: 4 / var0}
        text: |
          Give each weight the prior $N(0, \tau^2)$, whose penalty is $w^2/(2\tau^2)$. Multiply the
          whole cost by $2\sigma^2$, and it is $\sum (y - wx)^2 + \lambda w^2$, with
          $\lambda = \sigma^2/\tau^2$ (lambda). This is **ridge** regression, and the square is the
          **L2** penalty. A narrower prior makes a larger $\lambda$, which shrinks the weights more.
        sliders: [*var0]
        picture:
          to: 3
          heights: [0, 7]
          curves:
            - {label: least squares, colour: data, formula: 29 x / 14}
            - {label: ridge, colour: posterior, formula: 29 x / (14 + strength)}
          caption: >-
            With $\sigma^2 = 4$, $\lambda = <<strength | decimal>>$, and the slope falls from 2.07 to
            **<<29 / (14 + strength) | decimal 2>>**.

      - id: ridge-slope
        title: Your turn to fit a line
        text: |
          The cost's derivative is $-2\sum x(y - wx) + 2\lambda w$. It is zero at
          $w = \sum xy\,/\,(\sum x^2 + \lambda)$.
        type: math
        subject: w
        digits: 3
        question: Find the ridge slope for the points (1, 2), (2, 3) and (3, 7), with $\lambda = 6$.
        answer: 29 / 20
        mistakes:
          - id: ignored-prior
            answer: 29 / 14
            feedback: That is least squares. Add $\lambda$ to the denominator.
        hints:
          - Multiply each $x$ by its $y$ and add. Then add the squares of the $x$s.
        picture:
          table:
            - ['', '(1, 2)', '(2, 3)', '(3, 7)', Sum]
            - [$xy$, 2, 6, 21, '**29**']
            - [$x^2$, 1, 4, 9, '**14**']

      - id: laplace
        title: A prior with a corner
        vars: {b: 1}
        text: |
          The **Laplace** distribution is proportional to $e^{-|w|/b}$, where $|w|$ is the size of
          $w$ without its sign, and the **scale** $b$ sets the width. Its penalty is $|w|/b$, called
          **L1**, and regression with it is the **lasso**. Near 0 the L2 bowl is flat, and its pull
          fades. The L1 pull keeps its strength up to the corner.
        sliders:
          - {name: b, label: scale $b$, values: [0.25, 0.5, 1, 2, 4]}
        picture:
          variable: w
          from: -1.5
          to: 1.5
          heights: [0, 1.5]
          curves:
            - {label: L2, colour: other, formula: w^2 / 2}
            - {label: L1, colour: belief, formula: abs(w) / b}

      - id: lasso
        title: Take a weight to exactly zero
        vars:
          xbar: 2.5
          b: 2
          threshold: 2 / b
          estimate: sign(xbar) * max(abs(xbar) - threshold, 0)
        text: |
          Try it on a mean. The data pulls with $n(\bar{x} - \mu)/\sigma^2$, and the prior always
          with $1/b$. They balance when $\mu$ is $\sigma^2/(nb)$ nearer to 0 than $\bar{x}$ is. If
          $\bar{x}$ is within that **threshold** of 0, the MAP sticks at the corner. This is **soft
          thresholding**. Here $n = 4$ and $\sigma^2 = 8$. Press ← until it sticks.
        sliders:
          - {name: xbar, label: 'mean $\bar{x}$', from: -3, to: 3, step: 0.25}
          - {name: b, label: scale $b$, values: [0.5, 1, 2, 4, 8]}
        picture:
          variable: mean
          from: -3
          to: 3
          curves:
            - {label: MLE, colour: data, formula: mean}
            - {label: MAP, colour: posterior, formula: 'sign(mean) * max(abs(mean) - threshold, 0)'}
          markers:
            - {label: '$\bar{x} = <<xbar>>$', colour: data, at: xbar}
          caption: >-
            The threshold is <<threshold | decimal>>, so the MAP is
            **$<<estimate | decimal>>$**<<if(estimate = 0, ", exactly.", ".")>>

      - id: logistic
        title: Predicting yes or no
        vars: {var0: 1}
        text: |
          **Logistic regression** gives a yes ($y = 1$) the chance $1/(1 + e^{-wx})$, which is
          always between 0 and 1. Since $-\log(1/u) = \log u$, a yes at $x$ adds $\log(1 + e^{-wx})$
          to the loss. With one yes at $x = 2$, that loss falls for ever as $w$ grows, so there is
          no MLE. Add the penalty $w^2/(2\tau^2)$, and the cost has a lowest point.
        sliders: [*var0]
        picture:
          variable: w
          from: -1
          to: 2.5
          heights: [0, 2]
          curves:
            - {label: penalty, colour: belief, formula: w^2 / (2 var0)}
            - {label: loss, colour: data, formula: log(1 + exp(-2 w))}
            - {label: total cost, colour: posterior, formula: log(1 + exp(-2 w)) + w^2 / (2 var0)}

      - id: overfitting
        title: Why a prior curbs overfitting
        vars:
          strength: 0
          xs: '[0.5, 1]'
          ys: '[0.6, 0.3]'
          cubes: '[0.125, 1]'
          first: dot(xs, xs) + strength
          second: dot(cubes, cubes) + strength
          shared: dot(xs, cubes)
          w1: (second dot(xs, ys) - shared dot(cubes, ys)) / (first second - shared^2)
          w2: (first dot(cubes, ys) - shared dot(xs, ys)) / (first second - shared^2)
        text: |
          The truth is a straight line, but noise gave us the points (0.5, 0.6) and (1, 0.3). The
          curve $w_1 x + w_2 x^3$ can hit both, by using large weights, and then it predicts badly.
          That is **overfitting**. A penalty makes large weights earn their cost. Raise $\lambda$: a
          little helps, and too much flattens everything.
        sliders:
          - {name: strength, label: penalty $\lambda$, values: [0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 5, 20]}
        picture:
          to: 1.3
          heights: [-0.7, 0.8]
          curves:
            - {label: the truth, colour: other, formula: 0.4 x}
            - {label: the fit, colour: posterior, formula: w1 x + w2 x^3}
          caption: The weights are $<<w1 | decimal 2>>$ and $<<w2 | decimal 2>>$.

      - id: summary
        title: Your turn to match them
        type: choice
        question: You have a thousand weights, and want MAP to set most of them to 0. Which prior helps?
        choices: [Laplace, Gaussian, Flat]
        answer: Laplace
        solution: Only a penalty with a corner holds a weight at 0.
        picture:
          table:
            - [Prior, Penalty, Method, The weights]
            - [Flat, none, least squares, follow the data]
            - [Gaussian, 'L2, $w^2$', ridge, shrink]
            - [Laplace, 'L1, $\lvert w \rvert$', lasso, 'shrink, some to 0']
