# Commands that spell a character. Engines see the character.
accents:
  {"`": "\u0300", "'": "\u0301", "^": "\u0302", "~": "\u0303", "=": "\u0304", u: "\u0306",
   ".": "\u0307", '"': "\u0308", r: "\u030a", H: "\u030b", v: "\u030c", d: "\u0323", c: "\u0327",
   k: "\u0328", b: "\u0331"}

# These take the spaces after them, as in "\L o\'s".
letters:
  {aa: å, AA: Å, ae: æ, AE: Æ, oe: œ, OE: Œ, o: ø, O: Ø, l: ł, L: Ł, ss: ß, i: ı, dh: ð, DH: Ð,
   th: þ, TH: Þ, dj: đ, DJ: Đ}

signs:
  {"%": "%", "$": "$", "&": "&", "#": "#", "_": "_", "{": "{", "}": "}", "-": "", "/": "", "@": "",
   ",": " ", ";": " ", ":": " ", space: " ", nobreakspace: " ", thinspace: " ", dots: …, ldots: …,
   textellipsis: …, textendash: –, textemdash: —, textquoteleft: ‘, textquoteright: ’, lq: ‘, rq: ’,
   textquotedblleft: “, textquotedblright: ”, guillemotleft: «, guillemotright: », slash: /,
   guillemetleft: «, guillemetright: », textunderscore: _, textdollar: $, textbackslash: "\\",
   textasciitilde: "~", textasciicircum: ^, textbraceleft: "{", textbraceright: "}",
   textquotesingle: "'", pounds: £, textsterling: £, texteuro: €, textdegree: °}

# How math mode spells the characters of an expression that was typed as text.
in_formulae:
  {"%": \%, –: "-", −: "-", ×: '\times ', ÷: '\div ', ±: '\pm ', ∓: '\mp ', ·: '\cdot ', ⋅: '\cdot ',
   ≤: '\le ', ≥: '\ge ', ≠: '\ne ', ≈: '\approx ', ≡: '\equiv ', →: '\to ', ⇒: '\Rightarrow ',
   ⇔: '\Leftrightarrow ', ∈: '\in ', ∉: '\notin ', ⊂: '\subset ', ⊆: '\subseteq ', ∪: '\cup ',
   ∩: '\cap ', ∞: '\infty ', …: '\dots ', ’: "'", ′: "'", °: '^\circ ', ²: ^2, ³: ^3, π: '\pi ',
   α: '\alpha ', β: '\beta ', θ: '\theta ', λ: '\lambda ', μ: '\mu ', σ: '\sigma '}
