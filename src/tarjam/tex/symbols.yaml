# A formula with one of these outside its brackets reads as a clause.
relations: >
  = < > ≤ ≥ ≠ ∈ ∉ ⊂ ⊆ ⊃ ⊇ ≡ ≈ ≅ ∼ ⇒ ⇔ \le \leq \leqslant \leqq \ge \geq \geqslant \geqq \ne \neq
  \lt \gt \ll \gg \nleq \ngeq \nless \ngtr \lesssim \gtrsim \in \notin \ni \subset \subseteq
  \subsetneq \supset \supseteq \supsetneq \nsubseteq \nsupseteq \sqsubseteq \sqsupseteq \equiv
  \approx \sim \simeq \cong \ncong \nsim \asymp \propto \doteq \triangleq \coloneqq \eqqcolon
  \prec \preceq \succ \succeq \mid \nmid \perp \parallel \models \vdash \vDash \Vdash \lhd \unlhd
  \triangleleft \trianglelefteq \implies \impliedby \iff \Rightarrow \Leftarrow \Leftrightarrow
  \Longrightarrow \Longleftarrow \Longleftrightarrow

# The same, unless a colon comes first: "x \to 0" is a clause, "f : X \to Y" is a noun.
arrows: >
  → \to \rightarrow \longrightarrow \uparrow \downarrow \nearrow \searrow \gets \leftarrow

# What else stands between two operands.
operators: >
  + - * / : | − × ÷ ± · \times \div \pm \mp \cdot \ast \circ \cup \cap \setminus \oplus \otimes
  \wedge \vee \land \lor \bmod \mapsto \leftrightarrow \vert

# Signs that must keep the words on either side in order: "mean $<$ median".
orders: < > \le \leq \leqslant \ge \geq \geqslant \ll \gg \subset \subseteq \div

# Alone between words, these are mirrored where the prose runs from the right.
arrows_in_prose: >
  \implies \impliedby \Rightarrow \Leftarrow \Longrightarrow \Longleftarrow \to \rightarrow \leftarrow
  \longrightarrow \mapsto \leadsto

# Beside one of these words, a sign is itself the subject: "the relation $<$ is transitive".
beside_signs: >
  the and are for with that then where when let use write denote denotes means has have not both
  relation relations order orders ordering preorder symbol symbols sign signs operator inequality
  arrow notation inclusion instead under since but than from into over between defined given satisfies will can

# Words that join \text{...} to the mathematics beside it, so that the two are one sentence.
connectives: >
  if iff unless when whenever where while for and or but then so such s.t with without as is are
  in on at by whose which since because hence thus implies provided subject given otherwise else
  there has have does divides odd even prime converges diverges exists holds almost only not to

# Those that take their condition from the next cell, if they have a cell to themselves.
conditions: if iff unless when whenever where for

# Commands whose output runs from the left in any language, such as a sum set in columns.
left_to_right: \opadd \opsub \opmul \opdiv \opidiv \longdivision \intlongdivision

# Commands whose arguments are not mathematics, even inside a formula.
text_in_formulae: >
  \text \textrm \textnormal \textit \textbf \textsl \textup \textsf \textsc \emph \mbox \hbox \fbox
  \intertext \shortintertext \tag \makebox \parbox \footnote \txt \rlap \llap \framebox
  \raisebox \colorbox \fcolorbox \scalebox \resizebox \rotatebox \shortstack \ref \eqref \label
  \verb \url \texttt \RightLabel \LeftLabel

# Short words that are prose even alone in \text{...}; other short ones are names, like "sgn".
short_words: if or and for all any but so as at by in is of on to no not odd let iff yes the set

# Long words that are names even in \text{...}.
operator_names: >
  rank span trace diag supp sign card conv cone proj prox dist diam grad curl coker colim spec
  argmax argmin const sinh cosh tanh arcsin arccos arctan limsup liminf poly polylog softmax

# Keys of key=value options whose values are prose.
prose_options: >
  caption title subtitle frametitle name plural description text first long long-plural
  refname Refname xlabel ylabel zlabel pdftitle pdfsubject pdfkeywords
  legend_entries xticklabels yticklabels node_contents adjusted_title

# Commands that switch to emphasis, which an option drops.
emphasis: \emph \textit \textbf \textsl \em \it \bf \sl \itshape \bfseries \slshape

# Commands that set their argument as code.
typewriter: \texttt \code \cs

# Macros that LaTeX and its packages print by themselves, so a new definition is prose.
printed_names: >
  \abstractname \appendixname \bibname \chaptername \contentsname \figurename \indexname
  \listfigurename \listtablename \partname \proofname \refname \tablename \keywordsname
  \lstlistingname \lstlistlistingname \algorithmicrequire \algorithmicensure \algorithmcfname
  \solutiontitle \nomname \sectionautorefname \subsectionautorefname \chapterautorefname
  \theoremautorefname \appendixtocname \appendixpagename \acknowledgmentsname

# Tests that take no operands and end with \fi, besides those that the author makes with \newif.
conditionals: >
  \ifmmode \ifvmode \ifhmode \ifinner \ifvoid \ifhbox \ifvbox \ifeof \ifpdf \ifxetex \ifluatex
  \ifpdftex \ifPDFTeX \ifXeTeX \ifLuaTeX \ifprintanswers \if@twocolumn \if@twoside \if@filesw

# Macros that the set-up for a language defines. An author's macro of the same name wins.
set_up_names: \textlatin \ul \st \hl \so \caps
