"""The LaTeX commands that stand for a symbol, a font, an accent or an environment.

Where monospace fonts lack TeX's own glyph and a faithful stand-in exists, the stand-in is listed.
"""

from trainer.display.latex.tree import Atom, AtomKind


def _pairs(listing: str) -> dict[str, str]:
    """`le,leq ≤  ne ≠` as a dictionary from each name to the word after it."""
    words = listing.split()
    pairs = zip(words[::2], words[1::2], strict=True)
    return {name: value for names, value in pairs for name in names.split(",")}


def _atoms(kind: AtomKind, listing: str, limits: bool = False) -> dict[str, Atom]:
    return {name: Atom(text, kind, limits) for name, text in _pairs(listing).items()}


def _functions(names: str, limits: bool = False) -> dict[str, Atom]:
    return {name: Atom(name, "function", limits) for name in names.split()}


SYMBOLS: dict[str, Atom] = {
    **_atoms(
        "symbol",
        r"""alpha α  beta β  gamma γ  delta δ  epsilon,varepsilon ε  zeta ζ  eta η  theta θ
        vartheta ϑ  iota ι  kappa κ  varkappa ϰ  lambda λ  mu μ  nu ν  xi ξ  omicron ο  pi π
        varpi ϖ  rho ρ  varrho ϱ  sigma σ  varsigma ς  tau τ  upsilon υ  phi ϕ  varphi φ  chi χ
        psi ψ  omega ω  Gamma,varGamma Γ  Delta,varDelta Δ  Theta,varTheta Θ  Lambda,varLambda Λ
        Xi Ξ  Pi,varPi Π  Sigma,varSigma Σ  Upsilon Υ  Phi,varPhi Φ  Psi Ψ  Omega,varOmega Ω
        infty ∞  partial ∂  nabla ∇  emptyset,varnothing,empty ∅  ell ℓ  hbar,hslash ℏ  aleph ℵ
        imath ı  jmath ȷ  top,intercal ⊤  bot ⊥  angle,measuredangle ∠  triangle △  square,Box □
        blacksquare,qed ∎  Diamond,lozenge ◇  bigstar ★  checkmark ✓  dagger,dag †  ddagger,ddag ‡
        ldots,dots,dotsc,dotso,textellipsis …  cdots,dotsb,dotsm,dotsi ⋯  vdots ⋮  ddots ⋱
        R,Reals ℝ  N ℕ  Z ℤ  Q ℚ  C ℂ  complement ᶜ  S §  pounds £  euro €  yen ¥  AA Å
        clubsuit ♣  diamondsuit ♦  heartsuit ♥  spadesuit ♠  flat ♭  natural ♮  sharp ♯
        backslash,textbackslash \  $ $  # #  & &  _ _  textasciitilde ~  textasciicircum ^""",
    ),
    **_atoms("postfix", "% %  prime ′  degree,textdegree °"),
    **_atoms("sign", "neg,lnot ¬  forall ∀  exists ∃  nexists ∄  surd √"),
    **_atoms(
        "binary",
        r"""pm ±  mp ∓  times ×  div ÷  cdot,cdotp,centerdot ·  ast ∗  star ⋆  circ ∘  bullet ∙
        cup ∪  cap ∩  setminus,smallsetminus \  sqcup ⊔  sqcap ⊓  uplus ⊎  land,wedge ∧  lor,vee ∨
        oplus ⊕  ominus ⊖  otimes ⊗  odot ⊙  oslash ⊘  veebar ⊻  barwedge ⊼  diamond ⋄
        bigtriangleup △  triangleleft ◁  triangleright ▷""",
    ),
    **_atoms(
        "relation",
        """le,leq,leqslant,leqq ≤  ge,geq,geqslant,geqq ≥  lt <  gt >  ne,neq ≠  ll <<  gg >>
        nless ≮  ngtr ≯  nleq ≰  ngeq ≱  lesssim ≲  gtrsim ≳  approx,thickapprox ≈  approxeq ≊
        sim,thicksim ∼  nsim ≁  simeq ≃  cong ≅  ncong ≇  equiv ≡  asymp ≍  doteq ≐  triangleq ≜
        coloneqq,coloneq :=  eqqcolon =:  propto,varpropto ∝  prec ≺  succ ≻  preceq ≼  succeq ≽
        in,isin ∈  notin ∉  ni,owns ∋  subset ⊂  supset ⊃  subseteq ⊆  supseteq ⊇  subsetneq ⊊
        supsetneq ⊋  nsubseteq ⊈  nsupseteq ⊉  sqsubseteq ⊑  mid |  nmid ∤  parallel ‖
        nparallel ∦  perp ⊥  vdash ⊢  dashv ⊣  nvdash ⊬  models,vDash ⊨  therefore ∴  because ∵
        to,rightarrow,longrightarrow,rarr →  gets,leftarrow,longleftarrow ←  mapsto,longmapsto ↦
        leftrightarrow,longleftrightarrow ↔  Rightarrow,Longrightarrow,implies ⇒
        Leftarrow,Longleftarrow,impliedby ⇐  Leftrightarrow,Longleftrightarrow,iff ⇔
        nrightarrow ↛  nRightarrow ⇏  nLeftrightarrow ⇎  uparrow ↑  downarrow ↓  updownarrow ↕
        Uparrow ⇑  Downarrow ⇓  nearrow ↗  searrow ↘  swarrow ↙  nwarrow ↖  hookrightarrow ↪
        twoheadrightarrow ↠  rightleftharpoons ⇌  rightleftarrows ⇄  leadsto,rightsquigarrow ↝
        bmod,mod mod""",
    ),
    **_atoms("comma", "colon :"),
    **_atoms(
        "open", "{,lbrace {  lbrack [  lparen (  langle ⟨  lfloor ⌊  lceil ⌈  lvert |  lVert ‖"
    ),
    **_atoms(
        "close", "},rbrace }  rbrack ]  rparen )  rangle ⟩  rfloor ⌋  rceil ⌉  rvert |  rVert ‖"
    ),
    **_atoms("bar", "vert |  |,Vert ‖"),
    **_atoms("big", "int,intop,smallint ∫  iint ∬  iiint ∭  oint ∮"),
    **_atoms(
        "big",
        """sum ∑  prod ∏  coprod ∐  bigcup ⋃  bigcap ⋂  bigvee ∨  bigwedge ∧  bigoplus ⊕
        bigotimes ⊗  bigsqcup ⊔""",
        limits=True,
    ),
    **_functions(
        """sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth sech csch log ln lg exp
        arg deg dim hom ker Pr Re Im sgn erf tr rank diag Var Cov"""
    ),
    **_functions("lim max min sup inf det gcd lcm argmax argmin plim", limits=True),
    "limsup": Atom("lim sup", "function", limits=True),
    "liminf": Atom("lim inf", "function", limits=True),
    **dict.fromkeys([*",:;> \n", "space", "enspace", "thinspace", "medspace"], Atom(" ", "space")),
    "quad": Atom("   ", "space"),
    "qquad": Atom("     ", "space"),
}

# A symbol pasted as Unicode plays the same part as its command.
CHARACTERS: dict[str, Atom] = {
    **{atom.text: atom for atom in reversed(SYMBOLS.values()) if len(atom.text) == 1},
    **_atoms("binary", "+ +  -,−,– −  * ∗  ⋅ ·  ∖ \\"),
    **_atoms("relation", "= =  : :  ⟹ ⇒  ⟺ ⇔  ⟶ →  ∣ |  ⩽ ≤  ⩾ ≥"),
    **_atoms("postfix", "! !  ',’ ′  . ."),
    **_atoms("bar", "| |  ‖,∥ ‖"),
    "/": Atom("/", "slash"),
    ",": Atom(",", "comma"),
    ";": Atom(";", "comma"),
    "~": Atom(" ", "space"),
}

FONTS = {
    **_pairs(
        """mathrm,mathsf,mathtt,mathup,rm,sf,tt upright  mathit,it italic  mathnormal maths
        mathbf,bf,mathfrak bold  mathbb,Bbb,mathbbm,mathds double"""
    ),
    **dict.fromkeys(["boldsymbol", "bm", "pmb", "mathcal", "cal", "mathscr"], "bold italic"),
}
FONT_SWITCHES = {"rm", "sf", "tt", "it", "bf", "cal"}  # these last to the end of their group
TEXT_FONTS = _pairs(
    "text,textrm,textsf,texttt,textup,textnormal,mbox,hbox upright  textbf bold  textit,emph italic"
)

ACCENTS = _pairs(
    """hat,widehat \u0302  bar \u0304  tilde,widetilde \u0303  dot \u0307  ddot \u0308
    dddot \u20db  vec,overrightarrow \u20d7  overleftarrow \u20d6  overleftrightarrow \u20e1
    check \u030c  breve \u0306  acute \u0301  grave \u0300  mathring \u030a
    overline \u0305  underline \u0332  cancel,bcancel,xcancel,sout \u0336"""
)

# Commands that change only size, position or colour; a terminal has no use for them.
IGNORED = {
    *"""! / displaystyle textstyle scriptstyle scriptscriptstyle nonumber notag hline hdashline
    strut mathstrut allowbreak nobreak negthinspace tiny scriptsize footnotesize small normalsize
    large Large LARGE huge Huge hfill mathord smash
    mathclap mathllap mathrlap ensuremath""".split(),  # noqa: SIM905
}
IGNORED_WITH_ARGUMENT = {"color", "textcolor", "label", "cline", "vphantom", "vspace", "require"}
SIZES = {size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}

# Name: layout, columns, left bracket, right bracket.
ENVIRONMENTS = {
    **dict.fromkeys(["matrix", "smallmatrix", "array"], ("matrix", "c", "", "")),
    "pmatrix": ("matrix", "c", "(", ")"),
    "bmatrix": ("matrix", "c", "[", "]"),
    "Bmatrix": ("matrix", "c", "{", "}"),
    "vmatrix": ("matrix", "c", "|", "|"),
    "Vmatrix": ("matrix", "c", "‖", "‖"),
    **dict.fromkeys(["cases", "dcases"], ("cases", "l", "{", "")),
    "rcases": ("cases", "l", "", "}"),
    **dict.fromkeys(
        ["aligned", "align", "alignat", "split", "eqnarray"], ("aligned", "rl", "", "")
    ),
    **dict.fromkeys(["gathered", "gather", "equation", "multline"], ("lines", "l", "", "")),
}


COMMANDS = {
    *SYMBOLS,
    *FONTS,
    *TEXT_FONTS,
    *IGNORED,
    *IGNORED_WITH_ARGUMENT,
}
