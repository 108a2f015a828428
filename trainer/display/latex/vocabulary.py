"""The LaTeX commands that stand for a symbol, a font, an accent or an environment.

Where monospace fonts lack TeX's own glyph and a faithful stand-in exists, the stand-in is listed.
"""

import re

from trainer.display.latex.tree import Atom, AtomKind

TOKEN = re.compile(r"\s*(\\[a-zA-Z]+|\\.|.|)", re.DOTALL)
"""After any spaces: a command, one character, or nothing at the end of the source."""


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
        backslash,textbackslash \  $ $  # #  & &  _ _  textasciitilde ~  textasciicircum ^
        Alpha Α  Beta Β  Epsilon Ε  Zeta Ζ  Eta Η  Iota Ι  Kappa Κ  Mu Μ  Nu Ν  Omicron Ο  Rho Ρ
        Tau Τ  Chi Χ  varXi Ξ  varUpsilon Υ  varPsi Ψ  digamma ϝ  thetasym ϑ  alef,alefsym ℵ
        beth ℶ  gimel ℷ  daleth ℸ  eth ð  wp,weierp ℘  mho ℧  Finv Ⅎ  Game ⅁  Bbbk k  infin ∞
        reals ℝ  natnums ℕ  Complex,cnums ℂ  real ℜ  image ℑ  sphericalangle ∢  Dagger ‡  P ¶
        clubs ♣  diamonds ♦  hearts ♥  spades ♠  blacklozenge ◆  blacktriangle ▲  triangledown ▽
        blacktriangledown ▼  circledR ®  circledS Ⓢ  copyright ©  maltese ✠  diagup ╱  diagdown ╲
        backprime ‵  iddots ⋰  ohm Ω  micro µ  celsius ℃  perthousand ‰  sect §  textbullet •""",
    ),
    **_atoms("postfix", "% %  prime ′  degree,textdegree °"),
    **_atoms("sign", "neg,lnot ¬  forall ∀  exists,exist ∃  nexists ∄  surd √"),
    **_atoms(
        "binary",
        r"""pm ±  mp ∓  times ×  div ÷  cdot,cdotp,centerdot ·  ast ∗  star ⋆  circ ∘  bullet ∙
        cup ∪  cap ∩  setminus,smallsetminus \  sqcup ⊔  sqcap ⊓  uplus ⊎  land,wedge ∧  lor,vee ∨
        oplus ⊕  ominus ⊖  otimes ⊗  odot ⊙  oslash ⊘  veebar ⊻  barwedge ⊼  diamond ⋄
        bigtriangleup △  triangleleft ◁  triangleright ▷  plusmn ±  sdot ·  bull ∙  amalg ⨿  wr ≀
        bigtriangledown ▽  bigcirc ◯  lhd ⊲  rhd ⊳  unlhd ⊴  unrhd ⊵  ltimes ⋉  rtimes ⋊  dotplus ∔
        boxplus ⊞  boxminus ⊟  boxtimes ⊠  boxdot ⊡  circledast ⊛  circledcirc ⊚  circleddash ⊝
        Cap,doublecap ⋒  Cup,doublecup ⋓  curlyvee ⋎  curlywedge ⋏  divideontimes ⋇  And &
        doublebarwedge ⩞  leftthreetimes ⋋  rightthreetimes ⋌  lessdot ⋖  gtrdot ⋗""",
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
        bmod,mod mod  sub ⊂  sube ⊆  supe ⊇  subseteqq ⫅  supseteqq ⫆  Subset ⋐  Supset ⋑
        subsetneqq,varsubsetneq,varsubsetneqq ⊊  supsetneqq,varsupsetneq,varsupsetneqq ⊋
        nsubseteqq ⊈  nsupseteqq ⊉  nsubset ⊄  nsupset ⊅  sqsubset ⊏  sqsupset ⊐  sqsupseteq ⊒
        notni ∌  lll,llless ⋘  ggg,gggtr ⋙  lneq,lneqq,lvertneqq ≨  gneq,gneqq,gvertneqq ≩
        nleqq,nleqslant ≰  ngeqq,ngeqslant ≱  lnsim ⋦  gnsim ⋧  lessapprox ⪅  gtrapprox ⪆
        lnapprox ⪉  gnapprox ⪊  lessgtr ≶  gtrless ≷  lesseqgtr,lesseqqgtr ⋚  gtreqless,gtreqqless ⋛
        eqslantless ⪕  eqslantgtr ⪖  nprec ⊀  nsucc ⊁  npreceq ⋠  nsucceq ⋡  preccurlyeq ≼
        succcurlyeq ≽  curlyeqprec ⋞  curlyeqsucc ⋟  precsim ≾  succsim ≿  precnsim ⋨  succnsim ⋩
        precapprox ⪷  succapprox ⪸  precnapprox ⪹  succnapprox ⪺  precneqq ⪵  succneqq ⪶
        backsim ∽  backsimeq ⋍  eqsim ≂  bumpeq ≏  Bumpeq ≎  circeq ≗  eqcirc ≖  doteqdot,Doteq ≑
        fallingdotseq ≒  risingdotseq ≓  bowtie,Join ⋈  smile,smallsmile ⌣  frown,smallfrown ⌢
        between ≬  pitchfork ⋔  backepsilon ϶  Vdash ⊩  Vvdash ⊪  nvDash ⊭  nVdash ⊮  nVDash ⊯
        shortmid |  nshortmid ∤  shortparallel ‖  nshortparallel ∦  vartriangle △  colonequals :=
        vartriangleleft ⊲  vartriangleright ⊳  trianglelefteq ⊴  trianglerighteq ⊵  ntriangleleft ⋪
        ntriangleright ⋫  ntrianglelefteq ⋬  ntrianglerighteq ⋭  blacktriangleleft ◀
        blacktriangleright ▶  larr ←  harr,lrarr ↔  uarr ↑  darr ↓  rArr,Rarr ⇒  lArr,Larr ⇐
        hArr,Harr,lrArr,Lrarr ⇔  uArr,Uarr ⇑  dArr,Darr ⇓  Updownarrow ⇕  nleftarrow ↚
        nLeftarrow ⇍  nleftrightarrow ↮  hookleftarrow ↩  twoheadleftarrow ↞  leftarrowtail ↢
        rightarrowtail ↣  leftharpoonup ↼  leftharpoondown ↽  rightharpoonup ⇀  rightharpoondown ⇁
        upharpoonleft ↿  upharpoonright,restriction ↾  downharpoonleft ⇃  downharpoonright ⇂
        leftrightharpoons ⇋  leftrightarrows ⇆  leftleftarrows ⇇  rightrightarrows ⇉  upuparrows ⇈
        downdownarrows ⇊  Lleftarrow ⇚  Rrightarrow ⇛  dashrightarrow ⇢  dashleftarrow ⇠  Lsh ↰
        Rsh ↱  looparrowleft ↫  looparrowright ↬  curvearrowleft ↶  curvearrowright ↷  multimap ⊸
        circlearrowleft ↺  circlearrowright ↻  leftrightsquigarrow ↭""",
    ),
    **_atoms("comma", "colon :"),
    **_atoms(
        "open",
        """{,lbrace {  lbrack [  lparen,lgroup (  langle,lang ⟨  lfloor ⌊  lceil ⌈  lvert |
        lVert ‖  llbracket ⟦  ulcorner ⌜  llcorner ⌞  lmoustache ⎰""",
    ),
    **_atoms(
        "close",
        """},rbrace }  rbrack ]  rparen,rgroup )  rangle,rang ⟩  rfloor ⌋  rceil ⌉
        rvert |  rVert ‖  rrbracket ⟧  urcorner ⌝  lrcorner ⌟  rmoustache ⎱""",
    ),
    **_atoms("bar", "vert,arrowvert,bracevert |  |,Vert,Arrowvert ‖"),
    **_atoms(
        "big",
        "int,intop,smallint ∫  iint ∬  iiint ∭  oint ∮  iiiint ⨌  oiint ∯  oiiint ∰  idotsint ∫⋯∫",
    ),
    **_atoms(
        "big",
        """sum ∑  prod ∏  coprod ∐  bigcup ⋃  bigcap ⋂  bigvee ∨  bigwedge ∧  bigoplus ⊕
        bigotimes ⊗  bigsqcup ⊔  bigodot ⊙  biguplus ⊎""",
        limits=True,
    ),
    **_functions(
        """sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh coth sech csch log ln lg exp
        arg deg dim hom ker Pr Re Im sgn erf tr rank diag Var Cov arccot arcsec arccsc cosec"""
    ),
    **_functions("lim max min sup inf det gcd lcm argmax argmin plim", limits=True),
    **dict.fromkeys(["limsup", "varlimsup"], Atom("lim sup", "function", limits=True)),
    **dict.fromkeys(["liminf", "varliminf"], Atom("lim inf", "function", limits=True)),
    **dict.fromkeys(["injlim", "varinjlim"], Atom("inj lim", "function", limits=True)),
    **dict.fromkeys(["projlim", "varprojlim"], Atom("proj lim", "function", limits=True)),
    **_atoms("word", "TeX TeX  LaTeX LaTeX"),
    **dict.fromkeys(["thickspace", "nobreakspace", "enskip"], Atom(" ", "space")),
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
        mathbf,bf,bold,mathfrak,frak bold  mathbb,Bbb,mathbbm,mathds double"""
    ),
    **dict.fromkeys(
        ["boldsymbol", "bm", "pmb", "mathcal", "cal", "mathscr", "scr", "mathbfit"], "bold italic"
    ),
}
FONT_SWITCHES = {
    "rm",
    "sf",
    "tt",
    "it",
    "bf",
    "cal",
    "scr",
    "frak",
}  # these last to the end of their group
TEXT_FONTS = _pairs(
    """text,textrm,textsf,texttt,textup,textnormal,mbox,hbox upright  textbf bold
    textit,textsl,emph italic"""
)

ACCENTS = _pairs(
    """hat,widehat \u0302  bar \u0304  tilde,widetilde \u0303  dot \u0307  ddot \u0308
    dddot \u20db  vec,overrightarrow \u20d7  overleftarrow \u20d6  overleftrightarrow \u20e1
    check,widecheck \u030c  breve \u0306  acute \u0301  grave \u0300  mathring \u030a
    overline \u0305  underline \u0332  cancel,bcancel,xcancel,sout \u0336"""
)

# Commands that change only size, position or colour; a terminal has no use for them.
IGNORED = {
    *"""! / displaystyle textstyle scriptstyle scriptscriptstyle nonumber notag hline hdashline
    strut mathstrut allowbreak nobreak negthinspace tiny scriptsize footnotesize small normalsize
    large Large LARGE huge Huge hfill mathord smash
    mathclap mathllap mathrlap ensuremath llap rlap clap mathopen mathclose mathinner vcenter
    negmedspace negthickspace displaylimits relax""".split(),  # noqa: SIM905
}
IGNORED_WITH_ARGUMENT = {"color", "textcolor", "label", "cline", "vphantom", "vspace", "require"}
SIZES = {size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")}

# Name: layout, columns, left bracket, right bracket.
ENVIRONMENTS = {
    **dict.fromkeys(["matrix", "smallmatrix", "array", "subarray"], ("matrix", "c", "", "")),
    "pmatrix": ("matrix", "c", "(", ")"),
    "bmatrix": ("matrix", "c", "[", "]"),
    "Bmatrix": ("matrix", "c", "{", "}"),
    "vmatrix": ("matrix", "c", "|", "|"),
    "Vmatrix": ("matrix", "c", "‖", "‖"),
    **dict.fromkeys(["cases", "dcases"], ("cases", "l", "{", "")),
    "rcases": ("cases", "l", "", "}"),
    **dict.fromkeys(
        ["aligned", "align", "alignat", "alignedat", "flalign", "split", "eqnarray"],
        ("aligned", "rl", "", ""),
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
