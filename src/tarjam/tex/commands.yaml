# What each command does and what its arguments hold. docs/latex.md explains the declarations.

# Text that flows with its sentence
- "span <keep> {text}": >
    emph textbf textit textsl textsc textsf textrm textup textmd textnormal underline mbox text fbox
    alert structure uline uuline uwave sout xout dashuline dotuline hl ul st so caps MakeUppercase
    MakeLowercase MakeTextUppercase uppercase lowercase textls only onslide uncover visible
    invisible shadowbox ovalbox Ovalbox doublebox smash rlap llap clap say textquote underbar
    beamerbutton beamergotobutton beamerreturnbutton beamerskipbutton NoCaseChange textenglish noun
- "span * {text}": enquote
- "span [keep] {text}": added deleted highlight
- "span [keep] {text} {text}": replaced
- "span <keep> [keep] {keep} {text}": textcolor colorbox hyperlink hypertarget
- "span [keep] {keep} {keep} {text}": fcolorbox
- "span [keep] {code} {text}": href
- "span [keep] {text}": hyperref
- "span {text} {keep}": texorpdfstring
- "span [keep] [keep] {keep} {text}": foreignquote
- "span (keep) [keep] [keep] {text}": makebox framebox
- "span {keep} [keep] [keep] {text}": raisebox
- "span [keep] {keep} {text}": rotatebox glslink glsdisp foreignlanguage
- "block box {text}?": hbox
- "span [options] {text}": tcbox
- "span [text] [text] {text}": blockquote

# References
- "reference * {keep}": >
    ref eqref pageref autoref Autoref autopageref cref Cref cpageref Cpageref labelcref namecref
    nameCref lcnamecref nameref Nameref vref Vref vpageref subref fullref thref zref zcref prettyref
- "reference * {keep} {keep}": crefrange Crefrange cpagerefrange vrefrange
- "reference * [text] [text] {keep}": >
    cite Cite citep citet Citep Citet citealt citealp citeauthor Citeauthor citeyear citeyearpar
    citenum parencite Parencite textcite Textcite autocite Autocite smartcite supercite fullcite
    citetitle citeA citeN shortcite onlinecite newcite citetalias citepalias bibentry ocite
- "reference [text] [text] {keep} [text] [text] {keep}? [text] [text] {keep}? [text] [text] {keep}?": >
    cites parencites textcites autocites

# Read as a word
- "word": >
    LaTeX LaTeXe TeX BibTeX AmS XeTeX LuaTeX today S P dag ddag copyright textregistered
    texttrademark textcopyright textbullet checkmark thepage thesection thechapter theequation
    numpages numpoints numquestions textless textgreater textbar euro
- "word <keep> {keep}": >
    texttt arabic roman Roman alph Alph fnsymbol ding symbol nth ordinalnum orcidlink ce ch chemfig
    faIcon textipa textgreek pkg proglang code cs meta marg oarg
- "word * {code}": verb Verb spverb url path nolinkurl doi email nolinkdoi
- "word [keep] {code}": lstinline
- "word [keep] {keep} {code}": mintinline mint
- "word * [keep] {keep}": >
    si unit num ang numlist numprint gls Gls GLS glspl Glspl acrshort acrlong acrfull Acrlong
    Acrfull ac Ac acp Acp acs acl acf acsp aclp acfp glsentrytext glssymbol glsdesc
- "word [keep] {keep} [keep] {keep}": SI qty numrange SIlist qtylist
- "word [keep] {keep} {keep} {keep}": SIrange qtyrange
- "word * [keep] {keep} {keep} {keep}?": opadd opsub opmul opdiv opidiv
- "word [keep] {keep} {keep}": longdivision intlongdivision
- "word {keep} {keep}": Call nicefrac sfrac
- "word quantity": char
- "word {keep}": the number string romannumeral meaning
- "word [text] [keep]": fillin
- "formula {math}": ensuremath
- "formula [keep] {math}": sqrt
- "formula {math} {math}": frac
- "word {math}": mathbb mathbf mathrm mathcal mathit mathsf mathtt mathfrak mathscr overline

# Not read; the sentence goes on
- "silent": >
    relax protect noindent indent xspace ignorespaces unskip ignorespacesafterend leavevmode strut
    nobreak allowbreak qedhere nonumber notag expandafter noexpand global long outer protected
    immediate makeatletter makeatother phantomsection sloppy fussy frenchspacing nonfrenchspacing
    selectfont negthinspace ! FloatBarrier ExplSyntaxOff displaystyle
- "silent <keep> [keep] {keep}": label
- "silent {keep}": >
    nocite phantom hphantom vphantom stepcounter refstepcounter glsadd typeout message linelabel
    orcid orcidID inst thanksref corref fnref tnoteref IEEEauthorrefmark tnote hyphenation
    thispagestyle zlabel noeqref
- "silent {guess}": textsuperscript textsubscript
- "silent * {keep}": hspace vspace enlargethispage
- "silent [keep] {index}": index
- "silent [keep]": footnotemark linebreak nolinebreak pagebreak nopagebreak
- "silent <keep> [keep] {text}": footnote footnotetext thanks endnote tablefootnote sidenote note
- "silent [text] [text] {keep}": footcite footfullcite
- "silent [text] {text} [keep]": marginpar marginnote
- "silent [options] {text}": todo
- "silent [keep] {math} {text}": nomenclature
- "silent quantity": kern hskip penalty spacefactor looseness

# Switches
- "switch": >
    em bf it sl sc sf rm bfseries itshape slshape scshape sffamily rmfamily upshape mdseries
    normalfont tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge boldmath
    unboldmath normalcolor smaller larger
- "switch <keep> [keep] {keep}": color usebeamercolor usebeamerfont fontfamily fontseries fontshape
- "switch {keep} {keep}": fontsize
- "switch {keep} {keep} {keep} {keep}": usefont
- "code": tt ttfamily

# Headings, titles and other prose that stands alone
- "block * <keep> [text] [text] {text}": >
    part chapter section subsection subsubsection paragraph subparagraph addchap addsec minisec
    caption subcaption frametitle framesubtitle title subtitle date tablecaption lecture
- "block * {keep} [text] {text}": captionof
- "block [text] {text}": >
    lhead chead rhead lfoot cfoot rfoot ihead ohead ifoot ofoot institute dedicatory dedication
    keywords keyword shorttitle titlerunning runningtitle icmltitle icmltitlerunning subject
    titlehead publishers lowertitleback uppertitleback extratitle tablecomments titlenote authornote
- "block [keep] {text}": >
    fancyhead fancyfoot fancyhf tnotetext fntext cortext shortstack makecell thead
- "block {text}": >
    centerline leftline rightline markright sectionmark chaptermark intertext shortintertext uplevel
    fullwidth IEEEspecialpapernotice bmhead
- "block [keep] {text} {text} {text}?": diagbox
- "block [keep] [keep] {text} {text}": slashbox backslashbox
- "block {text}?": abstract
- "block {keep} {text} {text} {text}": makeevenhead makeoddhead makeevenfoot makeoddfoot
- "block [text] {text}": dictum
- "block {text}": chapterprecis captionabove captionbelow
- "block <keep> [keep] [keep] {keep}": againframe
- "block * <keep> {branch}?": mode
- "block {text} {text}": markboth epigraph
- "block {text} {text} {text}": >
    header footer firstpageheader runningheader firstpagefooter runningfooter
- "block [keep] {text} {keep}": pdfbookmark
- "block {keep} {keep} {text}": addcontentsline multicolumn
- "block [keep] {keep} [keep] {keep} [keep] {text}": multirow
- "block [keep] [keep] [keep] {keep} {text}": parbox
- "block * {keep} {keep} {text}": resizebox
- "block {keep} [keep] {text}": scalebox sbox adjustbox
- "block {keep} [keep] [keep] {text}": savebox
- "block box {text}?": vbox vtop noalign
- "block [text] [text] {text}": subfloat subfigure subtable
- "block [text] {text} [keep] [keep] {text}": subcaptionbox
- "block <keep> [text] <keep>": item
- "block [text]": twocolumn
- "block <keep> [keep] [options] {text}": frame
- "block <keep> {text} {text}": alt
- "block <keep> {text} {text} {text}": temporal
- "word {test} {branch} {branch}": >
    ifthenelse iftoggle ifbool IfFileExists ifdefempty ifstrempty ifblank ifdef
- "word {test} {test} {branch} {branch}": ifstrequal IfStrEq ifdefstring
- "word {test} {branch}": IfValueT IfValueF IfNoValueT IfNoValueF IfBooleanT IfBooleanF whiledo
- "word {test} {branch} {branch}": IfValueTF IfNoValueTF IfBooleanTF
- "block (keep) {text}": put
- "block (keep) (keep) {keep} {text}": multiput
- "block {list}": legend
- "block [keep] {text}": addlegendentry
- "block [keep] {name}": >
    author address affiliation affil curraddr authorrunning IEEEauthorblockN IEEEauthorblockA
    signature translator
- "block {text}": opening closing ps encl

# Names that the author gives to things
- "block {keep} {text} {text}": crefname Crefname
- "block {keep} {text}": floatname
- "block {keep} {options}": newglossaryentry DeclareAcronym
- "block [keep] {keep} {keep} {text}": newacronym newabbreviation
- "block {keep} [keep] {text}": acro acrodef

# Pseudocode
- "block": >
    State Statex Require Ensure Else EndIf EndFor EndWhile Loop EndLoop Repeat EndProcedure
    EndFunction Return STATE REQUIRE ENSURE ENDIF ENDFOR ENDWHILE ENDLOOP RETURN PRINT BlankLine
    DontPrintSemicolon SetAlgoLined KwTo
- "block (text) [text] {text} {text}? {text}?": >
    If ElsIf ElseIf For ForAll ForEach While Until IF ELSIF FOR FORALL WHILE UNTIL eIf uIf lIf
    uElseIf lElseIf uElse lElse lFor lForEach lWhile Switch Case uCase Other Begin
- "block [text]": ELSE LOOP REPEAT
- "block * [keep] {text}": Comment COMMENT tcp tcc KwIn KwOut KwData KwResult KwRet LComment
- "block {keep} {guess}": Procedure Function
- "block {keep} {text}": SetKwInOut SetKwInput SetKw

# Exams
- "block [keep]": >
    question bonusquestion subpart subsubpart bonuspart choice CorrectChoice correctchoice
- "block [text]": answerline
- "block [keep] [keep]": >
    gradetable pointtable bonusgradetable bonuspointtable combinedgradetable combinedpointtable
- "block {text}": pointname bonuspointname marginpointname
- "block {text} [keep]": titledquestion

# Layout, and settings with nothing to translate
- "block": >
    par maketitle titlepage listofalgorithms appendix
    frontmatter mainmatter backmatter newpage clearpage cleardoublepage centering raggedright
    raggedleft hfill hfil hss vfill vfil vfilneg dotfill hrulefill smallskip medskip bigskip
    smallbreak medbreak bigbreak goodbreak break eject newline quad qquad enspace enskip hline
    endhead endfirsthead endfoot endlastfoot tabularnewline cr crcr kill and And AND newblock qed
    null onecolumn columnbreak begingroup endgroup bgroup egroup endgraf printindex printglossaries
    makeindex onehalfspacing doublespacing singlespacing obeylines obeyspaces > < + = footnoterule sep
- "block * [keep]": >
    \ toprule midrule bottomrule addlinespace pause printnomenclature
    ProcessOptions tableofcontents listoffigures listoftables
- "block [options]": printbibliography printglossary
- "block [keep] (keep) {keep}": cmidrule
- "block box": hrule vrule
- "block quantity": >
    vskip parindent parskip baselineskip lineskip hsize vsize leftskip rightskip hangindent
    hangafter tabcolsep arraycolsep itemsep topsep parsep partopsep leftmargin rightmargin
    labelwidth labelsep itemindent listparindent textwidth textheight topmargin oddsidemargin
    evensidemargin headheight headsep footskip tolerance hbadness vbadness hfuzz vfuzz
    emergencystretch unitlength fboxsep fboxrule columnsep abovedisplayskip belowdisplayskip
    clubpenalty widowpenalty raise lower moveleft moveright setbox box copy unhbox unvbox pdfoutput
- "block quantity quantity": >
    advance multiply divide catcode dimen count skip chardef mathchardef lccode
- "block <keep> * [keep] [keep] {file}": >
    includegraphics includepdf includesvg epsfig epsfbox psfig verbatiminput
    VerbatimInput pgfuseimage
- "block [options] {file}": lstinputlisting
- "block [keep] {file}": bibliography bibliographystyle addbibresource graphicspath
- "block [keep] {keep} {file}": inputminted
- "block [keep] {keep} {keep}": >
    rule setlength addtolength setcounter addtocounter settowidth settoheight settodepth
    numberwithin counterwithin counterwithout addtocontents setbeamercolor setbeamerfont setkomafont
    addtokomafont colorlet PassOptionsToPackage PassOptionsToClass lstdefinestyle mdfdefinestyle
    setboolean settoggle SetKwFunction SetKwData pgfmathsetmacro pgfmathtruncatemacro @namedef
    PackageWarning PackageInfo ClassWarning ClassInfo PackageWarningNoLine ClassWarningNoLine write
    DeclareUnicodeCharacter DeclareSIUnit newunicodechar urldef pgfdeclareimage crefalias setkeys
- "block [keep] {keep} {keep} {keep}": >
    definecolor providecolor PackageError ClassError specialrule SetKwComment rowcolors
- "block * [keep] {keep} [keep]": >
    cline hhline pagestyle pagenumbering newcounter
    newlength newsavebox usebox usecounter theoremstyle usetikzlibrary
    usepgfplotslibrary geometry newgeometry tikzset pgfplotsset lstset captionsetup setlist sisetup
    tcbset tcbuselibrary usetheme usecolortheme usefonttheme useinnertheme useoutertheme rowcolor
    cellcolor columncolor arrayrulecolor pagecolor linespread setstretch addvspace needspace
    Needspace column includeonly externaldocument subjclass pacs ead urladdr homepage urlstyle
    setcitestyle ProvidesPackage ProvidesClass ProvidesFile NeedsTeXFormat setmainfont setsansfont
    setmonofont setmathfont special directlua luaexec fillwithlines fillwithdottedlines makeemptybox
    newtoggle toggletrue togglefalse newboolean pgfmathparse pgfkeys fvset setminted usemintedstyle
    DeclareGraphicsExtensions pdfinfo xyoption bibitem ccsdesc
- "word {test} {branch} {branch}": "@ifundefined @ifpackageloaded @ifclassloaded"
- "block {options}": hypersetup
- "block {setup}": AtBeginDocument AtEndDocument AtEndPreamble
- "block [keep] {text}": AtBeginSection AtBeginSubsection
- "block {keep} [keep] {keep}? [keep]": setbeamertemplate
- "block {keep} {keep} {keep} {keep} {keep} {keep} {keep} {keep} {keep}": newtheoremstyle
- "block * {keep} [keep] {keep} {keep} {keep} {keep} [keep]": titleformat
- "block [keep] {keep}": selectlanguage
