# How a formula's signs are written in TeX. A formula with any other sign is kept as a picture.
signs:
  {"{": '\{', "}": '\}', "%": '\%', "#": '\#', "&": '\&', "\\": \setminus, −: "-", ∗: "*", ′: \prime,
   ·: \cdot, ⋅: \cdot, ×: \times, ÷: \div, ±: \pm, ∓: \mp, ∘: \circ, ◦: \circ, •: \bullet, ⋆: \star,
   ⊕: \oplus, ⊗: \otimes, ∧: \wedge, ∨: \vee, ¬: \neg, ∩: \cap, ∪: \cup, ∖: \setminus, ≤: \le,
   ≥: \ge, ⩽: \leqslant, ⩾: \geqslant, ≠: \ne, ≪: \ll, ≫: \gg, ≈: \approx, ∼: \sim, ≃: \simeq,
   ≅: \cong, ≡: \equiv, ∝: \propto, ≺: \prec, ⪯: \preceq, ≻: \succ, ⪰: \succeq, ∈: \in, ∉: \notin,
   ∋: \ni, ⊂: \subset, ⊆: \subseteq, ⊃: \supset, ⊇: \supseteq, ⊥: \perp, ⊤: \top, ∣: "|", ∥: '\|',
   ‖: '\|', →: \to, ←: \gets, ↔: \leftrightarrow, ↦: \mapsto, ⇒: \Rightarrow, ⇐: \Leftarrow,
   ⇔: \Leftrightarrow, ∀: \forall, ∃: \exists, ∅: \emptyset, ∞: \infty, ∂: \partial, ∇: \nabla,
   ℓ: \ell, ℵ: \aleph, ⟨: \langle, ⟩: \rangle, ⌊: \lfloor, ⌋: \rfloor, ⌈: \lceil, ⌉: \rceil,
   …: \dots, ⋯: \cdots, †: \dagger, ‡: \ddagger, □: \square, ∎: \blacksquare,
   α: \alpha, β: \beta, γ: \gamma, δ: \delta, ϵ: \epsilon, ε: \varepsilon, ζ: \zeta, η: \eta,
   θ: \theta, ϑ: \vartheta, ι: \iota, κ: \kappa, λ: \lambda, μ: \mu, µ: \mu, ν: \nu, ξ: \xi, π: \pi,
   ρ: \rho, σ: \sigma, τ: \tau, υ: \upsilon, ϕ: \phi, φ: \varphi, χ: \chi, ψ: \psi, ω: \omega,
   Γ: \Gamma, Δ: \Delta, ∆: \Delta, Θ: \Theta, Λ: \Lambda, Ξ: \Xi, Π: \Pi, Σ: \Sigma, Φ: \Phi,
   Ψ: \Psi, Ω: \Omega, "\u2126": \Omega}

# Upright words that belong to the formula beside them.
functions: >
  arccos arcsin arctan arg cos cosh cot deg det dim exp gcd inf ker lim ln log max min Pr sin sinh
  sup tan tanh

# Patterns of fonts' names. The first that matches gives a glyph's face.
faces:
  extension: cmex|extension|txex|pxex|mtex|mt2ex|blex|esint
  mathbb: msbm|bbm|dsrom|txsyb|pxsyb
  mathfrak: euf[mb]
  symbol: cmb?sy|mathsymbols|[tp]xsy|mtsy|mt2b?sy|blsy|msam|rsfs|eus[mb]|^symbol|standardsym|stmary|wasy
  variable: cmmi|math|[tp]xb?mi|mtmi|mt2b?mi|blmi|eur[mb]
  code: cm(?:i|sl)?tt|sf[is]?tt|mono|courier|nimbusmon|consol|txtt|typewriter
  bold: bold|cmbx|cmb\d|cmssbx|sfbx|sfsx|sfbi|medi|demi|black|heavy|libertine\w?[bz]|biolinum\w?b
  italic: ital|obli|slant|cmti|cmsl|sfti|sfsl|libertine\w?i|-it$

# Fonts that may give a sign the name of its place in ASCII: patterns of names, and the true signs.
encodings:
  mtsy|mt2b?sy|blsy:  # MathTime's symbols
    {C: +, D: "=", I: ;, "0": ′, "1": ∞, "2": ∈, "8": ∀, "9": ∃, "!": →, f: "{", g: "}", h: ⟨, i: ⟩,
     j: "|", k: ‖, n: "\\", r: ∇, "[": ∪, "\\": ∩}
  mtmi|mt2b?mi|blmi:  # MathTime's italics
    {.: (, /: ), ":": ., ;: ",", "=": /, <: <, ">": ">", "@": ∂, "!": ω, '"': ε, "`": ℓ}
