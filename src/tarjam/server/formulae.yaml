# What the page shows in place of LaTeX that its MathML converter lacks. Documents are not changed.

# An empty name drops the environment and keeps its content.
environments:
  {equation: "", displaymath: "", math: "", subequations: "", align: align*, flalign: align*,
   alignat: alignat*, gather: gather*, multline: multline*, split: aligned, eqnarray: "array{rcl}"}

commands:
  \mbox: '\text{#1}'
  \hbox: '\text{#1}'
  \intertext: '\text{#1}\\'
  \nicefrac: '{#1}/{#2}'
  \rlap: '{#1}'
  \llap: '{#1}'
  \cref: '\ref{#1}'
  \Cref: '\ref{#1}'
  \equation: ''
  \endequation: ''
  \hfill: ''
  \pagebreak: ''
  \eqno: '\qquad'
  \limits: ''
  \nolimits: ''
  # The signs of Arabic notation.
  \ssum: '\sum'
  \sprod: '\prod'
  \csum: '\mathop{\text{مجـ}}'
  \cprod: '\mathop{\text{جـذ}}'
  \clim: '\mathop{\text{نهـا}}'
