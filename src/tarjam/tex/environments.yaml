# What each environment holds, and its arguments. A starred form is read like the plain one.
- "display": >
    equation align gather multline eqnarray displaymath flalign subeqnarray xy CD mathpar
    prooftree
- "display [keep]": dmath dgroup dseries tikzcd
- "display {keep}": alignat xalignat xxalignat
- "display [keep] {keep}": empheq IEEEeqnarray
- "display {math}": numcases subnumcases
- "formula": math

- "table [keep] {columns}": tabular longtable supertabular xtabular deluxetable
- "table [keep] {columns} [keep]": NiceTabular
- "table {keep} [keep] {columns}": tabular* tabularx tabulary xltabular
- "table [options] {keep}": tblr longtblr talltblr tabu longtabu
- "table": tabbing

- "picture [options]": >
    tikzpicture circuitikz axis semilogxaxis semilogyaxis loglogaxis polaraxis groupplot pgfpicture
- "picture (keep) (keep)": picture pspicture
- "picture [keep] {keep}": overpic

- "verbatim": >
    verbatim verb comment spverbatim boxedverbatim verbatimtab alltt filecontents luacode asy
    pycode pyconsole sageblock sagesilent sageverbatim gnuplot Sinput Soutput Scode CCSXML
    tcblisting markdown semiverbatim
- "verbatim [options]": lstlisting Verbatim BVerbatim LVerbatim minted

- "keep": thebibliography bibdiv biblist references forest ytableau

- "block": >
    document abstract center flushleft flushright quote quotation verse titlepage appendices
    appendix subequations sloppypar trivlist framed shaded leftbar landscape questions parts
    subparts subsubparts choices oneparchoices checkboxes oneparcheckboxes keywords keyword
    IEEEkeywords acknowledgments acknowledgements acks frontmatter small footnotesize scriptsize
    tiny large Large LARGE huge Huge normalsize singlespace onehalfspace doublespace widetext
- "block <keep> [keep]": >
    itemize description compactitem compactenum compactdesc inparaenum figure table
    algorithm algorithmic algorithm2e listing sidewaysfigure sidewaystable columns threeparttable
    tablenotes acronym solutionorlines solutionorbox solutionordottedlines solutionorgrid onlyenv uncoverenv
    visibleenv overprint marginfigure margintable
- "block <keep> [options]": enumerate
- "block [keep] (keep)": tasks
- "block <keep> [text] <keep>": >
    proof theorem lemma corollary proposition definition example examples remark fact IEEEproof
- "block [guess]": solution
- "block [keep] [keep] [keep] {keep}": >
    minipage subfigure subtable column varwidth spacing adjustbox otherlanguage turn rotate
- "block {keep} [text] [keep]": multicols
- "block {keep} {keep}": adjustwidth overlayarea
- "block {guess} {keep}": list
- "block [keep] {keep} [keep] {keep}": wrapfigure wraptable
- "block <keep> [keep] [options] {text}? {text}?": frame
- "block <keep> {text} <keep>": block alertblock exampleblock
- "block [options]": tcolorbox mdframed
- "block [keep] {keep}": beamercolorbox
- "block [text] {keep} {keep}": restatable
- "block {name}": letter
